package main

import (
	"errors"

	"github.com/spf13/cobra"

	"redline/core/input"
	"redline/core/review"
	"redline/core/store"
	"redline/core/studio"
	"redline/tui"
)

// The exit codes of a review that does not end in approval.
const (
	exitSentBack  exitCode = 10
	exitRejected  exitCode = 11
	exitUndecided exitCode = 12
)

type reviewOptions struct {
	base, suggestions string
	screen            tui.Options
}

// newReview is the root command: redline with no subcommand opens the screen.
func newReview(a *app) *cobra.Command {
	var opts reviewOptions
	cmd := &cobra.Command{
		Use:   "redline DRAFT [VERDICT...]",
		Short: "Review a draft and a model's verdict on it as track changes",
		Long: `Redline shows a Markdown draft with a model's review beside it, and each proposed
change as track changes. Accept or reject them; nothing is written until you have
seen the diff. Quit at any time, and the same command resumes.

DRAFT may be - for standard input. With no VERDICT, one beside the draft is used.
Exit status: 0 approved, 10 sent back, 11 rejected, 12 undecided, 2 could not run.`,
		Example: `  redline draft.md verdict.md
  redline plan.md --base HEAD~1`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a draft, as in redline draft.md verdict.md; see redline --help")
			}
			return a.review(args, opts)
		},
	}
	cmd.Flags().StringVar(&opts.base, "base", "", "show the changes since `FILE` or a git revision, to keep or revert")
	choiceFlag(cmd, &opts.suggestions, "suggestions", "place suggestions:", "section", "inline")
	return cmd
}

// open begins or resumes the review of the arguments DRAFT [VERDICT...].
func (a *app) open(args []string, opts reviewOptions) (*studio.Session, error) {
	in, err := a.load(args)
	if err != nil {
		return nil, err
	}
	settings, err := settingsFor(args[0])
	if err != nil {
		return nil, err
	}
	if opts.suggestions != "" {
		settings.Suggestions = opts.suggestions
	}
	stateDir, err := store.Dir(a.stateDir)
	if err != nil {
		return nil, err
	}
	return studio.OpenDraft(in, studio.Options{StateDir: stateDir, Config: settings, Piped: args[0] == input.Stdin, Base: opts.base})
}

func (a *app) review(args []string, opts reviewOptions) error {
	session, err := a.open(args, opts)
	if err != nil {
		return err
	}
	defer session.Close()
	screen, err := tui.Open(session.Config)
	if err != nil {
		return err
	}
	defer screen.Close()
	if err := screen.Review(session, opts.screen); err != nil {
		return err
	}
	return a.conclude(session)
}

// conclude reports how a review ended.
func (a *app) conclude(session *studio.Session) error {
	if session.Decided == nil {
		return exitUndecided
	}
	outcome := session.Decided.Decision.Outcome
	if session.Piped && outcome != review.Reject {
		if err := a.print(session.Doc.Text, session.File.Encoding); err != nil {
			return err
		}
	}
	return map[review.Outcome]error{review.SendBack: exitSentBack, review.Reject: exitRejected}[outcome]
}
