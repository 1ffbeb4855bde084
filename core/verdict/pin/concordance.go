package pin

import (
	"iter"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// longestRun is the most words that are looked up together. Every word of a
// phrase may be common, but a run of three seldom is.
const longestRun = 3

// concordance finds phrases in a text without reading all of it for each.
type concordance struct {
	src   string
	words []word
	runs  [longestRun + 1]*runTable // by length, built when first needed
}

// Offsets fit in 32 bits because of text.MaxFileSize.
type word struct {
	start, end int32
	hash       uint32
}

func wordsOf(s string) []word {
	list := make([]word, 0, len(s)/5)
	for w, hash := range words.Spans(s) {
		list = append(list, word{int32(w.Start), int32(w.End), hash})
	}
	return list
}

func newConcordance(src string) *concordance { return &concordance{src: src, words: wordsOf(src)} }

// runTable is a hash table from a run of words to the positions where it may start.
type runTable struct {
	bounds    []int32 // bucket b is positions[bounds[b]:bounds[b+1]]
	positions []int32
}

func newRunTable(all []word, length int) *runTable {
	count := max(len(all)-length+1, 0)
	t := &runTable{bounds: make([]int32, count/4+2), positions: make([]int32, count)}
	for i := range count {
		t.bounds[t.bucket(all[i:i+length])]++
	}
	for b := 1; b < len(t.bounds); b++ {
		t.bounds[b] += t.bounds[b-1]
	}
	for i := count - 1; i >= 0; i-- {
		b := t.bucket(all[i : i+length])
		t.bounds[b]--
		t.positions[t.bounds[b]] = int32(i)
	}
	return t
}

func (t *runTable) bucket(run []word) uint32 {
	var hash uint32
	for _, w := range run {
		hash = hash*31 + w.hash
	}
	return hash % uint32(len(t.bounds)-1)
}

func (t *runTable) lookUp(run []word) []int32 {
	b := t.bucket(run)
	return t.positions[t.bounds[b]:t.bounds[b+1]]
}

// find yields, in order, each place that has the phrase's words. It looks only
// where the rarest run of them stands.
func (c *concordance) find(phrase string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		wanted := wordsOf(phrase)
		length := min(len(wanted), longestRun)
		if length == 0 {
			return
		}
		if c.runs[length] == nil {
			c.runs[length] = newRunTable(c.words, length)
		}
		var rarest []int32
		lead := 0
		for i := range len(wanted) - length + 1 {
			if positions := c.runs[length].lookUp(wanted[i : i+length]); i == 0 || len(positions) < len(rarest) {
				rarest, lead = positions, i
			}
		}
		for _, position := range rarest {
			from := int(position) - lead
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
