package design

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// Row is a row of a test table, or a scenario in prose. Its cells are Markdown, as written.
type Row struct {
	ID     string // "010" or "T010", without markup
	Number string // the id without its leading letters: "010"
	Plan   bool   // it is in a plan table, which has no inputs, not a scenario table
	Manual bool   // a person carries it out
	Reason string // why, if the table says

	Description  string
	Function     string // from a column that names the function under test
	Input        string
	Expected     string
	Criteria     string
	Requirements []string // spelled as Requirement.ID spells them, where there is one
	Span         text.Span

	Steps  []Step // of a scenario in prose; nil for a table's row
	Titled bool   // its Description is a title, not its steps again

	citing string // the cells in which requirement ids count
}

// Key is the same for the ids "T010", "010" and "10". Other letters tell ids apart.
func (r Row) Key() string {
	prefix := strings.ToUpper(strings.Trim(strings.TrimSuffix(r.ID, r.Number), "-_ #"))
	if slices.Contains([]string{"T", "TC", "TS", "TEST"}, prefix) {
		prefix = ""
	}
	return prefix + strings.ToLower(strings.TrimLeft(r.Number, "0"))
}

var testID = text.Pattern(`^(?:#|[A-Za-z]{1,4}[-_ ]?)?(\d{1,6}(?:\.\d{1,3})?[a-z]?)$`)

func (t table) testRows() []Row {
	if !t.under.within("test", "scenario", "verification") || t.under.says("traceab", "fixture", "review log", "cost") {
		return nil
	}
	id := slices.IndexFunc(t.names, func(name string) bool {
		return slices.Contains([]string{"id", "#", "no", "no.", "number", "test id", "test #", "scenario id", "case id", "test case id", "tc"}, name)
	})
	if id < 0 && len(t.names) > 0 && slices.Contains([]string{"test", "case", "test case", "scenario"}, t.names[0]) {
		id = 0
	}
	if id < 0 {
		return nil
	}
	t.names[id] = ""
	reason := t.take("why not", "reason manual")
	manual := reason >= 0 || t.under.says("manual") && !t.under.says("auto")
	var (
		requirement = t.take("req", "covers")
		kind        = t.take("type", "auto", "mode")
		criteria    = t.take("criteri", "pass", "assert")
		expected    = t.take("expect", "output", "result", "outcome", "then", "return")
		input       = t.take("input", "given", "arg", "setup", "precondition", "call", "when")
		function    = t.take("function", "method", "under test", "target")
		description = t.take("scenario", "desc", "name", "case", "title", "what", "behavio", "summary", "test")
	)
	// A table of requirements also has ids, and often a column of tests.
	if max(description, function, input, expected) < 0 || requirement == id+1 && max(input, expected, criteria, kind) < 0 {
		return nil
	}
	var rows []Row
	for _, l := range t.lines() {
		match := testID().FindStringSubmatch(bare(l.cell(id)))
		if match == nil {
			continue
		}
		row := Row{
			ID: match[0], Number: match[1], Span: l.Span, Plan: input < 0 && kind < 0 && criteria < 0,
			Manual:      manual || strings.HasPrefix(strings.ToLower(bare(l.cell(kind))), "manual"),
			Description: cmp.Or(l.cell(description), l.cell(function)), Function: l.cell(function),
			Input: l.cell(input), Expected: l.cell(expected), Criteria: l.cell(criteria), Reason: l.cell(reason),
		}
		cited := l.cell(requirement)
		if onlyDigit().MatchString(cited) {
			cited = number().ReplaceAllString(cited, "REQ-$0")
		}
		row.citing = strings.Join([]string{cited, row.Description, outsideCode(row.Expected), outsideCode(row.Criteria)}, "\n")
		rows = append(rows, row)
	}
	return rows
}

// outsideCode is s without its code spans and quoted strings.
func outsideCode(s string) string {
	var out strings.Builder
	for {
		at := strings.IndexAny(s, "`\"")
		if at < 0 {
			return out.String() + s
		}
		_, rest, closes := strings.Cut(s[at+1:], s[at:at+1])
		if closes {
			out.WriteString(s[:at])
		} else {
			out.WriteString(s[:at+1])
			rest = s[at+1:]
		}
		s = rest
	}
}
