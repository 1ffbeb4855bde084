package layout

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/ui/theme"
)

// unitText makes cells of one unit's text. It knows no width, so a search can use it too.
type unitText struct {
	*passage
	unit
	number int  // of the unit
	reveal bool // changed markup is shown
}

func (p *passage) unitText(i int) unitText { return unitText{passage: p, unit: p.units[i], number: i} }

// content is the unit's lines without their prefixes.
func (t *unitText) content() []text.Span {
	lines := make([]text.Span, len(t.lines))
	for i, line := range t.lines {
		lines[i] = clip(t.contentOf(line), t.Span)
	}
	return lines
}

// contentOf is where a line of doc lies. For prose it takes in the spaces that
// the parser trimmed at the end, and deleted words among those at the start.
func (t *unitText) contentOf(line text.Span) text.Span {
	if t.block.Kind != markdown.Paragraph && t.block.Kind != markdown.Heading {
		return t.woven(line)
	}
	padded := pad(line, t.doc.Text)
	for padded.Start < line.Start && t.woven(text.At(padded.Start)).Len() == 0 {
		padded.Start++
	}
	return t.woven(padded)
}

// pad widens a span over the spaces on both its sides.
func pad(s text.Span, src string) text.Span {
	return text.Span{Start: len(strings.TrimRight(src[:s.Start], " \t")), End: len(src) - len(strings.TrimLeft(src[s.End:], " \t"))}
}

// whole returns the piece that holds all of the unit, if one does.
func (t *unitText) whole() (track.Piece, bool) {
	if pieces, _ := t.Within(t.Span); len(pieces) == 1 {
		return pieces[0], true
	}
	return track.Piece{}, false
}

// retouched reports whether a change that is less than the unit lies in a span.
func (t *unitText) retouched(s text.Span) bool {
	if _, ok := t.whole(); ok || s.Len() <= 0 {
		return false
	}
	pieces, _ := t.Within(s)
	return slices.ContainsFunc(pieces, func(p track.Piece) bool { return p.Role != track.Kept })
}

// lineInk is the ink for borders, which turn green or red with their line.
func (t *unitText) lineInk() theme.Ink {
	switch piece, _ := t.whole(); {
	case piece.Role == track.Kept || piece.State == track.Rejected:
		return theme.Line
	case piece.Role == track.Inserted:
		return theme.Good
	}
	return theme.Bad
}

// quoteInk is the colour of the alert that the unit lies in, or else that of a quote's bar.
func (t *unitText) quoteInk() theme.Ink {
	block := t.block
	if t.kind == bare && t.number > 0 {
		block = t.units[t.number-1].block
	}
	for ; block != nil; block = block.Parent {
		switch t.doc.AlertKind(block) {
		case "note", "tip":
			return theme.Accent
		case "important":
			return theme.Keyword
		case "warning", "caution":
			return theme.Warn
		}
	}
	return theme.Line
}

// verbatim is the cells of a line of code.
func (t *unitText) verbatim(line text.Span) []Cell {
	return t.lineEnd(t.cells(make([]Cell, 0, line.Len()), line, inked(0)), line.End)
}

func (t *unitText) isHeader(line text.Span) bool { return line == t.block.Lines[0] }

// cellsOf styles the cells of a table's line of doc. It fails if deleted text lies outside them all.
func (t *unitText) cellsOf(line text.Span) (cells [][]Cell, ok bool) {
	var ink theme.Ink
	if t.isHeader(line) {
		ink = theme.Strong
	}
	outside := t.woven(line).Len() - line.Len()
	for _, cell := range t.doc.Cells(line) {
		cell = clip(pad(cell, t.doc.Text), line)
		padded := t.woven(cell)
		outside -= padded.Len() - cell.Len()
		cells = append(cells, t.prose([]text.Span{padded.Trim(t.Text)}, ink))
	}
	return cells, outside == 0 && len(cells) > 0
}
