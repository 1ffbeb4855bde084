package session

import (
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/review"
)

// Forecast is what an action would lead to.
type Forecast struct {
	Fixes, Breaks []string // our own checks
	Sections      []string // what changes in the outline, in words
	Before, After float64  // the score
	Obstacle      error    // to approving afterwards, if any
	Diff          string
}

// WhatIf tries an action out, with all that is decided made and checked again. Nothing is recorded.
func (s *Session) WhatIf(action review.Action) (Forecast, error) {
	before, err := s.Try(review.Land())
	if err != nil {
		return Forecast{}, err
	}
	after, err := s.Try(review.Sequence(action, review.Land()))
	if err != nil {
		return Forecast{}, err
	}
	f := Forecast{
		Fixes: checksNotIn(before, after), Breaks: checksNotIn(after, before),
		Before: before.Score(), After: after.Score(), Obstacle: after.Approvable(),
	}
	for _, was := range before.Markdown() {
		now := after.Document(was.Name)
		f.Sections = append(f.Sections, markdown.Compare(was, now.Markdown).Lines()...)
		f.Diff += text.Unified(was.Name, was.Text, now.Text)
	}
	return f, nil
}

func checksNotIn(r, other *review.Review) (words []string) {
	failing := func(i *review.Item) bool { return i.IsOwnCheck() && i.Basis == review.Read }
	for _, check := range r.Findings.Where(failing) {
		if same := other.Findings.Get(check.ID); same == nil || !failing(same) {
			words = append(words, r.Where(check.Place)+": "+check.Text())
		}
	}
	return words
}
