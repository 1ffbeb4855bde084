package inspect

import (
	"strings"

	"redline/core/doc/text"
)

// OneOf reports whether a word is in a list of words with single spaces between them.
func OneOf(word, list string) bool {
	for at := 0; word != ""; at++ {
		n := strings.Index(list[at:], word)
		if n < 0 {
			break
		}
		at += n
		if end := at + len(word); (at == 0 || list[at-1] == ' ') && (end == len(list) || list[end] == ' ') {
			return true
		}
	}
	return false
}

// FirstLine is the part of a span that is on its first line.
func FirstLine(src string, s text.Span) text.Span {
	line, _, _ := strings.Cut(s.Of(src), "\n")
	return text.Span{Start: s.Start, End: s.Start + len(strings.TrimSuffix(line, "\r"))}
}

// Excerpt is the start of some text, on one line, to quote in a message.
func Excerpt(s string) string {
	const most = 160
	runes := []rune(strings.Join(strings.Fields(s), " "))
	if len(runes) > most {
		return string(runes[:most]) + "…"
	}
	return string(runes)
}
