package text

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

// TestMain seeds the property tests; -rapid.seed on the command line still wins.
func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

// anyText is made of few pieces, so that two texts have much in common.
func anyText() *rapid.Generator[string] {
	pieces := rapid.SampledFrom([]string{"cat", "dog", "é", "語", " ", " ", ".", "\n", "\n", "\r\n", "\r", "\xff", "\xfe", "-- "})
	return rapid.Map(rapid.SliceOfN(pieces, 0, 60), func(s []string) string { return strings.Join(s, "") })
}

func drawSpan(t *rapid.T, src string) Span {
	start := rapid.IntRange(0, len(src)).Draw(t, "start")
	return Span{Start: start, End: rapid.IntRange(start, len(src)).Draw(t, "end")}
}

func drawEdits(t *rapid.T, src string) []Edit {
	cuts := rapid.SliceOfN(rapid.IntRange(0, len(src)), 0, 10).Draw(t, "cuts")
	slices.Sort(cuts)
	var edits []Edit
	for ; len(cuts) >= 2; cuts = cuts[2:] {
		edits = append(edits, edit(cuts[0], cuts[1], anyText().Draw(t, "new")))
	}
	return edits
}

func edit(start, end int, added string) Edit { return Edit{Span{start, end}, added} }

func applied(t interface{ Fatalf(string, ...any) }, src string, edits []Edit) string {
	out, err := Apply(src, edits)
	if err != nil {
		t.Fatalf("Apply(%q, %v): %v", src, edits, err)
	}
	return out
}

func TestSpansThatOnlyMeetDoNotOverlap(t *testing.T) {
	s := Span{2, 5}
	for _, c := range []struct {
		other              Span
		overlaps, contains bool
	}{
		{Span{0, 2}, false, false}, {Span{5, 7}, false, false}, {Span{4, 7}, true, false}, {Span{0, 9}, true, false},
		{s, true, true}, {At(3), true, true}, {At(2), false, true}, {At(5), false, true},
	} {
		if s.Overlaps(c.other) != c.overlaps || c.other.Overlaps(s) != c.overlaps || s.Contains(c.other) != c.contains {
			t.Errorf("%v and %v: want overlaps %v, contains %v", s, c.other, c.overlaps, c.contains)
		}
	}
}

func TestApplyCountsFromTheOriginalText(t *testing.T) {
	edits := []Edit{Insert(0, "> "), edit(0, 3, "a single"), edit(3, 7, ""), Insert(13, "!"), Insert(13, "?")}
	if got := applied(t, "one two three", edits); got != "> a single three!?" {
		t.Errorf("got %q", got)
	}
}

func TestApplyRefusesEditsThatDoNotFit(t *testing.T) {
	for name, c := range map[string]struct {
		edits []Edit
		want  string
	}{
		"before the text": {[]Edit{edit(-1, 1, "")}, "outside"},
		"after the text":  {[]Edit{edit(2, 6, "")}, "outside"},
		"backwards":       {[]Edit{edit(3, 2, "")}, "outside"},
		"overlapping":     {[]Edit{edit(0, 3, ""), edit(2, 4, "")}, "overlap"},
		"out of order":    {[]Edit{edit(3, 4, ""), edit(0, 1, "")}, "overlap"},
	} {
		if _, err := Apply("hello", c.edits); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", name, err, c.want)
		}
	}
}

func TestMergeLandsASharedEditOnce(t *testing.T) {
	heading := Insert(2, "# H\n")
	merged, err := Merge([]Edit{heading, Insert(2, "one\n")}, []Edit{heading, Insert(2, "two\n")}, []Edit{edit(0, 1, "A")})
	if got := applied(t, "a\n", merged); err != nil || got != "A\n# H\none\ntwo\n" {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestMergeRefusesFixesThatClash(t *testing.T) {
	if _, err := Merge([]Edit{edit(0, 4, "x")}, []Edit{Insert(2, "y")}); !errors.Is(err, ErrOverlap) {
		t.Errorf("got %v", err)
	}
}

func TestInvertUndoesAnyEdits(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src := anyText().Draw(t, "src")
		edits := drawEdits(t, src)
		if got := applied(t, applied(t, src, edits), Invert(src, edits)); got != src {
			t.Fatalf("got %q", got)
		}
	})
}

func TestEditsSurviveJSONByteForByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		edits := drawEdits(t, "some text")
		data, err := json.Marshal(edits)
		var back []Edit
		if err := errors.Join(err, json.Unmarshal(data, &back)); err != nil || !slices.Equal(back, edits) {
			t.Fatalf("%s came back as %v, %v", data, back, err)
		}
	})
	if err := json.Unmarshal([]byte(`{"start": "one"}`), new(Edit)); err == nil {
		t.Error("a damaged edit was read")
	}
}
