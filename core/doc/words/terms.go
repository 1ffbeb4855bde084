package words

import (
	"slices"
	"strings"
)

// Stem is the same for most forms of an English word in lower case, such as
// "parse", "parses" and "parsing". It need not be a word itself.
func Stem(word string) string {
	const shortest = 3
	if rest, ok := strings.CutSuffix(word, "ies"); ok && len(rest) >= shortest {
		return rest + "y"
	}
	for _, ending := range [...]string{"s", "ing", "ed", "ion", "able", "e", "at"} {
		if len(word) >= len(ending)+shortest {
			word = strings.TrimSuffix(word, ending)
		}
	}
	if n := len(word); n > shortest && word[n-1] == word[n-2] && 'a' <= word[n-1] && word[n-1] <= 'z' {
		return word[:n-1]
	}
	return word
}

// IsCommon reports whether a word in lower case only holds an English sentence together.
func IsCommon(word string) bool {
	switch word {
	case "a", "an", "the", "we", "i", "you", "it", "its", "is", "are", "was", "be", "been", "do", "does", "did",
		"should", "shall", "can", "could", "will", "would", "must", "what", "which", "how", "to", "of", "in", "on",
		"for", "at", "by", "with", "from", "as", "or", "and", "if", "that", "this", "there", "our", "any", "have",
		"has", "need", "use", "s", "vs":
		return true
	}
	return false
}

// Terms is the distinct stems of the words of s that are not common, sorted.
func Terms(s string) []string {
	stems := make([]string, 0, len(s)/8+2)
	for span := range Spans(s) {
		if word := strings.ToLower(span.Of(s)); !IsCommon(word) {
			stems = append(stems, Stem(word))
		}
	}
	slices.Sort(stems)
	return slices.Compact(stems)
}

// Shared counts the wanted terms that are among the sorted ones.
func Shared(wanted, sorted []string) int {
	n := 0
	for _, term := range wanted {
		if _, ok := slices.BinarySearch(sorted, term); ok {
			n++
		}
	}
	return n
}
