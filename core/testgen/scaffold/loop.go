package scaffold

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
	"redline/core/testgen/validate"
)

// MaxAttempts is how often the generator tries, and then how often an agent does.
const MaxAttempts = 3

// Result is the best test file so far, and what validation says of it.
type Result struct {
	validate.Report // of one file
	Attempts        int
	Dropped         []string // why each of an agent's answers that was not taken was dropped
	// Unchecked says why the file could not be validated. It is then all new, and the Report is the plan's own account.
	Unchecked error
}

// File is the test file, with its findings and tests.
func (r Result) File() validate.File { return r.Files[0] }

func (r Result) errors() []finding.Finding {
	return slices.DeleteFunc(slices.Clone(r.File().Findings), func(f finding.Finding) bool { return !f.IsError() })
}

func (r Result) syntaxError() *finding.Finding {
	findings := r.File().Findings
	if at := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Rule == validate.SyntaxError || f.Rule == inspect.Unreadable }); at >= 0 {
		return &findings[at]
	}
	return nil
}

// sources is the text of each test, by name.
func (r Result) sources() map[string]string {
	sources := map[string]string{}
	for _, test := range r.File().Tests {
		sources[test.Name] = test.Span.Of(r.File().Text)
	}
	return sources
}

// AddsOnlyValid reports whether every error is in a test that before already had.
func (r Result) AddsOnlyValid(before Result) bool {
	old, now := before.sources(), r.sources()
	return !slices.ContainsFunc(r.errors(), func(f finding.Finding) bool { return f.Test == "" || old[f.Test] != now[f.Test] })
}

// Empty is the Result for a test file that does not exist yet.
func Empty(name string) Result {
	return Result{Report: validate.Report{Files: []validate.File{{File: text.File{Name: name}}}}}
}

// Check validates a test file against the design. python names the program, or is "".
func (p *Plan) Check(ctx context.Context, python string, file text.File) (Result, error) {
	report, err := validate.Checker{Python: python, Design: p.Design}.Check(ctx, []text.File{file})
	return Result{Report: report}, err
}

// Generate adds the missing scenarios to a test file, which may be empty, then validates and repairs it
// until it is valid or stops changing. It makes no guess, and changes no test that is there unless it is waived.
func (p *Plan) Generate(ctx context.Context, python string, before Result, waivers ...Waiver) (Result, error) {
	result, file := before, before.File().File
	if problem := before.syntaxError(); problem != nil {
		return result, fmt.Errorf("cannot add tests to %s, line %d: %s", file.Name, text.IndexLines(file.Text).Number(problem.Place.Start), problem.Text())
	}
	p = p.For(file.Name)
	for attempt := 1; attempt <= MaxAttempts && (attempt == 1 || !result.Valid()); attempt++ {
		next, err := p.improve(result.File(), waivers)
		result.Attempts = attempt
		if err != nil || next == file.Text {
			return result, err
		}
		file.Text = next
		checked, err := p.Check(ctx, python, file)
		if reason := whyUnchecked(checked, err); reason != nil && before.File().Text == "" && len(waivers) == 0 {
			return Result{Report: p.ownAccount(file), Attempts: attempt, Unchecked: reason}, nil
		}
		if err != nil {
			return result, err
		}
		result.Report, waivers = checked.Report, nil
	}
	return result, nil
}

// whyUnchecked is the reason that a file could not be parsed here, through no fault in its tests, or nil.
func whyUnchecked(r Result, err error) error {
	switch {
	case errors.Is(err, validate.ErrNoParser):
		return err
	case err == nil && r.syntaxError() != nil && r.syntaxError().Rule == inspect.Unreadable:
		return errors.New(r.syntaxError().Text())
	}
	return nil
}

// improve is a file's text with the waivers, the missing scenarios, and the missing imports that are no guess.
func (p *Plan) improve(file validate.File, waivers []Waiver) (string, error) {
	isBlank := strings.TrimSpace(file.Text) == ""
	if isBlank && len(waivers) == 0 {
		return p.Source(), nil
	}
	c, missing := p.change(file), map[string]bool{}
	if err := c.waiveAll(waivers); err != nil {
		return "", err
	}
	for _, f := range file.Findings {
		if f.Rule == validate.MissingScenario {
			missing[f.Subject] = true
		}
		if imports, guessed := p.target.ImportOf(f.Subject); f.Rule == validate.MissingImport && !guessed {
			c.imports = append(c.imports, imports...)
		}
	}
	for _, planned := range p.Tests {
		if isBlank || missing[planned.Scenario.ID] {
			c.add(planned)
		}
	}
	edits, err := c.finish()
	if err != nil {
		return "", err
	}
	return text.Apply(file.Text, edits)
}

// ownAccount describes the plan's own Source, for a machine that cannot parse it.
func (p *Plan) ownAccount(source text.File) validate.Report {
	var report validate.Report
	file, at := validate.File{File: source}, 0
	for _, planned := range p.Tests {
		at += strings.Index(source.Text[at:], p.writer.comment(planned.Scenario.Mark().String()))
		test := validate.Test{Name: planned.Name, Span: text.LineAt(source.Text, at), Waived: planned.waiver, Covers: []string{planned.Scenario.ID}}
		switch {
		case planned.waiver != "":
			report.WaivedCount++
		case planned.Missing == "":
			test.Real = true
			report.RealCount++
		default:
			report.StubCount++
			file.Findings = append(file.Findings, finding.Finding{
				Source: finding.FromDraft, Kind: finding.Check, Severity: finding.Blocking, Title: design.Unwritten + planned.Missing + ".",
				Checker: finding.Checker{Rule: validate.Unwritten, Test: test.Name}, Place: finding.Location{File: source.Name, Span: test.Span},
			})
		}
		file.Tests = append(file.Tests, test)
	}
	report.Files = []validate.File{file}
	return report
}
