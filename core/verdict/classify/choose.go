package classify

import (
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

	repeatedAs map[*segment.Unit]finding.Severity // the severity that a recap gives a finding
}

const (
	// threshold is the chance from which a unit is a finding. It is below a half,
	// because a lost finding costs more than a needless one.
	threshold = 0.28
	// parting is the chance from which the units below one count towards parting it.
	parting = 0.15
	// likeness is how far a unit's odds are drawn to those of its siblings, since a list holds things of one kind.
	likeness = 0.55
)

// Unsure is the chance from which a remark is marked as a possible finding.
const Unsure = 0.12

// Sort chooses the findings among the units that are not taken.
func (m Model) Sort(tree *segment.Tree, taken []bool) *Sorting {
	d := Describe(tree)
	s := &Sorting{Tree: tree, Contexts: d.contexts, Taken: taken, Chance: make([]float64, len(tree.Units)), Chosen: make([]bool, len(tree.Units))}
	s.Alone, s.repeatedAs = map[*segment.Unit]bool{}, map[*segment.Unit]finding.Severity{}
	odds, sums := make([]float64, len(tree.Units)), map[family]float64{}
	for i, u := range tree.Units {
		odds[i] = m.logOdds(d.Features(u))
		sums[family{u.Parent, u.Shape}] += odds[i]
	}
	// The model gives the chance that a unit is a finding if nothing above it is one.
	reached := make([]float64, len(tree.Units))
	for i, u := range tree.Units {
		reached[i] = 1
		if above := u.Parent.Index; above >= 0 {
			reached[i] = reached[above] - s.Chance[above]
		}
		if key := (family{u.Parent, u.Shape}); !taken[i] && CanBeFinding(u) {
			mean := sums[key] / float64(d.siblings[key].units)
			s.Chance[i] = reached[i] * Probability(odds[i]+likeness*max(-3, min(3, mean-odds[i])))
		}
	}
	s.choose()
	s.keepDeclared()
	s.demoteRepeats()
	return s
}

// CanBeFinding reports whether a unit has something to say by itself.
func CanBeFinding(u *segment.Unit) bool {
	if u.Shape == segment.Code && !u.Parent.IsGroup() && u.Parent.Shape != segment.Root {
		return false // it shows what the unit above it says
	}
	return u.Shape != segment.Aside && u.Shape != segment.Header && (len(u.Words) > 0 || len(u.Children) > 0)
}

// choose takes a unit as one finding where that gains more than the findings below it would.
func (s *Sorting) choose() {
	units := s.Tree.Units
	best, gain := make([]float64, len(units)), make([]float64, len(units)) // of the units below
	for i := len(units) - 1; i >= 0; i-- {
		if above := units[i].Parent.Index; above >= 0 {
			best[above] = max(best[above], best[i], s.Chance[i])
			gain[above] += max(gain[i], s.Chance[i]-parting)
		}
	}
	for i := 0; i < len(units); i++ {
		if s.Chance[i] >= best[i] && s.Chance[i] >= gain[i] && s.Chance[i]+best[i]/2 >= threshold {
			s.Chosen[i] = true
			i = units[i].Last
		}
	}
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

// Promote makes a unit one finding, with any that were under it.
func (s *Sorting) Promote(u *segment.Unit) {
	clear(s.Chosen[u.Index : u.Last+1])
	s.Chosen[u.Index] = true
}
