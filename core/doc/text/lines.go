package text

import (
	"sort"
	"strings"
)

// Lines finds line numbers, which count from 1, in one text.
type Lines struct {
	src    string
	starts []int
}

// IndexLines indexes src. A final line end does not open another line.
func IndexLines(src string) Lines {
	starts := make([]int, 1, strings.Count(src, "\n")+1)
	for at := 0; ; {
		n := strings.IndexByte(src[at:], '\n')
		at += n + 1
		if n < 0 || at == len(src) {
			return Lines{src: src, starts: starts}
		}
		starts = append(starts, at)
	}
}

// Count is the number of lines.
func (l Lines) Count() int { return len(l.starts) }

// Number is the line that holds an offset.
func (l Lines) Number(offset int) int { return max(1, sort.SearchInts(l.starts, offset+1)) }

// Range is the first and last line of a span, or 0, 0 for the zero span.
func (l Lines) Range(s Span) (first, last int) {
	if s.IsZero() {
		return 0, 0
	}
	return l.Number(s.Start), l.Number(max(s.Start, s.End-1))
}

// Span covers a line without its line end. Numbers out of range are clamped.
func (l Lines) Span(number int) Span {
	return LineAt(l.src, l.starts[min(max(number, 1), len(l.starts))-1])
}

// LineAt covers the line that holds an offset, without its line end.
func LineAt(src string, offset int) Span {
	line := Span{Start: strings.LastIndexByte(src[:offset], '\n') + 1, End: len(src)}
	if n := strings.IndexByte(src[offset:], '\n'); n >= 0 {
		line.End = offset + n
		if line.Len() > 0 && src[line.End-1] == '\r' {
			line.End--
		}
	}
	return line
}

// LineEnd is the line end that new text in src should use: that of its first line.
func LineEnd(src string) string {
	if n := strings.IndexByte(src, '\n'); n > 0 && src[n-1] == '\r' {
		return "\r\n"
	}
	return "\n"
}

// WithLineEnd returns s with every line end changed to eol.
func WithLineEnd(s, eol string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "\r\n", "\n"), "\n", eol)
}

// Trim shrinks s to leave out the white space at both its ends.
func (s Span) Trim(src string) Span {
	for s.End > s.Start && isSpace(src[s.End-1]) {
		s.End--
	}
	for s.Start < s.End && isSpace(src[s.Start]) {
		s.Start++
	}
	return s
}

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' || c == '\n' }

// LineAround is the parts of a line before and after an offset, up to reach bytes of each.
func LineAround(src string, at, reach int) (before, after string) {
	before = src[max(0, at-reach):at]
	after, _, _ = strings.Cut(Clip(src[at:], reach), "\n")
	return before[strings.LastIndexByte(before, '\n')+1:], after
}
