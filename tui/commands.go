package tui

import (
	"slices"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/tui/decision"
	"redline/tui/help"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

func (m *model) act(action keys.Action) intent.Intent {
	if action == "" {
		return nil
	}
	if command, found := intent.Find(m.commands(), action); found {
		return command.Answer()
	}
	if m.owner() != nil {
		return intent.Refusef("that key is for a draft, not for its tests")
	}
	return intent.Refusef("that key does nothing here")
}

// commands is all that the keys can do now. Of two for one key, the first counts.
func (m *model) commands() []intent.Command {
	_, view := m.inView()
	all := slices.Concat(m.ownCommands(), m.frontCommands(), view.Commands())
	if m.owner() != nil {
		return all
	}
	all = append(all, m.draft.commands(m.boxes())...)
	for _, p := range m.panels {
		if _, owns := p.(fileOwner); p != m.panel() && !owns {
			all = append(all, p.Commands()...)
		}
	}
	return all
}

// frontCommands is those of the selection if there is one, and then of the panel in front.
func (m *model) frontCommands() []intent.Command {
	_, view := m.inView()
	commands := m.panel().Commands()
	if !view.Selecting() {
		return commands
	}
	for n := range commands {
		commands[n].Label = ""
	}
	if m.owner() != nil {
		return slices.Concat([]intent.Command{intent.Pointer(keys.Edit, true, "edit")}, view.SelectionCommands(), commands)
	}
	return slices.Concat(m.draft.textCommands(), view.SelectionCommands(), commands)
}

func (m *model) ownCommands() []intent.Command {
	commands := []intent.Command{
		intent.On(keys.NextPanel, func() intent.Intent { return m.turn(1) }),
		intent.On(keys.PreviousPanel, func() intent.Intent { return m.turn(-1) }),
		intent.On(keys.PanelSize, m.layout.resizePanel),
		intent.On(keys.Help, func() intent.Intent { return help.Actions(m.kit, m.commands()) }),
		intent.On(keys.Suspend, func() intent.Intent { return tea.Cmd(tea.Suspend) }),
		intent.On(keys.Quit, m.quit),
		intent.On(keys.Write, func() intent.Intent { return m.boxes().Write(nil) }),
	}
	if _, view := m.inView(); !view.Selecting() && m.status(true) != nil {
		commands = append(commands, intent.On(keys.Cancel, m.interrupt))
	}
	if m.owner() != nil && m.draft != nil { // the decisions are about the draft, whichever text is in view
		for _, action := range []keys.Action{keys.Approve, keys.SendBack, keys.RejectDraft, keys.Export, keys.Verdict} {
			commands = append(commands, intent.On(action, func() intent.Intent { return intent.All{intent.Show(m.panels[0].Title()), intent.Press(action)} }))
		}
	}
	return commands
}

func (m *model) interrupt() intent.Intent {
	if slices.ContainsFunc(withRole[worker](m.panels), worker.Interrupt) {
		return intent.Handled{}
	}
	m.editor.stopWaiting()
	return intent.Say("No longer waiting for the editor. What you save there comes back when you next open the draft.")
}

func (m *model) turn(by int) intent.Intent {
	m.layout.showPanel()
	return intent.Show(m.panels[(m.front+by+len(m.panels))%len(m.panels)].Title())
}

// boxes is those for the session in view.
func (m *model) boxes() decision.Boxes {
	if owner := m.owner(); owner != nil {
		return decision.Boxes{Kit: m.kit, Session: owner.Session(), Cautions: owner.Cautions}
	}
	return m.draftBoxes()
}

func (m *model) draftBoxes() decision.Boxes {
	return decision.Boxes{Kit: m.kit, Session: m.draft.session, Preset: m.draft.preset, Settle: m.draft.caller.Settle, Reminders: func() (notes []string) {
		for _, p := range withRole[reminder](m.panels) {
			notes = append(notes, p.Reminders()...)
		}
		return notes
	}}
}

// quit asks about each text with unwritten changes.
func (m *model) quit() intent.Intent {
	leave := func() intent.Intent { return intent.Quit{} }
	for _, owner := range withRole[fileOwner](m.panels) {
		then := leave
		leave = func() intent.Intent { return owner.Leave(then) }
	}
	if m.draft != nil && review.Writable(m.draft.session.Review()) == nil {
		return intent.All{intent.Show(m.panels[0].Title()), m.draftBoxes().Quit(leave)}
	}
	return leave()
}
