package page

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// brush writes row after row, changing pens only where the ink changes.
type brush struct {
	theme *theme.Theme
	out   []byte
	ink   theme.Ink
	pen   string
}

func (b *brush) write(s string, ink theme.Ink) {
	if ink != b.ink {
		b.dip(ink)
	}
	if len(s) == 1 { // nearly every cell, and far quicker than a copy
		b.out = append(b.out, s[0])
	} else {
		b.out = append(b.out, s...)
	}
}

func (b *brush) dip(ink theme.Ink) {
	if b.pen != "" {
		b.out = append(b.out, ansi.ResetStyle...)
	}
	b.ink, b.pen = ink, b.theme.Pen(ink)
	b.out = append(b.out, b.pen...)
}

func (b *brush) pad(width int, ink theme.Ink) { b.write(strings.Repeat(" ", width), ink) }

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
	b.pad(width, tint)
}

// finish gives the row, and starts another.
func (b *brush) finish() string {
	b.write("", 0)
	row := string(b.out)
	b.out = b.out[:0]
	return row
}
