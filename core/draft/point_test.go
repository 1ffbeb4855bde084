package draft_test

import (
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/draft"
	"redline/core/verdict"
)

func TestTheLinesThatAReviewCites(t *testing.T) {
	doc := parse(t, strings.Repeat("- Some words.\n", 50))
	for review, want := range map[string][2]int{
		"- [P1] Too slow — plan.md:13-15":      {13, 15},
		"- [P1] Too slow — docs/plan.md#L7-L9": {7, 9},
		"**BUG (lines 3 to 5):** Too slow.":    {3, 5},
		"## Nits\n`12-14`: **Too slow.**":      {12, 14},
		"## Issues\n### C1. Slow\nLines: 8":    {8, 8},
		"- [P1] Too slow at `cache.go:38`":     {},
		"- [P1] Line 40 of cache.go is slow":   {},
		"- [P1] The L2 cache is slow":          {},
	} {
		v := must(verdict.Read("v.md", review))(t)
		var got [2]int
		if place := must(draft.Gather([]*markdown.Doc{doc}, v))(t).Findings[0].Place; !place.Span.IsZero() {
			got[0], got[1] = doc.Lines.Range(place.Span)
		}
		if got != want {
			t.Errorf("%q is pinned to lines %v, want %v", review, got, want)
		}
	}
}
