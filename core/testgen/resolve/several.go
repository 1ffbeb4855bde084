package resolve

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

// mostCalls bounds the calls of one test, each of which costs a reading of the row.
const mostCalls = 8

var (
	anyValue = text.Pattern("(?i)(?:^|, )(any `?(\\w+)`?)(?:,|$)")
	either   = text.Pattern(`,? or `)
	fewWords = text.Pattern(`^[A-Za-z-]+(?: [A-Za-z-]+){0,3}$`)
)

// readSeveral reads a row that expects the same of several inputs.
func (r *Resolver) readSeveral(row *row) (c cases.Case, found bool) {
	mask := masked(row.Input)
	if text.ContainsFold(mask, "any ") {
		return r.readAny(row, mask)
	}
	if strings.Contains(mask, " or ") {
		return r.readEither(row, mask)
	}
	return r.readList(row)
}

// readAny reads `code=2, any phase` as a call for each value that the design gives that parameter.
func (r *Resolver) readAny(row *row, mask string) (c cases.Case, found bool) {
	at := anyValue().FindStringSubmatchIndex(mask)
	if at == nil {
		return c, false
	}
	name := row.Input[at[4]:at[5]]
	var inputs []string
	for _, value := range r.examples()[name] {
		inputs = append(inputs, row.Input[:at[2]]+name+"="+value+row.Input[at[3]:])
	}
	return r.readEach(row, inputs)
}

// readEither reads `"" or None`. An alternative in prose is left as not checked, if the row names its function.
func (r *Resolver) readEither(row *row, mask string) (c cases.Case, found bool) {
	var inputs, unchecked []string
	for _, part := range cutAt(row.Input, either().FindAllStringIndex(mask, mostCalls)) {
		if _, err := r.readRow(row.withInput(part)); err != nil && fewWords().MatchString(part) {
			unchecked = append(unchecked, part)
		} else {
			inputs = append(inputs, part)
		}
	}
	if named, _ := r.chooser.namedIn(row); unchecked != nil && len(named) != 1 {
		return c, false
	}
	c, found = r.readEach(row, inputs)
	c.Unchecked = append(c.Unchecked, unchecked...)
	return c, found
}

// readList reads calls, or values for a function of one parameter, that are joined by commas or "and". Such a list may
// also be steps, or the parts of one value, so each must be refused or judged alike, by a function that keeps nothing.
func (r *Resolver) readList(row *row) (c cases.Case, found bool) {
	inputs := clauses(row.Input)
	if len(inputs) < 2 || strings.Contains(row.Input, ";") {
		return c, false
	}
	c, found = r.readEach(row, inputs)
	if !found {
		return c, false
	}
	callee := r.scope.callee(c.Call)
	named, _ := r.chooser.namedIn(row)
	isWrittenOut := !slices.ContainsFunc(inputs, func(input string) bool { return !strings.Contains(input, callee.Name+"(") })
	isJudged := c.Failure != nil || c.Call.Type.Kind == cases.Bool
	keeps := callee.stateful || adds(callee.Name) || history().MatchString(row.words)
	return c, isJudged && !keeps && (isWrittenOut || len(callee.Params) == 1 && slices.Contains(named, callee))
}

// readEach reads a row once for each input. All must be different calls to one function.
func (r *Resolver) readEach(row *row, inputs []string) (c cases.Case, found bool) {
	if len(inputs) == 0 || len(inputs) > mostCalls {
		return c, false
	}
	var all []cases.Case
	var calls []cases.Value
	for _, input := range inputs {
		read, err := r.readRow(row.withInput(input))
		if err != nil || read.Setup != nil || read.Call.Callee == nil || all != nil && read.Call.Callee != all[0].Call.Callee {
			return c, false
		}
		all, calls = append(all, read), append(calls, read.Call)
	}
	c = all[0]
	c.More = all[1:]
	return c, distinct(calls)
}

// cutAt is the parts of s between some matches.
func cutAt(s string, matches [][]int) (parts []string) {
	start := 0
	for _, at := range matches {
		parts, start = append(parts, s[start:at[0]]), at[1]
	}
	return append(parts, s[start:])
}
