package text

import "sort"

// Carrier moves places in a text to where they lie after some edits.
type Carrier struct {
	edits []Edit
	shift []int // shift[i] is the growth caused by edits[:i]
}

// Through prepares to carry any number of places through the edits.
func Through(edits []Edit) Carrier {
	shift := make([]int, len(edits)+1)
	for i, e := range edits {
		shift[i+1] = shift[i] + e.growth()
	}
	return Carrier{edits: edits, shift: shift}
}

// touching returns the range of the edits that overlap s.
func (c Carrier) touching(s Span) (first, last int) {
	first = sort.Search(len(c.edits), func(i int) bool { return c.edits[i].End > s.Start })
	last = sort.Search(len(c.edits), func(i int) bool { return c.edits[i].Start >= s.End })
	return first, max(first, last)
}

// Touches reports whether any edit changes the text within s.
func (c Carrier) Touches(s Span) bool {
	first, last := c.touching(s)
	return first < last
}

// Span returns where s lies afterwards. Text inserted at its edges stays
// outside it, and an edit that overlaps it is taken in whole.
func (c Carrier) Span(s Span) Span {
	first, last := c.touching(s)
	if first < last {
		s = Span{Start: min(s.Start, c.edits[first].Start), End: max(s.End, c.edits[last-1].End)}
	}
	return Span{Start: s.Start + c.shift[first], End: s.End + c.shift[last]}
}

// Survivors returns the parts of s that no edit replaced, where they lie afterwards.
func (c Carrier) Survivors(s Span) []Span {
	first, last := c.touching(s)
	var parts []Span
	at := s.Start
	for i := first; i <= last; i++ {
		end := s.End
		if i < last {
			end = c.edits[i].Start
		}
		if at < end {
			parts = append(parts, Span{Start: at + c.shift[i], End: end + c.shift[i]})
		}
		if i < last {
			at = c.edits[i].End
		}
	}
	return parts
}

// Edits restates a fix so that it applies afterwards. It fails when the fix
// and the edits want the same bytes.
func (c Carrier) Edits(fix []Edit) (carried []Edit, ok bool) {
	for _, e := range fix {
		if c.Touches(e.Span) {
			return nil, false
		}
		carried = append(carried, Edit{Span: c.Span(e.Span), New: e.New})
	}
	return carried, true
}
