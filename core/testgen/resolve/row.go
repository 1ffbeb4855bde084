package resolve

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

// row is a scenario with its cells as plain text.
type row struct {
	design.Scenario
	// words is what it says of its subject. Only the scenario table's row
	// counts, since a number can pair rows by chance.
	words                     string
	input, expected, criteria string
}

func newRow(scenario design.Scenario) *row {
	if strings.Trim(scenario.Expected, "-—– ") == "" {
		if at := arrow().FindStringIndex(masked(scenario.Input)); at != nil {
			scenario.Input, scenario.Expected = scenario.Input[:at[0]], scenario.Input[at[1]:]
		}
	}
	return &row{
		Scenario: scenario, words: text.Head(scenario.Function+" "+scenario.Description, maxCell),
		input: plain(scenario.Input), expected: plain(scenario.Expected), criteria: plain(scenario.Criteria),
	}
}

var (
	errNoInput  = errors.New("the row gives no input")
	errNotValue = errors.New("the input is prose, not values or a call")

	arrow       = text.Pattern(` (→|->|=>) `)
	launcher    = text.Pattern(`^(python3?|-m)$`)
	noArguments = text.Pattern(`^(?i)(|-|—|–|n/a|none|\(none\)|no (args|arguments|input|parameters))$`)
	emptyInput  = text.Pattern(`(?i)\b(?:an )?empty (string|text|list|array|slice|dict|map)\b(?: (?:""|\[\]|\{\}))?`)
	commandLine = text.Pattern("^`([-\\w][-\\w ./=:,]*)`$")
)

// Resolve finds the one call and outcome that a scenario can mean, or says what it lacks.
// Beside an error, the case still has its call if the scenario gives that much.
func (r *Resolver) Resolve(scenario design.Scenario) (cases.Case, error) {
	if max(len(scenario.Input), len(scenario.Expected), len(scenario.Criteria)) > maxCell {
		return cases.Case{}, fmt.Errorf("the scenario has a part longer than %d bytes", maxCell)
	}
	if scenario.Steps != nil {
		return r.readProse(scenario)
	}
	row := newRow(scenario)
	if c, found := r.readImport(row); found {
		return c, nil
	}
	c, err := r.readInput(row)
	if err != nil {
		if located, found, failed := r.locate(row); found && (failed == nil || c.Call.Form == cases.Nothing) {
			c, err = located, failed
		}
	}
	if err != nil {
		return c, err
	}
	return c, r.leavesOut(row, c)
}

// readInput reads a row whose input holds its steps, its call or its arguments.
func (r *Resolver) readInput(row *row) (cases.Case, error) {
	if c, rest, found := r.readSteps(row.input); found && rest == "" {
		return r.expect(row, c)
	}
	return r.choose(row)
}

// attempt reads a row as a call to one function. sure means that the row
// points to it, which allows guesses that would otherwise fit any function.
func (r *Resolver) attempt(row *row, c *callable, sure bool) (cases.Case, error) {
	input := row.input
	inputs := []string{spellEmpty(input)}
	switch list, isCommand := r.argv(row.Input, c, sure); {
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
		read, err := r.readAs(row, c, input, sure)
		if err == nil {
			return read, nil
		}
		if failure == nil {
			first, failure = read, err
		}
	}
	return first, failure
}

func (r *Resolver) readAs(row *row, c *callable, input string, sure bool) (cases.Case, error) {
	p := parser{Resolver: r, rest: input}
	args, err := p.arguments("")
	if err != nil {
		return cases.Case{}, errNotValue
	}
	call, typed, err := r.bind(c, args)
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
		read, err = r.expect(row, read)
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
		literal := map[cases.Kind]string{cases.List: "[]", cases.Map: "{}"}[kindNamed(input[at[2]:at[3]])]
		input = input[:at[0]] + cmp.Or(literal, `""`) + input[at[1]:]
	}
	return input
}

// argv reads a command line as a list, without the program's name, if c takes one.
// Unless the row points to c, the line must start with a flag or with c's own program.
func (r *Resolver) argv(cell string, c *callable, sure bool) (list string, isCommand bool) {
	if len(c.Params) == 0 || c.Params[0].Name != "argv" && c.Params[0].Name != "args" || c.Params[0].Rest || !commandLine().MatchString(cell) {
		return "", false
	}
	words := strings.Fields(strings.Trim(cell, "`"))
	program := max(0, slices.IndexFunc(words, func(w string) bool { return !launcher().MatchString(w) }))
	name, home := strings.TrimSuffix(path.Base(words[program]), ".py"), r.api.Homes[c.Name].Path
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
