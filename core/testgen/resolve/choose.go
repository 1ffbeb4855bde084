package resolve

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	errUnnamed = errors.New("the row does not name its function")

	callFirst = text.Pattern(`^(?i:call(?:ing)? |await )?((?:new )?([A-Za-z_][\w.]*))[({]`)
)

// chooser works out which function a row tests, by trying the row as a call to each candidate.
type chooser struct {
	scope    *scope
	binder   *binder
	outcomes *outcomeReader
}

// choose finds a row's function: the one it calls, or names, or describes, or the only one that fits.
func (ch *chooser) choose(row *row) (cases.Case, error) {
	named, foreign := ch.namedIn(row)
	if m := callFirst().FindStringSubmatchIndex(row.input); m != nil {
		p := ch.binder.parser(row.input[m[2]:])
		call, err := p.expression()
		if err != nil && ch.scope.functions[row.input[m[4]:m[5]]] != nil {
			return cases.Case{}, err
		}
		if err == nil && p.done() && p.tested && known(call) == nil && ch.isUnderTest(row, call, named) {
			return ch.outcomes.expect(row, cases.Case{Call: call})
		}
	}
	switch {
	case len(named) > 0 && !named[0].Constructor:
		return ch.onlyFit(row, named, true)
	case foreign != "":
		return cases.Case{}, fmt.Errorf("the design has no signature for %s", foreign)
	case len(ch.scope.callables) == 0:
		return cases.Case{}, errors.New("the design has no signatures")
	case len(ch.scope.callables) > cases.MaxMembers:
		return cases.Case{}, errUnnamed
	}
	return ch.byWords(row)
}

// namedIn is the functions that a row names, or else the constructors.
func (ch *chooser) namedIn(row *row) (named []*callable, foreign string) {
	named, foreign = ch.scope.mentioned(row.words)
	if len(named) == 0 && foreign == "" && len(row.Rows) > 1 {
		named, _ = ch.scope.mentioned(text.Head(row.Rows[1].Description, maxCell))
		// A number can pair rows by chance, so the other row's function must at least take this one's keywords.
		keyword := keyword().FindStringSubmatch(row.input)
		named = slices.DeleteFunc(named, func(c *callable) bool {
			return c.Constructor || keyword != nil && ch.binder.position(c, 0, keyword[1]) < 0
		})
	}
	if slices.ContainsFunc(named, func(c *callable) bool { return !c.Constructor }) {
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.Constructor })
	}
	return named, foreign
}

// isUnderTest is false for a constructor that may only be making the argument of the function under test.
func (ch *chooser) isUnderTest(row *row, call cases.Value, named []*callable) bool {
	if call.Callee == nil || !call.Callee.Constructor || len(named) == 1 && named[0].Function == call.Callee {
		return true
	}
	if len(named) == 0 && (allDefaults().MatchString(row.expected) || ch.planNamesOnly(row, call.Callee)) {
		return true
	}
	takesIt := func(c *callable) bool {
		_, typed, err := ch.binder.bind(c, []cases.Value{call})
		return err == nil && typed && !c.Constructor && ch.scope.api.Main(c.Params[0].Type).Kind != cases.Any
	}
	return len(named) == 0 && !slices.ContainsFunc(ch.scope.callables[:min(len(ch.scope.callables), cases.MaxMembers)], takesIt)
}

// planNamesOnly reports whether the row of the plan table that has this one's number names f and nothing else.
func (ch *chooser) planNamesOnly(row *row, f *cases.Function) bool {
	if len(row.Rows) < 2 {
		return false
	}
	named, _ := ch.scope.mentioned(text.Head(row.Rows[1].Description, maxCell))
	return len(named) == 1 && named[0].Function == f
}
