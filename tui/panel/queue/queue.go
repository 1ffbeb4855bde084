// Package queue is the list of a folder's drafts, from which each is reviewed.
package queue

import (
	"fmt"
	"math"
	"path/filepath"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/keys"
)

const headRows, statusWidth, progressWidth = 2, 11, 22

// Model is the list. When it ends, Picked says whether to open the draft at Cursor.
type Model struct {
	Kit     draw.Kit
	Dir     string
	Entries []session.Entry
	Cursor  int
	Trouble error // shown until the next key
	Picked  bool

	width, height, top int
}

// Init implements tea.Model.
func (m *Model) Init() tea.Cmd { return nil }

// Update implements tea.Model.
func (m *Model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.MouseWheelMsg:
		m.Scroll(dialog.Wheel(msg))
	case tea.MouseClickMsg:
		if row := m.top + msg.Y - headRows; msg.Button == tea.MouseLeft && msg.Y >= headRows && msg.Y < m.height-1 && row < len(m.Entries) {
			if m.Picked, m.Cursor = row == m.Cursor, row; m.Picked {
				return m, tea.Quit
			}
		}
	case tea.KeyPressMsg:
		m.Trouble = nil
		switch action := m.Kit.Keys.Action(msg.String()); action {
		case keys.Expand, keys.Quit:
			m.Picked = action == keys.Expand
			return m, tea.Quit
		case keys.Suspend:
			return m, tea.Suspend
		case keys.Next:
			m.Scroll(1)
		case keys.Previous:
			m.Scroll(-1)
		default:
			dialog.Scroll(m, action, m.height-2)
		}
	}
	return m, nil
}

// Scroll moves the cursor.
func (m *Model) Scroll(rows int) { m.Cursor = max(0, min(m.Cursor+rows, len(m.Entries)-1)) }

// Top goes to the first draft.
func (m *Model) Top() { m.Cursor = 0 }

// Bottom goes to the last draft.
func (m *Model) Bottom() { m.Scroll(math.MaxInt32) }

// View implements tea.Model.
func (m *Model) View() tea.View {
	view := tea.View{AltScreen: true, MouseMode: tea.MouseModeCellMotion}
	k, decided := m.Kit, 0
	for _, entry := range m.Entries {
		if entry.Outcome != "" {
			decided++
		}
	}
	foot := []string{" " + k.Hints([]keys.Hint{{Key: "↑↓", Label: "move"}, k.Keys.Hint(keys.Expand, "review"), k.Keys.Hint(keys.Quit, "quit")}, m.width-2)}
	if m.Trouble != nil {
		foot = append(k.Refusal(m.Trouble.Error(), m.width), foot...)
	}
	room := m.height - headRows - len(foot)
	m.top = draw.Window(m.top, m.Cursor, m.Cursor, len(m.Entries), room)
	var list []string
	for i := m.top; i < min(len(m.Entries), m.top+room); i++ {
		list = append(list, m.row(i))
	}
	bar := k.Bar.Bold(true).Render(draw.Spread(" "+draw.Line(m.Dir), fmt.Sprintf("%d of %s decided ", decided, text.Count(len(m.Entries), "draft")), m.width))
	view.SetContent(strings.Join(append(append([]string{bar, k.Dim.Render(m.columns("   Draft", "Verdict", "You"))}, draw.Fill(list, room)...), foot...), "\n"))
	return view
}

func (m *Model) row(i int) string {
	k, entry := m.Kit, m.Entries[i]
	name, _ := filepath.Rel(m.Dir, entry.Path) // every path starts with the folder
	name = draw.Line(name)
	if len(entry.With) > 0 {
		name += fmt.Sprintf(" and %d more", len(entry.With))
	}
	if over := ansi.StringWidth(name) - (m.width - statusWidth - progressWidth - 5); over > 0 {
		name = ansi.TruncateLeft(name, over+1, "…") // the end tells drafts apart
	}
	status := k.Dim.Render("no verdict")
	said := entry.Said()
	if entry.All == 0 { // it has not been opened yet
		entry.Blockers = said.Blockers
	}
	if len(entry.Verdicts) > 0 {
		style, word := k.Status(said.Status)
		status = style.Render(word)
	}
	sign, progress := k.Dim.Render("○"), ""
	switch {
	case entry.Err != nil, said.Err != nil:
		sign, progress = k.Bad.Render("!"), "cannot be read"
	case entry.Outcome != "":
		progress = entry.Outcome.Words()
		if entry.Blockers > 0 {
			progress += fmt.Sprintf(", %d blocking", entry.Blockers)
		}
		sign = map[review.Outcome]string{review.Approve: k.Good.Render("✓"), review.SendBack: k.Warn.Render("↩"), review.Reject: k.Bad.Render("✗")}[entry.Outcome]
	case entry.Revised:
		progress = "changed since"
	case entry.Blockers > 0:
		sign, progress = k.Bad.Render("!"), fmt.Sprintf("%d blocking", entry.Blockers)
	case entry.All > 0:
		progress = fmt.Sprintf("%d of %d decided", entry.Decided, entry.All)
	}
	mark := " "
	if i == m.Cursor {
		mark, name = k.Accent.Render("▌"), k.Bold.Render(name)
	}
	return m.columns(mark+sign+" "+name, status, progress)
}

func (m *Model) columns(name, status, progress string) string {
	return draw.Spread(name, " "+draw.Fit(status, statusWidth)+" "+draw.Fit(progress, progressWidth), m.width)
}
