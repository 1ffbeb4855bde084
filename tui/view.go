package tui

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

func (m *model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	width, height := m.layout.width, m.layout.height
	if width <= 0 || height <= 0 {
		return view
	}
	m.layout.spots = nil
	said := m.said()
	room := max(0, height-2-len(said))
	var box []string
	if m.dialog != nil && m.inPlace() == nil {
		box, view.Cursor = m.dialog.View(width, room)
		box = box[:min(len(box), room)]
	}
	body, cursor := m.body(room - len(box))
	if view.Cursor != nil {
		view.Cursor.Y += len(body)
	} else {
		view.Cursor = cursor
	}
	if view.Cursor != nil {
		view.Cursor.Y++
	}
	rows := append(append([]string{topBar(m)}, body...), draw.Clip(append(append(box, said...), m.footer()), width)...)
	view.SetContent(strings.Join(rows[:min(len(rows), height)], "\n"))
	return view
}

// inPlace is the open dialog, if it is a prompt that stands on the page.
func (m *model) inPlace() *dialog.Prompt {
	if prompt, typing := m.dialog.(*dialog.Prompt); typing && prompt.At.File != "" {
		return prompt
	}
	return nil
}

// body draws the page and the panel. Under a box at the foot of the screen, the docked panel gives way.
func (m *model) body(height int) ([]string, *tea.Cursor) {
	if height <= 0 {
		return nil, nil
	}
	l, p := &m.layout, m.panels.front()
	empty, mayBeEmpty := p.(interface{ IsEmpty() bool })
	hidden := l.panel == panelHidden || mayBeEmpty && empty.IsEmpty()
	side := l.panelWidth()
	l.pageWidth, l.pageHeight = l.width, height
	if hidden || side == 0 {
		var dock []string
		if !hidden && (m.dialog == nil || m.inPlace() != nil) && height > 4 {
			most := l.dockHeight(height)
			card := p.Dock(l.width, most)
			dock = append([]string{m.kit.Rule(p.Caption(), l.width)}, draw.Fill(card, max(2, min(len(card), most)))...)
		}
		l.pageHeight -= len(dock)
		rows, cursor := m.page()
		return append(rows, draw.Clip(dock, l.width)...), cursor
	}
	l.pageWidth -= side + 1
	rows, cursor := m.page()
	beside := draw.Fill(append([]string{tabs(m, side)}, p.View(side, height-tabRows)...), height)
	border := m.kit.Border.Render("│")
	for i, row := range draw.Fill(rows, height) {
		if cursor != nil || row == "" { // the page's own rows are as wide as the page
			row = draw.Fit(row, l.pageWidth)
		}
		beside[i] = row + border + draw.Fit(beside[i], side)
	}
	return beside, cursor
}

func (m *model) page() ([]string, *tea.Cursor) {
	_, view := m.inView()
	if prompt := m.inPlace(); prompt != nil {
		return view.RowsWith(prompt, m.layout.pageWidth, m.layout.pageHeight)
	}
	return view.Rows(m.layout.pageWidth, m.layout.pageHeight), nil
}

func tabs(m *model, width int) string {
	const roomy = 36
	gap, row := " ", " "
	if width >= roomy {
		gap = "   "
	}
	for _, p := range m.panels.all {
		title := m.kit.Dim.Render(p.Title())
		if p == m.panels.front() {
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
		return " " + m.kit.Hints(m.dialog.Hints(), m.layout.width-2)
	}
	hints := intent.Hints(m.kit.Keys, m.frontCommands())
	if _, view := m.inView(); view.Selecting() {
		hints = append([]keys.Hint{{Key: "↑↓←→", Label: "move"}}, hints...)
	}
	return " " + m.kit.Hints(append(hints, m.kit.Keys.Hints(keys.Help)...), m.layout.width-2)
}

// said draws the message, or else what is being waited for.
func (m *model) said() []string {
	rows := m.status(m.dialog != nil)
	if words := m.message.words; m.message.refusal {
		rows = m.kit.Refusal(words, m.layout.width)
	} else if words != "" {
		rows = m.kit.Notice(words, m.layout.width)
	}
	return rows[:min(len(rows), max(1, m.layout.height/4))]
}

func (m *model) status(covered bool) []string {
	rows := m.panels.status(covered)
	if status := m.editor.status(); status != "" {
		rows = append(rows, m.kit.Notice(status, m.layout.width)...)
	}
	return rows
}
