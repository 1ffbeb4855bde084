package draft

import (
	"slices"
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

// Planner plans any number of findings against the texts of a review. It serves one goroutine.
type Planner struct{ files []*filePlanner }

// NewPlanner prepares to plan against some texts.
func NewPlanner(docs []*markdown.Doc, options Options) *Planner {
	p := &Planner{}
	for _, doc := range docs {
		p.files = append(p.files, newFilePlanner(doc, options))
	}
	return p
}

// Plan gives the edits that accepting a finding makes: those of its proposal,
// or else its fix. It is nil if the proposal has no place, or is in the text
// already. Join several plans with text.Merge, in the findings' order.
func (p *Planner) Plan(f finding.Finding) finding.Edits {
	if f.Fix.Proposal == "" || len(p.files) == 0 {
		return f.Fix.Edits
	}
	file := p.files[max(0, slices.IndexFunc(p.files, func(file *filePlanner) bool { return file.doc.Name == f.Place.File }))]
	switch f.Kind {
	case finding.Resolution, finding.Question:
		return finding.EditsIn(file.doc.Name, file.resolve(f.Place.Span, f.Fix.Proposal)...)
	case finding.Suggestion:
		return finding.EditsIn(file.doc.Name, file.suggest(f.Place.Span, f.Fix.Proposal)...)
	}
	return f.Fix.Edits
}

// filePlanner plans against one text.
type filePlanner struct {
	doc       *markdown.Doc
	options   Options
	eol       string
	questions func() []Question
	suggested func() map[string]bool
	list      func() suggestionList
	ends      map[*markdown.Section]int
}

func newFilePlanner(doc *markdown.Doc, options Options) *filePlanner {
	p := &filePlanner{doc: doc, options: options, eol: text.LineEnd(doc.Text), ends: map[*markdown.Section]int{}}
	p.questions = sync.OnceValue(func() []Question { return allQuestions(doc) })
	p.suggested = sync.OnceValue(p.readSuggested)
	p.list = sync.OnceValue(p.findList)
	return p
}

// resolved closes a struck-out question and opens its answer.
const resolved = "~~ **RESOLVED:** "

func (p *filePlanner) resolve(place text.Span, answer string) []text.Edit {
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
func (p *filePlanner) questionAt(place text.Span) (Question, bool) {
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
