package syntax

import (
	"strings"
	"testing"

	"redline/tui/ui/theme"
)

func TestColours(t *testing.T) {
	for _, c := range []struct {
		language, code, at string
		want               theme.Ink
	}{
		{"go", "func f() {}", "func", theme.Keyword},
		{"main.rb", "x = 'é' # why", "why", theme.Comment},
		{"Makefile", "# why\n", "why", theme.Comment},
		{"python", "s = '\xff\xff'\r\nn = 42 + x\r\n", "42", theme.Number},
		{"diff", "-old\n+new\n", "new", theme.Good},
		{"no such language", "func f() {}", "func", 0},
		{"go", strings.Repeat(" ", MaxBlock) + "func", "func", 0},
	} {
		b := Of(c.language, c.code)
		b.Want()
		if got := b.Ink(strings.Index(c.code, c.at)); got != c.want {
			t.Errorf("%s: %q has ink %b, want %b", c.language, c.at, got, c.want)
		}
	}
}

func TestNothingWaitsForTheBackground(t *testing.T) {
	start, ready := make(chan struct{}), make(chan struct{}, 1)
	defer InBackground(start, func() { ready <- struct{}{} })()
	b := Of("go", "var waiting int")
	b.Want()
	if b.Ink(0) != 0 {
		t.Error("the block was coloured before the first frame")
	}
	close(start)
	<-ready
	if Of("go", "var waiting int").Ink(0) != theme.Keyword {
		t.Error("the block's colours were not kept")
	}
}
