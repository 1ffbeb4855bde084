package main

import (
	"cmp"
	"errors"
	"time"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/session/input"
	"redline/core/session/store"
)

type applyOptions struct {
	draft.ApplyOptions
	write, diff, strict bool
	suggestions         string
}

func newApply(a *app) *cobra.Command {
	var opts applyOptions
	cmd := &cobra.Command{
		Use:   "apply DRAFT VERDICT...",
		Short: "Print the draft with an approved verdict's answers and suggestions in it",
		Long: `Apply accepts every finding of an approved verdict, with no screen: it ticks the
open questions that are answered, adds the suggestions and makes the replacements.
Applying twice changes nothing more.

Any other verdict leaves the draft as it is. So does one that cannot be read,
with a warning and exit status 0, unless --strict is given.`,
		Example: `  redline apply draft.md verdict.md --diff
  redline apply draft.md verdict.md --write --finalize
  redline apply draft.md verdict.md --strict --format json`,
		Args: needs(2, -1),
		RunE: func(_ *cobra.Command, args []string) error { return a.apply(args, opts) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&opts.write, "write", false, "update the draft's file, and keep the earlier version")
	flags.BoolVar(&opts.diff, "diff", false, "print a unified diff instead of the draft")
	flags.BoolVar(&opts.Finalize, "finalize", false, "also set the status line and Final Status, and add a row to the review log")
	flags.StringVar(&opts.Reviewer, "reviewer", "", "the `NAME` that --finalize records (default: the verdict's reviewer)")
	flags.BoolVar(&opts.strict, "strict", false, "exit 1 and write nothing if the verdict is unclear or an answer has no place")
	addSuggestionsFlag(cmd, &opts.suggestions)
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func (a *app) apply(args []string, opts applyOptions) error {
	if opts.write && args[0] == input.Stdin {
		return errors.New("--write needs the draft's path, not standard input; leave it out to print the draft")
	}
	in, result, err := a.applied(args, opts)
	if err != nil {
		return err
	}
	a.warn(result.Warnings)
	failed := result.Status == finding.Unknown || opts.strict && result.Unplaced > 0
	switch {
	case result.Status != finding.Approved:
		a.say("the draft is unchanged: the verdict's status is %s, not approved", result.Status)
	case opts.write && failed:
		a.say("%s is unchanged: --strict writes nothing while a change has no place", in.File.Name)
	case opts.write:
		err = a.writeApplied(in.File, result)
	}
	if err == nil {
		err = a.printApplied(in.File, result, opts, !failed)
	}
	if err == nil && failed && opts.strict {
		return exitCheckFailed
	}
	return err
}

func (a *app) applied(args []string, opts applyOptions) (input.Input, draft.Applied, error) {
	in, err := a.load(args)
	if errors.As(err, new(input.UnreadableVerdictError)) {
		return in, draft.Applied{Status: finding.Unknown, Text: in.File.Text, Warnings: []string{err.Error()}}, nil
	} else if err != nil {
		return in, draft.Applied{}, err
	}
	settings, err := settingsFor(args[0])
	if err != nil {
		return in, draft.Applied{}, err
	}
	opts.Inline, opts.Date = cmp.Or(opts.suggestions, settings.Suggestions) == "inline", time.Now()
	result, err := draft.Apply(in.Doc, opts.ApplyOptions, in.Verdicts...)
	return in, result, err
}

func (a *app) writeApplied(file text.File, result draft.Applied) error {
	if result.Text == file.Text {
		a.say("%s is unchanged: there is nothing to apply", file.Name)
		return nil
	}
	dir, err := store.Dir(a.stateDir)
	if err != nil {
		return err
	}
	kept, err := store.Update(dir, file, result.Text)
	if err == nil {
		a.say("updated %s; the earlier version is %s", file.Name, kept)
	}
	return err
}

func (a *app) printApplied(file text.File, result draft.Applied, opts applyOptions, success bool) error {
	switch {
	case a.format == "json":
		return a.printJSON(struct {
			Success bool           `json:"success"`
			Status  finding.Status `json:"status"`
			Draft   string         `json:"updated_draft"`
			Changes []string       `json:"changes_made"`
			Errors  []string       `json:"errors"`
		}{success, result.Status, result.Text, listed(result.Changes), listed(result.Warnings)})
	case opts.diff:
		return a.print(text.Unified(file.Name, file.Text, result.Text), "")
	case opts.write:
		return nil
	}
	return a.print(result.Text, file.Encoding)
}
