package patch_test

import (
	"testing"

	"redline/core/doc/patch"
	"redline/core/doc/text"
)

func TestHunksReadWhatUnifiedWrites(t *testing.T) {
	const before, after = "a\nb\nc\n", "a\nB\nc\n"
	diff := text.Unified("my plan.md", before, after)
	hunks := patch.Hunks(diff, false)
	if !patch.Is(diff) || len(hunks) != 1 {
		t.Fatalf("%q gives %+v", diff, hunks)
	}
	old, changed := patch.Sides(hunks[0].Lines)
	first, last := hunks[0].Changed()
	if h := hunks[0]; old+"\n" != before || changed+"\n" != after || h.File != "my plan.md" || h.Line != 1 || first != 1 || last != 2 {
		t.Errorf("got %+v, which changes lines %d to %d", h, first, last)
	}
}
