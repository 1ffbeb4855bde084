// Package runner carries out a review's steps. It gives core/review the texts
// and findings that a step asks for, writes the files, and records the events.
// When Do returns, the step is in the record, or nothing has changed.
package runner

import (
	"fmt"
	"maps"
	"slices"
	"time"

	"redline/core/review"
)

// Record is where events and texts last.
type Record interface {
	// Append adds the events that lead to a review.
	Append(now *review.Review, events ...*review.Event) error
	Keep(hash, text string) error
	Version(hash string) (string, error)
}

// Setup is all that a runner needs from outside.
type Setup struct {
	Record Record
	Policy review.Policy
	Now    func() time.Time
	// Read gives what the verdicts and our checks say of a review's working texts.
	Read func(*review.Review) (review.Reading, error)
	// Write replaces some files, all or none.
	Write func([]review.FileWrite) error
}

// Runner holds the review as it stands.
type Runner struct {
	setup  Setup
	review *review.Review
	stored int               // how many of its events are in the record
	texts  map[string]string // those that the record does not have yet
}

// Resume folds the events so far. Texts that are at hand spare reading and parsing them again.
func Resume(setup Setup, events []*review.Event, atHand ...review.Source) (*Runner, error) {
	r := &Runner{setup: setup, stored: len(events), texts: map[string]string{}}
	var err error
	r.review, err = r.complete(review.Fold(events, setup.Policy), atHand...)
	return r, err
}

// Review is the review after the last step.
func (r *Runner) Review() *review.Review { return r.review }

// Text gives a kept text by its hash.
func (r *Runner) Text(hash string) (string, error) {
	if src, pending := r.texts[hash]; pending {
		return src, nil
	}
	for _, d := range r.review.Documents {
		if d.Version == hash {
			return d.Text, nil
		}
	}
	return r.setup.Record.Version(hash)
}

// Do makes a step, and records it with all that was staged before it.
func (r *Runner) Do(actor review.Actor, action review.Action) error {
	next, writes, err := r.run(actor, action)
	if err != nil {
		return err
	}
	if len(writes) == 0 {
		if err := r.commit(next, next); err != nil {
			return fmt.Errorf("not recorded, so not done: %w", err)
		}
		r.review = next
		return nil
	}
	// Both texts, and all that led up to the step, are recorded before a file is
	// touched. If redline is stopped before the step follows, the next Begin can tell.
	if err := r.commit(r.review, next); err != nil {
		return fmt.Errorf("not recorded, so not done: %w", err)
	}
	if err := r.setup.Write(writes); err != nil {
		return err
	}
	if err := r.commit(next, next); err != nil {
		return fmt.Errorf("the file is written, but that is not recorded yet: %w", err)
	}
	r.review = next
	return nil
}

// Stage makes a step that writes no file, and reaches the record only with the
// next Do. So merely looking at a draft writes nothing.
func (r *Runner) Stage(actor review.Actor, action review.Action) error {
	next, _, err := r.run(actor, action)
	if err == nil {
		r.review = next
	}
	return err
}

// Try gives the review that an action would lead to. Nothing is recorded or written.
func (r *Runner) Try(actor review.Actor, action review.Action) (*review.Review, error) {
	next, _, err := r.run(actor, action)
	return next, err
}

// Begin stages an opening. But files that are put back as they were before the
// person has done anything are taken never to have changed, so that decisions on
// text that was gone for a while still stand.
func (r *Runner) Begin(o review.Opening) error {
	if earlier := review.Rewind(r.review, r.stored, o.Files); earlier != nil {
		earlier, err := r.complete(earlier)
		if err != nil {
			return err
		}
		r.review = earlier
	}
	return r.Stage(review.Actor{Role: review.BySystem}, review.Begin(o))
}

// Adopt stages events that go on from those in the record, in place of any that are staged.
func (r *Runner) Adopt(further *review.Review, texts map[string]string) {
	maps.Copy(r.texts, texts)
	r.review = further
}

// Recorded lists the events that are in the record.
func (r *Runner) Recorded() []*review.Event { return r.review.Events()[:r.stored] }

// run takes an action through all of its effects but the writes, which it gives.
func (r *Runner) run(actor review.Actor, action review.Action) (*review.Review, []review.FileWrite, error) {
	now, step, at := r.review, r.review.NextStep(), r.setup.Now()
	var writes []review.FileWrite
	for pending := []review.Action{action}; len(pending) > 0; {
		next, effects, err := now.Step(step, actor, at, pending[0])
		if err != nil {
			return nil, nil, err
		}
		for _, source := range effects.Texts {
			r.texts[source.Hash] = source.Text
		}
		if now, err = r.complete(next); err != nil {
			return nil, nil, err
		}
		pending, writes = pending[1:], append(writes, effects.Writes...)
		if effects.Then != nil {
			pending = slices.Insert(pending, 0, effects.Then)
		}
		if effects.Reread {
			reading, err := r.setup.Read(now)
			if err != nil {
				return nil, nil, err
			}
			pending = slices.Insert(pending, 0, review.Reconcile(reading, effects.NewVerdict))
		}
	}
	return now, writes, nil
}

// complete gives a review the texts that it lacks.
func (r *Runner) complete(lacking *review.Review, atHand ...review.Source) (*review.Review, error) {
	missing := lacking.Missing()
	if len(missing) == 0 {
		return lacking, nil
	}
	for _, hash := range missing {
		if slices.ContainsFunc(atHand, func(s review.Source) bool { return s.Hash == hash }) {
			continue
		}
		src, pending := r.texts[hash]
		if !pending {
			var err error
			if src, err = r.setup.Record.Version(hash); err != nil {
				return nil, err
			}
		}
		atHand = append(atHand, review.Source{Hash: hash, Text: src})
	}
	return lacking.With(atHand...)
}

// commit records the events of one review, and the texts of a later one too.
func (r *Runner) commit(upTo, later *review.Review) error {
	for _, e := range later.Events()[r.stored:] {
		for _, hash := range e.Texts() {
			src, pending := r.texts[hash]
			if !pending {
				continue
			}
			if err := r.setup.Record.Keep(hash, src); err != nil {
				return err
			}
			delete(r.texts, hash)
		}
	}
	events := upTo.Events()
	if len(events) > r.stored {
		if err := r.setup.Record.Append(upTo, events[r.stored:]...); err != nil {
			return err
		}
	}
	r.stored = len(events)
	return nil
}
