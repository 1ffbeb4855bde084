package validate

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"redline/core/doc/text"
	"redline/core/testgen/design"
	"redline/core/testgen/python"
)

// coverage matches tests to the scenarios of a design. It is nil without one.
type coverage struct {
	scenarios []design.Scenario
	byKey     map[string][]int
}

func newCoverage(d *design.Design) *coverage {
	if d == nil {
		return nil
	}
	c := &coverage{scenarios: d.Scenarios, byKey: map[string][]int{}}
	for i, scenario := range d.Scenarios {
		key := strings.TrimLeft(strings.Join(idWords(scenario.Number), "_"), "0")
		c.byKey[key] = append(c.byKey[key], i)
	}
	return c
}

// idWords splits a name or a docstring into its lower-case words and numbers.
func idWords(s string) []string {
	return strings.FieldsFunc(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// named lists the scenarios that a test names: the one in its name, then those
// in its docstring. A bare number counts only at the start of either, or with
// its leading zero, so that test_returns_100 does not stand for scenario 100.
func (c *coverage) named(def *python.Node) (found []int) {
	for _, source := range []string{strings.TrimPrefix(def.Text, "test"), def.Docstring()} {
		words := idWords(source)
		for at, word := range words {
			number := strings.TrimLeftFunc(word, unicode.IsLetter)
			letters := strings.TrimSuffix(word, number)
			if number == "" || letters == "" && at > 0 && number[0] != '0' && !c.introduces(words[at-1]) {
				continue
			}
			if letters == "" && at > 0 && oneOf(words[at-1], "r req requirement fr nfr issue") {
				continue
			}
			keys := []string{number}
			if at+1 < len(words) {
				keys = []string{number + "_" + words[at+1], number} // an id such as 1.2 or 010-a
			}
			for _, key := range keys {
				if fits := c.fitting(letters, key); len(fits) > 0 {
					found = append(found, fits...)
					break
				}
			}
		}
	}
	return found
}

func (c *coverage) introduces(word string) bool { return oneOf(word, "scenario test id case t tc") }

// fitting is the scenarios with a number, narrowed to those whose id has exactly
// these letters if there are any: T040 and 040 can be different tests.
func (c *coverage) fitting(letters, number string) []int {
	var exact, loose []int
	for _, i := range c.byKey[strings.TrimLeft(number, "0")] {
		own := strings.Join(idWords(strings.TrimSuffix(c.scenarios[i].ID, c.scenarios[i].Number)), "")
		if own == letters {
			exact = append(exact, i)
		} else if letters == "" || letters == "t" && own == "" {
			loose = append(loose, i)
		}
	}
	if len(exact) > 0 {
		return exact
	}
	return loose
}

// scenariosOf is the IDs of the scenarios that a test stands for.
func (c *coverage) scenariosOf(def *python.Node) (ids []string) {
	if c != nil {
		for _, i := range c.named(def) {
			ids = append(ids, c.scenarios[i].ID)
		}
	}
	return ids
}

// reportMissing reports each scenario without a test, at the end of the file
// that covers the most, which is where its test would go.
func (c *coverage) reportMissing(files []File) {
	if c == nil {
		return
	}
	covered := map[string]bool{}
	home, most := &files[0], 0
	for i, file := range files {
		before := len(covered)
		for _, test := range file.Tests {
			for _, id := range test.Covers {
				covered[id] = true
			}
		}
		if added := len(covered) - before; added > most {
			home, most = &files[i], added
		}
	}
	end := text.LineAt(home.Text, len(strings.TrimRight(home.Text, " \t\r\n")))
	for _, s := range slices.DeleteFunc(slices.Clone(c.scenarios), func(s design.Scenario) bool { return covered[s.ID] }) {
		message := fmt.Sprintf("Scenario %s has no test: %s. Write one with %s in its name or docstring.", s.ID, strings.TrimSuffix(excerpt(s.Description), "."), s.ID)
		home.add("", problem{rule: MissingScenario, subject: s.ID, place: end, message: message})
	}
}
