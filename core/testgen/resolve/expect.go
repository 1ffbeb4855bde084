package resolve

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	explicit = text.Pattern(`(?i)^(returns?|raises|throws|assert|exit code)\b|\bresult\b`)
	roughly  = text.Pattern(`(?i)\b(approx\w*|roughly|within|tolerance|decimal places)\b`)
)

// expect gives a call its outcome: the expected output, and what the pass criteria add in code.
func (r *outcomeReader) expect(row *row, c cases.Case) (cases.Case, error) {
	o, err := r.expectedOutput(row, c.Call)
	switch {
	case err == nil:
		c.Outcome = r.withCriteria(o, row.criteria, c.Call)
		return c, nil
	case row.expected != "" && !explicit().MatchString(masked(row.criteria)) || doubt().MatchString(row.expected):
		return c, err
	}
	c.Outcome, err = r.read(row.criteria, c.Call)
	if err == nil && row.expected != "" {
		c.Unchecked = append(c.Unchecked, row.expected)
	}
	return c, err
}

func (r *outcomeReader) expectedOutput(row *row, call cases.Value) (cases.Outcome, error) {
	expected := row.expected
	if strings.Contains(expected, ".") && roughly().MatchString(row.criteria) && nearly().MatchString("~"+withoutLead(expected)) {
		expected = "~" + withoutLead(expected)
	}
	o, err := r.read(expected, call)
	mayHoldText := r.scope.api.Main(call.Type).Kind == cases.String || r.scope.classOf(call.Type) != nil && strings.Contains(row.Expected, "=`")
	if err != nil && mayHoldText || o.Unchecked != nil {
		again, failed := r.read(spansAsText(row.Expected), call)
		if failed == nil && (err != nil || again.Unchecked == nil) {
			o, err = again, nil
		}
	}
	return o, err
}

func (r *outcomeReader) withCriteria(o cases.Outcome, criteria string, call cases.Value) cases.Outcome {
	if o.Exits || !strings.ContainsAny(masked(criteria), `"=<>`) {
		return o
	}
	if o.Failure != nil {
		if o.Failure.Messages == nil && !strings.HasPrefix(criteria, `"`) && saying().MatchString(masked(criteria)) {
			r.failureDetail(o.Failure, "", " "+criteria, "")
		}
		return o
	}
	more, _ := r.checks.read(resultOf(call), clauses(criteria))
	isWhole := slices.ContainsFunc(o.Checks, func(old cases.Check) bool { return old.Fixes() && old.Subject.Form == cases.Variable })
	for _, c := range more {
		at := slices.IndexFunc(o.Checks, func(old cases.Check) bool { return old.Same(c) || old.Fixes() && old.SameSubject(c) })
		switch {
		case at < 0 && !isWhole:
			o.Checks = append(o.Checks, c)
		case at >= 0 && c.Subject.Form != cases.Variable && c.Op == cases.Contains && !c.Not:
			o.Checks[at] = c // the field's text was only a sketch, if containing a word is enough to pass
		}
	}
	return o
}

// expectBeside reads the result that stands beside a call, which the expected output must not gainsay.
func (r *outcomeReader) expectBeside(row *row, c cases.Case, said string, isExpected bool) (cases.Case, error) {
	beside := *row
	beside.Expected, beside.expected = said, said
	o, err := r.expectedOutput(&beside, c.Call)
	if err != nil || o.Unchecked != nil { // words beside a call may be a condition of it
		return c, errProse
	}
	c.Outcome = r.withCriteria(o, row.criteria, c.Call)
	if isExpected || row.expected == "" {
		return c, nil
	}
	other, err := r.read(row.expected, c.Call)
	switch {
	case err == nil && other.Contradicts(c.Outcome):
		return c, errors.New("the row's cells expect different things")
	case err != nil && doubt().MatchString(row.expected):
		return c, err
	case err != nil:
		c.Unchecked = append(c.Unchecked, row.expected)
	}
	for _, check := range other.Checks {
		if !slices.ContainsFunc(c.Checks, check.Same) {
			c.Checks = append(c.Checks, check)
		}
	}
	return c, nil
}
