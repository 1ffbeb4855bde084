package review

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Admit folds events that other people have written, and refuses any that
// redline could not have made. The first trusted of them are our own.
func Admit(events []*Event, trusted int, texts map[string]string, policy Policy) (*Review, error) {
	for n := trusted; n < len(events); n++ {
		if !isWellFormed(events, trusted, n) {
			return nil, fmt.Errorf("event %d is malformed", n+1)
		}
		if slices.ContainsFunc(events[n].SharedTexts(), func(hash string) bool { _, kept := texts[hash]; return !kept }) {
			return nil, errors.New("a version of a text is missing")
		}
	}
	if err := checkUndos(events, trusted); err != nil {
		return nil, err
	}
	var failure error
	r := Replay(events, func(r *Review, e *Event) {
		if e.Shared && failure == nil {
			failure = checkTexts(r, e, texts)
		}
	})
	if failure != nil {
		return nil, failure
	}
	var sources []Source
	for _, hash := range r.Missing() {
		sources = append(sources, Source{Hash: hash, Text: texts[hash]})
	}
	r.Policy = policy
	r, err := r.With(sources...)
	if err != nil {
		return nil, err
	}
	if len(r.Documents) == 0 || len(r.Findings.All()) > 2*finding.Max || !liesInTexts(r) {
		return nil, errors.New("its findings do not fit its texts")
	}
	_, err = r.Preview()
	return r, err
}

func isWellFormed(events []*Event, trusted, n int) bool {
	e := events[n]
	if e == nil || n > 0 && e.Step < events[n-1].Step || n > 0 && n == trusted && e.Step == events[n-1].Step || e.Language != "" {
		return false
	}
	switch e.Kind {
	case Opened, InputsChanged:
		return e.Inputs != nil
	case Found, Raised:
		return !slices.ContainsFunc(e.Findings, func(f finding.Finding) bool { return f.ID == "" }) && (e.Kind == Found || len(e.Findings) > 0)
	case Amended:
		return len(e.Findings) == 1
	case AgentTurn:
		return e.Turn != nil && e.Turn.Seat >= 0 && orZero(e.Turn.CostUSD) >= 0
	case Decided:
		return e.Decision != nil && slices.Contains([]Outcome{Approve, SendBack, Reject}, e.Decision.Outcome)
	case Undone, Redone:
		return n > 0 && e.Step != events[n-1].Step
	}
	return e.Target == 0
}

// checkUndos makes sure that each undo and redo could be made where it was.
func checkUndos(events []*Event, trusted int) error {
	var s stacks
	n := 0
	for step := range steps(events) {
		e := step[0]
		if n >= trusted && (e.Kind == Undone && !endsWith(s.done, e.Target) || e.Kind == Redone && !endsWith(s.undone, e.Target)) {
			return fmt.Errorf("event %d is malformed", n+1)
		}
		s.follow(step)
		n += len(step)
	}
	return nil
}

func endsWith(steps []int, step int) bool { return len(steps) > 0 && steps[len(steps)-1] == step }

// checkTexts makes sure that a new version is what the event's edits give.
func checkTexts(r *Review, e *Event, texts map[string]string) error {
	switch e.Kind {
	case Landed, Edited, Outside:
		edits, err := mergeParts(e.Parts)
		if err != nil {
			return err
		}
		if updated, err := text.Apply(texts[named(r, e.File).Version], edits); err != nil || e.Version == "" || updated != texts[e.Version] {
			return errors.New("a version of a text is not what its edits give")
		}
	}
	return nil
}

func liesInTexts(r *Review) bool {
	fits := true
	check := func(file string, span text.Span) {
		fits = fits && (span.IsZero() || r.Document(file) != nil) && inside(named(r, file).Text, span) == nil
	}
	for _, d := range r.Documents {
		fits = fits && d.Version != "" && d.Saved != "" && r.Document(d.Name) == d
		for _, span := range d.Untrusted {
			check(d.Name, span)
		}
		for _, lock := range d.Locks {
			check(d.Name, lock.Span)
		}
		for _, region := range d.Authors {
			check(d.Name, region.Span)
		}
	}
	for _, item := range r.Findings.All() {
		for _, place := range slices.Concat(item.Places(), item.landedAt) {
			check(place.File, place.Span)
		}
		fixes := []finding.Edits{item.Fix.Edits, item.Fix.Revert, item.Taken}
		if item.Offer != nil {
			fixes = append(fixes, item.Offer.Edits)
		}
		for _, fix := range fixes {
			for file, edits := range fix {
				fits = fits && len(edits) > 0 && r.Document(file) != nil && text.Check(named(r, file).Text, edits) == nil
			}
		}
	}
	return fits
}
