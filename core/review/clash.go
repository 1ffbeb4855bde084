package review

import (
	"slices"
	"sort"

	"redline/core/doc/text"
	"redline/core/finding"
)

// claims is edits that do not overlap, each with the finding that wants it.
// This is the one rule on clashes: the very same edit is no clash, as it lands once.
type claims map[string][]*claim // by file, in order

type claim struct {
	text.Edit
	item  *Item
	joint bool // another finding wants the very same edit
}

// rivalIn finds a claim that an edit clashes with.
func (c claims) rivalIn(file string, e text.Edit) *claim {
	list := c[file]
	n := sort.Search(len(list), func(i int) bool { return list[i].End > e.Start })
	if n < len(list) && list[n].Overlaps(e.Span) && list[n].Edit != e {
		return list[n]
	}
	return nil
}

// rival finds the finding that a fix clashes with, and where.
func (c claims) rival(fix finding.Edits) (*Item, finding.Location) {
	for file, edits := range fix {
		for _, e := range edits {
			if other := c.rivalIn(file, e); other != nil {
				return other.item, finding.Location{File: file, Span: other.Span}
			}
		}
	}
	return nil, finding.Location{}
}

// take adds a finding's edits, unless one of them has a rival.
func (c claims) take(item *Item, fix finding.Edits) bool {
	if rival, _ := c.rival(fix); rival != nil {
		return false
	}
	for file, edits := range fix {
		for _, e := range edits {
			c.add(file, claim{Edit: e, item: item})
		}
	}
	return true
}

func (c claims) add(file string, added claim) {
	list := c[file]
	n, known := findClaim(list, added.Span)
	if known {
		list[n].joint = true
	} else {
		c[file] = slices.Insert(list, n, new(added))
	}
}

// findClaim gives the place in a list at which a span is claimed, or would be.
func findClaim(list []*claim, span text.Span) (n int, known bool) {
	n = sort.Search(len(list), func(i int) bool {
		return list[i].Start > span.Start || list[i].Start == span.Start && list[i].End >= span.End
	})
	return n, n < len(list) && list[n].Span == span
}

// release gives up the claims that a finding alone has made with some edits.
func (c claims) release(item *Item, fix finding.Edits) {
	for file, edits := range fix {
		for _, e := range edits {
			n, known := findClaim(c[file], e.Span)
			if known && c[file][n].item.ID == item.ID && !c[file][n].joint {
				c[file] = slices.Delete(c[file], n, n+1)
			}
		}
	}
}

// decidedClaims holds the edits that are decided.
func decidedClaims(r *Review) claims {
	taken := claims{}
	for _, item := range r.Findings.All() {
		taken.take(item, due(r, item))
	}
	return taken
}

// decidedRival finds another finding whose decided change clashes with some edits of this one, and where.
func decidedRival(r *Review, item *Item, edits finding.Edits) (*Item, finding.Location) {
	return firstRival(r, item, edits, func(other *Item) finding.Edits { return due(r, other) })
}

func firstRival(r *Review, item *Item, edits finding.Edits, editsOf func(*Item) finding.Edits) (*Item, finding.Location) {
	mine := claims{}
	if mine.take(item, edits); len(mine) == 0 {
		return nil, finding.Location{}
	}
	for _, other := range r.Findings.All() {
		if theirs := editsOf(other); theirs != nil && other.ID != item.ID {
			if clash, place := mine.rival(theirs); clash != nil {
				return other, place
			}
		}
	}
	return nil, finding.Location{}
}

// Rival finds another finding whose change wants the same words as this one's:
// one that is accepted, or else one that is still waiting.
func (r *Review) Rival(item *Item) *Item {
	if !item.Open() {
		return nil
	}
	if decided, _ := decidedRival(r, item, r.Plan(item)); decided != nil {
		return decided
	}
	waiting, _ := firstRival(r, item, r.Plan(item), func(other *Item) finding.Edits {
		if !other.Waiting() {
			return nil
		}
		return r.Plan(other)
	})
	return waiting
}
