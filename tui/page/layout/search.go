package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Match is a span of a passage, in the offsets that its cells have.
type Match struct {
	Passage int
	text.Span
}

// query is what is searched for. Case counts only if it has a capital.
type query struct {
	text   string
	fold   bool
	starts string   // the characters that a match may start with
	words  []string // its runs of ASCII letters and digits
}

func newQuery(s string) query {
	first, _ := utf8.DecodeRuneInString(s)
	q := query{text: s, fold: s == strings.ToLower(s), starts: string(first)}
	if q.fold {
		q.starts += string(unicode.ToUpper(first))
	}
	q.words = strings.FieldsFunc(s, func(r rune) bool { return r > unicode.MaxASCII || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return q
}

// Search finds a query in all that is displayed, inserted and deleted text too.
func (f *Flow) Search(s string) []Match {
	if s == "" {
		return nil
	}
	q := newQuery(s)
	var matches []Match
	for i := range f.parts {
		src := f.weave(i).Text
		add := func(found text.Span) { matches = append(matches, Match{i, found}) }
		if f.Source || f.doc == nil || !q.dependsOnMarkup(src) {
			q.find(src, add)
		} else {
			f.passage(i).search(q, add)
		}
	}
	return matches
}

// dependsOnMarkup reports whether the matches in src could differ from those in
// its display. It spares a search the styling of nearly every paragraph.
func (q query) dependsOnMarkup(src string) bool {
	if strings.Contains(src, "&") && strings.Contains(src, ";") {
		return true
	}
	if len(q.words) == 1 && q.words[0] == q.text || !strings.ContainsAny(src, "*_~`[<>\\") {
		return false
	}
	if q.fold {
		src = strings.ToLower(src)
	}
	for _, word := range q.words {
		if !strings.Contains(src, word) {
			return strings.Contains(src, "][") // a reference link shows words from elsewhere
		}
	}
	return true
}

// search looks in the displayed text of prose, and in the source of the rest.
func (p *passage) search(q query, add func(text.Span)) {
	for i, u := range p.units {
		t := typesetter{passage: p, unit: u, number: i}
		var prose [][]Cell
		switch {
		case u.kind != content || !q.dependsOnMarkup(u.Of(p.Text)):
		case u.block.Kind == markdown.Table:
			if cells, whole := (&tableSetter{t}).cellsOf(u.lines[0]); whole {
				prose = cells
			}
		case u.block.Kind == markdown.Paragraph || u.block.Kind == markdown.Heading:
			prose = [][]Cell{t.prose(t.content(), 0)}
		}
		for _, cells := range prose {
			q.findInCells(cells, add)
		}
		if prose == nil {
			q.find(u.Of(p.Text), func(s text.Span) { add(text.Span{Start: u.Start + s.Start, End: u.Start + s.End}) })
		}
	}
}

func (q query) findInCells(cells []Cell, add func(text.Span)) {
	var shown strings.Builder
	offsets, at := make([]int, 0, len(cells)), 0
	for _, c := range cells {
		if c.At >= 0 {
			at = int(c.At)
		} else if c.Text != " " && c.Text != lineBreak {
			continue // the brackets around a change
		}
		shown.WriteString(c.Text)
		for range len(c.Text) {
			offsets = append(offsets, at)
		}
	}
	q.find(shown.String(), func(s text.Span) { add(text.Span{Start: offsets[s.Start], End: offsets[s.End-1] + 1}) })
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

// RowOf is the row where a match starts.
func (f *Flow) RowOf(m Match) Pos { return f.rowAt(m.Passage, m.Start) }
