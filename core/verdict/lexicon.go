package verdict

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

// words splits s into lower-case words without markup or punctuation. An emoji,
// or a character of a script that has no spaces, is a word by itself.
func words(s string) []string {
	s = strings.ToLower(s)
	if strings.Contains(s, "'") || strings.Contains(s, "’") {
		s = strings.ReplaceAll(strings.ReplaceAll(s, "'", ""), "’", "")
	}
	list := make([]string, 0, len(s)/5+1)
	start := 0
	for at, r := range s {
		if 'a' <= r && r <= 'z' || isDigit(r) {
			continue
		}
		alone := r >= utf8.RuneSelf && r != utf8.RuneError && unicode.In(r, unicode.So, unicode.Han, unicode.Hiragana, unicode.Katakana)
		if !alone && unicode.IsLetter(r) {
			continue
		}
		if at > start {
			list = append(list, s[start:at])
		}
		_, size := utf8.DecodeRuneInString(s[at:])
		if start = at + size; alone {
			list = append(list, s[at:start])
		}
	}
	if start < len(s) {
		list = append(list, s[start:])
	}
	return list
}

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNumber(s string) bool { return s != "" && strings.TrimLeftFunc(s, isDigit) == "" }

func isEmoji(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return r >= utf8.RuneSelf && unicode.Is(unicode.So, r)
}

// lexicon gives phrases a meaning. It is indexed by first word, on first use.
type lexicon[T comparable] func() map[string][]phrase[T]

type phrase[T comparable] struct {
	words   []string
	meaning T
}

// define makes a lexicon from lists of phrases with commas between them. A
// phrase that ends in "(s)" stands for its singular and its plural.
func define[T comparable](lists map[T]string) lexicon[T] {
	return sync.OnceValue(func() map[string][]phrase[T] {
		index := map[string][]phrase[T]{}
		add := func(text string, meaning T) {
			w := words(text)
			index[w[0]] = append(index[w[0]], phrase[T]{w, meaning})
		}
		for meaning, list := range lists {
			for text := range strings.SplitSeq(list, ",") {
				singular, both := strings.CutSuffix(text, "(s)")
				if add(singular, meaning); both {
					add(singular+"s", meaning)
				}
			}
		}
		return index
	})
}

// set makes a lexicon whose phrases all mean the same.
func set(list string) lexicon[bool] { return define(map[bool]string{true: list}) }

// prefix is the meaning and length of the longest phrase that opens w.
func (l lexicon[T]) prefix(w []string) (meaning T, length int) {
	if len(w) == 0 {
		return meaning, 0
	}
	for _, p := range l()[w[0]] {
		if n := len(p.words); n > length && n <= len(w) && slices.Equal(p.words, w[:n]) {
			meaning, length = p.meaning, n
		}
	}
	return meaning, length
}

// opens reports whether w starts with a phrase.
func (l lexicon[T]) opens(w []string) bool {
	_, n := l.prefix(w)
	return n > 0
}

// whole is the meaning of w if it is exactly one phrase.
func (l lexicon[T]) whole(w []string) (meaning T) {
	if m, n := l.prefix(w); n == len(w) {
		return m
	}
	return meaning
}

// all yields each phrase in w, with its index.
func (l lexicon[T]) all(w []string) iter.Seq2[int, T] {
	return func(yield func(int, T) bool) {
		for at := 0; at < len(w); {
			meaning, n := l.prefix(w[at:])
			if n > 0 && !yield(at, meaning) {
				return
			}
			at += max(n, 1)
		}
	}
}

// find is the meaning of the first phrase in w.
func (l lexicon[T]) find(w []string) (meaning T) {
	for _, m := range l.all(w) {
		return m
	}
	return meaning
}

// affirmed reports whether w holds a phrase that no word just before it denies.
func (l lexicon[T]) affirmed(w []string) bool {
	for at := range l.all(w) {
		if !denied(w, at) {
			return true
		}
	}
	return false
}

func denied(w []string, at int) bool { return denials.find(w[max(0, at-4):at]) }

// skipGlue drops the words that open w and mean nothing.
func skipGlue(w []string) []string {
	for len(w) > 0 && (isEmoji(w[0]) || glue.opens(w[:1])) {
		w = w[1:]
	}
	return w
}
