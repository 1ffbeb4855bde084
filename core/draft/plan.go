package draft

import (
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// Options say how changes are written into a draft.
type Options struct {
	Inline bool // put a suggestion into the section that it cites
}

// Planner plans any number of findings against one text.
type Planner struct {
	doc       *markdown.Doc
	options   Options
	eol       string
	questions func() []Question
	suggested func() map[string]bool
	list      func() suggestionList
	ends      map[*markdown.Section]int
}

// NewPlanner prepares to plan against doc. A Planner serves one goroutine.
func NewPlanner(doc *markdown.Doc, options Options) *Planner {
	p := &Planner{doc: doc, options: options, eol: text.LineEnd(doc.Text), ends: map[*markdown.Section]int{}}
	p.questions = sync.OnceValue(func() []Question { return allQuestions(doc) })
	p.suggested = sync.OnceValue(p.readSuggested)
	p.list = sync.OnceValue(p.findList)
	return p
}

// Plan gives the edits that accepting a finding makes: those of its proposal,
// or else its fix. It is nil if the proposal has no place, or is in the text
// already. Join several plans with text.Merge, in the findings' order.
func (p *Planner) Plan(f finding.Finding) []text.Edit {
	switch {
	case f.Proposal == "":
	case f.Kind == finding.Resolution, f.Kind == finding.Question:
		return p.resolve(f.Place, f.Proposal)
	case f.Kind == finding.Suggestion:
		return p.suggest(f.Place, f.Proposal)
	}
	return f.Fix
}

// resolved closes a struck-out question and opens its answer.
const resolved = "~~ **RESOLVED:** "

func (p *Planner) resolve(place text.Span, answer string) []text.Edit {
	q, open := p.questionAt(place)
	if answer = oneLine(answer); !open || answer == "" {
		return nil
	}
	opening := text.Edit{Span: text.Span{Start: q.box.Start, End: q.lines[0].Start}, New: "[x] ~~"}
	edits := []text.Edit{opening}
	if opening.Of(p.doc.Text) == "[ ] " {
		edits = []text.Edit{{Span: q.box, New: "[x]"}, text.Insert(opening.End, "~~")}
	}
	// A wrapped question is joined, since tools read a resolution from one line.
	for i, line := range q.lines[1:] {
		edits = append(edits, text.Edit{Span: text.Span{Start: q.lines[i].End, End: line.Start}, New: " "})
	}
	return clearOfEnd(p.doc.Text, append(edits, text.Insert(q.lines[len(q.lines)-1].End, resolved+answer)))
}

// questionAt is the question in whose item a place starts, and whether it is open.
func (p *Planner) questionAt(place text.Span) (Question, bool) {
	questions := p.questions()
	if place.IsZero() || place.Start > len(p.doc.Text) {
		return Question{}, false
	}
	lineEnd := p.doc.Lines.Span(p.doc.Lines.Number(place.Start)).End
	i := sort.Search(len(questions), func(i int) bool { return questions[i].Start > lineEnd }) - 1
	if i < 0 || place.Start > questions[i].End {
		return Question{}, false
	}
	return questions[i], !questions[i].settled
}

// clearOfEnd makes an addition to an unended last line take in the character
// before it. Suggestions are inserted at that same offset, and must follow it.
func clearOfEnd(src string, edits []text.Edit) []text.Edit {
	n := len(edits) - 1
	if n < 0 || edits[n].Start < len(src) || strings.HasSuffix(src, "\n") {
		return edits
	}
	if n > 0 && edits[n-1].End == len(src) {
		edits[n-1].New += edits[n].New
		return edits[:n]
	}
	_, size := utf8.DecodeLastRuneInString(src)
	edits[n].Start -= size
	edits[n].New = src[edits[n].Start:] + edits[n].New
	return edits
}
