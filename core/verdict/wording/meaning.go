package wording

import (
	_ "embed" // for the lists of phrases
	"slices"
	"strings"
	"sync"
)

// Meaning is a set of the things that a phrase can mean.
type Meaning uint64

// The meanings. Each is explained beside its phrases, in labels.txt or rulings.txt.
const (
	Blocking Meaning = 1 << iota
	High
	Minor
	Issues
	Advice
	Actions
	Questions
	Praise
	Checks
	Summary
	Decision
	Recap
	Answers
	Earlier
	Tag
	Detail
	Remedy
	Place
	Severity
	Old
	New
	Quote
	Title
	State
	Verdict
	Whole
	Round
	Sequel
	Reviewer
	Confidence
	Meta
	Resolved
	Open
	Negation
	Nothing
	Contrast
	Fault
	Ask
	Add
	Good
	Example
	Scope
	Tick
	Cross
	Subject
	Glue
	Symbol
	Number
	Approve
	Pass
	Revise
	Discuss
	Reject
	Defer
	Condition
	First
	Optional
	Retraction
	Unread
	Hedge
)

// Groups of meanings.
const (
	Rank   = Blocking | High | Minor
	Points = Issues | Advice | Actions | Questions
	Role   = Points | Praise | Checks | Summary | Decision | Recap | Answers | Earlier
	Field  = Detail | Remedy | Place | Severity | Old | New | Quote | State
	Ruling = Approve | Pass | Revise | Discuss | Reject | Defer
)

var names = [...]string{
	"blocking", "high", "minor", "issues", "advice", "actions", "questions", "praise", "checks", "summary", "decision",
	"recap", "answers", "earlier", "tag", "detail", "remedy", "place", "severity", "old", "new", "quote", "title", "state",
	"verdict", "whole", "round", "sequel", "reviewer", "confidence", "meta", "resolved", "open", "negation", "nothing",
	"contrast", "fault", "ask", "add", "good", "example", "scope", "tick", "cross", "subject", "glue", "symbol",
	"number", "approve", "pass", "revise", "discuss", "reject", "defer", "condition", "first", "optional", "retraction",
	"unread", "hedge", "chat", "also", // only the classifier looks at the last two
}

var (
	//go:embed labels.txt
	labelList string
	//go:embed rulings.txt
	rulingList string

	labels  = sync.OnceValue(func() *lexicon { return parseLexicon(labelList, 13) })
	rulings = sync.OnceValue(func() *lexicon { return parseLexicon(rulingList, 12) })
)

// lexicon holds each phrase by the hash of its words. The start of a longer phrase is in it too, with
// no meaning, so that a search knows when to stop. Every word of a review is looked up, and a map takes four times as long.
type lexicon struct {
	slots []slot
	shift int
}

type slot struct {
	key     uint64 // 0 if it is free
	meaning Meaning
}

// find is the slot that a key has, or would have.
func (l *lexicon) find(key uint64) *slot {
	at := int(key >> l.shift)
	for l.slots[at].key != 0 && l.slots[at].key != key {
		at = (at + 1) & (len(l.slots) - 1)
	}
	return &l.slots[at]
}

func extend(key uint64, w Word) uint64 { return (key ^ uint64(w.Hash)) * 0x9e3779b97f4a7c15 }

// parseLexicon reads lines of phrases with commas between them, each list after a line such as
// "[minor advice]". A phrase that ends in "(s)" is also a plural. There is room for 2 to the power of size.
func parseLexicon(list string, size int) *lexicon {
	index := &lexicon{make([]slot, 1<<size), 64 - size}
	var meaning Meaning
	var parts Words
	add := func(phrase string) {
		var key uint64
		parts = split(parts[:0], phrase)
		for _, w := range parts {
			key = extend(key, w)
			index.find(key).key = key
		}
		index.find(key).meaning |= meaning
	}
	for line := range strings.Lines(list) {
		line, _, _ = strings.Cut(line, "#")
		if strings.HasPrefix(line, "[") {
			meaning = 0
			for name := range strings.FieldsSeq(strings.Trim(line, "[] \n")) {
				meaning |= 1 << slices.Index(names[:], name)
			}
			continue
		}
		for phrase := range strings.FieldsFuncSeq(line, func(r rune) bool { return r == ',' || r == '\n' }) {
			singular, both := strings.CutSuffix(phrase, "(s)")
			add(singular)
			if both {
				add(singular + "s")
			}
		}
	}
	return index
}

// lookUp gives each word the meaning of the longest phrase that it is in.
func (w Words) lookUp(list func() *lexicon) Words {
	index := list()
	for at := 0; at < len(w); {
		var key uint64
		var meaning Meaning
		length := 1
		for n := at; n < len(w) && (n == at || w[n].Pause == NoPause); n++ {
			key = extend(key, w[n])
			found := index.find(key)
			if found.key == 0 {
				break
			}
			if found.meaning != 0 {
				meaning, length = found.meaning, n-at+1
			}
		}
		for n := at; n < at+length; n++ {
			w[n].Means, w[n].Inside = w[n].Means&(Symbol|Number|Glue|Subject)|meaning, n > at
		}
		at += length
	}
	return w
}
