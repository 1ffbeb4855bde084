// Package segment divides a review into a tree of units: headings, items, rows
// and paragraphs. It judges none of them, and leaves out no text.
package segment

import (
	"iter"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/wording"
)

// Shape is the form of a unit.
type Shape uint8

// The shapes.
const (
	Root Shape = iota
	Heading
	Label // a line that stands in for a heading
	Paragraph
	Item
	Header // of a table
	Row
	Code
	Quote
	Aside  // a rule, a comment or another thing that says nothing
	Shapes // how many there are
)

// Box is the state of a unit's check box.
type Box string

// The boxes. Most units have none.
const (
	Unticked Box = "unticked"
	Ticked   Box = "ticked"
)

// Unit is one part of a review, with the parts that belong under it.
type Unit struct {
	Shape    Shape
	Own      text.Span // without its children
	Extent   text.Span // with them
	Parent   *Unit
	Children []*Unit
	Index    int // in Tree.Units
	Last     int // the index of its last descendant, or its own

	Text     string // its own, without list marker, box or fence
	Head     string // the bold title, label or heading text that opens Text
	Rest     string // what follows Head
	ID       string // such as "3", "C1" or "SEC-2"
	Box      Box
	Bold     bool    // Head is in bold
	Ordered  bool    // it is a numbered item
	Info     string  // of a fence
	Cells    []Field // of a row
	Outdated bool    // it is in a round that a later one follows

	Words     wording.Words // of Text
	HeadWords wording.Words // those of Words that are in Head

	Name     wording.Words   // by which it introduces those under it
	IsTitle  bool            // it is the heading of the whole review
	IsGroup  bool            // its name is only that of a kind of section
	Tag      wording.Meaning // of the marks that open it, as in "[P1]", "**Nit:**" or "Finding 2 - MAJOR"
	IsField  bool            // it is a labelled part of something, such as "Fix: ..."
	LeadsIn  bool            // it ends in a colon
	SaysNone bool            // it only says that there is nothing to report

	Level int // from 1 to 6 for a heading, and more for all else
}

// Field is a labelled value: a cell, a line such as "Fix: ...", or a JSON member.
type Field struct {
	Label, Value string
	Means        wording.Meaning // of the label
}

// FieldOf labels a value. A label means something only if all its words do.
func FieldOf(label, value string) Field {
	const known = wording.Field | wording.Title | wording.Tag | wording.Summary | wording.Questions | wording.Answers | wording.Add | wording.Blocking
	field := Field{Label: label, Value: value}
	if w := wording.Scan(label).First(wording.Clause); w.Only(known) {
		field.Means = w.Means()
	}
	return field
}

// Tree is a review, divided.
type Tree struct {
	Text   string
	Root   *Unit
	Units  []*Unit   // in the order of the text, without Root
	Quoted text.Span // a block quote that is nearly all of the review, and so is divided too
}

// Within is a unit and its descendants.
func (t *Tree) Within(u *Unit) []*Unit { return t.Units[u.Index : u.Last+1] }

// Ancestors yields the units that u is under, nearest first, without the root.
func (u *Unit) Ancestors() iter.Seq[*Unit] {
	return func(yield func(*Unit) bool) {
		for above := u.Parent; above != nil && above.Shape != Root && yield(above); {
			above = above.Parent
		}
	}
}

// RestWords is the words after the head.
func (u *Unit) RestWords() wording.Words { return u.Words[len(u.HeadWords):] }

func (u *Unit) name() wording.Words {
	switch {
	case u.Shape == Heading || u.Shape == Header:
		return u.Words.Head(24)
	case u.Head == "" && u.LeadsIn:
		return u.LastSentence().Head(24)
	case u.Head == "" && len(u.Words) <= 4 && u.Shape != Row:
		return u.Words
	}
	return u.HeadWords
}

// LastSentence is the words that end the unit's text.
func (u *Unit) LastSentence() (last wording.Words) {
	for sentence := range u.Words.Parts(wording.Sentence) {
		last = sentence
	}
	return last
}

// namesTheReview reports whether the first heading, at some level, is the title.
func (u *Unit) namesTheReview(level int) bool {
	isSection := u.ID != "" || u.Words.Opening()&wording.Earlier != 0 || u.Words.Only(wording.Role|wording.Rank)
	return !isSection && (level == 1 || u.Words.Has(wording.Subject))
}

func (u *Unit) namesAGroup() bool {
	const naming = wording.Role | wording.Rank
	name := u.Name
	first := name.First(wording.Clause)
	rest := name[len(first):]
	switch {
	case u.Shape == Heading && name.Only(wording.Severity|wording.Rank):
		return name.Has(wording.Rank)
	case !first.Only(naming):
		return len(first) <= 2 && rest.Only(naming) && rest.Has(wording.Issues|wording.Advice) // "Level 2: minor issues"
	case first.Has(wording.Role) || len(rest) == 0:
		return u.Shape != Heading || len(rest) < 3 || !first.Has(wording.Tag)
	}
	// A severity alone may open the title of one finding.
	return rest.Only(naming) || strings.ContainsAny(u.Text[first[len(first)-1].End:rest[0].Start], "(（")
}

func (u *Unit) openingMarks() (all wording.Meaning) {
	const marks = wording.Rank | wording.Tag | wording.Severity
	for clause := range u.Words.Head(12).Parts(wording.Clause) {
		switch {
		case clause.Only(marks) && (clause[0].Means&wording.Glue == 0 || clause[0].Means&marks != 0 || len(u.HeadWords) > 0):
			all |= clause.Means()
		case !clause.Only(wording.Number) && (len(clause) > 3 || u.ID == "" || clause[0].Start > 4):
			return all
		}
	}
	return all
}

func (u *Unit) saysNone() bool {
	rest := u.RestWords()
	isLabelled := len(rest) > 0 && u.HeadWords.Head(24).Only(wording.Role|wording.Rank|wording.Tag|wording.Severity)
	return isLabelled && SaysNone(rest) || SaysNone(u.Words) || len(rest) <= 4 && rest.Has(wording.Nothing)
}

// SaysNone reports whether words open with "None", "No issues found" or the like, and make no exception.
func SaysNone(w wording.Words) bool {
	w = w.Head(120) // each entry of a list asks this of the first
	first := w.First(wording.Clause)
	if first.Opening()&wording.Negation == 0 && (len(first) > 8 || !first.Has(wording.Nothing)) {
		return len(first) == 2 && first[0].Means&wording.Rank != 0 && first[1].Means&wording.Negation != 0 // a count of 0
	}
	rest := w[len(w.First(wording.Sentence)):]
	isLimited := first.Has(wording.Scope) && len(rest) > 3 && !rest.Has(wording.Good|wording.Rank) // "None in step 1. The lock leaks."
	if isLimited || w.Head(len(w)-len(rest)+1).Has(wording.Contrast) {
		return false
	}
	// What is denied must be the findings themselves: "No handling of errors" is one.
	denied := slices.IndexFunc(first.Head(6), func(w wording.Word) bool { return w.Means&(wording.Points|wording.Praise) != 0 })
	return first.Has(wording.Nothing) && len(first) <= 4 || first.Only(wording.Negation|wording.Rank) ||
		denied >= 0 && !first[:denied].Has(wording.Scope) && !first.Has(wording.Fault)
}

// SeverityOf is the first severity that some words name, or else that a symbol does, or "".
func SeverityOf(w wording.Words) (severity finding.Severity) {
	for i, word := range w {
		switch {
		case word.Means&wording.Rank == 0 || word.Inside || w.Denied(i):
			continue
		case word.Means&wording.Blocking != 0:
			severity = finding.Blocking
		case word.Means&wording.High != 0:
			severity = finding.High
		default:
			severity = finding.Minor
		}
		if word.Means&wording.Symbol == 0 {
			break
		}
	}
	return severity
}
