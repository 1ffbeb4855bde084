// Package classify tells which units of a review are findings, and whether its words approve. A small
// network weighs each unit's features, of which none has a veto. The program in ../fit writes its weights.
package classify

import (
	"cmp"
	"math"
	"slices"

	"redline/core/finding"
	"redline/core/verdict/segment"
)

// Unsure is the chance from which a remark is marked as a possible finding.
const Unsure = 0.1

// Sorting is the classifier's view of one review. Its lists are by a unit's index.
type Sorting struct {
	Tree     *segment.Tree
	Contexts []Context
	Chance   []float64 // that the unit opens a finding
	Chosen   []bool    // no chosen unit is under another
	Alone    []bool    // it is a finding without the units under it, which hold others
	Taken    []bool    // it is an answer or a reply, and so no finding

	indexed map[string]finding.Severity // the severity that a table gives an id such as "SR-1"
	goesOn  []bool
	odds    [][outputs]float32
}

// Sort chooses the findings among the units that are not taken.
func (m *Model) Sort(tree *segment.Tree, contexts []Context, taken []bool) *Sorting {
	// The log odds for what the reviewer has closed or a later round has replaced, and for a section that a table has ranked.
	const over, inIndex = -12, 2
	n := len(tree.Units)
	s := &Sorting{Tree: tree, Contexts: contexts, Taken: taken, odds: m.odds(tree, contexts), indexed: map[string]finding.Severity{}}
	s.Chance, s.Chosen, s.Alone, s.goesOn = make([]float64, n), make([]bool, n), make([]bool, n), make([]bool, n)
	scores, isOver := make([]Scores, n), make([]bool, n+1) // the root is first
	for i, u := range tree.Units {
		scores[i] = ScoresOf(u, s.odds[i][:])
		isOver[i+1] = u.Outdated || isOver[u.Parent.Index+1] || isClosed(u)
		switch {
		case isOver[i+1]:
			scores[i].favour(over)
		case u.Shape == segment.Row && u.ID >= "A":
			s.indexed[u.ID] = cmp.Or(s.indexed[u.ID], OwnSeverity(u))
		case u.Shape == segment.Heading && s.indexed[u.ID] != "":
			scores[i].favour(inIndex)
		}
		if taken[i] {
			scores[i] = Scores{Follows: Never, Continues: Never, Opens: Never}
		}
	}
	s.choose(tree.Root.Children, scores, 1)
	s.keepDeclared()
	s.demoteRepeats()
	return s
}

// ScoresOf is the scores among a unit's odds, less those of the parts that it cannot have.
func ScoresOf(u *segment.Unit, odds []float32) (scores Scores) {
	for part := range scores {
		scores[part] = float64(odds[part])
	}
	if !CanBeFinding(u) {
		scores[Opens], scores[Follows] = Never, Never
	}
	if u.Shape == segment.Row { // a row's text is its cells alone
		scores[Continues] = Never
	}
	return scores
}

// CanBeFinding reports whether a unit has something to say by itself.
func CanBeFinding(u *segment.Unit) bool {
	return u.Shape != segment.Aside && u.Shape != segment.Header && (len(u.Words) > 0 || len(u.Children) > 0)
}

// Extend puts under each finding the siblings that go on with it.
func (s *Sorting) Extend() {
	s.Tree.Regroup(func(u, next *segment.Unit) bool {
		return s.Chosen[u.Index] && s.goesOn[next.Index] && !s.holdsFinding(next)
	})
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

// Probability turns log odds into a probability.
func Probability(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }
