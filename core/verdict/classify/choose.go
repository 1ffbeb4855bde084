package classify

import (
	"cmp"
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
	indexed    map[string]finding.Severity        // the severity that a table gives an id such as "SR-1"
	letters    [256]bool                          // that open ids
}

const (
	// threshold is the chance from which a unit is a finding. It is below a half,
	// because a lost finding costs more than a needless one.
	threshold = 0.29
	// replaced is taken from the log odds of an earlier round, since too few reviews have one for the weight to be fitted.
	replaced = 4.5
	// closed is the highest log odds of a finding that is marked as resolved, which leaves it an unsure remark.
	closed = -1.5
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
	s.indexed = map[string]finding.Severity{}
	for _, u := range tree.Units {
		s.letters[letterOf(u)] = true
		if u.Shape == segment.Row && u.ID >= "A" && !u.Outdated {
			s.indexed[u.ID] = cmp.Or(s.indexed[u.ID], OwnSeverity(u))
		}
	}
	s.weigh(m, d, tree.Root.Children, 1)
	s.liftOnlyParagraphs()
	s.choose()
	s.keepDeclared()
	s.demoteRepeats()
	return s
}

// liftOnlyParagraphs gives a title the chance of its one paragraph, since the two make the same finding.
func (s *Sorting) liftOnlyParagraphs() {
	for i, u := range s.Tree.Units {
		if u.Shape == segment.Heading && u.Last == i+1 && u.Children[0].Shape == segment.Paragraph && !u.IsTitle() && RoleOf(u.Name()) == 0 && !s.Taken[i] {
			s.Chance[i], s.Chance[i+1] = s.Chance[i]+s.Chance[i+1], 0
		}
	}
}

// weigh finds the chances of some siblings and of all under them. The model gives the chance
// that a unit is a finding if nothing above it is one, and reached is the chance of that.
func (s *Sorting) weigh(m Model, d *Describer, units []*segment.Unit, reached float64) {
	if reached < Unsure/2 {
		return // nothing here could be chosen or marked
	}
	type kin struct {
		shape   segment.Shape
		settled bool
	}
	type mean struct{ sum, count float64 }
	odds, kins, means := make([]float64, len(units)), make([]kin, len(units)), map[kin]mean{}
	for n, u := range units {
		if !CanBeFinding(u) {
			continue
		}
		odds[n], kins[n] = m.logOdds(d.Features(u)), kin{u.Shape, isSettled(u)}
		if u.Outdated {
			odds[n] -= replaced
		}
		if isClosed(u) {
			odds[n] = min(odds[n], closed)
		}
		means[kins[n]] = mean{means[kins[n]].sum + odds[n], means[kins[n]].count + 1}
	}
	for n, u := range units {
		if alike := means[kins[n]]; !s.Taken[u.Index] && CanBeFinding(u) {
			s.Chance[u.Index] = reached * Probability(odds[n]+likeness(u)*max(-3, min(3, alike.sum/alike.count-odds[n])))
		}
		s.weigh(m, d, u.Children, reached-s.Chance[u.Index])
	}
}

// isSettled reports whether a unit sets itself apart from findings beside it, as one that passes or is done.
func isSettled(u *segment.Unit) bool {
	return u.SaysNone() || u.Box == segment.Ticked || u.RestWords().Opening()&(wording.Good|wording.Tick) != 0 || progress(u)&(wording.Resolved|wording.Tick) != 0
}

// likeness is how far a unit's odds are drawn to those of its siblings. A list or a table holds things of one kind.
func likeness(u *segment.Unit) float64 {
	if u.Shape == segment.Item || u.Shape == segment.Row {
		return 0.75
	}
	return 0.4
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
