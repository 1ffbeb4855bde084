package dialog

import (
	"strings"
	"unicode/utf8"

	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Choice is a row of a menu.
type Choice struct {
	Key    string // picks it at once
	Indent int
	Label  string
	Detail string
	Also   string // more words to find it by
	Faint  bool   // it cannot be done now
	Pick   func() intent.Intent
}

// Menu is a box to choose from. If its choices have no keys, typing narrows it.
type Menu struct {
	Title   string
	Choices []Choice
	Cursor  int
	Tall    bool          // it takes all the room there is, and every letter narrows it
	Back    intent.Intent // what cancelling leads to, if not the screen beneath

	kit     draw.Kit
	typed   string
	showing []Choice
	top     int
}

// Open shows the menu.
func (m Menu) Open(kit draw.Kit) intent.Intent {
	m.kit, m.showing = kit, m.Choices
	if m.Back == nil {
		m.Back = intent.Handled{}
	}
	return intent.Open{Dialog: &m}
}

func (m *Menu) hasKeys() bool { return len(m.Choices) > 0 && m.Choices[0].Key != "" }

// Update implements intent.Dialog.
func (m *Menu) Update(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case tea.MouseWheelMsg:
		m.Cursor += Wheel(msg)
	case tea.PasteMsg:
		m.narrow(m.typed + draw.Line(msg.Content))
	case tea.KeyPressMsg:
		if picked := m.press(msg); picked != nil {
			return picked
		}
	}
	m.Cursor = max(0, min(m.Cursor, len(m.showing)-1))
	return nil
}

func (m *Menu) press(key tea.KeyPressMsg) intent.Intent {
	name := key.String()
	for _, choice := range m.Choices {
		if choice.Key == name {
			return choice.Pick()
		}
	}
	const page = 10
	switch action := m.kit.Keys.Action(name); {
	case cancels(name), action == keys.Help && m.Tall && m.typed == "":
		return m.Back
	case name == "enter" && len(m.showing) > 0:
		return m.showing[m.Cursor].Pick()
	case name == "backspace":
		_, size := utf8.DecodeLastRuneInString(m.typed)
		m.narrow(m.typed[:len(m.typed)-size])
	case key.Text != "" && !m.hasKeys() && (m.Tall || m.typed != "" || action != keys.Down && action != keys.Up):
		m.narrow(m.typed + key.Text)
	case action == keys.Down || name == "ctrl+n" || name == "tab":
		m.Cursor++
	case action == keys.Up || name == "ctrl+p" || name == "shift+tab":
		m.Cursor--
	case action == keys.PageDown:
		m.Cursor += page
	case action == keys.PageUp:
		m.Cursor -= page
	}
	return nil
}

func (m *Menu) narrow(typed string) {
	if m.hasKeys() {
		return
	}
	m.typed, m.showing, m.Cursor = typed, nil, 0
	for _, choice := range m.Choices {
		if strings.Contains(strings.ToLower(choice.Label+" "+choice.Also), strings.ToLower(typed)) {
			m.showing = append(m.showing, choice)
		}
	}
}

// View implements intent.Dialog.
func (m *Menu) View(width, room int) ([]string, *tea.Cursor) {
	title := m.kit.Bold.Render(draw.Line(m.Title))
	if m.typed != "" {
		title += "  " + m.kit.Accent.Render(draw.Line(m.typed))
	}
	height := max(1, min(len(m.Choices), room*2/3))
	if m.Tall {
		height = max(1, room-1)
	}
	m.top = draw.Window(m.top, m.Cursor, m.Cursor, len(m.showing), height)
	var rows []string
	for i := m.top; i < min(len(m.showing), m.top+height); i++ {
		choice := m.showing[i]
		mark, label := "  ", draw.Line(choice.Label)
		if choice.Faint {
			label = m.kit.Dim.Render(label)
		}
		if i == m.Cursor {
			mark, label = m.kit.Accent.Render("▌ "), m.kit.Bold.Render(draw.Line(choice.Label))
		}
		if choice.Key != "" {
			mark += m.kit.Key.Render(choice.Key) + "  "
		}
		rows = append(rows, draw.Spread(" "+mark+strings.Repeat("  ", choice.Indent)+label, m.kit.Dim.Render(" "+draw.Line(choice.Detail)+" "), width))
	}
	return append([]string{m.kit.Rule(title, width)}, draw.Fill(rows, height)...), nil
}

// Hints implements intent.Dialog.
func (m *Menu) Hints() []keys.Hint {
	hints := []keys.Hint{{Key: "↑↓", Label: "move"}, {Key: "enter", Label: "choose"}}
	if !m.hasKeys() {
		hints = append(hints, keys.Hint{Key: "type", Label: "to narrow"})
	}
	return append(hints, keys.Hint{Key: "esc", Label: "cancel"})
}
