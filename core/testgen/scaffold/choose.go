package scaffold

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
)

var (
	callFirst = text.Pattern(`^(?i:call(?:ing)? |await )?([A-Za-z_][\w.]*)\(`)
	codeWord  = text.Pattern("`?[A-Za-z_][\\w.]*[`(]?")
)

// choose finds a row's function: the one it calls, or names, or describes, or the only one that fits.
func (s *scope) choose(row *row) (reading, error) {
	named, foreign := s.mentioned(row.words)
	if len(named) == 0 && foreign == "" && len(row.Rows) > 1 {
		named, _ = s.mentioned(shorten(row.Rows[1].Description, maxCell))
		// A number can pair rows by chance, so the other row's function must at least take this one's keywords.
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.constructor || !c.hasKeywordOf(row.input) })
	}
	if slices.ContainsFunc(named, func(c *callable) bool { return !c.constructor }) {
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.constructor })
	}
	input := row.input
	if m := callFirst().FindStringSubmatchIndex(input); m != nil {
		p := parser{scope: s, rest: input[m[2]:]}
		call, err := p.expression()
		whole := err == nil && p.done() && p.tested
		// A constructor may only be making the argument of the function under test.
		if whole && (call.callee == nil || !call.callee.constructor || len(named) == 1 && named[0] == call.callee) {
			return s.readCall(row, call)
		}
		if c := s.functions[input[m[2]:m[3]]]; err != nil && c != nil {
			return reading{}, err
		}
		if whole && len(named) == 0 && !slices.ContainsFunc(s.callables[:min(len(s.callables), maxScan)], func(c *callable) bool { return s.takes(c, call) }) {
			return s.readCall(row, call)
		}
	}
	switch {
	case len(named) > 0 && !named[0].constructor:
		return s.onlyFit(row, named, true)
	case foreign != "":
		return reading{}, fmt.Errorf("the design has no signature for %s", foreign)
	case len(s.callables) == 0:
		return reading{}, errors.New("the design has no signatures")
	case len(s.callables) > maxScan:
		return reading{}, errors.New("the row does not name its function")
	}
	return s.byWords(row)
}

func (s *scope) readCall(row *row, call value) (reading, error) {
	if call.callee == nil {
		call.callee = &callable{} // a field of what a call gives
	}
	o, err := s.expectation(row, call)
	return reading{call: call, outcome: o}, err
}

// hasKeywordOf reports whether c takes the keyword that opens an input, if one does.
func (c *callable) hasKeywordOf(input string) bool {
	m := keyword().FindStringSubmatch(input)
	if m == nil {
		return true
	}
	_, found := c.param(0, m[1])
	return found
}

// takes reports whether c can be called with just this object.
func (s *scope) takes(c *callable, object value) bool {
	_, typed, err := s.bind(c, []argument{{value: object}})
	return err == nil && typed && !c.constructor && s.mainType(c.Params[0].Type).name != ""
}

// mentioned finds the functions that the words name as code, also inside a
// test's name. foreign is a function that they name but the design lacks.
func (s *scope) mentioned(words string) (named []*callable, foreign string) {
	for _, token := range codeWord().FindAllString(words, -1) {
		name := strings.Trim(token, "`(.")
		last := name[strings.LastIndexByte(name, '.')+1:]
		c := s.methods[name]
		if s.functions[last] != nil && (c == nil || name == last) {
			c = s.functions[last]
		}
		if rest, isTest := strings.CutPrefix(name, "test_"); isTest && c == nil {
			for end := len(rest); end > 0 && c == nil; end = strings.LastIndexByte(rest[:end], '_') {
				c = s.functions[rest[:end]]
			}
		}
		asCode := name != strings.TrimSuffix(token, ".") || strings.ContainsAny(name, "_.") || camelCase().MatchString(name)
		if c != nil && asCode && !slices.Contains(named, c) {
			named = append(named, c)
		} else if c == nil && strings.HasSuffix(token, "(") {
			foreign = name
		}
	}
	return named, foreign
}
