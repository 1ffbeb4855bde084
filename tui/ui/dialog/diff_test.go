package dialog

import (
	"strings"
	"testing"

	"redline/core/doc/text"
)

func TestOnlyTheChangedWordsOfARewordedLineStandOut(t *testing.T) {
	for _, c := range []struct{ name, before, after, want string }{
		{"a word", "Keep three copies.\n", "Keep five copies.\n", "-.....three........\n+.....five........\n"},
		{"two lines", "a is one\r\nb is two\r\n", "a is six\r\nb is ten\r\n", "-.....one\r\n-.....two\r\n+.....six\r\n+.....ten\r\n"},
		{"lines that do not pair", "a is one\n", "a is six\nb is ten\n", "-a is one\n+a is six\n+b is ten\n"},
	} {
		patch := text.Unified("a.md", c.before, c.after)
		shown := []byte(patch)
		for _, span := range keptWords(patch) {
			copy(shown[span.Start:], strings.Repeat(".", span.Len()))
		}
		head, got, _ := strings.Cut(string(shown), "@@\n")
		if got != c.want || !strings.HasPrefix(patch, head) {
			t.Errorf("%s: got %q, want it to end in %q", c.name, shown, c.want)
		}
	}
}
