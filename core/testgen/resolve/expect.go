package resolve

import (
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
func (r *Resolver) expect(row *row, c cases.Case) (cases.Case, error) {
	o, err := r.expectedOutput(row, c.Call)
	switch {
	case err == nil:
		c.Outcome = r.withCriteria(o, row.criteria, c.Call)
		return c, nil
	case row.expected != "" && !explicit().MatchString(masked(row.criteria)) || doubt().MatchString(row.expected):
		return c, err
	}
	c.Outcome, err = r.outcome(row.criteria, c.Call)
	if err == nil && row.expected != "" {
		c.Unchecked = append(c.Unchecked, row.expected)
	}
	return c, err
}

func (r *Resolver) expectedOutput(row *row, call cases.Value) (cases.Outcome, error) {
	expected := row.expected
	if strings.Contains(expected, ".") && roughly().MatchString(row.criteria) && nearly().MatchString("~"+withoutLead(expected)) {
		expected = "~" + withoutLead(expected)
	}
	o, err := r.outcome(expected, call)
	if err != nil && r.api.Main(call.Type).Kind == cases.String || o.Unchecked != nil {
		again, failed := r.outcome(spansAsText(row.Expected), call)
		if failed == nil && (err != nil || again.Unchecked == nil) {
			o, err = again, nil
		}
	}
	return o, err
}

func (r *Resolver) withCriteria(o cases.Outcome, criteria string, call cases.Value) cases.Outcome {
	if o.Exits || !strings.ContainsAny(masked(criteria), `"=<>`) {
		return o
	}
	if o.Failure != nil {
		if o.Failure.Messages == nil && !strings.HasPrefix(criteria, `"`) && saying().MatchString(masked(criteria)) {
			r.failureDetail(o.Failure, "", " "+criteria, "")
		}
		return o
	}
	more, _ := r.checks(resultOf(call), clauses(criteria))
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
