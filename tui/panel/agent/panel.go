// Package agent is the Agent panel: it asks an agent for fixes, advice or a
// critique, and shows the thread of answers. A fix itself appears on its finding's card.
package agent

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/assist"
	"redline/tui/docview"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Source is what the panel needs of a session.
type Source interface {
	docview.Source
	Text(hash string) (string, error)
}

// Panel owns a cursor on the thread.
type Panel struct {
	thread
	ask     asker
	inFront bool
}

// New makes the panel. It looks for no agent until one is asked for. current gives the finding at hand.
func New(kit draw.Kit, source Source, caller *Caller, view *docview.View, current func() *review.Item) *Panel {
	return &Panel{
		thread: thread{kit: kit, source: source, caller: caller, at: max(0, len(source.Review().Turns)-1)},
		ask:    asker{kit: kit, source: source, caller: caller, view: view, current: current},
	}
}

// Title names the panel.
func (p *Panel) Title() string { return "Agent" }

// Commands is the ways of asking, which work from any panel, and what the keys do with an answer.
func (p *Panel) Commands() []intent.Command {
	x, answered := p.current()
	on := func(action keys.Action, run func(assist.Exchange) intent.Intent) intent.Command {
		return intent.On(action, func() intent.Intent { return run(x) }).Unless(!answered, "there is no answer here yet")
	}
	accept := on(keys.Accept, p.keep).Unless(answered && x.Message == "", "this answer has nothing to keep").Shown(true, "keep")
	if answered && x.Verdict != "" {
		accept = on(keys.Accept, p.take).Shown(true, "take its findings")
	}
	return slices.Concat(
		[]intent.Command{
			intent.Pointer(keys.Cancel, p.caller.Call != nil, "cancel"),
			accept,
			intent.On(keys.Next, func() intent.Intent { return p.step(1) }).Shown(p.count() > 1, "next"),
			intent.On(keys.Previous, func() intent.Intent { return p.step(-1) }),
			intent.Pointer(keys.NextPanel, true, "panel"),
			on(keys.Expand, p.read).Shown(true, "read all"),
			on(keys.Copy, func(x assist.Exchange) intent.Intent { return intent.Copy(p.words(x)) }),
		},
		p.ask.commands(),
		intent.Refusing("findings and their fixes are decided in the Findings panel", keys.Reject, keys.Reword, keys.RequestChange, keys.MarkFixed, keys.Reinstate),
	)
}

// FixAll asks for a fix for every open finding at once, as --fix does.
func (p *Panel) FixAll() intent.Intent { return p.ask.fixAllNow() }

// Receive takes in what an agent has sent.
func (p *Panel) Receive(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case intent.Show:
		if p.inFront = string(msg) == p.Title(); p.inFront && p.caller.Call != nil {
			p.at = p.count() - 1
		}
	case Arrived:
		return intent.Refuse{Err: p.caller.Collect()}.IfAny()
	case Ended:
		return p.settle()
	}
	return nil
}

// settle leaves the cursor alone for someone who has gone on to other findings,
// whose next key is meant for those.
func (p *Panel) settle() intent.Intent {
	call := p.caller.Call
	if call == nil {
		return nil
	}
	if err := p.caller.Settle(); err != nil {
		return intent.Refuse{Err: err}
	}
	p.at = max(0, len(p.source.Review().Turns)-max(1, call.Turns()))
	switch x, _ := p.current(); {
	case call.Mode == review.Revise:
		return p.ask.fixesEnded(call)
	case call.Err != nil && !p.inFront:
		return Failure(call.Err)
	case call.Mode == review.Sort && call.Err == nil:
		return p.caller.then(call)
	case call.Mode == review.Verify:
		return p.ask.checkEnded(call)
	case p.inFront:
		return nil
	case len(call.Agents) == 1 && x.Turn != nil && x.Failure != "":
		return intent.Refusef("%s", x.Failure)
	}
	return intent.Say("The Agent panel has the answer from " + namesOf(call.Agents) + ".")
}

// Interrupt cancels the call that is out.
func (p *Panel) Interrupt() bool {
	if p.caller.Call != nil {
		p.caller.Call.Cancel()
	}
	return p.caller.Call != nil
}

// Close ends a call that is still out, so that its cost and its fixes are recorded.
func (p *Panel) Close() error { return p.caller.Settle() }

// Status speaks of the call that is out, unless the thread is in view and shows it.
func (p *Panel) Status(covered bool) string {
	if p.caller.Call == nil || p.inFront && !covered {
		return ""
	}
	return Status(p.kit, p.caller.Call)
}

// Reminders is what to know of the agents' work before deciding.
func (p *Panel) Reminders() (notes []string) {
	if p.caller.Call != nil {
		notes = append(notes, "An agent is still working; deciding cancels it.")
	}
	if count := assist.Untaken(p.source.Review()); count > 0 {
		notes = append(notes, "A critique in the Agent panel raised "+text.Count(count, "blocking finding")+" that you have not taken.")
	}
	return notes
}
