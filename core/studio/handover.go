package studio

import (
	"context"
	"errors"
	"slices"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// Handover is a test file's errors, out with an agent for up to
// scaffold.MaxAttempts turns.
type Handover struct {
	*Call
	File *TestFile

	ledger *Session
	asked  string
	best   scaffold.Result
	err    error
}

// MayHandOver says why the open file cannot go to an agent now, or nil.
func (f *TestFile) MayHandOver(ledger *Session) error {
	if f.Tally().Valid() {
		return errors.New("the tests here are valid, so there is nothing for an agent to fix")
	}
	return ledger.MayAsk(review.Tests)
}

// HandOver starts a call. It is the Call of the ledger, the review whose
// budget it spends and whose record gets its turns.
func (f *TestFile) HandOver(ledger *Session, to agent.Agent, instruction string, extra []text.File) (*Handover, error) {
	if err := f.MayHandOver(ledger); err != nil {
		return nil, err
	}
	ledger.Call = &Call{Question: Question{Mode: review.Tests, Instruction: instruction}, Agents: []agent.Agent{to}}
	h := &Handover{Call: ledger.Call, File: f, ledger: ledger, asked: f.Session.Doc.Text}
	start := scaffold.Result{Report: validate.Report{Files: []validate.File{f.Checked()}}}
	plan, escalation := f.ownPlan(), scaffold.Escalation{
		Python: ledger.Config.Python, Ask: h.asker(), Instruction: instruction, Context: append([]text.File{f.suite.Design}, extra...),
	}
	h.start(func(ctx context.Context) { h.best, h.err = plan.Escalate(ctx, start, escalation) })
	return h, nil
}

// ownPlan leaves out the scenarios that other files have, lest an agent write them again.
func (f *TestFile) ownPlan() *scaffold.Plan {
	own := f.Checked()
	plan, narrowed := *f.suite.Plan, *f.suite.Plan.Design
	if plan.Design = &narrowed; len(f.suite.Files) > 1 {
		narrowed.Scenarios = slices.DeleteFunc(slices.Clone(narrowed.Scenarios), func(s design.Scenario) bool { return !covers(own, s.ID) && !answersFor(own, s.ID) })
	}
	return &plan
}

// asker takes one turn at a time. It keeps its own account, since the ledger
// is not safe to read from the call's goroutine.
func (h *Handover) asker() func(context.Context, agent.Request) (agent.Reply, error) {
	spent, limits := h.ledger.Spending().CostUSD, h.ledger.Policy.Limits
	return func(ctx context.Context, request agent.Request) (agent.Reply, error) {
		if err := limits.CheckBudget(spent); err != nil {
			return agent.Reply{}, err
		}
		reply, err := h.Agents[0].Ask(ctx, request, nil)
		if cost := reply.Usage.CostUSD; cost != nil {
			spent += *cost
		}
		answer := agent.Opinion{Reply: reply, Err: err}
		answer.Edits = nil // they are not the ledger's, and not yet validated
		h.mu.Lock()
		defer h.mu.Unlock()
		h.answers = append(h.answers, answer)
		return reply, err
	}
}

// Attempt is the number of the turn that is out, in the call of a handover.
func (c *Call) Attempt() int {
	_, answers := c.Progress()
	return min(len(answers)+1, scaffold.MaxAttempts)
}

// Outcome is what came of a handover.
type Outcome struct {
	Proposed bool
	Message  string // the agent's last
	Then     Tally  // of the file with the proposal in it
	Failure  error  // why the agent stopped early, if it did
}

// Settle ends the call, records its turns, and proposes whatever passed
// validation, even if a later turn failed.
func (h *Handover) Settle() (Outcome, error) {
	if err := h.ledger.Settle(); err != nil {
		return Outcome{}, err
	}
	edits := text.DiffLines(h.asked, h.best.File().Text)
	outcome := Outcome{Proposed: len(edits) > 0, Failure: h.err}
	for _, answer := range h.answers {
		outcome.Message = answer.Message
	}
	if outcome.Then.add(h.best.File()); !outcome.Proposed {
		return outcome, nil
	}
	session, name := h.File.Session, h.Agents[0].Name
	if err := session.Do(review.Each(session.Superseded(Question{Mode: review.Revise}), review.Decline)); err != nil {
		return Outcome{}, err
	}
	return outcome, session.DoAs(agentNamed(name), review.Propose(review.Proposal{Agent: name, Asked: h.asked, Scope: text.Span{End: len(h.asked)}, Edits: edits}))
}

// TestAttempts counts the tries at valid tests: the first text, then each turn of an agent.
func (s *Session) TestAttempts() int {
	count := 1
	for _, e := range s.Turns {
		if e.Turn.Mode == review.Tests {
			count++
		}
	}
	return count
}
