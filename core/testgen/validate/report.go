package validate

import (
	"cmp"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/finding/diagnostic"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
)

// Report is what was found, with the files in the order given. Each test is in one of its counts.
type Report struct {
	Files       []File
	StubCount   int
	RealCount   int
	WaivedCount int
}

// File is a checked file, with its findings and tests in the order of its text.
type File struct {
	text.File
	Findings []finding.Finding
	Tests    []Test
}

// Test is one test of a file.
type Test struct {
	Name   string    // name, Class::name, or a TypeScript test's own title
	Span   text.Span // from its keyword to the end of its body, without decorators
	Real   bool      // false for a stub of any kind, and for a waived test
	Waived string    // the reason that it gives for being skipped on purpose, if it is
	Covers []string  // the IDs of the design's scenarios that it names
}

// Scenario is the ID of the scenario that the test stands for, if any.
func (t Test) Scenario() string { return cmp.Or(t.Covers...) }

// Result is a report in the JSON of the contract.
type Result struct {
	diagnostic.Report
	StubCount   int `json:"stub_count"`
	RealCount   int `json:"real_test_count"`
	WaivedCount int `json:"waived_count"`
}

// Result is the report, ready to print.
func (r Report) Result() Result {
	files := make([]diagnostic.File, len(r.Files))
	for i, file := range r.Files {
		files[i] = diagnostic.File{File: file.File, Findings: file.Findings}
	}
	return Result{Report: diagnostic.New(files...), StubCount: r.StubCount, RealCount: r.RealCount, WaivedCount: r.WaivedCount}
}

// Valid reports whether there are no errors; there may be warnings.
func (r Report) Valid() bool {
	return !slices.ContainsFunc(r.Files, func(f File) bool { return slices.ContainsFunc(f.Findings, finding.Finding.IsError) })
}

// finish orders and identifies the findings, and counts the tests.
func (r *Report) finish() {
	r.RealCount, r.StubCount, r.WaivedCount = 0, 0, 0
	for _, file := range r.Files {
		slices.SortStableFunc(file.Findings, func(a, b finding.Finding) int { return cmp.Compare(a.Place.Start, b.Place.Start) })
		finding.Identify(file.Findings)
		for _, test := range file.Tests {
			switch {
			case test.Waived != "":
				r.WaivedCount++
			case test.Real:
				r.RealCount++
			default:
				r.StubCount++
			}
		}
	}
}

// newFile turns what an inspector saw into findings. There is a link for each test.
func newFile(source text.File, seen inspect.File, links []link) File {
	file := File{File: source}
	for i, test := range seen.Tests {
		file.addTest(test, links[i])
	}
	for _, p := range seen.Problems {
		file.add(p)
	}
	return file
}

func (f *File) addTest(seen inspect.Test, link link) {
	test := Test{Name: seen.Name, Span: seen.Span, Covers: link.covers}
	if link.stale != "" {
		f.add(inspect.Problem{Rule: Stale, Test: test.Name, Subject: test.Scenario(), Place: inspect.FirstLine(f.Text, test.Span), Message: link.stale})
	}
	if seen.Skipped {
		test.Waived, _ = design.ReadWaiver(seen.Extent.Of(f.Text))
	}
	if test.Waived == "" {
		test.Real = true
		for _, p := range seen.Problems {
			p.Test = test.Name
			p.Warning = p.Warning || p.Tolerated && test.Scenario() == ""
			test.Real = test.Real && p.Warning
			f.add(p)
		}
	}
	f.Tests = append(f.Tests, test)
}

func (f *File) add(p inspect.Problem) {
	severity := finding.Blocking
	if p.Warning {
		severity = finding.Minor
	}
	f.Findings = append(f.Findings, finding.Finding{
		Source: finding.FromDraft, Kind: finding.Check, Severity: severity, Title: p.Message,
		Checker: finding.Checker{Rule: p.Rule, Test: p.Test, Subject: p.Subject},
		Place:   finding.Location{File: f.Name, Span: p.Place},
	})
}
