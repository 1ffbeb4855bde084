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
	errSetup = errors.New("the scenario needs a setup that it does not spell out")

	// opening and closing are the words around a call that add nothing to it.
	opening = text.Pattern(`^(?i)(?:(?:verif(?:y|ies)|checks?|tests?|asserts?|ensures?|that|(?:I|we|(?:the |a )?(?:user|caller|client|code|test))(?: calls?| invokes?| runs?| evaluates?)|calls?|calling|invoking|a call to|the function|await):? )*`)
	closing = text.Pattern(`^(?i)(?:is |gets )?(?:called|invoked|evaluated|awaited|run|runs)\b,? ?`)
)

// statement reads text that opens with a call, or with steps. rest is what it says of the call.
func (r *Resolver) statement(cell string) (c cases.Case, rest string, found bool) {
	if !strings.Contains(cell, "(") {
		return c, "", false
	}
	cell = cell[len(opening().FindString(cell)):]
	c, rest, found = r.readSteps(cell)
	if !found {
		p := r.binder.parser(cell)
		call, err := p.expression()
		c, rest = cases.Case{Call: call}, strings.TrimSpace(p.rest)
		found = err == nil && call.Has(cases.Call) && !call.IsWritten() && known(call) == nil
	}
	return c, rest[len(closing().FindString(rest)):], found
}

// locate finds a call that is written out in any cell, and its result beside it or in the expected output.
func (r *Resolver) locate(row *row) (c cases.Case, found bool, err error) {
	const input, expected, description, criteria = 0, 1, 2, 3
	cells := []string{row.input, row.expected, "", row.criteria}
	if strings.Contains(row.words, "(") && len(row.Description) <= maxCell {
		cells[description] = plain(design.WithoutCitations(row.Description))
	}
	for i, cell := range cells {
		read, rest, isCall := r.statement(cell)
		callee := r.scope.callee(read.Call)
		// A constructor in the expected output is the value, and "f()" in a description is only a name.
		isName := len(read.Call.Items) == 0 && len(callee.Params) > 0
		if !isCall || callee.Constructor && rest == "" || rest == "" && (i == expected || i == criteria) || i == description && isName {
			continue
		}
		var failed error
		if rest == "" {
			read, failed = r.outcomes.expect(row, read)
		} else {
			read, failed = r.outcomes.expectBeside(row, read, rest, i == expected)
		}
		if failed == nil && i != input && !noArguments().MatchString(row.input) && !r.describesArguments(row.Input, read) {
			failed = errSetup
		}
		if failed == nil || !found {
			c, found, err = read, true, failed
		}
		if failed == nil {
			break
		}
	}
	return c, found, err
}

var (
	literals = text.Pattern("`[^`]+`|\"[^\"]*\"|-?\\b\\d[\\d.]*\\b")
	// valueNoun names a value, as opposed to a thing that has to be set up.
	valueNoun = text.Pattern(`^(inputs?|arguments?|values?|texts?|strings?|numbers?|integers?|lists?|arrays?|slices?|words?|suffix|prefix|characters?|amounts?)$`)
	// stative marks a clause about the state of something.
	stative = text.Pattern(`(?i)\b(is|are|was|were|has|have|had|holds?|contains?|exist\w*|with|without|in|on|from|to|no|not|already|previous\w*|after|stored|saved|cached|configured|registered|mock\w*)\b`)
)

// describesArguments reports whether words that stand before a call, such as `the text "2k"`
// or "an unknown suffix", only describe its arguments, so that nothing has to be set up.
func (r *Resolver) describesArguments(phrase string, c cases.Case) bool {
	callee, action := r.scope.callee(c.Call), c.Action(r.scope.api.Words)
	if len(c.Call.Items) == 0 {
		return false
	}
	found := literals().FindAllString(phrase, -1)
	for _, literal := range found {
		args, err := r.binder.arguments(strings.Trim(literal, "`"))
		for _, arg := range args {
			if !strings.Contains(action, arg.Show(r.scope.api.Words)) {
				return false
			}
		}
		if err != nil && !strings.Contains(action, strings.Trim(literal, "`")) {
			return false
		}
	}
	phrase = literals().ReplaceAllString(phrase, " ")
	isArgument := func(word string) bool {
		return valueNoun().MatchString(word) || slices.ContainsFunc(callee.Params, func(p cases.Param) bool { return slices.Contains(words.SplitNames(p.Name), word) })
	}
	said := slices.DeleteFunc(words.SplitNames(phrase), func(word string) bool { return word == "and" || word == "of" })
	if len(said) == 0 {
		return true
	}
	// "the text is "2k"" names an argument and its value.
	if last := len(said) - 1; found != nil && last > 0 && said[last] == "is" {
		said = said[:last]
	}
	const longest = 6
	return len(said) <= longest && isArgument(said[len(said)-1]) && !stative().MatchString(strings.Join(said, " ")) && (found != nil || !callee.stateful)
}
