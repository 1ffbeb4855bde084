package suite

import (
	"errors"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// generator is the author of what redline writes itself, which the page leaves unmarked.
const generator track.Author = ""

// Pending lists what is left to do in the open file. An agent's edits come
// first, since they may settle the errors.
func (f *File) Pending() []*review.Item {
	var proposals, checks []*review.Item
	for _, item := range f.Session.Review().Findings.All() {
		if item.Basis == review.Read {
			checks = append(checks, item)
		} else if item.Disposition == review.Undecided {
			proposals = append(proposals, item)
		}
	}
	return append(proposals, checks...)
}

// TestOf is the test that a finding is about, or nil.
func (f *File) TestOf(item *review.Item) *validate.Test {
	var named *validate.Test
	tests := f.Checked().Tests
	for i, test := range tests {
		if !item.Place.Span.IsZero() && test.Span.Contains(text.At(item.Place.Start)) && item.Rule != validate.MissingScenario {
			return &tests[i]
		} else if test.Name == item.Test {
			named = &tests[i]
		}
	}
	return named
}

// ScenarioOf is the design's row for a finding, or nil.
func (f *File) ScenarioOf(item *review.Item) *design.Scenario {
	if item.Rule == validate.MissingScenario {
		return f.suite.Scenario(item.Subject)
	}
	if test := f.TestOf(item); test != nil {
		return f.suite.Scenario(test.Scenario())
	}
	return nil
}

// TakesLines reports whether the design declares anything that a typed line could call in this file.
func (f *File) TakesLines() bool { return f.takesLines() }

// Completable reports whether a typed line can settle a finding.
func (f *File) Completable(item *review.Item) bool {
	if item.Basis == review.RaisedHere || item.Test == "" || scaffold.BeyondTheBody(item.Rule) || f.TestOf(item) == nil {
		return false
	}
	row := f.ScenarioOf(item)
	return f.TakesLines() || row != nil && f.suite.Plan.For(f.Name).Start(row.ID) != ""
}

// Completion is the edits that make a completable test real with one typed line.
func (f *File) Completion(item *review.Item, line string) ([]text.Edit, error) {
	return f.suite.Plan.Complete(f.Checked(), *f.TestOf(item), line)
}

// Complete makes a completable test real with one typed line.
func (f *File) Complete(item *review.Item, line string) review.Action {
	return review.Planned(func(r *review.Review) (review.Action, error) {
		edits, err := f.Completion(item, line)
		if err != nil {
			return nil, err
		}
		return replace(r.Documents[0], edits, track.Person)
	})
}

func replace(d *review.Document, edits []text.Edit, author track.Author) (review.Action, error) {
	updated, err := text.Apply(d.Text, edits)
	return review.Replace(d.Name, updated, author), err
}

// AcceptAll takes every proposal, or if there are none, makes every repair that is no guess.
func (f *File) AcceptAll() review.Action {
	r := f.Session.Review()
	proposals := slices.DeleteFunc(f.Pending(), func(i *review.Item) bool { return i.Basis != review.RaisedHere || r.Hold(i) != "" })
	if len(proposals) > 0 {
		return review.Sequence(review.Each(proposals, review.Accept, ""), review.Land())
	}
	checked := f.Checked()
	isGuess := func(found finding.Finding) bool {
		return (found.Rule == validate.MissingImport || found.Rule == validate.Stale) && f.suite.Plan.Repair(checked, found).Guessed
	}
	return f.repair(slices.DeleteFunc(slices.Clone(checked.Findings), isGuess)...)
}

// Accept takes a proposal, or makes a repair.
func (f *File) Accept(item *review.Item) review.Action {
	if item.Basis != review.RaisedHere {
		return f.repair(item.Finding)
	}
	return review.Sequence(review.Accept(item.ID, ""), review.Land())
}

// repair plans the repairs together, since on their own they may each rewrite one import.
func (f *File) repair(findings ...finding.Finding) review.Action {
	return review.Planned(func(r *review.Review) (review.Action, error) {
		edits := f.suite.Plan.Repair(f.Checked(), findings...).Edits[f.Checked().Name]
		if len(edits) == 0 {
			return nil, errors.New("no repair is waiting to be accepted")
		}
		return replace(r.Documents[0], edits, generator)
	})
}
