package track

import (
	"slices"
	"sort"
	"strings"

	"redline/core/doc/text"
)

// Mode is which side of the changes is shown.
type Mode uint8

// The modes.
const (
	Marked   Mode = iota // both sides
	Final                // what would be written
	Original             // as it was before every change
)

// Role is what a change does to a piece of text.
type Role uint8

// The roles.
const (
	Kept Role = iota
	Inserted
	Deleted
)

// Piece is a stretch of a woven text that has one role.
type Piece struct {
	text.Span
	// Source is the same bytes in the sheet's text. It is empty, at the place
	// where they belong, if the text does not hold them.
	Source  text.Span
	Finding string
	Role    Role
	State   State
	Spacing bool // the edit changes nothing but white space
}

// Falls reports whether the piece goes once its change is settled as it stands.
func (p Piece) Falls() bool { return p.Role == Deleted || p.Role == Inserted && p.State == Rejected }

// Woven is a part of a sheet with the words of its changes spliced in.
type Woven struct {
	Text   string
	Pieces []Piece // they cover Text, in order
}

type weaver struct {
	out    strings.Builder
	pieces []Piece
}

// Weave splices changes, which lie within a part of src, into that part.
func Weave(src string, part text.Span, changes []Change, mode Mode) Woven {
	if len(changes) == 0 {
		return Woven{Text: part.Of(src), Pieces: []Piece{{Span: text.Span{End: part.Len()}, Source: part}}}
	}
	w := weaver{pieces: make([]Piece, 0, 3*len(changes)+1)}
	w.out.Grow(part.Len())
	keep := func(end int) {
		w.add(src[part.Start:end], Piece{Source: text.Span{Start: part.Start, End: end}})
	}
	for i, c := range changes {
		if room := part; mode == Marked {
			if i+1 < len(changes) {
				room.End = changes[i+1].Start
			}
			c = widenToBox(src, room, c)
		}
		keep(c.Start)
		part.Start = c.End
		held := c.Of(src)
		switch {
		case mode == Marked:
			w.mark(c, held)
		case mode == Original || c.State == Rejected:
			w.settle(c, c.Before, held)
		case c.State == Accepted:
			w.settle(c, c.After, held)
		default:
			w.settle(c, held, held)
		}
	}
	keep(part.End)
	return Woven{Text: w.out.String(), Pieces: w.pieces}
}

func (w *weaver) add(s string, p Piece) {
	if s != "" {
		p.Span = text.Span{Start: w.out.Len(), End: w.out.Len() + len(s)}
		w.out.WriteString(s)
		w.pieces = append(w.pieces, p)
	}
}

func (w *weaver) settle(c Change, side, held string) {
	if side != held {
		c.End = c.Start
	}
	w.add(side, Piece{Source: c.Span, Finding: c.Finding, State: c.State})
}

// mark adds both sides of a change. Once a change is accepted, the words that
// it replaced would only be in the way.
func (w *weaver) mark(c Change, held string) {
	source, holdsBefore, holdsAfter := c.Start, held == c.Before, held == c.After
	add := func(s string, role Role, spacing, inSource bool) {
		p := Piece{Source: text.At(source), Finding: c.Finding, Role: role, State: c.State, Spacing: spacing}
		if inSource {
			source += len(s)
			p.Source.End = source
		}
		w.add(s, p)
	}
	at := 0
	for _, e := range readableDiff(c.Before, c.After) {
		add(c.Before[at:e.Start], Kept, false, holdsBefore || holdsAfter)
		at = e.End
		old := e.Of(c.Before)
		spacing := strings.TrimSpace(old) == "" && strings.TrimSpace(e.New) == ""
		switch {
		case c.State == Rejected:
			add(old, Kept, false, holdsBefore)
		case c.State == Accepted && e.New != "":
			if holdsBefore {
				source += len(old)
			}
		default:
			add(old, Deleted, spacing, holdsBefore)
			if e.New != "" && !spacing && strings.Contains(old, "\n") && !strings.HasSuffix(old, "\n") {
				add("\n", Deleted, false, false) // so that the new lines do not run on from the old
			}
		}
		if c.State != Rejected || !isBox(old) || !isBox(e.New) {
			add(e.New, Inserted, spacing, holdsAfter)
		} else if holdsAfter {
			source += len(e.New)
		}
	}
	add(c.Before[at:], Kept, false, holdsBefore || holdsAfter)
}

// Within returns the pieces that share a byte with a span, and the index of the first.
func (w Woven) Within(s text.Span) (pieces []Piece, first int) {
	first = sort.Search(len(w.Pieces), func(i int) bool { return w.Pieces[i].End > s.Start })
	last := sort.Search(len(w.Pieces), func(i int) bool { return w.Pieces[i].Start >= s.End })
	return w.Pieces[first:max(first, last)], first
}

// ToSource is the place in the sheet's text of an offset in the woven one.
func (w Woven) ToSource(at int) int {
	if len(w.Pieces) == 0 {
		return 0
	}
	_, i := w.Within(text.At(at))
	p := w.Pieces[min(i, len(w.Pieces)-1)]
	return p.Source.Start + min(at-p.Start, p.Source.Len())
}

// FromSource is where a byte of the sheet's text lies, or else the next that is shown.
func (w Woven) FromSource(source int) int {
	i := sort.Search(len(w.Pieces), func(i int) bool { return w.Pieces[i].Source.End > source })
	if i == len(w.Pieces) {
		return len(w.Text)
	}
	return w.Pieces[i].Start + max(0, source-w.Pieces[i].Source.Start)
}

// Replaces reports whether a piece is one side of words that are replaced within a line.
func (w Woven) Replaces(i int) bool {
	piece := w.Pieces[i]
	if piece.Role == Kept || strings.Contains(piece.Of(w.Text), "\n") {
		return false
	}
	return slices.ContainsFunc(w.Pieces[max(0, i-1):min(i+2, len(w.Pieces))], func(p Piece) bool {
		return p.Role != Kept && p.Role != piece.Role
	})
}
