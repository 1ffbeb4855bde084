package page

import (
	"cmp"

	"redline/core/doc/text"
)

// selection is whole source lines. Either end is 0 until it is set.
type selection struct{ cursor, anchor int }

func (s selection) lines() (first, last int) {
	anchor := cmp.Or(s.anchor, s.cursor)
	return min(anchor, s.cursor), max(anchor, s.cursor)
}

// StartSelection puts a cursor on the shown finding if that is in view, and
// else on the first line of text in view.
func (p *Page) StartSelection() {
	line := 0
	for _, row := range p.view.rows() {
		if p.isShown(row) {
			line = p.lines.Number(row.Source.Start)
			break
		}
		if line == 0 && !row.Blank {
			line = p.lines.Number(row.Source.Start)
		}
	}
	p.selection = selection{cursor: cmp.Or(line, p.Line())}
}

// Anchor holds one end of the selection at the cursor, so that moving extends it.
func (p *Page) Anchor() { p.selection.anchor = p.selection.cursor }

// MoveCursor moves the cursor by source lines and keeps it in view.
func (p *Page) MoveCursor(lines int) {
	if p.selection.cursor > 0 {
		p.selection.cursor = p.clampLine(p.selection.cursor + lines)
		p.view.follow(p.view.flow.Covering(p.lines.Span(p.selection.cursor)))
	}
}

// Selection covers the selected lines, without the last one's line end.
func (p *Page) Selection() (text.Span, bool) {
	if p.selection.cursor == 0 {
		return text.Span{}, false
	}
	first, last := p.selection.lines()
	return text.Span{Start: p.lines.Span(first).Start, End: p.lines.Span(last).End}, true
}

// ClearSelection removes the cursor and the selection.
func (p *Page) ClearSelection() { p.selection = selection{} }
