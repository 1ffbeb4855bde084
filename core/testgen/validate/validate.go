// Package validate tells real tests from stubs, and matches tests to the
// scenarios of a design. An inspector for each language describes the tests of
// a file; everything here is the same for all languages.
package validate

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
	"redline/core/testgen/inspect/jstest"
)

// The rules that take more than one file, or a run, to apply. The Subject of a
// MissingScenario is the scenario's ID. That of a Stale test is the ID that its
// scenario has now, or "" if the scenario is gone.
const (
	MissingScenario = "missing-scenario"
	Stale           = "stale-test"
	NoTests         = "no-tests"
	NotRun          = "not-run"
	PassesHollow    = "passes-hollow"
)

// The inspectors' rules that callers act on. The Subject of a MissingImport is the name.
const (
	SyntaxError   = inspect.SyntaxError
	MissingImport = inspect.MissingImport
	Empty         = inspect.Empty
	Unwritten     = inspect.Unwritten
	NeverRuns     = inspect.NeverRuns
	Shadowed      = inspect.Shadowed
)

// ErrNoParser is why TypeScript and JavaScript cannot be checked on a machine without their parser.
var ErrNoParser = jstest.ErrNoParser

// Checker validates test files. Its zero value is ready to use.
type Checker struct {
	Python   string                // the program; python3 if empty
	Design   *design.Design        // if set, each of its scenarios needs a test
	Progress func(done, total int) // if set, called after each file, one call at a time
	// Unread is the errors of files that could not be read, by name. Such a file
	// is reported in its place among the others, whatever text it is given with.
	Unread map[string]error
}

// Check validates the files and runs none of them. It fails if a parser cannot
// be run, or if a file has more than finding.Max findings.
func (c Checker) Check(ctx context.Context, files []text.File) (Report, error) {
	seen, err := c.inspect(ctx, files)
	if err != nil {
		return Report{}, err
	}
	report := Report{Files: make([]File, len(files))}
	plan := newCoverage(c.Design)
	links := plan.link(files, seen)
	for i, source := range files {
		report.Files[i] = newFile(source, seen[i], links[i])
		if len(seen[i].Tests) == 0 && !seen[i].Broken && !seen[i].Support && c.Design == nil {
			report.Files[i].add(inspect.Problem{Rule: NoTests, Warning: true, Message: "No tests are defined here. " + languageOf(source.Name).naming})
		}
	}
	isBroken := func(file inspect.File) bool { return file.Broken }
	if len(files) > 0 && !slices.ContainsFunc(seen, isBroken) { // otherwise the missing tests may be in the broken file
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

// inspect has each file described by the inspector of its language.
func (c Checker) inspect(ctx context.Context, files []text.File) ([]inspect.File, error) {
	seen := make([]inspect.File, len(files))
	done := 0
	for _, lang := range languages {
		var own []text.File
		var places []int
		for i, file := range files {
			switch {
			case languageOf(file.Name).name != lang.name:
			case c.Unread[file.Name] != nil:
				seen[i] = unreadable(c.Unread[file.Name])
			case len(file.Encoding) == len("\xff\xfe"):
				seen[i] = inspect.Broken(SyntaxError, text.LineAt(file.Text, 0), lang.name+" tests cannot be run from UTF-16. Save the file as UTF-8.")
			default:
				own, places = append(own, file), append(places, i)
			}
		}
		err := lang.inspector(c)(ctx, own, func(i int, file inspect.File) {
			seen[places[i]] = file
			done++
			if c.Progress != nil {
				c.Progress(done, len(files))
			}
		})
		if ctx.Err() != nil {
			return nil, fmt.Errorf("stopped before the tests were read: %w", ctx.Err())
		}
		if err != nil && (!errors.Is(err, ErrNoParser) || len(own) == len(files)) {
			return nil, err
		}
		for i := 0; err != nil && i < len(own); i++ {
			seen[places[i]] = unreadable(err)
		}
	}
	return seen, nil
}

func unreadable(why error) inspect.File {
	return inspect.Broken(inspect.Unreadable, text.Span{}, "This file was not checked: "+why.Error()+".")
}
