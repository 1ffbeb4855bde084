package pin_test

import (
	"maps"
	"slices"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/verdict/pin"
)

func files(t *testing.T, pairs ...string) *pin.Files {
	var indexes []*pin.Index
	for pair := range slices.Chunk(pairs, 2) {
		doc, err := markdown.ParseFile(text.File{Name: pair[0], Text: pair[1]})
		if err != nil {
			t.Fatal(err)
		}
		indexes = append(indexes, pin.New(doc))
	}
	return pin.NewFiles(indexes...)
}

func TestTheWaysToNameAFile(t *testing.T) {
	const steps = "## Step 1\n\nFit it.\n\n## Step 2\n\nTest it.\n"
	all := files(t, "01-01-PLAN.md", steps, "01-02-PLAN.md", steps, "a/notes.md", steps, "b/notes.md", steps)
	finder, missing := all.For("See notes.md, b/notes.md and gone.md.")
	if !slices.Equal(missing, []string{"notes.md", "gone.md"}) {
		t.Errorf("missing: %q", missing)
	}
	type c = pin.Citation
	for _, tt := range []struct {
		cites      pin.Citation
		file, line string
	}{
		{c{Prose: "In Plan 02, step 2 is thin."}, "01-02-PLAN.md", "## Step 2"},
		{c{Prose: "01-02 has a thin step 1."}, "01-02-PLAN.md", "## Step 1"},
		{c{Prose: `x\b\notes.md (lines 3-4) is thin.`}, "b/notes.md", "Fit it.\n"},
		{c{File: "a/notes.md", Line: 7}, "a/notes.md", "Test it."},
		{c{Prose: "Thin.", Headings: []string{"Step 2", "01-01-PLAN.md"}}, "01-01-PLAN.md", "## Step 2"},
		{c{Prose: "01-01-PLAN.md has no owner."}, "01-01-PLAN.md", ""},
		{c{Prose: "gone.md:3 and step 1 are thin."}, "", ""},
		{c{File: "gone.md", Line: 3}, "", ""},
	} {
		if got := finder.Place(tt.cites).Place; got.File != tt.file || got.Of(steps) != tt.line {
			t.Errorf("%+v is pinned to %q in %q", tt.cites, got.Of(steps), got.File)
		}
	}
}

func TestATextWithoutANameIsTheFileThatItsReviewCitesMost(t *testing.T) {
	finder, missing := files(t, "", "One.\nTwo.\n").For("notes.md, plan.md:2 and plan.md")
	if finder.File("docs/plan.md") != 0 || !slices.Equal(missing, []string{"notes.md"}) {
		t.Errorf("missing: %q", missing)
	}
}

func TestWhatTheFilesHold(t *testing.T) {
	all := files(t, "a.md", "Doors open.\nA door shuts.\n")
	if got := maps.Collect(all.Vocabulary()); !maps.Equal(got, map[string]int{"door": 2, "open": 1, "shut": 1}) || !all.Uses("shut") || all.Uses("lock") {
		t.Errorf("got %v", got)
	}
	if _, x := index(t, plan); !x.Holds("Three days") || x.Holds("called flimsy") {
		t.Error("a phrase is missed, or found in the review log")
	}
}
