package assist

import (
	"errors"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/core/studio"
	"redline/core/testgen/scaffold"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// ended says that a call's processes have ended.
type ended struct{}

const frameTime = 100 * time.Millisecond

// Watch has the screen drawn again and again until the call ends. Drawing reads
// the call itself, so only its end has to wait for a box to close.
func Watch(call *studio.Call, ended tea.Msg) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-call.Done:
			return ended
		case <-time.After(frameTime):
			return Watch(call, ended)
		}
	}
}

// settle leaves the cursor alone for someone who has gone on to other findings,
// whose next key is meant for those.
func (p *Panel) settle() intent.Intent {
	names, seats := namesOf(p.session.Call.Agents), len(p.session.Call.Agents)
	err := p.session.Settle()
	p.at, p.stepped = max(0, len(p.session.Turns)-seats), false
	x, ok := p.current()
	switch {
	case err != nil || !ok:
		return intent.Refuse{Err: err}
	case p.inFront:
		if len(x.Edits) > 0 {
			p.moveTo(p.at)
		}
		return nil
	case seats == 1 && x.Failure == studio.Cancelled:
		return intent.Say("Cancelled. Nothing was changed.")
	case seats == 1 && x.Failure != "":
		return intent.Refuse{Err: errors.New(x.Failure)}
	}
	return intent.Say(fmt.Sprintf("The Agent panel has the answer from %s.", names))
}

// Interrupt cancels the call that is out.
func (p *Panel) Interrupt() bool {
	if p.session.Call != nil {
		p.session.Call.Cancel()
	}
	return p.session.Call != nil
}

// Close ends a call that is still out, so that its cost is recorded.
func (p *Panel) Close() error { return p.session.Settle() }

// Status speaks of the call that is out, unless the thread is in view and shows it.
func (p *Panel) Status(covered bool) string {
	if p.session.Call == nil || p.inFront && !covered {
		return ""
	}
	return Status(p.kit, p.session.Call)
}

// Status is a row about a call, with its task if that takes several turns.
func Status(kit draw.Kit, call *studio.Call) string {
	if call.Mode != review.Tests {
		return waiting(kit, call)
	}
	return waiting(kit, call) + kit.Dim.Render(fmt.Sprintf(" to write tests, try %d of %d", call.Attempt(), scaffold.MaxAttempts))
}

// waiting names the agents of a call, with a spinner while it runs.
func waiting(kit draw.Kit, call *studio.Call) string {
	select {
	case <-call.Done:
		return kit.Good.Render("✓ ") + draw.Line(namesOf(call.Agents)) + " finished"
	default:
	}
	frames, elapsed := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"), time.Since(call.Started)
	frame := string(frames[int(elapsed/frameTime)%len(frames)])
	return kit.Accent.Render(frame) + " " + kit.Dim.Render(elapsed.Truncate(time.Second).String()) + " Waiting for " + draw.Line(namesOf(call.Agents))
}
