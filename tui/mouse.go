package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

func (m *model) wheel(msg tea.MouseWheelMsg) intent.Intent {
	by := dialog.Wheel(msg)
	if msg.X < m.layout.pageWidth {
		_, view := m.inView()
		view.Page().Scroll(dialog.WheelRows * by)
		return nil
	}
	return m.act(map[int]keys.Action{1: keys.Next, -1: keys.Previous}[by])
}

func (m *model) click(at tea.Mouse) intent.Intent {
	if at.Button != tea.MouseLeft {
		return nil
	}
	for _, spot := range m.layout.spots {
		if at.Y == spot.y && spot.from <= at.X && at.X < spot.to {
			return spot.intent
		}
	}
	switch row := at.Y - 1; {
	case row < 0 || row >= m.layout.pageHeight:
	case at.X < m.layout.pageWidth:
		_, view := m.inView()
		return view.Press(at.X, row)
	default:
		return m.panels.front().Click(row - tabRows)
	}
	return nil
}

func (m *model) drag(at tea.Mouse) {
	if _, view := m.inView(); at.Button == tea.MouseLeft && m.dialog == nil && at.X < m.layout.pageWidth {
		view.Drag(at.X, at.Y-1)
	}
}
