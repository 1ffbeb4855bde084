package resolve

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

var (
	staged      = text.Pattern(`(?i)\b(mock\w*|monkeypatch\w*|stubbed|simulated|env(ironment)? var\w*)\b`)
	outage      = text.Pattern(`(?i)\b(offline|outage|unreachable|disk (is )?full|(network|service|server|api|database|connection) (is )?(down|unavailable|error|fail\w*|time\w*|refused))\b`)
	fault       = text.Pattern(`(?i)^(http_?)?(status|status_?code|code|errno|err|error|exc|exception)$`)
	history     = text.Pattern(`(?i)\b(after|again|already|twice|second|exist\w*|cached|stored|saved|previous\w*|expired|hit|found|when|duplicate|full)\b`)
	fresh       = text.Pattern(`(?i)\b(empty|new|fresh|initial\w*|default|miss|missing|unknown|absent|no|nothing)\b`)
	digits      = text.Pattern(`\d+`)
	place       = text.Pattern(`(?i)path|file|dir|url|repo|root`)
	neverOpened = text.Pattern(`(?i)missing|non-?existent|not exist|absent|traversal|outside`)
	shortening  = text.Pattern(`(?i)trunc|shorten|ellips|abbrev|clip|elide|dots`)
	placeholder = text.Pattern(`\{[a-z_]+\}|<[a-z_]+>`)
)

// leavesOut says what else a test would need, if the case as it stands might fail on right code.
func (r *Resolver) leavesOut(row *row, c cases.Case) error {
	callee := r.scope.callee(c.Call)
	given, wanted := c.Call.String(), ""
	for _, check := range c.Checks {
		wanted += check.Want.String()
	}
	if c.Failure != nil {
		wanted += strings.Join(c.Failure.Messages, " ")
	}
	isCut := strings.Contains(given+wanted, "...") || strings.Contains(given+wanted, "…")
	switch {
	case row.needsStaging(callee):
		return errSetup
	case isCut && !shortening().MatchString(row.words+callee.Name), holdsPlaceholder(wanted, given, callee):
		return errors.New("a value is abridged or holds a placeholder")
	case c.Setup == nil && row.needsHistory(c, callee):
		return errors.New("the result depends on earlier steps that the row does not give")
	case row.needsFiles(c, callee):
		return errors.New("the call needs files that the row does not give")
	}
	return nil
}

// needsStaging looks for a word of each pattern first, which rules out most rows at little cost.
func (row *row) needsStaging(callee *callable) bool {
	said := strings.ToLower(row.words + " " + row.Criteria)
	says := func(parts string) bool {
		return slices.ContainsFunc(strings.Fields(parts), func(part string) bool { return strings.Contains(said, part) })
	}
	return says("mock monkeypatch stubbed simulated env") && staged().MatchString(said) ||
		says("offline outage unreachable disk network serv api database connection") && outage().MatchString(row.words) && !isToldOfFaults(callee.Params)
}

// holdsPlaceholder finds "{size} B" or "<name>" in an expected value, unless the call is about such text.
func holdsPlaceholder(wanted, given string, callee *callable) bool {
	found := placeholder().FindString(wanted)
	isMarkup := strings.Contains(wanted, "</") || slices.Contains(words.SplitNames(callee.Name), "html")
	return found != "" && !strings.Contains(given, found[:1]) && !isMarkup
}

// isToldOfFaults reports whether a failure is a function's argument, and so needs no staging.
func isToldOfFaults(params []cases.Param) bool {
	return slices.ContainsFunc(params, func(p cases.Param) bool { return fault().MatchString(p.Name) })
}

// needsHistory judges a call on an object that the row does not make, or one without arguments.
func (row *row) needsHistory(c cases.Case, callee *callable) bool {
	if callee.recalls && c.Failure == nil && !fresh().MatchString(row.words) {
		return true
	}
	// In "withdraw 30 gives 70, balance was 100", the last number describes the object.
	isNews := func(number string) bool { return !strings.Contains(row.input+" "+row.expected, number) }
	if callee.stateful && slices.ContainsFunc(digits().FindAllString(design.WithoutCitations(row.criteria), -1), isNews) {
		return true
	}
	bare := callee.Name != "" && len(c.Call.Items) == 0 && (c.Call.Of == nil || callee.Static)
	said := row.words + " " + masked(row.Input)
	if row.Steps != nil {
		said = strings.ReplaceAll(said, "When ", "") // there it only opens a step
	}
	return (callee.stateful || bare) && history().MatchString(said)
}

func opensWith(name string, verbs ...string) bool {
	words := words.SplitNames(name)
	return len(words) > 0 && slices.Contains(verbs, words[0])
}

func adds(name string) bool {
	return opensWith(name, "add", "put", "push", "set", "insert", "append", "register", "enqueue", "record", "store")
}

// remembers reports whether a class looks as if one call leaves something for the next.
// A bare add that returns something may be arithmetic.
func remembers(class *cases.Class) bool {
	return slices.ContainsFunc(class.Methods, func(m cases.Function) bool {
		return m.Returns.Kind == cases.Null || !strings.EqualFold(m.Name, "add") && adds(m.Name)
	})
}

// needsFiles allows a function that opens a path only where it finds nothing, or refuses an empty argument.
func (row *row) needsFiles(c cases.Case, callee *callable) bool {
	isBlank := func(v cases.Value) bool { return v.Form == cases.Literal && v.Text == "" }
	opens := opensWith(callee.Name, "load", "read", "open", "scan", "fetch", "download", "write", "save", "delete", "remove", "list", "discover", "run", "archive", "copy", "move")
	if !opens || !slices.ContainsFunc(callee.Params, isPlace) || neverOpened().MatchString(row.words) {
		return false
	}
	return c.Failure == nil || c.Failure.Name != "FileNotFoundError" && c.Failure.Name != "ErrNotExist" && !slices.ContainsFunc(c.Call.Items, isBlank)
}

// isPlace reports whether a parameter says where to find something, and is not what was found there.
func isPlace(p cases.Param) bool {
	return place().MatchString(p.Type.Name+p.Type.Arg(0).Name) || place().MatchString(p.Name) && !runningText().MatchString(p.Name)
}
