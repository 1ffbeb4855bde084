package main

import (
	"errors"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"redline/core/connect/hook"
)

// exitHookFailed stands in for exitCannotRun, which an agent would take for a refusal of its plan.
const exitHookFailed exitCode = 1

func newHook(a *app) *cobra.Command {
	var printConfig bool
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(hook.Agents, "|"),
		Short: "Review a coding agent's plan from its hook",
		Long: `Hook is run by a coding agent when it has a plan. It opens the plan for review
through tmux, zellij, kitty or wezterm, and answers the agent: an approval with
your edits and notes, or your feedback.

With no terminal, a crash or no decision it never approves, and the agent asks
you in its own way. Its own errors exit with 1, since agents take 2 for a refusal.`,
		Example: `  redline hook claude --print-config
  redline hook claude < event.json`,
		ValidArgs: hook.Agents,
		Args:      cobra.ArbitraryArgs,
	}
	fail := func(_ *cobra.Command, err error) error {
		a.fail(err)
		return exitHookFailed
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := runHook(a, cmd, args, printConfig); err != nil {
			return fail(cmd, err)
		}
		return nil
	}
	cmd.SetFlagErrorFunc(fail)
	cmd.Flags().BoolVar(&printConfig, "print-config", false, "print the settings that register the hook with the agent")
	cmd.AddCommand(&cobra.Command{Use: hook.AttendCommand + " DIR", Hidden: true, Args: needs(1, 1), RunE: attend})
	return cmd
}

func runHook(a *app, cmd *cobra.Command, args []string, printConfig bool) error {
	if len(args) != 1 || !slices.Contains(hook.Agents, args[0]) {
		return errUsage(cmd)
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	h := hook.Hook{Agent: args[0], Executable: self, StateDir: a.stateDir}
	if printConfig {
		settings, file := h.Settings()
		a.say("merge this into %s", file)
		return a.printJSON(settings)
	}
	if isTerminal(a.in) {
		return errors.New("the agent runs this command, with its event on standard input; add --print-config to set that up")
	}
	ctx, stop := untilSignalled(cmd)
	defer stop()
	answer, err := h.Answer(ctx, a.in)
	if err != nil {
		a.say("%v", err)
	}
	return a.printJSON(answer)
}

func attend(cmd *cobra.Command, args []string) error {
	// Ctrl-C is for the screen, or for the editor that it has opened.
	signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	ctx, stop := signal.NotifyContext(cmd.Context(), syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	return hook.Attend(ctx, args[0])
}
