package review

import (
	"errors"
	"fmt"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/session/store"
)

// Record is where events and versions last.
type Record interface {
	Append(events ...*Event) error
	Keep(text string) (hash string, err error)
	Version(hash string) (string, error)
}

// Setup is all that a desk needs from outside.
type Setup struct {
	Record Record
	Person Actor
	Policy Policy
	Now    func() time.Time
	// Find reads the findings that the verdicts and our checks have on a text.
	Find func(*markdown.Doc) ([]finding.Finding, error)
	// Save replaces the text on disk, provided that it is still old. It is nil
	// for a draft that came through a pipe.
	Save func(old, updated string) error
	// Code is for a source file, which is never decided. A finding leaves once
	// Find no longer yields it, and changes are neither raised as findings nor locked.
	Code bool
}

// Desk is a review in progress: its state, and the working text.
type Desk struct {
	*State
	Setup
	Doc *markdown.Doc

	events  []*Event
	stored  int               // how many of the events are in the record
	texts   map[string]string // versions that the record does not have yet
	step    int               // the one being made
	actor   Actor             // of that step
	before  int               // how many events came before it
	wroteIn int               // the last step that changed the file

	loaded  string // the hash of Doc
	planner *draft.Planner
	plans   map[planKey][]text.Edit
	unsaved unsaved
}

// Action is one step: it emits events, or refuses with a reason.
type Action func(*Desk) error

// Resume sets a desk up on the events so far. The first action must be Begin.
func Resume(setup Setup, events []*Event) (*Desk, error) {
	d := &Desk{Setup: setup, events: events, stored: len(events), texts: map[string]string{}}
	if len(events) > 0 {
		d.step = events[len(events)-1].Step
	}
	return d, d.refold()
}

// Do makes a person's action. When it returns, the action is in the record, or
// nothing has changed.
func (d *Desk) Do(action Action) error { return d.DoAs(d.Person, action) }

// DoAs is Do for another actor.
func (d *Desk) DoAs(actor Actor, action Action) error {
	if d.Decided != nil {
		return errors.New("this review is decided already")
	}
	return d.attempt(actor, func(d *Desk) error {
		if err := action(d); err != nil {
			return err
		}
		return d.commit(len(d.events))
	})
}

// Stage makes redline's own action, which reaches the record only with the
// next Do, so that merely looking at a draft writes nothing.
func (d *Desk) Stage(action Action) error { return d.attempt(Actor{Role: BySystem}, action) }

// Try gives a look at what an action would lead to, and then takes it back.
// Nothing is recorded or written.
func (d *Desk) Try(action Action, look func()) error {
	mark, save := len(d.events), d.Save
	d.Save = nil
	defer func() { d.Save = save }()
	if err := d.attempt(d.Person, action); err != nil {
		return err
	}
	look()
	return d.rollBack(mark)
}

// Events lists what has happened, in every round.
func (d *Desk) Events() []*Event { return d.events }

// Text gives a version by its hash.
func (d *Desk) Text(hash string) (string, error) {
	if hash == d.loaded {
		return d.Doc.Text, nil
	}
	if src, ok := d.texts[hash]; ok {
		return src, nil
	}
	return d.Record.Version(hash)
}

func (d *Desk) attempt(actor Actor, action Action) error {
	d.actor, d.before = actor, len(d.events)
	d.step++
	if err := action(d); err != nil {
		return errors.Join(err, d.rollBack(d.before))
	}
	return nil
}

func (d *Desk) rollBack(mark int) error {
	if mark == len(d.events) {
		return nil
	}
	d.events = d.events[:mark:mark]
	return d.refold()
}

// personal is an action that no agent, policy or part of redline may make.
func personal(action Action) Action {
	return func(d *Desk) error {
		if d.actor.Role != ByPerson {
			return errors.New("only a person can do that")
		}
		return action(d)
	}
}

func (d *Desk) emit(e Event) { d.emitAs(d.actor, e) }

// note records something that follows from an action, and is nobody's choice.
func (d *Desk) note(e Event) { d.emitAs(Actor{Role: BySystem}, e) }

func (d *Desk) emitAs(actor Actor, e Event) {
	e.Step, e.At, e.Actor = d.step, d.Now().UTC().Round(time.Millisecond), actor
	if e.Review == "" {
		e.Review = d.ID
	}
	d.events = append(d.events, &e)
	d.apply(&e)
}

// commit records the events before the nth, and the texts of all.
func (d *Desk) commit(n int) error {
	err := d.keepTexts()
	if err == nil && n > d.stored {
		err = d.Record.Append(d.events[d.stored:n]...)
	}
	switch {
	case err == nil:
		d.stored = n
		return nil
	case d.wroteIn == d.step:
		return fmt.Errorf("the file is written, but that is not recorded yet: %w", err)
	}
	return fmt.Errorf("not recorded, so not done: %w", err)
}

// keepTexts stores the versions that the new events name.
func (d *Desk) keepTexts() error {
	for _, e := range d.events[d.stored:] {
		hashes := []string{e.Version, e.Saved}
		if e.Inputs != nil {
			for _, verdict := range e.Inputs.Verdicts {
				hashes = append(hashes, verdict.Hash)
			}
		}
		if e.Turn != nil {
			hashes = append(hashes, e.Turn.Raw)
		}
		for _, hash := range hashes {
			if src, ok := d.texts[hash]; ok {
				if _, err := d.Record.Keep(src); err != nil {
					return err
				}
				delete(d.texts, hash)
			}
		}
	}
	return nil
}

// hold keeps a text at hand until an event that names it is recorded.
func (d *Desk) hold(src string) string {
	hash := store.Hash(src)
	d.texts[hash] = src
	return hash
}

func (d *Desk) refold() error {
	d.State = Fold(d.events)
	if d.Version == "" || d.Version == d.loaded {
		return nil
	}
	src, err := d.Text(d.Version)
	if err != nil {
		return err
	}
	doc, err := markdown.Parse(src)
	if err == nil {
		d.load(d.Version, doc)
	}
	return err
}

func (d *Desk) load(hash string, doc *markdown.Doc) {
	d.loaded, d.Doc = hash, doc
	d.planner = draft.NewPlanner(doc, draft.Options{Inline: d.Policy.Suggestions == "inline"})
	d.plans = map[planKey][]text.Edit{}
}
