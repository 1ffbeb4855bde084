package text

import (
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func TestCarryingASpan(t *testing.T) {
	const src = "one two three"
	two := Span{4, 7}
	for name, c := range map[string]struct {
		edit    Edit
		want    string
		touches bool
	}{
		"an edit before it":       {edit(0, 3, "1"), "two", false},
		"an edit after it":        {edit(8, 13, "3"), "two", false},
		"an insertion at start":   {Insert(4, "++"), "two", false},
		"an insertion at end":     {Insert(7, "++"), "two", false},
		"an insertion inside":     {Insert(5, "++"), "t++wo", true},
		"an edit across its edge": {edit(2, 5, "++"), "++wo", true},
		"its deletion":            {edit(3, 8, ""), "", true},
	} {
		edits := []Edit{c.edit}
		carrier := Through(edits)
		if got := carrier.Span(two).Of(applied(t, src, edits)); got != c.want || carrier.Touches(two) != c.touches {
			t.Errorf("%s: got %q, touched %v", name, got, carrier.Touches(two))
		}
	}
}

func TestAnUntouchedSpanKeepsItsText(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := anyText().Draw(t, "src")
		edits, span := drawEdits(t, src), drawSpan(t, src)
		carrier := Through(edits)
		touched := slices.ContainsFunc(edits, func(e Edit) bool { return e.Overlaps(span) })
		got := carrier.Span(span).Of(applied(t, src, edits))
		if carrier.Touches(span) != touched || !touched && got != span.Of(src) {
			t.Fatalf("got %q, touched %v", got, carrier.Touches(span))
		}
	})
}

func TestSurvivorsAreTheBytesThatNoEditReplaced(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := anyText().Draw(t, "src")
		edits, span := drawEdits(t, src), drawSpan(t, src)
		var want, got []byte
		for at := span.Start; at < span.End; at++ {
			if !slices.ContainsFunc(edits, func(e Edit) bool { return e.Start <= at && at < e.End }) {
				want = append(want, src[at])
			}
		}
		for _, part := range Through(edits).Survivors(span) {
			got = append(got, part.Of(applied(t, src, edits))...)
		}
		if !slices.Equal(got, want) {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestACarriedFixLandsAsIfMadeTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := anyText().Draw(t, "src")
		edits, fix := drawEdits(t, src), []Edit{{drawSpan(t, src), "FIX"}}
		together := append(slices.Clone(edits), fix...)
		slices.SortStableFunc(together, func(a, b Edit) int { return a.Compare(b.Span) })
		want, clash := Apply(src, together)
		carried, ok := Through(edits).Edits(fix)
		if ok != (clash == nil) {
			t.Fatalf("carried: %v, but together: %v", ok, clash)
		}
		if got := applied(t, applied(t, src, edits), carried); ok && got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}
