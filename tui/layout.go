package tui

import "redline/tui/ui/intent"

// sideBySide is the least width at which the panel stands beside the page.
const sideBySide = 100

// tabRows is the height of the tabs.
const tabRows = 1

// layout is how the screen is divided, and where things were last drawn, for the mouse.
type layout struct {
	width, height         int
	panel                 panelSize
	pageWidth, pageHeight int
	spots                 []spot
}

type spot struct {
	y, from, to int
	intent      intent.Intent
}

type panelSize uint8

const (
	panelUsual panelSize = iota
	panelWide
	panelHidden
)

// panelWidth is that of the panel beside the page, or 0 if it docks beneath.
func (l *layout) panelWidth() int {
	switch {
	case l.width < sideBySide:
		return 0
	case l.panel == panelWide:
		return l.width / 2
	}
	return l.width * 3 / 10
}

func (l *layout) dockHeight(room int) int {
	if l.panel == panelWide {
		return max(2, room*2/3)
	}
	return max(2, room*2/5)
}

func (l *layout) resizePanel() intent.Intent {
	l.panel = (l.panel + 1) % (panelHidden + 1)
	return intent.Handled{}
}

func (l *layout) showPanel() {
	if l.panel == panelHidden {
		l.panel = panelUsual
	}
}
