package text

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Head is the first n characters of s.
func Head(s string, n int) string {
	for at := range s {
		if n--; n < 0 {
			return s[:at]
		}
	}
	return s
}

// Shorten is the first n characters of s, with an ellipsis if there were more.
func Shorten(s string, n int) string {
	if head := Head(s, n); head != s {
		return head + "…"
	}
	return s
}

// Clip is the first n bytes of s. It bounds a search at no cost, but may cut a
// character in two, so use Head for what is shown.
func Clip(s string, n int) string { return s[:min(len(s), n)] }

// Pattern compiles a regular expression when it is first used, not at start-up.
func Pattern(expr string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expr) })
}

// FirstLine is the first line of s that is not blank, without the space around it.
func FirstLine(s string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(s), "\n")
	return strings.TrimSpace(line)
}

// ContainsFold reports whether s holds some ASCII words in any case. They are given in lower case, and start with a letter.
func ContainsFold(s, lower string) bool {
	for at := 0; at+len(lower) <= len(s); at++ {
		if s[at]|0x20 == lower[0] && strings.EqualFold(s[at:at+len(lower)], lower) {
			return true
		}
	}
	return false
}

// Count gives "1 thing" or "2 things".
func Count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

// Excerpt is the start of s in quotation marks, for a message.
func Excerpt(s string) string {
	const longest = 60
	s = VisibleLine(s)
	if head := Head(s, longest); head != s {
		s = strings.TrimSpace(head) + "..."
	}
	return `"` + s + `"`
}
