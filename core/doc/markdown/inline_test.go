package markdown_test

import (
	"strings"
	"testing"
	"unicode"

	"redline/core/doc/markdown"
)

// drawStyles has a letter for the first style of each byte.
func drawStyles(src string) string {
	var out strings.Builder
	for _, style := range markdown.Inline(src) {
		letter := 0
		for letter < 9 && style&(1<<letter) == 0 {
			letter++
		}
		out.WriteByte("-besclthx."[letter])
	}
	return out.String()
}

func TestInline(t *testing.T) {
	for src, want := range map[string]string{
		"plain":           ".....",
		"**a** *b* ~~c~~": "--b--.-e-.--s--",
		"*a\nb*":          "-eee-",
		"``a*`b*``":       "--ccccc--",
		"[a](b) ![c](d)":  "-ltttt.--ltttt",
		"[a] [b][c] ![":   ".............",
		"<ab:c> <T>":      "-llll-.hhh",
		`\* \\* \a`:       "-x.-x....",
		"a\\\nb":          ".-x.",
		"(~5) or (~9)":    "............",
		"__init__ __A__":  ".........--b--",
		"2 * 3 ** `":      "..........",
		"     *indented*": "...............",
	} {
		if got := drawStyles(src); got != want {
			t.Errorf("%q\n got %s\nwant %s", src, got, want)
		}
	}
}

func TestInlineStylesPastItsLimitOnSigns(t *testing.T) {
	if got := drawStyles(strings.Repeat("*a* ", 1000)); got != strings.Repeat("-e-.", 1000) {
		t.Errorf("got %s", got)
	}
}

func FuzzInline(f *testing.F) {
	for _, seed := range []string{"**a** `b` [c](d) <e>", "~~~a~~ ![[b]](c\n)", "\\", "__a__\r*b*"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, src string) {
		styles := markdown.Inline(src)
		for i, r := range src {
			if styles[i]&markdown.Markup != 0 && (r > unicode.MaxASCII || !strings.ContainsRune("*_~`[!<>\\", r)) {
				t.Fatalf("%q at byte %d counts as markup", r, i)
			}
		}
	})
}
