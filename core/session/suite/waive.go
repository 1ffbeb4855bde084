package suite

import (
	"errors"
	"path/filepath"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// Waivable reports whether waiving its scenario would settle a finding.
func (f *File) Waivable(item *review.Item) bool {
	if item.Basis == review.RaisedHere || f.ScenarioOf(item) == nil {
		return false
	}
	if item.Rule == validate.MissingScenario || item.Rule == validate.Stale {
		return true
	}
	return !f.TestOf(item).Real && !scaffold.BeyondTheBody(item.Rule)
}

// Waive makes the test of a waivable finding a skipped one that says why, and records the reason.
func (f *File) Waive(item *review.Item, reason string) review.Action {
	return review.Planned(func(r *review.Review) (review.Action, error) {
		d, id := r.Documents[0], f.ScenarioOf(item).ID
		edits, err := f.suite.Plan.Waive(f.Checked(), scaffold.Waiver{ID: id, Reason: reason})
		if err != nil {
			return nil, err
		}
		skip, err := replace(d, edits, track.Person)
		return review.Sequence(review.RecordWaiver(d.Name, id, reason), skip), err
	})
}

// RecordWaivers keeps, in the record of a test file, the waivers that a command has written into it.
func RecordWaivers(plan *scaffold.Plan, file text.File, waivers []scaffold.Waiver, opts session.Options) error {
	opts.Piped = false // the design may be; its tests are not
	s, err := session.OpenRecord(input.Input{Files: []text.File{file}}, opts)
	if err != nil {
		return err
	}
	var actions []review.Action
	for _, waiver := range waivers {
		actions = append(actions, review.RecordWaiver(filepath.Base(file.Name), plan.Find(waiver.ID).Scenario.ID, waiver.Reason))
	}
	return errors.Join(s.Do(review.Sequence(actions...)), s.Close())
}
