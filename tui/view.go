package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// sideBySide is the least width at which the panel stands beside the page.
const sideBySide = 100

// tabRows is the height of the tabs, with the gap beneath them.
const tabRows = 2

func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	if m.width <= 0 || m.height <= 0 {
		return view
	}
	m.layout = layout{docked: m.width < sideBySide}
	said := m.said()
	room := max(0, m.height-2-len(said))
	var box []string
	if m.dialog != nil {
		box, view.Cursor = m.dialog.View(m.width, room)
		box = box[:min(len(box), room)]
	}
	rows := append([]string{m.topBar()}, m.body(room-len(box))...)
	if view.Cursor != nil {
		view.Cursor.Y += len(rows)
	}
	rows = append(rows, draw.Clip(append(append(box, said...), m.footer()), m.width)...)
	view.SetContent(strings.Join(rows[:min(len(rows), m.height)], "\n"))
	return view
}

// body draws the page and the panel. Under a dialog the docked panel gives way.
func (m *model) body(height int) []string {
	if height <= 0 {
		return nil
	}
	if m.layout.docked {
		var dock []string
		if m.dialog == nil && height > 4 {
			most := max(2, height*2/5)
			card := m.panel().Dock(m.width, most)
			dock = append([]string{m.kit.Rule(m.panel().Caption(), m.width)}, draw.Fill(card, max(2, min(len(card), most)))...)
		}
		m.layout.pageWidth, m.layout.pageHeight = m.width, height-len(dock)
		return append(m.bench().Page(m.width, m.layout.pageHeight), draw.Clip(dock, m.width)...)
	}
	side := m.width * 3 / 10
	m.layout.pageWidth, m.layout.pageHeight = m.width-side-1, height
	rows := m.bench().Page(m.layout.pageWidth, height)
	beside := draw.Fill(append([]string{m.tabs(side), ""}, m.panel().View(side, height-tabRows)...), height)
	border := m.kit.Border.Render("│")
	joined := make([]string, height)
	for i, row := range draw.Fill(rows, height) {
		joined[i] = row + border + draw.Fit(beside[i], side)
	}
	return joined
}

func (m *model) tabs(width int) string {
	const roomy = 36
	gap, row := " ", " "
	if width >= roomy {
		gap = "   "
	}
	for i, p := range m.panels {
		title := m.kit.Dim.Render(p.Title())
		if i == m.front {
			title = m.kit.Accent.Bold(true).Underline(true).Render(p.Title())
		}
		from := m.layout.pageWidth + 1 + ansi.StringWidth(row)
		m.layout.spots = append(m.layout.spots, spot{y: 1, from: from, to: from + len(p.Title()), intent: intent.Show(p.Title())})
		row += title + gap
	}
	return strings.TrimRight(row, " ")
}

// footer is the keys that matter now.
func (m *model) footer() string {
	if m.dialog != nil {
		return " " + m.kit.Hints(m.dialog.Hints(), m.width-2)
	}
	return " " + m.kit.Hints(append(m.panel().Hints(), m.kit.Keys.Hints(keys.Help)...), m.width-2)
}

// said draws the message, or else what the panels are waiting for.
func (m *model) said() []string {
	var rows []string
	if words := m.message.words; m.message.refusal {
		rows = m.kit.Refusal(words, m.width)
	} else if words != "" {
		rows = m.kit.Notice(words, m.width)
	} else {
		for _, w := range those[worker](m.panels) {
			if status := w.Status(m.dialog != nil); status != "" {
				rows = append(rows, " "+status)
			}
		}
	}
	return rows[:min(len(rows), max(1, m.height/4))]
}
