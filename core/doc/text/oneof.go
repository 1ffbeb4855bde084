package text

import "strings"

// OneOf reports whether a word is in a list of words with single spaces between them.
func OneOf(word, list string) bool {
	for at := 0; word != ""; at++ {
		n := strings.Index(list[at:], word)
		if n < 0 {
			break
		}
		at += n
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}
