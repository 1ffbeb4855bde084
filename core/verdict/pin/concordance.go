package pin

import (
	"iter"
	"math/bits"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// longestRun is the most words that are looked up together. Every word of a
// phrase may be common, but a run of three seldom is.
const longestRun = 3

// concordance finds words and phrases in a text, which it reads only once.
type concordance struct {
	src       string
	words     []word
	spellings []spelling
	slots     []int32                   // a hash table of indexes into spellings, each plus one
	runs      [longestRun + 1]*runTable // by length, built when first needed
}

// Offsets fit in 32 bits because of text.MaxFileSize.
type word struct{ start, spelling int32 }

// spelling is a distinct word, in any case. Two words may share a hash and so a spelling.
type spelling struct {
	start, end int32 // of its first use
	uses       int32
	hash       uint32
}

func newConcordance(src string) *concordance {
	const firstSlots = 256
	c := &concordance{src: src, words: make([]word, 0, len(src)/5), slots: make([]int32, firstSlots)}
	for span, hash := range words.Spans(src) {
		n := *c.slot(hash) - 1
		if n < 0 {
			n = c.addSpelling(spelling{start: int32(span.Start), end: int32(span.End), hash: hash})
		}
		c.spellings[n].uses++
		c.words = append(c.words, word{int32(span.Start), n})
	}
	return c
}

// slot is the place of a hash in the table, which is far quicker than a map for every word of a text.
func (c *concordance) slot(hash uint32) *int32 {
	for at := hash; ; at++ {
		slot := &c.slots[at&uint32(len(c.slots)-1)]
		if *slot == 0 || c.spellings[*slot-1].hash == hash {
			return slot
		}
	}
}

func (c *concordance) addSpelling(s spelling) int32 {
	if 2*len(c.spellings) >= len(c.slots) {
		c.slots = make([]int32, 4*len(c.slots))
		for n, known := range c.spellings {
			*c.slot(known.hash) = int32(n + 1)
		}
	}
	c.spellings = append(c.spellings, s)
	*c.slot(s.hash) = int32(len(c.spellings))
	return int32(len(c.spellings) - 1)
}

// runTable is a hash table from a run of words to the positions where it may
// start. For runs of one word, each spelling has a bucket to itself.
type runTable struct {
	bounds    []int32 // bucket b is positions[bounds[b]:bounds[b+1]]
	positions []int32
}

func (c *concordance) newRunTable(length int) *runTable {
	count := max(len(c.words)-length+1, 0)
	buckets := count / 4
	if length == 1 {
		buckets = len(c.spellings)
	}
	t := &runTable{bounds: make([]int32, 1<<bits.Len(uint(buckets))+1), positions: make([]int32, count)}
	for i := range count {
		t.bounds[t.bucket(c.words[i:i+length])]++
	}
	for b := 1; b < len(t.bounds); b++ {
		t.bounds[b] += t.bounds[b-1]
	}
	for i := count - 1; i >= 0; i-- {
		b := t.bucket(c.words[i : i+length])
		t.bounds[b]--
		t.positions[t.bounds[b]] = int32(i)
	}
	return t
}

func (t *runTable) bucket(run []word) uint32 {
	const mixer = 2654435761
	var hash uint32
	for _, w := range run {
		hash = hash*mixer + uint32(w.spelling)
	}
	return hash & uint32(len(t.bounds)-2)
}

// lookUp lists, in order, the positions where a run of words may start.
func (c *concordance) lookUp(run ...word) []int32 {
	if c.runs[len(run)] == nil {
		c.runs[len(run)] = c.newRunTable(len(run))
	}
	t := c.runs[len(run)]
	b := t.bucket(run)
	return t.positions[t.bounds[b]:t.bounds[b+1]]
}

// find yields, in order, each place that has the phrase's words.
func (c *concordance) find(phrase string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		wanted := make([]word, 0, 8)
		for span, hash := range words.Spans(phrase) {
			n := *c.slot(hash) - 1
			if n < 0 {
				return
			}
			wanted = append(wanted, word{int32(span.Start), n})
		}
		positions, lead := c.rarestRun(wanted)
		for _, position := range positions {
			if place, found := c.match(int(position)-lead, phrase, wanted); found && !yield(place) {
				return
			}
		}
	}
}

// rarestRun gives the positions of some part of a phrase, and the number of
// words before that part. A rare word saves building the tables of longer runs.
func (c *concordance) rarestRun(wanted []word) (positions []int32, lead int) {
	const few = 64
	for _, length := range [...]int{1, min(len(wanted), longestRun)} {
		for i := 0; i+length <= len(wanted); i++ {
			if found := c.lookUp(wanted[i : i+length]...); i == 0 || len(found) < len(positions) {
				positions, lead = found, i
			}
		}
		if len(positions) <= few {
			break
		}
	}
	return positions, lead
}

func (c *concordance) match(from int, phrase string, wanted []word) (text.Span, bool) {
	if from < 0 || from+len(wanted) > len(c.words) {
		return text.Span{}, false
	}
	got := c.words[from : from+len(wanted)]
	if !slices.EqualFunc(got, wanted, func(a, b word) bool { return a.spelling == b.spelling }) {
		return text.Span{}, false
	}
	place := text.At(int(got[0].start))
	for i, w := range got {
		own := firstWord(c.src[w.start:])
		if !strings.EqualFold(own, firstWord(phrase[wanted[i].start:])) {
			return text.Span{}, false
		}
		place.End = int(w.start) + len(own)
	}
	return place, true
}

func firstWord(s string) string {
	for span := range words.Spans(s) {
		return span.Of(s)
	}
	return ""
}
