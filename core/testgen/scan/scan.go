// Package scan finds the brackets, strings and comments of source text. A
// design's code is pseudocode that a real parser would often refuse, and a test
// that is being edited may not parse yet, so nothing more is asked of either.
package scan

import (
	"slices"
	"strings"

	"redline/core/doc/text"
)

// Syntax is as much of a language as scanning needs.
type Syntax struct {
	Comment  string   // opens a comment that ends with its line
	CStyle   bool     // has /* comments */ and `strings`, and no """strings"""
	Angles   bool     // < and > are brackets, as they are in types
	Restarts []string // a line that starts with one ends a bracket that was never closed
}

// Opaque is the length of the string or comment that opens s, or 0.
func (x Syntax) Opaque(s string) int {
	switch {
	case s[0] == '"' || s[0] == '\'' || s[0] == '`' && x.CStyle:
		return x.stringLen(s)
	case s[0] != x.Comment[0]:
		return 0
	case strings.HasPrefix(s, x.Comment):
		return text.LineAt(s, 0).End
	case x.CStyle && strings.HasPrefix(s, "/*"):
		_, rest, _ := strings.Cut(s[2:], "*/")
		return len(s) - len(rest)
	}
	return 0
}

// stringLen ends a string that never closes with its line, or with s if it may hold several lines.
func (x Syntax) stringLen(s string) int {
	quote := s[:1]
	if !x.CStyle && len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		quote = s[:3]
	}
	for at := len(quote); at < len(s); at++ {
		switch {
		case s[at] == '\\' && quote != "`":
			at++
		case strings.HasPrefix(s[at:], quote):
			return at + len(quote)
		case s[at] == '\n' && len(quote) == 1 && quote != "`":
			return at
		}
	}
	return len(s)
}

// IsComment reports whether a statement is a comment.
func (x Syntax) IsComment(s string) bool {
	return strings.HasPrefix(s, x.Comment) || x.CStyle && strings.HasPrefix(s, "/*")
}

func (x Syntax) nesting(s string, at int) int {
	switch c := s[at]; {
	case c == '(' || c == '[' || c == '{' || c == '<' && x.Angles:
		return 1
	case c == ')' || c == ']' || c == '}' || c == '>' && x.Angles && !strings.HasSuffix(s[:at], "="):
		return -1
	}
	return 0
}

// Index finds the first of some bytes that is outside all brackets, strings and comments, or gives -1.
func (x Syntax) Index(s, anyOf string) int {
	for at, depth := 0, 0; at < len(s); at++ {
		if depth <= 0 && strings.IndexByte(anyOf, s[at]) >= 0 {
			return at
		}
		if s[at] == '\n' && x.restarts(s[at+1:]) && strings.Contains(anyOf, "\n") {
			return at
		}
		depth += x.nesting(s, at)
		at += max(0, x.Opaque(s[at:])-1)
	}
	return -1
}

func (x Syntax) restarts(line string) bool {
	return slices.ContainsFunc(x.Restarts, func(prefix string) bool { return strings.HasPrefix(line, prefix) })
}

// Cut is strings.Cut at Index, with both parts trimmed.
func (x Syntax) Cut(s, anyOf string) (before, after string) {
	at := x.Index(s, anyOf)
	if at < 0 {
		return strings.TrimSpace(s), ""
	}
	return strings.TrimSpace(s[:at]), strings.TrimSpace(s[at+1:])
}

// Split cuts again and again, and leaves out empty parts.
func (x Syntax) Split(s, anyOf string) []string {
	var parts []string
	for s != "" {
		var part string
		part, s = x.Cut(s, anyOf)
		if part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}

// Statement is a logical line: a line, and those that its brackets and strings run on to.
type Statement struct {
	text.Span        // without its margin or line end; empty for a blank line
	Margin    string // the spaces before it
}

// Statements cuts source into its logical lines. A comment on a line of its own is one.
func (x Syntax) Statements(src string) []Statement {
	var found []Statement
	for at := 0; at < len(src); {
		start := len(src) - len(strings.TrimLeft(src[at:], " \t"))
		end := x.lineEnd(src, start)
		length := len(strings.TrimRight(src[start:end], " \t\r"))
		found = append(found, Statement{text.Span{Start: start, End: start + length}, src[at:start]})
		at = end + 1
	}
	return found
}

func (x Syntax) lineEnd(src string, at int) int {
	for {
		n := x.Index(src[at:], "\n")
		if n < 0 {
			return len(src)
		}
		line := src[at+1+strings.LastIndexByte(src[at:at+n], '\n') : at+n]
		if !strings.HasSuffix(strings.TrimSuffix(line, "\r"), `\`) || strings.Contains(line, x.Comment) {
			return at + n
		}
		at += n + 1
	}
}

// Uncommented is s without its comments.
func (x Syntax) Uncommented(s string) string {
	var out strings.Builder
	for s != "" {
		n := max(1, x.Opaque(s))
		if !x.IsComment(s) {
			out.WriteString(s[:n])
		}
		s = s[n:]
	}
	return strings.TrimSpace(out.String())
}

// OneLine is a statement without its comments and line breaks.
func (x Syntax) OneLine(s string) string {
	lines := strings.Split(x.Uncommented(s), "\n")
	for i, line := range lines {
		lines[i] = strings.TrimSpace(strings.TrimSuffix(strings.TrimSpace(line), `\`))
	}
	return strings.Join(lines, " ")
}

// Identifier is the name that opens s, or "".
func Identifier(s string) string {
	for i, c := range []byte(s) {
		if c != '_' && (c|0x20 < 'a' || c|0x20 > 'z') && (i == 0 || c < '0' || c > '9') {
			return s[:i]
		}
	}
	return s
}
