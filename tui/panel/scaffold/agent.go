package scaffold

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/assist"
	"redline/core/session/suite"
	"redline/core/testgen/scaffold"
	agentpanel "redline/tui/panel/agent"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// asker hands test files over to an agent, one at a time.
type asker struct {
	kit      draw.Kit
	opts     Options
	draft    *session.Session
	handover *suite.Handover
	dropped  *dropped // not shown yet
}

// payer is the review that pays for agents: the draft's, if there is one.
func (a *asker) payer(f *suite.File) *session.Session {
	if a.draft != nil {
		return a.draft
	}
	return f.Session
}

func (a *asker) caller(f *suite.File) *agentpanel.Caller {
	if a.opts.Caller != nil {
		return a.opts.Caller
	}
	return &agentpanel.Caller{Assistant: assist.New(f.Session), Options: a.opts.Agent, Config: a.opts.Session.Config}
}

// answered says that the agent's last turn has ended.
type answered struct{}

// handOver opens the box that says who will get what. Nothing is sent before its Enter.
func (a *asker) handOver(tests *suite.Suite, f *suite.File, busy bool) intent.Intent {
	caller := a.caller(f)
	if a.handover != nil || busy {
		return intent.Refusef("the tests are being worked on; wait a moment")
	} else if err := f.MayHandOver(caller.Assistant); err != nil {
		return intent.Refuse{Err: err}
	}
	return caller.Choose(a.kit, review.Tests, func(agents []agent.Agent) intent.Intent {
		sent := []string{filepath.Base(f.Name), filepath.Base(tests.Design.Name)}
		for _, file := range a.opts.Agent.Context {
			sent = append(sent, filepath.Base(file.Name))
		}
		return dialog.Prompt{
			Title: fmt.Sprintf("Have %s write the tests; add an instruction, or just send", agents[0].Name),
			About: fmt.Sprintf("Sent whole: %s.\nTo fix: %s. Real tests will not change.\nEach answer is validated, with %d attempts at most. %s.",
				strings.Join(sent, ", "), remaining(f.Tally()), scaffold.MaxAttempts, caller.Budget(a.payer(f).Review())),
			Verb: "send",
			Submit: func(typed string) intent.Intent {
				var err error
				if a.handover, err = f.HandOver(caller.Assistant, agents[0], strings.TrimSpace(typed), a.opts.Agent.Context); err != nil {
					return intent.Refuse{Err: err}
				}
				return agentpanel.Watch(a.handover.Call, answered{})
			},
		}.Open(a.kit)
	})
}

// Interrupt cancels the call that is out about the tests.
func (p *Panel) Interrupt() bool {
	if p.ask.handover != nil {
		p.ask.handover.Cancel()
	}
	return p.ask.handover != nil
}

// Status speaks of that call. Beside a draft it is the draft's, and the Agent panel does.
func (p *Panel) Status(bool) string {
	if p.ask.handover == nil || p.draft != nil {
		return ""
	}
	return agentpanel.Status(p.kit, p.ask.handover.Call)
}

func (a *asker) settle() intent.Intent {
	h := a.handover
	a.handover = nil
	outcome, err := h.Settle()
	name, cancelled := h.Agents[0].Name, errors.Is(outcome.Failure, context.Canceled)
	if len(outcome.Dropped) > 0 && !cancelled && (!outcome.Proposed || !outcome.Then.Valid()) {
		a.dropped = &dropped{Outcome: outcome, agent: name, file: h.File.Name}
	}
	switch {
	case err != nil:
		return intent.Refuse{Err: err}
	case !outcome.Proposed && outcome.Failure != nil:
		return agentpanel.Failure(outcome.Failure)
	case !outcome.Proposed:
		return intent.Refusef("no valid test came from %s, so nothing was changed", name)
	}
	said := fmt.Sprintf("With the edits from %s, %s is valid.", name, filepath.Base(h.File.Name))
	if !outcome.Then.Valid() {
		said = fmt.Sprintf("With the edits from %s, %s still has %s.", name, filepath.Base(h.File.Name), remaining(outcome.Then))
	}
	if a.dropped == nil && len(outcome.Dropped) > 0 {
		said += " An earlier answer was dropped: " + draw.Line(text.Head(strings.Join(outcome.Dropped, " "), 400))
	}
	if outcome.Failure != nil && !cancelled {
		said += " " + draw.Sentence(outcome.Failure.Error())
	}
	return intent.Say(said)
}
