package inspect

import "redline/core/doc/text"

// The rules that an inspector can report.
const (
	SyntaxError   = "syntax-error"
	Unreadable    = "unreadable"
	MissingImport = "missing-import"
	Empty         = "empty-test"
	Unwritten     = "unwritten"
	NeverRuns     = "never-runs"
	Shadowed      = "shadowed-test"
	AlwaysTrue    = "always-true"
	ChecksItself  = "checks-itself"
	CheckLost     = "check-lost"
	NoCheck       = "no-check"
)

// Problem is something wrong in a test file.
type Problem struct {
	Rule, Message string
	Test, Subject string // for one of File.Problems: the test that it is in, and the name that it is about
	Place         text.Span
	Warning       bool
	Tolerated     bool // it is a warning unless the test stands for a scenario
}

// EmptyBody is a test with nothing in it.
func EmptyBody(header text.Span) Problem {
	return Problem{Rule: Empty, Place: header, Message: "Its body is empty. Call the code under test and check the result."}
}

// AlwaysFails is a failure under no condition. Its own message may be "".
func AlwaysFails(at text.Span, message string) Problem {
	if message != "" {
		message = ` with "` + Excerpt(message) + `"`
	}
	return Problem{Rule: Unwritten, Place: at, Message: "It always fails" + message + ". Replace that with a call and a check of its result."}
}

// AlwaysSkipped is a skip under no condition.
func AlwaysSkipped(at text.Span) Problem {
	return Problem{Rule: NeverRuns, Place: at, Message: "It is always skipped before it checks anything. Remove the skip, or put it under a condition."}
}

// NoCases is a test that is run for each of no cases.
func NoCases(header text.Span) Problem {
	return Problem{Rule: NeverRuns, Place: header, Message: "Its list of cases is empty, so it never runs. Give it cases."}
}

// Unreached is a check that is written and cannot run.
func Unreached(at text.Span) Problem {
	return Problem{Rule: NeverRuns, Place: at, Message: "This check is never reached. Move it to where it runs, or call the function that holds it."}
}

// CannotFail is a check that passes by its form.
func CannotFail(src string, at text.Span) Problem {
	return Problem{Rule: AlwaysTrue, Place: at, Message: "`" + Excerpt(at.Of(src)) + "` gives the same answer whatever the code does. Compare a result with the value that you expect."}
}

// OwnValues is a check that the code under test has no part in.
func OwnValues(src string, at text.Span) Problem {
	return Problem{Rule: ChecksItself, Place: at, Message: "`" + Excerpt(at.Of(src)) + "` checks only what the test itself set up. Call the code under test and check what it does."}
}

// Swallowed is a check whose failure is caught.
func Swallowed(at text.Span) Problem {
	return Problem{Rule: CheckLost, Place: at, Message: "If this check fails, the failure is caught and dropped. Move it out of the block that catches it."}
}

// Unasserted is a comparison that leads to no failure.
func Unasserted(at text.Span) Problem {
	return Problem{Rule: CheckLost, Place: at, Message: "The result of this comparison never fails the test. Assert it."}
}

// EmptyHelper is a call of a helper that has nothing in it.
func EmptyHelper(at text.Span, name string) Problem {
	return Problem{Rule: CheckLost, Place: at, Message: "The helper " + name + " is empty, so it checks nothing. Write its check."}
}

// Unchecked is a test with no check. Real suites have tests that only must not crash, so one that runs code is tolerated.
func Unchecked(header text.Span, runsCode bool) Problem {
	if runsCode {
		return Problem{Rule: NoCheck, Place: header, Tolerated: true, Message: "It runs code but checks nothing, so it fails only on a crash. Assert something about the result."}
	}
	return Problem{Rule: NoCheck, Place: header, Message: "It neither calls the code under test nor checks anything. Add a call and an assertion."}
}
