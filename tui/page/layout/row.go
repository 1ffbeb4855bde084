package layout

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
)

// Row is one row of the page, without its gutter.
type Row struct {
	Cells   []Cell
	Passage int
	text.Span
	Source  text.Span     // the same stretch of the sheet's text
	Pieces  []track.Piece // that it shows a part of
	Blank   bool          // it shows none of the text
	Colours *Colours      // nil unless it is code in a language
}

// SourceOf is the byte of the sheet's text at an offset of the row. It is empty
// for text that only a change holds.
func (r Row) SourceOf(at int) text.Span {
	woven := track.Woven{Pieces: r.Pieces}
	source := text.At(woven.ToSource(at))
	if pieces, _ := woven.Within(text.Span{Start: at, End: at + 1}); len(pieces) > 0 && pieces[0].Source.Len() > 0 {
		source.End++
	}
	return source
}

// typesetter lays one unit's text out in rows.
type typesetter struct {
	unitText
	width int
}

// layOut renders a unit. If that leaves a finding's change unseen, it shows the
// changed markup too, and failing that, the source.
func (p *passage) layOut(i, width int) []Row {
	t := typesetter{unitText: p.unitText(i), width: width}
	if !p.Source && p.doc != nil {
		for _, t.reveal = range []bool{false, true} {
			if rows := t.rendered(); rows != nil && t.showsChanges(rows) {
				return t.describe(rows)
			}
		}
	}
	return t.describe(t.source())
}

// rendered returns nil for a unit that only its source can show.
func (t *typesetter) rendered() [][]Cell {
	switch {
	case t.kind == bare:
		return wrap(t.bracket(t.markers(t.Span)), t.width, t.width)
	case t.kind == rule:
		return t.ruled(nil, "─")
	case t.kind == drawing:
		return t.drawing()
	case t.block.Kind == markdown.Table:
		return (&tableSetter{*t}).row()
	case t.block.Kind == markdown.Heading:
		return t.heading()
	case t.block.Kind == markdown.Paragraph:
		return t.paragraph()
	case t.block.Kind == markdown.HTML:
		return t.html()
	}
	return t.code()
}

func (t *typesetter) showsChanges(rows [][]Cell) bool {
	if !t.retouched(t.Span) {
		return true
	}
	seen := map[string]bool{}
	for _, row := range rows {
		for _, c := range row {
			if c.Ink&changeInks != 0 && c.At >= 0 && c.Text != " " {
				seen[t.Pieces[c.piece].Finding] = true
			}
		}
	}
	pieces, _ := t.Within(t.Span)
	return !slices.ContainsFunc(pieces, func(p track.Piece) bool { return p.Role != track.Kept && !seen[p.Finding] })
}

// describe says of each row what it shows.
func (t *typesetter) describe(cells [][]Cell) []Row {
	rows := make([]Row, len(cells))
	for y := range rows {
		shown := text.Span{Start: t.End, End: t.Start}
		for _, c := range cells[y] {
			if c.At >= 0 {
				shown = text.Span{Start: min(shown.Start, int(c.At)), End: max(shown.End, int(c.At)+1)}
			}
		}
		blank := shown.Len() <= 0
		if y == 0 {
			shown.Start = t.Start
		}
		if blank {
			shown = t.Span
		}
		shown.End = min(max(shown.End, shown.Start+1), len(t.Text))
		row := Row{Cells: cells[y], Passage: t.index, Span: shown, Blank: blank && (y > 0 || t.kind == underline || strings.TrimSpace(t.Of(t.Text)) == "")}
		row.Colours = t.coloursOf(t.number)
		row.Pieces, _ = t.Within(shown)
		row.Source = text.At(t.ToSource(shown.Start))
		if n := len(row.Pieces); n > 0 {
			last := row.Pieces[n-1]
			row.Source.End = last.Source.Start + min(shown.End-last.Start, last.Source.Len())
		}
		rows[y] = row
	}
	return rows
}

// hang wraps a body behind a lead on its first row and another on the rest.
// Leads that leave too little room give way, as under a hundred quotes.
func (t *typesetter) hang(lead, under, body []Cell) [][]Cell {
	most := t.width * 2 / 3
	if widthOf(lead) > most {
		lead, body = nil, slices.Concat(lead, body)
	}
	under = under[max(0, len(under)-most):]
	rows := wrap(body, t.width-widthOf(lead), t.width-len(under))
	for y := range rows {
		if len(lead) > 0 {
			rows[y] = slices.Concat(lead, rows[y])
		}
		lead = under
	}
	return rows
}
