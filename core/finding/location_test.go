package finding

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"testing"

	"redline/core/doc/text"
)

func TestFindingsAreOrderedByFileThenOffset(t *testing.T) {
	at := func(id, file string, offset int) Finding {
		return Finding{ID: id, Place: Location{File: file, Span: text.At(offset)}}
	}
	all := []Finding{at("review", "", 0), at("all of a", "a", 0), at("a9", "a", 9), at("a2", "a", 2), at("z5", "z", 5)}
	Sort(all, "z", "a")
	if got := ids(all...); !slices.Equal(got, []string{"z5", "a2", "a9", "all of a", "review"}) {
		t.Errorf("got %q", got)
	}
	if !all[4].Place.IsZero() || all[3].Place.IsZero() {
		t.Error("a whole file is taken for the whole review")
	}
}

func TestWhoRaisedAFinding(t *testing.T) {
	f := Finding{Origins: []Origin{{Name: "a.md"}, {Name: "b.md", Critic: "ana"}, {Name: "c.md", Critic: "ana"}}}
	if f.Origin().Name != "a.md" || !slices.Equal(f.Critics(), []string{"ana"}) || !slices.Equal(f.Raisers(), []string{"a.md", "ana"}) {
		t.Errorf("got %v, %q and %q", f.Origin(), f.Critics(), f.Raisers())
	}
	if (Finding{}).Origin() != (Origin{}) || f.IsOwnCheck() || EditsIn("a.md") != nil {
		t.Error("something comes of nothing")
	}
}

func TestSortKeepsTheOrderOfEqualPlaces(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	for size := range 50 {
		all := make([]Finding, size)
		for n := range all {
			all[n] = Finding{ID: strconv.Itoa(n), Place: Location{Span: text.At(1 + random.IntN(8))}}
		}
		want := slices.SortedStableFunc(slices.Values(all), func(a, b Finding) int { return a.Place.Start - b.Place.Start })
		Sort(all)
		if !slices.Equal(ids(all...), ids(want...)) {
			t.Fatalf("got %q, want %q", ids(all...), ids(want...))
		}
	}
}
