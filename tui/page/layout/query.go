package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// query is what is searched for. Case counts only if it has a capital.
type query struct {
	text    string
	fold    bool
	starts  string   // the characters that a match may start with
	words   []string // its runs of ASCII letters and digits
	letters []string // its other letters, which markup may part anywhere
	signed  bool     // it holds a character that may be markup
	solid   bool     // it is one word or character, which markup neither parts nor hides
}

func newQuery(s string) query {
	first, _ := utf8.DecodeRuneInString(s)
	q := query{text: s, fold: s == strings.ToLower(s), starts: string(first), words: strings.FieldsFunc(s, inGap)}
	if upper := unicode.ToUpper(first); q.fold && upper != first {
		q.starts += string(upper)
	}
	q.signed = strings.ContainsAny(s, signs+"!|-+#")
	q.solid = len(q.words) == 1 && q.words[0] == s || utf8.RuneCountInString(s) == 1 && !q.signed
	for _, r := range s {
		if r > unicode.MaxASCII && unicode.IsLetter(r) {
			q.letters = append(q.letters, string(r))
		}
	}
	return q
}

func inGap(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// signs is the characters that may be markup.
const signs = "*_~`[]<>\\"

var entity = text.Pattern(`&#?[0-9A-Za-z]+;`)

// dependsOnMarkup reports whether the matches in src could differ from those in
// its display. It spares a search the styling of nearly every paragraph.
func (q query) dependsOnMarkup(src string) bool {
	if entity().MatchString(src) || strings.Contains(src, "][") { // a reference link shows words from elsewhere
		return true
	}
	if q.solid || !strings.ContainsAny(src, signs) {
		return false
	}
	if q.fold {
		src = strings.ToLower(src)
	}
	missing := func(part string) bool { return !strings.Contains(src, part) }
	if slices.ContainsFunc(q.words, missing) || slices.ContainsFunc(q.letters, missing) {
		return false
	}
	if len(q.words) == 0 {
		return true
	}
	for at := 0; ; at++ {
		n := strings.Index(src[at:], q.words[0])
		if n < 0 {
			return false
		}
		at += n
		if q.crossesMarkup(src, at) {
			return true
		}
	}
}

// crossesMarkup reports whether the query's words follow one another from an
// offset, with a sign in one of the gaps that a match would take in.
func (q query) crossesMarkup(src string, at int) bool {
	lead := strings.Index(q.text, q.words[0])
	if !q.signed && lead <= at && strings.HasPrefix(src[at-lead:], q.text) {
		return false
	}
	crosses := false
	if lead > 0 {
		gap := src[len(strings.TrimRightFunc(src[:at], inGap)):at]
		crosses = strings.ContainsAny(gap, signs)
	}
	rest := src[at:]
	for i, word := range q.words {
		after, found := strings.CutPrefix(rest, word)
		if !found {
			return false
		}
		if i == len(q.words)-1 && strings.HasSuffix(q.text, word) {
			break
		}
		rest = strings.TrimLeftFunc(after, inGap)
		gap := after[:len(after)-len(rest)]
		if strings.Contains(gap, "<") { // the letters of a <br> are no word
			return true
		}
		crosses = crosses || strings.ContainsAny(gap, signs)
	}
	return crosses
}

func (q query) find(src string, add func(text.Span)) {
	for at := 0; ; {
		n := strings.IndexAny(src[at:], q.starts)
		if n < 0 {
			return
		}
		at += n
		if n = q.matchLen(src[at:]); n > 0 {
			add(text.Span{Start: at, End: at + n})
		} else {
			_, n = utf8.DecodeRuneInString(src[at:])
		}
		at += n
	}
}

// matchLen is the length of a match at the start of s, or 0. A space matches a
// wrapped line's end. Backticks, which show only without colour, may be left out.
func (q query) matchLen(s string) int {
	at := 0
	for _, want := range q.text {
		if want != '`' && strings.HasPrefix(s[at:], "`") {
			at++
		}
		got, n := utf8.DecodeRuneInString(s[at:])
		at += n
		switch {
		case n == 0:
			return 0
		case want == ' ' && (got == '\n' || got == '\r'):
			at = len(s) - len(strings.TrimLeft(s[at:], "\n \t"))
		case got != want && (!q.fold || unicode.ToLower(got) != want):
			return 0
		}
	}
	return at
}
