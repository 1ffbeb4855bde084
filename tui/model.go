// Package tui is the screen. Its root model only lays the parts out, routes
// keys to them, and carries out the intents that they answer with.
package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/core/session"
	"redline/tui/docview"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

type model struct {
	kit    draw.Kit
	draft  *draftParts // nil when there is no draft to decide
	panels panels

	opening intent.Intent
	dialog  intent.Dialog
	message message
	trouble error // to report once the screen has closed
	editor  externalEditor
	waiting []tea.Msg // what arrived while a dialog or the editor was open

	layout layout
}

type message struct {
	words   string
	refusal bool
}

func (m *model) Init() tea.Cmd {
	cmd := m.carryOut(m.opening)
	if m.kit.Guessing {
		return tea.Batch(tea.RequestBackgroundColor, cmd)
	}
	return cmd
}

// inView is the session whose text is on the page, and the view of it.
func (m *model) inView() (*session.Session, *docview.View) {
	if owner := m.panels.owner(); owner != nil {
		return owner.Session(), owner.Document()
	}
	m.draft.view.Focus(m.draft.cursor.Current())
	return m.draft.session, m.draft.view
}

// Close ends all the work that goes on beside the screen.
func (m *model) Close() error {
	m.editor.stopWaiting()
	if m.draft != nil {
		m.draft.stopWatching()
	}
	return m.panels.close()
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmds := []tea.Cmd{m.carryOut(m.route(msg))}
	for len(m.waiting) > 0 && m.dialog == nil && !m.editor.running {
		msg, m.waiting = m.waiting[0], m.waiting[1:]
		cmds = append(cmds, m.carryOut(m.broadcast(msg)))
	}
	return m, tea.Batch(append(cmds, m.carryOut(m.panels.front().Receive(intent.Idle{})))...)
}

func (m *model) route(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.layout.width, m.layout.height = msg.Width, msg.Height
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseWheelMsg, tea.MouseClickMsg:
		return m.input(msg)
	case tea.MouseMotionMsg:
		m.drag(msg.Mouse())
	case intent.All, intent.Say, intent.Refuse, tea.Cmd:
		return msg
	case tea.BackgroundColorMsg:
		m.kit.Settle(msg.IsDark())
	case editorEnded:
		return m.editor.finish(msg)
	case intent.FileChanged:
		return m.fileChanged()
	default:
		return intent.Tell{Msg: msg}
	}
	return nil
}

// fileChanged takes a change on disk in at once, and closes a box that shows the
// text as it was. Only one that is being typed in makes it wait.
func (m *model) fileChanged() intent.Intent {
	_, typing := m.dialog.(*dialog.Prompt)
	if m.dialog == nil || typing || m.editor.running || m.draft == nil {
		return intent.Tell{Msg: intent.FileChanged{}}
	}
	said := m.draft.refresh()
	if said != nil {
		m.dialog = nil
	}
	return said
}

func (m *model) broadcast(msg tea.Msg) intent.Intent {
	var all intent.All
	switch msg.(type) {
	case editorSaved:
		all = append(all, m.editor.take())
	case intent.FileChanged:
		if m.draft != nil {
			all = append(all, m.draft.refresh())
		}
	}
	return append(all, m.panels.tell(msg)...)
}

func (m *model) input(msg tea.Msg) intent.Intent {
	m.message = message{}
	if m.dialog != nil {
		answer := m.dialog.Update(msg)
		if answer == nil {
			return nil
		}
		return fromDialog{answer}
	}
	switch msg := msg.(type) {
	case tea.KeyPressMsg:
		return m.act(m.kit.Keys.Action(msg.String()))
	case tea.MouseWheelMsg:
		return m.wheel(msg)
	case tea.MouseClickMsg:
		return m.click(msg.Mouse())
	}
	return nil
}
