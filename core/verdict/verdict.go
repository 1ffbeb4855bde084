// Package verdict reads a reviewer's text: its decision, its answers to a
// draft's open questions, and the points that it raises. It never sees the
// draft, so places come out as the words that the reviewer used for them.
//
// Read takes a review in Markdown through four steps:
//
//  1. Package segment divides it into a tree of units.
//  2. Package classify chooses the units that are findings, by a small fitted network.
//  3. Every other unit becomes an answer or a remark, so nothing is dropped.
//  4. The status is decided apart, from what the review states, or else by the network.
//
// JSON and diffs declare their own structure, and skip the first two steps.
//
// To teach the reader a new form, add a review in that form to testdata/labelled, add any
// new phrase to package wording, and run the program in the fit folder. Add a
// feature to the classifier if that is not enough. Do not add an exception. A new fit
// can tip a borderline test; the remedy is again a sample of that form.
package verdict

import (
	"redline/core/doc/text"
	"redline/core/finding"
)

// Verdict is one review, read.
type Verdict struct {
	Name, Text string // as given to Read
	Status     finding.Status
	Stated     bool        // the review says so itself; otherwise the status is inferred
	Units      []text.Span // in order; they cover every non-blank byte of Text
	Frame      []text.Span // the units of JSON that hold only its punctuation or the fields below
	Remarks    []Remark
	Replies    []Reply
	Title      string
	Reviewer   string
	Rationale  string   // as JSON gives it
	Confidence *float64 // from 0 to 1
	Answers    []Answer
	Points     []Point
	Warnings   []string // about "it", for the caller to name
}

// Remark is a part of a review that is no finding.
type Remark struct {
	Extent text.Span
	Text   string
	Unsure bool // it may well be a finding
}

// Reply is an answer to a point of the last feedback, by that finding's id.
type Reply struct {
	Finding string
	Text    string
}

// Answer is the reviewer's answer to one of the draft's open questions.
type Answer struct {
	Question string // as the reviewer restated it: whole, shortened, a topic or empty
	Number   int    // of the question, from 1; 0 when the reviewer gave none
	Text     string // as it was written, without a label such as RESOLVED
	Extent   text.Span
}

// Point is a finding that has not been pinned to the draft yet.
type Point struct {
	finding.Finding
	Cites         string // words for the place, given apart from the body
	Quote         string // text of the draft that it quotes
	Line, EndLine int    // lines that it names, or 0
	Pinned        bool   // a tool gave the lines, so they outrank what its prose cites
	File          string // that a tool or JSON names
	Addition      string // the very text that the reviewer gives to add
	Replacements  []Replacement
}

// Replacement is text of the draft and what the reviewer wants in its place.
type Replacement struct {
	Old  string `json:"old"`
	New  string `json:"new"`
	File string `json:"file,omitempty"`
}
