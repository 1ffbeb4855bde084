package review

import (
	"cmp"
	"errors"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Comment adds the person's note on a span, or with the zero span on the whole
// draft. A directive, if given, makes it an instruction for what comes after.
func Comment(span text.Span, note string, directive *Directive) Action {
	return personal(func(d *Desk) error {
		if err := cmp.Or(need(note, "some text"), inside(d.Doc.Text, span)); err != nil {
			return err
		}
		f := finding.Finding{Source: finding.FromPerson, Kind: finding.Comment, Severity: finding.Minor, Body: strings.TrimSpace(note), Place: span}
		if err := d.raise(Event{Directive: directive}, f); err != nil {
			return err
		}
		d.emit(Event{Kind: Disposed, Finding: d.events[len(d.events)-1].Findings[0].ID, Disposition: Agreed})
		return nil
	})
}

// inside refuses a span that was taken from another text.
func inside(src string, span text.Span) error {
	if span.Len() < 0 || !(text.Span{End: len(src)}).Contains(span) {
		return errors.New("the text has changed under the selection; select it again")
	}
	return nil
}

// Raise takes findings into the review, such as those of an agent's critique.
// They cannot pass for the ones that a review raises by itself.
func Raise(findings ...finding.Finding) Action {
	return func(d *Desk) error {
		taken := slices.Clone(findings)
		for n := range taken {
			f := &taken[n]
			f.Rule, f.Parent = strings.ReplaceAll(f.Rule, ownRules, ""), ""
		}
		return d.raise(Event{}, taken...)
	}
}

// raise gives a new id to each finding that has none, or one that is in use.
func (d *Desk) raise(e Event, findings ...finding.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	if len(d.items)+len(findings) > finding.Max {
		return finding.ErrTooMany
	}
	for n := range findings {
		if f := &findings[n]; f.ID == "" || d.Item(f.ID) != nil {
			f.ID = d.newID(n)
		}
	}
	finding.Identify(findings)
	e.Kind, e.Findings = Raised, findings
	d.emit(e)
	return nil
}

// newID is an id for the nth finding of the next event.
func (d *Desk) newID(n int) string {
	return finding.ID(d.ID, strconv.Itoa(len(d.events)), strconv.Itoa(n))
}

// Reply keeps some words under a finding.
func Reply(id, note string) Action {
	return func(d *Desk) error {
		if d.Item(id) == nil {
			return errors.New("no finding is selected")
		}
		if err := need(note, "some text"); err != nil {
			return err
		}
		d.emit(Event{Kind: Replied, Finding: id, Note: note})
		return nil
	}
}

// Scope is how far a directive reaches.
type Scope string

// The scopes.
const (
	ThisArtifact Scope = "this_artifact_goal"
	ThisOutcome  Scope = "this_outcome"
	ThisRun      Scope = "this_run"
)

// Directive makes a comment a general instruction for what comes after the review.
type Directive struct {
	Scope       Scope    `json:"scope"`
	Attachments []string `json:"attachments,omitempty"`
}
