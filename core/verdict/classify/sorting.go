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
	odds    [][Approves + 1]float32
}

// Sort chooses the findings among the units that are not taken.
func (m *Model) Sort(tree *segment.Tree, contexts []Context, taken []bool) *Sorting {
	const never, ifBlocking = -12, 2 // log odds: for what a later round has replaced or a whole section of blockers, and for what it would be worst to lose
	n := len(tree.Units)
	s := &Sorting{Tree: tree, Contexts: contexts, Taken: taken, odds: m.odds(tree, contexts), indexed: map[string]finding.Severity{}}
	s.Chance, s.Chosen, s.Alone, s.goesOn = make([]float64, n), make([]bool, n), make([]bool, n), make([]bool, n)
	scores := make([]Scores, n)
	for i, u := range tree.Units {
		scores[i] = ScoresOf(u, s.odds[i][:])
		favour := ifBlocking * Probability(s.odds[i][Blocks])
		if u.Outdated || u.IsGroup && len(u.Children) > 1 && contexts[i+1].Severity == finding.Blocking && contexts[i].Severity == "" {
			favour = never
		} else if u.Shape == segment.Row && u.ID >= "A" {
			s.indexed[u.ID] = cmp.Or(s.indexed[u.ID], OwnSeverity(u))
		}
		scores[i][Opens], scores[i][Follows] = scores[i][Opens]+favour, scores[i][Follows]+favour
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
	for _, parent := range append([]*segment.Unit{s.Tree.Root}, s.Tree.Units...) {
		kept := parent.Children[:min(1, len(parent.Children))]
		for _, next := range parent.Children[len(kept):] {
			if u := kept[len(kept)-1]; s.Chosen[u.Index] && s.goesOn[next.Index] && !slices.Contains(s.Chosen[next.Index:next.Last+1], true) {
				next.Parent, u.Children, u.Last, u.Extent.End = u, append(u.Children, next), next.Last, next.Extent.End
			} else {
				kept = append(kept, next)
			}
		}
		parent.Children = kept
	}
}

// IsInFinding reports whether a unit is chosen, or is under one that is.
func (s *Sorting) IsInFinding(u *segment.Unit) bool {
	return u.Shape != segment.Root && (s.Chosen[u.Index] || s.IsInFinding(u.Parent))
}

// Probability turns log odds into a probability.
func Probability(logOdds float32) float64 { return 1 / (1 + math.Exp(-float64(logOdds))) }

// Likeliest is the unit by which a review most likely Withholds or Approves, with that chance.
func (s *Sorting) Likeliest(output int, counts func(*segment.Unit) bool) (most *segment.Unit, chance float64) {
	highest := float32(Never)
	for i, u := range s.Tree.Units {
		if odds := s.odds[i][output]; odds > highest && !u.Outdated && counts(u) {
			most, highest = u, odds
		}
	}
	return most, Probability(highest - Presumption)
}
