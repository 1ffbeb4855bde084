package track_test

import (
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
)

func TestChangesLineWith(t *testing.T) {
	sheet := track.Sheet{Text: "one\ntwo three four\nfive", Changes: []track.Change{{Span: text.Span{Start: 8, End: 13}, Before: "three", After: "new"}}}
	for part, want := range map[string]bool{"one": false, "two": true, "three": true, "new": true, "four": true, "five": false} {
		if got := sheet.ChangesLineWith(part); got != want {
			t.Errorf("%q: got %v", part, got)
		}
	}
}

func TestOnlyBothSidesOfAReplacementReplace(t *testing.T) {
	const src = "one two"
	changes := []track.Change{{Span: text.Span{End: 3}, Before: "one", After: "1"}, {Span: text.At(7), After: " three"}}
	woven := track.Weave(src, text.Span{End: len(src)}, changes, track.Marked)
	for i, piece := range woven.Pieces {
		words := piece.Of(woven.Text)
		if got := woven.Replaces(i); got != (words == "one" || words == "1") {
			t.Errorf("%q: got %v", words, got)
		}
	}
}
