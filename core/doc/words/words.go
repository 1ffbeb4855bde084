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
	key.Grow(len(s))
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
	return func(yield func(text.Span, uint32) bool) {
		for word, hash := nextWord(s, 0); word.Len() > 0; word, hash = nextWord(s, word.End) {
			if !yield(word, hash) {
				return
			}
		}
	}
}

// lowerASCII is each ASCII letter or digit in lower case, and 0 for any other byte.
var lowerASCII = func() (table [256]byte) {
	for _, c := range "0123456789abcdefghijklmnopqrstuvwxyz" {
		table[c], table[unicode.ToUpper(c)] = byte(c), byte(c)
	}
	return table
}()

// nextWord is the first word from an offset on, or an empty span.
func nextWord(s string, at int) (word text.Span, hash uint32) {
	const basis, prime = 2166136261, 16777619 // FNV-1a
	start := at
	hash = basis
	for at < len(s) {
		if lower := lowerASCII[s[at]]; lower != 0 {
			hash = (hash ^ uint32(lower)) * prime
			at++
			continue
		}
		if s[at] < utf8.RuneSelf {
			if at > start {
				break
			}
			at++
			start = at
			continue
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		inWord := unicode.In(r, unicode.Letter, unicode.Digit)
		alone := inWord && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if at > start && (!inWord || alone) {
			break
		}
		at += size
		if !inWord {
			start = at
			continue
		}
		hash = (hash ^ uint32(unicode.ToLower(r))) * prime
		if alone {
			break
		}
	}
	return text.Span{Start: start, End: at}, hash
}
