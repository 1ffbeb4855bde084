package tui

import (
	"fmt"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/tui/assist"
	"redline/tui/draw"
	"redline/tui/intent"
	"redline/tui/keys"
)

// sideBySide is the least width at which the panel stands beside the page.
const sideBySide = 100

// tabRows is the height of the tabs, with the gap beneath them.
const tabRows = 2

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

func (m *model) topBar() string {
	on := func(style lipgloss.Style, s string) string { return style.Faint(false).Inherit(m.kit.Bar).Render(s) }
	right := ""
	var spots []spot
	var decisions []keys.Action
	if m.draft != nil {
		decisions = []keys.Action{keys.Approve, keys.SendBack, keys.RejectDraft}
	}
	for _, action := range decisions {
		hint := m.kit.Keys.Hints(action)[0]
		words := on(m.kit.Key, hint.Key) + on(m.kit.Text, " "+hint.Label)
		if action == keys.Approve && m.draft.Session.Approvable() != nil {
			words = on(m.kit.Dim, "("+hint.Key+" "+hint.Label+")")
		}
		from := ansi.StringWidth(right) + 2
		right += on(m.kit.Text, "  ") + words
		spots = append(spots, spot{from: from, to: ansi.StringWidth(right), intent: intent.Press(action)})
	}
	right += on(m.kit.Text, " ")
	room := m.width - ansi.StringWidth(right)
	for _, s := range spots {
		s.from, s.to = s.from+room, s.to+room
		m.layout.spots = append(m.layout.spots, s)
	}

	const leastName = 12
	session := m.bench().Session
	name := draw.Line(filepath.Base(session.File.Name))
	if session.Unwritten() {
		name += "*"
	}
	var facts string
	for brevity := range 4 {
		facts = m.facts(on, brevity)
		if 1+ansi.StringWidth(name)+ansi.StringWidth(facts) <= room {
			break
		}
	}
	name = ansi.Truncate(name, max(leastName, room-1-ansi.StringWidth(facts)), "…")
	left := ansi.Truncate(on(m.kit.Bold, " "+name)+facts, max(room, 0), "")
	return ansi.Truncate(left+on(m.kit.Text, strings.Repeat(" ", max(0, room-ansi.StringWidth(left))))+right, m.width, "")
}

// facts gives the reviewer's status and the progress, in fewer words as brevity grows.
func (m *model) facts(on func(lipgloss.Style, string) string, brevity int) string {
	session, gap, facts := m.bench().Session, "  ", ""
	if len(session.Inputs.Verdicts) > 0 {
		style, word := m.kit.Status(session.Inputs.Status)
		if brevity < 3 {
			facts = on(m.kit.Dim, gap+"verdict:")
			gap = " "
		}
		facts += on(style.Bold(true), gap+word)
	}
	if badge := m.bench().Reader.Badge(); badge != "" {
		return facts + on(m.kit.Accent, "  "+badge)
	}
	if m.bench() != m.draft {
		return m.tests.Facts(on, brevity)
	}
	if decided, all := session.Progress(); all > 0 {
		facts += on(m.kit.Text, fmt.Sprintf([]string{"  %d of %d decided", "  %d/%d decided", "  %d/%d"}[min(brevity, 2)], decided, all))
	}
	if session.Round > 1 && brevity < 2 {
		facts += on(m.kit.Dim, fmt.Sprintf("  round %d", session.Round))
	}
	return facts
}

// footer is the keys that matter now.
func (m *model) footer() string {
	if m.dialog != nil {
		return " " + m.kit.Hints(m.dialog.Hints(), m.width-2)
	}
	return " " + m.kit.Hints(append(m.panel().Hints(), m.kit.Keys.Hints(keys.Help)...), m.width-2)
}

// said draws the message, if there is one.
func (m *model) said() []string {
	var rows []string
	if words := m.message.words; m.message.refusal {
		rows = m.kit.Refusal(words, m.width)
	} else if words != "" {
		rows = m.kit.Notice(words, m.width)
	} else if m.call() != nil && (m.dialog != nil || !m.agentInFront()) {
		rows = []string{" " + assist.Status(m.kit, m.call()) + m.tests.Progress()}
	}
	return rows[:min(len(rows), max(1, m.height/4))]
}
