package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// layout is where things were last drawn, for the mouse.
type layout struct {
	docked                bool
	pageWidth, pageHeight int
	spots                 []spot
}

type spot struct {
	y, from, to int
	intent      intent.Intent
}

func (m *model) wheel(msg tea.MouseWheelMsg) intent.Intent {
	by := dialog.Wheel(msg)
	if m.layout.docked || msg.X < m.layout.pageWidth {
		m.bench().Reader.Page.Scroll(dialog.WheelRows * by)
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
		m.bench().ClickPage(row)
	default:
		return m.panel().Click(row - tabRows)
	}
	return nil
}
