package tui

import (
	tea "charm.land/bubbletea/v2"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/sys/editor"
	"redline/tui/ui/intent"
)

// edited says that the person's editor has ended.
type edited struct {
	copy *editor.Copy
	err  error
}

func (m *model) startEditing(offset int) intent.Intent {
	session := m.bench().Session
	preview, err := session.Preview()
	if err != nil {
		return intent.Refuse{Err: err}
	}
	line := text.IndexLines(preview).Number(session.InPreview(text.At(offset)).Start)
	scratch, err := editor.Open(session.File.Name, preview, line)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	m.editing = true
	return tea.ExecProcess(scratch.Command, func(err error) tea.Msg { return edited{copy: scratch, err: err} })
}

func (m *model) finishEditing(msg edited) intent.Intent {
	m.editing = false
	session := m.bench().Session
	changed, err := msg.copy.Finish(msg.err, func(updated string) error { return session.Do(review.Rewrite(updated)) })
	switch {
	case err != nil:
		return intent.Refuse{Err: err}
	case changed:
		return intent.Say("Your edit is tracked. It reaches the file when you write.")
	}
	return intent.Say("Nothing was changed.")
}
