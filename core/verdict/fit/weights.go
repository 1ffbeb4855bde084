package main

import (
	"cmp"
	"encoding/binary"
	"maps"
	"math"
	"slices"

	"redline/core/verdict/classify"
)

const (
	leastSources = 12                     // a word is a feature only if so many repositories and labelled samples use it
	mostWords    = classify.Slots * 3 / 4 // in a fuller table, the many words that are not there take long to look up
)

// chooseWords is the table of the words that the most sources use.
func chooseWords(reviews []*review) []byte {
	sources, lastSource := map[classify.Feature]int{}, map[classify.Feature]string{}
	for _, r := range slices.SortedStableFunc(slices.Values(reviews), func(a, b *review) int { return cmp.Compare(a.Repo, b.Repo) }) {
		for _, f := range slices.Concat(slices.Concat(r.features...)...) {
			if f.IsWord() && lastSource[f] != r.Repo {
				sources[f], lastSource[f] = sources[f]+1, r.Repo
			}
		}
	}
	maps.DeleteFunc(sources, func(_ classify.Feature, count int) bool { return count < leastSources })
	words := slices.SortedFunc(maps.Keys(sources), func(a, b classify.Feature) int { return cmp.Or(sources[b]-sources[a], cmp.Compare(a, b)) })
	table := make([]byte, 4*classify.Slots)
	for _, word := range words[:min(len(words), mostWords)] {
		row, _ := classify.RowOf(table, word)
		binary.LittleEndian.PutUint32(table[4*(row-classify.Facts):], uint32(word))
	}
	return table
}

// withRows is a copy of a review in which each feature is the number of its row. Words that have none are left out.
func (r *review) withRows(table []byte) *review {
	out := *r
	out.features, out.copies = make([][][]classify.Feature, len(r.features)), nil
	for unit, lists := range r.features {
		for _, features := range lists {
			var rows []classify.Feature
			for _, f := range features {
				if row, isThere := classify.RowOf(table, f); isThere {
					rows = append(rows, classify.Feature(row))
				}
			}
			out.features[unit] = append(out.features[unit], rows)
		}
	}
	for _, other := range r.copies {
		out.copies = append(out.copies, other.withRows(table))
	}
	return &out
}

// file is the weights in the form that classify.Load reads, after a table of words.
func (t *trainer) file(table []byte) []byte {
	for _, r := range t.rows {
		for _, weight := range r.weights {
			table = append(table, byte(max(0, min(255, classify.Zero+math.Round(float64(weight*r.strength)/classify.Grain)))))
		}
	}
	return table
}
