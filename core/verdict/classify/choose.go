package classify

import (
	"cmp"
	"slices"

	"redline/core/finding"
	"redline/core/verdict/segment"
)

// Sorting is the classifier's view of one review. Its lists are by a unit's index.
type Sorting struct {
	Tree     *segment.Tree
	Contexts []Context
	Chance   []float64              // that the unit, with all under it, is exactly one finding
	Chosen   []bool                 // no chosen unit is under another
	Taken    []bool                 // it is an answer or a reply, and so no finding
	Alone    map[*segment.Unit]bool // it is a finding without the units under it, which hold others

	odds       [][Outputs]float32
	needed     []float64                          // the chance from which it is a finding
	repeatedAs map[*segment.Unit]finding.Severity // the severity that a recap gives a finding
	indexed    map[string]finding.Severity        // the severity that a table gives an id such as "SR-1"
	letters    [256]bool                          // that open ids
}

// Unsure is the chance from which a remark is marked as a possible finding.
const Unsure = 0.1

// Sort chooses the findings among the units that are not taken.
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
	s.odds = m.odds(tree, contexts, s.mayBeOne)
	s.weigh(tree.Root.Children, 1)
	s.choose()
	s.keepDeclared()
	s.chooseIndexed()
	s.demoteRepeats()
	return s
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
		lift[i+1] = above
		if !isBest {
			lift[i+1] /= max(0.05, 1-above*s.Chance[i])
		} else if above*(s.Chance[i]+best[i]/2) >= s.needed[i] {
			s.Chosen[i] = true
			i = units[i].Last
		}
	}
}

// Extend puts under each finding the siblings that go on with it.
func (s *Sorting) Extend() {
	s.Tree.Regroup(func(u, next *segment.Unit) bool {
		isText := u.Shape != segment.Row && next.Shape != segment.Aside // a row's text is its cells alone
		return s.Chosen[u.Index] && isText && s.odds[next.Index][Continues] > 0 && !s.Taken[next.Index] && !s.holdsFinding(next)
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
