package scaffold

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/design"
)

var (
	staged      = text.Pattern(`(?i)\b(mock\w*|monkeypatch\w*|stubbed|simulated|env(ironment)? var\w*)\b`)
	outage      = text.Pattern(`(?i)\b(offline|outage|unreachable|disk (is )?full|(network|service|server|api|database|connection) (is )?(down|unavailable|error|fail\w*|time\w*|refused))\b`)
	fault       = text.Pattern(`(?i)^(http_?)?(status|status_code|code|errno|error|exc|exception)$`)
	history     = text.Pattern(`(?i)\b(after|again|already|twice|second|exist\w*|cached|stored|saved|previous\w*|expired|hit|found|when|duplicate|full)\b`)
	adds        = text.Pattern(`^(add|put|push|set|insert|append|register|enqueue|record|store)(_|$)`)
	fresh       = text.Pattern(`(?i)\b(empty|new|fresh|initial\w*|default|miss|missing|unknown|absent|no|nothing)\b`)
	digits      = text.Pattern(`\d+`)
	readsWorld  = text.Pattern(`^_?(load|read|open|scan|fetch|download|write|save|delete|remove|list|discover|run|archive|copy|move)(_|$)`)
	place       = text.Pattern(`(?i)path|file|dir|url|repo|root`)
	neverOpened = text.Pattern(`(?i)missing|non-?existent|not exist|absent|traversal|outside`)
	shortening  = text.Pattern(`(?i)trunc|shorten|ellips|abbrev|clip|elide|dots`)
	placeholder = text.Pattern(`\{[a-z_]+\}`)
)

// leavesOut says what else a test would need, if the reading as it stands might fail on right code.
func (row *row) leavesOut(r reading) error {
	call, checked := r.call.code, strings.Join(outcome{checks: r.checks}.body(value{}), "\n")
	switch {
	case staged().MatchString(row.words + " " + row.Criteria), outage().MatchString(row.words) && !isToldOfFaults(r.call.callee.Params):
		return errors.New("the row needs a setup that it does not spell out")
	case strings.Contains(call+checked, "...") && !shortening().MatchString(row.words+r.call.callee.Name),
		placeholder().MatchString(checked) && !strings.Contains(call, "{"):
		return errors.New("a value is abridged or holds a placeholder")
	case r.steps == nil && row.needsHistory(r):
		return errors.New("the result depends on earlier steps that the row does not give")
	case row.needsFiles(r):
		return errors.New("the call needs files that the row does not give")
	}
	return nil
}

// isToldOfFaults reports whether a failure is a function's argument, and so needs no staging.
func isToldOfFaults(params []design.Param) bool {
	return slices.ContainsFunc(params, func(p design.Param) bool { return fault().MatchString(p.Name) })
}

// needsHistory judges a call on an object that the row does not make, or one without arguments.
func (row *row) needsHistory(r reading) bool {
	call, c := r.call, r.call.callee
	// In "withdraw 30 gives 70, balance was 100", the last number describes the object.
	isNews := func(number string) bool { return !strings.Contains(row.input+" "+row.expected, number) }
	if c.recalls && r.raises == "" && !fresh().MatchString(row.words) || c.stateful && slices.ContainsFunc(digits().FindAllString(design.WithoutCitations(row.criteria), -1), isNews) {
		return true
	}
	bare := c.Name != "" && len(call.arguments) == 0 && !strings.Contains(call.code, ").")
	return (c.stateful || bare) && history().MatchString(row.words+" "+masked(row.Input))
}

// remembers reports whether a class looks as if one call leaves something for the next.
// A bare add that returns something may be arithmetic.
func remembers(t *design.Type) bool {
	return slices.ContainsFunc(t.Methods, func(m design.Function) bool {
		return m.Returns == "None" && m.Name != "__init__" || m.Name != "add" && adds().MatchString(m.Name)
	})
}

// needsFiles allows a function that opens a path only where it finds nothing, or refuses an empty argument.
func (row *row) needsFiles(r reading) bool {
	c := r.call.callee
	isBlank := func(v value) bool { return v.code == `""` || v.code == "None" }
	return readsWorld().MatchString(c.Name) && slices.ContainsFunc(c.Params, func(p design.Param) bool { return place().MatchString(p.Name + p.Type) }) &&
		!neverOpened().MatchString(row.words) && r.raises != "FileNotFoundError" && (r.raises == "" || !slices.ContainsFunc(r.call.arguments, isBlank))
}
