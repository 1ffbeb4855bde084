package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// fromDialog is a dialog's answer, which closes it unless it is refused.
type fromDialog struct{ intent.Intent }

func (m *model) carryOut(wish intent.Intent) tea.Cmd {
	switch wish := wish.(type) {
	case fromDialog:
		asking := m.dialog
		m.dialog = nil
		cmd := m.carryOut(wish.Intent)
		_, fromMenu := wish.Intent.(intent.Press)
		if m.message.refusal && m.dialog == nil && !fromMenu {
			m.dialog = asking // with all that was typed in it
		} else if prompt, typed := asking.(*dialog.Prompt); typed {
			prompt.Closed()
		}
		return cmd
	case intent.All:
		cmds := make([]tea.Cmd, len(wish))
		for i, one := range wish {
			cmds[i] = m.carryOut(one)
		}
		return tea.Batch(cmds...)
	case intent.Do:
		return m.carryOut(m.do(wish))
	case intent.Say:
		m.message = message{words: string(wish)}
	case intent.Refuse:
		m.message = message{words: wish.Err.Error(), refusal: true}
	case intent.Open:
		m.dialog = wish.Dialog
	case intent.Press:
		return m.carryOut(m.act(keys.Action(wish)))
	case intent.Show:
		m.panels.show(string(wish))
		return m.carryOut(m.broadcast(wish))
	case intent.Edit:
		s, _ := m.inView()
		return m.carryOut(m.editor.start(s, wish.At))
	case intent.Select:
		return m.carryOut(m.broadcast(wish))
	case intent.Tell:
		// Nothing may change the text under what a person is reading or typing about.
		m.waiting = append(m.waiting, wish.Msg)
	case intent.Quit:
		m.trouble = wish.Trouble
		return tea.Quit
	case tea.Cmd:
		return wish
	}
	return nil
}

func (m *model) do(wish intent.Do) intent.Intent {
	s, _ := m.inView()
	err := s.Do(wish.Action)
	if err == nil {
		if wish.Then == nil {
			return nil
		}
		return wish.Then()
	}
	if wish.Else != nil {
		if answer := wish.Else(err); answer != nil {
			return answer
		}
	}
	return intent.Refuse{Err: err}
}
