package studio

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

// Votes is the panel of those critics who answered, to be tallied.
func Votes(critics []Exchange) agent.Panel {
	var panel agent.Panel
	for _, x := range critics {
		if x.Failure == "" {
			panel = append(panel, agent.Opinion{Verdict: verdict.Verdict{Status: x.Vote}})
		}
	}
	return panel
}

// Raised lists what a critic found, placed in the working text.
func (s *Session) Raised(x Exchange) ([]finding.Finding, error) {
	if x.Verdict == "" {
		return nil, nil
	}
	v, err := verdict.Read(x.Agent, x.Verdict)
	if err != nil {
		return nil, err
	}
	preview, err := s.parsePreview()
	if err != nil {
		return nil, err
	}
	gathered, err := draft.Gather(preview, v)
	through := text.Through(text.Diff(preview.Text, s.Doc.Text))
	raised := slices.DeleteFunc(gathered.Findings, func(f finding.Finding) bool { return f.Source != finding.FromVerdict })
	for n := range raised {
		f := &raised[n]
		f.ID = x.id(f.ID)
		f.Source, f.Origin, f.Authority, f.Untrusted = finding.FromAgent, x.Agent, "", x.Untrusted
		if fix, fits := through.Edits(f.Fix); fits && len(fix) > 0 {
			f.Fix = fix
		} else {
			f.Fix = nil
		}
		// The question is in the review already, and the person gives it the answer.
		if f.Kind == finding.Resolution {
			f.Place, f.Fix = text.Span{}, nil
		} else if !f.Place.IsZero() {
			f.Place = through.Span(f.Place)
		}
	}
	return raised, err
}

// Take brings a critic's findings into the review, and gives those that are new to it.
func (s *Session) Take(x Exchange) ([]finding.Finding, error) {
	raised, err := s.Raised(x)
	switch fresh := slices.DeleteFunc(slices.Clone(raised), func(f finding.Finding) bool { return s.Item(f.ID) != nil }); {
	case err != nil:
		return nil, err
	case len(raised) == 0:
		return nil, fmt.Errorf("there are no findings from %s to take", x.Agent)
	case len(fresh) == 0:
		return nil, errors.New("those findings are in the review already")
	default:
		return fresh, s.DoAs(agentNamed(x.Agent), review.Raise(fresh...))
	}
}

// Untaken counts the blocking findings of critics that were never taken into the review.
func (s *Session) Untaken() (count int) {
	for _, x := range s.Thread() {
		raised, _ := s.Raised(x) // what cannot be read cannot be taken either
		for _, f := range raised {
			if f.Severity == finding.Blocking && s.Item(f.ID) == nil {
				count++
			}
		}
	}
	return count
}
