package draft

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/pin"
)

// shared counts the wanted terms that are among the sorted ones.
func shared(wanted, sorted []string) int {
	n := 0
	for _, term := range wanted {
		if _, ok := slices.BinarySearch(sorted, term); ok {
			n++
		}
	}
	return n
}

const commonWords = " a an the we i you it its is are was be been do does did should shall can could will would must" +
	" what which how to of in on for at by with from as or and if that this there our any have has need use s vs "

// terms is the sorted stems of the words that carry a question's meaning.
func terms(s string) []string {
	const enough = 2000 // bytes, to tell questions apart
	return allTerms(text.Clip(s, enough))
}

func allTerms(s string) []string {
	var stems []string
	for _, word := range pin.Words(s) {
		if strings.Contains(commonWords, " "+word+" ") {
			continue
		}
		for _, ending := range []string{"s", "ing", "ed", "ion", "at", "able", "e"} {
			if len(word) >= len(ending)+3 {
				word = strings.TrimSuffix(word, ending)
			}
		}
		if n := len(word); n > 3 && word[n-1] == word[n-2] && word[n-1] >= 'a' && word[n-1] <= 'z' {
			word = word[:n-1]
		}
		stems = append(stems, word)
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}
