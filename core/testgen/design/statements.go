package design

import (
	"strings"

	"redline/core/doc/text"
)

// A design's Python is pseudocode that CPython would often refuse, so it is
// scanned for brackets and quotes only.

// statement is a logical line without its comments, or a line of comment.
type statement struct {
	indent int
	text   string
}

func statements(code string) []statement {
	var found []statement
	for code != "" {
		rest := strings.TrimLeft(code, " \t")
		s := statement{indent: len(code) - len(rest)}
		if strings.HasPrefix(rest, "#") {
			s.text, code, _ = strings.Cut(rest, "\n")
		} else {
			s.text, code = logicalLine(rest)
		}
		if s.text != "" {
			found = append(found, s)
		}
	}
	return found
}

var declaration = text.Pattern(`^\n(def|async def|class|#) `)

func logicalLine(code string) (line, rest string) {
	var out strings.Builder
	depth := 0
	for code != "" {
		n := 1
		switch code[0] {
		case '#':
			if end := strings.IndexByte(code, '\n'); end >= 0 {
				code = code[end:]
			} else {
				code = ""
			}
			continue
		case '\n':
			// A bracket that never closes must not swallow the next declaration.
			if depth <= 0 || declaration().MatchString(code) {
				return strings.TrimSpace(out.String()), code[1:]
			}
			out.WriteByte(' ')
			code = strings.TrimLeft(code[1:], " \t")
			continue
		case '"', '\'':
			n = quotedLen(code)
		default:
			depth += nesting(code[0])
		}
		out.WriteString(code[:n])
		code = code[n:]
	}
	return strings.TrimSpace(out.String()), ""
}

func nesting(c byte) int {
	switch c {
	case '(', '[', '{':
		return 1
	case ')', ']', '}':
		return -1
	}
	return 0
}

// quotedLen is the length of the string that opens s. One that never closes
// ends with its line, or with s if its quotes are triple.
func quotedLen(s string) int {
	quote := s[:1]
	if len(s) >= 3 && s[1] == s[0] && s[2] == s[0] {
		quote = s[:3]
	}
	for at := len(quote); at < len(s); at++ {
		switch {
		case s[at] == '\\':
			at++
		case strings.HasPrefix(s[at:], quote):
			return at + len(quote)
		case s[at] == '\n' && len(quote) == 1:
			return at
		}
	}
	return len(s)
}

// indexOutside finds the first c that is outside all brackets and quotes, or gives -1.
func indexOutside(s string, c byte) int {
	for at, depth := 0, 0; at < len(s); at++ {
		switch {
		case s[at] == c && depth == 0:
			return at
		case s[at] == '"' || s[at] == '\'':
			at += quotedLen(s[at:]) - 1
		default:
			depth += nesting(s[at])
		}
	}
	return -1
}

func cutOutside(s string, c byte) (before, after string) {
	if at := indexOutside(s, c); at >= 0 {
		s, after = s[:at], s[at+1:]
	}
	return strings.TrimSpace(s), strings.TrimSpace(after)
}

// Split cuts Python text at each c that is outside all brackets and quotes.
// The parts are trimmed, and empty ones left out.
func Split(s string, c byte) []string {
	var parts []string
	for s != "" {
		var part string
		if part, s = cutOutside(s, c); part != "" {
			parts = append(parts, part)
		}
	}
	return parts
}
