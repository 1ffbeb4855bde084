package page

import (
	"slices"

	"redline/tui/page/layout"
)

// viewport is which rows of a flow are in view. It works that out only when
// asked, so the sheet, the size and the finding can be set in any order.
type viewport struct {
	flow   *layout.Flow
	height int
	// place is where the reader last went. Resizing leaves it alone, so there
	// and back again ends on the same row.
	place  layout.Place
	top    layout.Pos
	moved  bool                                     // top must be found again from place
	reveal func() (first, last layout.Pos, ok bool) // rows to bring into view
	inView []layout.Row                             // empty until they are asked for
}

// settle returns the top row.
func (v *viewport) settle() layout.Pos {
	if v.moved {
		v.top, v.moved, v.inView = layout.Pos{}, false, v.inView[:0]
		if v.place != (layout.Place{}) {
			v.top = v.filled(v.flow.Find(v.place))
		}
	}
	if reveal := v.reveal; reveal != nil && v.height > 0 {
		v.reveal = nil
		if first, last, ok := reveal(); ok {
			v.bringIn(first, last)
		}
	}
	return v.top
}

// filled moves a top row up until no room is left under the text's end.
func (v *viewport) filled(top layout.Pos) layout.Pos {
	_, below := v.flow.Move(top, max(0, v.height-1))
	top, _ = v.flow.Move(top, min(0, below-(v.height-1)))
	return top
}

func (v *viewport) scroll(from layout.Pos, rows int) {
	from, _ = v.flow.Move(from, rows)
	v.top, v.moved, v.reveal = v.filled(from), false, nil
	v.inView = v.inView[:0]
	if v.place = (layout.Place{}); v.top != (layout.Pos{}) {
		v.place = v.flow.PlaceOf(v.top)
	}
}

func (v *viewport) bottom() layout.Pos {
	bottom, _ := v.flow.Move(v.top, max(0, v.height-1))
	return bottom
}

// bringIn leaves rows that are in view where they are. Others come in with a
// third of the spare room above them, or from their start if they are too many.
func (v *viewport) bringIn(first, last layout.Pos) {
	if v.holds(last) && first.Compare(v.top) >= 0 {
		return
	}
	spare := v.height - 1
	for at := first; spare > 0 && at.Compare(last) < 0; spare-- {
		at, _ = v.flow.Move(at, 1)
	}
	v.scroll(first, -spare/3)
}

// follow scrolls no more than it takes to keep rows in view.
func (v *viewport) follow(first, last layout.Pos) {
	if v.settle(); last.Compare(v.bottom()) > 0 {
		v.scroll(last, min(0, 1-v.height))
	}
	if first.Compare(v.top) < 0 {
		v.scroll(first, 0)
	}
}

// rows is the rows in view, which are fewer than the height for a short text.
// They hold until the view moves.
func (v *viewport) rows() []layout.Row {
	top := v.settle()
	if len(v.inView) > 0 {
		return v.inView
	}
	v.inView = slices.Grow(v.inView, v.height)
	for at, moved := top, 1; moved > 0 && len(v.inView) < v.height; at, moved = v.flow.Move(at, 1) {
		v.inView = append(v.inView, v.flow.Row(at))
	}
	return v.inView
}

func (v *viewport) holds(at layout.Pos) bool {
	return at.Compare(v.top) >= 0 && v.top.FewestRowsTo(at) < v.height && at.Compare(v.bottom()) <= 0
}
