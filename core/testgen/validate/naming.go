package validate

import (
	"slices"
	"strings"
	"unicode"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
)

// labelWords splits a name or a title, also where a capital follows a number, as in 010ReadsASuffix.
func labelWords(label string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range label {
		if unicode.IsUpper(r) && (unicode.IsDigit(previous) || unicode.IsLower(previous)) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return words.Split(spaced.String())
}

// named lists the scenarios that a test names: the one in its name, then those
// in its documentation. A bare number counts only at the start of either, or with
// its leading zero, so that test_returns_100 does not stand for scenario 100.
func (c *coverage) named(test inspect.Test) (found []int) {
	for _, source := range test.Labels {
		words := labelWords(source)
		for at, word := range words {
			if i, isID := c.byID[word]; isID && c.scenarios[i].Number == "" {
				found = append(found, i)
				continue
			}
			number := strings.TrimLeftFunc(word, unicode.IsLetter)
			letters := strings.TrimSuffix(word, number)
			if number == "" || letters == "" && at > 0 && number[0] != '0' && !introduces(words[at-1]) {
				continue
			}
			if letters == "" && at > 0 && text.OneOf(words[at-1], "r req requirement fr nfr issue") {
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

func introduces(word string) bool { return text.OneOf(word, "scenario test id case t tc") }

// fitting is the scenarios with a number, narrowed to those whose id has exactly
// these letters if there are any: T040 and 040 can be different tests.
func (c *coverage) fitting(letters, number string) []int {
	var exact, loose []int
	for _, i := range c.byKey[strings.TrimLeft(number, "0")] {
		own := strings.Join(words.Split(strings.TrimSuffix(c.scenarios[i].ID, c.scenarios[i].Number)), "")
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

// isAbout reports whether a test has more in common with a scenario than a number.
// A real test has to use what the scenario calls. Where there is no call to
// go by, in the scenario or in a stub, a word in common has to do, if it has words.
func isAbout(s design.Scenario, test inspect.Test, source string, helpers map[string][]string) bool {
	used := reachable(test.Uses, helpers)
	if slices.ContainsFunc(s.Calls, func(call string) bool { return used[call[strings.LastIndexByte(call, '.')+1:]] }) {
		return true
	}
	isStub := slices.ContainsFunc(test.Problems, func(p inspect.Problem) bool { return !p.Warning && !p.Tolerated })
	hasWords := s.Resembles(s.Description) > 0
	return (len(s.Calls) == 0 || isStub) && (!hasWords || s.Resembles(source) > 0)
}

// reachable is some names, and those that the file's helpers lead to from them.
// It stops at a limit, so that the time for each test is bounded.
func reachable(names []string, helpers map[string][]string) map[string]bool {
	const most = 5000
	found := map[string]bool{}
	queue := slices.Clone(names)
	for i := 0; i < len(queue); i++ {
		name := queue[i]
		if !found[name] && len(queue) < most {
			queue = append(queue, helpers[name][:min(len(helpers[name]), most)]...)
		}
		found[name] = true
	}
	return found
}
