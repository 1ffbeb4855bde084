package classify

import (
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

	repeatedAs map[*segment.Unit]finding.Severity // the severity that a recap gives a finding
}

const (
	// threshold is the chance from which a unit is a finding. It is below a half,
	// because a lost finding costs more than a needless one.
	threshold = 0.26
	// replaced is taken from the log odds of an earlier round, since too few reviews have one for the weight to be fitted.
	replaced = 3
	// parting is the chance from which the units below one count towards parting it.
	parting = 0.15
)

// Unsure is the chance from which a remark is marked as a possible finding.
const Unsure = 0.1

// Sort chooses the findings among the units that are not taken.
func (m Model) Sort(tree *segment.Tree, taken []bool) *Sorting {
	d := Describe(tree)
	s := &Sorting{Tree: tree, Contexts: d.contexts, Taken: taken, Chance: make([]float64, len(tree.Units)), Chosen: make([]bool, len(tree.Units))}
	s.Alone, s.repeatedAs = map[*segment.Unit]bool{}, map[*segment.Unit]finding.Severity{}
	odds, sums := make([]float64, len(tree.Units)), map[family]float64{}
	for i, u := range tree.Units {
		odds[i] = m.logOdds(d.Features(u))
		if u.Outdated {
			odds[i] -= replaced
		}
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
			s.Chance[i] = reached[i] * Probability(odds[i]+likeness(u)*max(-3, min(3, mean-odds[i])))
		}
	}
	s.choose()
	s.keepDeclared()
	s.demoteRepeats()
	return s
}

// likeness is how far a unit's odds are drawn to those of its siblings. A list or a table holds things of one kind.
func likeness(u *segment.Unit) float64 {
	if u.SaysNone() || u.RestWords().Opening()&(wording.Good|wording.Tick) != 0 {
		return 0 // it sets itself apart from them
	}
	if u.Shape == segment.Item || u.Shape == segment.Row {
		return 0.75
	}
	return 0.5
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
	for i, u := range slices.Backward(units) {
		if above := u.Parent.Index; above >= 0 {
			best[above] = max(best[above], best[i], s.Chance[i])
			gain[above] += max(gain[i], s.Chance[i]-parting)
		}
	}
	for i := 0; i < len(units); i++ {
		if s.Chance[i] >= best[i] && s.Chance[i] >= gain[i] && s.Chance[i]+best[i]/2 >= threshold {
			s.Chosen[i] = !s.part(units[i])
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

// part chooses a unit's children in its place if several of them are marked as findings in their own right.
func (s *Sorting) part(u *segment.Unit) bool {
	var marked []*segment.Unit
	for _, child := range u.Children {
		isRanked := OwnSeverity(child) != "" && !child.IsField() && !child.IsGroup() && len(child.Words) > 5
		if isRanked && OwnSeverity(u) == "" || child.Shape == segment.Heading && child.ID != "" && len(child.Children) > 0 {
			marked = append(marked, child)
		}
	}
	if len(marked) < 2 {
		return false
	}
	for _, child := range marked {
		s.Chosen[child.Index] = !s.Taken[child.Index]
	}
	return true
}
