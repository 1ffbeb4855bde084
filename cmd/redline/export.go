package main

import (
	"cmp"
	"errors"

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
	a.addWithFlag(cmd)
	addSuggestionsFlag(cmd, &opts.suggestions)
	return cmd
}

func (a *app) export(cmd *cobra.Command, inputs []string, opts exportOptions) error {
	format := cmp.Or(export.Format(a.format), export.FormatOf(opts.output))
	toStdout := opts.output == "" || opts.output == "-"
	if format == export.PDF && toStdout && isTerminal(a.out) {
		return errors.New("a PDF cannot be shown here; give -o FILE.pdf")
	}
	s, err := a.open(inputs, reviewOptions{suggestions: opts.suggestions, readOnly: true})
	if err != nil {
		return err
	}
	defer s.Close()
	for _, v := range s.Verdicts.List {
		if len(inputs) == 1 {
			a.say("using the verdict %s", v.Name)
		}
	}
	a.warn(s.Verdicts.Gathered.Warnings)
	review, err := s.Export()
	if err != nil {
		return err
	}
	isEarlier := func(content []byte) bool { return review.IsEarlierExport(format, content) }
	if err := a.checkOutput(opts.output, s.Paths(), isEarlier); err != nil {
		return err
	}
	ctx, stop := cmd.Context(), func() {}
	if format == export.PDF { // a signal must end the browser and remove its files
		ctx, stop = untilSignalled(cmd)
	}
	data, err := review.Render(ctx, format, s.Config.Chromium)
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
