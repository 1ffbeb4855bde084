package main

import (
	"math"
	"slices"

	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
)

const (
	longReview   = 20.0 // findings; a review with more counts for less than its size
	statusWeight = 2.0  // beside 1 for reading its findings
	caution      = 3.0  // how much worse it is to approve wrongly than not to approve
	margin       = 1.5  // the log odds by which a finding must stand out, since it is worse to lose one than to list a remark
	hintWeight   = 0.3
)

// The outputs that only fitting uses. They ask something of every unit, and so teach the words more than the findings alone do.
const (
	isInFinding = classify.Approves + 1 + iota
	isOptional
)

// slopesOfLoss is how each of the units' odds bears on the log loss.
func (r *review) slopesOfLoss(odds, slopes []classify.Vector) {
	weight := r.weight * math.Sqrt(longReview/max(longReview, float64(len(r.blocking))))
	ask := func(unit, output int, holds bool, weight float64) {
		slopes[unit][output] = float32(weight * miss(odds[unit][output], holds))
	}
	for unit, blocks := range r.blocking {
		ask(unit, classify.Blocks, blocks, weight)
	}
	if r.allowed != nil {
		r.slopesOfReading(odds, slopes, weight)
		for unit, l := range r.labels {
			if ask(unit, isOptional, l == optional, hintWeight*weight); l != optional {
				ask(unit, isInFinding, l != remark, hintWeight*weight)
			}
		}
	}
	if r.approves {
		slopesOfHighest(odds, slopes, classify.Approves, true, statusWeight*r.weight)
	} else if r.refuses {
		slopesOfHighest(odds, slopes, classify.Approves, false, caution*statusWeight*r.weight)
	}
	if r.approves || r.refuses && r.looksApproved { // only then is the model asked
		slopesOfHighest(odds, slopes, classify.Withholds, r.refuses, statusWeight*r.weight)
	}
}

func miss(logOdds float32, holds bool) float64 {
	if holds {
		return classify.Probability(logOdds) - 1
	}
	return classify.Probability(logOdds)
}

// slopesOfReading raises the chance of reading the whole review in some way that its labels allow.
func (r *review) slopesOfReading(odds, slopes []classify.Vector, weight float64) {
	free, held := make([]classify.Scores, len(odds)), slices.Clone(r.allowed)
	var weigh func(siblings []*segment.Unit) float64 // gives the log of that chance
	weigh = func(siblings []*segment.Unit) float64 {
		for _, u := range siblings {
			free[u.Index] = classify.ScoresOf(u, odds[u.Index][:])
			if r.labels[u.Index] == isFound {
				free[u.Index][classify.Opens] -= margin
				free[u.Index][classify.Follows] -= margin
			}
			scores, below := &held[u.Index], weigh(u.Children)
			scores[classify.Ends] += below
			scores[classify.Remark] += below
			for part, score := range free[u.Index] {
				scores[part] += score
			}
		}
		return classify.Chances(siblings, held) - classify.Chances(siblings, free)
	}
	weigh(r.tree.Root.Children)
	reached := slices.Repeat([]float64{weight}, 1+len(odds)) // by a parent's index; the root is first
	for i, u := range r.tree.Units {
		above := reached[u.Parent.Index+1]
		reached[i+1] = above * (held[i][classify.Ends] + held[i][classify.Remark])
		for part := range classify.Parts {
			slopes[i][part] = float32(above * (free[i][part] - held[i][part]))
		}
	}
}

// slopesOfHighest shares the loss on a review's status among the units that most seem to bear on it, since no label says which does.
func slopesOfHighest(odds, slopes []classify.Vector, output int, holds bool, weight float64) {
	shares, sum := make([]float64, len(odds)), 0.0
	for i := range odds {
		shares[i] = math.Exp(2 * float64(max(-30, min(30, odds[i][output]))))
		sum += shares[i]
	}
	for i, share := range shares {
		slopes[i][output] = float32(weight * miss(float32(math.Log(sum)/2-classify.Presumption), holds) * share / sum)
	}
}
