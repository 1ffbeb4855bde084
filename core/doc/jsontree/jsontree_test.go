package jsontree_test

import (
	"slices"
	"strings"
	"testing"

	"redline/core/doc/jsontree"
	"redline/core/doc/text"
)

func TestMembersKeepTheirOrderAndPlace(t *testing.T) {
	const src = `{"isDone": true, "note": "a\n\u00e9 b", "isDone": false, "lines": [3, -1]} and more`
	root, err := new(jsontree.Decoder).Decode(src)
	if err != nil || src[root.End:] != " and more" {
		t.Fatal(root, err)
	}
	if got := root.Texts(); !slices.Equal(got, []string{"true", "a\né b", "false", "3; -1"}) || !root.Get("absent", "is_done").Is(true) {
		t.Errorf("got %q", got)
	}
	note := root.Get("note").Unescaped(&text.Source{Text: src})
	if at := note.Origin(strings.Index(note.Text, "b")); note.Text != "a\né b" || !strings.HasPrefix(src[at:], `b"`) {
		t.Errorf("%q ends with what came from %q", note.Text, src[at:])
	}
}

func TestABrokenValueEndsAtItsFault(t *testing.T) {
	const src = "{\"a\": 1,\n\"b\": oops}"
	if root, err := new(jsontree.Decoder).Decode(src); err == nil || !strings.Contains(src[:root.End], "\n") {
		t.Errorf("got %+v and %v", root, err)
	}
}
