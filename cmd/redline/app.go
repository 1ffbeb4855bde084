package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"redline/core/doc/text"
)

// app is what every command shares: the streams and the common flags.
type app struct {
	in           io.Reader
	out, err     io.Writer
	stateDir     string
	settingsFrom string   // the folder whose settings apply, if not the draft's
	with         []string // the review's other files
	force        bool     // an output may replace any file but an input
	resultFile   string   // where --result is to go, unless that is standard output
	format       string   // as the running command's --format sets it; "" is its default
}

// say prints a message. Messages quote drafts and file names, so they are made visible.
func (a *app) say(format string, args ...any) {
	fmt.Fprintln(a.err, "redline:", text.Visible(fmt.Sprintf(format, args...)))
}

// fail reports why a command could not run, also as JSON if that was asked for.
func (a *app) fail(err error) {
	a.say("%v", err)
	a.failAsJSON(err)
}

// print writes a result: byte for byte to a file or pipe, made visible to a terminal.
func (a *app) print(result string, encoding text.Encoding) error {
	if isTerminal(a.out) {
		result, encoding = text.Visible(result), ""
	}
	if _, err := a.out.Write(encoding.Encode(result)); err != nil {
		return fmt.Errorf("the output is cut short: %w; send it somewhere else and try again", cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

// report prints a result as text, or as JSON if that was asked for.
func (a *app) report(result fmt.Stringer) error {
	if a.format == "json" {
		return a.printJSON(result)
	}
	return a.print(result.String(), "")
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

// untilSignalled is cancelled by Ctrl-C or a hang-up, which a child program does not get itself.
func untilSignalled(cmd *cobra.Command) (context.Context, context.CancelFunc) {
	return signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

// warn prints each warning as a message.
func (a *app) warn(warnings []string) {
	for _, warning := range warnings {
		a.say("warning: %s", warning)
	}
}
