package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/validate"
)

// MaxAttempts is how often the generator tries, and then how often an agent does.
const MaxAttempts = 3

// Result is the best test file so far, and what validation says of it.
type Result struct {
	validate.Report // of one file
	Attempts        int
}

// File is the test file, with its findings and tests.
func (r Result) File() validate.File { return r.Files[0] }

func (r Result) errors() []finding.Finding {
	return slices.DeleteFunc(slices.Clone(r.File().Findings), func(f finding.Finding) bool { return !f.IsError() })
}

func (r Result) syntaxError() *finding.Finding {
	findings := r.File().Findings
	if at := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.Rule == validate.SyntaxError }); at >= 0 {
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

// Check validates a test file against the design. python names the program, or is "".
func (p *Plan) Check(ctx context.Context, python string, file text.File) (Result, error) {
	report, err := validate.Checker{Python: python, Design: p.Design}.Check(ctx, []text.File{file})
	return Result{Report: report}, err
}

// Generate adds the missing scenarios to a test file, which may be empty, then
// validates and repairs it until it is valid or stops changing.
func (p *Plan) Generate(ctx context.Context, python string, before Result) (Result, error) {
	result, file := before, before.File().File
	if problem := before.syntaxError(); problem != nil {
		return result, fmt.Errorf("cannot add tests to %s, line %d: %s", file.Name, text.IndexLines(file.Text).Number(problem.Place.Start), problem.Text())
	}
	for attempt := 1; attempt <= MaxAttempts && (attempt == 1 || !result.Valid()); attempt++ {
		next, err := text.Apply(file.Text, p.Repair(file.Text, result.File().Findings...))
		if strings.TrimSpace(file.Text) == "" {
			next = p.Source()
		}
		if result.Attempts = attempt; err != nil || next == file.Text {
			return result, err
		}
		file.Text = next
		checked, err := p.Check(ctx, python, file)
		if err != nil {
			return result, err
		}
		result.Report = checked.Report
	}
	return result, nil
}

// Empty is the Result for a test file that does not exist yet.
func Empty(name string) Result {
	return Result{Report: validate.Report{Files: []validate.File{{File: text.File{Name: name}}}}}
}

// Escalation hands a file's errors to an agent.
type Escalation struct {
	Python string
	// Ask takes one turn. It is where a caller checks a budget and records a cost.
	Ask         func(context.Context, agent.Request) (agent.Reply, error)
	Context     []text.File // the design, and whatever else the person sends
	Instruction string      // the person's own words, if any
	// Keep is a file whose tests must stay as they are, unless they are our own
	// placeholders. Real tests always stay.
	Keep *Result
}

// Escalate asks the agent until the file is valid, MaxAttempts times at most.
// An answer is taken only if the tests that it changes are valid and the others
// stay, so the result, even beside an error, is never worse than best.
func (p *Plan) Escalate(ctx context.Context, best Result, e Escalation) (Result, error) {
	var thread []agent.Turn
	previous := best.File().Text
	for range MaxAttempts {
		if best.Valid() {
			break
		}
		file := best.File().File
		reply, err := e.Ask(ctx, agent.Request{
			Mode: agent.Tests, Files: []text.File{file}, Language: "Python (pytest)", Findings: best.errors(),
			Context: e.Context, Instruction: e.Instruction, Thread: thread,
		})
		if best.Attempts++; err != nil {
			return best, err
		}
		if file.Text, err = text.Apply(file.Text, reply.Edits[file.Name]); err != nil {
			return best, err
		}
		if file.Text == previous && len(reply.Refused) == 0 {
			break
		}
		previous = file.Text
		answer, err := p.Check(ctx, e.Python, file)
		if err != nil {
			return best, err
		}
		verdict := "Your edits were taken, and the errors now listed remain."
		if objection := e.objection(best, answer); objection != nil {
			verdict = "Your edits were dropped: " + objection.Error()
		} else {
			best.Report = answer.Report
		}
		for _, refused := range reply.Refused {
			verdict += fmt.Sprintf("\nThe edit of %q was refused: %s", refused.Find, refused.Reason)
		}
		thread = append(thread, agent.Turn{Role: "agent", Text: reply.Message, Untrusted: true}, agent.Turn{Role: "checks", Text: verdict, Untrusted: true})
	}
	return best, nil
}

// objection says why an answer cannot take the place of the best file so far.
func (e Escalation) objection(best, answer Result) error {
	if problem := answer.syntaxError(); problem != nil {
		return errors.New(problem.Text())
	}
	old, now := best.sources(), answer.sources()
	var kept map[string]string
	if e.Keep != nil {
		kept = e.Keep.sources()
	}
	faulty := map[string]bool{}
	for _, f := range best.errors() {
		faulty[f.Test] = true
	}
	for _, test := range best.File().Tests {
		fixed := !faulty[test.Name] || kept[test.Name] != "" && !strings.Contains(kept[test.Name], unwrittenCall)
		if now[test.Name] == "" || fixed && now[test.Name] != old[test.Name] {
			return fmt.Errorf("they change or remove %s, which must stay", test.Name)
		}
	}
	// A stub in the place of a placeholder hides what is missing.
	var complaints []string
	for _, f := range answer.errors() {
		if old[f.Test] != now[f.Test] || !faulty[f.Test] {
			complaints = append(complaints, cmp.Or(f.Test, "the file")+": "+f.Text())
		}
	}
	if len(complaints) > 0 && best.syntaxError() == nil {
		return errors.New(strings.Join(complaints, "\n"))
	}
	return nil
}
