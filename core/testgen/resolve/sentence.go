package resolve

import (
	"cmp"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

var (
	outcomeFor = text.Pattern("^(?:`?\\w+(?:\\(\\))?`? )??((?i:returns?|raises?|throws?|fails?|does(?: not|n't)) .*?) (?:when|for|on|given|if) (.+)$")
	isPassed   = text.Pattern(`^(` + oneLiteral + `) is (?:passed|given)$`)
	isPresent  = text.Pattern(`^(` + oneLiteral + `) is (?:present )?in (.+)$`)
	isValue    = text.Pattern("^`?(\\w+)`? is (.+)$")
)

// readSentence reads a row without an input that names its function and says
// the rest in one sentence, such as `parse_size() raises ValueError when "2q" is passed`.
func (r *Resolver) readSentence(whole *row) (c cases.Case, found bool) {
	if whole.Input != "" {
		return c, false
	}
	named, _ := r.chooser.namedIn(whole)
	if len(named) != 1 {
		return c, false
	}
	sentence := tidy(design.WithoutCitations(cmp.Or(whole.Expected, text.Head(whole.Description, maxCell))))
	at := outcomeFor().FindStringSubmatchIndex(masked(sentence))
	if at == nil {
		return c, false
	}
	scenario := whole.Scenario
	scenario.Expected, scenario.Input = sentence[at[2]:at[3]], asInput(sentence[at[4]:])
	c, err := r.readRow(newRow(scenario))
	return c, err == nil && c.Call.Callee == named[0].Function
}

// asInput rewords the clause after "when" as a cell of the Input column.
func asInput(clause string) string {
	mask := masked(clause)
	if at := isPassed().FindStringSubmatchIndex(mask); at != nil {
		literal := clause[:at[3]]
		if isFlag().MatchString(literal) {
			return asString(literal)
		}
		return literal
	}
	if at := isPresent().FindStringSubmatchIndex(mask); at != nil {
		return clause[at[4]:] + " with " + clause[:at[3]]
	}
	m := isValue().FindStringSubmatch(clause)
	switch {
	case m == nil:
		return clause
	case strings.EqualFold(m[2], "empty"):
		return "empty " + m[1]
	}
	return m[1] + "=" + m[2]
}

var isFlag = text.Pattern("^`--?\\pL")
