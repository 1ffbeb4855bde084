package classify

import (
	"math/bits"
	"strings"

	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Feature is one fact about a unit, such as {"parent", "issues"}. It may be tied
// to a second one, most often the unit's shape.
type Feature struct{ Group, Name, With string }

// IsWord reports whether the feature is a word of the review and not a fact about its structure.
func (f Feature) IsWord() bool { return strings.HasSuffix(f.Group, "word") }

// Describer lists the features of the units of one review.
type Describer struct {
	tree     *segment.Tree
	contexts []Context
	below    []tally // of each unit with its descendants
	siblings map[family]tally
	marked   string          // whether the review sets any findings apart
	outcome  string          // whether it has a line that approves
	ranked   bool            // it has sections by severity
	roles    wording.Meaning // of its sections
	labels   map[uint32]int  // how many units each label opens, by its hash
	list     []Feature
}

// family is the units of one shape under one parent.
type family struct {
	parent *segment.Unit
	shape  segment.Shape
}

// tally counts what some units hold.
type tally struct{ units, words, faults, goods, asks, tagged, numbered, groups, remedies int }

func (t *tally) add(other tally) {
	*t = tally{
		t.units + other.units, t.words + other.words, t.faults + other.faults, t.goods + other.goods, t.asks + other.asks,
		t.tagged + other.tagged, t.numbered + other.numbered, t.groups + other.groups, t.remedies + other.remedies,
	}
}

func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func tallyOf(u *segment.Unit) tally {
	isGroup := len(u.Children) > 0 && u.IsGroup() && !u.IsField()
	t := tally{
		units: 1, words: len(u.Words), groups: count(isGroup),
		tagged:   count(!isGroup && (OwnSeverity(u) != "" || u.Tag() != 0) && !u.IsField()),
		numbered: count(u.ID != "" && u.Shape != segment.Item && u.Shape != segment.Paragraph),
		remedies: count(u.IsField() && u.HeadWords.Has(wording.Remedy|wording.New)),
	}
	for _, w := range u.Words {
		if !w.Inside {
			t.faults += count(w.Means&(wording.Fault|wording.Cross|wording.Contrast) != 0)
			t.goods += count(w.Means&(wording.Good|wording.Tick|wording.Resolved) != 0)
			t.asks += count(w.Means&wording.Ask != 0)
		}
	}
	return t
}

// Describe prepares to list the features of a tree's units.
func Describe(tree *segment.Tree) *Describer {
	d := &Describer{tree: tree, contexts: Contexts(tree), below: make([]tally, len(tree.Units)), siblings: map[family]tally{}, labels: map[uint32]int{}, marked: "free"}
	for i := len(tree.Units) - 1; i >= 0; i-- {
		u := tree.Units[i]
		own, key := tallyOf(u), family{u.Parent, u.Shape}
		if own.tagged > 0 || d.contexts[i].Role == wording.Issues && u.Parent.IsGroup() {
			d.marked = "marked"
		}
		d.ranked = d.ranked || u.Shape == segment.Heading && len(u.Children) > 0 && u.Name().Has(wording.Rank) && RoleOf(u.Name()) == wording.Issues
		if d.outcome == "" && !u.Outdated && (u.Box == segment.Ticked || u.HeadWords.Only(wording.Decision) || u.Parent.Name().Only(wording.Decision) && u.Box == "") {
			d.outcome = outcomeOf(u)
		}
		if u.Parent.IsGroup() && !u.Parent.IsField() {
			d.roles |= d.contexts[i].Role
		}
		if u.Head != "" && u.ID == "" {
			d.labels[hashOf(u.HeadWords)]++
		}
		d.below[i].add(own)
		together := d.siblings[key]
		together.add(own)
		d.siblings[key] = together
		if u.Parent.Shape != segment.Root {
			d.below[u.Parent.Index].add(d.below[i])
		}
	}
	return d
}

// recurs reports whether a unit opens with a label that the review uses again, which in any language is the mark of a field.
func (d *Describer) recurs(u *segment.Unit) bool {
	return u.Head != "" && d.labels[hashOf(u.HeadWords)] > 1
}

func hashOf(w wording.Words) (hash uint32) {
	for i := range w {
		hash = 31*hash + w[i].Hash
	}
	return hash
}

func outcomeOf(u *segment.Unit) string {
	switch said := u.Words.Head(6).Rulings(); {
	case said.Has(wording.Revise | wording.Reject | wording.Discuss):
		return "refuses"
	case said.Affirmed()&wording.Approve != 0:
		return "approves"
	}
	return ""
}

// scale is a count's order of magnitude, in steps of two.
func scale(n int) string {
	sizes := [...]string{"0", "1", "2", "4", "8", "16", "32", "64", "128", "256", "512"}
	return sizes[min(bits.Len(uint(n)), len(sizes)-1)]
}

func share(part, whole int) string {
	switch {
	case part == 0:
		return "none"
	case 2*part > whole:
		return "most"
	}
	return "some"
}

func (d *Describer) add(group, name, with string) {
	d.list = append(d.list, Feature{group, name, with})
}

// both adds a feature alone, so that it carries over to rare forms, and tied to another.
func (d *Describer) both(group, name, with string) {
	d.list = append(d.list, Feature{group, name, ""}, Feature{group, name, with})
}

func (d *Describer) is(name, shape string, holds bool) {
	if holds {
		d.both("is", name, shape)
	}
}

func (d *Describer) meanings(group string, m wording.Meaning, with string) {
	for name := range (m &^ wording.Glue).Names() {
		d.add(group, name, with)
	}
}

func (d *Describer) words(group, source string, w wording.Words) {
	for _, word := range w {
		if word.Means&wording.Number == 0 {
			d.add(group, strings.ToLower(word.Of(source)), "")
		}
	}
}

func nameOf(m wording.Meaning) string {
	for name := range m.Names() {
		return name
	}
	return "none"
}
