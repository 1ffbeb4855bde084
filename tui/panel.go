package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/tui/bench"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// panel is a tab beside the page.
type panel interface {
	Title() string
	// Bench is the text that is shown, and acted on, while the panel is in front.
	Bench() *bench.Bench
	// Act answers a key, or gives nil. Every panel is asked, the one in front first.
	Act(keys.Action) intent.Intent
	// Receive hears every message that is not input, and every Show, in front or not.
	Receive(tea.Msg) intent.Intent
	Click(row int) intent.Intent
	// View draws the panel beside the page; Caption and Dock draw it beneath.
	View(width, height int) []string
	Caption() string
	Dock(width, most int) []string
	Hints() []keys.Hint
}

// worker is a panel whose work goes on while the person does something else.
type worker interface {
	// Status is a row about that work, or "". A box may be covering the panel.
	Status(covered bool) string
	// Interrupt cancels the work, and reports whether there was any.
	Interrupt() bool
	Close() error
}

// keeper is a panel with texts of its own, which may have unwritten changes.
type keeper interface {
	// Reminders is what to know of them before deciding on the draft.
	Reminders() []string
	// Leave asks about each of them, and then goes on.
	Leave(then func() intent.Intent) intent.Intent
}

// those lists the panels that also play some role.
func those[Role any](panels []panel) (found []Role) {
	for _, p := range panels {
		if role, plays := p.(Role); plays {
			found = append(found, role)
		}
	}
	return found
}
