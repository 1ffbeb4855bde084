package text

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Visible makes s safe to print on a terminal. Control characters, invisible
// formatting and bytes that are not UTF-8 become escapes such as \x1b; tabs
// and line ends stay, with CRLF as a plain line end.
func Visible(s string) string {
	first := plainLen(s)
	if !strings.ContainsFunc(s[first:], Hidden) {
		return s
	}
	var out strings.Builder
	out.WriteString(s[:first])
	for s = s[first:]; s != ""; {
		r, n := utf8.DecodeRuneInString(s)
		switch {
		case strings.HasPrefix(s, "\r\n"):
		case !Hidden(r) || r == utf8.RuneError && n > 1:
			out.WriteString(s[:n])
		case n == 1:
			fmt.Fprintf(&out, `\x%02x`, s[0])
		case r > 0xffff:
			fmt.Fprintf(&out, `\U%08x`, r)
		default:
			fmt.Fprintf(&out, `\u%04x`, r)
		}
		s = s[n:]
	}
	return out.String()
}

// VisibleLine is Visible for a place that holds one line: each run of white
// space becomes one space.
func VisibleLine(s string) string {
	if plainLen(s) == len(s) && !strings.Contains(s, "  ") {
		return strings.TrimSpace(s)
	}
	return strings.Join(strings.Fields(Visible(s)), " ")
}

// plainLen is how many bytes at the start of s are printable ASCII.
func plainLen(s string) (n int) {
	for n < len(s) && ' ' <= s[n] && s[n] <= '~' {
		n++
	}
	return n
}

// Hidden reports whether a character would act on a terminal, or take no room
// on it, instead of being shown. The joiners that emoji and scripts need are not.
func Hidden(r rune) bool {
	if r < 0x7f {
		return r < ' ' && r != '\n' && r != '\t'
	}
	const nonJoiner, joiner = 0x200c, 0x200d
	return r == utf8.RuneError || r != nonJoiner && r != joiner && unicode.In(r, unicode.Cc, unicode.Cf, unicode.Zl, unicode.Zp)
}
