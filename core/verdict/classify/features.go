package classify

import (
	"math/bits"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Feature is a fact about a unit, numbered from 0 to Facts, or one of its words.
type Feature uint32

// Facts is room for all the facts.
const Facts = 1024

// PlaceFacts is how many of the facts, which come first, tell only of a unit's shape, size and position.
const PlaceFacts = 2*Feature(segment.Shapes) + 38

// IsWord reports whether the feature is a word of the review and not a fact about its structure.
func (f Feature) IsWord() bool { return f >= Facts }

// Describer lists the features of the units of one review. It must be asked for them in order.
type Describer struct {
	tree     *segment.Tree
	contexts []Context
	seen     [1 << 8]uint64 // a bit for each term so far, by its hash
	longest  map[string]int // the size of the longest unit with some id
	list     []Feature
	lists    [][]Feature
	next     Feature // each fact has the numbers after those of the one before it
}

// Describe prepares to list the features of a tree's units.
func Describe(tree *segment.Tree, contexts []Context) *Describer {
	d := &Describer{tree: tree, contexts: contexts, longest: map[string]int{}}
	for _, u := range tree.Units {
		if u.ID >= "A" {
			d.longest[u.ID] = max(d.longest[u.ID], u.Extent.Len())
		}
	}
	return d
}

// Features is first those of a unit as a whole, and then those of each of its sentences. They are good until the next call.
func (d *Describer) Features(u *segment.Unit) [][]Feature {
	const mostSentences, mostWords = 16, 40
	d.list, d.next = d.list[:0], 0
	d.place(u)
	d.marks(u)
	d.repetition(u)
	d.wording(u)
	d.lists = append(d.lists[:0], d.list)
	ofSentence := d.next
	for sentence := range u.Words.Parts(wording.Sentence) {
		if u.Shape == segment.Code || len(d.lists) > mostSentences {
			break
		}
		start, end := len(d.list), sentence[len(sentence)-1].End
		sentence, d.next = sentence.Head(mostWords), ofSentence
		d.size(len(sentence), 6)
		d.flags(len(d.lists) == 1, end == u.Words[len(u.Words)-1].End, sentence[0].Start < len(u.Text)-len(u.Rest), strings.HasPrefix(u.Text[end:], "?"))
		d.meanings(sentence.Affirmed())
		d.meanings(sentence.Rulings().Affirmed())
		d.words(sentence, 1)
		d.lists = append(d.lists, d.list[start:])
	}
	return d.lists
}

// place describes where a unit stands.
func (d *Describer) place(u *segment.Unit) {
	c, siblings := d.contexts[u.Index], u.Parent.Children
	d.oneOf(int(u.Shape), int(segment.Shapes))
	d.oneOf(int(u.Parent.Shape), int(segment.Shapes))
	d.oneOf(min(u.Level, 7), 8)
	d.oneOf(5*u.Index/len(d.tree.Units), 5)
	d.size(len(siblings), 5)
	d.size(len(u.Children), 5)
	d.size(u.Extent.Len()/20, 9)
	d.size(32*u.Extent.Len()/len(d.tree.Text), 6)
	d.meanings(c.Role)
	d.meanings(c.Above & (wording.Role | wording.Resolved | wording.Good | wording.Fault | wording.Tick))
	d.severity(c.Severity)
	d.flags(u.Outdated, c.marked, siblings[0] == u, siblings[len(siblings)-1] == u, siblings[0] != u && siblings[0].SaysNone, u.Index == len(d.tree.Units)-1)
	d.flags(u.Index > 0 && u.Own.Start-d.tree.Units[u.Index-1].Own.End < 2) // no blank line comes before it
}

// marks describes what sets a unit apart, in any language.
func (d *Describer) marks(u *segment.Unit) {
	d.flags(u.ID != "", u.ID >= "A", strings.Contains(u.ID, "."), u.Ordered, u.Bold, u.Box == segment.Ticked, u.Box == segment.Unticked)
	d.flags(u.IsGroup, u.IsField, u.IsTitle, u.SaysNone, u.LeadsIn)
	d.flags(strings.Contains(u.Text, "?") || strings.Contains(u.Text, "？"), strings.Contains(u.Text, "`"), strings.Contains(u.Text, `"`), strings.HasSuffix(u.Text, "."))
	d.flags(!u.IsGroup && titleSeverity(u) != "")
	d.severity(OwnSeverity(u))
	d.size(len(u.Words), 8)
	d.size(len(u.HeadWords), 6)
}

// repetition describes how many of a unit's terms the review has used before, and whether it says more under the same id. So a recap or an index shows.
func (d *Describer) repetition(u *segment.Unit) {
	terms, old := 0, 0
	for _, w := range u.Words {
		if isTerm(w) {
			seen, bit := &d.seen[w.Hash/64%uint32(len(d.seen))], w.Hash%64
			terms, old = terms+1, old+int(*seen>>bit&1)
			*seen |= 1 << bit
		}
	}
	d.oneOf(5*old/(terms+1), 5)
	d.flags(terms < 3, d.longest[u.ID] > u.Extent.Len())
}

// wording describes the words that open a unit, and what they mean.
func (d *Describer) wording(u *segment.Unit) {
	var columns wording.Meaning
	for _, cell := range u.Cells {
		columns |= cell.Means
	}
	d.meanings(columns | u.Tag&(wording.Tag|wording.Rank))
	d.meanings(RoleOf(u.Name))
	d.meanings(u.HeadWords.Means())
	d.meanings(u.RestWords().Opening())
	d.meanings(progress(u))
	d.words(u.Words.Head(min(12, max(4, len(u.HeadWords), len(u.Name)))), 0)
}

// oneOf adds a fact that has one of some number of values.
func (d *Describer) oneOf(value, values int) {
	d.list = append(d.list, d.next+Feature(value))
	d.next += Feature(values)
}

// size adds a count's order of magnitude, in steps of two.
func (d *Describer) size(count, values int) { d.oneOf(min(bits.Len(uint(count)), values-1), values) }

func (d *Describer) severity(s finding.Severity) {
	d.oneOf(slices.Index([]finding.Severity{"", finding.Minor, finding.High, finding.Blocking}, s), 4)
}

func (d *Describer) flags(flags ...bool) {
	for _, holds := range flags {
		if holds {
			d.list = append(d.list, d.next)
		}
		d.next++
	}
}

func (d *Describer) meanings(m wording.Meaning) {
	for rest := uint64(m &^ wording.Glue); rest != 0; rest &= rest - 1 {
		d.list = append(d.list, d.next+Feature(bits.TrailingZeros64(rest)))
	}
	d.next += 64
}

// words makes features of words and of pairs of them. The same word is another feature in another part of a unit, or after a denial.
func (d *Describer) words(w wording.Words, part Feature) {
	const isWord, isDenied = 1 << 31, 4
	kind, before := part, uint32(1)
	for _, word := range w {
		if word.Pause != wording.NoPause {
			kind, before = part, uint32(wording.Sentence+1-word.Pause)
		}
		if word.Means&wording.Number == 0 {
			d.list = append(d.list, isWord|Feature(word.Hash)<<3|kind, isWord|Feature(31*word.Hash+before)<<3|part)
		}
		if before = word.Hash; word.Means&wording.Negation != 0 {
			kind |= isDenied
		}
	}
}

func isTerm(w wording.Word) bool { return w.Means&^wording.Number == 0 && w.Len() > 2 }
