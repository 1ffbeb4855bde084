package resolve

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
)

// closingQuote is what ends a string that opens with r, or "" if r opens none.
func closingQuote(r rune) string {
	switch r {
	case '"', '\'':
		return string(r)
	case '“':
		return "”"
	case '‘':
		return "’"
	}
	return ""
}

// stringAt measures the string that opens s and gives what is between its
// quotes. The length is 0 if s opens none, or it never closes.
func stringAt(s string) (inside string, length int) {
	r, start := utf8.DecodeRuneInString(s)
	closing := closingQuote(r)
	if closing == "" {
		return "", 0
	}
	if triple := strings.Repeat(closing, 3); strings.HasPrefix(s, triple) {
		closing, start = triple, len(triple)
	}
	for at := start; at < len(s); at++ {
		if s[at] == '\\' {
			at++
		} else if strings.HasPrefix(s[at:], closing) {
			return s[start:at], at + len(closing)
		}
	}
	return "", 0
}

var (
	windowsPath = text.Pattern(`^[A-Za-z]:\\[^\\]`)
	// oddEscape matches the escapes that languages read in different ways.
	oddEscape = text.Pattern(`\\([uN]\{|u[dD][89a-fA-F])`)
)

// unescape keeps the backslash of an escape that it does not know, and all those of a
// Windows path, where \n opens a name. With asBytes, \xff is that byte and not a character.
func unescape(s string, asBytes bool) string {
	if !strings.Contains(s, `\`) || windowsPath().MatchString(s) {
		return strings.ToValidUTF8(s, "\ufffd")
	}
	var out strings.Builder
	for s != "" {
		if len(s) > 1 && s[0] == '\\' && (s[1] == '"' || s[1] == '\'') {
			s = s[1:]
		}
		r, multibyte, rest, err := strconv.UnquoteChar(s, 0)
		switch {
		case err == nil:
		case strings.HasPrefix(s, `\0`):
			r, rest = 0, s[2:]
		default:
			r, rest = '\\', s[1:]
		}
		if asBytes && !multibyte {
			out.WriteByte(byte(r))
		} else {
			out.WriteRune(r)
		}
		s = rest
	}
	return out.String()
}

// masked is s with each string, quotes and all, overwritten by double quotes,
// so that patterns see only the words around it. An apostrophe opens no string.
func masked(s string) string {
	if !strings.ContainsAny(s, `"'“‘`) {
		return s
	}
	out := []byte(s)
	letters := 0 // of the word just before
	for at := 0; at < len(s); {
		r, size := utf8.DecodeRuneInString(s[at:])
		prefixed := letters == 1 && (s[at-1] == 'r' || s[at-1] == 'b')
		if r == '"' || letters == 0 || prefixed {
			_, length := stringAt(s[at:])
			copy(out[at:], strings.Repeat(`"`, length))
			size = max(size, length)
		}
		if letters++; !unicode.IsLetter(r) && !unicode.IsDigit(r) {
			letters = 0
		}
		at += size
	}
	return string(out)
}
