package session

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/session/runner"
)

// ApplyOptions say what Apply does besides accepting the verdict's changes.
type ApplyOptions struct {
	Options
	Finalize bool
	Reviewer string // to stamp when finalizing, instead of the one that the verdict names
	Write    bool
	Strict   bool // write nothing if a change has no place
}

// Applied is some files with their verdicts applied.
type Applied struct {
	Inputs   review.Inputs
	Files    []text.File // as they were
	Texts    []string    // as they are with the changes
	Changes  []string    // a line for each finding that changed the text
	Warnings []string
	Unplaced int      // answers and replacements that were left out
	Earlier  []string // where the record has each file as it was, if they were written
}

var byPolicy = review.Actor{Role: review.ByPolicy}

// newUnrecorded is a session on files that has no record, and can only stage.
func newUnrecorded(in input.Input, opts Options) *Session {
	s := &Session{Options: opts, Files: &Files{piped: opts.Piped, root: rootOf(Log{}, in.Files[0].Name, opts.Piped)}, record: &record{}}
	s.Verdicts = &Verdicts{files: s.Files}
	s.Files.take(in)
	setup := runner.Setup{Record: s.record, Policy: PolicyOf(opts.Config), Now: time.Now, Read: s.Verdicts.read}
	s.runner, _ = runner.Resume(setup, nil) // with no events there is no text to miss
	return s
}

// Apply accepts every change of verdicts that state their approval, as a person
// could on the screen. Otherwise the texts stay as they are. A write goes
// through the files' record, as policy, and so heeds what a person decided there.
func Apply(in input.Input, opts ApplyOptions) (Applied, error) {
	s, err := openToApply(in, opts)
	if err != nil {
		return Applied{}, err
	}
	defer s.Close()
	if len(s.Verdicts.List) == 0 {
		return Applied{}, errors.New("no verdict lies beside " + in.Files[0].Name + "; name one after the draft")
	}
	g := s.Verdicts.Gathered
	a := Applied{Inputs: s.Review().Inputs, Warnings: g.Warnings}
	for _, file := range s.Files.list {
		a.Files, a.Texts = append(a.Files, file.onDisk), append(a.Texts, file.Text)
	}
	if !a.Inputs.ApprovesAsStated() {
		return a, nil
	}
	if opts.Write {
		if err := review.MayWriteUnattended(s.Review()); err != nil {
			return a, err
		}
	}
	if err := s.runner.Stage(byPolicy, review.AcceptVerdict()); err != nil {
		return a, err
	}
	var stamp *review.Stamp
	if opts.Finalize {
		stamp = &review.Stamp{Approver: cmp.Or(opts.Reviewer, a.Inputs.Reviewer), Date: time.Now()}
	}
	a.Unplaced = g.Unplaced
	if err := a.describe(s, stamp); err != nil {
		return a, err
	}
	if !opts.Write || len(a.Changes) == 0 || opts.Strict && a.Unplaced > 0 {
		return a, nil
	}
	for n, file := range a.Files {
		isNamed := slices.ContainsFunc(in.Files, func(named text.File) bool { return named.Name == file.Name })
		if !isNamed && a.Texts[n] != file.Text {
			return a, review.NeedsPerson("this would also change " + file.Name + ", which its review covers; to allow that, name it with --with")
		}
	}
	before := s.Review()
	if err := s.DoAs(byPolicy, review.WriteUnattended(stamp)); err != nil {
		return a, err
	}
	for _, file := range s.Files.list {
		a.Earlier = append(a.Earlier, s.record.open.VersionPath(before.Document(file.Name).Saved))
	}
	return a, nil
}

func openToApply(in input.Input, opts ApplyOptions) (*Session, error) {
	if opts.Write {
		return Open(in, opts.Options)
	}
	s := newUnrecorded(in, opts.Options)
	s.Verdicts.skipChecks = true // what they offer is never applied
	if _, err := s.Verdicts.choose(in.Verdicts, s.Review(), nil); err != nil {
		return nil, err
	}
	return s, s.Begin()
}

// describe fills in the new texts, what was changed, and what was left out.
func (a *Applied) describe(s *Session, stamp *review.Stamp) error {
	r := s.Review()
	for _, item := range r.Findings.Where((*review.Item).IsFromVerdict) {
		switch {
		case len(r.Plan(item)) == 0:
		case item.Accepts():
			a.Changes = append(a.Changes, describeChange(r, item))
		case item.Disposition != review.Undecided, item.Fix.Guessed, item.IsHardCall():
		case r.Hold(item) != "":
			a.leaveOut(describeChange(r, item), "it has to be looked at first; decide it on the review screen")
		default:
			a.leaveOut(describeChange(r, item), "another change wants the same text; decide between them on the review screen")
		}
	}
	plain, err := r.Outgoing(nil)
	outgoing := plain
	if err == nil && stamp != nil {
		outgoing, err = r.Outgoing(stamp)
	}
	if err != nil {
		return err
	}
	stamped := false
	for n, file := range s.Files.list {
		a.Texts[n] = outgoing[file.Name]
		stamped = stamped || outgoing[file.Name] != plain[file.Name]
	}
	if stamped {
		a.Changes = append(a.Changes, "record the approval")
	}
	return nil
}

func (a *Applied) leaveOut(change, why string) {
	a.Unplaced++
	a.Warnings = append(a.Warnings, "did not "+change+", since "+why)
}

func describeChange(r *review.Review, item *review.Item) string {
	switch {
	case item.Kind == finding.Resolution:
		return fmt.Sprintf("resolve %s at %s", text.Excerpt(item.Title), r.Where(item.Place))
	case item.Kind == finding.Suggestion && item.Fix.Proposal != "" && item.Offer == nil:
		return "add the suggestion " + text.Excerpt(item.Text())
	}
	return fmt.Sprintf("change %s for %s", r.Where(r.Spans(r.Plan(item))[0]), text.Excerpt(item.Text()))
}
