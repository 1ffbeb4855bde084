package suite

import (
	"context"
	"errors"
	"slices"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/assist"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// Handover is a test file's errors, out with an agent for up to
// scaffold.MaxAttempts turns.
type Handover struct {
	*assist.Call
	File *File

	assistant *assist.Assistant
	asked     string
	best      scaffold.Result
	message   string
	err       error
}

// MayHandOver says why the open file cannot go to an agent now, or nil.
func (f *File) MayHandOver(assistant *assist.Assistant) error {
	if f.Tally().Valid() {
		return errors.New("the tests here are valid, so there is nothing for an agent to fix")
	}
	return assistant.MayAsk(review.Tests)
}

// HandOver starts a call. It is that of the assistant, whose review pays for it and records its turns.
func (f *File) HandOver(assistant *assist.Assistant, to agent.Agent, instruction string, extra []text.File) (*Handover, error) {
	if err := f.MayHandOver(assistant); err != nil {
		return nil, err
	}
	h := &Handover{File: f, assistant: assistant, asked: f.Document().Text}
	start := scaffold.Result{Report: validate.Report{Files: []validate.File{f.Checked()}}}
	plan := f.ownPlan()
	escalation := scaffold.Escalation{Python: f.suite.opts.Config.Python, Instruction: instruction, Context: append([]text.File{f.suite.Design}, extra...)}
	h.Call = assistant.Start(to, assist.Question{Mode: review.Tests, Instruction: instruction, Context: extra}, func(ctx context.Context, meter *agent.Meter) {
		escalation.Ask = func(ctx context.Context, request agent.Request) (agent.Reply, error) {
			reply, err := to.Ask(ctx, meter, request)
			h.message = reply.Message
			return reply, err
		}
		h.best, h.err = plan.Escalate(ctx, start, escalation)
	})
	return h, nil
}

// ownPlan leaves out the scenarios that other files have, lest an agent write them again.
func (f *File) ownPlan() *scaffold.Plan {
	own := f.Checked()
	plan, narrowed := *f.suite.Plan, *f.suite.Plan.Design
	if plan.Design = &narrowed; len(f.suite.Files) > 1 {
		narrowed.Scenarios = slices.DeleteFunc(slices.Clone(narrowed.Scenarios), func(s design.Scenario) bool { return !covers(own, s.ID) && !answersFor(own, s.ID) })
	}
	return &plan
}

// Outcome is what came of a handover.
type Outcome struct {
	Proposed bool
	Message  string   // the agent's last
	Dropped  []string // why each answer that was not taken was dropped
	Then     Tally    // of the file with the proposal in it
	Failure  error    // why the agent stopped early, if it did
}

// Settle ends the call, records its turns, and proposes whatever passed
// validation, even if a later turn failed.
func (h *Handover) Settle() (Outcome, error) {
	if err := h.assistant.Settle(); err != nil {
		return Outcome{}, err
	}
	edits := text.DiffLines(h.asked, h.best.File().Text)
	outcome := Outcome{Proposed: len(edits) > 0, Message: h.message, Dropped: h.best.Dropped, Failure: h.err}
	outcome.Then.add(h.best.File())
	if !outcome.Proposed {
		return outcome, nil
	}
	s, name, by := h.File.Session, h.File.Document().Name, h.Agents[0].Name
	earlier := s.Review().Findings.Where(func(i *review.Item) bool { return i.IsAgentEdit() && i.Disposition == review.Undecided })
	if err := s.Do(review.Each(earlier, review.Decline, "")); err != nil {
		return Outcome{}, err
	}
	proposal := review.Proposal{Asked: map[string]string{name: h.asked}, Fixes: []review.ProposedFix{{Fix: finding.Fix{By: by, Edits: finding.EditsIn(name, edits...)}}}}
	return outcome, s.DoAs(review.Actor{Role: review.ByAgent, Name: by}, review.Propose(proposal))
}

// Attempts counts the tries at valid tests: the first text, then each turn of an agent.
func Attempts(r *review.Review) int {
	count := 1
	for _, e := range r.Turns {
		if e.Turn.Mode == review.Tests {
			count++
		}
	}
	return count
}
