package draft_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

// awkward is text that a reviewer's words are pieced together from.
var awkward = []string{"so", "no", " ", "\n", "\n\n", "**", "`", "```", "~~", "# ", "- ", "> ", "---", "<!--", "<div>", "{++", "++}", "|", "é", "[ ] ", "    ", "1. "}

// pair draws a draft and an approving verdict on it.
func pair(t *rapid.T) (string, verdict.Verdict, applyOptions) {
	words := rapid.Map(rapid.SliceOfN(rapid.SampledFrom(awkward), 0, 6), func(parts []string) string { return strings.Join(parts, "") })
	v, questions := answering(), asking
	for i := range rapid.IntRange(0, 4).Draw(t, "questions") {
		questions += fmt.Sprintf(rapid.SampledFrom([]string{"- [ ] Ship n%d?\n", "- Ship\n  n%d?\n", "- [X] Ship n%d?\n", "1. Ship n%d?\n"}).Draw(t, "form"), i)
		if rapid.Bool().Draw(t, "answered") {
			v.Answers = append(v.Answers, verdict.Answer{Question: fmt.Sprintf("Ship n%d?", i), Text: words.Draw(t, "answer")})
		}
	}
	for i := range rapid.IntRange(0, 4).Draw(t, "suggestions") {
		cites := rapid.SampledFrom([]string{"", "Section 1", "Section 2", "Open Questions"}).Draw(t, "cites")
		body := words.Draw(t, "before") + fmt.Sprintf(" idea%d ", i) + words.Draw(t, "after")
		v.Points = append(v.Points, verdict.Point{Finding: finding.Finding{Kind: finding.Suggestion, Body: body}, Cites: cites})
	}
	parts := rapid.Permutation([]string{questions, "## 1. A\n\nText.\n", "## 2. B\n\n```\n- [ ] Ship n0?\n```\n", "## Review Log\n", heading + "- Old.\n"}).Draw(t, "parts")
	src := "# T\n" + strings.Join(parts[:rapid.IntRange(1, len(parts)).Draw(t, "kept")], rapid.SampledFrom([]string{"", "\n", "\n---\n\n"}).Draw(t, "gap"))
	if rapid.Bool().Draw(t, "unended") {
		src = strings.TrimRight(src, "\n")
	}
	src = text.WithLineEnd(src, rapid.SampledFrom([]string{"\n", "\r\n"}).Draw(t, "eol"))
	return src, v, applyOptions{Options: draft.Options{Inline: rapid.Bool().Draw(t, "inline")}}
}

// outline is the draft's own headings, wherever they stand.
func outline(doc *markdown.Doc) []string {
	var titles []string
	for b := range markdown.Walk(doc.Blocks) {
		if title := doc.Content(b); b.Kind == markdown.Heading && title != "Reviewer Suggestions" {
			titles = append(titles, title)
		}
	}
	return titles
}

func TestAcceptingEverythingIsApplyAndCanBeUndone(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, v, options := pair(t)
		findings, planner := gather(t, src, v).Findings, draft.NewPlanner(docs(t, src), options.Options)
		fixes := make([][]text.Edit, len(findings))
		for _, f := range rapid.Permutation(findings).Draw(t, "order") {
			fixes[slices.IndexFunc(findings, func(other finding.Finding) bool { return other.ID == f.ID })] = planner.Plan(f)[""]
		}
		got := edited(t, src, fixes...)
		if want := apply(t, src, options, v).Text; got != want {
			t.Fatalf("accepting gives\n%q\napply gives\n%q", got, want)
		}
		if back := edited(t, got, text.Invert(src, must(text.Merge(fixes...))(t))); back != src {
			t.Fatalf("undoing gives %q", back)
		}
	})
}

func TestApplyingKeepsTheStructureAndIsIdempotent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		src, v, options := pair(t)
		once := apply(t, src, options, v).Text
		if twice := apply(t, once, options, v).Text; twice != once {
			t.Fatalf("once\n%q\ntwice\n%q", once, twice)
		}
		if !slices.Equal(outline(parse(t, src)), outline(parse(t, once))) || once != text.WithLineEnd(once, text.LineEnd(src)) {
			t.Fatalf("the headings or line ends changed:\n%q", once)
		}
	})
}

func TestLandingOneAtATimeInAnyOrderGivesTheSameLines(t *testing.T) {
	lines := func(s string) []string {
		return slices.Sorted(strings.FieldsFuncSeq(s, func(r rune) bool { return r == '\r' || r == '\n' }))
	}
	rapid.Check(t, func(t *rapid.T) {
		src, v, options := pair(t)
		got := src
		for _, chosen := range rapid.Permutation(gather(t, src, v).Findings).Draw(t, "order") {
			findings := gather(t, got, v).Findings
			i := slices.IndexFunc(findings, func(f finding.Finding) bool { return f.ID == chosen.ID })
			if i < 0 {
				t.Fatalf("%q lost its id in\n%q", chosen.Text(), got)
			}
			got = edited(t, got, draft.NewPlanner(docs(t, got), options.Options).Plan(findings[i])[""])
		}
		if want := apply(t, src, options, v).Text; !slices.Equal(lines(got), lines(want)) || apply(t, got, options, v).Text != got {
			t.Fatalf("one at a time\n%q\nat once\n%q", got, want)
		}
	})
}

func FuzzApply(f *testing.F) {
	f.Add(lockers, approval, false)
	f.Add(asking+"- Ship?", `{"verdict":"APPROVED","suggestions":["RESOLVED Q1: No.","Trim the Open Questions."]}`, true)
	f.Add("a {~~b~>c~~}\r\n```", "Verdict: APPROVED\n\n## Nits\n- Reword\n  Current: \"a\"\n  Proposed: \"d\"\n", true)
	f.Fuzz(func(t *testing.T, src, review string, inline bool) {
		_, err := markdown.Parse(src)
		v, verdictErr := verdict.Read("v.md", review)
		if err != nil || verdictErr != nil {
			return
		}
		v.Status, v.Stated = finding.Approved, true
		options := applyOptions{Options: draft.Options{Inline: inline}, Finalize: true, Date: today}
		once := apply(t, src, options, v).Text
		// Replacing text can bring new questions and marks to light.
		if slices.ContainsFunc(gather(t, src, v).Findings, func(f finding.Finding) bool { return len(f.Fix.Edits[""]) > 0 }) {
			return
		}
		if twice := apply(t, once, options, v).Text; twice != once {
			t.Errorf("once\n%q\ntwice\n%q", once, twice)
		}
	})
}
