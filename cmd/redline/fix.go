package main

import (
	"context"
	"fmt"
	"sync"

	"github.com/spf13/cobra"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/session"
	"redline/core/session/fix"
	"redline/core/session/input"
)

func newFix(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "fix DRAFT [VERDICT...]",
		Short: "Have an agent draft a change for each finding, and print the verdict with them",
		Long: `Fix asks an agent for a change for each issue and suggestion that has none, and
prints the same verdict as JSON with the changes in it. redline DRAFT VERDICT then
shows each one on its finding. Nothing is approved, and no file is changed.

If the agent fails, the changes that had arrived are still printed. It exits with
2 only if none had.`,
		Example: `  redline fix draft.md verdict.md --agent claude > fixed.json
  redline fix draft.md verdict.md --with api.md --context spec.md`,
		Args: needs(1, -1),
	}
	flags := addAgentFlags(cmd)
	a.addWithFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runFix(a, cmd, args, flags) }
	a.formatFlag(cmd, "json")
	return cmd
}

func runFix(a *app, cmd *cobra.Command, args []string, flags *agentFlags) error {
	in, err := a.load(args)
	if err != nil {
		return err
	}
	survey, err := session.Look(in, args[0] == input.Stdin)
	if err != nil {
		return err
	}
	var calls []agent.Call
	opts, err := fixOptions(a, args[0], flags, &calls)
	if err != nil {
		return err
	}
	g := survey.Verdicts.Gathered
	for _, notice := range survey.Notices {
		a.say("%s", notice)
	}
	wanted := len(fix.Wanted(g.Findings))
	if wanted > 0 {
		a.say("asking %s to fix %s", opts.Agent.Name, text.Count(wanted, "finding"))
	}
	ctx, stop := untilSignalled(cmd)
	defer stop()
	result, err := fix.Draft(ctx, filesOf(survey.Docs), g.Findings, opts)
	a.recordCalls(args[0], in, calls, opts.Context)
	if ctx.Err() != nil {
		err = fmt.Errorf("fixing was stopped: %w", context.Cause(ctx))
	}
	if err != nil && len(result.Drafted) == 0 {
		return err
	}
	if err != nil {
		a.say("%s", text.VisibleLine(err.Error()))
		g.Warnings = append(g.Warnings, "some fixes may be missing: "+err.Error())
	}
	a.say("findings with a new change: %d of %d", wanted-len(fix.Wanted(result.Findings)), wanted)
	g.Findings = result.Findings
	return a.printAsVerdict(survey, g)
}

func fixOptions(a *app, draftPath string, flags *agentFlags, calls *[]agent.Call) (opts fix.Options, err error) {
	settings, err := settingsFor(draftPath)
	if err != nil {
		return opts, err
	}
	opts.Agent, err = flags.One(settings)
	if err != nil {
		return opts, err
	}
	var saying sync.Mutex // calls run side by side
	say := func(line string, ended ...agent.Call) {
		saying.Lock()
		defer saying.Unlock()
		*calls = append(*calls, ended...)
		a.say("%s", text.VisibleLine(line))
	}
	opts.Meter = agent.NewMeter(settings.Agent.Limits, 0, func(call agent.Call) {
		say(fmt.Sprintf("%s: a call for %s ended, %s", call.Agent, text.Count(len(call.Findings), "finding"), call.Usage), call)
	})
	opts.OnFix = func(d agent.Drafted) { say(d.Summary()) }
	opts.Context, err = flags.contextFiles()
	return opts, err
}
