package text_test

import (
	"testing"

	"redline/core/doc/text"
)

func TestShortForms(t *testing.T) {
	for _, c := range [][2]string{
		{text.Head("漢字 and more", 2), "漢字"},
		{text.Head("a\xffb", 2), "a\xff"},
		{text.Head("short", 5), "short"},
		{text.FirstLine("\r\n  first \r\nsecond"), "first"},
		{text.Count(0, "edit"), "0 edits"},
		{text.Count(1, "edit"), "1 edit"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
