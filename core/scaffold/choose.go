package scaffold

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/design"
)

var (
	callFirst = pattern(`^(?i:call(?:ing)? |await )?([A-Za-z_][\w.]*)\(`)
	codeWord  = pattern("`?[A-Za-z_][\\w.]*[`(]?")
)

// choose finds a row's function: the one it calls, or names, or describes, or the only one that fits.
func (s *scope) choose(row design.Scenario, words string) (reading, error) {
	named, foreign := s.mentioned(words)
	if len(named) == 0 && foreign == "" && len(row.Rows) > 1 {
		named, _ = s.mentioned(shorten(row.Rows[1].Description, maxCell))
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.constructor })
	}
	if slices.ContainsFunc(named, func(c *callable) bool { return !c.constructor }) {
		named = slices.DeleteFunc(named, func(c *callable) bool { return c.constructor })
	}
	input := plain(row.Input)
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
	return s.byWords(row, stems(words))
}

func (s *scope) readCall(row design.Scenario, call value) (reading, error) {
	if call.callee == nil {
		call.callee = &callable{} // a field of what a call gives
	}
	o, err := s.expectation(row, call)
	return reading{call, o}, err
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

// byWords prefers the functions whose whole name the row's words spell, and the longest of those.
func (s *scope) byWords(row design.Scenario, said []string) (reading, error) {
	overlap := func(c *callable) int {
		return len(slices.DeleteFunc(slices.Clone(c.stems), func(stem string) bool { return !slices.Contains(said, stem) }))
	}
	var spelled, others, classes []*callable
	for _, c := range s.callables {
		whole := len(c.stems) > 0 && overlap(c) == len(c.stems)
		switch {
		case c.constructor:
			if whole && !s.inherits(s.types[c.Name], "TypedDict") {
				classes = append(classes, c)
			}
		case whole:
			spelled = append(spelled, c)
		case !c.stateful && !strings.HasPrefix(c.Name, "_"):
			others = append(others, c)
		}
	}
	if spelled = best(spelled, overlap); len(spelled) > 0 {
		// One word may be there by chance: "Empty input" does not mean is_empty.
		r, err := s.onlyFit(row, spelled, true)
		if err == nil || len(spelled[0].stems) > 1 || said[0] == spelled[0].stems[0] {
			return r, err
		}
	}
	rivals := best(s.rivals(row, others), func(c *callable) int {
		if 2*overlap(c) < len(c.stems) {
			return 0
		}
		return overlap(c)
	})
	switch {
	case len(rivals) > 1:
		return reading{}, ambiguous(rivals)
	case len(rivals) == 1:
		others = rivals
	case len(classes) == 1 && strings.Contains(row.Input, "="):
		if r, err := s.attempt(row, classes[0], false); err == nil && r.raises != "" {
			return r, nil
		}
	}
	r, err := s.onlyFit(row, others, false)
	if err == nil && overlap(r.call.callee) == 0 && slices.ContainsFunc(s.callables, func(c *callable) bool { return !c.constructor && overlap(c) > 1 }) {
		return reading{}, fmt.Errorf("the values fit %s but the words point elsewhere; name the function", r.call.callee.Name)
	}
	return r, err
}

func best(callables []*callable, score func(*callable) int) []*callable {
	top := 0
	for _, c := range callables {
		top = max(top, score(c))
	}
	return slices.DeleteFunc(callables, func(c *callable) bool { return score(c) < top })
}

// rivals is the functions that the row may mean, also if it leaves out an
// argument or the design leaves out their file.
func (s *scope) rivals(row design.Scenario, candidates []*callable) []*callable {
	if !s.isValues(row) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c *callable) bool {
		lenient := *c
		lenient.Module, lenient.Params = "?", slices.Clone(c.Params)
		for i := 1; i < len(c.Params) && !strings.Contains(masked(plain(row.Input)), "="); i++ {
			lenient.Params[i].Default = "..."
		}
		_, err := s.attempt(row, &lenient, false)
		return err != nil
	})
}

// isValues saves trying every function on an input that is prose.
func (s *scope) isValues(row design.Scenario) bool {
	p := parser{scope: s, rest: spellEmpty(plain(row.Input))}
	_, err := p.arguments("")
	return err == nil || commandLine().MatchString(row.Input)
}

func (s *scope) onlyFit(row design.Scenario, candidates []*callable, sure bool) (reading, error) {
	if !sure && row.Input == "" {
		return reading{}, errNoInput
	} else if !sure && !s.isValues(row) {
		return reading{}, errNotValue
	}
	var readings []reading
	var fits []*callable
	failure := errors.New("no signature fits the row's input and expected output")
	for _, c := range candidates {
		if r, err := s.attempt(row, c, sure); err == nil {
			readings, fits = append(readings, r), append(fits, c)
		} else if len(candidates) == 1 || errors.Is(err, errProse) {
			failure = err
		}
	}
	switch len(readings) {
	case 0:
		return reading{}, failure
	case 1:
		return readings[0], nil
	}
	return reading{}, ambiguous(fits)
}

func ambiguous(fits []*callable) error {
	return fmt.Errorf("the row could mean %s or %s; name the function", fits[0].Name, fits[1].Name)
}
