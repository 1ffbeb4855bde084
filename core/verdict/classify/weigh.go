package classify

import (
	"cmp"
	"math"

	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// weigh finds the chances of some siblings and of all under them. The model gives the chance
// that a unit is a finding if nothing above it is one, and reached is the chance of that.
func (s *Sorting) weigh(units []*segment.Unit, reached float64) {
	if reached < 0.01 {
		return // nothing here could be chosen or marked
	}
	const closed = 0.2 // the highest chance of a finding that is marked as resolved, which leaves it an unsure remark
	var open [segment.Shapes]float64
	isOpen := make([]bool, len(units))
	for n, u := range units {
		isOpen[n] = CanBeFinding(u) && !isSettled(u)
		if isOpen[n] {
			open[u.Shape]++
		}
	}
	before := 0.0 // the chance that the sibling before is part of a finding
	for n, u := range units {
		s.needed[u.Index] = 0.5
		if isOpen[n] {
			s.needed[u.Index] = needed(u, open[u.Shape], s.Contexts[u.Index])
		}
		continues := before * Probability(s.odds[u.Index][Continues])
		if s.mayBeOne(u) {
			s.Chance[u.Index] = (reached - continues) * Probability(s.odds[u.Index][IsFinding])
		}
		before = continues + s.Chance[u.Index]
		s.weigh(u.Children, reached-before)
		if !isOpen[n] && isClosed(u) {
			s.Chance[u.Index] = min(s.Chance[u.Index], closed)
		}
	}
}

// needed is the chance from which an open unit is listed. The more it would cost to lose it, set against
// listing it needlessly, the lower that is: for a whole list, for what the reviewer has marked, and for a blocker.
func needed(u *segment.Unit, kin float64, c Context) float64 {
	cost, own := 0.8*math.Pow(min(kin, 5), 0.6), OwnSeverity(u)
	if (own != "" || u.Tag != 0) && !u.IsGroup() && !u.IsField {
		cost *= 2
	}
	if u.Shape != segment.Paragraph && c.Role&wording.Points != 0 {
		cost *= 1.5
	}
	if u.Shape != segment.Paragraph && cmp.Or(own, c.Severity) == finding.Blocking {
		cost *= 4
	}
	return 1 / (1 + cost)
}

// CanBeFinding reports whether a unit has something to say by itself.
func CanBeFinding(u *segment.Unit) bool {
	if u.Shape == segment.Code && !u.Parent.IsGroup() && u.Parent.Shape != segment.Root {
		return false // it shows what the unit above it says
	}
	isMark := u.Last == u.Parent.Last && u.Words.Has(wording.Rank) && u.Words.Only(wording.Rank|wording.Tag|wording.Severity) // a closing "Risk: high"
	return u.Shape != segment.Aside && u.Shape != segment.Header && (len(u.Words) > 0 && !isMark || len(u.Children) > 0)
}

// mayBeOne reports whether a unit can be one finding. It cannot if several of its children are marked as findings in their own right.
func (s *Sorting) mayBeOne(u *segment.Unit) bool {
	marked := 0
	for _, child := range u.Children {
		isNumbered := child.Shape == segment.Heading && child.ID != "" && len(child.Children) > 0
		isRanked := len(child.Words) > 5 && !child.IsField && child.Tag&wording.Rank != 0 && u.Tag&wording.Rank == 0
		if isNumbered || isRanked {
			marked++
		}
	}
	return marked < 2 && !s.Taken[u.Index] && CanBeFinding(u) && !isLegend(sectionOf(u))
}
