package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/session/store"
)

type logOptions struct{ humanOnly, verify, result, feedback bool }

func newLog(a *app) *cobra.Command {
	var opts logOptions
	cmd := &cobra.Command{
		Use:   "log DRAFT",
		Short: "Show or verify the record of a draft's reviews",
		Long: `Log lists every event in a draft's reviews, with who acted. As JSON it adds each
person's last word on each finding, as teaching signals.

The record is hash-chained, not signed: --verify finds damage and careless edits
(exit 1), but not a forgery by someone who can write the state folder.`,
		Example: `  redline log draft.md --human-only
  redline log draft.md --verify
  redline log draft.md --result > result.json`,
		Args: needs(1, 1),
		RunE: func(_ *cobra.Command, args []string) error { return runLog(a, args[0], opts) },
	}
	cmd.Flags().BoolVar(&opts.humanOnly, "human-only", false, "list only what a person did")
	cmd.Flags().BoolVar(&opts.verify, "verify", false, "check that no event or version is changed or missing")
	cmd.Flags().BoolVar(&opts.result, "result", false, "print the last decision's result again")
	cmd.Flags().BoolVar(&opts.feedback, "feedback", false, "print the last decision's feedback again")
	cmd.MarkFlagsMutuallyExclusive("human-only", "verify", "result", "feedback")
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func runLog(a *app, path string, opts logOptions) error {
	if opts.result {
		a.format = "json"
	}
	dir, err := store.Dir(a.stateDir)
	if err != nil {
		return err
	}
	piped := path == input.Stdin
	file, err := input.Read(a.in, path)
	if err != nil && piped {
		return err
	} else if err != nil { // the record outlasts its file
		file = text.File{Name: path}
	}
	key := session.RecordKey(file, piped)
	if opts.verify {
		return verify(a, dir, key, file)
	}
	log, err := session.Records(dir).Read(key, file.Text)
	if err != nil {
		return err
	}
	if len(log.Events) == 0 {
		return errNoRecord(file.Name)
	}
	if !opts.result && !opts.feedback {
		return a.report(report.LogOf(log.Events, opts.humanOnly))
	}
	decided, err := session.LastDecision(log)
	if err != nil {
		return fmt.Errorf("%w for %s", err, file.Name)
	}
	folder := ""
	if !piped {
		folder = session.FromHere(log.Place.Root)
	}
	result, err := resultOf(decided.Review(), decided, folder, piped)
	if err != nil {
		return err
	}
	if a.format == "json" {
		return a.printJSON(result)
	}
	return a.print(result.Feedback, "")
}

func errNoRecord(name string) error {
	return fmt.Errorf("no review of %s is recorded; check the path, and --state-dir if it was used", name)
}

// verification is what log --verify reports.
type verification struct {
	Valid    bool   `json:"is_valid"`
	Events   int    `json:"events"`
	Versions int    `json:"versions"`
	Torn     bool   `json:"torn_last_line"`
	Damage   string `json:"damage,omitempty"`
}

func (v verification) String() string {
	switch {
	case !v.Valid:
		return text.Visible(v.Damage) + "\n"
	case v.Torn:
		return fmt.Sprintf("The record is whole: %d events, %d texts. An unfinished last line is set aside.\n", v.Events, v.Versions)
	}
	return fmt.Sprintf("The record is whole: %d events, %d texts.\n", v.Events, v.Versions)
}

func verify(a *app, dir, key string, file text.File) error {
	checked, err := store.Verify(dir, key, file.Text)
	found := verification{Valid: err == nil, Events: checked.Events, Versions: checked.Versions, Torn: checked.Torn}
	switch {
	case errors.Is(err, store.ErrDamaged):
		found.Damage = err.Error()
		return cmp.Or(a.report(found), error(exitCheckFailed))
	case err != nil:
		return err
	case checked.Events == 0:
		return errNoRecord(file.Name)
	}
	return a.report(found)
}
