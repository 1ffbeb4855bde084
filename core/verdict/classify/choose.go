package classify

import (
	"cmp"
	"math"
	"slices"

	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Sorting is the classifier's view of one review. Its lists are by a unit's index.
type Sorting struct {
	Tree     *segment.Tree
	Contexts []Context
	Chance   []float64              // that the unit, with all under it, is exactly one finding
	Chosen   []bool                 // no chosen unit is under another
	Taken    []bool                 // it is an answer or a reply, and so no finding
	Alone    map[*segment.Unit]bool // it is a finding without the units under it, which hold others

	needed     []float64                          // the chance from which it is a finding
	repeatedAs map[*segment.Unit]finding.Severity // the severity that a recap gives a finding
	indexed    map[string]finding.Severity        // the severity that a table gives an id such as "SR-1"
	letters    [256]bool                          // that open ids
}

// Unsure is the chance from which a remark is marked as a possible finding.
const Unsure = 0.1

// Sort chooses the findings among the units that are not taken. It puts under each the siblings that go on with it.
func (m *Model) Sort(tree *segment.Tree, contexts []Context, taken []bool) *Sorting {
	n := len(tree.Units)
	s := &Sorting{Tree: tree, Contexts: contexts, Taken: taken, Chance: make([]float64, n), Chosen: make([]bool, n), needed: make([]float64, n)}
	s.Alone, s.repeatedAs = map[*segment.Unit]bool{}, map[*segment.Unit]finding.Severity{}
	s.indexed = map[string]finding.Severity{}
	for _, u := range tree.Units {
		s.letters[letterOf(u)] = true
		if u.Shape == segment.Row && u.ID >= "A" && !u.Outdated {
			s.indexed[u.ID] = cmp.Or(s.indexed[u.ID], OwnSeverity(u))
		}
	}
	odds := m.Odds(tree, contexts)
	s.weigh(odds, tree.Root.Children, 1)
	s.choose()
	s.keepDeclared()
	s.extend(odds)
	s.demoteRepeats()
	return s
}

// weigh finds the chances of some siblings and of all under them. The model gives the chance
// that a unit is a finding if nothing above it is one, and reached is the chance of that.
func (s *Sorting) weigh(odds [][Outputs]float32, units []*segment.Unit, reached float64) {
	const closed = -1.5 // the highest log odds of a finding that is marked as resolved, which leaves it an unsure remark
	var open [segment.Shapes]float64
	isOpen := make([]bool, len(units))
	for n, u := range units {
		if isOpen[n] = CanBeFinding(u) && !isSettled(u); isOpen[n] {
			open[u.Shape]++
		}
	}
	before := 0.0 // the chance that the sibling before is part of a finding
	for n, u := range units {
		own := odds[u.Index][IsFinding]
		s.needed[u.Index] = 0.5
		if isOpen[n] {
			s.needed[u.Index] = needed(u, open[u.Shape], s.Contexts[u.Index])
		} else if isClosed(u) {
			own = min(own, closed)
		}
		continues := before * Probability(odds[u.Index][Continues])
		if !s.Taken[u.Index] && CanBeFinding(u) && !holdsEntries(u) {
			s.Chance[u.Index] = (reached - continues) * Probability(own)
		}
		before = continues + s.Chance[u.Index]
		s.weigh(odds, u.Children, reached-before)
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

// isSettled reports whether a unit sets itself apart from findings beside it, as one that passes or is done.
func isSettled(u *segment.Unit) bool {
	return u.SaysNone || u.Box == segment.Ticked || u.RestWords().Opening()&(wording.Good|wording.Tick) != 0 || progress(u)&(wording.Resolved|wording.Tick) != 0
}

// CanBeFinding reports whether a unit has something to say by itself.
func CanBeFinding(u *segment.Unit) bool {
	if u.Shape == segment.Code && !u.Parent.IsGroup() && u.Parent.Shape != segment.Root {
		return false // it shows what the unit above it says
	}
	return u.Shape != segment.Aside && u.Shape != segment.Header && (len(u.Words) > 0 || len(u.Children) > 0)
}

// holdsEntries reports whether several of a unit's children are marked as findings in their own right.
func holdsEntries(u *segment.Unit) bool {
	marked := 0
	for _, child := range u.Children {
		if child.Shape == segment.Heading && child.ID != "" && len(child.Children) > 0 || len(child.Words) > 5 && !child.IsField && child.Tag&wording.Rank != 0 && u.Tag&wording.Rank == 0 {
			marked++
		}
	}
	return marked > 1
}

// choose takes a unit as one finding where that gains more than the findings below it would.
func (s *Sorting) choose() {
	const parting = 0.15 // the chance from which the units below one count towards parting it
	units := s.Tree.Units
	best, gain := make([]float64, len(units)), make([]float64, len(units)) // of the units below
	for i, u := range slices.Backward(units) {
		if above := u.Parent.Index; above >= 0 {
			best[above] = max(best[above], best[i], s.Chance[i])
			gain[above] += max(gain[i], s.Chance[i]-parting)
		}
	}
	lift := make([]float64, len(units)+1) // by a parent's index, from -1: a unit that is parted leaves its chance to those below
	lift[0] = 1
	for i := 0; i < len(units); i++ {
		above := lift[units[i].Parent.Index+1]
		isBest := s.Chance[i] >= max(best[i], gain[i])
		if lift[i+1] = above; !isBest {
			lift[i+1] /= max(0.05, 1-above*s.Chance[i])
		} else if above*(s.Chance[i]+best[i]/2) >= s.needed[i] {
			s.Chosen[i] = true
			i = units[i].Last
		}
	}
}

// extend puts under each finding the siblings that go on with it.
func (s *Sorting) extend(odds [][Outputs]float32) {
	s.Tree.Regroup(func(u, next *segment.Unit) bool {
		isText := u.Shape != segment.Row && next.Shape != segment.Aside // a row's text is its cells alone
		return s.Chosen[u.Index] && isText && odds[next.Index][Continues] > 0 && !s.Taken[next.Index] && !s.holdsFinding(next)
	})
}

// Findings is the chosen units, in order.
func (s *Sorting) Findings() (found []*segment.Unit) {
	for i, u := range s.Tree.Units {
		if s.Chosen[i] {
			found = append(found, u)
		}
	}
	return found
}

// Holder is the chosen unit that u is or is under, or nil.
func (s *Sorting) Holder(u *segment.Unit) *segment.Unit {
	for ; u.Shape != segment.Root; u = u.Parent {
		if s.Chosen[u.Index] {
			return u
		}
	}
	return nil
}

func (s *Sorting) holdsFinding(u *segment.Unit) bool {
	return slices.Contains(s.Chosen[u.Index:u.Last+1], true)
}
