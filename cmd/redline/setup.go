package main

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/connect/hook"
	"redline/core/connect/setup"
)

type setupOptions struct{ yes, remove bool }

func newSetup(a *app) *cobra.Command {
	var opts setupOptions
	cmd := &cobra.Command{
		Use:   "setup [" + strings.Join(hook.Agents, "|") + "]",
		Short: "Connect a coding agent, or report what is connected",
		Long: `Setup adds redline's plan hook, its MCP server and a skill to an agent's settings.
It shows the exact change and asks first. Everything else in the files is kept.

With no agent it reports which are installed and connected, and whether a review
could open from this terminal.`,
		Example: `  redline setup
  redline setup claude
  redline setup codex --remove --yes`,
		ValidArgs: hook.Agents,
		Args:      needs(0, 1),
		RunE:      func(cmd *cobra.Command, args []string) error { return runSetup(a, cmd, args, opts) },
	}
	cmd.Flags().BoolVarP(&opts.yes, "yes", "y", false, "make the change without asking")
	cmd.Flags().BoolVar(&opts.remove, "remove", false, "take out what setup added")
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func runSetup(a *app, cmd *cobra.Command, args []string, opts setupOptions) error {
	self, err := a.program()
	if err != nil {
		return err
	}
	if len(args) == 0 && opts == (setupOptions{}) {
		return a.report(setup.Survey(self))
	}
	if len(args) == 0 || !slices.Contains(hook.Agents, args[0]) {
		return fmt.Errorf("name one of %s; any other agent can run redline mcp as a server", strings.Join(hook.Agents, ", "))
	}
	if a.format != "" {
		return errors.New("--format is for the report, which setup gives when no agent is named")
	}
	connection := setup.Connection{Program: self, Agent: args[0]}
	makePlan, outcome := connection.Add, "connected"
	if opts.remove {
		makePlan, outcome = connection.Remove, "not connected"
	}
	plan, err := makePlan()
	if err != nil {
		return fmt.Errorf("%w; nothing was changed", err)
	}
	if plan.IsEmpty() {
		a.say("nothing to change: %s is %s", args[0], outcome)
	} else if err := carryOut(a, cmd, plan, opts.yes); err != nil {
		return err
	} else {
		a.say("done: %s is %s", args[0], outcome)
	}
	for _, step := range plan.Steps {
		a.say("%s", step)
	}
	if _, err := self.Terminal("."); err != nil && !opts.remove {
		a.say("a review could not open from here yet: %v", err)
	}
	return nil
}

func carryOut(a *app, cmd *cobra.Command, plan setup.Plan, yes bool) error {
	if err := a.print(plan.Diff(), ""); err != nil {
		return err
	}
	if yes {
		return plan.Apply()
	}
	fmt.Fprint(a.err, "Make these changes? [y/N] ")
	answer, err := bufio.NewReader(a.in).ReadString('\n')
	if err != nil {
		fmt.Fprintln(a.err)
	}
	if !slices.Contains([]string{"y", "yes"}, strings.ToLower(strings.TrimSpace(answer))) {
		return fmt.Errorf("nothing was changed; answer y, or give %s --yes", cmd.CommandPath())
	}
	return plan.Apply()
}
