package review

import (
	"slices"
	"sort"

	"redline/core/doc/text"
)

// claims is a set of edits that do not overlap.
type claims struct {
	spans []text.Span // in order
	edits map[text.Edit]bool
}

func newClaims() *claims { return &claims{edits: map[text.Edit]bool{}} }

// rival finds a claim that one of the edits clashes with. The very same edit
// is no clash, as it lands once.
func (c *claims) rival(edits ...text.Edit) *text.Span {
	for _, e := range edits {
		n := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].End > e.Start })
		if n < len(c.spans) && c.spans[n].Overlaps(e.Span) && !c.edits[e] {
			return &c.spans[n]
		}
	}
	return nil
}

// take adds the edits, unless one of them has a rival.
func (c *claims) take(edits ...text.Edit) bool {
	if c.rival(edits...) != nil {
		return false
	}
	for _, e := range edits {
		if n, known := slices.BinarySearchFunc(c.spans, e.Span, text.Span.Compare); !known {
			c.spans = slices.Insert(c.spans, n, e.Span)
		}
		c.edits[e] = true
	}
	return true
}

// decidedClaims holds the edits that are decided, but for those of one finding.
func (d *Desk) decidedClaims(except *Item) *claims {
	taken := newClaims()
	for _, item := range d.Items() {
		if item != except {
			taken.take(d.due(item)...)
		}
	}
	return taken
}
