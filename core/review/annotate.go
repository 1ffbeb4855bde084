package review

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"redline/core/finding"
	"redline/core/text"
)

// Comment adds the person's note on a span, or with the zero span on the whole
// draft. A directive, if given, makes it an instruction for what comes after.
func Comment(span text.Span, note string, directive *Directive) Action {
	return func(d *Desk) error {
		if blank(note) {
			return Needs{"some text"}
		}
		f := finding.Finding{Source: finding.FromPerson, Kind: finding.Comment, Severity: finding.Minor, Body: strings.TrimSpace(note), Place: span}
		if err := d.raise(Event{Directive: directive}, f); err != nil {
			return err
		}
		d.emit(Event{Kind: Disposed, Finding: d.events[len(d.events)-1].Findings[0].ID, Disposition: Agreed})
		return nil
	}
}

// Raise takes findings into the review, such as those of an agent's critique.
func Raise(findings ...finding.Finding) Action {
	return func(d *Desk) error { return d.raise(Event{}, findings...) }
}

func (d *Desk) raise(e Event, findings ...finding.Finding) error {
	if len(d.items)+len(findings) > finding.Max {
		return finding.ErrTooMany
	}
	e.Kind, e.Findings = Raised, slices.Clone(findings)
	for n := range e.Findings {
		if f := &e.Findings[n]; f.ID == "" || d.Item(f.ID) != nil {
			f.ID = finding.ID(f.Text(), d.ID, strconv.Itoa(len(d.events)), strconv.Itoa(n))
		}
	}
	if len(findings) > 0 {
		d.emit(e)
	}
	return nil
}

// Reply keeps some words under a finding.
func Reply(id, note string) Action {
	return func(d *Desk) error {
		if d.Item(id) == nil {
			return errors.New("no finding is selected")
		}
		d.emit(Event{Kind: Replied, Finding: id, Note: note})
		return nil
	}
}

// SetLock keeps agents from changing a span's text, length or tone.
func SetLock(span text.Span, freeze Freeze) Action {
	return func(d *Desk) error {
		if span = span.Trim(d.Doc.Text); span.Len() == 0 {
			return errors.New("select some text to lock")
		}
		d.emit(Event{Kind: Locked, Locks: []Lock{{Span: span, Freeze: freeze}}})
		return nil
	}
}

// ReleaseLocks removes the locks that reach into a span.
func ReleaseLocks(span text.Span) Action {
	return func(d *Desk) error {
		if !slices.ContainsFunc(d.Locks, func(l Lock) bool { return l.Overlaps(span) }) {
			return errors.New("nothing is locked there")
		}
		d.emit(Event{Kind: Released, Span: span})
		return nil
	}
}

// Subject is what is trusted or not: a span of the text, a whole input by its
// name, or (for a clearance) a finding that came with the mark.
type Subject struct {
	Span    text.Span
	Input   string
	Finding string
}

// Distrust marks text as untrusted. It cannot be undone, only cleared.
func Distrust(what Subject) Action {
	return func(d *Desk) error {
		if slices.Contains(d.UntrustedInputs, what.Input) {
			return errors.New("that is marked untrusted already")
		}
		if what.Input == "" && what.Span.Len() == 0 {
			return errors.New("select some text to mark")
		}
		d.emit(Event{Kind: Distrusted, Span: what.Span, Input: what.Input})
		return nil
	}
}

// Clear removes the untrusted mark, for a reason that is recorded.
func Clear(what Subject, reason string) Action {
	return func(d *Desk) error {
		item := d.Item(what.Finding)
		switch {
		case item != nil && d.taints(item.Finding):
			return errors.New("this finding has the mark from its text or its file; clear that")
		case !slices.Contains(d.UntrustedInputs, what.Input) && !slices.ContainsFunc(d.Untrusted, what.Span.Overlaps) && (item == nil || !item.Untrusted):
			return errors.New("that is not marked untrusted")
		case blank(reason):
			return Needs{"a reason to trust it"}
		}
		d.emit(Event{Kind: Cleared, Span: what.Span, Input: what.Input, Finding: what.Finding, Note: reason})
		return nil
	}
}
