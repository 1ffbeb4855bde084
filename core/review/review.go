// Package review holds every rule of a review, and does no I/O.
//
// What happens is a list of events, and a Review is what they fold to: a
// Document for each file, and the Findings. Events carry the edits that were
// made, so replaying them runs no parser and no agent.
//
// A Review never changes. Step takes an Action and gives the next Review, with the
// Effects that the caller must carry out, or refuses with a reason. Each rule is
// a refusal in the action that it guards.
//
// A file has three texts: the one saved on disk, the working text with all that
// has landed, and the preview, which adds what is merely accepted. Spans refer
// to the working text. Decisions land when the person writes or edits, and until
// then they can be changed in any order.
package review

import (
	"fmt"
	"slices"

	"redline/core/finding"
)

// Review is the state of a review after some events.
type Review struct {
	ID        string // of this round
	Round     int
	Inputs    Inputs
	Documents []*Document
	Findings  Findings
	Policy    Policy

	Versions          []Version // of every file and round, oldest first
	RoundStart        int       // how many of the versions came before this round
	UntrustedInputs   []string
	Clearances        []*Event // of this round
	Turns             []*Event // of this round
	Decided           *Event   // nil while the round is open
	ApprovedElsewhere *Event   // in this round, in a copy of the review that was taken in

	events []*Event
	plans  *plans  // for the documents' texts as they are
	before *Review // as it was before the last step, which spares undoing that step a replay
}

// Version is an immutable text of a file, and the event that made it.
type Version struct {
	File, Hash, Parent string
	Made               *Event
}

// Fold replays events, leaving out the steps that were undone. The review has
// no texts yet: see Missing.
func Fold(events []*Event, policy Policy) *Review {
	r := Replay(events, func(*Review, *Event) {})
	r.Policy = policy
	return r
}

// Replay is Fold that shows each event with the state just before it, of which the caller must keep nothing.
func Replay(events []*Event, before func(*Review, *Event)) *Review {
	r := &Review{events: slices.Clip(events), plans: new(plans), Findings: Findings{inPlace: true}}
	undone := undoneSteps(events)
	for _, e := range events {
		if !undone[e.Step] {
			before(r, e)
			apply(r, e)
		}
	}
	r.Findings.sort(r.Names())
	r.Findings.inPlace = false
	return r
}

// Events lists what has happened, in every round.
func (r *Review) Events() []*Event { return slices.Clip(r.events) }

// Document finds a file by its name in the review, or gives nil.
func (r *Review) Document(name string) *Document {
	for _, d := range r.Documents {
		if d.Name == name {
			return d
		}
	}
	return nil
}

// Names lists the files in the order in which they joined the review.
func (r *Review) Names() []string {
	names := make([]string, len(r.Documents))
	for i, d := range r.Documents {
		names[i] = d.Name
	}
	return names
}

// Lines gives the first and last line of a place; both are 0 for a whole file or the whole review.
func (r *Review) Lines(place finding.Location) (first, last int) {
	if d := r.Document(place.File); d != nil {
		return d.Lines.Range(place.Span)
	}
	return 0, 0
}

// Where names a place in words. The file is left out if there is only one.
func (r *Review) Where(place finding.Location) string {
	line, _ := r.Lines(place)
	several := len(r.Documents) > 1 && place.File != ""
	switch {
	case several && line > 0:
		return fmt.Sprintf("%s:%d", place.File, line)
	case several:
		return place.File
	case line > 0:
		return fmt.Sprintf("line %d", line)
	}
	return "whole draft"
}

// Missing lists the hashes of the texts that must be given to With before the
// review can be used. That is so after Fold, and after an undo.
func (r *Review) Missing() []string {
	var hashes []string
	for _, d := range r.Documents {
		if d.working.Hash != d.Version {
			hashes = append(hashes, d.Version)
		}
		if d.saved.Hash != d.Saved {
			hashes = append(hashes, d.Saved)
		}
	}
	return slices.Compact(hashes)
}

// With is the review with its missing texts filled in.
func (r *Review) With(texts ...Source) (*Review, error) {
	next := r.clone()
	next.plans = new(plans)
	for _, d := range next.Documents {
		if err := d.fill(texts); err != nil {
			return nil, err
		}
	}
	return next, nil
}

// clone copies all that folding changes in place. Slices are replaced, never
// written to, so clipping them is enough. The events are shared: see extended.
func (r *Review) clone() *Review {
	next := *r
	next.Documents = make([]*Document, len(r.Documents))
	for i, d := range r.Documents {
		next.Documents[i] = new(*d)
	}
	next.Findings = r.Findings.clone()
	next.Versions = slices.Clip(r.Versions)
	next.Turns, next.Clearances = slices.Clip(r.Turns), slices.Clip(r.Clearances)
	return &next
}

// with is append that never writes to a slice which an earlier review shares.
func with[T any](list []T, more ...T) []T { return append(slices.Clip(list), more...) }

// extended adds an event without copying the list at every step. The room after
// its end goes to the first review that asks for it, and any other makes a copy.
func extended(events []*Event, e *Event) []*Event {
	if room := events[len(events):cap(events)]; len(room) > 0 && room[0] != nil {
		return with(events, e)
	}
	return append(events, e)
}

// without is slices.DeleteFunc in the same way.
func without[T any](list []T, unwanted func(T) bool) []T {
	return slices.DeleteFunc(slices.Clone(list), unwanted)
}
