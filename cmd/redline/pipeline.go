package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/store"
	"redline/core/sys/process"
)

// pipelineOptions is how a pipeline calls for a decision, on screen or by policy.
type pipelineOptions struct {
	result    string
	preset    review.Decision
	untrusted []string
}

func (opts *pipelineOptions) addFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&opts.result, "result", "", "write the decision as JSON to `FILE`, or - for standard output")
	flags.StringVar(&opts.preset.Route, "route", "", "send back to this `NAME` from the config file, not to the revisor")
	flags.BoolVar(&opts.preset.RegenerateOnly, "regenerate-only", false, "send back to be regenerated, with no new evaluation")
	flags.StringArrayVar(&opts.untrusted, "untrusted", nil, "mark the draft or verdict `FILE` as untrusted")
	flags.StringVar(&opts.preset.Caller.TaskID, "task-id", "", "pass this `ID` through to the result")
	flags.StringVar(&opts.preset.Caller.RunID, "run-id", "", "pass this `ID` through to the result")
	flags.StringVar(&opts.preset.Caller.GateID, "gate-id", "", "pass this `ID` through to the result")
}

// prepareResult checks the result's place before anyone spends time deciding.
// Until there is a decision the file holds an error, so that no earlier result,
// not even after a kill, can pass for this one.
func (a *app) prepareResult(path string, inputs []string) error {
	if path == "-" {
		a.format = "json"
	}
	if path == "" || path == "-" {
		return nil
	}
	if err := a.checkOutput(path, inputs, isResult); err != nil {
		return err
	}
	if text.IsFolder(path) {
		return fmt.Errorf("%s is a folder; give --result a file", path)
	} else if text.IsFile(path) {
		if err := writeJSON(path, failure{Error: errUndecided.Error()}); err != nil {
			return err
		}
	} else if _, err := os.Stat(filepath.Dir(path)); err != nil {
		return fmt.Errorf("there is no folder for the result %s; make it first", path)
	} else if _, err := os.Lstat(path); err != nil {
		if err := store.CanCreate(path); err != nil {
			return err
		}
	}
	a.resultFile = path
	return nil
}

var errUndecided = errors.New("the review is not decided")

// configure lays the pipeline's flags on an open s.
func (opts *pipelineOptions) configure(s *session.Session) error {
	if err := s.Review().Policy.CheckRoute(opts.preset.Route); err != nil {
		return err
	}
	return s.Distrust(opts.untrusted)
}

// undecided reports that there is no decision, and why.
func (a *app) undecided(why error) error {
	a.failAsJSON(why)
	return exitUndecided
}

// conclude reports a decision: as JSON if that was asked for, and else as
// feedback. A piped draft is printed.
func (a *app) conclude(s *session.Session) error {
	r, draft := s.Review(), s.Files.First()
	outcome := r.Decided.Decision.Outcome
	result, err := resultOf(r, s, s.Files.Folder(), s.Piped)
	if err == nil && a.resultFile != "" {
		err = writeJSON(a.resultFile, result)
	}
	hasFeedback := outcome == review.SendBack || outcome == review.Approve && report.HasNotes(r)
	switch wantsFeedback := hasFeedback && a.resultFile == ""; {
	case err != nil:
	case a.format == "json":
		err = a.printJSON(result)
	case result.UpdatedDraft != nil:
		if err = a.print(*result.UpdatedDraft, draft.Encoding); wantsFeedback {
			fmt.Fprint(a.err, result.Feedback)
		}
	case wantsFeedback:
		err = a.print(result.Feedback, "")
	}
	if err != nil {
		return fmt.Errorf("%w; the decision is recorded, and redline log --result gives it again", err)
	}
	again := ""
	if hasFeedback && a.resultFile == "" && !s.Piped && isTerminal(a.out) {
		again = "; to copy or pipe the feedback above, run " + process.Join([]string{"redline", "log", draft.Name, "--feedback"})
	}
	a.say("%s was %s%s", draft.Name, outcome.Words(), again)
	return exitFor(outcome)
}

// resultOf puts a piped draft in its result, since it has no file to be written to.
func resultOf(r *review.Review, texts session.Texts, folder string, piped bool) (report.Result, error) {
	subject, err := session.Subject(r, texts, folder)
	if err != nil {
		return report.Result{}, err
	}
	result := report.ResultOf(subject)
	if piped && r.Decided.Decision.Outcome != review.Reject {
		result.UpdatedDraft = &r.Documents[0].Text
	}
	return result, nil
}
