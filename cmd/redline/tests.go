package main

import (
	"context"
	"errors"
	"io/fs"

	"github.com/spf13/cobra"

	"redline/core/session/input"
	"redline/core/session/suite"
	"redline/tui"
	"redline/tui/panel/scaffold"
)

type testsOptions struct {
	python string
	agent  *agentFlags
}

func newTests(a *app) *cobra.Command {
	var opts testsOptions
	cmd := &cobra.Command{
		Use:   "tests DRAFT [TESTS...]",
		Short: "Step through what is wrong with a design's tests, on screen",
		Long: `Show Python, Go or TypeScript test files with their errors, and the design's
scenario for each. Complete an unwritten test by typing one line, accept a repair,
edit, waive the scenario, or ask an agent. Each change is validated at once, and
nothing is written until you have seen the diff.

TESTS are files or folders. Without any, the design's own test file is used, and
is generated if it does not exist. Quit at any time; the same command resumes.

The exit code is 0 if the tests on disk are valid, and 1 if not.`,
		Example: `  redline tests design.md
  redline tests design.md tests/
  redline tests design.md --agent claude`,
		Args: needs(1, -1),
		RunE: func(cmd *cobra.Command, args []string) error {
			return runTests(cmd.Context(), a, args[0], args[1:], opts)
		},
	}
	addPythonFlag(cmd, &opts.python)
	opts.agent = addAgentFlags(cmd)
	return cmd
}

func runTests(ctx context.Context, a *app, path string, paths []string, opts testsOptions) error {
	design, err := input.Read(a.in, path)
	if err != nil {
		return err
	}
	how, err := a.sessionOptions(path, opts.python)
	if err != nil {
		return err
	}
	agent, err := opts.agent.forScreen(how.Config)
	if err != nil {
		return err
	}
	tests, err := suite.Survey(ctx, design, paths, how)
	if err != nil {
		return err
	}
	screen, err := tui.Open(how.Config)
	if err != nil {
		return err
	}
	defer screen.Close()
	if tests, err = screen.Tests(tests, scaffold.Options{Paths: paths, Agent: &agent, Session: how}); err != nil {
		return err
	}
	return concludeTests(ctx, a, tests)
}

// concludeTests judges the files as they are on disk, whatever the screen showed.
func concludeTests(ctx context.Context, a *app, tests *suite.Suite) error {
	report, err := tests.OnDisk(ctx)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		a.say("%v; the same command resumes", err)
	case err != nil:
		return err
	case report.Valid():
		a.say("the tests on disk are valid; real tests: %d, waived: %d", report.RealCount, report.WaivedCount)
		return nil
	default:
		a.say("the tests on disk are not valid; real tests: %d, errors: %d; the same command resumes", report.RealCount, len(report.Result().Errors))
	}
	return exitCheckFailed
}
