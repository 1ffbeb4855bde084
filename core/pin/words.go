package pin

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/text"
)

// Words is the words of s in lower case, without markup or punctuation: what
// stays the same when a reviewer copies a passage.
func Words(s string) []string {
	var list []string
	for w := range words(s) {
		list = append(list, strings.ToLower(w.Of(s)))
	}
	return list
}

// Key is equal for two texts that have the same Words.
func Key(s string) string { return strings.Join(Words(s), " ") }

// words yields each run of letters and digits, with a hash that ignores case.
// In scripts that are written without spaces, each character is a word.
func words(s string) iter.Seq2[text.Span, uint32] {
	const basis, prime = 2166136261, 16777619 // FNV-1a
	return func(yield func(text.Span, uint32) bool) {
		start, hash, alone := -1, uint32(0), false
		for at, r := range s {
			inWord, single := 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9', false
			if r >= utf8.RuneSelf {
				inWord = unicode.In(r, unicode.Letter, unicode.Digit)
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
			hash = (hash ^ uint32(unicode.ToLower(r))) * prime
		}
		if start >= 0 {
			yield(text.Span{Start: start, End: len(s)}, hash)
		}
	}
}

// concordance finds phrases in a text without reading all of it for each.
type concordance struct {
	src     string
	words   []word
	buckets []bucket
}

// Offsets fit in 32 bits because of text.MaxFileSize.
type word struct {
	start, end int32
	hash       uint32
	next       int32 // the next word in the same bucket
}

type bucket struct{ first, count int32 }

func newConcordance(src string) *concordance {
	c := &concordance{src: src, words: make([]word, 0, len(src)/5)}
	for w, hash := range words(src) {
		c.words = append(c.words, word{start: int32(w.Start), end: int32(w.End), hash: hash})
	}
	c.buckets = make([]bucket, len(c.words)/4+1)
	for i := len(c.words) - 1; i >= 0; i-- {
		b := c.bucket(c.words[i].hash)
		c.words[i].next = b.first
		*b = bucket{first: int32(i), count: b.count + 1}
	}
	return c
}

func (c *concordance) bucket(hash uint32) *bucket { return &c.buckets[hash%uint32(len(c.buckets))] }

// find yields, in order, each place that has the phrase's words. It looks only
// where the rarest of them stands.
func (c *concordance) find(phrase string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		var wanted []word
		rarest := 0
		for w, hash := range words(phrase) {
			wanted = append(wanted, word{start: int32(w.Start), end: int32(w.End), hash: hash})
			if c.bucket(hash).count < c.bucket(wanted[rarest].hash).count {
				rarest = len(wanted) - 1
			}
		}
		if len(wanted) == 0 {
			return
		}
		b := *c.bucket(wanted[rarest].hash)
		for ; b.count > 0; b.first, b.count = c.words[b.first].next, b.count-1 {
			from := int(b.first) - rarest
			if c.holds(from, phrase, wanted) &&
				!yield(text.Span{Start: int(c.words[from].start), End: int(c.words[from+len(wanted)-1].end)}) {
				return
			}
		}
	}
}

func (c *concordance) holds(from int, phrase string, wanted []word) bool {
	if from < 0 || from+len(wanted) > len(c.words) {
		return false
	}
	for i, w := range wanted {
		if got := c.words[from+i]; got.hash != w.hash || !strings.EqualFold(c.src[got.start:got.end], phrase[w.start:w.end]) {
			return false
		}
	}
	return true
}
