package pin_test

import (
	"maps"
	"slices"
	"strings"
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

func TestACopyUnderAnotherNameIsKnownByWhatTheReviewSaysOfIt(t *testing.T) {
	const lockers = "# Lockers\n\n## Doors\n\nA brass hinge swings the oak panel past its rubber buffer.\n\n" +
		"## Codes\n\nA courier scans the barcode sticker beside the keypad.\n\n## Power\n\nMains.\n\n## Site\n\nIndoors.\n"
	const byLines = "- The brass hinge, oak panel and rubber buffer rattle (site.md:5).\n- A courier cannot reach the barcode sticker beside the keypad (site.md:9).\n"
	for review, want := range map[string]int{
		byLines: 0, strings.NewReplacer(":5", ":13", ":9", ":17").Replace(byLines): -1,
		"**Reviewed:** docs/site.md\n\n- Thin.": 0, "Reviewed against site.md\n\n- Thin.": -1, "- Review site.md:3 again.": -1,
	} {
		if finder, _ := files(t, "copy.md", lockers).For(review); finder.File("site.md") != want {
			t.Errorf("%q: site.md is file %d, want %d", review, finder.File("site.md"), want)
		}
	}
	if finder, _ := files(t, "spec.md", lockers).For("Reviewed: plan.md\n"); finder.File("plan.md") >= 0 {
		t.Error("a specification is taken for its plan")
	}
}

func TestLooserWaysToCiteAPlace(t *testing.T) {
	const plan = "# Lockers\n\n## Phase W-4: Doors\n\nEach door opens by itself once the right code has been typed twice.\n\n" +
		"A brass hinge swings the oak panel past its rubber buffer.\n\n## Battery backup\n\nIt lasts a day.\n\n## Site\n\nIndoors.\n"
	finder, _ := files(t, "plan.md", plan).For("")
	for prose, want := range map[string]string{
		"Phase W-4 is thin.": "## Phase W-4: Doors",
		`It says "a door opens by itself once the right code is typed".`:    "door opens by itself once the",
		"In Phase W-4 the brass hinge, oak panel and rubber buffer rattle.": "A brass hinge swings the oak panel past its rubber buffer.",
		"Battery backup is short: a storm may last longer.":                 "## Battery backup",
		"door.go:5 has a race, at line 5.":                                  "",
	} {
		if got := finder.Place(pin.Citation{Prose: prose}).Place.Of(plan); got != want {
			t.Errorf("%q is pinned to %q, want %q", prose, got, want)
		}
	}
}

func TestWeakEvidencePinsNothing(t *testing.T) {
	const plan = "# Lockers\n\n## Phase 1: Doors\n\nEach door opens by itself.\n\n## Phase 2: Sites\n\n- R1 Fit a site.\n\n" +
		"## Power\n\nA battery drives the solenoid during a blackout.\n\n" +
		"## Front\n\nA brass hinge swings the oak panel past its rubber buffer.\n\n## Back\n\nA brass hinge holds the oak panel on its rubber buffer.\n\n" +
		"## Logs\n\nCall `log_it`.\n\n## Alarms\n\nA siren calls `log_it` when a thief pries.\n"
	const battery = "A battery drives the solenoid during a blackout."
	finder, _ := files(t, "plan.md", plan).For("")
	type c = pin.Citation
	for _, tt := range []struct {
		cites pin.Citation
		want  string // how the pinned line starts
	}{
		{c{Prose: "The brass hinge, oak panel and rubber buffer rattle."}, ""},
		{c{Prose: "No battery drives a solenoid through a blackout, so Phase 2 will stall."}, battery},
		{c{Prose: "No battery drives a solenoid through a blackout, as line 5 shows."}, battery},
		{c{Prose: "R1 No battery drives a solenoid through a blackout."}, battery},
		{c{Prose: "Phase 2 needs a battery that drives a solenoid through a blackout."}, "## Phase 2"},
		{c{Prose: "No battery drives a solenoid through a blackout, against R1."}, "- R1"},
		{c{Prose: "`log_it` may wake a thief before the siren."}, "A siren"},
		{c{Prose: "It says \"each door\nopens by itself\", which is rash."}, "Each door"},
		{c{Prose: "Thin.", Headings: []string{" Phase 1: The doors\n"}}, "## Phase 1"},
		{c{Prose: "Thin.", Headings: []string{" Phase 1: Reading\n"}}, ""},
		{c{Prose: "Thin.", Headings: []string{" Due before Phase 1\n"}}, ""},
	} {
		got := ""
		if place := finder.Place(tt.cites).Place; !place.IsZero() {
			got = text.LineAt(plan, place.Start).Of(plan)
		}
		if !strings.HasPrefix(got, tt.want) || tt.want == "" && got != "" {
			t.Errorf("%+v is pinned to %q, want %q", tt.cites, got, tt.want)
		}
	}
}
