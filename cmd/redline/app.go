package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/charmbracelet/x/term"
	"github.com/spf13/cobra"

	"redline/core/text"
)

// app is what every command shares: the streams and the common flags.
type app struct {
	in         io.Reader
	out, err   io.Writer
	stateDir   string
	resultFile string // where --result is to go, unless that is standard output
	format     string // as the running command's --format sets it; "" is its default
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

// failure is an error where JSON is expected.
type failure struct {
	Error string `json:"error"`
}

// failAsJSON does its best; the message and the exit status stand in any case.
func (a *app) failAsJSON(err error) {
	if a.resultFile != "" {
		_ = writeJSON(a.resultFile, failure{Error: err.Error()})
	}
	if a.format == "json" {
		_ = a.printJSON(failure{Error: err.Error()})
	}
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

func (a *app) printJSON(result any) error {
	encoded, err := encodeJSON(result)
	if err != nil {
		return err
	}
	return a.print(encoded, "")
}

func encodeJSON(value any) (string, error) {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(value)
	return out.String(), err
}

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(file.Fd())
}

// formatFlag adds --format; the first of the formats is the default.
func (a *app) formatFlag(cmd *cobra.Command, formats ...string) {
	choiceFlag(cmd, &a.format, "format", "print the result as", formats...)
}

// choiceFlag adds a flag that takes one of a few words. The first is the
// default, and target stays "" unless the flag is given.
func choiceFlag(cmd *cobra.Command, target *string, name, usage string, choices ...string) {
	usage = fmt.Sprintf("%s %s (default %s)", usage, strings.Join(choices, ", "), choices[0])
	cmd.Flags().Func(name, usage, func(value string) error {
		if !slices.Contains(choices, value) {
			return fmt.Errorf("choose from %s", strings.Join(choices, ", "))
		}
		*target = value
		return nil
	})
	// This fails only for a flag that does not exist.
	_ = cmd.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(choices, cobra.ShellCompDirectiveNoFileComp))
}

// needs checks the number of arguments, and shows the usage line if it is wrong.
// A negative most means any number.
func needs(least, most int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return fmt.Errorf("usage: %s; see %s --help", cmd.UseLine(), cmd.CommandPath())
		}
		return nil
	}
}
