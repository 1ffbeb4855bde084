package resolve

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"redline/core/testgen/cases"
)

// attempt reads a row as a call to one function. sure means that the row
// points to it, which allows guesses that would otherwise fit any function.
func (ch *chooser) attempt(row *row, c *callable, sure bool) (cases.Case, error) {
	input := row.input
	inputs := []string{spellEmpty(input)}
	switch list, isCommand := ch.argv(row.Input, c, sure); {
	case isCommand:
		inputs = []string{list}
	case !slices.ContainsFunc(c.Params, cases.Param.Required) && noArguments().MatchString(input):
		if !sure || input == "" && len(c.Params) > 0 {
			return cases.Case{}, errNoInput
		}
		inputs = []string{""}
	case input == "":
		return cases.Case{}, errNoInput
	case sure:
		inputs = append(inputs, spansAsText(row.Input))
		if sentence, found := quotedSentence(row.Input); found {
			inputs = append(inputs, sentence)
		}
	}
	if strings.HasPrefix(input, "(") && strings.HasSuffix(input, ")") && len(c.Params) > 1 {
		inputs = append(inputs, input[1:len(input)-1]) // the brackets of a call, not of a tuple
	}
	var first cases.Case
	var failure error
	for _, input := range slices.Compact(inputs) {
		read, err := ch.readAs(row, c, input, sure)
		if err == nil {
			return read, nil
		}
		if failure == nil {
			first, failure = read, err
		}
	}
	if argument, found := ch.argument(row.described, c); found {
		read, err := ch.readAs(row, c, argument, sure)
		return read, cmp.Or(err, row.described.tooLittle(c, read))
	}
	return first, failure
}

func (ch *chooser) readAs(row *row, c *callable, input string, sure bool) (cases.Case, error) {
	args, err := ch.binder.arguments(input)
	if err != nil {
		return cases.Case{}, errNotValue
	}
	call, typed, err := ch.binder.bind(c, args)
	isBare := func(a cases.Value) bool { return a.Form == cases.Word && a.Keyword == "" }
	isNamed := func(a cases.Value) bool { return a.Form == cases.Declared }
	switch {
	case err != nil && slices.ContainsFunc(args, isBare):
		return cases.Case{}, errNotValue
	case err != nil:
		return cases.Case{}, err
	case !sure && slices.ContainsFunc(args, isNamed): // a bare constant may be what the row is about
		return cases.Case{}, errNotValue
	}
	read := cases.Case{Call: call}
	if typed || sure || len(args) > 0 && args[0].Keyword != "" {
		read, err = ch.outcomes.expect(row, read)
	}
	// A wrong type is meant only where the row expects it to be refused.
	if !typed && (read.Failure == nil || read.Failure.Name != "TypeError" && !args[len(args)-1].Is(cases.Null)) {
		return cases.Case{}, fmt.Errorf("the input does not have the types of %s", cmp.Or(c.Signature, c.Name))
	}
	if c.stateful && c.object == nil {
		return cases.Case{}, cmp.Or(err, fmt.Errorf("the row does not say how to make the object for %s", c.Name))
	}
	return read, err
}

func spellEmpty(input string) string {
	if !strings.Contains(input, "mpty") {
		return input
	}
	for _, at := range slices.Backward(emptyInput().FindAllStringSubmatchIndex(masked(input), -1)) {
		literal := emptyLiteral(kindNamed(input[at[2]:at[3]]))
		input = input[:at[0]] + cmp.Or(literal, `""`) + input[at[1]:]
	}
	return input
}

// argv reads a command line as a list, without the program's name, if c takes one.
// Unless the row points to c, the line must start with a flag or with c's own program.
func (ch *chooser) argv(cell string, c *callable, sure bool) (list string, isCommand bool) {
	if len(c.Params) == 0 || c.Params[0].Name != "argv" && c.Params[0].Name != "args" || c.Params[0].Rest || !commandLine().MatchString(cell) {
		return "", false
	}
	words := strings.Fields(strings.Trim(cell, "`"))
	program := max(0, slices.IndexFunc(words, func(w string) bool { return !launcher().MatchString(w) }))
	name, home := strings.TrimSuffix(path.Base(words[program]), ".py"), ch.scope.api.Homes[c.Name].Path
	switch {
	case name == home || slices.Contains(strings.FieldsFunc(home, func(r rune) bool { return r == '.' || r == '/' }), name):
		words = words[program+1:]
	case strings.HasPrefix(words[0], "python") || slices.Contains([]string{"pytest", "go", "node", "npx"}, words[0]) || !sure && words[0][0] != '-':
		return "", false
	}
	v := cases.Value{Form: cases.Collection, Type: cases.Of(cases.List)}
	for _, w := range words {
		v.Items = append(v.Items, cases.Text(w))
	}
	return v.String(), true
}
