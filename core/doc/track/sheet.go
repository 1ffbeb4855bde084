// Package track describes a text under review together with its tracked
// changes. It is what the screen and the exports show, and knows neither.
package track

import (
	"strings"

	"redline/core/doc/text"
)

// State is how far a change or a finding is decided.
type State uint8

// The states.
const (
	Pending State = iota
	Accepted
	Rejected
)

// Change says that a span of the text stands for a change from Before to After.
//
// For a proposal, the span holds Before. For a change that is already made, it
// holds After. For a CriticMarkup mark it holds neither.
type Change struct {
	text.Span
	Before, After string
	State         State
	Finding       string // the id of the finding that it belongs to, if any
	Author        Author // who wrote After
}

// Author is who wrote some text.
type Author string

// The authors. Text that has not changed has none.
const (
	Person   Author = "person"
	Agent    Author = "agent"    // at the person's request
	Reviewer Author = "reviewer" // a proposal that the person accepted
	Outside  Author = "outside"  // an edit made to the file from elsewhere
)

// Region is a span of the text with who wrote it.
type Region struct {
	text.Span
	Author Author
}

// Pin marks the place of a finding.
type Pin struct {
	text.Span
	Finding string
	State   State
	Urgent  bool // the finding is blocking
	Whole   bool // all of its extent is marked, and not only its first line
}

// Sheet is a text with all that is drawn over it. Every span refers to Text.
type Sheet struct {
	Text string
	// Changes are in order and do not overlap. Several insertions may share an offset.
	Changes   []Change
	Pins      []Pin
	Authors   []Region
	Locked    []text.Span
	Untrusted []text.Span
	Dimmed    []text.Span // drawn faint
}

// ChangesLineWith reports whether any change touches a line that holds, or would hold, some text.
func (s Sheet) ChangesLineWith(part string) bool {
	const reach = 1000 // on each side of a change, which keeps many changes in one long line linear
	seen := -1         // the end of the last line that was read to its end
	for _, c := range s.Changes {
		if strings.Contains(c.Before, part) || strings.Contains(c.After, part) {
			return true
		}
		if c.End <= seen {
			continue
		}
		before, _ := text.LineAround(s.Text[:c.Start], c.Start, reach)
		_, after := text.LineAround(s.Text[c.End:], 0, reach)
		if strings.Contains(before, part) || strings.Contains(after, part) {
			return true
		}
		if len(after) < reach {
			seen = c.End + len(after)
		}
	}
	return false
}
