package page

import (
	"slices"

	"redline/core/doc/text"
	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// Rows draws the page: exactly its height in rows, each exactly its width in cells.
func (p *Page) Rows() []string {
	out := make([]string, p.view.height)
	if p.frame.width == 0 || p.view.height == 0 {
		return out
	}
	rows := p.view.rows()
	p.view.flow.ColourAhead(p.view.bottom())
	var bar []sign
	if p.frame.hasBar() {
		bar = p.bar.signs(&p.sheet, &p.view)
	}
	margin, b := p.marginFor(rows), brush{theme: p.theme}
	for y := range out {
		if y < len(rows) {
			tint := margin.draw(&b, rows[y])
			b.cells(rows[y], p.frame.textWidth(), tint, margin.inkOver(rows[y]))
		} else {
			b.pad(p.frame.gutterWidth()+p.frame.textWidth(), 0)
		}
		if bar != nil {
			b.write(" ", 0)
			b.write(bar[y].text, bar[y].ink)
		}
		out[y] = b.finish()
	}
	return out
}

// inkOver returns the ink that is added to each offset on a row after layout.
func (m *margin) inkOver(row layout.Row) func(at int) theme.Ink {
	matchInk := m.Search.ink(row)
	var selected text.Span
	if m.Cursor.active && !m.Cursor.byLines {
		selected = m.Cursor.span()
	}
	if len(m.dimmed) == 0 && selected.IsZero() {
		return matchInk
	}
	return func(at int) (ink theme.Ink) {
		if matchInk != nil {
			ink = matchInk(at)
		}
		source := row.SourceOf(at)
		holds := func(s text.Span) bool { return s.Overlaps(source) }
		if slices.ContainsFunc(m.dimmed, holds) {
			ink |= theme.Dimmed
		}
		if holds(selected) {
			ink |= theme.Selected
		}
		return ink
	}
}
