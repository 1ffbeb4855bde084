package tui

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"redline/core/studio"
	"redline/core/text"
	"redline/tui/intent"
	"redline/tui/tests"
)

// Tests shows a suite on its own, with no draft to decide, until the person
// leaves. It gives the suite as it last stood, since the design may have changed.
func (s *Screen) Tests(suite *studio.Suite, opts tests.Options) (*studio.Suite, error) {
	m := &model{kit: s.kit, tests: tests.New(s.kit, nil, opts)}
	m.panels = []panel{m.tests}
	var err error
	if m.opening, err = m.tests.Adopt(suite); err != nil {
		return nil, err
	}
	err = s.run(m, func(ctx context.Context, send func(tea.Msg)) {
		if !opts.Studio.Piped {
			studio.Watch(ctx, suite.Design.Name, func() { send(fileChanged{}) })
		}
	})
	return m.tests.Suite(), cmp.Or(m.trouble, err)
}

func (m *model) testsInFront() bool { return m.panel() == panel(m.tests) }

// followDraft gives the Tests panel the draft's preview, but only while it is in front.
func (m *model) followDraft() intent.Intent {
	if m.draft == nil || !m.testsInFront() {
		return nil
	}
	design := text.File{Name: m.draft.Session.File.Name}
	var err error
	if design.Text, err = m.draft.Session.Preview(); err != nil {
		return intent.Refuse{Err: err}
	}
	return m.tests.Follow(design)
}

// followFile gives the Tests panel the design on disk, when there is no draft under review.
func (m *model) followFile() intent.Intent {
	design, err := text.ReadFile(m.tests.Suite().Design.Name)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return m.tests.Follow(design)
}
