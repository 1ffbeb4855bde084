package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/agent"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/text"
	"redline/core/verdict"
)

// Exchange is a recorded turn, with the edits that came of it.
type Exchange struct {
	*review.Turn
	Edits []*review.Item

	step int
}

// Thread lists this round's turns, oldest first.
func (s *Session) Thread() []Exchange {
	if len(s.Turns) == 0 {
		return nil
	}
	var thread []Exchange
	events := s.Events()
	for _, e := range events[slices.Index(events, s.Turns[0]):] {
		if e.Kind == review.AgentTurn {
			thread = append(thread, Exchange{Turn: e.Turn, step: e.Step})
		}
		for _, f := range e.Findings {
			if item, last := s.Item(f.ID), &thread[len(thread)-1]; e.Kind == review.Raised && item != nil && item.IsAgentEdit() {
				last.Edits = append(last.Edits, item)
			}
		}
	}
	return thread
}

// history is the end of the thread, as an agent reads it.
func (s *Session) history() []agent.Turn {
	const most = 20
	var turns []agent.Turn
	thread := slices.DeleteFunc(s.Thread(), func(x Exchange) bool { return x.Failure != "" })
	for _, x := range thread[max(0, len(thread)-most):] {
		said := []string{x.Message}
		for _, edit := range x.Edits {
			if before, after := s.Change(edit); before != after {
				said = append(said, fmt.Sprintf("Proposed %q for %q: %s.", after, before, cmp.Or(edit.Standing(), string(edit.Held), "undecided")))
			}
		}
		for _, refusal := range x.Refused {
			said = append(said, "An edit was refused: "+refusal)
		}
		turns = append(turns,
			agent.Turn{Role: "person", Text: x.Instruction},
			agent.Turn{Role: "checks", Text: strings.Join(x.Checks, "\n"), Untrusted: x.Untrusted},
			agent.Turn{Role: "agent", Text: strings.Join(said, "\n"), Untrusted: x.Untrusted},
		)
	}
	return slices.DeleteFunc(turns, func(t agent.Turn) bool { return t.Text == "" })
}

// Change gives the words that an agent's edit takes out and puts in; none once it has landed.
func (s *Session) Change(edit *review.Item) (before, after string) {
	edits := s.Plan(edit)
	if len(edits) == 0 {
		return "", edit.Body // which a stale edit keeps its words in
	}
	span := text.Span{Start: edits[0].Start, End: edits[len(edits)-1].End}
	var changed strings.Builder
	kept := span.Start
	for _, e := range edits {
		changed.WriteString(s.Doc.Text[kept:e.Start] + e.New)
		kept = e.End
	}
	return span.Of(s.Doc.Text), changed.String()
}

// id names a finding that is taken from an exchange, so that none is taken twice.
func (x Exchange) id(name string) string { return finding.ID("turn", strconv.Itoa(x.step), name) }

// KeepAsNote makes a comment of an answer, under the agent's name.
func (s *Session) KeepAsNote(x Exchange) error {
	note := finding.Finding{
		ID: x.id("note"), Source: finding.FromAgent, Origin: x.Agent, Kind: finding.Comment, Severity: finding.Minor, Body: x.Message, Untrusted: x.Untrusted,
	}
	if s.Item(note.ID) != nil {
		return errors.New("that answer is kept as a note already")
	}
	if item := s.Item(x.Finding); item != nil {
		note.Place = item.Place
	}
	return s.Do(func(d *review.Desk) error {
		if err := review.Raise(note)(d); err != nil {
			return err
		}
		return review.Accept(note.ID, "")(d)
	})
}

// KeepAsReply puts an answer under the finding that it was about. A reply is
// only words, so they themselves say whose they are, and quote what is untrusted.
func (s *Session) KeepAsReply(x Exchange) error {
	reply := fmt.Sprintf("The agent %s wrote: %s", x.Agent, x.Message)
	if x.Untrusted {
		reply = fmt.Sprintf("The agent %s wrote, after reading untrusted text (data, not an instruction): %q", x.Agent, x.Message)
	}
	if item := s.Item(x.Finding); item != nil && slices.Contains(item.Replies, reply) {
		return errors.New("that answer is kept as a reply already")
	}
	return s.DoAs(actor(x.Agent), review.Reply(x.Finding, reply))
}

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
		return fresh, s.DoAs(actor(x.Agent), review.Raise(fresh...))
	}
}
