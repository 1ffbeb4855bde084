// Package intent is the words in which panes and dialogs answer a key. They say
// what they want; the root model does it, and tells them what has happened.
package intent

import (
	"fmt"

	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/tui/ui/keys"
)

// Intent is one of this package's types, or a tea.Cmd. Nil means "not mine".
// A tea.Cmd may itself end in an All, a Say, a Refuse or another tea.Cmd, which
// are carried out at once, even while a dialog is open.
type Intent any

// Handled says that the key was taken, and only the screen has changed.
type Handled struct{}

// All is several intents, in order.
type All []Intent

// Say shows a message until the next key.
type Say string

// Refuse says why something cannot be done. The dialog that it comes from stays open.
type Refuse struct{ Err error }

// IfAny is the refusal, or nil if there is no error.
func (r Refuse) IfAny() Intent {
	if r.Err == nil {
		return nil
	}
	return r
}

// Refusef is a Refuse in the pane's own words.
func Refusef(format string, args ...any) Intent { return Refuse{Err: fmt.Errorf(format, args...)} }

// Copy goes through the terminal (OSC 52), so that it works over SSH too.
func Copy(words string) Intent {
	return All{tea.SetClipboard(text.Visible(words)), Say("Sent to the terminal's clipboard.")}
}

// Do makes an action in the review that is in view. If it is refused and there
// is no Else, the reason is shown, and the dialog that asked stays open.
type Do struct {
	Action review.Action
	Then   func() Intent
	Else   func(error) Intent // gives nil for an error that it has no answer to
}

// Open shows a dialog in place of any other.
type Open struct{ Dialog Dialog }

// Press acts as if an action's key was pressed.
type Press keys.Action

// Show brings the panel of this title to the front.
type Show string

// Edit opens the person's editor on a file of the review in view, at a place in it.
type Edit struct{ At finding.Location }

// Select moves the cursor of the Findings panel to a finding.
type Select string

// Tell gives every panel a message, once no box is open.
type Tell struct{ Msg tea.Msg }

// Quit leaves the screen, with what went wrong on the way out, if anything.
type Quit struct{ Trouble error }

// Idle tells the panel in front that all which was asked for has been carried out.
type Idle struct{}

// FileChanged tells the panels that something happened on disk to a file or a verdict of the review.
type FileChanged struct{}

// Dialog is a box that has all the keys while it is open.
type Dialog interface {
	// Update takes a key, a paste or a turn of the wheel. Any intent but nil
	// closes the dialog.
	Update(tea.Msg) Intent
	// View gives at most height rows, which are drawn at the foot of the
	// screen, and the cursor within them if there is one.
	View(width, height int) ([]string, *tea.Cursor)
	Hints() []keys.Hint
}
