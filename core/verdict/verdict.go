// Package verdict reads a reviewer's text: its decision, its answers to a
// draft's open questions, and the points that it raises. It never sees the
// draft, so places come out as the words that the reviewer used for them.
package verdict

import (
	"strings"

	"redline/core/finding"
	"redline/core/markdown"
)

// Verdict is one review, read.
type Verdict struct {
	Name, Text string // as given to Read
	Status     finding.Status
	Reviewer   string
	Confidence *float64 // from 0 to 1
	Answers    []Answer
	Points     []Point
	Warnings   []string
}

// Answer is the reviewer's answer to one of the draft's open questions.
type Answer struct {
	Question string // as the reviewer restated it: whole, shortened, a topic or empty
	Number   int    // of the question, from 1; 0 when the reviewer gave none
	Text     string // well-formed Markdown, without the RESOLVED label
}

// Point is a finding that has not been pinned to the draft yet.
type Point struct {
	finding.Finding
	Cites         string // words for the place, given apart from the body
	Quote         string // text of the draft that it quotes
	Line, EndLine int    // lines that it names, or 0
	Replacements  []Replacement
}

// Replacement is text of the draft and what the reviewer wants in its place.
type Replacement struct{ Old, New string }

// Read reads a review in any form. It fails only past a limit.
func Read(name, text string) (Verdict, error) {
	v := Verdict{Name: name, Text: text, Status: finding.Unknown}
	doc, err := markdown.Parse(text)
	if err != nil {
		return v, err
	}
	for b := range markdown.Walk(doc.Blocks) {
		if b.Kind != markdown.Paragraph {
			continue
		}
		for _, line := range b.Lines {
			if strings.HasPrefix(line.Of(text), "[x] **APPROVED") {
				v.Status = finding.Approved
			} else if strings.HasPrefix(line.Of(text), "[x] **REVISE") {
				v.Status = finding.Revise
			}
		}
	}
	return v, nil
}
