// Package tui is the screen. Its root model only lays the parts out, routes
// keys to them, and carries out the intents that they answer with.
package tui

import (
	"errors"
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/core/studio"
	"redline/tui/assist"
	"redline/tui/bench"
	"redline/tui/decision"
	"redline/tui/dialog"
	"redline/tui/draw"
	"redline/tui/history"
	"redline/tui/intent"
	"redline/tui/keys"
	"redline/tui/tests"
)

// panel is a tab beside the page.
type panel interface {
	Title() string
	// Bench is the text that is shown, and acted on, while the panel is in front.
	Bench() *bench.Bench
	// Act answers a key, or gives nil. Every panel is asked, the one in front first.
	Act(keys.Action) intent.Intent
	// Receive hears every message that is not input, in front or not.
	Receive(tea.Msg) intent.Intent
	Click(row int) intent.Intent
	// View draws the panel beside the page; Caption and Dock draw it beneath.
	View(width, height int) []string
	Caption() string
	Dock(width, most int) []string
	Hints() []keys.Hint
}

type model struct {
	kit    draw.Kit
	draft  *bench.Bench // nil, like agent, when the tests are shown alone
	agent  *assist.Panel
	tests  *tests.Panel
	panels []panel
	front  int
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

func newModel(kit draw.Kit, session *studio.Session, opts Options) *model {
	draft := bench.New(kit, session)
	m := &model{kit: kit, draft: draft, preset: opts.Preset, message: message{words: greeting(session)}}
	m.agent = assist.New(kit, draft, &opts.Agent, m.agentInFront)
	m.tests = tests.New(kit, draft, tests.Options{Agent: &opts.Agent, Studio: studio.Options{StateDir: session.StateDir, Config: session.Config}})
	m.panels = []panel{
		draft,
		m.agent,
		history.New(kit, draft),
		m.tests,
	}
	return m
}

func (m *model) Init() tea.Cmd {
	if m.kit.Guessing {
		return tea.Batch(tea.RequestBackgroundColor, m.carryOut(m.opening))
	}
	return m.carryOut(m.opening)
}

func (m *model) panel() panel        { return m.panels[m.front] }
func (m *model) bench() *bench.Bench { return m.panel().Bench() }

func (m *model) agentInFront() bool { return m.panel() == panel(m.agent) }

// Close ends a call to an agent that is still out, so that its cost is recorded.
func (m *model) Close() error {
	err := m.tests.Close()
	if m.draft != nil {
		err = errors.Join(err, m.draft.Session.Settle())
	}
	return err
}

// call is the question that is out with an agent, or nil.
func (m *model) call() *studio.Call {
	if m.draft == nil {
		return m.tests.Call()
	}
	return m.draft.Session.Call
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	cmds := []tea.Cmd{m.carryOut(m.route(msg))}
	for len(m.waiting) > 0 && m.dialog == nil && !m.editing {
		msg, m.waiting = m.waiting[0], m.waiting[1:]
		cmds = append(cmds, m.carryOut(m.receive(msg)))
	}
	return m, tea.Batch(append(cmds, m.carryOut(m.followDraft()))...)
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

func (m *model) receive(msg tea.Msg) intent.Intent {
	if _, changed := msg.(fileChanged); changed && m.draft == nil {
		return m.followFile()
	} else if changed {
		return m.draft.Refresh()
	}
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
	if m.draft == nil && slices.Contains([]keys.Action{keys.Verdict, keys.Export, keys.Approve, keys.SendBack, keys.RejectDraft}, action) {
		return intent.Refuse{Err: tests.ErrForDraft}
	}
	switch action {
	case "":
		return nil
	case keys.NextPanel:
		m.front = (m.front + 1) % len(m.panels)
		return intent.Show(m.panel().Title())
	case keys.PreviousPanel:
		m.front = (m.front + len(m.panels) - 1) % len(m.panels)
		return intent.Show(m.panel().Title())
	case keys.Cancel:
		if call := m.call(); call != nil && !m.bench().Reader.Selecting() {
			call.Cancel()
			return intent.Handled{}
		}
	case keys.Help:
		return help(m.kit)
	case keys.Verdict:
		return verdicts(m.kit, m.draft.Session)
	case keys.Suspend:
		return tea.Cmd(tea.Suspend)
	case keys.Quit:
		return m.quit()
	case keys.Write:
		return m.desk(m.bench()).Write(nil)
	case keys.Export:
		return m.onDraft().Export()
	case keys.Approve:
		return m.onDraft().Approve()
	case keys.SendBack:
		return m.onDraft().SendBack()
	case keys.RejectDraft:
		return m.onDraft().Reject()
	}
	for _, p := range slices.Concat([]panel{m.panel(), m.bench()}, m.panels[1:]) {
		if answer := p.Act(action); answer != nil {
			return answer
		}
	}
	return intent.Refusef("that key does nothing here")
}

func (m *model) desk(b *bench.Bench) decision.Boxes {
	return decision.Boxes{Kit: m.kit, Session: b.Session, Select: b.Select, Preset: m.preset, Reminders: m.tests.Reminders()}
}

// onDraft brings the draft to the front, since a decision is always about it.
func (m *model) onDraft() decision.Boxes {
	m.front = 0
	return m.desk(m.draft)
}

// quit asks about each text with unwritten changes.
func (m *model) quit() intent.Intent {
	if m.draft != nil && m.draft.Session.Writable() == nil {
		return m.onDraft().Quit(m.tests.Leave)
	}
	return m.tests.Leave()
}

func (m *model) wheel(msg tea.MouseWheelMsg) intent.Intent {
	by := dialog.Wheel(msg)
	if m.layout.docked || msg.X < m.layout.pageWidth {
		m.bench().Reader.Page.Scroll(dialog.WheelRows * by)
		return nil
	}
	return m.act(map[int]keys.Action{1: keys.Next, -1: keys.Previous}[by])
}

func (m *model) click(at tea.Mouse) intent.Intent {
	if at.Button != tea.MouseLeft {
		return nil
	}
	for _, spot := range m.layout.spots {
		if at.Y == spot.y && spot.from <= at.X && at.X < spot.to {
			return spot.intent
		}
	}
	switch row := at.Y - 1; {
	case row < 0 || row >= m.layout.pageHeight:
	case at.X < m.layout.pageWidth:
		m.bench().ClickPage(row)
	default:
		return m.panel().Click(row - tabRows)
	}
	return nil
}
