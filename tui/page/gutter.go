package page

import (
	"slices"
	"strconv"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// sign is one character of the gutter or the scroll bar.
type sign struct {
	text string
	ink  theme.Ink
}

// margin draws the gutter of one frame, from top to bottom.
type margin struct {
	*Page
	pins     []track.Pin // in view
	dimmed   []text.Span // in view
	line     int         // the last that was numbered
	previous string      // the last finding that was marked
	pointed  bool        // the cursor has been drawn
	inShown  bool        // the row above belongs to the shown finding
}

func (p *Page) marginFor(rows []layout.Row) *margin {
	m := &margin{Page: p}
	if len(rows) == 0 {
		return m
	}
	inView := text.Span{Start: rows[0].Source.Start}
	for _, row := range rows {
		inView.End = max(inView.End, row.Source.End)
	}
	for _, pin := range p.sheet.Pins {
		if meets(pin.Span, inView) {
			pin.Whole = pin.Whole && pin.End <= len(p.sheet.Text)
			m.pins = append(m.pins, pin)
		}
	}
	for _, span := range p.sheet.Dimmed {
		if span.Overlaps(inView) {
			m.dimmed = append(m.dimmed, span)
		}
	}
	return m
}

// meets reports whether a place, which may be a point, lies on a stretch of text.
func meets(place, stretch text.Span) bool {
	return !place.IsZero() && stretch.Len() > 0 && (place.Overlaps(stretch) || place.Start == stretch.Start)
}

func (p *Page) isShown(row layout.Row) bool {
	return p.shown.Finding != "" && (meets(p.shown.Span, row.Source) ||
		slices.ContainsFunc(row.Pieces, func(piece track.Piece) bool { return piece.Finding == p.shown.Finding }))
}

// pinAt is the finding that matters most on a row: an undecided one before a
// decided one, a change before a place, and a narrow place before a wide one.
func (m *margin) pinAt(row layout.Row) track.Pin {
	var best track.Pin
	consider := func(pin track.Pin) {
		if pending := pin.State == track.Pending; best.Finding == "" ||
			pending && best.State != track.Pending || pending == (best.State == track.Pending) && pin.Len() < best.Len() {
			best = pin
		}
	}
	for _, piece := range row.Pieces {
		if piece.Finding != "" {
			urgent := slices.ContainsFunc(m.pins, func(pin track.Pin) bool { return pin.Urgent && pin.Finding == piece.Finding })
			consider(track.Pin{Finding: piece.Finding, State: piece.State, Urgent: urgent})
		}
	}
	for _, pin := range m.pins {
		if meets(pin.Span, row.Source) {
			consider(pin)
		}
	}
	return best
}

func markOf(pin track.Pin) sign {
	switch {
	case pin.State == track.Accepted:
		return sign{"✓", theme.Good}
	case pin.State == track.Rejected:
		return sign{"✗", theme.Muted}
	case pin.Urgent:
		return sign{"!", theme.Bad | theme.Strong}
	}
	return sign{"○", theme.Warn | theme.Strong}
}

// draw writes a row's gutter and returns the tint of its text.
func (m *margin) draw(b *brush, row layout.Row) (tint theme.Ink) {
	shown := m.isShown(row) && (m.inShown || !row.Blank)
	m.inShown = shown
	mark := m.mark(row, shown)
	if shown {
		tint = theme.Focus
	}
	if m.Cursor.byLines && m.onLinesOf(row, m.Cursor.span()) {
		tint = theme.Selected
	}
	if !m.pointed && m.holdsCursor(row) {
		mark, m.pointed = sign{"▶", theme.Accent}, true
	}
	if m.frame.gutterWidth() == 0 {
		return tint
	}
	standing, author, number := m.standing(row), m.author(row), m.number(row, m.lines.Number(row.Source.Start))
	if shown && number.ink == theme.Muted {
		number.ink = theme.Accent
	}
	b.write(standing.text, standing.ink)
	b.write(author.text, author.ink)
	b.pad(m.frame.digits-len(number.text), number.ink)
	b.write(number.text, number.ink)
	b.write(" ", number.ink)
	b.write(mark.text, mark.ink|tint&theme.Focus)
	b.write(" ", tint&theme.Focus)
	return tint
}

// onLinesOf reports whether a row shows any of the lines of a span.
func (m *margin) onLinesOf(row layout.Row, s text.Span) bool {
	first, last := m.lines.Number(row.Source.Start), m.lines.Number(max(row.Source.Start, row.Source.End-1))
	return first <= m.lines.Number(s.End) && last >= m.lines.Number(s.Start)
}

func (m *margin) holdsCursor(row layout.Row) bool {
	if m.Cursor.byLines {
		return m.onLinesOf(row, m.Cursor.cursor)
	}
	return m.Cursor.active && meets(m.Cursor.cursor, row.Source)
}

// mark is a finding's sign on its first row, a bar beside the shown one, and a
// line beside the rest of one that is marked whole.
func (m *margin) mark(row layout.Row, shown bool) sign {
	pin := m.pinAt(row)
	opens := pin.Finding != "" && pin.Finding != m.previous && !row.Blank
	if opens {
		m.previous = pin.Finding
	}
	switch {
	case opens && (!shown || pin.State != track.Pending):
		return markOf(pin)
	case shown:
		return sign{"▌", theme.Accent}
	case pin.Whole && pin.Finding == m.previous && pin.Trim(m.sheet.Text).End <= row.Source.End:
		return sign{"╰", markOf(pin).ink}
	case pin.Whole && pin.Finding == m.previous:
		return sign{"│", markOf(pin).ink}
	}
	return sign{text: " "}
}

// number is a line's number on its first row, or a sign for text that is on no line.
func (m *margin) number(row layout.Row, line int) sign {
	switch {
	case row.Blank:
	case row.Source.Len() > 0:
		if line != m.line {
			m.line = line
			return sign{strconv.Itoa(line), theme.Muted}
		}
	case len(row.Pieces) == 0 || row.Pieces[0].State == track.Rejected:
	case row.Pieces[0].Role == track.Deleted:
		return sign{"-", theme.Bad}
	case m.options.Mode != Original:
		return sign{"+", theme.Good}
	}
	return sign{}
}

// standing says that a row is untrusted or locked.
func (m *margin) standing(row layout.Row) sign {
	on := func(s text.Span) bool { return meets(s, row.Source) }
	switch {
	case slices.ContainsFunc(m.sheet.Untrusted, on):
		return sign{"?", theme.Bad | theme.Strong}
	case slices.ContainsFunc(m.sheet.Locked, on):
		return sign{"L", theme.Warn}
	}
	return sign{text: " "}
}

// author is the initial of who wrote a row.
func (m *margin) author(row layout.Row) sign {
	for _, region := range m.sheet.Authors {
		if meets(region.Span, row.Source) && region.Author != "" && !row.Blank {
			return sign{string(region.Author[:1]), theme.Keyword}
		}
	}
	return sign{text: " "}
}
