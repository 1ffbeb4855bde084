package tui

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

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
	"redline/tui/ui/theme"
)

// ErrCrashed follows a panic, once the terminal is restored.
var ErrCrashed = errors.New("the screen crashed; your decisions are kept, and the same command resumes")

// Options is what the command line adds to a review.
type Options struct {
	Preset review.Decision // the route to send back by, and the ids to pass through
	Agent  assist.Options
	// Name stands for the file's own in the top bar, and Notice is said on opening.
	Name, Notice string
}

// Screen is the terminal, whatever the standard streams are.
type Screen struct {
	in, out *os.File
	profile colorprofile.Profile
	kit     draw.Kit
}

// Open finds the terminal. Close it afterwards.
func Open(settings config.Config) (*Screen, error) {
	bindings, err := keys.New(settings.Keys)
	if err != nil {
		return nil, err
	}
	in, out, err := tea.OpenTTY()
	if err != nil {
		return nil, errors.New("there is no terminal to review in; without one, use redline apply, findings, gate or validate")
	}
	profile := colorprofile.Detect(out, os.Environ())
	return &Screen{in: in, out: out, profile: profile, kit: draw.NewKit(theme.New(settings.Theme, profile), bindings)}, nil
}

// Close lets go of the terminal.
func (s *Screen) Close() {
	_, _ = s.in.Close(), s.out.Close() // they may be one file
}

// Review shows a session until the person decides or leaves. The session's
// state tells which.
func (s *Screen) Review(session *studio.Session, opts Options) error {
	path, m := session.File.Name, newModel(s.kit, session, opts)
	err := s.run(m, func(ctx context.Context, send func(tea.Msg)) {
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
	err = s.run(m, func(ctx context.Context, send func(tea.Msg)) {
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
	err = s.run(list, func(context.Context, func(tea.Msg)) {})
	return list.Cursor, list.Picked, err
}

// run shows a model, with a watcher beside it. A hang-up is no error: all
// that was decided is in the record.
func (s *Screen) run(model tea.Model, watch func(context.Context, func(tea.Msg))) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	if closer, ok := model.(io.Closer); ok { // while a second hang-up still cannot cut it short
		defer func() { err = cmp.Or(err, closer.Close()) }()
	}
	program := tea.NewProgram(model, tea.WithContext(ctx), tea.WithInput(s.in), tea.WithOutput(s.out),
		tea.WithColorProfile(s.profile), tea.WithFPS(120), tea.WithFilter(new(strays).filter))
	go watch(ctx, program.Send)
	_, err = program.Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		return ErrCrashed
	}
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) || errors.Is(err, syscall.EIO) {
		return nil
	}
	return err
}
