package assist

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/verdict"
)

// Critics is the turns of the critique that the nth turn is part of, as a range of the thread.
func Critics(thread []Exchange, n int) (from, to int) {
	from, to = max(0, n-thread[n].Seat), n+1
	for to < len(thread) && thread[to].Seat > 0 {
		to++
	}
	return from, to
}

// Votes is some critics as a panel, to be tallied.
func Votes(critics []Exchange) agent.Panel {
	panel := make(agent.Panel, len(critics))
	for n, x := range critics {
		panel[n].Verdict.Status = x.Vote
		if x.Failure != "" {
			panel[n].Err = errors.New(x.Failure)
		}
	}
	return panel
}

// Raised lists what a critic found, placed in the working texts.
func Raised(r *review.Review, x Exchange) ([]finding.Finding, error) {
	if x.Verdict == "" {
		return nil, nil
	}
	v, err := verdict.Read(x.Agent, x.Verdict)
	if err != nil {
		return nil, err
	}
	preview, err := r.Preview()
	if err != nil {
		return nil, err
	}
	docs, err := parsed(r, preview)
	if err != nil {
		return nil, err
	}
	gathered, err := draft.Gather(docs, v)
	back := map[string]text.Carrier{}
	for _, d := range r.Documents {
		back[d.Name] = text.Through(text.Diff(preview.Texts[d.Name], d.Text))
	}
	raised := slices.DeleteFunc(gathered.Findings, func(f finding.Finding) bool { return f.Source != finding.FromVerdict })
	for n := range raised {
		f := &raised[n]
		f.ID, f.Source, f.Origins = x.id(f.ID), finding.FromAgent, []finding.Origin{{Name: x.Agent, Cited: f.Origin().Cited}}
		f.Authority, f.Untrusted = "", x.Untrusted
		carryBack(f, back)
	}
	return raised, err
}

// carryBack moves a finding from the previews to the working texts.
func carryBack(f *finding.Finding, back map[string]text.Carrier) {
	if f.Kind == finding.Resolution { // the question is in the review already, and the person gives it the answer
		f.Place, f.Fix.Edits = finding.Location{}, nil
	}
	f.Place = f.Place.Through(back[f.Place.File])
	for n, place := range f.Also {
		f.Also[n] = place.Through(back[place.File])
	}
	for file, edits := range f.Fix.Edits {
		carried, fits := back[file].Edits(edits)
		if !fits {
			f.Fix.Edits = nil
			return
		}
		f.Fix.Edits[file] = carried
	}
}

// Take brings a critic's findings into the review, and gives those that are new to it.
func (a *Assistant) Take(x Exchange) ([]finding.Finding, error) {
	r := a.session.Review()
	raised, err := Raised(r, x)
	fresh := slices.DeleteFunc(slices.Clone(raised), func(f finding.Finding) bool { return r.Findings.Get(f.ID) != nil })
	switch {
	case err != nil:
		return nil, err
	case len(raised) == 0:
		return nil, fmt.Errorf("there are no findings from %s to take", x.Agent)
	case len(fresh) == 0:
		return nil, errors.New("those findings are in the review already")
	}
	return fresh, a.session.DoAs(agentNamed(x.Agent), review.Raise(fresh...))
}

// Untaken counts the blocking findings of critics that were never taken into the review.
func Untaken(r *review.Review) (count int) {
	for _, x := range Thread(r) {
		raised, _ := Raised(r, x) // what cannot be read cannot be taken either
		for _, f := range raised {
			if f.Severity == finding.Blocking && r.Findings.Get(f.ID) == nil {
				count++
			}
		}
	}
	return count
}
