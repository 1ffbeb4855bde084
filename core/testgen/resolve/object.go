package resolve

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	nextCall    = text.Pattern(`^\s*(?:→|->|,? then)\s*\.?`)
	calledTwice = text.Pattern(`^(?i:call(?:ing)? )?(.+\))(?: called)? twice$`)
	sameObject  = text.Pattern(`^(?i)(?:same|identical) (?:object|instance)(?: returned)?(?: both times)?$`)
)

// readChain reads `Cache() → put("a", 1) → get("a")`, where each call is on the object that the first one makes.
// If the last returns nothing, the row may speak of the object instead.
func (r *Resolver) readChain(row *row) (c cases.Case, found bool) {
	const name = "subject"
	if !strings.Contains(row.input, "(") || !r.scope.isFree(name, nil) {
		return c, false
	}
	p := r.binder.parser(row.input)
	made, err := p.expression()
	if err != nil || made.Callee == nil || !made.Callee.Constructor {
		return c, false
	}
	object := cases.Value{Form: cases.Variable, Text: name, Type: made.Type}
	steps := []cases.Step{{Name: name, Call: made}}
	for !p.done() {
		separator := nextCall().FindString(p.rest)
		p.rest = p.rest[len(separator):]
		call, err := p.member(object, p.name())
		if separator == "" || err != nil || call.Form != cases.Call {
			return c, false
		}
		steps = append(steps, cases.Step{Call: call})
	}
	last := len(steps) - 1
	if last == 0 {
		return c, false
	}
	c, err = r.outcomes.expect(row, cases.Case{Setup: steps[:last], Call: steps[last].Call})
	if err != nil && steps[last].Call.Type.Kind == cases.Null {
		c, err = r.outcomes.expect(row, cases.Case{Setup: steps, Call: object})
		return c, err == nil && c.Failure == nil
	}
	return c, err == nil
}

// readTwice reads a row which says that two like calls give one and the same object.
func (r *Resolver) readTwice(row *row) (c cases.Case, found bool) {
	const name = "first"
	if !strings.HasSuffix(row.input, " twice") || !sameObject().MatchString(withoutLead(row.expected)) || !r.scope.isFree(name, nil) {
		return c, false
	}
	m := calledTwice().FindStringSubmatch(row.input)
	if m == nil {
		return c, false
	}
	p := r.binder.parser(m[1])
	call, err := p.expression()
	isFunction := call.Form == cases.Call && !r.scope.callee(call).stateful // a method would be on a new object each time
	if err != nil || !p.done() || !isFunction || r.scope.api.Main(call.Type).Kind != cases.Named {
		return c, false
	}
	result, first := resultOf(call).Value, cases.Value{Form: cases.Variable, Text: name, Type: call.Type}
	c = cases.Case{Setup: []cases.Step{{Name: name, Call: call}}, Call: call}
	c.Checks = []cases.Check{{Subject: result, Op: cases.Equal, Not: true, Want: null()}, {Subject: result, Op: cases.Identical, Want: first}}
	return c, true
}
