package main

import (
	"cmp"
	"errors"
	"path/filepath"

	"github.com/spf13/cobra"

	"redline/core/output/export"
	"redline/core/session/store"
)

type exportOptions struct {
	output      string
	suggestions string
}

func newExport(a *app) *cobra.Command {
	var opts exportOptions
	cmd := &cobra.Command{
		Use:   "export DRAFT [VERDICT...]",
		Short: "Export the changes and comments as CriticMarkup, a patch, HTML or PDF",
		Long: `Export the accepted and pending changes to a draft, and the comments on it.
Neither the draft nor its record is changed.

  critic  the draft with CriticMarkup, for editors that track changes
  patch   the changes alone, for git apply
  html    one self-contained page, with the findings in the margin
  pdf     that page, printed by Chrome or Chromium

Without --format, the ending of the --output file chooses.`,
		Example: `  redline export plan.md verdict.md -o plan.html
  redline export plan.md verdict.md --format patch | git apply`,
		Args: needs(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return a.export(cmd, args, opts)
		},
	}
	a.formatFlag(cmd, "critic", "patch", "html", "pdf")
	cmd.Flags().StringVarP(&opts.output, "output", "o", "", "write to `FILE` instead of standard output")
	a.addForceFlag(cmd)
	addSuggestionsFlag(cmd, &opts.suggestions)
	return cmd
}

func (a *app) export(cmd *cobra.Command, inputs []string, opts exportOptions) error {
	format := cmp.Or(export.Format(a.format), export.FormatOf(opts.output))
	toStdout := opts.output == "" || opts.output == "-"
	if format == export.PDF && toStdout && isTerminal(a.out) {
		return errors.New("a PDF cannot be shown here; give -o FILE.pdf")
	}
	session, err := a.open(inputs, reviewOptions{suggestions: opts.suggestions, readOnly: true})
	if err != nil {
		return err
	}
	defer session.Close()
	if len(inputs) == 1 {
		for _, v := range session.Inputs.Verdicts {
			a.say("using the verdict %s", v.Name)
			inputs = append(inputs, filepath.Join(filepath.Dir(inputs[0]), v.Name))
		}
	}
	a.warn(session.Warnings)
	review, err := export.Of(session.Desk, session.File)
	if err != nil {
		return err
	}
	isEarlier := func(content []byte) bool { return review.IsEarlierExport(format, content) }
	if err := a.checkOutput(opts.output, inputs, isEarlier); err != nil {
		return err
	}
	ctx, stop := cmd.Context(), func() {}
	if format == export.PDF { // a signal must end the browser and remove its files
		ctx, stop = untilSignalled(cmd)
	}
	data, err := review.Render(ctx, format, session.Config.Chromium)
	stop()
	if err != nil {
		return err
	}
	if format == export.Patch && len(data) == 0 {
		a.say("there are no changes to %s, so the patch is empty", inputs[0])
	}
	if toStdout {
		return a.print(string(data), "")
	}
	return store.WriteFile(opts.output, data)
}
