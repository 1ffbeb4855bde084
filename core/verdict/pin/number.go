package pin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// numbered is a number such as 4.2b in some text, and the word or § before it, if any.
type numbered struct{ word, number text.Span }

// nextNumbered is the first number from an offset on that does not run into a word.
func nextNumbered(s string, from int) (numbered, bool) {
	const mostBetween = 2
	for at := from; at < len(s); at++ {
		if !isDigit(s[at]) {
			continue
		}
		end := numberEnd(s, at)
		if end < len(s) && s[end] < utf8.RuneSelf && s[end] != '_' && inName(rune(s[end])) {
			at, from = end, end
			continue
		}
		before := s[from:at]
		before = before[:max(len(strings.TrimRight(before, " .#-")), len(before)-mostBetween)]
		lead := strings.TrimRight(before, "§")
		if lead == before {
			lead = strings.TrimRightFunc(before, func(r rune) bool { return r == '_' || unicode.IsLetter(r) })
		}
		word := text.Span{Start: from + len(lead), End: from + len(before)}
		if word.Len() == 0 {
			word = text.At(at)
		}
		return numbered{word, text.Span{Start: at, End: end}}, true
	}
	return numbered{}, false
}

func numberEnd(s string, at int) int {
	for at < len(s) && (isDigit(s[at]) || s[at] == '.' && at+1 < len(s) && isDigit(s[at+1])) {
		at++
	}
	if at < len(s) && 'a' <= s[at] && s[at] <= 'z' {
		at++
	}
	return at
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
