package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/draft/lint"
	"redline/core/session/assist"
	"redline/core/session/input"
)

func newCritique(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "critique DRAFT",
		Short: "Have agents review a draft, and print their verdict",
		Long: `Critique sends the draft to up to three agents at once, and prints their findings
as one JSON verdict that redline DRAFT VERDICT reads. The strictest vote counts,
and it is no approval if a critic fails. Each agent's score, rationale and cost go
to standard error. Nothing is changed.

Repeat --agent or --agent-command for more agents; without either, the critics or
the default agent of your settings are asked. It exits with 2 only if none answers.`,
		Example: `  redline critique draft.md --agent claude > verdict.json
  redline critique draft.md --agent claude --role security --role operations
  redline critique draft.md --agent claude,codex,ollama:qwen3 --context spec.md`,
		Args: needs(1, 1),
	}
	flags := addAgentFlags(cmd)
	flags.addRoleFlag(cmd)
	a.addWithFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error { return runCritique(a, cmd, args[0], flags) }
	a.formatFlag(cmd, "json")
	return cmd
}

func runCritique(a *app, cmd *cobra.Command, path string, flags *agentFlags) error {
	in, err := a.load([]string{path})
	if err != nil {
		return err
	}
	request, err := critiqueRequest(in, flags)
	if err != nil {
		return err
	}
	settings, err := settingsFor(path)
	if err != nil {
		return err
	}
	critics, err := flags.Critics(settings)
	if err != nil {
		return err
	}
	meter := agent.NewMeter(settings.Agent.Limits, 0, nil)
	if err := meter.Check(); err != nil {
		return err
	}
	for _, critic := range critics {
		a.say("asking %s", critic.Name)
	}
	ctx, stop := untilSignalled(cmd)
	defer stop()
	panel := agent.AskPanel(ctx, meter, critics, request, func(_ int, o agent.Opinion) {
		a.say("%s: %s", o.Agent, o.Summary())
		if o.Err != nil {
			a.say("  %s", text.VisibleLine(o.Err.Error()))
		} else if o.Message != "" {
			a.say("  %s", text.VisibleLine(o.Message))
		}
	})
	var calls []agent.Call
	for _, o := range panel {
		calls = append(calls, agent.Call{Reply: o.Reply, Mode: agent.Critique, Err: o.Err})
	}
	a.recordCalls(path, in, calls, request.Context)
	saidSomething := func(o agent.Opinion) bool { return o.Verdict.Text != "" }
	switch {
	case ctx.Err() != nil:
		return fmt.Errorf("the critique was stopped: %w", context.Cause(ctx))
	case !slices.ContainsFunc(panel, saidSomething):
		return errors.New("no agent gave a critique, so there is no verdict")
	case len(panel) > 1 && panel.Tally()[panel.Consensus()] > 0:
		a.say("consensus: %s (%d of %d); strictest: %s", panel.Consensus(), panel.Tally()[panel.Consensus()], len(panel), panel.Status())
	}
	return a.printJSON(panel.Report())
}

// recordCalls keeps what some calls cost. If that fails, what was paid for is still printed.
func (a *app) recordCalls(path string, in input.Input, calls []agent.Call, context []text.File) {
	opts, err := a.sessionOptions(path, "")
	if err == nil {
		err = assist.Record(in.Files[0], opts, calls, context)
	}
	if err != nil {
		a.say("the calls are not recorded: %v", err)
	}
}

func critiqueRequest(in input.Input, flags *agentFlags) (r agent.Request, err error) {
	// An agent is told no more of a path than tells the files apart.
	for _, doc := range in.Docs {
		if name, err := filepath.Rel(filepath.Dir(in.Files[0].Name), doc.Name); err == nil {
			doc.Name = filepath.ToSlash(name)
		}
		r.Checks = append(r.Checks, lint.Check(doc, lint.Options{})...)
	}
	r.Files = filesOf(in.Docs)
	r.Context, err = flags.contextFiles()
	return r, err
}
