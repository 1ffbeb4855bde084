package page

import (
	"redline/core/doc/text"
)

// Cursor selects text on a page.
type Cursor struct {
	page *Page
	selection
}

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

// Start puts a line cursor on the shown finding if that is in view,
// and else on the first line of text in view.
func (c *Cursor) Start() {
	line := 0
	for _, row := range c.page.view.rows() {
		if c.page.isShown(row) {
			line = c.page.lines.Number(row.Source.Start)
			break
		}
		if line == 0 && !row.Blank {
			line = c.page.lines.Number(row.Source.Start)
		}
	}
	if line == 0 {
		line = c.page.Line()
	}
	c.selection = selection{cursor: c.page.lines.Span(line), active: true, byLines: true}
	c.showSelectedSource()
}

// Select highlights exactly a span of the source.
func (c *Cursor) Select(span text.Span) {
	c.selection = selection{cursor: c.page.within(span), active: true}
	c.showSelectedSource()
}

// Extend stretches the selection from where it began to a span, as a drag does.
func (c *Cursor) Extend(span text.Span) {
	if !c.active {
		c.Select(span)
	}
	if !c.anchored {
		c.Anchor()
	}
	c.cursor, c.byLines = c.page.within(span), false
	c.showSelectedSource()
}

// showSelectedSource shows the diagrams that the selection reaches as source, since that is what is selected.
func (c *Cursor) showSelectedSource() {
	var around text.Span
	if c.active {
		around = c.page.view.flow.DiagramsAround(c.span())
	}
	setOption(c.page, &c.page.options.Undrawn, around)
}

// Anchor holds one end of the selection at the cursor, so that moving extends it.
func (c *Cursor) Anchor() { c.anchor, c.anchored = c.cursor, true }

// Move moves the cursor by source lines and keeps it in view.
func (c *Cursor) Move(lines int) {
	if c.active {
		c.toLine(c.Line() + lines)
		c.page.view.follow(c.page.view.flow.Covering(c.cursor))
	}
}

// Line is the number of the line that the cursor is on.
func (c *Cursor) Line() int { return c.page.lines.Number(c.cursor.Start) }

// toLine keeps a word cursor as near to its column as the line allows.
func (c *Cursor) toLine(n int) {
	defer c.showSelectedSource()
	s, line := &c.selection, c.page.lines.Span(n)
	words := line.Trim(c.page.sheet.Text)
	if s.byLines || words.Len() == 0 {
		s.cursor = line
		return
	}
	column := s.cursor.Start - c.page.lines.Span(c.Line()).Start
	s.cursor = c.page.WordAt(max(words.Start, min(line.Start+column, words.End-1)))
}

// MoveWord moves the cursor by words and keeps it in view. The first step from
// a line cursor goes to that line's first word.
func (c *Cursor) MoveWord(words int) {
	s := &c.selection
	if !s.active {
		return
	}
	if s.byLines {
		s.byLines, s.cursor, words = false, text.At(s.cursor.Start), max(words, 1)
	}
	for ; words > 0; words-- {
		s.cursor = nextWord(c.page.sheet.Text, s.cursor)
	}
	for ; words < 0; words++ {
		s.cursor = previousWord(c.page.sheet.Text, s.cursor)
	}
	c.showSelectedSource()
	c.page.view.follow(c.page.view.flow.Covering(s.cursor))
}

// carryEnd moves one end of the selection through the edits that made the present text.
func (c *Cursor) carryEnd(edits text.Carrier, end text.Span) text.Span {
	end = edits.Span(end)
	if c.byLines {
		return c.page.lines.Span(c.page.lines.Number(end.Start))
	}
	return end
}

// Selection is the selected span. Selected lines are without the last one's line end.
func (c *Cursor) Selection() (text.Span, bool) {
	if !c.active {
		return text.Span{}, false
	}
	return c.span(), true
}

// Clear removes the cursor and the selection.
func (c *Cursor) Clear() {
	c.selection = selection{}
	c.showSelectedSource()
}
