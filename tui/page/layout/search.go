package layout

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// Match is a span of a passage, in the offsets that its cells have.
type Match struct {
	Passage int
	text.Span
}

// Search finds a query in all that is shown, inserted and deleted text too.
// Case counts only if the query has a capital.
func (f *Flow) Search(query string) []Match {
	if query == "" {
		return nil
	}
	fold := query == strings.ToLower(query)
	first, _ := utf8.DecodeRuneInString(query)
	starts := string(first)
	if fold {
		starts += string(unicode.ToUpper(first))
	}
	var matches []Match
	for i := range f.parts {
		src := f.weave(i).Text
		for at := 0; ; {
			n := strings.IndexAny(src[at:], starts)
			if n < 0 {
				break
			}
			at += n
			if n = matchLen(src[at:], query, fold); n > 0 {
				matches = append(matches, Match{i, text.Span{Start: at, End: at + n}})
			} else {
				_, n = utf8.DecodeRuneInString(src[at:])
			}
			at += n
		}
	}
	return matches
}

// matchLen is the length of a match at the start of s, or 0. People type what
// they see, so it passes over markup, and a space matches a wrapped line's end.
func matchLen(s, query string, fold bool) int {
	at := 0
	for _, want := range query {
		for {
			got, n := utf8.DecodeRuneInString(s[at:])
			if n == 0 {
				return 0
			}
			at += n
			if want == ' ' && (got == '\n' || got == '\r') {
				at = len(s) - len(strings.TrimLeft(s[at:], "\n \t"))
				break
			}
			if got == want || fold && unicode.ToLower(got) == want {
				break
			}
			if !strings.ContainsRune("*`~\\", got) || at > 4*len(query)+8 {
				return 0
			}
		}
	}
	return at
}

// RowOf is the row where a match starts.
func (f *Flow) RowOf(m Match) Pos { return f.rowAt(m.Passage, m.Start) }
