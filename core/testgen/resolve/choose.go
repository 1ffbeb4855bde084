package resolve

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
)

var (
	errUnnamed = errors.New("the row does not name its function")

	callFirst = text.Pattern(`^(?i:call(?:ing)? |await )?((?:new )?([A-Za-z_][\w.]*))[({]`)
	codeWord  = text.Pattern("`?[A-Za-z_][\\w.]*[`(]?")
)

// choose finds a row's function: the one it calls, or names, or describes, or the only one that fits.
func (r *Resolver) choose(row *row) (cases.Case, error) {
	named, foreign := r.namedIn(row)
	if m := callFirst().FindStringSubmatchIndex(row.input); m != nil {
		p := parser{Resolver: r, rest: row.input[m[2]:]}
		call, err := p.expression()
		if err != nil && r.functions[row.input[m[4]:m[5]]] != nil {
			return cases.Case{}, err
		}
		if err == nil && p.done() && p.tested && known(call) == nil && r.isUnderTest(call, named) {
			return r.expect(row, cases.Case{Call: call})
		}
	}
	switch {
	case len(named) > 0 && !named[0].Constructor:
		return r.onlyFit(row, named, true)
	case foreign != "":
		return cases.Case{}, fmt.Errorf("the design has no signature for %s", foreign)
	case len(r.callables) == 0:
		return cases.Case{}, errors.New("the design has no signatures")
	case len(r.callables) > cases.MaxMembers:
		return cases.Case{}, errUnnamed
	}
	return r.byWords(row)
}

// namedIn is the functions that a row names, or else the constructors.
func (r *Resolver) namedIn(row *row) (named []*callable, foreign string) {
	named, foreign = r.mentioned(row.words)
	if len(named) == 0 && foreign == "" && len(row.Rows) > 1 {
		named, _ = r.mentioned(text.Head(row.Rows[1].Description, maxCell))
		// A number can pair rows by chance, so the other row's function must at least take this one's keywords.
		keyword := keyword().FindStringSubmatch(row.input)
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.Constructor || keyword != nil && r.position(c, 0, keyword[1]) < 0 })
	}
	if slices.ContainsFunc(named, func(c *callable) bool { return !c.Constructor }) {
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.Constructor })
	}
	return named, foreign
}

// isUnderTest is false for a constructor that may only be making the argument of the function under test.
func (r *Resolver) isUnderTest(call cases.Value, named []*callable) bool {
	if call.Callee == nil || !call.Callee.Constructor || len(named) == 1 && named[0].Function == call.Callee {
		return true
	}
	takesIt := func(c *callable) bool {
		_, typed, err := r.bind(c, []cases.Value{call})
		return err == nil && typed && !c.Constructor && r.api.Main(c.Params[0].Type).Kind != cases.Any
	}
	return len(named) == 0 && !slices.ContainsFunc(r.callables[:min(len(r.callables), cases.MaxMembers)], takesIt)
}

// mentioned finds the functions that the words name as code, also inside a
// test's name. foreign is a function that they name but the design lacks.
func (r *Resolver) mentioned(words string) (named []*callable, foreign string) {
	for _, token := range codeWords(words) {
		name := strings.Trim(token, "`(.")
		c := r.lookUp(name)
		if c == nil && strings.HasSuffix(token, "(") {
			foreign = name
		}
		if c == nil || slices.Contains(named, c) {
			continue
		}
		if name != strings.TrimSuffix(token, ".") || strings.ContainsAny(name, "_.") || camelCase().MatchString(name) {
			named = append(named, c)
		}
	}
	return named, foreign
}

// codeWords is the names in s, with their backticks or bracket. It passes over plain words in lower case, which are never code.
func codeWords(s string) (tokens []string) {
	for field := range strings.FieldsSeq(s) {
		if strings.TrimLeft(field, "abcdefghijklmnopqrstuvwxyz") != "" {
			tokens = append(tokens, codeWord().FindAllString(field, -1)...)
		}
	}
	return tokens
}

func (r *Resolver) lookUp(name string) *callable {
	last := name[strings.LastIndexByte(name, '.')+1:]
	c := r.methods[name]
	if r.functions[last] != nil && (c == nil || name == last) {
		return r.functions[last]
	}
	rest, isTest := strings.CutPrefix(name, "test_")
	if !isTest {
		rest, isTest = strings.CutPrefix(name, "Test")
	}
	for end := len(rest); isTest && end > 0 && c == nil; end = strings.LastIndexByte(rest[:end], '_') {
		c = r.functions[rest[:end]]
	}
	return c
}
