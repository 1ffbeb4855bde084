package studio

import (
	"fmt"
	"path/filepath"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Forecast is what an action would lead to.
type Forecast struct {
	Fixes, Breaks []string // our own checks
	Sections      markdown.Changelog
	Before, After float64 // the score
	Obstacle      error   // to approving afterwards, if any
	Diff          string
}

// outlook is a review with all that is decided made, and checked again.
type outlook struct {
	doc      *markdown.Doc
	checks   []finding.Finding
	score    float64
	obstacle error
}

// WhatIf tries an action out. Nothing is recorded.
func (s *Session) WhatIf(action review.Action) (Forecast, error) {
	before, err := s.after(func(*review.Desk) error { return nil })
	if err != nil {
		return Forecast{}, err
	}
	after, err := s.after(action)
	if err != nil {
		return Forecast{}, err
	}
	return Forecast{
		Fixes: before.checksNotIn(after), Breaks: after.checksNotIn(before), Sections: markdown.Compare(before.doc, after.doc),
		Before: before.score, After: after.score, Obstacle: after.obstacle,
		Diff: text.Unified(filepath.Base(s.File.Name), before.doc.Text, after.doc.Text),
	}, nil
}

func (s *Session) after(action review.Action) (o outlook, err error) {
	err = s.Try(func(d *review.Desk) error {
		if err := action(d); err != nil {
			return err
		}
		if err := review.Land()(d); err != nil {
			return err
		}
		o.doc, o.checks, err = s.checkPreview()
		return err
	}, func() { o.score, o.obstacle = s.Score(), s.Approvable() })
	return o, err
}

func (o outlook) checksNotIn(other outlook) []string {
	stays := map[string]bool{}
	for _, check := range other.checks {
		stays[check.ID] = true
	}
	var words []string
	for _, check := range o.checks {
		if !stays[check.ID] {
			words = append(words, describeCheck(o.doc.Lines, check))
		}
	}
	return words
}

func describeCheck(lines text.Lines, check finding.Finding) string {
	if line, _ := lines.Range(check.Place); line > 0 {
		return fmt.Sprintf("line %d: %s", line, check.Text())
	}
	return check.Text()
}
