package review

import (
	"slices"
	"sort"

	"redline/core/text"
)

// claims is a set of edits that do not overlap, each with the finding that wants it.
type claims struct {
	spans []claim // in order
	edits map[text.Edit]bool
}

type claim struct {
	text.Span
	finding string
}

func newClaims() *claims { return &claims{edits: map[text.Edit]bool{}} }

func (c *claims) has(e text.Edit) bool { return c.edits[e] }

// rival finds a claim that one of the edits clashes with. The very same edit
// is no clash, as it lands once.
func (c *claims) rival(edits ...text.Edit) *claim {
	for _, e := range edits {
		n := sort.Search(len(c.spans), func(i int) bool { return c.spans[i].End > e.Start })
		if n < len(c.spans) && c.spans[n].Overlaps(e.Span) && !c.has(e) {
			return &c.spans[n]
		}
	}
	return nil
}

func (c *claims) add(finding string, edits ...text.Edit) {
	for _, e := range edits {
		n, known := slices.BinarySearchFunc(c.spans, e.Span, claim.Compare)
		if !known {
			c.spans = slices.Insert(c.spans, n, claim{Span: e.Span, finding: finding})
		}
		c.edits[e] = true
	}
}

// decidedClaims holds the edits that are decided, but for those of one finding.
func (d *Desk) decidedClaims(except *Item) *claims {
	taken := newClaims()
	for _, item := range d.Items() {
		if item != except {
			taken.add(item.ID, d.due(item)...)
		}
	}
	return taken
}
