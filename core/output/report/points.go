package report

import (
	"slices"

	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/review"
)

// points is some findings, indexed so as to find one that makes the same point as another.
type points struct {
	titles map[titled]bool
	words  [][]string       // of each finding, sorted
	having map[string][]int // the findings that have a word
}

type titled struct {
	key   string
	place finding.Location
}

func pointsOf(items []*review.Item) points {
	p := points{titles: map[titled]bool{}, having: map[string][]int{}}
	for n, item := range items {
		p.titles[titled{words.Key(item.Title), item.Place}] = true
		p.words = append(p.words, slices.Sorted(slices.Values(words.Split(item.Text()))))
		for _, word := range slices.Compact(slices.Clone(p.words[n])) {
			p.having[word] = append(p.having[word], n)
		}
	}
	return p
}

// include reports whether one of the findings has this one's title and place, or shares four fifths of its words.
func (p points) include(item *review.Item) bool {
	if item.Title != "" && p.titles[titled{words.Key(item.Title), item.Place}] {
		return true
	}
	own := words.Split(item.Text())
	// A match lacks at most a fifth of the words, so it has one among any more than that. The rarest lead to the fewest.
	slices.SortFunc(own, func(a, b string) int { return len(p.having[a]) - len(p.having[b]) })
	tried := map[int]bool{}
	for _, word := range own[:min(len(own), len(own)/5+1)] {
		for _, n := range p.having[word] {
			if !tried[n] && 5*words.Shared(own, p.words[n]) >= 4*max(len(own), len(p.words[n])) {
				return true
			}
			tried[n] = true
		}
	}
	return false
}
