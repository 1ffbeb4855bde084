package tui

import (
	"fmt"
	"slices"
	"strings"

	"charm.land/lipgloss/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// briefest is the greatest brevity that facts are asked for in.
const briefest = 3

// topBar names the text in view and how it stands, beside the two usual decisions.
func topBar(m *model) string {
	right := decisions(m)
	room := m.layout.width - ansi.StringWidth(right)
	left := ansi.Truncate(standing(m, room), max(room, 0), "")
	gap := onBar(m, m.kit.Text, strings.Repeat(" ", max(0, room-ansi.StringWidth(left))))
	return ansi.Truncate(left+gap+right, m.layout.width, "")
}

func onBar(m *model, style lipgloss.Style, words string) string {
	return style.Faint(false).Inherit(m.kit.Bar).Render(words)
}

// decisions draws the bar's right end, which can be clicked.
func decisions(m *model) string {
	row := onBar(m, m.kit.Text, " ")
	if m.draft == nil {
		return row
	}
	for _, action := range slices.Backward([]keys.Action{keys.Approve, keys.SendBack}) {
		hint := m.kit.Keys.Hints(action)[0]
		words := onBar(m, m.kit.Key, hint.Key) + onBar(m, m.kit.Text, " "+hint.Label)
		if action == keys.Approve && !m.draft.currentGate().passable {
			words = onBar(m, m.kit.Dim, "("+hint.Key+" "+hint.Label+")")
		}
		end := m.layout.width - ansi.StringWidth(row)
		m.layout.spots = append(m.layout.spots, spot{from: end - ansi.StringWidth(words), to: end, intent: intent.Press(action)})
		row = onBar(m, m.kit.Text, "  ") + words + row
	}
	return row
}

// standing draws the file's name and its facts. The facts give way first, then the name.
func standing(m *model, room int) string {
	const leastName = 12
	s, view := m.inView()
	r, name := s.Review(), draw.Line(view.Document().Name)
	factsIn := func(brevity int) []draw.Fact { return m.draft.facts(brevity) }
	switch {
	case m.panels.owner() != nil:
		factsIn = m.panels.owner().Facts
	case len(r.Documents) > 1:
		name += fmt.Sprintf(" %d/%d", slices.Index(r.Documents, view.Document())+1, len(r.Documents))
	case m.draft.name != "":
		name = draw.Line(m.draft.name)
	}
	if r.Unwritten() {
		name += "*"
	}
	var facts string
	for brevity := range briefest + 1 {
		facts = ""
		for _, fact := range factsIn(brevity) {
			facts += onBar(m, fact.Style, fact.Words)
		}
		if 1+ansi.StringWidth(name)+ansi.StringWidth(facts) <= room {
			break
		}
	}
	name = ansi.Truncate(name, max(leastName, room-1-ansi.StringWidth(facts)), "…")
	return onBar(m, m.kit.Bold, " "+name) + facts
}
