package pin

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// label is a numbered thing, however it is spelt: "T080", "Scenario 080" and
// "test_t080" are all test 80.
type label struct{ family, number string }

// labels holds where each label is defined. The zero span marks one that is
// defined twice.
type labels map[label]text.Span

const (
	sectionFamily = "section"
	testFamily    = "test"
	// A draft may have both a T070 and a row 070, which is then "Scenario 070".
	scenarioFamily = "scenario"
	// An item that opens with a number such as 1.1, after any word or none.
	dottedFamily = "dotted"
)

func newLabel(word, number string) label {
	word = strings.Trim(strings.ToLower(word), "_")
	if len(word) > 3 {
		word = strings.TrimSuffix(word, "s")
	}
	switch word {
	case "§", "§§", "sec", "sect", "chapter":
		word = sectionFamily
	case "t", "tc", "scenario", "test_t", "case":
		word = testFamily
	case "r", "req":
		word = "requirement"
	case "q", "oq":
		word = "question"
	case "ac", "criterion":
		word = "criteria"
	}
	return label{word, strings.TrimLeft(number, "0")}
}

var unit = text.Pattern(`^(?i)(?:%| ?(?:[mµ]?s|sec|second|minute|hour|day|week|[kmg]b|x|time)s?\b)`)

// labelMention is a label in a citation, and the file that it is said to be in.
type labelMention struct {
	label
	words text.Span
	file  int
}

// labelled lists the places in one file of the labels that a citation has.
func (x *Index) labelled(r *reading, file int) []cue {
	var found []cue
	for _, m := range r.labels {
		place, kind := x.labels()[m.label], byID
		if m.family == testFamily && r.prose[m.words.Start]|0x20 == 's' {
			place = cmp.Or(x.labels()[label{scenarioFamily, m.number}], place)
		}
		// "Phase 4.2" is the heading "4.2", and another language has its own word for it.
		if place.IsZero() && strings.Contains(m.number, ".") && (isDivision(m.family) || listedFamily(m.family) != "" || m.family[0] >= utf8.RuneSelf) {
			place, kind = cmp.Or(x.labels()[label{sectionFamily, m.number}], x.labels()[label{dottedFamily, m.number}]), bySection
		}
		// An id is the same in every file, but each numbers its own sections and steps.
		if isDivision(m.family) || m.family == "step" {
			kind = bySection
		}
		if kind == byID || m.file == file || m.file == anyFile && !r.elsewhere {
			found = append(found, cue{place, kind, m.words, r.mayMeanOther(m)})
		}
	}
	return found
}

// mayMeanOther reports whether a label is often no place: a phase is also a
// time, and a review may open its findings with numbers of its own, such as R1.
func (r *reading) mayMeanOther(m labelMention) bool {
	if slices.Contains([]string{"phase", "stage", "milestone", "step"}, m.family) {
		return r.inPassing(m.words)
	}
	return m.family != sectionFamily && m.words.Len() <= len("R12") && !r.inField(m.words) && !r.inPassing(m.words)
}

// readLabels lists the labels in a citation. In the field that holds only a
// place, an opening number needs no word to be a section's.
func (r *reading) readLabels() (found []labelMention) {
	prose := r.prose
	for m, ok := nextNumbered(prose, 0); ok; m, ok = nextNumbered(prose, m.number.End) {
		word, number := m.word.Of(prose), m.number.Of(prose)
		afterPreposition := slices.Contains([]string{"in", "see", "per", "under"}, strings.ToLower(word))
		if m.number.Start == 0 || afterPreposition && strings.Contains(number, ".") && !unit().MatchString(prose[m.number.End:]) {
			word = sectionFamily
		}
		mention := labelMention{newLabel(word, number), text.Span{Start: m.word.Start, End: m.number.End}, anyFile}
		isName := strings.Contains(mention.family, "_")
		if mention.family == "" || mention.family == "v" || isName || mention.family != sectionFamily && isProposed(prose[:m.word.Start]) {
			continue
		}
		if name, ok := r.fileNear(mention.words, false); ok {
			mention.file = name.file
		}
		found = append(found, mention)
	}
	return found
}

var asksToAdd = text.Pattern(`(?i)\b(?:add|create|new)(?: (?:an?|the|new|test|case|scenario|requirement|task|row))*[ (*\x60]+$`)

// isProposed reports whether the text before an id makes it an example, or a
// thing to add. The finding must not jump to it once it has been added.
func isProposed(before string) bool {
	const reach = 40
	return leadsToExample(before) || asksToAdd().MatchString(before[max(0, len(before)-reach):])
}

// readLabels takes labels from headings first, then from the start of table
// rows, items and paragraphs, and last from the position of an item in a list.
func (x *Index) readLabels() labels {
	headings, leads, positions := make(labels, len(x.doc.Sections)), labels{}, labels{}
	for _, section := range x.doc.Sections {
		if x.skips(section.Heading.Span) {
			continue
		}
		if l, end := leading(section.Title, sectionFamily); end > 0 {
			headings.define(l, section.Heading.Span)
		}
		family := listedFamily(section.Title)
		count := 0
		for b := range markdown.Walk(section.Own()) {
			switch {
			case b.Kind == markdown.Table:
				x.defineRows(leads, b, family)
			case b.Kind == markdown.Paragraph:
				if l, end := leading(b.Lines[0].Of(x.doc.Text), ""); end > 0 && !x.skips(b.Span) {
					leads.define(l, b.Span)
				}
			case b.Kind == markdown.Item && b.Parent.Parent == nil && family != "":
				count++
				number := strconv.Itoa(count)
				if b.Ordered {
					number = x.doc.Text[b.Start : b.Start+strings.IndexAny(b.Of(x.doc.Text), ".)")]
				}
				positions.define(newLabel(family, strings.TrimSpace(number)), b.Span)
			}
		}
	}
	for _, weaker := range []labels{leads, positions} {
		for l, place := range weaker {
			if _, defined := headings[l]; !defined {
				headings[l] = place
			}
		}
	}
	return headings
}

func (x *Index) defineRows(found labels, table *markdown.Block, family string) {
	for _, row := range table.Lines[2:] {
		cells := strings.TrimLeft(row.Of(x.doc.Text), "| ")
		if l, end := leading(cells, family); end > 0 {
			found.define(l, row)
			if l.family == testFamily && cells[0] <= '9' {
				found.define(label{scenarioFamily, l.number}, row)
			}
		}
	}
}

// define keeps the first definition of an id, which a plan repeats in several
// tables. Sections and steps are numbered afresh in each part, so a second one
// leaves the number without a place.
func (all labels) define(l label, place text.Span) {
	if _, twice := all[l]; !twice {
		all[l] = place
	} else if l.family == sectionFamily || l.family == "step" {
		all[l] = text.Span{}
	}
}

// leading is the label that a line opens with, and where it ends, or 0 if there
// is none. A bare number is of the given family.
func leading(line, family string) (label, int) {
	const longest = 40
	m, ok := nextNumbered(line[:min(len(line), longest)], 0)
	if !ok || !mayLead(line[:m.word.Start]) {
		return label{}, 0
	}
	word, number := m.word.Of(line), m.number.Of(line)
	isForeign := word != "" && word[0] >= utf8.RuneSelf && !isDivision(word)
	if strings.Contains(number, ".") && (word == "" && family == "" || isForeign) {
		return label{cmp.Or(family, dottedFamily), number}, m.number.End
	}
	// "Python 3.12" and "Use 2 workers" open with a word and a number, but define nothing.
	if word == "" && family == "" || word != "" && line[m.word.End] == ' ' && listedFamily(word) == "" && !isDivision(word) {
		return label{}, 0
	}
	return newLabel(cmp.Or(word, family), number), m.number.End
}

// mayLead reports whether a label still opens its line after some text: a box or
// tag, markup, and a word such as "User" in "User Story 2".
func mayLead(before string) bool {
	if tag, rest, closed := strings.Cut(before, "] "); closed && strings.HasPrefix(tag, "[") {
		before = rest
	}
	before = strings.TrimLeftFunc(before, func(r rune) bool {
		return strings.ContainsRune("*`[(# \ufe0f", r) || r >= utf8.RuneSelf && unicode.Is(unicode.So, r)
	})
	return slices.Contains([]string{"", "User ", "Phase ", "Task ", "Step ", "Decision ", "Requirement ", "Milestone ", "Story "}, before)
}

func isDivision(word string) bool {
	return slices.Contains([]string{sectionFamily, "phase", "part", "stage", "milestone", "option", "story", "appendix"}, newLabel(word, "").family)
}

// listedFamily is what a section with this title lists, if they are cited by number.
func listedFamily(title string) string {
	const longest = 200
	found := ""
	for span := range words.Spans(title[:min(len(title), longest)]) {
		switch family := newLabel(span.Of(title), "").family; family {
		case "requirement", "step", "task", "question", "criteria", "risk", "goal", "decision", testFamily:
			found = family
		case "plan", "implementation":
			found = cmp.Or(found, "step")
		}
	}
	return found
}
