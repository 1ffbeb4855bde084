package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/agent"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/session/suite"
	"redline/core/sys/config"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
)

type scaffoldOptions struct {
	write, partial bool
	output, python string
	language       string
	waive          []string
	agent          *agentFlags
}

func newScaffold(a *app) *cobra.Command {
	var opts scaffoldOptions
	cmd := &cobra.Command{
		Use:   "scaffold DRAFT",
		Short: "Write tests from a design's scenarios, in Python, Go or TypeScript",
		Long: `Print a test for each scenario of a design: the rows of its test tables, its
Given/When/Then items, Scenario blocks, acceptance criteria and Gherkin. One that
gives a call and a result becomes a real test. One in prose becomes a test that
fails and says what is missing; an agent can be asked to write those.

--write adds the missing scenarios to the design's test file, if their tests are
all valid, and keeps the tests that are there. The exit code is 1 while any test
is unwritten, invalid or stale.`,
		Example: `  redline scaffold design.md
  redline scaffold spec.md --lang go --write --partial
  redline scaffold design.md --write --waive '040=measured in CI'
  redline scaffold design.md --write --agent claude`,
		Args: needs(1, 1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx, stop := untilSignalled(cmd)
			defer stop()
			opts.write = opts.write || opts.partial || opts.output != ""
			return runScaffold(ctx, a, args[0], opts)
		},
	}
	cmd.Flags().BoolVar(&opts.write, "write", false, "add the tests to the design's test file instead of printing them")
	cmd.Flags().BoolVar(&opts.partial, "partial", false, "write the file even if some tests are unwritten; they fail until completed")
	cmd.Flags().StringVarP(&opts.output, "output", "o", "", "write to `FILE`, not to the test file that the design names")
	cmd.Flags().StringVar(&opts.language, "lang", "", "write the tests in `LANGUAGE`: "+strings.Join(scaffold.Languages(), ", ")+" (default: the design's, then the project's)")
	cmd.Flags().StringArrayVar(&opts.waive, "waive", nil, "make a scenario a skipped test that says why, as `ID=REASON`; can be repeated")
	addPythonFlag(cmd, &opts.python)
	opts.agent = addAgentFlags(cmd)
	a.formatFlag(cmd, "text", "json")
	return cmd
}

func runScaffold(ctx context.Context, a *app, path string, opts scaffoldOptions) error {
	if opts.language != "" && !slices.Contains(scaffold.Languages(), opts.language) {
		return fmt.Errorf("tests cannot be written in %q; --lang takes %s", opts.language, strings.Join(scaffold.Languages(), ", "))
	}
	waivers, err := readWaivers(opts.waive)
	if err != nil {
		return err
	}
	draft, err := input.Read(a.in, path)
	if err != nil {
		return err
	}
	doc, err := markdown.ParseFile(draft)
	if err != nil {
		return err
	}
	plan := scaffold.New(new(design.Read(doc)), scaffold.Options{Language: opts.language, Draft: path, TestFile: opts.output})
	if unfit := plan.Unfit(); unfit != nil {
		return printScaffold(a, plan.Report(scaffold.Empty("")), opts, fmt.Errorf("%s: %w", draft.Name, unfit))
	}
	settings, err := settingsFor(path)
	if err != nil {
		return err
	}
	opts.python = cmp.Or(opts.python, settings.Python)
	var calls []agent.Call
	escalation, err := escalationOf(a, draft, settings, opts, func(call agent.Call) { calls = append(calls, call) })
	if err != nil {
		return err
	}
	before, old, err := existingTests(ctx, plan, opts)
	if err != nil {
		return err
	}
	result, err := plan.Generate(ctx, opts.python, before, waivers...)
	if err != nil {
		return err
	}
	if result.Unchecked != nil {
		a.say("the tests were not validated: %v", result.Unchecked)
	}
	var stopped error
	if escalation != nil && result.Unchecked == nil {
		escalation.Keep = &before
		result, stopped = plan.Escalate(ctx, result, *escalation)
		a.recordCalls(path, input.Input{Files: []text.File{draft}}, calls, escalation.Context[1:])
		explainEscalation(a, result)
	}
	report := plan.Report(result)
	if opts.write && ctx.Err() == nil {
		if report.Written, err = writeTests(a, before, result, old, opts.partial); err != nil {
			return err
		}
	}
	if report.Written != "" && len(waivers) > 0 {
		recordWaivers(a, path, plan, result.File().File, waivers)
	}
	return printScaffold(a, report, opts, stopped)
}

// recordWaivers keeps who waived what. If that fails, the reasons are still in the test file.
func recordWaivers(a *app, draftPath string, plan *scaffold.Plan, written text.File, waivers []scaffold.Waiver) {
	opts, err := a.sessionOptions(draftPath, "")
	if err == nil {
		err = suite.RecordWaivers(plan, written, waivers, opts)
	}
	if err != nil {
		a.say("the waivers are not recorded: %v", err)
	}
}

func readWaivers(flags []string) (waivers []scaffold.Waiver, err error) {
	for _, flag := range flags {
		id, reason, found := strings.Cut(flag, "=")
		if !found {
			return nil, fmt.Errorf("--waive %s gives no reason; write it as ID=REASON", flag)
		}
		waivers = append(waivers, scaffold.Waiver{ID: strings.TrimSpace(id), Reason: reason})
	}
	return waivers, nil
}

// existingTests checks the file that --write adds to. old is nil if there is none.
func existingTests(ctx context.Context, plan *scaffold.Plan, opts scaffoldOptions) (before scaffold.Result, old *text.File, err error) {
	if !opts.write {
		return scaffold.Empty(plan.TestFile()), nil, nil
	}
	path, err := plan.Locate()
	if err != nil {
		return before, nil, fmt.Errorf("%w with --output", err)
	}
	file, err := text.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return scaffold.Empty(path), nil, plan.MayWrite(text.File{Name: path})
	}
	if err != nil {
		return before, nil, err
	}
	if err := plan.MayWrite(file); err != nil {
		return before, nil, err
	}
	if strings.TrimSpace(file.Text) == "" { // which Go cannot parse
		before = scaffold.Empty(path)
		before.Files[0].File = file
		return before, &file, nil
	}
	before, err = plan.Check(ctx, opts.python, file)
	return before, &file, err
}

func explainEscalation(a *app, result scaffold.Result) {
	for _, reason := range result.Dropped {
		a.say("an answer was dropped: %s", text.VisibleLine(reason))
	}
	if step := result.NextStep(); step != "" {
		a.say("next, run `redline tests` and %s", text.VisibleLine(step))
	}
}

// escalationOf is nil unless the person asked for an agent.
func escalationOf(a *app, draft text.File, settings config.Config, opts scaffoldOptions, observe func(agent.Call)) (*scaffold.Escalation, error) {
	if opts.agent.IsEmpty() {
		return nil, nil
	}
	chosen, err := opts.agent.One(settings)
	if err != nil {
		return nil, err
	}
	files, err := opts.agent.contextFiles()
	turn, meter := 0, agent.NewMeter(settings.Agent.Limits, 0, observe)
	ask := func(ctx context.Context, request agent.Request) (agent.Reply, error) {
		if err := meter.Check(); err != nil {
			return agent.Reply{}, err
		}
		turn++
		a.say("asking %s, attempt %d of %d; errors to fix: %d", chosen.Name, turn, scaffold.MaxAttempts, len(request.Findings))
		reply, err := chosen.Ask(ctx, meter, request)
		if reply.Message != "" {
			a.say("%s: %s", chosen.Name, text.VisibleLine(reply.Message))
		}
		if reply.Usage.CostUSD != nil {
			a.say("cost so far: $%.4f", meter.Spent())
		}
		return reply, err
	}
	return &scaffold.Escalation{Python: opts.python, Ask: ask, Context: append([]text.File{draft}, files...)}, err
}

// writeTests gives the path of the file if it wrote one.
func writeTests(a *app, before, result scaffold.Result, old *text.File, partial bool) (string, error) {
	file := result.File()
	switch {
	case file.Text == before.File().Text:
		a.say("%s has a test for every scenario; nothing to add", file.Name)
		return "", nil
	case !partial && !result.AddsOnlyValid(before):
		a.say("%s was not written, since not all of the new tests are valid; --partial writes it as it is", file.Name)
		return "", nil
	}
	if err := os.MkdirAll(filepath.Dir(file.Name), 0o777); err != nil {
		return "", fmt.Errorf("cannot make the folder for %s: %w", file.Name, err)
	}
	if err := store.Write(file.Name, old, file.Text); err != nil {
		return "", err
	}
	a.say("wrote %s; tests added: %d", file.Name, len(file.Tests)-len(before.File().Tests))
	if waived := result.WaivedCount - before.WaivedCount; waived > 0 {
		a.say("scenarios waived: %d", waived)
	}
	return file.Name, nil
}

func printScaffold(a *app, report scaffold.Report, opts scaffoldOptions, stopped error) error {
	if stopped != nil {
		report.Error = stopped.Error()
		a.say("%v", stopped)
	}
	checked := report.Validation
	var err error
	if a.format == "json" {
		err = a.printJSON(report)
	} else if report.Source != "" {
		if !opts.write {
			err = a.print(report.Source, "")
		}
		fmt.Fprint(a.err, text.Visible(checked.Text()))
		if !checked.IsValid {
			a.say("real tests: %d, waived: %d, unwritten or invalid: %d; complete or update them with `redline tests`, or ask an agent with --agent",
				checked.RealCount, checked.WaivedCount, checked.StubCount)
		}
	}
	if err == nil && !checked.IsValid {
		return exitCheckFailed
	}
	return err
}
