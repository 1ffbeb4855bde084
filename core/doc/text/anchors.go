package text

import (
	"slices"
	"sort"
)

// anchor pairs a token of the old text with the same token of the new one.
type anchor struct{ a, b int }

// anchors cuts a large diff into small ones. It pairs the tokens that occur
// equally often on both sides, first with first, and keeps the longest run of
// pairs that stand in the same order in both.
func anchors(a, b []string) []anchor {
	type tally struct {
		inA, used int
		inB       []int
	}
	tallies := make(map[string]*tally, len(a))
	for _, token := range a {
		if tallies[token] == nil {
			tallies[token] = &tally{}
		}
		tallies[token].inA++
	}
	for j, token := range b {
		if t := tallies[token]; t != nil {
			t.inB = append(t.inB, j)
		}
	}
	var pairs []anchor
	for i, token := range a {
		if t := tallies[token]; t.inA == len(t.inB) {
			pairs = append(pairs, anchor{i, t.inB[t.used]})
			t.used++
		}
	}
	return longestRising(pairs)
}

func longestRising(pairs []anchor) []anchor {
	var ends []int // ends[n] is the last pair of the best run of length n+1
	previous := make([]int, len(pairs))
	for i, pair := range pairs {
		n := sort.Search(len(ends), func(k int) bool { return pairs[ends[k]].b > pair.b })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, i)
		}
		ends[n] = i
	}
	var run []anchor
	if len(ends) > 0 {
		for i := ends[len(ends)-1]; len(run) < len(ends); i = previous[i] {
			run = append(run, pairs[i])
		}
	}
	slices.Reverse(run)
	return run
}
