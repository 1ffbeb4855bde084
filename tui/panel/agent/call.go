package agent

import (
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/core/session/assist"
	"redline/core/testgen/scaffold"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// Arrived says that a call has brought something.
type Arrived struct{}

// Ended says that a call's processes have ended.
type Ended struct{}

const frameTime = 100 * time.Millisecond

// Watch has the screen drawn again and again until the call ends, and tells it
// of what arrives. Drawing reads the call itself, so it goes on while a box is open.
func Watch(call *assist.Call, ended tea.Msg) tea.Cmd {
	return func() tea.Msg {
		select {
		case <-call.Arrived:
			return intent.All{intent.Tell{Msg: Arrived{}}, Watch(call, ended)}
		default:
		}
		select {
		case <-call.Arrived:
			return intent.All{intent.Tell{Msg: Arrived{}}, Watch(call, ended)}
		case <-call.Done:
			return ended
		case <-time.After(frameTime):
			return Watch(call, ended)
		}
	}
}

// Status is a row about a call, with how far it has come.
func Status(kit draw.Kit, call *assist.Call) string {
	progress := ""
	switch {
	case call.Mode == review.Tests:
		progress = fmt.Sprintf(" to write tests, try %d of %d", min(call.Turns()+1, scaffold.MaxAttempts), scaffold.MaxAttempts)
	case call.Mode == review.Revise && len(call.Findings) > 1:
		progress = fmt.Sprintf(", %d of %d findings answered", len(call.Answered), len(call.Findings))
	}
	return waiting(kit, call) + kit.Dim.Render(progress)
}

// waiting names the agents of a call, with a spinner while it runs.
func waiting(kit draw.Kit, call *assist.Call) string {
	select {
	case <-call.Done:
		return kit.Good.Render("✓ ") + draw.Line(namesOf(call.Agents)) + " finished"
	default:
	}
	frames, elapsed := []rune("⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"), time.Since(call.Started)
	frame := string(frames[int(elapsed/frameTime)%len(frames)])
	return kit.Accent.Render(frame) + " " + kit.Dim.Render(elapsed.Truncate(time.Second).String()) + " Waiting for " + draw.Line(namesOf(call.Agents))
}
