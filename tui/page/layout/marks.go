package layout

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/ui/theme"
)

const changeInks = theme.Inserted | theme.Deleted | theme.Added | theme.Removed | theme.Declined

func changeInk(p track.Piece) theme.Ink {
	switch {
	case p.Role == track.Kept:
		return 0
	case p.State == track.Rejected:
		return theme.Declined
	case p.State == track.Accepted && p.Role == track.Inserted:
		return theme.Added
	case p.State == track.Accepted:
		return theme.Removed
	case p.Role == track.Inserted:
		return theme.Inserted
	}
	return theme.Deleted
}

// look says how the text at an offset shows: in some ink as itself (n is 0), or
// as other text, perhaps none, in place of its next n bytes.
type look func(at int, changed bool) (ink theme.Ink, other string, n int)

func inked(ink theme.Ink) look {
	return func(int, bool) (theme.Ink, string, int) { return ink, "", 0 }
}

// cells appends the characters of a span within one line, with their changes marked.
func (t *unitText) cells(cells []Cell, s text.Span, look look) []Cell {
	pieces, first := t.Within(s)
	measured, column := len(cells), 0
	for i, piece := range pieces {
		change, end := changeInk(piece), min(piece.End, s.End)
		for s.Start < end {
			at := s.Start
			ink, other, n := look(at, change != 0)
			like := Cell{Ink: ink | change, At: int32(at), Width: 1, piece: int32(first + i)}
			switch c := t.Text[at]; {
			case other == lineBreak:
				cells = append(cells, Cell{Text: lineBreak, At: -1})
			case n > 0:
				for taken := 0; other != ""; other = other[taken:] {
					cells, taken = appendChar(cells, other, like)
				}
			case c == '\t':
				column, measured = column+widthOf(cells[measured:]), len(cells)
				for x := range tabStop - column%tabStop {
					if like.Text = " "; piece.Spacing && x == 0 {
						like.Text = "→"
					}
					cells = append(cells, like)
				}
			case c == ' ' && piece.Spacing:
				like.Text = "·"
				cells = append(cells, like)
			default:
				cells, n = appendChar(cells, t.Text[at:end], like)
			}
			s.Start += max(n, 1)
		}
	}
	return cells
}

// lineEnd appends a sign for the line end at an offset, if only that changed.
// Beside a finding's words, its blank lines need none.
func (t *unitText) lineEnd(cells []Cell, at int) []Cell {
	pieces, i := t.Within(text.Span{Start: at, End: at + 1})
	if len(pieces) == 0 || !pieces[0].Spacing || !strings.ContainsRune("\r\n", rune(t.Text[at])) {
		return cells
	}
	for _, near := range t.Pieces[max(0, i-1):min(i+2, len(t.Pieces))] {
		if near.Role != track.Kept && !near.Spacing {
			return cells
		}
	}
	return append(cells, Cell{Text: "¶", Ink: changeInk(pieces[0]), At: int32(at), Width: 1, piece: int32(i)})
}

// tighten leaves unmarked the one space that parts inserted words from the old.
func tighten(cells []Cell) []Cell {
	const inserted = theme.Inserted | theme.Added | theme.Declined
	for i := 1; i+1 < len(cells); i++ {
		if before, after := &cells[i-1], &cells[i+1]; cells[i].Ink&inserted != 0 && cells[i].Text == " " &&
			before.Text != " " && after.Text != " " && (before.Ink^after.Ink)&inserted != 0 {
			cells[i].Ink &^= inserted
		}
	}
	return cells
}

func brackets(ink theme.Ink) (opening, closing string) {
	switch ink {
	case theme.Inserted:
		return "{+", "+}"
	case theme.Deleted:
		return "[-", "-]"
	case theme.Removed:
		return "(-", "-)"
	case theme.Declined:
		return "(✗", "✗)"
	}
	return "", ""
}

// bracket spells out the changes in cells, where there is no colour to show them.
func (t *unitText) bracket(cells []Cell) []Cell {
	if !t.Plain || len(t.Pieces) == 1 && t.Pieces[0].Role == track.Kept {
		return cells
	}
	out := make([]Cell, 0, len(cells)+8)
	var open theme.Ink
	turn := func(ink theme.Ink) {
		if ink != open {
			_, closing := brackets(open)
			opening, _ := brackets(ink)
			out, open = append(out, decor(closing+opening, 0)...), ink
		}
	}
	for _, c := range cells {
		turn(c.Ink & changeInks)
		out = append(out, c)
	}
	turn(0)
	return out
}
