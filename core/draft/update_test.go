package draft_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

const heading = "## Reviewer Suggestions\n\n"

var inline = applyOptions{Options: draft.Options{Inline: true}}

func TestWhereSuggestionsGo(t *testing.T) {
	const added = heading + "- One\n- Two\n"
	for before, want := range map[string]string{
		"# T\n":                                   "# T\n\n" + added,
		"# T\nText":                               "# T\nText\n\n" + strings.TrimSpace(added),
		"# T\n\n## Appendix C: Review Log\n":      "# T\n\n" + added + "\n## Appendix C: Review Log\n",
		"# T\nREVIEW LOG\n---\n":                  "# T\n\n" + heading + "- One\n\n- Two\n\nREVIEW LOG\n---\n",
		"# T\n\n## Parse the review log\n":        "# T\n\n## Parse the review log\n\n" + added,
		"```\n" + heading + "- One\n```\n":        "```\n" + heading + "- One\n```\n\n" + added,
		heading + "* one.\n\n---\n\n## Z\n":       heading + "* one.\n* Two\n\n---\n\n## Z\n",
		heading + "Advice.\n\n## Z\n":             heading + "Advice.\n\n- One\n- Two\n\n## Z\n",
		"# T\n\n```\nnever closed\n":              "# T\n\n" + added + "\n```\nnever closed\n",
		"# T\n\n<!-- never closed\n":              "# T\n\n" + added + "\n<!-- never closed\n",
		"# T\n\n<!-- closed -->\n":                "# T\n\n<!-- closed -->\n\n" + added,
		"> a\n>\n":                                "> a\n>\n\n" + added,
		"## Review Log\n":                         heading + "- One\n\n- Two\n\n## Review Log\n",
		"# T\n\n> **Reviewer suggestion:** One\n": "# T\n\n> **Reviewer suggestion:** One\n\n" + heading + "- Two\n",
	} {
		updates(t, before, want, applyOptions{}, suggesting("One", "Two"))
	}
}

func TestInlineSuggestionsGoToTheSectionThatTheyCite(t *testing.T) {
	updates(t, "Call `run_all`.\n\n## 1. A\n\n1. x\n\n---\n\n## 2. B\n",
		"Call `run_all`.\n\n> **Reviewer suggestion:** Time `run_all`.\n\n## 1. A\n\n1. x\n\n"+
			"> **Reviewer suggestion:** Trim section 1:\n>\n> - by half\n\n---\n\n## 2. B\n\n"+
			"> **Reviewer suggestion:**\n>\n> 1. Fill section 2.\n\n"+heading+"- Be brief.\n",
		inline, suggesting("Be brief.", "1. Fill section 2.", "Trim section 1:\n\n- by half", "Time `run_all`."))
}

func TestAnAnswerOnTheLastLineStaysAheadOfSuggestions(t *testing.T) {
	v := suggesting("Trim section 1.")
	v.Answers = []verdict.Answer{{Number: 1, Text: "No."}}
	updates(t, "## 1. A\n"+asking+"- Ship？", "## 1. A\n"+asking+"- [x] ~~Ship？~~ **RESOLVED:** No.\n\n"+heading+"- Trim section 1.", applyOptions{}, v)
}

func TestASuggestionCannotBreakTheDraft(t *testing.T) {
	for suggestion, want := range map[string]string{
		"# Title\ntext":            "**Title**\n  text",
		"Title\n===":               "**Title**",
		"Run:\n````sh\n# x":        "Run:\n  ````sh\n  # x\n  ````",
		"a\n\n---\n\nb":            "a\n\n\n\n  b",
		"<script>\nx":              `\<script> x`,
		"<!-- x":                   `\<!-- x`,
		"--":                       `\--`,
		"**Speed: go {--faster--}": `\*\*Speed: go {\--faster--}`,
	} {
		updates(t, "# T\n", "# T\n\n"+heading+"- "+want+"\n", applyOptions{}, suggesting(suggestion))
	}
	deep := strings.Repeat("> ", 200) + "x"
	updates(t, "# T\n", "# T\n\n"+heading+`- \`+deep+"\n", applyOptions{}, suggesting(deep))
}

func replacing(pairs ...string) verdict.Verdict {
	v := suggesting("Reword.")
	for i := 0; i < len(pairs); i += 2 {
		v.Points[0].Replacements = append(v.Points[0].Replacements, verdict.Replacement{Old: pairs[i], New: pairs[i+1]})
	}
	return v
}

func TestReplacements(t *testing.T) {
	const src = "# T\n\nWait 5 s.\nThen stop.\nThen log it"
	const fallback = src + "\n\n" + heading + "- Reword."
	for _, tt := range []struct {
		v       verdict.Verdict
		want    string
		warning string
	}{
		{replacing("Wait 5 s.\nThen stop.", "Wait 9 s.\nThen quit."), "# T\n\nWait 9 s.\nThen quit.\nThen log it", ""},
		{replacing("Then log it\n", "Then log it\nThen log it again\n"), src + "\nThen log it again", ""},
		{replacing("stop.", "stop. Rest."), "# T\n\nWait 5 s.\nThen stop. Rest.\nThen log it", ""},
		{replacing("Then stop.\n", ""), "# T\n\nWait 5 s.\nThen log it", ""},
		{replacing("Wait 5", "Wait 9", "Sleep", "Nap"), fallback, "missing"},
		{replacing("Then", "Next"), fallback, "ambiguous"},
		{replacing("Wait 5", "Wait 9", "5 s", "7 s"), fallback, "overlap"},
	} {
		updates(t, src, tt.want, applyOptions{}, tt.v)
		if warnings := strings.Join(gather(t, src, tt.v).Warnings, ""); !strings.Contains(warnings, tt.warning) || tt.warning == "" && warnings != "" {
			t.Errorf("the warnings are %q, want %q", warnings, tt.warning)
		}
	}
	quoting := replacing("Sleep", "Nap")
	quoting.Points[0].Body = "Sleep is wrong."
	updates(t, "# T\n", "# T\n\n"+heading+"- Sleep is wrong.\n", applyOptions{}, quoting)
	f := gather(t, src, replacing("# T\n\nWait 5 s.", "# T\n\nWait 9 s.")).Findings[0]
	if len(f.Fix.Edits[""]) != 1 || f.Fix.Edits[""][0].Of(src) != "5" || f.Place.Of(src) != "Wait 5 s." {
		t.Errorf("the fix is not narrowed to the word: %+v", f)
	}
}

func TestCriticMarkup(t *testing.T) {
	const kept = "{==d==}{>>why<<} {>>note<<} `{++code++}` \\{++e++} {~~f~~} {{-- tag --}} {--open\n\n```\n--} {++code++}\n```\n{"
	const src = "{++ {--b--} {++a++} {~~old~>new\nline~~} " + kept
	var accepted, rejected, comments = src, src, ""
	for _, f := range slices.Backward(gather(t, src).Findings) {
		accepted, rejected = edited(t, accepted, f.Fix.Edits[""]), edited(t, rejected, f.Fix.Revert[""])
		if f.Kind == finding.Comment {
			comments += f.Text() + ";"
		}
	}
	if accepted != "{++  a new\nline "+kept || rejected != "{++ b  old "+kept || comments != `note;On "d": why;` {
		t.Errorf("accepted %q\nrejected %q\ncomments %q", accepted, rejected, comments)
	}
	if before, after := gather(t, "a{++,++} b{++,++}").Findings[1], gather(t, "a, and b{++,++}").Findings[0]; before.ID != after.ID {
		t.Errorf("deciding one mark renames another")
	}
}

func TestSeveralVerdicts(t *testing.T) {
	sure, unsure := 0.9, 0.4
	first, second := suggesting("Be brief."), suggesting("Be brief.", "Trim the Open Questions.")
	first.Name, first.Reviewer, first.Confidence, first.Answers = "a.md", "ana", &sure, []verdict.Answer{{Number: 1, Text: "Yes."}}
	second.Name, second.Reviewer, second.Confidence, second.Answers = "b.md", "bo", &unsure, []verdict.Answer{{Number: 1, Text: "No."}}
	second.Warnings = []string{"odd"}
	const src = asking + "- Ship?\n"
	if got := apply(t, src, applyOptions{}, first, second).Text; strings.Count(got, "Be brief.") != 1 || !strings.Contains(got, "** Yes.\n") {
		t.Errorf("got %q", got)
	}
	second.Status = finding.Revise
	updates(t, src, src, applyOptions{Finalize: true}, first, second)
	g := gather(t, src, first, second)
	origins, ids := "", map[string]bool{}
	for _, f := range g.Findings {
		origins, ids[f.ID] = origins+f.Origin().Name+" ", true
	}
	if g.Status != finding.Revise || g.Reviewer != "ana, bo" || *g.Confidence != unsure || origins != "b.md a.md a.md " || len(ids) != 3 {
		t.Errorf("got %+v", g)
	}
	if g.Findings[1].Body != "Yes.\n\nb.md answers: No." || len(g.Warnings) != 2 || g.Warnings[0] != "b.md: odd" {
		t.Errorf("the second answer is lost: %q, %q", g.Findings[1].Body, g.Warnings)
	}
}

func TestTooManyFindings(t *testing.T) {
	for _, src := range []string{asking + strings.Repeat("- Why?\n", finding.Max+1), strings.Repeat("{++a++}\n", finding.Max+1)} {
		if _, err := draft.Gather(docs(t, src)); !errors.Is(err, finding.ErrTooMany) {
			t.Errorf("got %v", err)
		}
	}
}

func TestFinalize(t *testing.T) {
	const log = "## Appendix: Review Log\n\n### Review Summary\n\n| Review | Date | Verdict | Key Issue |\n|-|-|-|-|\n"
	const approved, earlier = "Approved (ana, 2031-05-06)", "| 1 | 2030-01-01 | APPROVED | bo |\n"
	const later = "## A\n## B\n* **Status:** RED\n"
	for before, want := range map[string]string{
		"## 1\n* **Status:** Draft  \n" + log + "| - | - | - | Waiting |\n\n**Final Status:** PENDING <!-- x -->": "## 1\n* **Status:** " + approved + "  \n" + log + "| ana #1 | 2031-05-06 | APPROVED | - |\n\n**Final Status:** APPROVED <!-- x -->",

		log + "| 1 | x | REVISE | y |":                          log + "| 1 | x | REVISE | y |\n| ana #2 | 2031-05-06 | APPROVED | - |",
		log + earlier + "\nFinal status: NO\n":                  log + earlier + "| ana #2 | 2031-05-06 | APPROVED | - |\n\nFinal status: APPROVED\n",
		"## Review Log\nBy | Result | Notes\n-|-|-\n":           "## Review Log\nBy | Result | Notes\n-|-|-\n| ana | APPROVED | - |\n",
		"---\nstatus: draft\n---\n":                             "---\nstatus: " + approved + "\n---\n",
		"**Status**: Not approved | **By:** x\n":                "**Status**: " + approved + " | **By:** x\n",
		"Status: Draft (see [ADR](a.md)). Owner: bo\n":          "Status: " + approved + " (see [ADR](a.md)). Owner: bo\n",
		"Status: 🟡 `In review`, round 2\n":                      "Status: 🟡 `" + approved + "`, round 2\n",
		"Status: Entwurf\n":                                     "Status: " + approved + "\n",
		"It answers with\nStatus: Pending\n":                    "It answers with\nStatus: Pending\n",
		"## A\n\nStatus: 503\n\nStatus: Open doors ring.\n":     "## A\n\nStatus: 503\n\nStatus: Open doors ring.\n",
		"---\nci:\n  status: draft\nstatus: \"wip\" # x\n---\n": "---\nci:\n  status: draft\nstatus: \"" + approved + "\" # x\n---\n",
		"**Status: Draft**\n":                                   "**Status: " + approved + "**\n",
		"```\nStatus: Draft\n```\n" + later:                     "```\nStatus: Draft\n```\n" + later,
	} {
		updates(t, before, want, applyOptions{Finalize: true, Reviewer: "ana", Date: today}, answering())
		if edits := draft.Finalize(parse(t, want), "bo", today.AddDate(0, 0, 1)); len(edits) > 0 {
			t.Errorf("the next day %q is finalized again", want)
		}
	}
	updates(t, "Status: Draft\n", "Status: Approved (2031-05-06)\n", applyOptions{Finalize: true, Date: today}, answering())
}

func TestANameKeepsFrontMatterValid(t *testing.T) {
	updates(t, "---\nstatus: 'draft'\n---\n", "---\nstatus: 'Approved (O’Neil model 2, 2031-05-06)'\n---\n",
		applyOptions{Finalize: true, Reviewer: `O'Neil: "model" #2`, Date: today}, answering())
}

func TestAMarksMetadataGoesWithIt(t *testing.T) {
	const src = "A {++red ++}{id=\"s1\" by=\"bot\"}door{--s--}{#s2}{x}.{++\n\n++}B"
	got, titles := src, ""
	for _, f := range slices.Backward(gather(t, src).Findings) {
		got, titles = edited(t, got, f.Fix.Edits[""]), titles+f.Title+";"
	}
	if got != "A red door{x}.\n\nB" || !strings.HasPrefix(titles, "Insert a paragraph break;") {
		t.Errorf("got %q and %q", got, titles)
	}
	updates(t, src+"\n", src+"\n", applyOptions{}, answering())
}
