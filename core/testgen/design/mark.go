package design

import (
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// These open the message of a test that is still to be written, and of one that is skipped on purpose.
const (
	Unwritten = "Unwritten: "
	Waived    = "Waived: "
)

// Mark is how a test remembers the scenario that it was written for. It stands
// in a comment inside the test, and is the same in every language.
type Mark struct{ ID, Fingerprint string }

// Mark is the mark for a test of the scenario as it is now.
func (s Scenario) Mark() Mark { return Mark{s.ID, s.Fingerprint} }

func (m Mark) String() string { return "redline: scenario " + m.ID + " [" + m.Fingerprint + "]" }

var (
	markComment = text.Pattern(`^\s*(?:#|//) *redline: scenario ([^\n\[]+) \[([0-9a-f]{8})\]`)
	waiver      = text.Pattern(`"(?:[^"\\\n]|\\.)*?` + Waived + `((?:[^"\\\n]|\\.)+)"|'(?:[^'\\\n]|\\.)*?` + Waived + `((?:[^'\\\n]|\\.)+)'`)
)

// ReadMark finds the mark in the source of one test.
func ReadMark(test string) (mark Mark, found bool) {
	for line := range strings.Lines(test) {
		if !strings.Contains(line, "redline: scenario ") {
			continue
		}
		if m := markComment().FindStringSubmatch(line); m != nil {
			return Mark{m[1], m[2]}, true
		}
	}
	return Mark{}, false
}

// ReadWaiver finds the reason that the source of one test gives for being skipped.
func ReadWaiver(test string) (reason string, found bool) {
	if !strings.Contains(test, Waived) {
		return "", false
	}
	m := waiver().FindStringSubmatch(test)
	if m == nil {
		return "", false
	}
	reason = m[1] + m[2]
	if unquoted, err := strconv.Unquote(`"` + reason + `"`); err == nil {
		reason = unquoted
	}
	reason = strings.TrimSpace(reason)
	return reason, reason != ""
}

func digest(parts ...string) string {
	return text.Hash(strings.Join(parts, "\x00"))[:8]
}

// fingerprint leaves out what can change without changing the test: the id, citations and markup.
func (r Row) fingerprint() string {
	var parts []string
	if r.Steps == nil || r.Titled {
		parts = words.SplitNames(withoutIDs(r.Description))
	}
	cells := []string{r.Function, r.Input, r.Expected, r.Criteria}
	if r.Steps != nil {
		cells = nil
	}
	for _, step := range r.Steps {
		cells = append(cells, strings.TrimSuffix(step.String(), "."))
	}
	for _, cell := range cells {
		parts = append(parts, strings.Trim(strings.ReplaceAll(cell, "`", ""), "*"))
	}
	return digest(append(parts, strconv.FormatBool(r.Manual))...)
}

// identify gives each scenario its fingerprint, and an id that no other has.
// One in prose is named after its title, or else its words, and never its position.
func identify(scenarios []Scenario) {
	taken := map[string]int{}
	for i := range scenarios {
		s := &scenarios[i]
		s.Fingerprint = s.fingerprint()
		if s.Titled {
			s.ID = "S" + digest(append(words.SplitNames(s.Description), s.Requirements[:min(1, len(s.Requirements))]...)...)[:6]
		}
		if s.ID == "" || s.Titled && taken[s.ID] > 0 {
			s.ID = "S" + s.Fingerprint[:6]
		}
		taken[s.ID]++
		if n := taken[s.ID]; n > 1 {
			s.ID += "-" + letters(n)
		}
	}
}

// letters counts a, b, ... z, aa, so that a repeated id gains no digit.
func letters(n int) string {
	if n == 0 {
		return ""
	}
	return letters((n-1)/26) + string(rune('a'+(n-1)%26))
}

// Resembles is the share of the scenario's words that a test's source has, from 0 to 1.
// It finds the scenario of a test whose id went with the words that it was made from.
func (s Scenario) Resembles(test string) float64 {
	own, theirs := s.stems(), Row{Description: test}.stems()
	shared := 0
	for stem := range own {
		if theirs[stem] {
			shared++
		}
	}
	return float64(shared) / float64(max(1, len(own)))
}
