// Package words splits text into words and reduces them to stems, so that two
// texts can be compared whatever their case, markup and punctuation.
package words

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// Split is the words of s in lower case, without markup or punctuation: what
// stays the same when a reviewer copies a passage.
func Split(s string) []string {
	var list []string
	for w := range Spans(s) {
		list = append(list, strings.ToLower(w.Of(s)))
	}
	return list
}

// SplitNames is Split, and also parts the words of a name in CamelCase.
func SplitNames(s string) []string {
	var spaced strings.Builder
	previous := ' '
	for _, r := range s {
		if unicode.IsUpper(r) && unicode.IsLower(previous) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(r)
		previous = r
	}
	return Split(spaced.String())
}

// Key is equal for two texts that have the same words.
func Key(s string) string {
	var key strings.Builder
	for w := range Spans(s) {
		if key.Len() > 0 {
			key.WriteByte(' ')
		}
		key.WriteString(w.Of(s))
	}
	return strings.ToLower(key.String())
}

// Spans yields each run of letters and digits, with a hash that ignores case.
// In scripts that are written without spaces, each character is a word.
func Spans(s string) iter.Seq2[text.Span, uint32] {
	const basis, prime = 2166136261, 16777619 // FNV-1a
	return func(yield func(text.Span, uint32) bool) {
		start, hash, alone := -1, uint32(0), false
		for at, r := range s {
			inWord, single := 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9', false
			lower := r | 0x20 // which leaves a digit as it is
			if r >= utf8.RuneSelf {
				inWord, lower = unicode.In(r, unicode.Letter, unicode.Digit), unicode.ToLower(r)
				single = unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
			}
			if start >= 0 && (!inWord || single || alone) {
				if !yield(text.Span{Start: start, End: at}, hash) {
					return
				}
				start = -1
			}
			if !inWord {
				continue
			}
			if start < 0 {
				start, hash, alone = at, basis, single
			}
			hash = (hash ^ uint32(lower)) * prime
		}
		if start >= 0 {
			yield(text.Span{Start: start, End: len(s)}, hash)
		}
	}
}
