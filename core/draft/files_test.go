package draft_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

// named parses pairs of a name and a text.
func named(t tester, pairs ...string) (all []*markdown.Doc) {
	for pair := range slices.Chunk(pairs, 2) {
		all = append(all, must(markdown.ParseFile(text.File{Name: pair[0], Text: pair[1]}))(t))
	}
	return all
}

func issue(body string) verdict.Point {
	return verdict.Point{Finding: finding.Finding{Kind: finding.Issue, Severity: finding.High, Body: body}}
}

func raising(name string, points ...verdict.Point) verdict.Verdict {
	return verdict.Verdict{Name: name, Status: finding.Revise, Stated: true, Points: points}
}

func where(all []*markdown.Doc, places ...finding.Location) string {
	var found []string
	for _, place := range places {
		line := 0
		if i := slices.IndexFunc(all, func(doc *markdown.Doc) bool { return doc.Name == place.File }); i >= 0 {
			line, _ = all[i].Lines.Range(place.Span)
		}
		found = append(found, fmt.Sprintf("%s:%d", filepath.Base(place.File), line))
	}
	return strings.Join(found, " ")
}

var spec = []string{
	"s/spec.md", "# Spec\n\n## 1. Rules\n\n- **FR-001**: A parcel waits three days.\n",
	"s/plan.md", "# Plan\n\n## 1. Store\n\nCodes are kept in memory.\n\n## 2. Power\n\nA battery drives the hinge motor during a blackout.\n",
	"s/02-tasks.md", "# Tasks\n\n- T001 Fit the doors.\n",
}

func TestAFindingGoesToItsFile(t *testing.T) {
	all := named(t, spec...)
	for _, tt := range []struct{ cites, body, want, cited string }{
		{"plan.md:L5", "It conflicts with FR-001.", "plan.md:5 spec.md:5", "plan.md:L5"},
		{"", "See `docs/plan.md#L5` and line 3 of 02-tasks.md.", "plan.md:5 02-tasks.md:3", "docs/plan.md#L5"},
		{"", "FR-001 is vague.", "spec.md:5", "FR-001"},
		{"", "T001 is too large.", "02-tasks.md:3", "T001"},
		{"", `"kept in memory" loses them.`, "plan.md:5", "kept in memory"},
		{"", "Section 1 of plan.md is thin.", "plan.md:3", "Section 1"},
		{"", "In the plan, section 1 is thin.", "plan.md:3", "section 1"},
		{"", "The battery cannot drive a hinge motor through a long blackout.", "plan.md:9", ""},
		{"", "Nobody owns spec.md or plan.md.", "spec.md:0 plan.md:0", "spec.md"},
		{"notes.md:L3", "Section 1 is thin.", ".:0", "notes.md:L3"},
		{"", "door.go:3 is wrong, as is `door.go` at line 5.", ".:0", ""},
		{"", "Line 3 is wrong.", ".:0", ""},
	} {
		point := issue(tt.body)
		point.Cites = tt.cites
		f := draft.Place(all, raising("v.md"), point)[0]
		if got := where(all, append([]finding.Location{f.Place}, f.Also...)...); got != tt.want || f.Origin().Cited != tt.cited || f.ID == "" {
			t.Errorf("%q is at %s, cited as %q; want %s and %q", tt.body, got, f.Origin().Cited, tt.want, tt.cited)
		}
	}
}

func TestALineOfAnotherFilePinsNothing(t *testing.T) {
	const src = "# Locker doors\n\nThey open.\n"
	for _, tt := range []struct {
		name, cited string
		line        int
	}{{"spec.md", "plan.md", 0}, {"spec.md", "a/Spec.md", 3}, {"standard input", "plan.md", 3}, {"copy.md", "locker-doors.md", 3}} {
		inProse, inField := issue("See "+tt.cited+":3."), issue("Wrong.")
		inProse.Line = 3
		inField.File, inField.Line, inField.Pinned = tt.cited, 3, true
		v := raising("v.md", inProse, inField)
		v.Text = inProse.Body
		all := named(t, tt.name, src)
		for _, f := range must(draft.Gather(all, v))(t).Findings {
			if line, _ := all[0].Lines.Range(f.Place.Span); line != tt.line {
				t.Errorf("%+v: %q is at line %d", tt, f.Body, line)
			}
		}
	}
}

func TestTheHeadingAboveAFindingNamesItsPlace(t *testing.T) {
	all := named(t, spec...)
	point := issue("Too thin.")
	v := raising("v.md")
	v.Text = "# Review\n\n## plan.md\n\n### Section 2\n\n- Too thin.\n"
	point.Origins = []finding.Origin{{Extent: text.Span{Start: strings.Index(v.Text, "- Too"), End: len(v.Text)}}}
	if got := where(all, draft.Place(all, v, point)[0].Place); got != "plan.md:7" {
		t.Errorf("got %s", got)
	}
}

func TestCitedFilesThatTheReviewLacksAreListed(t *testing.T) {
	v := raising("s/v.md")
	v.Text = "v.md covers plan.md, `api/model.md:4`, notes.md and notes.md, but not *.md, door.go or https://example.com/a.md."
	if got := must(draft.Gather(named(t, spec...), v))(t).Missing; !slices.Equal(got, []string{"api/model.md", "notes.md"}) {
		t.Errorf("got %q", got)
	}
}

func TestAReplacementGoesToTheFileThatHoldsItsText(t *testing.T) {
	all := named(t, spec...)
	for _, tt := range []struct {
		r    verdict.Replacement
		want string
	}{
		{verdict.Replacement{Old: "in memory", New: "on disk"}, "s/plan.md"},
		{verdict.Replacement{Old: "## 1.", New: "## One.", File: "b/spec.md"}, "s/spec.md"},
		{verdict.Replacement{Old: "## 1.", New: "## One."}, ""},
		{verdict.Replacement{Old: "in memory", New: "on disk", File: "notes.md"}, ""},
	} {
		point := issue("Reword.")
		point.Replacements = []verdict.Replacement{tt.r}
		g := must(draft.Gather(all, raising("v.md", point)))(t)
		if got := strings.Join(slices.Collect(maps.Keys(g.Findings[0].Fix.Edits)), ""); got != tt.want || (g.Unplaced == 1) != (got == "") {
			t.Errorf("%+v changes %q, with %d unplaced", tt.r, got, g.Unplaced)
		}
	}
}

func TestAPinStaysWhenWhatItAsksForIsAdded(t *testing.T) {
	const src = "# Doors\n\nCall `open_door` once.\n\n## Tests\n\n| ID | Case |\n|-|-|\n| 010 | Opens |\n"
	for _, body := range []string{"`open_door` can hang. Test it (e.g., T020).", "`open_door` can hang. Add a test T020."} {
		before := gather(t, src, raising("v.md", issue(body))).Findings[0]
		after := gather(t, src+"| 020 | Hangs |\n", raising("v.md", issue(body))).Findings[0]
		if before.Place.Of(src) != "open_door" || after.Place != before.Place {
			t.Errorf("%q moves from %v to %v", body, before.Place, after.Place)
		}
	}
}

func TestAnApprovalIsStatedOnlyIfEveryVerdictStatesIt(t *testing.T) {
	inferred := answering()
	inferred.Stated = false
	if gather(t, "# T\n", answering(), inferred).Stated || !gather(t, "# T\n", inferred, raising("v.md")).Stated {
		t.Error("an inferred approval counts, or hides a stated refusal")
	}
}

func TestAFindingDoesNotStandUnderTheOneBeforeIt(t *testing.T) {
	const review = "# Review\n\n### On plan.md\n\nThin.\n\n### No owner\n\nName one.\n"
	point := issue("No owner: Name one.")
	point.Origins = []finding.Origin{{Extent: text.Span{Start: strings.Index(review, "### No"), End: len(review)}}}
	v := raising("v.md")
	v.Text = review
	if f := draft.Place(named(t, spec...), v, point)[0]; !f.Place.IsZero() {
		t.Errorf("pinned to %+v", f.Place)
	}
}
