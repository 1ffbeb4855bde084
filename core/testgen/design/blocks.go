package design

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// block is a block of the draft with the headings above it.
type block struct {
	*markdown.Block
	doc    *markdown.Doc // the draft, or a part of it that a fence had swallowed
	offset int           // of doc in the draft
	under  *heading
}

func (b block) place(s text.Span) text.Span {
	return text.Span{Start: s.Start + b.offset, End: s.End + b.offset}
}

type heading struct {
	text   string // as written
	title  string // in lower case
	span   text.Span
	level  int
	parent *heading

	isStory, isCriteria bool
}

func newHeading(b block, parent *heading) *heading {
	written := b.doc.Content(b.Block)
	h := &heading{text: written, title: strings.ToLower(text.Head(written, maxName)), span: b.place(b.Span), level: b.Level, parent: parent}
	h.isStory = h.says("requirement", "story", "要件", "需求") && storyTitle().MatchString(written)
	h.isCriteria = h.says("acceptance", "受", "验收") && criteriaTitle().MatchString(h.title)
	return h
}

// story is the nearest heading that names a requirement or a user story, or nil.
func (h *heading) story() *heading {
	for h != nil && !h.isStory {
		h = h.parent
	}
	return h
}

func (h *heading) inCriteria() bool { return h != nil && (h.isCriteria || h.parent.inCriteria()) }

func (h *heading) says(words ...string) bool { return h != nil && containsAny(h.title, words...) }

// within is says for the heading and those above it. The draft's title names
// its subject, not a section, so it does not count.
func (h *heading) within(words ...string) bool {
	return h != nil && (h.says(words...) || h.parent != nil && !h.parent.isTitle() && h.parent.within(words...))
}

func (h *heading) isTitle() bool { return h.level == 1 && h.parent == nil }

func containsAny(s string, words ...string) bool {
	return slices.ContainsFunc(words, func(w string) bool { return strings.Contains(s, w) })
}

// maxRereads bounds how often one byte is parsed again, to keep reading linear.
const maxRereads = 4

type flattener struct {
	blocks []block
	under  *heading
}

func flatten(doc *markdown.Doc) []block {
	var f flattener
	f.add(doc, 0, maxRereads)
	return f.blocks
}

func (f *flattener) add(doc *markdown.Doc, offset, rereads int) {
	unbalanced := len(doc.Blocks) > 0 && doc.Blocks[len(doc.Blocks)-1].Unclosed
	for b := range markdown.Walk(doc.Blocks) {
		if b.Kind == markdown.Heading {
			for f.under != nil && f.under.level >= b.Level {
				f.under = f.under.parent
			}
			f.under = newHeading(block{b, doc, offset, nil}, f.under)
		}
		at := swallowedHeading(doc, b, unbalanced)
		if at < 0 || rereads == 0 {
			f.blocks = append(f.blocks, block{b, doc, offset, f.under})
			continue
		}
		code := *b
		code.Lines = b.Lines[:at]
		f.blocks = append(f.blocks, block{&code, doc, offset, f.under})
		start := b.Lines[at].Start
		if rest, err := markdown.Parse(doc.Text[start:b.End]); err == nil {
			f.add(rest, offset+start, rereads-1)
		}
	}
}

var sectionLine = text.Pattern(`^#{2,6} +(\[\w+\] *)?\d`)

// swallowedHeading is the index of the line where the draft goes on inside a
// fence whose author forgot to close it, or -1. Such a fence runs to the end,
// holds the opening of the next one, or puts all later fences out of step.
func swallowedHeading(doc *markdown.Doc, b *markdown.Block, unbalanced bool) int {
	if !b.Fenced || b.Parent != nil {
		return -1
	}
	at := slices.IndexFunc(b.Lines, func(line text.Span) bool { return sectionLine().MatchString(line.Of(doc.Text)) })
	if at < 0 || unbalanced {
		return at
	}
	opening := b.Of(doc.Text)
	fence := opening[:len(opening)-len(strings.TrimLeft(opening, "`~"))]
	if slices.ContainsFunc(b.Lines[at:], func(line text.Span) bool { return strings.HasPrefix(line.Of(doc.Text), fence) }) {
		return at
	}
	return -1
}

// maxName bounds the headings and names that are searched again and again.
const maxName = 200

// table is a table whose columns are known by name.
type table struct {
	block
	names []string // in lower case, without markup
}

func newTable(b block) table {
	t := table{block: b}
	for _, cell := range b.doc.Cells(b.Lines[0]) {
		t.names = append(t.names, strings.ToLower(bare(cell.Of(b.doc.Text))))
	}
	return t
}

// take claims the first free column with one of the words in its name, trying
// the words in order. It gives -1 if there is none.
func (t table) take(words ...string) int {
	for _, word := range words {
		for i, name := range t.names {
			if strings.HasPrefix(name, word) || strings.Contains(name, " "+word) || strings.Contains(name, "/"+word) {
				t.names[i] = ""
				return i
			}
		}
	}
	return -1
}

// line is one row of a table.
type line struct {
	text.Span // in the draft
	table     block
	cells     []text.Span
}

func (t table) lines() []line {
	lines := make([]line, 0, len(t.Lines))
	for _, span := range t.Lines[2:] {
		lines = append(lines, line{t.place(span.Trim(t.doc.Text)), t.block, t.doc.Cells(span)})
	}
	return lines
}

// cell is a cell's Markdown, or "" where the column or the cell is missing.
func (l line) cell(column int) string {
	if column < 0 || column >= len(l.cells) {
		return ""
	}
	return strings.TrimSpace(strings.ReplaceAll(l.cells[column].Of(l.table.doc.Text), `\|`, "|"))
}

// bare strips the emphasis and backticks around a name.
func bare(s string) string { return strings.Trim(s, "*` \t\u00a0") }
