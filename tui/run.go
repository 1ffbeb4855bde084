package tui

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"syscall"

	tea "charm.land/bubbletea/v2"
	"github.com/charmbracelet/colorprofile"

	"redline/core/config"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/assist"
	"redline/tui/draw"
	"redline/tui/keys"
	"redline/tui/queue"
	"redline/tui/theme"
)

// ErrCrashed follows a panic, once the terminal is restored.
var ErrCrashed = errors.New("the screen crashed; your decisions are kept, and the same command resumes")

// Options is what the command line adds to a review.
type Options struct {
	Preset review.Decision // the route to send back by, and the ids to pass through
	Agent  assist.Options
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
		studio.Watch(ctx, path, func() { send(fileChanged{}) })
	})
	return cmp.Or(err, m.trouble)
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
