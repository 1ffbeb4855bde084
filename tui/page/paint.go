package page

import (
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// Rows draws the page: exactly its height in rows, each exactly its width in cells.
func (p *Page) Rows() []string {
	out := make([]string, p.view.height)
	if p.width == 0 {
		return out
	}
	rows := p.view.rows()
	p.view.flow.ColourAhead(p.view.bottom())
	margin, bar := p.marginFor(rows), p.scrollBar(rows)
	for y := range out {
		b := brush{theme: p.theme}
		b.out.Grow(2 * p.width)
		if y < len(rows) {
			tint := margin.draw(&b, rows[y])
			b.cells(rows[y], p.textWidth(), tint, margin.inkOver(rows[y]))
		} else {
			b.cells(layout.Row{}, p.gutterWidth()+p.textWidth(), 0, nil)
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

// A page narrower than this gives all its room to the text.
const narrowestFrame = 16

func (p *Page) textWidth() int {
	if p.width < narrowestFrame {
		return p.width
	}
	return p.width - p.gutterWidth() - barWidth
}

// brush writes one row, changing pens only where the ink changes.
type brush struct {
	theme *theme.Theme
	out   strings.Builder
	ink   theme.Ink
	pen   string
}

func (b *brush) write(s string, ink theme.Ink) {
	if ink != b.ink {
		if b.pen != "" {
			b.out.WriteString(ansi.ResetStyle)
		}
		b.ink, b.pen = ink, b.theme.Pen(ink)
		b.out.WriteString(b.pen)
	}
	b.out.WriteString(s)
}

// cells fills exactly width cells, with a tint over them all and perhaps more ink on some.
func (b *brush) cells(row layout.Row, width int, tint theme.Ink, more func(at int) theme.Ink) {
	if row.Colours != nil {
		row.Colours.Want()
	}
	for _, c := range row.Cells {
		if int(c.Width) > width {
			break // a wide character on a page one cell wide
		}
		if row.Colours != nil && c.At >= 0 {
			c.Ink |= row.Colours.InkAt(int(c.At))
		}
		if more != nil && c.At >= 0 {
			c.Ink |= more(int(c.At))
		}
		b.write(c.Text, c.Ink|tint)
		width -= int(c.Width)
	}
	b.write(strings.Repeat(" ", width), tint)
}

func (b *brush) finish() string {
	b.write("", 0)
	return b.out.String()
}
