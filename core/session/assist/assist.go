// Package assist asks agents on behalf of a review: for fixes, advice, a
// critique, a check of the fixes or a sorting of the verdict. A call runs beside
// the screen, and what it brings enters the review only through Collect.
package assist

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/core/sys/crash"
)

// Assistant makes one call at a time for a session.
type Assistant struct {
	Call *Call // the question that is out, if any

	session *session.Session
}

// New makes the assistant of a session.
func New(s *session.Session) *Assistant { return &Assistant{session: s} }

// Call is a question that is out with one agent, or with several critics.
type Call struct {
	Question
	Agents   []agent.Agent
	Started  time.Time
	Done     <-chan struct{} // closed once every process has ended
	Arrived  <-chan struct{} // has a value when there is something to collect
	Cancel   func()
	Answered []string // the findings whose fixes are in the review

	// These are the call's result, to be read once it is done.
	Err    error
	Doubts []agent.Doubt
	Groups []agent.Group

	request agent.Request
	askedAt int
	raised  map[string]bool // the edits that answer no finding, so that none is raised twice
	turns   int

	relay   crash.Relay
	arrived chan struct{}
	mu      sync.Mutex
	fixes   []agent.Drafted // not yet in the review
	ended   []endedTurn     // not yet in the record
}

type endedTurn struct {
	turn review.Turn
	raw  string
}

// MayAsk says why no call can be made now, or nil.
func (a *Assistant) MayAsk(mode review.Mode) error {
	if a.Call != nil {
		return errors.New("an agent is still working; wait for it, or cancel it")
	}
	if mode == review.Revise {
		if err := review.MayRevise(a.session.Review()); err != nil {
			return err
		}
	}
	return a.meter(nil).Check()
}

func (a *Assistant) meter(observe func(agent.Call)) *agent.Meter {
	return agent.NewMeter(a.session.Config.Agent.Limits, a.session.Review().Spending().CostUSD, observe)
}

// Ask starts a call. Only a critique goes to more than the first agent.
func (a *Assistant) Ask(agents []agent.Agent, q Question) error {
	if err := a.MayAsk(q.Mode); err != nil {
		return err
	}
	request, err := requestFor(a.session, q)
	if err != nil {
		return err
	}
	if q.Mode != review.Critique {
		agents = agents[:1]
	}
	a.start(&Call{Question: q, Agents: agents, request: request}, (*Call).run)
	return nil
}

// Start makes a call of some other work with an agent, whose turns are recorded like any others.
func (a *Assistant) Start(with agent.Agent, q Question, work func(context.Context, *agent.Meter)) *Call {
	a.start(&Call{Question: q, Agents: []agent.Agent{with}}, func(_ *Call, ctx context.Context, meter *agent.Meter) { work(ctx, meter) })
	return a.Call
}

func (a *Assistant) start(c *Call, work func(*Call, context.Context, *agent.Meter)) {
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan struct{})
	c.arrived, c.raised = make(chan struct{}, 1), map[string]bool{}
	c.Started, c.Done, c.Arrived, c.Cancel = time.Now(), done, c.arrived, cancel
	c.askedAt = a.session.Review().NextStep() - 1
	meter := a.meter(c.observe)
	a.Call = c
	go func() {
		defer close(done)
		defer c.relay.Catch()
		work(c, ctx, meter)
	}()
}

func (c *Call) run(ctx context.Context, meter *agent.Meter) {
	switch one := c.Agents[0]; c.Mode {
	case review.Critique:
		for seat, opinion := range agent.AskPanel(ctx, meter, c.Agents, c.request, nil) {
			turn := TurnOfCritic(opinion)
			turn.Seat, turn.Untrusted = seat, c.request.CarriesUntrusted()
			c.end(turn, opinion.Raw)
		}
	case review.Revise:
		_, c.Err = one.DraftFixes(ctx, meter, c.request, c.arrive)
	case review.Verify:
		c.Doubts, c.Err = one.VerifyFixes(ctx, meter, c.request)
	case review.Sort:
		c.Groups, c.Err = one.SortUnits(ctx, meter, c.request, c.Units)
	default:
		_, c.Err = one.Ask(ctx, meter, c.request)
	}
}

func (c *Call) observe(call agent.Call) {
	if c.Mode == review.Critique {
		return // its turns are recorded with their verdicts
	}
	turn := TurnOf(call)
	if c.Mode == review.Advise {
		turn.Checks = describeChecks(c.request)
	}
	c.end(turn, call.Raw)
}

func (c *Call) end(turn review.Turn, raw string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	turn.Mode, turn.Instruction = c.Mode, c.Instruction
	if c.Mode == review.Revise {
		turn.Seat = c.turns
	}
	c.turns++
	c.ended = append(c.ended, endedTurn{turn, raw})
	c.signal()
}

func (c *Call) arrive(fix agent.Drafted) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.fixes = slices.DeleteFunc(c.fixes, func(earlier agent.Drafted) bool { return fix.Finding != "" && earlier.Finding == fix.Finding })
	c.fixes = append(c.fixes, fix)
	c.signal()
}

func (c *Call) signal() {
	select {
	case c.arrived <- struct{}{}:
	default:
	}
}

// Turns counts the calls to an agent that have ended.
func (c *Call) Turns() int {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.turns
}

// mostAtOnce bounds the fixes that one Collect takes, so that it never holds a key up.
const mostAtOnce = 40

// Collect takes what has arrived into the review. What cannot be recorded waits for the next time.
func (a *Assistant) Collect() error {
	c := a.Call
	if c == nil {
		return nil
	}
	c.relay.Raise()
	c.mu.Lock()
	defer c.mu.Unlock()
	if batch := c.fixes[:min(len(c.fixes), mostAtOnce)]; len(batch) > 0 {
		if err := a.propose(c, batch); err != nil {
			return err
		}
		c.fixes = c.fixes[len(batch):]
	}
	if len(c.fixes) > 0 {
		c.signal()
		return nil
	}
	for ; len(c.ended) > 0; c.ended = c.ended[1:] {
		ended := c.ended[0]
		if err := a.session.DoAs(agentNamed(ended.turn.Agent), review.RecordTurn(ended.turn, ended.raw, c.Context...)); err != nil {
			return err
		}
	}
	return nil
}

// Settle cancels the call if it still runs, waits for its processes to end, and
// records all that it brought. It must come before a decision, which seals the round.
func (a *Assistant) Settle() error {
	c := a.Call
	if c == nil {
		return nil
	}
	c.Cancel()
	<-c.Done
	for first := true; first || len(c.fixes)+len(c.ended) > 0; first = false {
		if err := a.Collect(); err != nil {
			return err
		}
	}
	a.Call = nil
	if c.Mode == review.Verify && c.Err == nil {
		return a.noteDoubts(c)
	}
	return nil
}

// noteDoubts marks the fixes that a check doubts, and lifts the doubt from the others.
func (a *Assistant) noteDoubts(c *Call) error {
	var doubts []review.Action
	for _, id := range c.Findings {
		n := slices.IndexFunc(c.Doubts, func(d agent.Doubt) bool { return d.Finding == id })
		why := ""
		if n >= 0 {
			why = text.Head(c.Doubts[n].Reason, longestNote)
		}
		doubts = append(doubts, review.Doubt(id, why))
	}
	return a.session.DoAs(agentNamed(c.Agents[0].Name), review.Sequence(doubts...))
}

func agentNamed(name string) review.Actor { return review.Actor{Role: review.ByAgent, Name: name} }
