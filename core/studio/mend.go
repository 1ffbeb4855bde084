package studio

import (
	"errors"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/testgen/design"
	"redline/core/testgen/validate"
)

// generator is the author of what redline writes itself, which the page leaves unmarked.
const generator track.Author = ""

// Pending lists what is left to do in the open file. An agent's edits come
// first, since they may settle the errors.
func (f *TestFile) Pending() []*review.Item {
	var proposals, checks []*review.Item
	for _, item := range f.Session.Items() {
		if item.Derived {
			checks = append(checks, item)
		} else if item.Disposition == review.Open {
			proposals = append(proposals, item)
		}
	}
	return append(proposals, checks...)
}

// TestOf is the test that a finding is about, or nil.
func (f *TestFile) TestOf(item *review.Item) *validate.Test {
	var named *validate.Test
	tests := f.Checked().Tests
	for i, test := range tests {
		if !item.Place.IsZero() && test.Span.Contains(text.At(item.Place.Start)) && item.Rule != validate.MissingScenario {
			return &tests[i]
		} else if test.Name == item.Test {
			named = &tests[i]
		}
	}
	return named
}

// ScenarioOf is the design's row for a finding, or nil.
func (f *TestFile) ScenarioOf(item *review.Item) *design.Scenario {
	if item.Rule == validate.MissingScenario {
		return f.suite.Scenario(item.Subject)
	}
	if test := f.TestOf(item); test != nil {
		return f.suite.Scenario(test.Scenario)
	}
	return nil
}

// Completable reports whether a typed line can settle a finding.
func (f *TestFile) Completable(item *review.Item) bool {
	hopeless := []string{validate.MissingImport, validate.NeverRuns, validate.Shadowed}
	return item.Derived && item.Test != "" && !slices.Contains(hopeless, item.Rule) && f.TestOf(item) != nil
}

// Completion is the edits that make a completable test real with one typed line.
func (f *TestFile) Completion(item *review.Item, line string) ([]text.Edit, error) {
	return f.suite.Plan.Complete(f.Session.Doc.Text, f.TestOf(item).Span, line)
}

// Complete makes a completable test real with one typed line.
func (f *TestFile) Complete(item *review.Item, line string) review.Action {
	return func(d *review.Desk) error {
		edits, err := f.Completion(item, line)
		if err != nil {
			return err
		}
		return replace(d, edits, track.Person)
	}
}

func replace(d *review.Desk, edits []text.Edit, author track.Author) error {
	updated, err := text.Apply(d.Doc.Text, edits)
	if err != nil {
		return err
	}
	return review.Replace(updated, author)(d)
}

// AcceptAll takes every proposal, or if there are none, makes every repair.
func (f *TestFile) AcceptAll() review.Action {
	return func(d *review.Desk) error {
		var proposals []review.Action
		for _, item := range f.Pending() {
			if !item.Derived && item.Held == "" {
				proposals = append(proposals, review.Accept(item.ID, ""))
			}
		}
		if len(proposals) > 0 {
			return atOnce(proposals...)(d)
		}
		return f.repair(f.Checked().Findings...)(d)
	}
}

// Accept takes a proposal, or makes a repair.
func (f *TestFile) Accept(item *review.Item) review.Action {
	if item.Derived {
		return f.repair(item.Finding)
	}
	return atOnce(review.Accept(item.ID, ""))
}

// repair plans the repairs together, since on their own they may each rewrite one import.
func (f *TestFile) repair(findings ...finding.Finding) review.Action {
	return func(d *review.Desk) error {
		edits := f.suite.Plan.Repair(d.Doc.Text, findings...)
		if len(edits) == 0 {
			return errors.New("no repair is waiting to be accepted")
		}
		return replace(d, edits, generator)
	}
}

// atOnce makes decisions and lands them, as one step to undo.
func atOnce(decisions ...review.Action) review.Action {
	return func(d *review.Desk) error {
		for _, decide := range decisions {
			if err := decide(d); err != nil {
				return err
			}
		}
		return review.Land()(d)
	}
}
