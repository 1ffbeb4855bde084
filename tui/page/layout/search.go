package layout

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Match is a span of a passage, in the offsets that its cells have.
type Match struct {
	Passage int
	text.Span
}

// Search finds a query in all that is displayed, inserted and deleted text too.
func (f *Flow) Search(s string) []Match {
	if s == "" {
		return nil
	}
	q := newQuery(s)
	var matches []Match
	for i := range f.parts {
		src := f.weave(i).Text
		add := func(found text.Span) { matches = append(matches, Match{i, found}) }
		if f.Source || f.doc == nil || !q.dependsOnMarkup(src) {
			q.find(src, add)
		} else {
			f.passage(i).search(q, add)
		}
	}
	return matches
}

// search looks in the displayed text of prose, and in the source of the rest.
func (p *passage) search(q query, add func(text.Span)) {
	for i, u := range p.units {
		t := p.unitText(i)
		var prose [][]Cell
		switch {
		case u.kind != content || !q.dependsOnMarkup(u.Of(p.Text)):
		case u.block.Kind == markdown.Table:
			if cells, whole := t.cellsOf(u.lines[0]); whole {
				prose = cells
			}
		case u.block.Kind == markdown.Paragraph || u.block.Kind == markdown.Heading:
			prose = [][]Cell{t.prose(t.content(), 0)}
		}
		for _, cells := range prose {
			q.findInCells(cells, add)
		}
		if prose == nil {
			q.find(u.Of(p.Text), func(s text.Span) { add(text.Span{Start: u.Start + s.Start, End: u.Start + s.End}) })
		}
	}
}

func (q query) findInCells(cells []Cell, add func(text.Span)) {
	var shown strings.Builder
	offsets, at := make([]int, 0, len(cells)), 0
	for _, c := range cells {
		if c.At >= 0 {
			at = int(c.At)
		} else if c.Text != " " && c.Text != lineBreak {
			continue // the brackets around a change
		}
		shown.WriteString(c.Text)
		for range len(c.Text) {
			offsets = append(offsets, at)
		}
	}
	q.find(shown.String(), func(s text.Span) { add(text.Span{Start: offsets[s.Start], End: offsets[s.End-1] + 1}) })
}

// RowOf is the row where a match starts.
func (f *Flow) RowOf(m Match) Pos { return f.rowAt(m.Passage, m.Start) }
