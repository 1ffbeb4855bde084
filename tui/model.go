// Package tui is the screen. Its root model only lays the parts out, routes
// keys to them, and carries out the intents that they answer with.
package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/tui/bench"
	"redline/tui/decision"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

type model struct {
	kit    draw.Kit
	draft  *bench.Bench // the first panel; nil when there is no draft to decide
	panels []panel
	front  int
	name   string // of the draft, if its file's name does not tell it from others
	preset review.Decision

	opening intent.Intent
	dialog  intent.Dialog
	message message
	trouble error     // to report once the screen has closed
	editing bool      // the person's editor has the terminal
	waiting []tea.Msg // what arrived while a dialog or the editor was open

	width, height int
	layout        layout
}

type message struct {
	words   string
	refusal bool
}

func (m *model) Init() tea.Cmd {
	if m.kit.Guessing {
		return tea.Batch(tea.RequestBackgroundColor, m.carryOut(m.opening))
	}
	return m.carryOut(m.opening)
}

func (m *model) panel() panel        { return m.panels[m.front] }
func (m *model) bench() *bench.Bench { return m.panel().Bench() }

// Close ends the panels' work, the last panel's first, since it may build on another's.
func (m *model) Close() (err error) {
	for _, w := range slices.Backward(those[worker](m.panels)) {
		err = errors.Join(err, w.Close())
	}
	return err
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmds := []tea.Cmd{m.carryOut(m.route(msg))}
	for len(m.waiting) > 0 && m.dialog == nil && !m.editing {
		msg, m.waiting = m.waiting[0], m.waiting[1:]
		cmds = append(cmds, m.carryOut(m.broadcast(msg)))
	}
	return m, tea.Batch(append(cmds, m.carryOut(m.panel().Receive(intent.Idle{})))...)
}

func (m *model) route(msg tea.Msg) intent.Intent {
	switch msg := msg.(type) {
	case tea.WindowSizeMsg:
		m.width, m.height = msg.Width, msg.Height
	case tea.KeyPressMsg, tea.PasteMsg, tea.MouseWheelMsg, tea.MouseClickMsg:
		return m.input(msg)
	case intent.Say, intent.Refuse, tea.Cmd:
		return msg
	case tea.BackgroundColorMsg:
		m.kit.Settle(msg.IsDark())
	case edited:
		return m.finishEditing(msg)
	default:
		// Nothing may change the text under what a person is reading or typing about.
		m.waiting = append(m.waiting, msg)
	}
	return nil
}

func (m *model) broadcast(msg tea.Msg) intent.Intent {
	var all intent.All
	for _, p := range m.panels {
		all = append(all, p.Receive(msg))
	}
	return all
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

func (m *model) act(action keys.Action) intent.Intent {
	switch action {
	case "":
		return nil
	case keys.NextPanel:
		return m.turn(1)
	case keys.PreviousPanel:
		return m.turn(-1)
	case keys.Cancel:
		if !m.bench().Reader.Selecting() && slices.ContainsFunc(those[worker](m.panels), worker.Interrupt) {
			return intent.Handled{}
		}
	case keys.Help:
		return help(m.kit)
	case keys.Suspend:
		return tea.Cmd(tea.Suspend)
	case keys.Quit:
		return m.quit()
	case keys.Write:
		return m.boxes(m.bench()).Write(nil)
	}
	if answer := m.actOnDraft(action); answer != nil {
		return answer
	}
	for _, p := range slices.Concat([]panel{m.panel(), m.bench()}, m.panels[1:]) {
		if answer := p.Act(action); answer != nil {
			return answer
		}
	}
	return intent.Refusef("that key does nothing here")
}

func (m *model) turn(by int) intent.Intent {
	return intent.Show(m.panels[(m.front+by+len(m.panels))%len(m.panels)].Title())
}

// actOnDraft answers the keys that are about the draft, whichever text is in view.
func (m *model) actOnDraft(action keys.Action) intent.Intent {
	if m.draft == nil {
		return nil
	}
	if action == keys.Verdict {
		return verdicts(m.kit, m.draft.Session)
	}
	if answer := m.boxes(m.draft).Act(action); answer != nil {
		return intent.All{intent.Show(m.draft.Title()), answer}
	}
	return nil
}

func (m *model) boxes(b *bench.Bench) decision.Boxes {
	return decision.Boxes{Kit: m.kit, Session: b.Session, Select: b.Select, Preset: m.preset, Reminders: m.reminders}
}

func (m *model) reminders() (notes []string) {
	for _, k := range those[keeper](m.panels) {
		notes = append(notes, k.Reminders()...)
	}
	return notes
}

// quit asks about each text with unwritten changes.
func (m *model) quit() intent.Intent {
	leave := func() intent.Intent { return intent.Quit{} }
	for _, k := range those[keeper](m.panels) {
		then := leave
		leave = func() intent.Intent { return k.Leave(then) }
	}
	if m.draft != nil && m.draft.Session.Writable() == nil {
		return intent.All{intent.Show(m.draft.Title()), m.boxes(m.draft).Quit(leave)}
	}
	return leave()
}
