package resolve

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

var (
	errNoCall = errors.New("the scenario is in prose, and gives no call with its arguments")

	calledWith = text.Pattern(`^([A-Za-z_][\w.]*)(?:\(\))?(?i:(?: is)?(?: called| invoked)?(?: (?:with|on|receives) (.+))?)$`)
	// actor is who acts in "the system SHALL return 2".
	actor = text.Pattern(`^(?i)(?:(?:I|we) (?:should )?(?:get|receive) |(?:the (?:system|function|method|call)|it) (?:shall |must |should |will )?|the \w+ (?:shall|must) (return|raise|throw))`)
)

// readProse reads a scenario in steps. Its call is in the last step before "Then", and every
// earlier step must be a call too, or describe that call's arguments.
func (r *Resolver) readProse(scenario design.Scenario) (cases.Case, error) {
	var before, after []string
	for _, step := range scenario.Steps {
		if step.Role == design.Then {
			after = append(after, strings.TrimSuffix(step.Text, "."))
		} else {
			before = append(before, step.Text)
		}
	}
	if len(before) == 0 || len(before[len(before)-1]) > maxCell || len(r.scope.callables) == 0 && r.scope.api.Only == "" {
		return cases.Case{}, errNoCall
	}
	c, rest, others := r.proseCall(before)
	switch {
	case c.Call.Form == cases.Nothing:
		return c, errNoCall
	case rest != "" && after != nil: // "When f(1) is called twice"
		return c, errSetup
	case slices.ContainsFunc(others, func(given string) bool { return !r.describesArguments(given, c) }):
		return c, errSetup
	case rest != "":
		after = []string{rest}
	}
	for i, then := range after {
		then = strings.TrimPrefix(then, "`"+c.Call.Text+"` ")
		after[i] = actor().ReplaceAllString(then, "$1")
	}
	scenario.Input, scenario.Expected = strings.Join(before, "; "), strings.Join(after, ", ")
	row := newRow(scenario)
	c, err := r.outcomes.expect(row, c)
	if err != nil {
		return c, err
	}
	return c, r.leavesOut(row, c)
}

// proseCall finds the call in the steps before "Then". rest is what follows
// it in its step, and others is the steps that are no part of it.
func (r *Resolver) proseCall(steps []string) (c cases.Case, rest string, others []string) {
	code := make([]string, len(steps))
	for i, step := range steps {
		code[i] = plain(step)
		code[i] = code[i][len(opening().FindString(code[i])):]
	}
	last := len(steps) - 1
	if last > 0 {
		joined := strings.NewReplacer(" is called; ", "; ").Replace(strings.Join(code, "; "))
		if c, rest, found := r.statement(joined); found && c.Setup != nil {
			return c, rest, nil
		}
	}
	if c, rest, found := r.statement(code[last]); found && (len(c.Call.Items) > 0 || !strings.HasPrefix(rest, "with ")) {
		return c, rest, steps[:last]
	}
	// "When parse is called with "2k"", or "Given the text "2k", When parse is called".
	m := calledWith().FindStringSubmatch(code[last])
	if m == nil || r.scope.functions[m[1]] == nil {
		return cases.Case{}, "", nil
	}
	arguments := m[2]
	if arguments == "" || arguments == "it" {
		given := literals().FindAllString(strings.Join(steps[:last], " "), 2)
		if len(given) > 1 { // their order would be a guess
			return cases.Case{}, "", nil
		}
		arguments = plain(strings.Join(given, ""))
	}
	args, err := r.binder.arguments(spellEmpty(arguments))
	call, typed, unbound := r.binder.bind(r.scope.functions[m[1]], args)
	if err != nil || unbound != nil || !typed {
		return cases.Case{}, "", nil
	}
	return cases.Case{Call: call}, "", steps[:last]
}
