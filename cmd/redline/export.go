package main

import (
	"cmp"
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/output/export"
	"redline/core/session"
	"redline/core/session/parcel"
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
		Short: "Export the changes and comments as CriticMarkup, a patch, HTML, PDF or a review to share",
		Long: `Export the accepted and pending changes to a draft, and the comments on it.
Neither the draft nor its record is changed.

  critic  the draft with CriticMarkup, for editors that track changes
  patch   the changes alone, for git apply
  html    one self-contained page, with the findings in the margin
  pdf     that page, printed by Chrome or Chromium
  review  the whole review, to commit beside the draft as DRAFT.review.jsonl;
          whoever opens the draft then continues from it

Without --format, the ending of the --output file chooses.`,
		Example: `  redline export plan.md verdict.md -o plan.html
  redline export plan.md verdict.md --format patch | git apply
  redline export plan.md -o plan.md.review.jsonl`,
		Args: needs(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runExport(a, cmd, args, opts)
		},
	}
	a.formatFlag(cmd, "critic", "patch", "html", "pdf", "review")
	cmd.Flags().StringVarP(&opts.output, "output", "o", "", "write to `FILE` instead of standard output")
	a.addForceFlag(cmd)
	a.addWithFlag(cmd)
	addSuggestionsFlag(cmd, &opts.suggestions)
	return cmd
}

func runExport(a *app, cmd *cobra.Command, inputs []string, opts exportOptions) error {
	format := cmp.Or(export.Format(a.format), export.FormatOf(opts.output))
	if format == export.PDF && isStdout(opts.output) && isTerminal(a.out) {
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
	if a.format == "review" || a.format == "" && strings.HasSuffix(opts.output, ".jsonl") {
		return exportReview(a, s, opts.output)
	}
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
	return deliver(a, opts.output, data)
}

func exportReview(a *app, s *session.Session, output string) error {
	if err := a.checkOutput(output, s.Paths(), parcel.Is); err != nil {
		return err
	}
	packed, err := session.Pack(s)
	if err != nil {
		return err
	}
	return deliver(a, output, []byte(packed))
}

func isStdout(output string) bool { return output == "" || output == "-" }

func deliver(a *app, output string, data []byte) error {
	if isStdout(output) {
		return a.print(string(data), "")
	}
	return store.WriteFile(output, data)
}
