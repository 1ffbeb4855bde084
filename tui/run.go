package tui

import (
	"cmp"
	"context"
	"strings"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/core/studio"
	"redline/core/sys/config"
	"redline/tui/assist"
	"redline/tui/bench"
	"redline/tui/panel/history"
	"redline/tui/panel/queue"
	"redline/tui/tests"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
	"redline/tui/ui/terminal"
)

// ErrCrashed follows a panic, once the terminal is restored.
var ErrCrashed = terminal.ErrCrashed

// Options is what the command line adds to a review.
type Options struct {
	Preset review.Decision // the route to send back by, and the ids to pass through
	Agent  assist.Options
	// Name stands for the file's own in the top bar, and Notice is said on opening.
	Name, Notice string
}

// Screen is the terminal, whatever the standard streams are.
type Screen struct {
	*terminal.Terminal
	kit draw.Kit
}

// Open finds the terminal. Close it afterwards.
func Open(settings config.Config) (*Screen, error) {
	bindings, err := keys.New(settings.Keys)
	if err != nil {
		return nil, err
	}
	t, err := terminal.Open(settings.Theme)
	if err != nil {
		return nil, err
	}
	return &Screen{Terminal: t, kit: draw.NewKit(t.Theme, bindings)}, nil
}

// Review shows a session until the person decides or leaves. The session's
// state tells which.
func (s *Screen) Review(session *studio.Session, opts Options) error {
	path, m := session.File.Name, newModel(s.kit, session, opts)
	err := s.Run(m, func(ctx context.Context, send func(tea.Msg)) {
		studio.Watch(ctx, path, func() { send(intent.FileChanged{}) })
	})
	return cmp.Or(err, m.trouble)
}

// newModel puts the panels of a draft's review together.
func newModel(kit draw.Kit, session *studio.Session, opts Options) *model {
	draft := bench.New(kit, session)
	return &model{kit: kit, draft: draft, preset: opts.Preset, name: opts.Name, message: message{words: strings.TrimSpace(opts.Notice + " " + greeting(session))}, panels: []panel{
		draft,
		assist.New(kit, draft, &opts.Agent),
		history.New(kit, draft),
		tests.New(kit, draft, tests.Options{Agent: &opts.Agent, Studio: studio.Options{StateDir: session.StateDir, Config: session.Config}}),
	}}
}

// Tests shows a suite on its own, with no draft to decide, until the person
// leaves. It gives the suite as it last stood, since the design may have changed.
func (s *Screen) Tests(suite *studio.Suite, opts tests.Options) (*studio.Suite, error) {
	alone := tests.New(s.kit, nil, opts)
	m := &model{kit: s.kit, panels: []panel{alone}}
	var err error
	if m.opening, err = alone.Adopt(suite); err != nil {
		return nil, err
	}
	err = s.Run(m, func(ctx context.Context, send func(tea.Msg)) {
		if !opts.Studio.Piped {
			studio.Watch(ctx, suite.Design.Name, func() { send(intent.FileChanged{}) })
		}
	})
	return alone.Suite(), cmp.Or(m.trouble, err)
}

// Pick lists a folder's drafts with the cursor at one, and gives the one to
// review, unless the person quits.
func (s *Screen) Pick(dir string, entries []studio.Entry, at int, trouble error) (index int, picked bool, err error) {
	list := &queue.Model{Kit: s.kit, Dir: dir, Entries: entries, Cursor: at, Trouble: trouble}
	err = s.Run(list, nil)
	return list.Cursor, list.Picked, err
}
