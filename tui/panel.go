package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/core/session"
	"redline/tui/docview"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// panel is a tab beside the page.
type panel interface {
	Title() string
	// Commands is what the keys do. Those of the panel in front come first, and make the footer.
	Commands() []intent.Command
	// Receive hears every message that is not input, and every Show, in front or not.
	Receive(tea.Msg) intent.Intent
	Click(row int) intent.Intent
	// View draws the panel beside the page; Caption and Dock draw it beneath.
	View(width, height int) []string
	Caption() string
	Dock(width, most int) []string
}

// worker is a panel whose work goes on while the person does something else.
type worker interface {
	// Status is a row about that work, or "". A box may be covering the panel.
	Status(covered bool) string
	// Interrupt cancels the work, and reports whether there was any.
	Interrupt() bool
	Close() error
}

// reminder is a panel with something to be known before deciding on the draft.
type reminder interface{ Reminders() []string }

// fileOwner is a panel with files of its own, which take the draft's place on the page while it is in front.
type fileOwner interface {
	// Session is nil while it has no file to show.
	Session() *session.Session
	Document() *docview.View
	Facts(brevity int) []draw.Fact
	Cautions() []string
	// Leave asks about each file with unwritten changes, and then goes on.
	Leave(then func() intent.Intent) intent.Intent
}
