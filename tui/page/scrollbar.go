package page

import (
	"slices"
	"strings"

	"redline/core/doc/track"
	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// ticks mark findings, by rank. They differ from the gutter's signs, since they
// say nothing of the row that they stand beside.
var ticks = [...]string{1: "╌", 2: "─", 3: "═"}

// scrollBar measures in bytes, since nobody has counted the rows of the whole
// text. It serves one sheet.
type scrollBar struct {
	marks []sign // of the findings, for each row; placing thousands is too slow for every frame
}

func barRow(sheet *track.Sheet, height, offset int) int {
	return min(height-1, offset*height/max(1, len(sheet.Text)))
}

// signs has one for each row of the view.
func (s *scrollBar) signs(sheet *track.Sheet, view *viewport) []sign {
	rows, height := view.rows(), view.height
	if len(s.marks) != height {
		s.marks = barMarks(sheet, height)
	}
	bar := slices.Clone(s.marks)
	_, below := view.flow.Move(view.top, height)
	atTop, atEnd := view.top == layout.Pos{}, below < height
	if atTop && atEnd {
		return bar
	}
	from, to := barRow(sheet, height, rows[0].Source.Start), barRow(sheet, height, rows[len(rows)-1].Source.End)
	if atEnd {
		to = height - 1
	}
	for y := from; y <= max(from, to); y++ {
		if bar[y].text == " " {
			bar[y] = sign{"█", theme.Line}
		} else {
			bar[y].ink |= theme.Thumb
		}
	}
	return bar
}

func barMarks(sheet *track.Sheet, height int) []sign {
	marks, ranks := slices.Repeat([]sign{{text: " "}}, height), make([]int, height)
	mark := func(pin track.Pin) {
		if y := barRow(sheet, height, pin.Start); !pin.IsZero() && pin.Finding != "" && rank(pin) > ranks[y] {
			ranks[y], marks[y] = rank(pin), sign{ticks[rank(pin)], markOf(pin).ink &^ theme.Strong}
		}
	}
	for _, pin := range sheet.Pins {
		mark(pin)
	}
	for _, c := range sheet.Changes {
		if strings.HasSuffix(c.After, "\n") { // new lines may land far from the place that their finding cites
			mark(track.Pin{Span: c.Span, Finding: c.Finding, State: c.State})
		}
	}
	return marks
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
