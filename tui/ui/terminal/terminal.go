// Package terminal finds the terminal, whatever the standard streams are, and
// runs a model on it.
package terminal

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

	"redline/tui/page/syntax"
	"redline/tui/ui/theme"
)

// ErrCrashed follows a panic, once the terminal is restored.
var ErrCrashed = errors.New("the screen crashed; your decisions are kept, and the same command resumes")

// Repaint tells a model that code has been coloured, so rows that it keeps are out of date.
type Repaint struct{}

// Terminal is the screen and the keyboard.
type Terminal struct {
	Theme *theme.Theme

	in, out *os.File
	profile colorprofile.Profile
}

// Open finds the terminal and loads a theme for it. Close it afterwards.
func Open(themeName string) (*Terminal, error) {
	in, out, err := tea.OpenTTY()
	if err != nil {
		return nil, errors.New("there is no terminal to review in; without one, use redline apply, findings, gate or validate")
	}
	t := &Terminal{in: in, out: out, profile: colorprofile.Detect(out, os.Environ())}
	t.Theme, err = theme.Load(themeName, t.profile)
	if err != nil {
		t.Close()
		return nil, err
	}
	return t, nil
}

// Close lets go of the terminal.
func (t *Terminal) Close() {
	_, _ = t.in.Close(), t.out.Close() // they may be one file
}

// Run shows a model until it quits, and closes it if it is an io.Closer. watch,
// which may be nil, runs beside it. A hang-up is no error, since all that was
// decided is in the record.
func (t *Terminal) Run(model tea.Model, watch func(ctx context.Context, send func(tea.Msg))) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	if closer, ok := model.(io.Closer); ok { // while a second hang-up still cannot cut it short
		defer func() { err = cmp.Or(err, closer.Close()) }()
	}
	out := &output{File: t.out, profile: t.profile}
	defer out.restore()
	shown, dropped := &eager{Model: model, out: out, started: make(chan struct{})}, &strays{}
	filter := func(model tea.Model, msg tea.Msg) tea.Msg {
		if shown.repeatsSize(msg) {
			return nil
		}
		return dropped.filter(model, msg)
	}
	program := tea.NewProgram(shown,
		tea.WithContext(ctx), tea.WithInput(t.in), tea.WithOutput(out),
		tea.WithColorProfile(t.profile), tea.WithFPS(120), tea.WithFilter(filter))
	defer syntax.InBackground(shown.started, func() { program.Send(Repaint{}) })()
	if watch != nil {
		go watch(ctx, program.Send)
	}
	_, err = program.Run()
	if errors.Is(err, tea.ErrProgramPanic) {
		return ErrCrashed
	}
	if ctx.Err() != nil || errors.Is(err, tea.ErrInterrupted) || errors.Is(err, syscall.EIO) {
		return nil
	}
	return err
}
