package text

import (
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"
)

var shown = map[string]string{
	"plain\té 語\n":     "plain\té 語\n",
	"a\r\nb\rc":        "a\nb\\x0dc",
	"\x1b]0;title\a":   `\x1b]0;title\x07`,
	"\x7f\u009b2J":     `\x7f\u009b2J`,
	"\u202eexe\u200b":  `\u202eexe\u200b`,
	"tag\U000e0041":    `tag\U000e0041`,
	"caf\xe9 \ufffd":   `caf\xe9 ` + "\ufffd",
	"👩\u200d💻 a\u200c": "👩\u200d💻 a\u200c",
}

func TestVisibleEscapesWhatATerminalWouldObeyOrHide(t *testing.T) {
	for raw, want := range shown {
		if got := Visible(raw); got != want {
			t.Errorf("%q: got %q, want %q", raw, got, want)
		}
	}
	if got := VisibleLine(" a\r\n\tb\x1b "); got != `a b\x1b` {
		t.Errorf("on one line: got %q", got)
	}
}

func FuzzVisible(f *testing.F) {
	for raw := range shown {
		f.Add(raw)
	}
	f.Fuzz(func(t *testing.T, raw string) {
		got := Visible(raw)
		live := strings.ContainsFunc(got, func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' })
		if live || !utf8.ValidString(got) || Visible(got) != got {
			t.Errorf("got %q", got)
		}
	})
}
