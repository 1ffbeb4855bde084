package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"redline/core/doc/text"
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
	if at := arrow().FindStringIndex(masked(scenario.Input)); at != nil && strings.Trim(scenario.Expected, "-—– ") == "" {
		scenario.Input, scenario.Expected = scenario.Input[:at[0]], scenario.Input[at[1]:]
	}
	return &row{
		Scenario: scenario, words: shorten(scenario.Function+" "+scenario.Description, maxCell),
		input: plain(scenario.Input), expected: plain(scenario.Expected), criteria: plain(scenario.Criteria),
	}
}

// reading is a row understood as a call and what comes of it.
type reading struct {
	steps []string // statements that come before the call
	call  value
	outcome
}

var (
	errNoInput  = errors.New("the row gives no input")
	errNotValue = errors.New("the input is prose, not values or a call")

	arrow       = text.Pattern(` (→|->|=>) `)
	launcher    = text.Pattern(`^(python3?|-m)$`)
	noArguments = text.Pattern(`^(?i)(|-|—|–|n/a|none|\(none\)|no (args|arguments|input|parameters))$`)
	emptyInput  = text.Pattern(`(?i)\b(?:an )?empty (string|text|list|dict)\b(?: (?:""|\[\]|\{\}))?`)
	commandLine = text.Pattern("^`([-\\w][-\\w ./=:,]*)`$")
)

// read finds the one call and outcome that a row can mean, or says what the row lacks.
func (s *scope) read(scenario design.Scenario) (reading, error) {
	if max(len(scenario.Input), len(scenario.Expected), len(scenario.Criteria)) > maxCell {
		return reading{}, fmt.Errorf("a cell is longer than %d bytes", maxCell)
	}
	row := newRow(scenario)
	if r, found := s.readImport(row); found {
		return r, nil
	}
	r, found := s.readSteps(row)
	if !found {
		var err error
		if r, err = s.choose(row); err != nil {
			return r, err
		}
	}
	return r, row.leavesOut(r)
}

// attempt reads a row as a call to one function. sure means that the row
// points to it, which allows guesses that would otherwise fit any function.
func (s *scope) attempt(row *row, c *callable, sure bool) (reading, error) {
	input := row.input
	inputs := []string{spellEmpty(input)}
	switch list, isCommand := argv(row.Input, c, sure); {
	case isCommand:
		inputs = []string{list}
	case noArguments().MatchString(input) && !slices.ContainsFunc(c.Params, required):
		if inputs = []string{""}; !sure || input == "" && len(c.Params) > 0 {
			return reading{}, errNoInput
		}
	case input == "":
		return reading{}, errNoInput
	case sure:
		inputs = append(inputs, spansAsText(row.Input))
	}
	if strings.HasPrefix(input, "(") && strings.HasSuffix(input, ")") && len(c.Params) > 1 {
		inputs = append(inputs, input[1:len(input)-1]) // the brackets of a call, not of a tuple
	}
	var first error
	for _, input := range slices.Compact(inputs) {
		r, err := s.readAs(row, c, input, sure)
		if err == nil {
			return r, nil
		}
		first = cmp.Or(first, err)
	}
	return reading{}, first
}

func (s *scope) readAs(row *row, c *callable, input string, sure bool) (reading, error) {
	p := parser{scope: s, rest: input}
	args, err := p.arguments("")
	if err != nil {
		return reading{}, errNotValue
	}
	call, typed, err := s.bind(c, args)
	if slices.ContainsFunc(args, func(a argument) bool { return a.kind == word && a.name == "" }) && err != nil {
		return reading{}, errNotValue
	} else if err != nil {
		return reading{}, err
	}
	if !sure && slices.ContainsFunc(args, func(a argument) bool { return a.kind == "" }) {
		return reading{}, errNotValue // a bare constant may be what the row is about
	}
	var o outcome
	if typed || sure || len(args) > 0 && args[0].name != "" {
		o, err = s.expectation(row, call)
	}
	// A wrong type is meant only where the row expects it to be refused.
	if !typed && o.raises != "TypeError" && (o.raises == "" || !strings.HasSuffix(input, "None")) {
		return reading{}, fmt.Errorf("the input does not have the types of %s", cmp.Or(c.Signature, c.Name))
	}
	if err == nil && c.code == "" {
		err = fmt.Errorf("the row does not say how to make the object for %s", c.Name)
	}
	return reading{call: call, outcome: o}, err
}

func spellEmpty(input string) string {
	for _, at := range slices.Backward(emptyInput().FindAllStringSubmatchIndex(masked(input), -1)) {
		literal := map[string]string{"list": "[]", "dict": "{}"}[strings.ToLower(input[at[2]:at[3]])]
		input = input[:at[0]] + cmp.Or(literal, `""`) + input[at[1]:]
	}
	return input
}

// argv reads a command line as a list, without the program's name, if c takes one.
// Unless the row points to c, the line must start with a flag or with c's own program.
func argv(cell string, c *callable, sure bool) (list string, isCommand bool) {
	if len(c.Params) == 0 || c.Params[0].Name != "argv" && c.Params[0].Name != "args" || !commandLine().MatchString(cell) {
		return "", false
	}
	words := strings.Fields(strings.Trim(cell, "`"))
	program := slices.IndexFunc(words, func(w string) bool { return !launcher().MatchString(w) })
	name := strings.TrimSuffix(path.Base(words[max(program, 0)]), ".py")
	switch {
	case name == c.Module || slices.Contains(strings.Split(c.Module, "."), name):
		words = words[max(program, 0)+1:]
	case strings.HasPrefix(words[0], "python") || words[0] == "pytest" || !sure && words[0][0] != '-':
		return "", false
	}
	items := make([]value, len(words))
	for i, w := range words {
		items[i] = str(w)
	}
	return container("list", nil, items).code, true
}

var (
	explicit = text.Pattern(`(?i)^(returns?|raises|assert|exit code)\b|\bresult\b`)
	roughly  = text.Pattern(`(?i)\b(approx\w*|roughly|within|tolerance|decimal places)\b`)
)

// expectation reads the expected output, and adds what the pass criteria say in code.
func (s *scope) expectation(row *row, call value) (outcome, error) {
	expected, criteria := row.expected, row.criteria
	if roughly().MatchString(criteria) && nearly().MatchString("~"+withoutLead(expected)) {
		expected = "~" + withoutLead(expected)
	}
	o, err := s.outcome(expected, call)
	if err != nil && s.mainType(call.kind).name == "str" || o.unchecked != nil {
		if again, failed := s.outcome(spansAsText(row.Expected), call); failed == nil && (err != nil || again.unchecked == nil) {
			o, err = again, nil
		}
	}
	if err != nil {
		if expected != "" && !explicit().MatchString(masked(criteria)) || doubt().MatchString(expected) {
			return o, err
		}
		if o, err = s.outcome(criteria, call); err == nil && expected != "" {
			o.unchecked = append(o.unchecked, expected)
		}
		return o, err
	}
	if o.raises != "" {
		if at := saying().FindStringIndex(masked(criteria)); at != nil && len(o.checks) == 0 && !strings.HasPrefix(criteria, `"`) {
			if more, found := s.exception(o.raises + " " + criteria); found {
				o.checks = more.checks
			}
		}
		return o, nil
	}
	if !strings.ContainsAny(masked(criteria), `"=<>`) {
		return o, nil
	}
	more, _ := s.checks(resultOf(call), clauses(criteria))
	for _, c := range more {
		at := slices.IndexFunc(o.checks, func(old check) bool { return old.code == c.code || old.equals && old.subject == c.subject })
		switch {
		case at < 0 && (c.subject != "" || !slices.ContainsFunc(o.checks, func(old check) bool { return old.equals && old.subject == "result" })):
			o.checks = append(o.checks, c)
		case at >= 0 && c.subject != "result" && strings.HasSuffix(c.code, `" in `+c.subject):
			o.checks[at] = c // the field's text was only a sketch, if containing a word is enough to pass
		}
	}
	return o, nil
}
