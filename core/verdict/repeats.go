package verdict

import (
	"slices"

	"redline/core/doc/text"
)

// index knows the firm findings by their ids and their words.
type index struct {
	ids   map[string]bool
	stems map[string][]int
}

// maxUses bounds the findings kept for one word, which is then too common to tell.
const maxUses = 20

func indexOf(candidates []candidate) index {
	x := index{map[string]bool{}, map[string][]int{}}
	for i, c := range candidates {
		if c.standing != firm || c.role == questions {
			continue
		}
		x.ids[c.marks.id] = c.marks.id != "" && !isNumber(c.marks.id)
		for _, stem := range stems(c.Text()) {
			if len(x.stems[stem]) < maxUses {
				x.stems[stem] = append(x.stems[stem], i)
			}
		}
	}
	return x
}

// repeats reports whether c names a firm finding, or shares half its words with one.
func (x index) repeats(c candidate) bool {
	if x.ids[c.marks.id] || slices.ContainsFunc(words(c.lead), func(word string) bool { return x.ids[word] }) {
		return true
	}
	for _, text := range []string{c.Text(), c.Title, c.lead} {
		own, shared := stems(text), map[int]int{}
		for _, stem := range own {
			for _, i := range x.stems[stem] {
				if shared[i]++; shared[i] >= 2 && 2*shared[i] >= len(own) {
					return true
				}
			}
		}
	}
	return false
}

// stems is the distinct beginnings of the words of s that carry meaning.
func stems(s string) []string {
	var list []string
	for _, word := range words(text.Clip(s, 4000)) {
		if len(word) > 3 && !glue.opens([]string{word}) && !commonWords.opens([]string{word}) {
			list = append(list, text.Clip(word, 5))
		}
	}
	slices.Sort(list)
	return slices.Compact(list)
}
