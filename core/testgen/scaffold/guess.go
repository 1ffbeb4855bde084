package scaffold

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/testgen/design"
)

// byWords prefers the functions whose whole name the row's words spell, and the longest of those.
func (s *scope) byWords(row *row) (reading, error) {
	words := design.Words(row.words)
	said := make([]string, len(words))
	for i, w := range words {
		said[i] = design.Stem(w)
	}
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
	inOrder := func(c *callable) int { // tells inches_to_feet from feet_to_inches
		return min(1, strings.Count(strings.Join(words, "_"), c.Name))
	}
	if spelled = best(spelled, overlap); len(spelled) > 1 && len(spelled[0].stems) > 1 {
		spelled = best(spelled, inOrder)
	}
	if len(spelled) > 0 {
		// One word may be there by chance: "Empty input" does not mean is_empty.
		r, err := s.onlyFit(row, spelled, true)
		if err == nil || len(spelled[0].stems) > 1 || slices.ContainsFunc(spelled, func(c *callable) bool { return c.stems[0] == said[0] }) {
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
	pointedTo := func(c *callable) bool {
		return !c.constructor && (overlap(c) > 1 || c.stateful && slices.Contains(spelled, c))
	}
	if err == nil && overlap(r.call.callee) == 0 && slices.ContainsFunc(s.callables, pointedTo) {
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
func (s *scope) rivals(row *row, candidates []*callable) []*callable {
	if !s.isValues(row) {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(candidates), func(c *callable) bool {
		lenient := *c
		lenient.Module, lenient.Params = "?", slices.Clone(c.Params)
		for i := 1; i < len(c.Params) && !strings.Contains(masked(row.input), "="); i++ {
			lenient.Params[i].Default = "..."
		}
		_, err := s.attempt(row, &lenient, false)
		return err != nil
	})
}

// isValues saves trying every function on an input that is prose.
func (s *scope) isValues(row *row) bool {
	p := parser{scope: s, rest: spellEmpty(row.input)}
	_, err := p.arguments("")
	return err == nil || commandLine().MatchString(row.Input)
}

func (s *scope) onlyFit(row *row, candidates []*callable, sure bool) (reading, error) {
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
