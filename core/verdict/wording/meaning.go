package wording

import (
	_ "embed" // for the lists of phrases
	"iter"
	"math/bits"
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
	Chat
	Also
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
	"contrast", "fault", "ask", "add", "good", "chat", "also", "example", "scope", "tick", "cross", "subject", "glue", "symbol",
	"number", "approve", "pass", "revise", "discuss", "reject", "defer", "condition", "first", "optional", "retraction",
	"unread", "hedge",
}

// Names yields the name of each meaning in m.
func (m Meaning) Names() iter.Seq[string] {
	return func(yield func(string) bool) {
		for rest := m; rest != 0 && yield(names[bits.TrailingZeros64(uint64(rest))]); {
			rest &= rest - 1
		}
	}
}

var (
	//go:embed labels.txt
	labelList string
	//go:embed rulings.txt
	rulingList string

	labels  = sync.OnceValue(func() lexicon { return parseLexicon(labelList) })
	rulings = sync.OnceValue(func() lexicon { return parseLexicon(rulingList) })
)

// lexicon holds each phrase by the hash of its words. The start of a longer
// phrase is in it too, with no meaning, so that a search knows when to stop.
type lexicon map[uint64]Meaning

func extend(key uint64, w Word) uint64 { return (key ^ uint64(w.Hash)) * 0x9e3779b97f4a7c15 }

// parseLexicon reads lines of phrases with commas between them, each list after a
// line such as "[minor advice]". A phrase that ends in "(s)" is also a plural.
func parseLexicon(list string) lexicon {
	index := make(lexicon, len(list)/6)
	var meaning Meaning
	add := func(phrase string) {
		var key uint64
		for _, w := range split(phrase) {
			key = extend(key, w)
			index[key] |= 0
		}
		index[key] |= meaning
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
		for phrase := range strings.SplitSeq(strings.TrimSpace(line), ",") {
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
func (w Words) lookUp(index lexicon) Words {
	for at := 0; at < len(w); {
		var key uint64
		var meaning Meaning
		length := 1
		for n := at; n < len(w) && (n == at || w[n].Pause == NoPause); n++ {
			key = extend(key, w[n])
			found, known := index[key]
			if !known {
				break
			}
			if found != 0 {
				meaning, length = found, n-at+1
			}
		}
		for n := at; n < at+length; n++ {
			w[n].Means, w[n].Inside = w[n].Means&(Symbol|Number|Glue|Subject)|meaning, n > at
		}
		at += length
	}
	return w
}
