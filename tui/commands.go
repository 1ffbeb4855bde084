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
	for _, group := range m.commandGroups() {
		if command, found := intent.Find(group(), action); found {
			return command.Answer()
		}
	}
	if m.panels.owner() != nil {
		return intent.Refusef("that key is for a draft, not for its tests")
	}
	return intent.Refusef("that key does nothing here")
}

// commandGroups is all that the keys can do now. Of two commands for one key the
// first counts, so a key seldom needs the later groups worked out.
func (m *model) commandGroups() []func() []intent.Command {
	_, view := m.inView()
	groups := []func() []intent.Command{m.ownCommands, m.frontCommands, view.Commands}
	if m.panels.owner() != nil {
		return groups
	}
	groups = append(groups, func() []intent.Command { return m.draft.commands(m.boxes()) })
	for _, p := range m.panels.all {
		if _, owns := p.(fileOwner); p != m.panels.front() && !owns {
			groups = append(groups, p.Commands)
		}
	}
	return groups
}

func (m *model) commands() (all []intent.Command) {
	for _, group := range m.commandGroups() {
		all = append(all, group()...)
	}
	return all
}

// frontCommands is those of the selection if there is one, and then of the panel in front.
func (m *model) frontCommands() []intent.Command {
	_, view := m.inView()
	commands := m.panels.front().Commands()
	if !view.Selecting() {
		return commands
	}
	for n := range commands {
		commands[n].Label = ""
	}
	if m.panels.owner() != nil {
		return slices.Concat([]intent.Command{intent.Pointer(keys.Edit, true, "edit")}, view.SelectionCommands(), commands)
	}
	return slices.Concat(m.draft.textCommands(), view.SelectionCommands(), commands)
}

func (m *model) ownCommands() []intent.Command {
	turn := func(by int) intent.Intent {
		m.layout.showPanel()
		return m.panels.neighbour(by)
	}
	commands := []intent.Command{
		intent.On(keys.NextPanel, func() intent.Intent { return turn(1) }),
		intent.On(keys.PreviousPanel, func() intent.Intent { return turn(-1) }),
		intent.On(keys.PanelSize, m.layout.resizePanel),
		intent.On(keys.Help, func() intent.Intent { return help.Actions(m.kit, m.commands()) }),
		intent.On(keys.Suspend, func() intent.Intent { return tea.Cmd(tea.Suspend) }),
		intent.On(keys.Quit, m.quit),
		intent.On(keys.Write, func() intent.Intent { return m.boxes().Write(nil) }),
	}
	if _, view := m.inView(); !view.Selecting() && m.status(true) != nil {
		commands = append(commands, intent.On(keys.Cancel, m.interrupt))
	}
	if m.panels.owner() != nil && m.draft != nil { // the decisions are about the draft, whichever text is in view
		for _, action := range []keys.Action{keys.Approve, keys.SendBack, keys.RejectDraft, keys.Export, keys.Verdict} {
			commands = append(commands, intent.On(action, func() intent.Intent { return intent.All{m.panels.first(), intent.Press(action)} }))
		}
	}
	return commands
}

func (m *model) interrupt() intent.Intent {
	if m.panels.interrupt() {
		return intent.Handled{}
	}
	m.editor.stopWaiting()
	return intent.Say("No longer waiting for the editor. What you save there comes back when you next open the draft.")
}

// boxes is those for the session in view.
func (m *model) boxes() decision.Boxes {
	if owner := m.panels.owner(); owner != nil {
		return decision.Boxes{Kit: m.kit, Session: owner.Session(), Cautions: owner.Cautions}
	}
	return m.draftBoxes()
}

func (m *model) draftBoxes() decision.Boxes {
	return decision.Boxes{Kit: m.kit, Session: m.draft.session, Preset: m.draft.preset, Settle: m.draft.caller.Settle, Reminders: m.panels.reminders}
}

// quit asks about each text with unwritten changes.
func (m *model) quit() intent.Intent {
	leave := func() intent.Intent { return intent.Quit{} }
	for _, owner := range withRole[fileOwner](m.panels.all) {
		then := leave
		leave = func() intent.Intent { return owner.Leave(then) }
	}
	if m.draft != nil && review.Writable(m.draft.session.Review()) == nil {
		return intent.All{m.panels.first(), m.draftBoxes().Quit(leave)}
	}
	return leave()
}
