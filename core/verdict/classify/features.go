package classify

import (
	"math"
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

// PlaceFacts is how many of a unit's features, which come first, tell only of its shape, size and position.
const PlaceFacts = 8

// IsWord reports whether the feature is a word of the review and not a fact about its structure.
func (f Feature) IsWord() bool { return f >= Facts }

// Evidence is some features that a unit has. The more words there are together, the weaker each is.
type Evidence struct {
	Features []Feature
	Strength float32
}

// Describer lists the features of the units of one review. It must be asked for them in order.
type Describer struct {
	tree     *segment.Tree
	contexts []Context
	seen     [1 << 7]uint64 // a bit for each word so far, by its hash
	list     []Feature
	next     Feature // each fact has the numbers after those of the one before it
}

// Describe prepares to list the features of a tree's units.
func Describe(tree *segment.Tree, contexts []Context) *Describer {
	return &Describer{tree: tree, contexts: contexts, list: make([]Feature, 0, 256)}
}

// Evidence is a unit's facts, and the words that open it, that follow its head and that close it. It is good until the next call.
func (d *Describer) Evidence(u *segment.Unit) [4]Evidence {
	d.list, d.next = d.list[:0], 0
	d.place(u)
	d.marks(u)
	d.wording(u)
	facts, opening, rest := Evidence{d.list, 1}, u.HeadWords, u.RestWords()
	switch {
	case u.Shape == segment.Code:
		rest = nil
	case u.Shape == segment.Header, u.LeadsIn && len(rest) < 10:
		opening = u.Words
	case len(opening) == 0:
		opening = rest.Head(4)
	}
	var closing wording.Words
	if len(rest) > 6 {
		closing = rest[len(rest)-6:]
	}
	return [4]Evidence{facts, d.words(opening.Head(12), 0), d.words(rest.Head(48), 1), d.words(closing, 2)}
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
	d.flags(u.Outdated, c.marked, siblings[0] == u, siblings[len(siblings)-1] == u, siblings[0] != u && siblings[0].SaysNone)
}

// marks describes what sets a unit apart, in any language.
func (d *Describer) marks(u *segment.Unit) {
	d.flags(u.ID != "", u.ID >= "A", strings.Contains(u.ID, "."), u.Ordered, u.Bold, u.Box == segment.Ticked, u.Box == segment.Unticked)
	d.flags(u.IsGroup, u.IsField, u.IsTitle, u.SaysNone, u.LeadsIn, isClosed(u))
	d.flags(strings.Contains(u.Text, "?") || strings.Contains(u.Text, "？"), strings.Contains(u.Text, "`"), strings.Contains(u.Text, `"`), strings.HasSuffix(u.Text, "."))
	d.flags(!u.IsGroup && titleSeverity(u) != "", SpeaksOfBlocker(u.Words))
	d.severity(OwnSeverity(u))
	d.size(len(u.Words), 8)
	d.size(len(u.HeadWords), 6)
	d.oneOf(d.repetition(u), 6)
}

// repetition is how many quarters of a unit's own terms the review has used before, or 5 if it has too few. A recap has no new ones.
func (d *Describer) repetition(u *segment.Unit) int {
	terms, old := 0, 0
	for _, w := range u.Words {
		if isTerm(w) {
			seen, bit := &d.seen[w.Hash/64%uint32(len(d.seen))], w.Hash%64
			terms, old = terms+1, old+int(*seen>>bit&1)
			*seen |= 1 << bit
		}
	}
	if terms < 3 {
		return 5
	}
	return 4 * old / terms
}

// wording describes a unit's own words and what they mean.
func (d *Describer) wording(u *segment.Unit) {
	const against, inFavour = wording.Fault | wording.Cross | wording.Contrast, wording.Good | wording.Tick | wording.Resolved
	rest := u.RestWords().Head(80)
	var columns wording.Meaning
	for _, cell := range u.Cells {
		columns |= cell.Means
	}
	d.meanings(columns | u.Tag&(wording.Tag|wording.Rank))
	d.meanings(RoleOf(u.Name))
	d.meanings(u.HeadWords.Means())
	d.meanings(rest.Opening())
	d.meanings(rest.First(wording.Clause).Head(10).Affirmed())
	d.meanings(rest.Affirmed() & (against | inFavour | wording.Ask | wording.Chat | wording.Also | wording.Open | wording.Rank))
	d.meanings(u.Words[max(0, len(u.Words)-3):].Affirmed())
	d.meanings(progress(u))
	rulings := u.Words.Head(60).Rulings()
	affirmed := rulings.Affirmed()
	d.meanings(affirmed &^ (wording.Number | wording.Symbol))
	d.flags(rulings.Has(wording.Approve|wording.Pass) && affirmed&(wording.Approve|wording.Pass) == 0, u.Index == len(d.tree.Units)-1)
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
func (d *Describer) words(w wording.Words, part Feature) Evidence {
	const isWord, isDenied = 1 << 31, 4
	start, kind, before := len(d.list), part, uint32(1)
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
	return Evidence{d.list[start:], float32(1.2 / math.Sqrt(float64(len(w))))}
}

func isTerm(w wording.Word) bool { return w.Means&^wording.Number == 0 && w.Len() > 2 }
