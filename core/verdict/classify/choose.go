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

// Chances turns the scores of some siblings into probabilities, in place. Each way to read them all is as likely as the exponential
// of the sum of its scores. It gives the log of their total. What is under them has no say, or a long list would outweigh its heading.
func Chances(siblings []*segment.Unit, scores []Scores) float64 {
	var afterFinding, afterRemark float64 // the log of the total for the siblings to come
	for _, u := range slices.Backward(siblings) {
		s := &scores[u.Index]
		for part, rest := range (Scores{afterFinding, afterFinding, afterRemark, afterFinding, afterRemark}) {
			s[part] += rest
		}
		afterFinding, afterRemark = normalize(s[:Opens]), normalize(s[Opens:])
	}
	inFinding := 0.0
	for _, u := range siblings {
		s := &scores[u.Index]
		for part, before := range (Scores{inFinding, inFinding, inFinding, 1 - inFinding, 1 - inFinding}) {
			s[part] *= before
		}
		inFinding = 1 - s[Ends] - s[Remark]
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

// choose gives each of some siblings its likeliest part, in turn. They are reached with some chance.
func (s *Sorting) choose(siblings []*segment.Unit, scores []Scores, reached float64) {
	Chances(siblings, scores)
	inFinding := false
	for _, u := range siblings {
		c := &scores[u.Index]
		s.Chance[u.Index] = reached * (c[Follows] + c[Opens])
		if inFinding {
			s.goesOn[u.Index] = c[Continues] > max(c[Follows], c[Ends])
			s.Chosen[u.Index] = c[Follows] > c[Ends] && !s.goesOn[u.Index]
		} else {
			s.Chosen[u.Index] = c[Opens] > c[Remark]
		}
		if inFinding = s.Chosen[u.Index] || s.goesOn[u.Index]; !inFinding {
			s.choose(u.Children, scores, reached*(c[Ends]+c[Remark]))
		}
	}
}
