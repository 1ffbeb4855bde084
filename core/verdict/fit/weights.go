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

// chooseWords is the table of the words that the most sources use. It gives each review the rows of its features.
func chooseWords(reviews []*review) []byte {
	sources, lastSource := map[classify.Feature]int{}, map[classify.Feature]string{}
	for _, r := range slices.SortedStableFunc(slices.Values(reviews), func(a, b *review) int { return cmp.Compare(a.Repo, b.Repo) }) {
		for _, f := range slices.Concat(r.features...) {
			if f.IsWord() && lastSource[f.Feature] != r.Repo {
				sources[f.Feature], lastSource[f.Feature] = sources[f.Feature]+1, r.Repo
			}
		}
	}
	maps.DeleteFunc(sources, func(_ classify.Feature, count int) bool { return count < leastSources })
	words := slices.SortedFunc(maps.Keys(sources), func(a, b classify.Feature) int { return cmp.Or(sources[b]-sources[a], cmp.Compare(a, b)) })
	table := make([]byte, 4*classify.Slots)
	for _, word := range words[:min(len(words), mostWords)] {
		slot, _ := classify.Slot(table, word)
		binary.LittleEndian.PutUint32(table[4*slot:], uint32(word))
	}
	for _, r := range reviews {
		r.findRows(table)
	}
	return table
}

func (r *review) findRows(table []byte) {
	r.rows = make([][]feature, len(r.features))
	for unit, features := range r.features {
		for _, f := range features {
			if !f.IsWord() {
				r.rows[unit] = append(r.rows[unit], f)
			} else if slot, isThere := classify.Slot(table, f.Feature); isThere {
				r.rows[unit] = append(r.rows[unit], feature{classify.Facts + classify.Feature(slot), f.Strength})
			}
		}
	}
	for _, other := range r.copies {
		other.findRows(table)
	}
}

// fileOf is the members' weights in the form that classify.Load reads.
func fileOf(table []byte, members []*trainer) []byte {
	file := table
	for n := range members[0].rows {
		for _, t := range members {
			for _, weight := range t.rows[n].weights {
				file = append(file, byte(max(0, min(255, classify.Zero+math.Round(float64(weight)/classify.Grain)))))
			}
		}
	}
	return file
}
