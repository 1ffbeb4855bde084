package page

import (
	"redline/core/doc/text"
)

// selection runs from the anchor to the cursor. Each is a source line, a word
// or whatever span the owner gave.
type selection struct {
	cursor, anchor   text.Span
	active, anchored bool
	byLines          bool
}

func (s selection) span() text.Span {
	if !s.anchored {
		return s.cursor
	}
	return text.Span{Start: min(s.anchor.Start, s.cursor.Start), End: max(s.anchor.End, s.cursor.End)}
}

// StartSelection puts a line cursor on the shown finding if that is in view,
// and else on the first line of text in view.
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
	if line == 0 {
		line = p.Line()
	}
	p.selection = selection{cursor: p.lines.Span(line), active: true, byLines: true}
	p.showSelectedSource()
}

// Select highlights exactly a span of the source.
func (p *Page) Select(span text.Span) {
	p.selection = selection{cursor: p.within(span), active: true}
	p.showSelectedSource()
}

// Extend stretches the selection from where it began to a span, as a drag does.
func (p *Page) Extend(span text.Span) {
	if !p.selection.active {
		p.Select(span)
	}
	if !p.selection.anchored {
		p.Anchor()
	}
	p.selection.cursor, p.selection.byLines = p.within(span), false
	p.showSelectedSource()
}

// showSelectedSource shows the diagrams that the selection reaches as source, since that is what is selected.
func (p *Page) showSelectedSource() {
	var around text.Span
	if p.selection.active {
		around = p.view.flow.DiagramsAround(p.selection.span())
	}
	setOption(p, &p.options.Undrawn, around)
}

func (p *Page) within(span text.Span) text.Span {
	start := max(0, min(span.Start, len(p.sheet.Text)))
	return text.Span{Start: start, End: max(start, min(span.End, len(p.sheet.Text)))}
}

// Anchor holds one end of the selection at the cursor, so that moving extends it.
func (p *Page) Anchor() { p.selection.anchor, p.selection.anchored = p.selection.cursor, true }

// MoveCursor moves the cursor by source lines and keeps it in view.
func (p *Page) MoveCursor(lines int) {
	if p.selection.active {
		p.cursorToLine(p.CursorLine() + lines)
		p.view.follow(p.view.flow.Covering(p.selection.cursor))
	}
}

// CursorLine is the number of the line that the cursor is on.
func (p *Page) CursorLine() int { return p.lines.Number(p.selection.cursor.Start) }

// cursorToLine keeps a word cursor as near to its column as the line allows.
func (p *Page) cursorToLine(n int) {
	defer p.showSelectedSource()
	s, line := &p.selection, p.lines.Span(p.clampLine(n))
	words := line.Trim(p.sheet.Text)
	if s.byLines || words.Len() == 0 {
		s.cursor = line
		return
	}
	column := s.cursor.Start - p.lines.Span(p.lines.Number(s.cursor.Start)).Start
	s.cursor = p.WordAt(max(words.Start, min(line.Start+column, words.End-1)))
}

// MoveWord moves the cursor by words and keeps it in view. The first step from
// a line cursor goes to that line's first word.
func (p *Page) MoveWord(words int) {
	s := &p.selection
	if !s.active {
		return
	}
	if s.byLines {
		s.byLines, s.cursor, words = false, text.At(s.cursor.Start), max(words, 1)
	}
	for ; words > 0; words-- {
		s.cursor = nextWord(p.sheet.Text, s.cursor)
	}
	for ; words < 0; words++ {
		s.cursor = previousWord(p.sheet.Text, s.cursor)
	}
	p.showSelectedSource()
	p.view.follow(p.view.flow.Covering(s.cursor))
}

// carryEnd moves one end of the selection through the edits that made the present text.
func (p *Page) carryEnd(edits text.Carrier, end text.Span) text.Span {
	end = edits.Span(end)
	if p.selection.byLines {
		return p.lines.Span(p.lines.Number(end.Start))
	}
	return end
}

// Selection is the selected span. Selected lines are without the last one's line end.
func (p *Page) Selection() (text.Span, bool) {
	if !p.selection.active {
		return text.Span{}, false
	}
	return p.selection.span(), true
}

// ClearSelection removes the cursor and the selection.
func (p *Page) ClearSelection() {
	p.selection = selection{}
	p.showSelectedSource()
}
