package validate

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
)

// alike is the share of a scenario's words that a test needs to be taken for its test without an id.
const alike = 0.6

// coverage matches tests to the scenarios of a design. It is nil without one.
type coverage struct {
	scenarios     []design.Scenario
	byKey         map[string][]int // by number, without leading zeros
	byID          map[string]int   // in lower case
	byFingerprint map[string][]int
	claimed       map[int]bool // the scenarios that have a test
}

// link is what a test has to do with the design.
type link struct {
	covers []string // the IDs of its scenarios
	stale  string   // the message, if its scenario is no longer what it was written for
}

func newCoverage(d *design.Design) *coverage {
	if d == nil {
		return nil
	}
	c := &coverage{scenarios: d.Scenarios, byKey: map[string][]int{}, byID: map[string]int{}, byFingerprint: map[string][]int{}, claimed: map[int]bool{}}
	for i, s := range d.Scenarios {
		c.byID[strings.ToLower(s.ID)] = i
		c.byFingerprint[s.Fingerprint] = append(c.byFingerprint[s.Fingerprint], i)
		if s.Number != "" {
			key := strings.TrimLeft(strings.Join(words.Split(s.Number), "_"), "0")
			c.byKey[key] = append(c.byKey[key], i)
		}
	}
	return c
}

// marked is a test whose mark fits no scenario as it is now.
type marked struct {
	link   *link
	mark   design.Mark
	source string
	file   int
}

// link gives a link for each test of each file. The surest matches are made
// first, so that a weaker one cannot take their scenario.
func (c *coverage) link(files []text.File, seen []inspect.File) [][]link {
	links := make([][]link, len(files))
	var stale []marked
	for f, file := range seen {
		links[f] = make([]link, len(file.Tests))
		if c == nil {
			continue
		}
		for t, test := range file.Tests {
			source := test.Extent.Of(files[f].Text)
			mark, isMarked := design.ReadMark(source)
			i, isKnown := c.byID[strings.ToLower(mark.ID)]
			switch {
			case !isMarked:
				for _, named := range c.named(test) {
					if isAbout(c.scenarios[named], test, source+" "+strings.Join(test.Labels, " "), file.Helpers) {
						c.claim(&links[f][t], named)
					}
				}
			case isKnown && c.scenarios[i].Fingerprint == mark.Fingerprint:
				c.claim(&links[f][t], i)
			default:
				stale = append(stale, marked{&links[f][t], mark, source, f})
			}
		}
	}
	stale = slices.DeleteFunc(stale, c.matchRenumbered)
	// Among several files, one with no test of this design was written for another.
	isOurs := make([]bool, len(files))
	for f := range files {
		isOurs[f] = len(files) == 1 || slices.ContainsFunc(links[f], func(l link) bool { return l.covers != nil })
	}
	stale = slices.DeleteFunc(stale, func(m marked) bool { return c.matchChanged(m, isOurs[m.file]) })
	for _, m := range stale {
		if !c.matchReworded(m) && isOurs[m.file] {
			m.link.stale = fmt.Sprintf("It was written for scenario %s, which the design no longer has. Delete the test, or its redline comment to keep it.", m.mark.ID)
		}
	}
	return links
}

func (c *coverage) claim(l *link, i int) {
	c.claimed[i] = true
	if !slices.Contains(l.covers, c.scenarios[i].ID) {
		l.covers = append(l.covers, c.scenarios[i].ID)
	}
}

// matchRenumbered looks for the same scenario under another id.
func (c *coverage) matchRenumbered(m marked) bool {
	same := c.byFingerprint[m.mark.Fingerprint]
	if len(same) == 0 {
		return false
	}
	i := same[max(0, slices.IndexFunc(same, func(i int) bool { return !c.claimed[i] }))]
	c.claim(m.link, i)
	m.link.stale = fmt.Sprintf("It was written for scenario %s, which is now %s. Rename the test, and change its comment to `%s`.", m.mark.ID, c.scenarios[i].ID, c.scenarios[i].Mark())
	return true
}

// matchChanged looks for other content under the same id.
func (c *coverage) matchChanged(m marked, isOurs bool) bool {
	i, isKnown := c.byID[strings.ToLower(m.mark.ID)]
	if !isKnown || (c.claimed[i] || !isOurs) && c.scenarios[i].Resembles(m.source) < alike {
		return false
	}
	c.claimChanged(m, i)
	return true
}

// matchReworded looks among the scenarios without a test for one with much the same words.
func (c *coverage) matchReworded(m marked) bool {
	const mostPairs = 200 // each comparison reads the whole test, so a long list gets only its first ones compared
	best, most, tried := -1, 0.0, 0
	for i := 0; i < len(c.scenarios) && tried < mostPairs; i++ {
		if c.claimed[i] {
			continue
		}
		tried++
		share := c.scenarios[i].Resembles(m.source)
		if share >= alike && share > most {
			best, most = i, share
		}
	}
	if best >= 0 {
		c.claimChanged(m, best)
	}
	return best >= 0
}

func (c *coverage) claimChanged(m marked, i int) {
	c.claim(m.link, i)
	m.link.stale = fmt.Sprintf("Scenario %s has changed since this test was written. Bring the test up to date, and change its comment to `%s`.", c.scenarios[i].ID, c.scenarios[i].Mark())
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
	for _, s := range c.scenarios {
		if covered[s.ID] {
			continue
		}
		advice := "Write one"
		if s.Manual {
			advice = "It is manual, so waive it in a skipped test"
		}
		message := fmt.Sprintf("Scenario %s has no test: %s. %s with the comment `%s` in it.", s.ID, strings.TrimSuffix(inspect.Excerpt(s.Description), "."), advice, s.Mark())
		home.add(inspect.Problem{Rule: MissingScenario, Subject: s.ID, Place: end, Message: message, Warning: s.Manual})
	}
}
