package dialog

import (
	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/keys"
)

// Scroller is anything that the scrolling keys move.
type Scroller interface {
	Scroll(rows int)
	Top()
	Bottom()
}

// Scroll moves content of some height as an action asks, and reports whether
// the action was one of scrolling.
func Scroll(content Scroller, action keys.Action, height int) bool {
	screenful := max(1, height-2)
	switch action {
	case keys.Down:
		content.Scroll(1)
	case keys.Up:
		content.Scroll(-1)
	case keys.PageDown:
		content.Scroll(screenful)
	case keys.PageUp:
		content.Scroll(-screenful)
	case keys.Top:
		content.Top()
	case keys.Bottom:
		content.Bottom()
	default:
		return false
	}
	return true
}

// WheelRows is how far one notch of the wheel scrolls.
const WheelRows = 3

// Wheel is the way that the wheel turned: 1 for down, -1 for up, 0 for sideways.
func Wheel(msg tea.MouseWheelMsg) int {
	switch msg.Button {
	case tea.MouseWheelDown:
		return 1
	case tea.MouseWheelUp:
		return -1
	}
	return 0
}
