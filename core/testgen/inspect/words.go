package inspect

import (
	"strings"

	"redline/core/doc/text"
)

// FirstLine is the part of a span that is on its first line.
func FirstLine(src string, s text.Span) text.Span {
	line, _, _ := strings.Cut(s.Of(src), "\n")
	return text.Span{Start: s.Start, End: s.Start + len(strings.TrimSuffix(line, "\r"))}
}

// Excerpt is the start of some text, on one line, to quote in a message.
func Excerpt(s string) string {
	const most = 160
	return text.Shorten(strings.ToValidUTF8(strings.Join(strings.Fields(s), " "), "\uFFFD"), most)
}
