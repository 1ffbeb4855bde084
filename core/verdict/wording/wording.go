// Package wording says what the words of a review mean: which name a fault, a
// severity, a kind of section or a decision. The phrases are data, in labels.txt
// and rulings.txt. They are evidence for the classifier and decide nothing here.
package wording

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Pause is the punctuation before a word.
type Pause uint8

// The pauses, weakest first.
const (
	NoPause Pause = iota
	Clause
	Sentence
)

// Word is a word or an emoji, with the meaning of the phrase that it is part of.
type Word struct {
	text.Span
	Means  Meaning
	Hash   uint32
	Pause  Pause
	Inside bool // it is a later word of its phrase
}

// Words is a run of words from one text.
type Words []Word

// Scan splits s into words and looks them up among the labels.
func Scan(s string) Words { return split(make(Words, 0, len(s)/6+2), s).lookUp(labels) }

// Rulings is a copy of w with the meanings that its words have in a decision. A short one stays on the caller's stack.
func (w Words) Rulings() Words { return append(make(Words, 0, 20), w...).lookUp(rulings) }

// split appends the words of s to a list.
func split(list Words, s string) Words {
	end, pause := 0, NoPause
	for span, hash := range words.Spans(s) {
		if span.Start > end+1 || span.Start > end && s[end] != ' ' {
			list, pause = appendGap(list, s, text.Span{Start: end, End: span.Start})
		}
		word := Word{Span: span, Hash: hash, Pause: pause}
		for at := span.Start; at < span.End; at++ {
			if s[at] <= '9' {
				word.Means = Number
			}
		}
		list, end, pause = append(list, word), span.End, NoPause
	}
	list, _ = appendGap(list, s, text.Span{Start: end, End: len(s)})
	return list
}

// appendGap appends the emoji between two words, and gives the pause after the last.
func appendGap(list Words, s string, gap text.Span) (_ Words, pause Pause) {
	for at, r := range gap.Of(s) {
		at += gap.Start
		pause = max(pause, pauseAt(s, at, r))
		drawsBox := '─' <= r && r <= '▟'
		if r >= 0x2100 && r != utf8.RuneError && !drawsBox && unicode.Is(unicode.So, r) {
			list = append(list, Word{Span: text.Span{Start: at, End: at + utf8.RuneLen(r)}, Hash: uint32(r), Means: Symbol, Pause: pause})
			pause = NoPause
		}
	}
	return list, pause
}

func pauseAt(s string, at int, r rune) Pause {
	switch r {
	case '.', '!', '?':
		if at+1 == len(s) || strings.IndexByte(" \n*\"", s[at+1]) >= 0 {
			return Sentence
		}
	case '。', '！', '？':
		return Sentence
	case ',', ';', ':', '(', ')', '[', ']', '|', '—', '–', '·', '，', '；', '：', '（', '）', '、', '【', '】':
		return Clause
	case '-':
		if at > 0 && (s[at-1] == ' ' || s[at-1] == '\n') {
			return Clause
		}
	}
	return NoPause
}

// Means is all that the words mean.
func (w Words) Means() (all Meaning) {
	for i := range w {
		all |= w[i].Means
	}
	return all
}

// Has reports whether some word has one of the meanings.
func (w Words) Has(m Meaning) bool { return w.Means()&m != 0 }

// Only reports whether w has one of the meanings, and nothing else but glue.
func (w Words) Only(m Meaning) bool {
	for i := range w {
		if w[i].Means&(m|Glue|Symbol|Number) == 0 {
			return false
		}
	}
	return w.Has(m)
}

// Opening is the meaning of the first word that is no symbol or number, and of those before it.
func (w Words) Opening() (all Meaning) {
	for i := range w {
		all |= w[i].Means
		if w[i].Means&(Symbol|Number) == 0 {
			break
		}
	}
	return all
}

// Denied reports whether a word shortly before the one at an index, in its clause, denies it.
func (w Words) Denied(index int) bool {
	const reach = 7
	for i := index; i > max(0, index-reach) && w[i].Pause == NoPause; i-- {
		if w[i-1].Means&Negation != 0 && !w[i].Inside {
			return true
		}
	}
	return false
}

// Affirmed is all that the words mean, less what is denied.
func (w Words) Affirmed() (all Meaning) {
	for i := range w {
		if !w[i].Inside && w[i].Means&^all != 0 && !w.Denied(i) {
			all |= w[i].Means
		}
	}
	return all
}

// Parts yields the clauses or the sentences of w.
func (w Words) Parts(pause Pause) iter.Seq[Words] {
	return func(yield func(Words) bool) {
		for rest := w; len(rest) > 0; {
			part := rest.First(pause)
			if !yield(part) {
				return
			}
			rest = rest[len(part):]
		}
	}
}

// First is the first clause or sentence of w. It takes in the few symbols and numbers that may open a heading.
func (w Words) First(pause Pause) Words {
	isWord := func(word Word) bool { return word.Means&Symbol == 0 && word.Means != Number }
	for i := 1; i < len(w); i++ {
		if w[i].Pause >= pause && (i > 3 || slices.ContainsFunc(w[:i], isWord)) {
			return w[:i]
		}
	}
	return w
}

// Head is at most the first n words.
func (w Words) Head(n int) Words { return w[:min(n, len(w))] }
