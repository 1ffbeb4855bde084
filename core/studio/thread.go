package studio

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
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

// recentTurns is the end of the thread, as an agent reads it.
func (s *Session) recentTurns() []agent.Turn {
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
	return s.DoAs(agentNamed(x.Agent), review.Reply(x.Finding, reply))
}
