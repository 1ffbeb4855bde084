// Package validate tells real pytest tests from stubs. It follows each test
// through its syntax tree, without running it, and asks whether any check that
// is reached can fail because of the code under test.
//
// Start at judge.go, which sets a test up as pytest would. statement.go,
// expression.go and call.go follow it, with the values of value.go.
// tautology.go and compare.go know what holds by its form, and evidence.go
// turns the checks that were met into a verdict.
package validate

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/finding/diagnostic"
	"redline/core/testgen/design"
	"redline/core/testgen/python"
)

// The rules. The Subject of a MissingImport is the name, and that of a
// MissingScenario is the scenario's ID.
const (
	SyntaxError     = "syntax-error"
	MissingImport   = "missing-import"
	MissingScenario = "missing-scenario"
	NoTests         = "no-tests"
	Empty           = "empty-test"
	Unwritten       = "unwritten"
	NeverRuns       = "never-runs"
	Shadowed        = "shadowed-test"
	AlwaysTrue      = "always-true"
	ChecksItself    = "checks-itself"
	CheckLost       = "check-lost"
	NoCheck         = "no-check"
	PassesHollow    = "passes-hollow"
)

// Checker validates test files. Its zero value is ready to use.
type Checker struct {
	Python   string                // the program; python3 if empty
	Design   *design.Design        // if set, each of its scenarios needs a test
	Progress func(done, total int) // if set, called after each file, one call at a time
}

// Report is what was found, with the files in the order given.
type Report struct {
	Files     []File
	StubCount int
	RealCount int
}

// File is a checked file, with its findings and tests in the order of its text.
type File struct {
	text.File
	Findings []finding.Finding
	Tests    []Test
}

// Test is a test function.
type Test struct {
	Name     string    // name or Class::name
	Span     text.Span // from def to the end of its body, without decorators
	Real     bool      // false for a stub of any kind
	Scenario string    // the ID of the design's scenario that it stands for, if any
	Covers   []string  // Scenario, and any others that it names
}

// Result is a report in the JSON of the contract.
type Result struct {
	diagnostic.Report
	StubCount int `json:"stub_count"`
	RealCount int `json:"real_test_count"`
}

// Result is the report, ready to print.
func (r Report) Result() Result {
	files := make([]diagnostic.File, len(r.Files))
	for i, file := range r.Files {
		files[i] = diagnostic.File{File: file.File, Findings: file.Findings}
	}
	return Result{Report: diagnostic.New(files...), StubCount: r.StubCount, RealCount: r.RealCount}
}

// Valid reports whether there are no errors; there may be warnings.
func (r Report) Valid() bool {
	return !slices.ContainsFunc(r.Files, func(f File) bool { return slices.ContainsFunc(f.Findings, finding.Finding.IsError) })
}

// Check validates the files and runs none of them. It fails if Python cannot be
// run, or if a file has more than finding.Max findings.
func (c Checker) Check(ctx context.Context, files []text.File) (Report, error) {
	report := Report{Files: make([]File, len(files))}
	plan := newCoverage(c.Design)
	done, parsed := 0, true
	err := python.Parse(ctx, c.Python, files, func(i int, tree python.Tree) {
		report.Files[i] = checkFile(files[i], tree, plan)
		parsed = parsed && tree.Root != nil
		if done++; c.Progress != nil {
			c.Progress(done, len(files))
		}
	})
	if err != nil {
		return Report{}, err
	}
	if parsed && len(files) > 0 { // otherwise the missing tests may be in the broken file
		plan.reportMissing(report.Files)
	}
	for _, file := range report.Files {
		if len(file.Findings) > finding.Max {
			return Report{}, fmt.Errorf("%s: %w", file.Name, finding.ErrTooMany)
		}
	}
	report.finish()
	return report, nil
}

// finish orders and identifies the findings, and counts the tests.
func (r *Report) finish() {
	r.RealCount, r.StubCount = 0, 0
	for _, file := range r.Files {
		slices.SortStableFunc(file.Findings, func(a, b finding.Finding) int { return cmp.Compare(a.Place.Start, b.Place.Start) })
		finding.Identify(file.Findings)
		for _, test := range file.Tests {
			if test.Real {
				r.RealCount++
			} else {
				r.StubCount++
			}
		}
	}
}

func checkFile(source text.File, tree python.Tree, plan *coverage) File {
	file := File{File: source}
	if len(source.Encoding) == len("\xff\xfe") {
		file.add("", problem{rule: SyntaxError, place: text.LineAt(source.Text, 0), message: "Python cannot read UTF-16. Save the file as UTF-8."})
	}
	if tree.Root == nil {
		file.add("", problem{rule: SyntaxError, place: tree.Place, message: "Python cannot parse this: " + strings.TrimSuffix(tree.Problem, ".") + ". Correct the syntax."})
		return file
	}
	module := readModule(source, tree.Root)
	for _, test := range module.tests {
		scenario, covers := "", plan.scenariosOf(test.def)
		if len(covers) > 0 {
			scenario = covers[0]
		}
		problems := module.judge(test, scenario != "")
		file.add(test.name, problems...)
		isStub := slices.ContainsFunc(problems, func(p problem) bool { return !p.warning })
		file.Tests = append(file.Tests, Test{Name: test.name, Span: test.def.Span, Real: !isStub, Scenario: scenario, Covers: covers})
	}
	module.missingImports(file.add)
	if len(file.Tests) == 0 && !module.inherits && plan == nil {
		file.add("", problem{rule: NoTests, warning: true, message: "No tests are defined here. Start the name of each test function with test."})
	}
	return file
}

// problem is a finding before it is given to a test.
type problem struct {
	rule, message, subject string
	place                  text.Span
	warning                bool
}

func (f *File) add(test string, problems ...problem) {
	for _, p := range problems {
		severity := finding.Blocking
		if p.warning {
			severity = finding.Minor
		}
		f.Findings = append(f.Findings, finding.Finding{
			Source: finding.FromDraft, Kind: finding.Check, Severity: severity,
			Checker: finding.Checker{Rule: p.rule, Test: test, Subject: p.subject}, Place: finding.Location{File: f.Name, Span: p.place}, Title: p.message,
		})
	}
}
