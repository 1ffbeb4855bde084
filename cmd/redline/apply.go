package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
)

type applyOptions struct {
	session.ApplyOptions
	diff        bool
	suggestions string
}

func newApply(a *app) *cobra.Command {
	var opts applyOptions
	cmd := &cobra.Command{
		Use:   "apply DRAFT [VERDICT...]",
		Short: "Print the draft with an approved verdict's answers and suggestions in it",
		Long: `Apply accepts every finding of an approved verdict, with no screen: it ticks the
open questions that are answered, adds the suggestions and makes the replacements.
Applying twice changes nothing more.

The verdict must state its approval. Any other leaves the draft as it is. So does
one that cannot be read, with a warning and exit status 0, unless --strict is given.

--write exits 12 and writes nothing if the gate is not skippable, or if a person
rejected the draft or left it with an open blocker.`,
		Example: `  redline apply draft.md verdict.md --diff
  redline apply draft.md verdict.md --write --finalize
  redline apply draft.md verdict.md --strict --format json`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, args []string) error { return runApply(a, args, opts) },
	}
	flags := cmd.Flags()
	flags.BoolVar(&opts.Write, "write", false, "update the files, and record that as policy")
	flags.BoolVar(&opts.diff, "diff", false, "print a unified diff instead of the draft")
	flags.BoolVar(&opts.Finalize, "finalize", false, "also set the status line and Final Status, and add a row to the review log")
	flags.StringVar(&opts.Reviewer, "reviewer", "", "the `NAME` that --finalize records (default: the verdict's reviewer)")
	flags.BoolVar(&opts.Strict, "strict", false, "exit 1 and write nothing if the verdict is unclear or an answer has no place")
	a.addWithFlag(cmd)
	addSuggestionsFlag(cmd, &opts.suggestions)
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func runApply(a *app, args []string, opts applyOptions) error {
	if opts.Write && args[0] == input.Stdin {
		return errors.New("--write needs the draft's path, not standard input; leave it out to print the draft")
	}
	result, err := applied(a, args, opts)
	if errors.As(err, new(review.NeedsPerson)) {
		a.say("nothing was written: %v", err)
		return a.undecided(err)
	} else if err != nil {
		return err
	}
	a.warn(result.Warnings)
	inputs, name := result.Inputs, result.Files[0].Name
	failed := !inputs.Stated || inputs.Status == finding.Unknown || opts.Strict && result.Unplaced > 0
	switch {
	case inputs.Status != finding.Approved:
		a.say("the draft is unchanged: the verdict's status is %s, not approved", inputs.Status)
	case !inputs.Stated:
		a.say("the draft is unchanged: the verdict seems to approve, but does not say so; decide on the review screen")
	case result.Earlier != nil:
		for n, file := range result.Files {
			if file.Text != result.Texts[n] {
				a.say("updated %s; the earlier version is %s", file.Name, result.Earlier[n])
			}
		}
	case opts.Write && failed:
		a.say("%s is unchanged: --strict writes nothing while a change has no place", name)
	case opts.Write:
		a.say("%s is unchanged: there is nothing to apply", name)
	}
	err = printApplied(a, result, opts, !failed)
	if err == nil && failed && opts.Strict {
		return exitCheckFailed
	}
	return err
}

func applied(a *app, args []string, opts applyOptions) (session.Applied, error) {
	in, err := a.load(args)
	if errors.As(err, new(input.UnreadableVerdictError)) {
		unread := session.Applied{Inputs: review.Inputs{Status: finding.Unknown}, Files: in.Files, Warnings: []string{err.Error()}}
		for _, file := range in.Files {
			unread.Texts = append(unread.Texts, file.Text)
		}
		return unread, nil
	} else if err != nil {
		return session.Applied{}, err
	}
	if len(in.Files) > 1 && !opts.Write && !opts.diff && a.format != "json" {
		return session.Applied{}, errors.New("several files cannot be printed as one draft; give --diff, --write or --format json")
	}
	if opts.Write {
		opts.Options, err = a.sessionOptions(args[0], "")
	} else {
		opts.Config, err = settingsFor(args[0])
	}
	if err != nil {
		return session.Applied{}, err
	}
	opts.Piped, opts.Config.Suggestions = args[0] == input.Stdin, cmp.Or(opts.suggestions, opts.Config.Suggestions)
	return session.Apply(in, opts.ApplyOptions)
}

// updatedFile is one file's text with the verdict applied.
type updatedFile struct {
	Path  string `json:"path"`
	Draft string `json:"updated_draft"`
}

func printApplied(a *app, result session.Applied, opts applyOptions, success bool) error {
	var files []updatedFile
	var patch strings.Builder
	for n, file := range result.Files {
		if len(result.Files) > 1 {
			files = append(files, updatedFile{file.Name, result.Texts[n]})
		}
		if opts.diff {
			patch.WriteString(text.Unified(file.Name, file.Text, result.Texts[n]))
		}
	}
	switch {
	case a.format == "json":
		return a.printJSON(struct {
			Success bool           `json:"success"`
			Status  finding.Status `json:"status"`
			Stated  bool           `json:"status_stated"`
			Draft   string         `json:"updated_draft"`
			Files   []updatedFile  `json:"files,omitempty"`
			Changes []string       `json:"changes_made"`
			Errors  []string       `json:"errors"`
		}{success, result.Inputs.Status, result.Inputs.Stated, result.Texts[0], files, listed(result.Changes), listed(result.Warnings)})
	case opts.diff:
		return a.print(patch.String(), "")
	case opts.Write:
		return nil
	}
	return a.print(result.Texts[0], result.Files[0].Encoding)
}
