package page

import (
	"strings"

	"redline/core/doc/track"
	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// barWidth takes in the space before the bar.
const barWidth = 2

// ticks mark findings, by rank. They differ from the gutter's signs, since they
// say nothing of the row that they stand beside.
var ticks = [...]string{1: "╌", 2: "─", 3: "═"}

// scrollBar is a sign for each row of the page. It measures in bytes, since
// nobody has counted the rows of the whole text.
func (p *Page) scrollBar(rows []layout.Row) []sign {
	height := p.view.height
	if p.width < narrowestFrame || height == 0 {
		return nil
	}
	rowOf := func(offset int) int { return min(height-1, offset*height/max(1, len(p.sheet.Text))) }
	_, below := p.view.flow.Move(p.view.top, height)
	atTop, atEnd := p.view.top == layout.Pos{}, below < height
	from, to := rowOf(rows[0].Source.Start), rowOf(rows[len(rows)-1].Source.End)
	if atEnd {
		to = height - 1
	}
	inThumb := func(y int) bool { return from <= y && y <= max(from, to) && (!atTop || !atEnd) }
	bar := make([]sign, height)
	for y := range bar {
		if bar[y] = (sign{text: " "}); inThumb(y) {
			bar[y] = sign{"█", theme.Line}
		}
	}
	ranks := make([]int, height)
	mark := func(pin track.Pin) {
		if y := rowOf(pin.Start); !pin.IsZero() && pin.Finding != "" && rank(pin) > ranks[y] {
			ranks[y], bar[y] = rank(pin), sign{ticks[rank(pin)], markOf(pin).ink &^ theme.Strong}
			if inThumb(y) {
				bar[y].ink |= theme.Thumb
			}
		}
	}
	for _, pin := range p.sheet.Pins {
		mark(pin)
	}
	for _, c := range p.sheet.Changes {
		if strings.HasSuffix(c.After, "\n") { // new lines may land far from the place that their finding cites
			mark(track.Pin{Span: c.Span, Finding: c.Finding, State: c.State})
		}
	}
	return bar
}

// rank decides between findings that share a row of the bar.
func rank(pin track.Pin) int {
	switch {
	case pin.State != track.Pending:
		return 1
	case pin.Urgent:
		return 3
	}
	return 2
}
