package text_test

import (
	"strings"
	"testing"

	"redline/core/doc/text"
)

func TestASourceKnowsWhereItsBytesCameFrom(t *testing.T) {
	const written = "\ufeffone\r\n\x1b[1mtwo\x1b[0m\x00\x00 <b>three</b>"
	plain := (&text.Source{Text: written}).Plain()
	tag := strings.Index(plain.Text, "<b>")
	last := plain.Rewrite([]text.Edit{{Span: text.Span{Start: tag, End: tag + 3}, New: "**"}}).Slice(4, 15)
	if last.Text != "two **three" {
		t.Fatalf("got %q", last.Text)
	}
	for word, was := range map[string]string{"two": "two", "**": "<b>", "*three": "<b>", "three": "three"} {
		if got := last.Origin(strings.Index(last.Text, word)); got != strings.Index(written, was) {
			t.Errorf("%q came from %q", word, written[got:])
		}
	}
}
