package review

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Label says what sort of comment one is.
type Label string

// The labels.
const (
	Plain      Label = ""
	AsQuestion Label = "Question"
	AsNit      Label = "Nit"
	AsBlocking Label = "Blocking"
)

// Label is that of a person's comment.
func (i *Item) Label() Label {
	if i.Severity == finding.Blocking {
		return AsBlocking
	}
	return Label(i.Title)
}

// IsComment reports whether the finding is a person's own words, which they may edit.
func (i *Item) IsComment() bool {
	return i.Source == finding.FromPerson && (i.Kind == finding.Comment || i.Kind == finding.Question)
}

func (l Label) on(f finding.Finding, words string) finding.Finding {
	f.Kind, f.Severity, f.Title, f.Body = finding.Comment, finding.Minor, string(l), strings.TrimSpace(words)
	switch l {
	case AsQuestion:
		f.Kind = finding.Question
	case AsBlocking:
		f.Severity, f.Title = finding.Blocking, ""
	}
	return f
}

// Comment adds the person's comment on a place, or with none on the whole review.
func Comment(place finding.Location, words string, label Label) Action {
	return personal(func(s *Step) error { return comment(s, Event{}, place, label, words) })
}

// Instruct adds a directive: an instruction for what comes after the review.
// The texts are those of its attachments.
func Instruct(place finding.Location, words string, directive Directive, texts ...Source) Action {
	return personal(func(s *Step) error {
		for _, source := range texts {
			s.keep(source)
		}
		return comment(s, Event{Directive: &directive}, place, Plain, words)
	})
}

func comment(s *Step, e Event, place finding.Location, label Label, words string) error {
	if err := cmp.Or(need(words, "some text"), within(s.review, place)); err != nil {
		return err
	}
	f := label.on(finding.Finding{ID: s.newID(0), Source: finding.FromPerson, Place: place}, words)
	if err := raise(s, e, f); err != nil {
		return err
	}
	s.emit(Event{Kind: Disposed, Finding: f.ID, Disposition: Agreed})
	return nil
}

// EditComment changes the words or the label of a person's comment.
func EditComment(id, words string, label Label) Action {
	return onItem(id, func(s *Step, item *Item) error {
		if !item.IsComment() {
			return errors.New("only a person's comment can be edited")
		}
		if err := need(words, "some text; to withdraw the comment, reject it"); err != nil {
			return err
		}
		s.emit(Event{Kind: Amended, Finding: id, Findings: []finding.Finding{label.on(item.Finding, words)}})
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

func within(r *Review, place finding.Location) error {
	return inside(named(r, place.File).Text, place.Span)
}

// Raise takes findings into the review, such as those of an agent's critique.
// They cannot pass for the ones that a review raises by itself.
func Raise(findings ...finding.Finding) Action {
	return whileOpen(func(s *Step) error { return raise(s, Event{}, disowned(findings)...) })
}

func disowned(findings []finding.Finding) []finding.Finding {
	findings = slices.Clone(findings)
	for n := range findings {
		findings[n].Rule = strings.ReplaceAll(findings[n].Rule, ownRules, "")
	}
	return findings
}

// raise gives a new id to each finding that has none, or one that is in use.
func raise(s *Step, e Event, findings ...finding.Finding) error {
	if len(findings) == 0 {
		return nil
	}
	if len(s.review.Findings.All())+len(findings) > finding.Max {
		return finding.ErrTooMany
	}
	for n := range findings {
		if f := &findings[n]; f.ID == "" || s.review.Findings.Get(f.ID) != nil {
			f.ID = s.newID(n)
		}
	}
	finding.Identify(findings)
	e.Kind, e.Findings, e.Quotes = Raised, findings, quotesByID(s.review, findings)
	s.emit(e)
	return nil
}

// AddNote adds to a finding's thread. It decides nothing.
func AddNote(id, words string) Action {
	return whileOpen(func(s *Step) error {
		if s.review.Findings.Get(id) == nil {
			return errNoFinding
		}
		if err := need(words, "some text"); err != nil {
			return err
		}
		s.emit(Event{Kind: Replied, Finding: id, Note: strings.TrimSpace(words)})
		return nil
	})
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
	Scope       Scope   `json:"scope"`
	Attachments []Input `json:"attachments,omitempty"`
}

// InForce reports whether the finding is a directive that has not been withdrawn.
func (i *Item) InForce() bool { return i.Directive != nil && i.Open() }
