package classify

import (
	"math"
	"slices"

	"redline/core/verdict/segment"
)

// Part is what a unit is to the review, if no unit above it is part of a finding.
// It depends on the sibling before it, since a list holds things of one kind.
type Part int

// The parts. The first three come after a finding, and the other two do not.
const (
	Follows   Part = iota // it is the next finding
	Continues             // it goes on with that finding
	Ends                  // it is a remark
	Opens                 // it is a finding
	Remark
	Parts // how many there are
)

// Never is the score of a part that a unit cannot have.
const Never = -1e4

// Scores is a number for each part of a unit.
type Scores [Parts]float64

// favour adds to the log odds that a unit opens a finding.
func (s *Scores) favour(logOdds float64) {
	s[Opens] += logOdds
	s[Follows] += logOdds
}

// Chances turns the scores of a tree's units into probabilities, in place. Each way to read
// the whole review is as likely as the exponential of the sum of its scores.
func Chances(tree *segment.Tree, scores []Scores) {
	lookAhead(tree.Root.Children, scores)
	reach(tree.Root.Children, scores, 1)
}

// lookAhead gives each part of some siblings its chance, in the light of all below and after it, were it reached.
func lookAhead(units []*segment.Unit, scores []Scores) float64 {
	var afterFinding, afterRemark float64 // the log of the total for the siblings to come
	for _, u := range slices.Backward(units) {
		s, asRemark := &scores[u.Index], afterRemark+lookAhead(u.Children, scores)
		for part, rest := range (Scores{afterFinding, afterFinding, asRemark, afterFinding, asRemark}) {
			s[part] += rest
		}
		afterFinding, afterRemark = normalize(s[:Opens]), normalize(s[Opens:])
	}
	return afterRemark
}

// normalize turns scores into shares, and gives the log of their total.
func normalize(scores []float64) float64 {
	top, sum := slices.Max(scores), 0.0
	for i, score := range scores {
		scores[i] = math.Exp(score - top)
		sum += scores[i]
	}
	for i := range scores {
		scores[i] /= sum
	}
	return top + math.Log(sum)
}

// reach multiplies each chance by that of being reached.
func reach(units []*segment.Unit, chances []Scores, reached float64) {
	inFinding := 0.0
	for _, u := range units {
		c := &chances[u.Index]
		for part, before := range (Scores{inFinding, inFinding, inFinding, reached - inFinding, reached - inFinding}) {
			c[part] *= before
		}
		inFinding = c[Follows] + c[Continues] + c[Opens]
		reach(u.Children, chances, reached-inFinding)
	}
}

// choose gives each of some siblings its likeliest part, in turn.
func (s *Sorting) choose(units []*segment.Unit, chances []Scores) {
	inFinding := false
	for _, u := range units {
		c := &chances[u.Index]
		s.Chance[u.Index] = c[Follows] + c[Opens]
		if inFinding {
			s.goesOn[u.Index] = c[Continues] > max(c[Follows], c[Ends])
			s.Chosen[u.Index] = c[Follows] > c[Ends] && !s.goesOn[u.Index]
		} else {
			s.Chosen[u.Index] = c[Opens] > c[Remark]
		}
		if inFinding = s.Chosen[u.Index] || s.goesOn[u.Index]; !inFinding {
			s.choose(u.Children, chances)
		}
	}
}
