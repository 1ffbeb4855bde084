// Package syntax colours one line of code at a time: comments, strings, numbers,
// keywords and called names. It stands in for chroma, whose regular expressions
// would take longer over a screen of code than a whole scroll may.
package syntax

import (
	"strings"

	"redline/tui/ui/theme"
)

// Open is the closing delimiter of a string or comment that a line left open.
type Open string

// Scan inks a line, which follows one that left open, and returns what it
// leaves open itself. With nil inks it does only the latter.
func (l *Language) Scan(line string, open Open, inks []theme.Ink) Open {
	if l.diff {
		fill(inks, 0, len(line), diffInk(line))
		return ""
	}
	for at := 0; at < len(line); {
		var n int
		var ink theme.Ink
		n, ink, open = l.token(line, at, open, inks != nil)
		fill(inks, at, at+n, ink)
		at += n
	}
	return open
}

func fill(inks []theme.Ink, start, end int, ink theme.Ink) {
	for i := start; i < min(end, len(inks)); i++ {
		inks[i] = ink
	}
}

func diffInk(line string) theme.Ink {
	switch {
	case strings.HasPrefix(line, "+++ "), strings.HasPrefix(line, "--- "):
		return theme.Strong
	case strings.HasPrefix(line, "+"):
		return theme.Good
	case strings.HasPrefix(line, "-"):
		return theme.Bad
	case strings.HasPrefix(line, "@@"):
		return theme.Accent
	}
	return 0
}

func (l *Language) token(line string, at int, open Open, words bool) (int, theme.Ink, Open) {
	rest := line[at:]
	if open != "" {
		return enclosed(rest, 0, open)
	}
	if n := wordLen(rest); n > 0 {
		if !words {
			return n, 0, ""
		}
		return n, l.wordInk(rest[:n], rest[n:]), ""
	}
	if rest[0] == ' ' {
		return 1, 0, ""
	}
	for _, pair := range l.long {
		if strings.HasPrefix(rest, pair[0]) {
			return enclosed(rest, len(pair[0]), Open(pair[1]))
		}
	}
	afterWord := at > 0 && wordLen(line[at-1:at]) > 0
	if l.comment != "" && !afterWord && strings.HasPrefix(rest, l.comment) {
		return len(rest), theme.Comment, ""
	}
	if strings.IndexByte(l.quotes, rest[0]) >= 0 {
		if n, _, open := enclosed(rest, 1, Open(rest[:1])); open == "" {
			if l.keys && strings.HasPrefix(rest[n:], ":") {
				return n, theme.Name, ""
			}
			return n, theme.Quoted, ""
		}
		return len(rest), 0, "" // an apostrophe, most likely
	}
	return 1, 0, ""
}

// enclosed runs from an offset in s up to and over a closing delimiter.
func enclosed(s string, from int, closing Open) (int, theme.Ink, Open) {
	ink := theme.Quoted
	if closing == "*/" {
		ink = theme.Comment
	}
	for at := from; at < len(s); at++ {
		if s[at] == '\\' {
			at++
		} else if s[at] == closing[0] && strings.HasPrefix(s[at:], string(closing)) {
			return at + len(closing), ink, ""
		}
	}
	return len(s), ink, closing
}

func wordLen(s string) int {
	for i := range len(s) {
		c := s[i]
		if letter := c | 0x20; c != '_' && c < 0x80 && (letter < 'a' || letter > 'z') && (c < '0' || c > '9') {
			return i
		}
	}
	return len(s)
}

func (l *Language) wordInk(word, rest string) theme.Ink {
	if l.foldCase {
		word = strings.ToLower(word)
	}
	switch {
	case word[0] >= '0' && word[0] <= '9':
		return theme.Number
	case l.keys && (strings.HasPrefix(rest, ":") || strings.HasPrefix(rest, " =")):
		return theme.Name
	case strings.Contains(l.keywords, " "+word+" "):
		return theme.Keyword
	case strings.HasPrefix(rest, "("):
		return theme.Name
	}
	return 0
}
