package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding/diagnostic"
	"redline/core/session/input"
	"redline/core/sys/config"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
	"redline/core/testgen/validate"
)

type validateOptions struct {
	design, python string
	run            bool
	timeout        time.Duration
}

func newValidate(a *app) *cobra.Command {
	var opts validateOptions
	cmd := &cobra.Command{
		Use:   "validate TESTS...",
		Short: "Find the tests that prove nothing",
		Long: `Check Python, Go, TypeScript and JavaScript test files, or those in folders, for
syntax errors and stubs: tests that are empty, always fail, never run, always
pass, or check only what they set up themselves. With --lld, each scenario of
the design needs a test that is up to date, or a waiver.

No test is executed unless --run is given. The exit code is 1 if there are
errors, and 0 if there are only warnings.`,
		Example: `  redline validate tests/
  redline validate size_test.go src/size.test.ts
  redline validate --lld design.md --run tests/test_sizes.py`,
		Args: needs(1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			ctx, stop := untilSignalled(cmd)
			defer stop()
			report, err := runValidate(ctx, a, paths, opts)
			if err != nil {
				return err
			}
			result := report.Result()
			err = a.printDiagnostics(cmd, result.Report, result)
			if isTerminal(a.err) {
				a.say("real tests: %d, stubs: %d, waived: %d", result.RealCount, result.StubCount, result.WaivedCount)
			}
			if slices.ContainsFunc(result.Errors, func(e diagnostic.Entry) bool { return e.Rule == inspect.Unreadable }) {
				return errors.New("not every file could be checked; the errors marked unreadable say why")
			}
			return err
		},
	}
	cmd.Flags().StringVar(&opts.design, "lld", "", "require a test for each scenario of the design in `DRAFT`")
	addPythonFlag(cmd, &opts.python)
	cmd.Flags().BoolVar(&opts.run, "run", false, "also run Python tests against hollow stand-ins for the design's modules")
	cmd.Flags().DurationVar(&opts.timeout, "timeout", time.Minute, "the time limit of --run")
	a.diagnosticFlag(cmd)
	return cmd
}

func runValidate(ctx context.Context, a *app, paths []string, opts validateOptions) (validate.Report, error) {
	checker, err := testChecker(a, opts)
	if err != nil {
		return validate.Report{}, err
	}
	paths, err = validate.Find(paths)
	if err != nil {
		return validate.Report{}, err
	}
	files := make([]text.File, len(paths))
	checker.Unread = map[string]error{}
	for i, path := range paths {
		files[i], err = input.Read(a.in, path)
		if err != nil {
			files[i].Name, checker.Unread[path] = path, err
		}
	}
	if len(checker.Unread) == len(paths) {
		return validate.Report{}, checker.Unread[paths[0]]
	}
	status := func(string) {}
	if isTerminal(a.err) {
		status = func(line string) { fmt.Fprint(a.err, "\r\x1b[K", line) }
		defer status("")
	}
	status("Reading tests")
	checker.Progress = func(done, total int) { status(fmt.Sprintf("Checked %d of %d files", done, total)) }
	report, err := checker.Check(ctx, files)
	if err == nil && opts.run {
		status("Running the tests against hollow stand-ins")
		err = checker.Run(ctx, &report, opts.timeout)
	}
	return report, err
}

func testChecker(a *app, opts validateOptions) (validate.Checker, error) {
	settings, err := config.Load(".")
	checker := validate.Checker{Python: cmp.Or(opts.python, settings.Python)}
	if err != nil || opts.design == "" {
		return checker, err
	}
	file, err := input.Read(a.in, opts.design)
	if err != nil {
		return checker, err
	}
	doc, err := markdown.ParseFile(file)
	if err != nil {
		return checker, err
	}
	if checker.Design = new(design.Read(doc)); len(checker.Design.Scenarios) == 0 {
		a.say("%s has no test scenarios, so none is required of the tests", file.Name)
	}
	return checker, nil
}
