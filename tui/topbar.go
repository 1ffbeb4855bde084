package tui

import (
	"path/filepath"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/tui/bench"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// topBar names the text in view and how it stands, beside the three decisions.
func (m *model) topBar() string {
	right := m.decisions()
	room := m.width - ansi.StringWidth(right)
	left := ansi.Truncate(m.standing(room), max(room, 0), "")
	gap := m.onBar(m.kit.Text, strings.Repeat(" ", max(0, room-ansi.StringWidth(left))))
	return ansi.Truncate(left+gap+right, m.width, "")
}

func (m *model) onBar(style lipgloss.Style, words string) string {
	return style.Faint(false).Inherit(m.kit.Bar).Render(words)
}

// decisions draws the bar's right end, which can be clicked.
func (m *model) decisions() string {
	row := m.onBar(m.kit.Text, " ")
	if m.draft == nil {
		return row
	}
	for _, action := range slices.Backward([]keys.Action{keys.Approve, keys.SendBack, keys.RejectDraft}) {
		hint := m.kit.Keys.Hints(action)[0]
		words := m.onBar(m.kit.Key, hint.Key) + m.onBar(m.kit.Text, " "+hint.Label)
		if action == keys.Approve && m.draft.Session.Approvable() != nil {
			words = m.onBar(m.kit.Dim, "("+hint.Key+" "+hint.Label+")")
		}
		end := m.width - ansi.StringWidth(row)
		m.layout.spots = append(m.layout.spots, spot{from: end - ansi.StringWidth(words), to: end, intent: intent.Press(action)})
		row = m.onBar(m.kit.Text, "  ") + words + row
	}
	return row
}

// standing draws the file's name and its facts. The facts give way first, then the name.
func (m *model) standing(room int) string {
	const leastName = 12
	session := m.bench().Session
	name := draw.Line(filepath.Base(session.File.Name))
	if m.name != "" && m.bench() == m.draft {
		name = draw.Line(m.name)
	}
	if session.Unwritten() {
		name += "*"
	}
	var facts string
	for brevity := range bench.Briefest + 1 {
		facts = ""
		for _, fact := range m.bench().Facts(brevity) {
			facts += m.onBar(fact.Style, fact.Words)
		}
		if 1+ansi.StringWidth(name)+ansi.StringWidth(facts) <= room {
			break
		}
	}
	name = ansi.Truncate(name, max(leastName, room-1-ansi.StringWidth(facts)), "…")
	return m.onBar(m.kit.Bold, " "+name) + facts
}
