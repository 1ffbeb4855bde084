package page

import (
	"redline/core/doc/text"
)

// SpanAt is the character of the source at a cell of the page, or the nearest
// one on that row. It is empty on text that only a change holds.
func (p *Page) SpanAt(x, y int) (text.Span, bool) {
	rows := p.view.rows()
	if y < 0 || y >= len(rows) {
		return text.Span{}, false
	}
	row, at, column := rows[y], -1, p.frame.gutterWidth()
	for _, c := range row.Cells {
		if c.At >= 0 && (column <= x || at < 0) {
			at = int(c.At)
		}
		column += int(c.Width)
	}
	if at < 0 {
		return text.At(row.Source.Start), true
	}
	source := row.SourceOf(at)
	if source.Len() == 0 {
		return source, true
	}
	return charAt(p.sheet.Text, source.Start), true
}

// RowsOf is the first and last row in view that show a span of the source.
func (p *Page) RowsOf(span text.Span) (first, last int, ok bool) {
	from, to := p.view.flow.Covering(p.within(span))
	at := p.view.settle()
	for y, moved := 0, 1; y < p.view.height && moved > 0; y++ {
		if at.Compare(from) >= 0 && at.Compare(to) <= 0 {
			if !ok {
				first, ok = y, true
			}
			last = y
		}
		at, moved = p.view.flow.Move(at, 1)
	}
	return first, last, ok
}

func (p *Page) within(span text.Span) text.Span {
	start := max(0, min(span.Start, len(p.sheet.Text)))
	return text.Span{Start: start, End: max(start, min(span.End, len(p.sheet.Text)))}
}
