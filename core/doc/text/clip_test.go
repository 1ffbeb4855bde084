package text_test

import (
	"testing"

	"redline/core/doc/text"
)

func TestClipCountsBytes(t *testing.T) {
	if short, cut := text.Clip("ab", 5), text.Clip("éa", 2); short != "ab" || cut != "é" {
		t.Errorf("got %q and %q", short, cut)
	}
}

func TestAPatternIsCompiledOnceAndOnlyWhenUsed(t *testing.T) {
	text.Pattern("(") // would panic if it were compiled now
	digits := text.Pattern(`\d+`)
	if first := digits(); first.FindString("a42") != "42" || digits() != first {
		t.Error("the pattern does not match, or is compiled again")
	}
}
