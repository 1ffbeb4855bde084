package main

import (
	"errors"
	"os"
	"os/exec"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/connect/hook"
	"redline/core/connect/launch"
	"redline/core/connect/setup"
	"redline/core/session/store"
)

// exitHookFailed stands in for exitCannotRun, which an agent would take for a refusal of its plan.
const exitHookFailed exitCode = 1

func newHook(a *app) *cobra.Command {
	var printConfig bool
	cmd := &cobra.Command{
		Use:   "hook " + strings.Join(hook.Agents, "|"),
		Short: "Review a coding agent's plan from its hook",
		Long: `Hook is run by a coding agent when it has a plan. It opens the plan for review
through redline wait, your launcher, tmux, zellij, kitty or wezterm, and answers
the agent: an approval with your edits and notes, or your feedback. To register
it with the agent, run redline setup.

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
	cmd.AddCommand(&cobra.Command{Use: launch.AttendCommand + " DIR", Hidden: true, Args: needs(1, 1), RunE: attend})
	return cmd
}

func runHook(a *app, cmd *cobra.Command, args []string, printConfig bool) error {
	if len(args) != 1 || !slices.Contains(hook.Agents, args[0]) {
		return errUsage(cmd)
	}
	self, err := a.program()
	if err != nil {
		return err
	}
	if printConfig {
		settings, file := setup.Connection{Program: self, Agent: args[0]}.HookSettings()
		a.say("merge this into %s", file)
		return a.printJSON(settings)
	}
	if isTerminal(a.in) {
		return errors.New("the agent runs this command, with its event on standard input; run redline setup to arrange that")
	}
	ctx, stop := untilSignalled(cmd)
	defer stop()
	answer, err := hook.Hook{Program: self, Agent: args[0]}.Answer(ctx, a.in)
	if err != nil {
		a.say("%v", err)
	}
	return a.printJSON(answer)
}

// program is how an agent or a new terminal runs this redline. The name on PATH
// is preferred, since the file that it links to may move with each upgrade.
func (a *app) program() (launch.Program, error) {
	self, err := os.Executable()
	if err != nil {
		return launch.Program{}, err
	}
	onPath, err := exec.LookPath("redline")
	if err == nil && store.RealPath(onPath) == store.RealPath(self) {
		self = onPath
	}
	if a.stateDir == "" {
		return launch.Program{Executable: self}, nil
	}
	state, err := store.Dir(a.stateDir)
	return launch.Program{Executable: self, StateDir: state}, err
}

func attend(cmd *cobra.Command, args []string) error {
	ctx, stop := whileAttending(cmd.Context())
	defer stop()
	return launch.Attend(ctx, args[0])
}
