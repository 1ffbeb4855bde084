package draft

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/pin"
)

// Options say how changes are written into a draft.
type Options struct {
	Inline bool // put a suggestion into the section that it cites
}

// Planner plans any number of findings against the texts of a review. It serves one goroutine.
type Planner struct{ files []*file }

// NewPlanner prepares to plan against some texts.
func NewPlanner(docs []*markdown.Doc, options Options) *Planner {
	p := &Planner{}
	for _, doc := range docs {
		p.files = append(p.files, newFile(doc, options))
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
	target := cmp.Or(fileNamed(p.files, f.Place.File), p.files[0])
	var edits []text.Edit
	switch {
	case f.Kind == finding.Resolution, f.Kind == finding.Question:
		edits = target.resolve(f.Place.Span, f.Fix.Proposal)
	case f.Kind == finding.Suggestion:
		body := contained(f.Fix.Proposal)
		if !slices.ContainsFunc(p.files, func(other *file) bool { return other.holds(body) }) {
			edits = target.suggest(f.Place.Span, body)
		}
	case f.Fix.Edits != nil:
		return f.Fix.Edits
	case f.Origin().Cited != "": // a place that only the subject led to is not clear enough to write at
		edits = target.add(f.Place.Span, f.Fix.Proposal)
	}
	return finding.EditsIn(target.doc.Name, edits...)
}

// file is one text of a review, and what has been worked out about it.
type file struct {
	doc       *markdown.Doc
	options   Options
	eol       string
	questions func() []Question
	index     func() *pin.Index
	suggested func() map[string]bool
	list      func() suggestionList
	ends      map[*markdown.Section]int
}

func newFile(doc *markdown.Doc, options Options) *file {
	p := &file{doc: doc, options: options, eol: text.LineEnd(doc.Text), ends: map[*markdown.Section]int{}}
	p.questions = sync.OnceValue(func() []Question { return allQuestions(doc) })
	p.index = sync.OnceValue(func() *pin.Index {
		return pin.New(doc, slices.Concat(reviewText(doc), writtenAnswers(p.questions()))...)
	})
	p.suggested = sync.OnceValue(p.readSuggested)
	p.list = sync.OnceValue(p.findList)
	return p
}

func fileNamed(files []*file, name string) *file {
	if i := slices.IndexFunc(files, func(f *file) bool { return f.doc.Name == name }); i >= 0 {
		return files[i]
	}
	return nil
}

const (
	answerLabel = "**RESOLVED:** "
	resolved    = "~~ " + answerLabel // closes a struck-out question and opens its answer
)

func (p *file) resolve(place text.Span, answer string) []text.Edit {
	q, open := p.questionAt(place)
	answer = oneLine(answer)
	switch {
	case !open || answer == "":
		return nil
	case q.form == marked:
		return []text.Edit{{Span: q.Span, New: p.inPlaceOf(q.Span, answer)}}
	case q.form == headed:
		added := "\n\n" + answerLabel + answer
		if _, next, _ := strings.Cut(p.doc.Text[q.End:], "\n"); strings.TrimSpace(text.LineAt(next, 0).Of(next)) != "" {
			added += "\n"
		}
		return p.continueAfter(q.End, "", added[1:])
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

// inPlaceOf makes an answer fit the sentence or cell that its marker is in.
func (p *file) inPlaceOf(marker text.Span, answer string) string {
	answer = strings.ReplaceAll(answer, markerOpening, `\`+markerOpening)
	leaf := p.leafAt(marker.Start)
	if strings.HasPrefix(p.doc.Text[marker.End:], ".") {
		answer = strings.TrimSuffix(answer, ".")
	}
	if leaf.Kind == markdown.Table {
		return inCell(answer)
	}
	if slices.ContainsFunc(leaf.Lines, func(line text.Span) bool { return line.Start == marker.Start }) {
		return literal(answer)
	}
	return answer
}

// questionAt is the question in which a place starts, or else the first on its
// line, and whether it is open.
func (p *file) questionAt(place text.Span) (Question, bool) {
	questions := p.questions()
	if place.IsZero() || place.Start > len(p.doc.Text) {
		return Question{}, false
	}
	next := sort.Search(len(questions), func(i int) bool { return questions[i].Start > place.Start })
	inside := next > 0 && place.Start <= questions[next-1].End
	onLine := next < len(questions) && questions[next].Start <= text.LineAt(p.doc.Text, place.Start).End
	switch {
	case onLine && (!inside || questions[next-1].form != marked && questions[next].form != marked):
		return questions[next], !questions[next].settled
	case inside:
		return questions[next-1], !questions[next-1].settled
	}
	return Question{}, false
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
