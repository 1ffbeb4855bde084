package studio

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/review"
	"redline/core/sys/crash"
)

// Cancelled is the failure that is recorded for a call that the person ended.
const Cancelled = "cancelled"

// Call is a question that is out with one agent, or with several critics.
type Call struct {
	Question
	Agents  []agent.Agent
	Started time.Time
	Done    <-chan struct{} // closed once every process has ended
	Cancel  func()

	request  agent.Request
	recorded int // how many of the answers are in the record

	relay    crash.Relay
	mu       sync.Mutex
	arriving []text.Edit
	answers  []agent.Opinion // one for each agent; it has no name until it is in
}

// MayAsk says why no call can be made now, or nil.
func (s *Session) MayAsk(mode review.Mode) error {
	if s.Call != nil {
		return errors.New("an agent is still working; wait for it, or cancel it")
	}
	return s.Desk.MayAsk(mode)
}

// Ask starts a call, which is the session's Call until Settle. Only a critique
// goes to more than the first agent.
func (s *Session) Ask(agents []agent.Agent, q Question) error {
	if err := s.MayAsk(q.Mode); err != nil {
		return err
	}
	request, err := s.request(q)
	if err != nil {
		return err
	}
	if q.Mode != review.Critique {
		agents = agents[:1]
	}
	s.Call = &Call{Question: q, Agents: agents, request: request, answers: make([]agent.Opinion, len(agents))}
	s.Call.start(s.Call.run)
	return nil
}

// start does the call's work beside the screen.
func (c *Call) start(work func(context.Context)) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	c.Started, c.Done, c.Cancel = time.Now(), done, cancel
	go func() {
		defer close(done)
		defer c.relay.Catch()
		work(ctx)
	}()
}

func (c *Call) run(ctx context.Context) {
	answered := func(n int, o agent.Opinion) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.answers[n] = o
	}
	if c.Mode == review.Critique {
		agent.AskPanel(ctx, c.Agents, c.request, answered)
		return
	}
	reply, err := c.Agents[0].Ask(ctx, c.request, func(edits []text.Edit) {
		c.mu.Lock()
		defer c.mu.Unlock()
		c.arriving = edits
	})
	answered(0, agent.Opinion{Reply: reply, Err: err})
}

// Progress gives the edits and the answers so far. An answer that is not in
// yet names no agent. Without a call there are none.
func (c *Call) Progress() ([]text.Edit, []agent.Opinion) {
	if c == nil {
		return nil, nil
	}
	c.relay.Raise()
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.arriving, slices.Clone(c.answers)
}

// EndCall cancels the call if it still runs, waits for its processes to end,
// and records what it cost. It must come before a decision, which seals the record.
func (s *Session) EndCall() error {
	c := s.Call
	if c == nil {
		return nil
	}
	c.Cancel()
	<-c.Done
	c.relay.Raise()
	for ; c.recorded < len(c.answers); c.recorded++ {
		answer := c.answers[c.recorded]
		if err := s.DoAs(agentNamed(answer.Agent), review.RecordTurn(c.turn(c.recorded), answer.Raw)); err != nil {
			return err
		}
	}
	return nil
}

// Settle ends the call, and takes its edits into the review as a proposal.
func (s *Session) Settle() error {
	c, err := s.Call, s.EndCall()
	if s.Call = nil; c == nil || err != nil || s.Decided != nil || len(c.answers) == 0 || len(c.answers[0].Edits) == 0 {
		return err
	}
	// The box that asked has said that these would be rejected.
	if earlier := s.Superseded(c.Question); len(earlier) > 0 {
		if err := s.Do(review.Each(earlier, review.Decline)); err != nil {
			return err
		}
	}
	reply := c.answers[0]
	return s.DoAs(agentNamed(reply.Agent), review.Propose(review.Proposal{
		Agent: reply.Agent, Finding: c.Finding, Message: clip(reply.Message), Asked: c.request.Draft, Scope: c.request.Scope, Edits: reply.Edits,
	}))
}

func agentNamed(name string) review.Actor { return review.Actor{Role: review.ByAgent, Name: name} }

func (c *Call) turn(n int) review.Turn {
	o := c.answers[n]
	turn := review.Turn{
		Agent: o.Agent, Mode: c.Mode, Finding: c.Finding, Instruction: c.Instruction, Seat: n, Untrusted: carriesUntrusted(c.request),
		InputTokens: o.Usage.InputTokens, OutputTokens: o.Usage.OutputTokens, CostUSD: o.Usage.CostUSD,
	}
	if c.Mode == review.Advise {
		lines := text.IndexLines(c.request.Draft)
		for _, check := range c.request.Checks {
			turn.Checks = append(turn.Checks, describeCheck(lines, check))
		}
	}
	switch {
	case errors.Is(o.Err, context.Canceled):
		turn.Failure = Cancelled
	case o.Err != nil:
		turn.Failure = o.Err.Error()
	default:
		turn.Message, turn.FromMemory = clip(o.Message), o.FromMemory
		turn.Score, turn.Vote, turn.Verdict = o.Score, o.Verdict.Status, o.Verdict.Text
		turn.Found = len(o.Verdict.Points) + len(o.Verdict.Answers)
		for _, refusal := range o.Refused {
			turn.Refused = append(turn.Refused, fmt.Sprintf("%s: %.200q", refusal.Reason, refusal.Find))
		}
	}
	return turn
}

// clip keeps a long-winded answer from swelling the record and every later request.
func clip(message string) string {
	const most = 32 << 10
	if len(message) <= most {
		return message
	}
	return strings.ToValidUTF8(message[:most], "") + "\n\n… The rest is in the raw output."
}

// WithArriving lays the edits that have arrived so far over a sheet. They are
// only shown: the reply as a whole may yet fail.
func (s *Session) WithArriving(sheet track.Sheet) track.Sheet {
	edits, _ := s.Call.Progress()
	if len(edits) == 0 {
		return sheet
	}
	through := text.Through(text.Diff(s.Call.request.Draft, sheet.Text))
	var arriving []track.Change
	for _, e := range edits {
		span := through.Span(e.Span)
		rivals := func(c track.Change) bool { return c.Overlaps(span) }
		if through.Touches(e.Span) || slices.ContainsFunc(sheet.Changes, func(c track.Change) bool { return c.State == track.Accepted && rivals(c) }) {
			continue
		}
		sheet.Changes = slices.DeleteFunc(sheet.Changes, rivals)
		for _, word := range text.Diff(span.Of(sheet.Text), e.New) {
			at := text.Span{Start: span.Start + word.Start, End: span.Start + word.End}
			arriving = append(arriving, track.Change{Span: at, Before: at.Of(sheet.Text), After: word.New, Finding: s.Call.Finding, Author: track.Agent})
		}
	}
	sheet.Changes = append(sheet.Changes, arriving...)
	slices.SortStableFunc(sheet.Changes, func(a, b track.Change) int { return a.Compare(b.Span) })
	return sheet
}
