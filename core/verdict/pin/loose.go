package pin

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// looseQuote finds the one place that differs from a quote only in spacing and
// markup. It refuses a place that would cut a pair of markers in two.
func looseQuote(src, quote string) (text.Span, error) {
	var wanted []text.Span
	for t := nextToken(quote, 0); t.Len() > 0; t = nextToken(quote, t.End) {
		wanted = append(wanted, t)
	}
	if len(wanted) == 0 {
		return text.Span{}, ErrMissing
	}
	opening := wanted[0].Of(quote)
	var found text.Span
	steps := 4 * (len(src) + len(wanted)) // keeps the search linear in a text that repeats itself
	for at := 0; steps > 0; at += len(opening) {
		n := strings.Index(src[at:], opening)
		if n < 0 {
			break
		}
		at += n
		if joins(src[:at], opening) && !strings.HasSuffix(src[:at], "_") {
			continue
		}
		end, matched := at, 0
		for ; matched < len(wanted); matched++ {
			t := nextToken(src, end)
			if straight(t.Of(src)) != straight(wanted[matched].Of(quote)) || matched == 0 && t.Start != at {
				break
			}
			end = t.End
		}
		steps -= matched
		if matched < len(wanted) {
			continue
		}
		if !found.IsZero() {
			return text.Span{}, ErrAmbiguous
		}
		found = text.Span{Start: at, End: end}
	}
	if found.IsZero() || steps <= 0 {
		return text.Span{}, ErrMissing
	}
	return withEdges(src, found, quote[:wanted[0].Start], quote[wanted[len(wanted)-1].End:])
}

const (
	inlineMarkup = "*_`~\\"
	lineMarkup   = " \t>#-+*"
)

// nextToken is the first word or punctuation mark from an offset on that is no
// markup. It is empty at the end of the text.
func nextToken(s string, at int) text.Span {
	for at < len(s) {
		if at == 0 || s[at-1] == '\n' {
			// Bullets, hashes and the marks of a quote are markup only before a space.
			markers := s[at : len(s)-len(strings.TrimLeft(s[at:], lineMarkup))]
			at += strings.LastIndexAny(markers, " \t>") + 1
		}
		r, size := utf8.DecodeRuneInString(s[at:])
		if !unicode.IsSpace(r) && !strings.ContainsRune(inlineMarkup, r) || r == '*' && joins(s[:at], s[at+1:]) {
			end := at + size
			for end < len(s) && s[at] < utf8.RuneSelf && inName(rune(s[at])) && continuesWord(s[end:]) {
				end++
			}
			return text.Span{Start: at, End: end}
		}
		at += size
	}
	return text.At(len(s))
}

// continuesWord reports whether s opens with an ASCII letter or digit, or an underscore before one.
func continuesWord(s string) bool {
	s = strings.TrimPrefix(s, "_")
	return s != "" && s[0] != '_' && s[0] < utf8.RuneSelf && inName(rune(s[0]))
}

func straight(token string) string {
	switch token {
	case "‘", "’":
		return "'"
	case "“", "”":
		return `"`
	}
	return token
}

// withEdges widens a match over the markup and spacing that the quote has at
// its ends, and over the markers that pair with those inside it.
func withEdges(src string, found text.Span, lead, tail string) (text.Span, error) {
	wide := text.Span{
		Start: len(strings.TrimRight(src[:found.Start], inlineMarkup)),
		End:   len(src) - len(strings.TrimLeft(src[found.End:], inlineMarkup)),
	}
	choices := []text.Span{found, {Start: wide.Start, End: found.End}, {Start: found.Start, End: wide.End}, wide}
	if strings.ContainsAny(strings.TrimLeft(lead, lineMarkup[:3])+tail, inlineMarkup) {
		slices.Reverse(choices)
	}
	i := slices.IndexFunc(choices, func(s text.Span) bool { return balanced(s.Of(src)) })
	if i < 0 {
		return text.Span{}, ErrMissing
	}
	found = choices[i]
	line := text.LineAt(src, found.Start)
	if strings.ContainsAny(lead, " \t>") && strings.Trim(src[line.Start:found.Start], lineMarkup) == "" {
		found.Start = line.Start
	} else if strings.HasSuffix(lead, " ") && strings.HasSuffix(src[:found.Start], " ") {
		found.Start--
	}
	rest := strings.TrimLeft(src[found.End:], " \t\r")
	if strings.Contains(tail, "\n") && strings.HasPrefix(rest, "\n") {
		found.End = len(src) - len(rest) + 1
	} else if strings.HasSuffix(tail, " ") && strings.HasPrefix(src[found.End:], " ") {
		found.End++
	}
	return found, nil
}

func balanced(s string) bool {
	return strings.Count(s, "**")%2 == 0 && strings.Count(s, "~~")%2 == 0 && strings.Count(s, "`")%2 == 0
}
