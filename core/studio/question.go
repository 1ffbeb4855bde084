package studio

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Question is what the person wants of an agent.
type Question struct {
	Mode        review.Mode
	Finding     string    // "" if it is about none
	Scope       text.Span // in the working text; the zero span is all of it
	Instruction string
	Context     []text.File
}

// About starts a question on the selection, else on the section of the finding
// at hand, else on the whole draft. Accepting a fix resolves its finding, so a
// finding that is resolved or lies outside the selection is not the one to fix.
func (s *Session) About(mode review.Mode, item *review.Item, selection text.Span) Question {
	q := Question{Mode: mode, Scope: selection}
	if mode == review.Critique {
		return Question{Mode: mode}
	}
	if item != nil && item.IsAgentEdit() && s.Item(item.Parent) != nil {
		item = s.Item(item.Parent)
	}
	if item == nil || mode == review.Revise && item.Resolved() || !selection.IsZero() && !selection.Overlaps(item.Place) {
		return q
	}
	if !item.IsAgentEdit() {
		q.Finding = item.ID
	}
	if selection.IsZero() && !item.Place.IsZero() {
		q.Scope = s.SectionOf(item.Place)
	}
	return q
}

// Superseded lists the undecided edits that a new fix would take the place of.
func (s *Session) Superseded(q Question) []*review.Item {
	return slices.DeleteFunc(slices.Clone(s.Items()), func(i *review.Item) bool {
		rival := q.Mode == review.Revise && i.IsAgentEdit() && i.Disposition == review.Open && i.Parent == q.Finding
		return !rival || q.Finding == "" && !q.Scope.IsZero() && !q.Scope.Contains(i.Place)
	})
}

// request is all that an agent gets. It is about the preview, so that the
// agent builds on what is accepted.
func (s *Session) request(q Question) (agent.Request, error) {
	switch {
	case strings.TrimSpace(q.Instruction) != "":
	case q.Mode == review.Advise:
		return agent.Request{}, errors.New("type your question")
	case q.Mode == review.Revise && q.Finding == "":
		return agent.Request{}, errors.New("say what to change, since there is no finding to fix")
	}
	doc, checks, err := s.checkPreview()
	if err != nil {
		return agent.Request{}, err
	}
	r := agent.Request{
		Mode:     map[review.Mode]agent.Mode{review.Revise: agent.Fix, review.Advise: agent.Advise, review.Critique: agent.Critique}[q.Mode],
		ReviewID: s.ID, Name: filepath.Base(s.File.Name), Draft: doc.Text, Instruction: q.Instruction,
		Scope: s.placeInPreview(q.Scope), Checks: checks, Context: q.Context,
	}
	if q.Mode != review.Critique { // a second opinion is worth more if it is not led
		r.Thread = s.recentTurns()
	}
	if item := s.Item(q.Finding); item != nil {
		f := item.Finding
		f.Place, f.Untrusted = s.placeInPreview(f.Place), f.Untrusted || s.IsUntrusted(f.Place)
		r.Findings = []finding.Finding{f}
		if item.Note != "" {
			r.Thread = append(r.Thread, agent.Turn{Role: "person", Text: "On the finding: " + item.Note})
		}
	}
	for _, item := range s.Items() {
		if item.Directive != nil && !item.Declined() {
			r.Directives = append(r.Directives, agent.Directive{Text: item.Text(), Scope: string(item.Directive.Scope), Untrusted: item.Untrusted})
		}
	}
	for _, lock := range s.Locks {
		r.Locks = append(r.Locks, agent.Lock{Span: s.InPreview(lock.Span), Keep: string(lock.Freeze)})
	}
	r.Untrusted = s.untrustedInPreview(doc.Text)
	return r, nil
}

// placeInPreview is InPreview for a span that may name no place.
func (s *Session) placeInPreview(place text.Span) text.Span {
	if place.IsZero() {
		return place
	}
	return s.InPreview(place)
}

// untrustedInPreview also covers what accepting an untrusted finding has added.
func (s *Session) untrustedInPreview(preview string) []text.Span {
	var spans []text.Span
	for _, span := range s.UntrustedSpans() {
		spans = append(spans, s.InPreview(span))
	}
	for _, item := range s.Items() {
		if !item.Untrusted || item.Disposition != review.Accepted {
			continue
		}
		for _, e := range s.Plan(item) {
			// An insertion stays outside a span that only meets it.
			around := s.InPreview(text.Span{Start: max(0, e.Start-1), End: e.End + 1})
			spans = append(spans, text.Span{Start: around.Start, End: min(around.End, len(preview))})
		}
	}
	return spans
}

// carriesUntrusted reports whether an agent that reads a request reads untrusted text.
func carriesUntrusted(r agent.Request) bool {
	return len(r.Untrusted) > 0 ||
		slices.ContainsFunc(r.Findings, func(f finding.Finding) bool { return f.Untrusted }) ||
		slices.ContainsFunc(r.Directives, func(d agent.Directive) bool { return d.Untrusted }) ||
		slices.ContainsFunc(r.Thread, func(t agent.Turn) bool { return t.Untrusted })
}

func (s *Session) parsePreview() (*markdown.Doc, error) {
	preview, err := s.Preview()
	if err != nil || preview == s.Doc.Text {
		return s.Doc, err
	}
	return markdown.Parse(preview)
}

// checkPreview runs our own checks on the text as it would be written now.
func (s *Session) checkPreview() (*markdown.Doc, []finding.Finding, error) {
	doc, err := s.parsePreview()
	if err != nil {
		return nil, nil, err
	}
	found, err := s.Find(doc)
	return doc, slices.DeleteFunc(slices.Clone(found), func(f finding.Finding) bool { return !f.IsOwnCheck() }), err
}
