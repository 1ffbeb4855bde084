package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"redline/core/studio"
	"redline/tui"
)

type reviewOptions struct {
	pipelineOptions
	name, notice              string // for a draft from a folder
	base, suggestions, python string
	readOnly                  bool
	agent                     *agentFlags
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

DRAFT may be a folder of drafts, or - for standard input. With no VERDICT, one
that lies beside the draft is used.

Exit status: 0 approved, 10 sent back, 11 rejected, 12 undecided, 2 could not run.`,
		Example: `  redline draft.md verdict.md
  redline docs/designs
  redline plan.md --base HEAD~1
  redline draft.md verdict.md --result result.json --run-id 41`,
		Args: cobra.ArbitraryArgs,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("name a draft, as in redline draft.md verdict.md; see redline --help")
			}
			if err := mistypedCommand(cmd, args[0]); err != nil {
				return err
			}
			if info, err := os.Stat(args[0]); err == nil && info.IsDir() {
				return a.reviewFolder(args, opts)
			}
			return a.review(args, opts)
		},
	}
	cmd.Flags().StringVar(&opts.base, "base", "", "show the changes since `FILE` or a git revision, to keep or revert")
	addSuggestionsFlag(cmd, &opts.suggestions)
	opts.addFlags(cmd)
	a.addForceFlag(cmd)
	opts.agent = addAgentFlags(cmd)
	addPythonFlag(cmd, &opts.python)
	return cmd
}

// open begins or resumes the review of the arguments DRAFT [VERDICT...].
func (a *app) open(args []string, opts reviewOptions) (*studio.Session, error) {
	in, err := a.load(args)
	if err != nil {
		return nil, err
	}
	how, err := a.studioOptions(args[0], opts.python)
	if err != nil {
		return nil, err
	}
	how.Base, how.ReadOnly, how.Config.Suggestions = opts.base, opts.readOnly, cmp.Or(opts.suggestions, how.Config.Suggestions)
	return studio.OpenDraft(in, how)
}

// openFor is open for a review that is to end in a decision.
func (a *app) openFor(args []string, opts reviewOptions) (*studio.Session, error) {
	if err := a.prepareResult(opts.result, args); err != nil {
		return nil, err
	}
	session, err := a.open(args, opts)
	if err != nil {
		return nil, err
	}
	if err := opts.configure(session); err != nil {
		return nil, errors.Join(err, session.Close())
	}
	return session, nil
}

func (a *app) review(args []string, opts reviewOptions) error {
	session, err := a.openFor(args, opts)
	if err != nil {
		return err
	}
	defer session.Close()
	agent, err := opts.agent.forScreen(session.Config)
	if err != nil {
		return err
	}
	screen, err := tui.Open(session.Config)
	if err != nil {
		return err
	}
	defer screen.Close()
	err = screen.Review(session, tui.Options{Preset: opts.preset, Agent: agent, Name: opts.name, Notice: opts.notice})
	switch {
	case session.Decided == nil && err != nil:
		return err
	case errors.Is(err, tui.ErrCrashed):
		return fmt.Errorf("%w; redline log --result gives the decision", err)
	case session.Decided == nil:
		return a.undecided(errUndecided)
	case err != nil: // a decision stands, whatever went wrong after it
		a.say("warning: %v", err)
	}
	return a.conclude(session)
}
