package main

import (
	"bytes"
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/muesli/cancelreader"
	"github.com/spf13/cobra"

	"redline/core/connect/launch"
)

func newWait(a *app) *cobra.Command {
	return &cobra.Command{
		Use:   "wait",
		Short: "Show in this terminal each review that an agent asks for",
		Long: `Wait makes this terminal the place where agents' reviews open, one after another,
until you press q. It needs no multiplexer: start it in a second terminal, before
the agent has a plan. It must use the same state folder as the hook or the server.`,
		Example: `  redline wait`,
		Args:    needs(0, 0),
		RunE:    func(cmd *cobra.Command, _ []string) error { return runWait(cmd.Context(), a) },
	}
}

func runWait(ctx context.Context, a *app) error {
	keyboard, isFile := a.in.(*os.File)
	if !isFile || !isTerminal(keyboard) {
		return errors.New("wait shows reviews on its own terminal, and has none; run it in a terminal window")
	}
	ctx, stop := whileAttending(ctx)
	defer stop()
	waiter, err := launch.NewWaiter(ctx, a.stateDir)
	if err != nil {
		return err
	}
	defer waiter.Close()
	for ctx.Err() == nil {
		a.say("waiting for an agent to ask for a review; press q to stop")
		round, err := nextUnlessQuit(ctx, waiter, keyboard)
		if errors.Is(err, context.Canceled) {
			break
		} else if err != nil {
			return err
		}
		_, _ = a.err.Write([]byte{'\a'}) // the person is probably looking at the agent
		if err := launch.Attend(ctx, round); err != nil {
			a.say("%v", err)
		}
	}
	return nil
}

// nextUnlessQuit reads the keyboard while it waits, so that a key pressed now cannot decide the next review.
func nextUnlessQuit(ctx context.Context, waiter *launch.Waiter, keyboard *os.File) (round string, err error) {
	usual, err := term.MakeRaw(keyboard.Fd())
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, term.Restore(keyboard.Fd(), usual)) }()
	keys, err := cancelreader.NewReader(keyboard)
	if err != nil {
		return "", err
	}
	defer keys.Close()
	ctx, quit := context.WithCancel(ctx)
	done := make(chan struct{})
	go func() {
		defer close(done)
		defer quit()
		const quitKeys = "q\x03\x04" // with Ctrl-C and Ctrl-D
		typed := make([]byte, 256)
		for {
			n, err := keys.Read(typed)
			if err != nil || bytes.ContainsAny(typed[:n], quitKeys) {
				return
			}
		}
	}()
	round, err = waiter.Next(ctx)
	if keys.Cancel() {
		<-done
	}
	return round, err
}

// whileAttending ends with the terminal. Ctrl-C is left to the screen, or to the editor that it has opened.
func whileAttending(ctx context.Context) (context.Context, context.CancelFunc) {
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	return signal.NotifyContext(ctx, syscall.SIGTERM, syscall.SIGHUP)
}
