package tui

import (
	"cmp"
	"context"

	tea "charm.land/bubbletea/v2"

	"redline/core/review"
	"redline/core/session"
	"redline/core/session/assist"
	"redline/core/session/suite"
	"redline/core/sys/config"
	"redline/tui/docview"
	"redline/tui/panel/agent"
	"redline/tui/panel/findings"
	"redline/tui/panel/history"
	"redline/tui/panel/queue"
	"redline/tui/panel/scaffold"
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
	Agent  agent.Options
	FixAll bool // ask for every fix on opening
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
func (s *Screen) Review(draft *session.Session, opts Options) error {
	m := newModel(s.kit, draft, opts)
	return cmp.Or(s.Run(m, nil), m.trouble)
}

// newModel puts the panels of a draft's review together.
func newModel(kit draw.Kit, s *session.Session, opts Options) *model {
	kit.Unsent = s.Unsent()
	d := &draftParts{
		kit: kit, session: s, view: docview.New(kit, s), cursor: findings.NewCursor(s), preset: opts.Preset, name: opts.Name,
		caller: &agent.Caller{Assistant: assist.New(s), Options: &opts.Agent, Config: s.Config}, stopWatching: func() {},
	}
	agents := agent.New(kit, s, d.caller, d.view, d.cursor.Current)
	m := &model{kit: kit, draft: d, message: message{words: d.greeting(opts.Notice)}, panels: panels{all: []panel{
		findings.New(kit, s, d.view, d.cursor),
		agents,
		history.New(kit, s),
		scaffold.New(kit, s, scaffold.Options{Agent: &opts.Agent, Caller: d.caller, Session: session.Options{StateDir: s.StateDir, Config: s.Config}}),
	}}}
	opening := intent.All{d.watch(), m.editor.recover(s)}
	if opts.FixAll {
		opening = append(opening, agents.FixAll())
	}
	m.opening = opening
	return m
}

// Tests shows a suite on its own, with no draft to decide, until the person
// leaves. It gives the suite as it last stood, since the design may have changed.
func (s *Screen) Tests(tests *suite.Suite, opts scaffold.Options) (*suite.Suite, error) {
	alone := scaffold.New(s.kit, nil, opts)
	m := &model{kit: s.kit, panels: panels{all: []panel{alone}}}
	var err error
	if m.opening, err = alone.Adopt(tests); err != nil {
		return nil, err
	}
	m.opening = intent.All{m.opening, m.editor.recover(alone.Session())}
	err = s.Run(m, func(ctx context.Context, send func(tea.Msg)) {
		if !opts.Session.Piped {
			session.Watch(ctx, func() { send(intent.FileChanged{}) }, tests.Design.Name)
		}
	})
	return alone.Suite(), cmp.Or(m.trouble, err)
}

// Pick lists a folder's drafts with the cursor at one, and gives the one to
// review, unless the person quits.
func (s *Screen) Pick(dir string, entries []session.Entry, at int, trouble error) (index int, picked bool, err error) {
	list := &queue.Model{Kit: s.kit, Dir: dir, Entries: entries, Cursor: at, Trouble: trouble}
	err = s.Run(list, nil)
	return list.Cursor, list.Picked, err
}
