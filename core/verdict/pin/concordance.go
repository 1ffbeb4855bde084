package pin

import (
	"iter"
	"slices"
	"sort"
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
type word struct {
	start int32
	next  int32 // the position of the next word that is spelt alike, or 0
}

// spelling is a distinct word, in any case. Two words may share a hash and so a spelling.
type spelling struct {
	first, last, uses int32
	hash              uint32
}

func newConcordance(src string) *concordance {
	const firstSlots = 256
	c := &concordance{src: src, words: make([]word, 0, len(src)/5), slots: make([]int32, firstSlots)}
	for span, hash := range words.Spans(src) {
		position := int32(len(c.words))
		c.words = append(c.words, word{start: int32(span.Start)})
		if s := c.spelt(hash); s == nil {
			c.addSpelling(spelling{first: position, last: position, uses: 1, hash: hash})
		} else {
			c.words[s.last].next, s.last = position, position
			s.uses++
		}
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

func (c *concordance) spelt(hash uint32) *spelling {
	if n := *c.slot(hash); n > 0 {
		return &c.spellings[n-1]
	}
	return nil
}

func (c *concordance) addSpelling(s spelling) {
	if 2*len(c.spellings) >= len(c.slots) {
		c.slots = make([]int32, 4*len(c.slots))
		for n, known := range c.spellings {
			*c.slot(known.hash) = int32(n + 1)
		}
	}
	c.spellings = append(c.spellings, s)
	*c.slot(s.hash) = int32(len(c.spellings))
}

// positions yields, in order, where a spelling stands.
func (c *concordance) positions(s *spelling) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for at := s.first; yield(at) && at != s.last; {
			at = c.words[at].next
		}
	}
}

// wordAt is the word at a position, as it is written.
func (c *concordance) wordAt(position int32) string {
	rest := c.src[c.words[position].start:]
	for span := range words.Spans(rest) {
		return span.Of(rest)
	}
	return ""
}

// before is the number of words that start before an offset.
func (c *concordance) before(offset int) int {
	return sort.Search(len(c.words), func(i int) bool { return int(c.words[i].start) >= offset })
}

// runTable is a hash table from a run of words to the positions where it may start.
type runTable struct {
	bounds    []int32 // bucket b is positions[bounds[b]:bounds[b+1]]
	positions []int32
}

func (c *concordance) newRunTable(length int) *runTable {
	hashes := make([]uint32, len(c.words))
	for _, s := range c.spellings {
		for at := range c.positions(&s) {
			hashes[at] = s.hash
		}
	}
	count := max(len(hashes)-length+1, 0)
	t := &runTable{bounds: make([]int32, count/4+2), positions: make([]int32, count)}
	for i := range count {
		t.bounds[t.bucket(hashes[i:i+length])]++
	}
	for b := 1; b < len(t.bounds); b++ {
		t.bounds[b] += t.bounds[b-1]
	}
	for i := count - 1; i >= 0; i-- {
		b := t.bucket(hashes[i : i+length])
		t.bounds[b]--
		t.positions[t.bounds[b]] = int32(i)
	}
	return t
}

func (t *runTable) bucket(run []uint32) uint32 {
	var hash uint32
	for _, h := range run {
		hash = hash*31 + h
	}
	return hash % uint32(len(t.bounds)-1)
}

// find yields, in order, each place that has the phrase's words. It looks only
// where the rarest of them stands, or the rarest run if every word is common.
func (c *concordance) find(phrase string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) { c.search(phrase, yield) }
}

// search is apart from find so that find is inlined, and a search allocates nothing.
func (c *concordance) search(phrase string, yield func(text.Span) bool) {
	const few = 64
	wanted, hashes := make([]string, 0, 8), make([]uint32, 0, 8)
	var rarest *spelling
	lead := 0
	for span, hash := range words.Spans(phrase) {
		s := c.spelt(hash)
		if s == nil {
			return
		}
		if rarest == nil || s.uses < rarest.uses {
			rarest, lead = s, len(wanted)
		}
		wanted, hashes = append(wanted, span.Of(phrase)), append(hashes, hash)
	}
	goOn := func(position int32) bool {
		place, found := c.match(int(position)-lead, wanted)
		return !found || yield(place)
	}
	switch {
	case rarest == nil:
	case rarest.uses <= few || len(wanted) == 1:
		c.positions(rarest)(goOn)
	default:
		var positions []int32
		positions, lead = c.rarestRun(hashes)
		slices.Values(positions)(goOn)
	}
}

// rarestRun gives where a phrase's rarest run may start, and the number of words before it.
func (c *concordance) rarestRun(hashes []uint32) (positions []int32, lead int) {
	length := min(len(hashes), longestRun)
	if c.runs[length] == nil {
		c.runs[length] = c.newRunTable(length)
	}
	t := c.runs[length]
	for i := range len(hashes) - length + 1 {
		b := t.bucket(hashes[i : i+length])
		if found := t.positions[t.bounds[b]:t.bounds[b+1]]; i == 0 || len(found) < len(positions) {
			positions, lead = found, i
		}
	}
	return positions, lead
}

func (c *concordance) match(from int, wanted []string) (text.Span, bool) {
	if from < 0 || from+len(wanted) > len(c.words) {
		return text.Span{}, false
	}
	place := text.At(int(c.words[from].start))
	for i, w := range wanted {
		own := c.wordAt(int32(from + i))
		if !strings.EqualFold(own, w) {
			return text.Span{}, false
		}
		place.End = int(c.words[from+i].start) + len(own)
	}
	return place, true
}
