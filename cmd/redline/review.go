package main

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/session"
	"redline/tui"
)

type reviewOptions struct {
	pipelineOptions
	name, notice              string // for a draft from a folder or an agent
	base, suggestions, python string
	readOnly, fix             bool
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

DRAFT may be - for standard input. A folder alone lists its drafts; a folder with a
verdict is one review of its Markdown files. With no VERDICT, one that lies beside
the draft is used.

Exit status: 0 approved, 10 sent back, 11 rejected, 12 undecided, 2 could not run.`,
		Example: `  redline draft.md verdict.md
  redline draft.md verdict.md --fix --agent claude
  redline spec.md analysis.md --with plan.md --with tasks.md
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
			if text.IsFolder(args[0]) && len(args) == 1 && len(a.with) == 0 {
				return a.reviewFolder(args, opts)
			}
			return a.review(args, opts)
		},
	}
	cmd.Flags().StringVar(&opts.base, "base", "", "show the changes since `FILE` or a git revision, to keep or revert")
	addSuggestionsFlag(cmd, &opts.suggestions)
	opts.addFlags(cmd)
	a.addForceFlag(cmd)
	a.addWithFlag(cmd)
	cmd.Flags().BoolVar(&opts.fix, "fix", false, "have the agent draft a fix for every open finding, on opening")
	opts.agent = addAgentFlags(cmd)
	opts.agent.addRoleFlag(cmd)
	addPythonFlag(cmd, &opts.python)
	// An agent's plan is reviewed as a copy in the state folder. These say what the copy cannot.
	cmd.Flags().StringVar(&a.settingsFrom, "settings-from", "", "take the repository's settings from `DIR`")
	cmd.Flags().StringVar(&opts.notice, "notice", "", "say `TEXT` on opening")
	cmd.Flags().Lookup("settings-from").Hidden = true
	cmd.Flags().Lookup("notice").Hidden = true
	return cmd
}

// open begins or resumes the review of the arguments DRAFT [VERDICT...].
func (a *app) open(args []string, opts reviewOptions) (*session.Session, error) {
	in, err := a.load(args)
	if err != nil {
		return nil, err
	}
	how, err := a.sessionOptions(args[0], opts.python)
	if err != nil {
		return nil, err
	}
	how.Base, how.ReadOnly, how.Config.Suggestions = opts.base, opts.readOnly, cmp.Or(opts.suggestions, how.Config.Suggestions)
	return session.Open(in, how)
}

// openFor is open for a review that is to end in a decision.
func (a *app) openFor(args []string, opts reviewOptions) (*session.Session, error) {
	if err := a.prepareResult(opts.result, slices.Concat(args, a.with)); err != nil {
		return nil, err
	}
	s, err := a.open(args, opts)
	if err != nil {
		return nil, err
	}
	if err := opts.configure(s); err != nil {
		return nil, errors.Join(err, s.Close())
	}
	return s, nil
}

func (a *app) review(args []string, opts reviewOptions) error {
	s, err := a.openFor(args, opts)
	if err != nil {
		return err
	}
	defer s.Close()
	agent, err := opts.agent.forScreen(s.Config)
	if err != nil {
		return err
	}
	screen, err := tui.Open(s.Config)
	if err != nil {
		return err
	}
	defer screen.Close()
	err = screen.Review(s, tui.Options{Preset: opts.preset, Agent: agent, FixAll: opts.fix, Name: opts.name, Notice: opts.notice})
	switch {
	case s.Review().Decided == nil && err != nil:
		return err
	case errors.Is(err, tui.ErrCrashed):
		return fmt.Errorf("%w; redline log --result gives the decision", err)
	case s.Review().Decided == nil:
		return a.undecided(errUndecided)
	case err != nil: // a decision stands, whatever went wrong after it
		a.say("warning: %v", err)
	}
	return a.conclude(s)
}
