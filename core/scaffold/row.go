package scaffold

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/design"
)

// reading is a row understood as a call and what comes of it.
type reading struct {
	call value
	outcome
}

var (
	errNoInput  = errors.New("the row gives no input")
	errNotValue = errors.New("the input is prose, not values or a call")

	noArguments = pattern(`^(?i)(|-|—|–|n/a|none|\(none\)|no (args|arguments|input|parameters))$`)
	emptyInput  = pattern(`(?i)\b(?:an )?empty (string|text|list|dict)\b(?: (?:""|\[\]|\{\}))?`)
	commandLine = pattern("^`([-\\w][-\\w ./=:,]*)`$")
	staged      = pattern(`(?i)\b(mock\w*|monkeypatch\w*|stubbed|simulated|env(ironment)? var\w*)\b`)
	history     = pattern(`(?i)\b(after|again|already|twice|second|exist\w*|cached|stored|saved|previous\w*|expired|hit|found|when|duplicate)\b`)
	readsWorld  = pattern(`^_?(load|read|open|scan|fetch|download|write|save|delete|remove|list|discover|run|archive|copy|move)(_|$)`)
	place       = pattern(`(?i)path|file|dir|url|repo|root`)
	shortening  = pattern(`(?i)trunc|shorten|ellips|abbrev|clip|elide|dots`)
	placeholder = pattern(`\{[a-z_]+\}`)
)

// read finds the one call and outcome that a row can mean, or says what the row lacks.
func (s *scope) read(row design.Scenario) (reading, error) {
	if max(len(row.Input), len(row.Expected), len(row.Criteria)) > maxCell {
		return reading{}, fmt.Errorf("a cell is longer than %d bytes", maxCell)
	}
	words := wordsOf(row)
	if staged().MatchString(words) {
		return reading{}, errors.New("the row needs a setup that it does not spell out")
	}
	r, err := s.choose(row, words)
	if err != nil {
		return r, err
	}
	checked := strings.Join(outcome{checks: r.checks}.body(value{}), "\n")
	callee, bare := r.call.callee, strings.HasSuffix(strings.TrimRight(r.call.code, ")"), "(")
	switch {
	case strings.Contains(r.call.code+checked, "...") && !shortening().MatchString(words+callee.Name),
		placeholder().MatchString(checked) && !strings.Contains(r.call.code, "{"):
		return r, errors.New("a value is abridged or holds a placeholder")
	case (callee.stateful || bare && strings.Count(r.call.code, callee.Name) == 1 && !strings.Contains(r.call.code, ").")) && history().MatchString(words):
		return r, errors.New("the result depends on earlier steps that the row does not give")
	case r.raises == "" && readsWorld().MatchString(callee.Name) && slices.ContainsFunc(callee.Params, func(p design.Param) bool { return place().MatchString(p.Name + p.Type) }) && !absent().MatchString(words):
		return r, errors.New("the call needs files that the row does not give")
	}
	return r, nil
}

var absent = pattern(`(?i)missing|non-?existent|not exist|absent`)

// wordsOf is what a row says of its subject. Only the scenario table's row
// counts, since a number can pair rows by chance.
func wordsOf(row design.Scenario) string {
	return shorten(row.Function+" "+row.Description, maxCell)
}

// attempt reads a row as a call to one function. sure means that the row
// points to it, which allows guesses that would otherwise fit any function.
func (s *scope) attempt(row design.Scenario, c *callable, sure bool) (reading, error) {
	input := plain(row.Input)
	inputs := []string{spellEmpty(input)}
	switch flags := commandLine().FindStringSubmatch(row.Input); {
	case flags != nil && takesArgv(c) && (sure || flags[1][0] == '-') && !strings.HasPrefix(flags[1], "python") && !strings.HasPrefix(flags[1], "pytest"):
		inputs = []string{argv(flags[1], c)}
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

func (s *scope) readAs(row design.Scenario, c *callable, input string, sure bool) (reading, error) {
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
	if typed || sure {
		o, err = s.expectation(row, call)
	}
	// A wrong type is meant only where the row expects it to be refused.
	if !typed && o.raises != "TypeError" && (o.raises == "" || input != "None") {
		return reading{}, fmt.Errorf("the input does not have the types of %s", cmp.Or(c.Signature, c.Name))
	}
	if err == nil && c.code == "" {
		err = fmt.Errorf("the row does not say how to make the object for %s", c.Name)
	}
	return reading{call, o}, err
}

func spellEmpty(input string) string {
	for _, at := range slices.Backward(emptyInput().FindAllStringSubmatchIndex(masked(input), -1)) {
		literal := map[string]string{"list": "[]", "dict": "{}"}[strings.ToLower(input[at[2]:at[3]])]
		input = input[:at[0]] + cmp.Or(literal, `""`) + input[at[1]:]
	}
	return input
}

func takesArgv(c *callable) bool {
	return len(c.Params) > 0 && slices.Contains([]string{"argv", "args"}, c.Params[0].Name)
}

// argv is a command line as a list, without the program's name.
func argv(line string, c *callable) string {
	var words []value
	for i, w := range strings.Fields(line) {
		if i > 0 || !slices.Contains(strings.Split(c.Module, "."), strings.TrimSuffix(w, ".py")) {
			words = append(words, str(w))
		}
	}
	return container("list", nil, words).code
}

var explicit = pattern(`(?i)^(returns?|raises|assert|exit code)\b|\bresult\b`)

// expectation reads the expected output, and adds what the pass criteria say in code.
func (s *scope) expectation(row design.Scenario, call value) (outcome, error) {
	expected, criteria := plain(row.Expected), plain(row.Criteria)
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
	more, _ := s.checks(value{code: "result", kind: call.kind}, clauses(criteria))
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
