package page

import (
	"redline/core/doc/text"
)

// TextLeft is the column where the text starts, after the gutter.
func (p *Page) TextLeft() int { return p.gutterWidth() }

// SpanAt is the character of the source at a cell of the page, or the nearest
// one on that row. It is empty on text that only a change holds.
func (p *Page) SpanAt(x, y int) (text.Span, bool) {
	rows := p.view.rows()
	if y < 0 || y >= len(rows) {
		return text.Span{}, false
	}
	row, at, column := rows[y], -1, p.gutterWidth()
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

// PositionOf is the cell that shows an offset of the source, if that is in view.
func (p *Page) PositionOf(offset int) (x, y int, ok bool) {
	y, _, ok = p.RowsOf(text.At(offset))
	if !ok {
		return 0, 0, false
	}
	row, column := p.view.rows()[y], p.gutterWidth()
	x = column
	for _, c := range row.Cells {
		if c.At >= 0 {
			source := row.SourceOf(int(c.At))
			if source.Len() > 0 && source.Start >= offset {
				return column, y, true
			}
			x = column + int(c.Width)
		}
		column += int(c.Width)
	}
	return x, y, true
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
