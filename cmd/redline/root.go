package main

import (
	"errors"

	"github.com/spf13/cobra"
)

func newRoot(a *app) *cobra.Command {
	root := newReview(a)
	root.SilenceErrors, root.SilenceUsage = true, true
	root.SetFlagErrorFunc(mistypedFlag)
	root.PersistentFlags().StringVar(&a.stateDir, "state-dir", "", "keep the record of reviews in `DIR` (default $XDG_STATE_HOME/redline)")
	root.SetHelpCommand(newHelp(a))
	root.AddCommand(
		newExport(a),
		newApply(a),
		newFindings(a),
		newCritique(a),
		newFix(a),
		newHook(a),
		newSetup(a),
		newMCP(a),
		newWait(a),
		newGate(a),
		newLog(a),
		newStats(a),
		newLint(a),
		newScaffold(a),
		newValidate(a),
		newTests(a),
	)
	return root
}

func run(args []string, a *app) int {
	root := newRoot(a)
	root.Version = buildVersion()
	root.SetArgs(args)
	root.SetIn(a.in)
	root.SetOut(a.out)
	root.SetErr(a.err)
	err := root.Execute()
	var code exitCode
	if err != nil && !errors.As(err, &code) {
		a.fail(err)
		code = exitCannotRun
	}
	return int(code)
}
