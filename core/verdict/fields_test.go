package verdict_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/finding"
	"redline/core/verdict"
)

func TestAnswers(t *testing.T) {
	const q = "Use a cache?"
	listed := func(item string) string { return "## Open Questions Resolved\n" + item }
	suggested := func(item string) string { return `{"suggestions": ["` + item + `"]}` }
	for review, want := range map[string]verdict.Answer{
		listed("- [x] ~~Use a cache?~~ **RESOLVED: No, it is small.**"):                               {Question: q, Number: 0, Text: "No, it is small."},
		listed("- [x] ~~Use a cache?~~ **RESOLVED: No.** It is **small**."):                           {Question: q, Number: 0, Text: "No. It is **small**."},
		listed("- [X] ~~Use a cache?~~ **Resolved:** **No.** Small."):                                 {Question: q, Number: 0, Text: "**No.** Small."},
		listed("- [x] ~~Use a cache?~~ **RESOLVED**: No."):                                            {Question: q, Number: 0, Text: "No."},
		listed("- [x] ~~Use a cache?~~ **RESOLVED: Use **none** here.**"):                             {Question: q, Number: 0, Text: "Use **none** here."},
		listed("- [x] ~~Use a cache?~~ **RESOLVED:** Pass `**a` or **b"):                              {Question: q, Number: 0, Text: "Pass `**a` or **b"},
		listed("- [x] ~~Use a cache?~~\n  **RESOLVED: No.**\n  Small."):                               {Question: q, Number: 0, Text: "No.\nSmall."},
		listed("- [x] Use a cache? **RESOLVED: No.**"):                                                {Question: q, Number: 0, Text: "No."},
		listed("- [x] **Use a cache?** → No."):                                                        {Question: q, Number: 0, Text: "No."},
		listed("- **Caching:** No."):                                                                  {Question: "Caching", Number: 0, Text: "No."},
		listed("Q2: No.\nIt is small."):                                                               {Question: "", Number: 2, Text: "No.\nIt is small."},
		listed("- Q2: No."):                                                                           {Question: "", Number: 2, Text: "No."},
		listed("**Q1: Use a cache?**\n\nNo."):                                                         {Question: q, Number: 1, Text: "No."},
		listed("Q: Use a cache?\nA: No."):                                                             {Question: q, Number: 0, Text: "No."},
		listed("### Use a cache?\nNo."):                                                               {Question: q, Number: 0, Text: "No."},
		listed("| # | Question | Answer |\n|-|-|-|\n| 3 | Use a cache? | No. |"):                      {Question: q, Number: 3, Text: "No."},
		"## Open questions\n- ~~Use a cache?~~ RESOLVED: No.":                                         {Question: q, Number: 0, Text: "No."},
		"## Open questions\n- **Use a cache?** Answer: No.":                                           {Question: q, Number: 0, Text: "No."},
		"[x] ~~Use a cache?~~ **RESOLVED: No.**":                                                      {Question: q, Number: 0, Text: "No."},
		suggested("RESOLVED Q2 (cache): No."):                                                         {Question: "cache", Number: 2, Text: "No."},
		suggested("[Section 1] Open Question 3 RESOLVED: No."):                                        {Question: "", Number: 3, Text: "No."},
		suggested("Section 1 Open Question 2 - RESOLVED: No."):                                        {Question: "", Number: 2, Text: "No."},
		suggested("Section 1 Open Question (Cache): RESOLVED. No."):                                   {Question: "Cache", Number: 0, Text: "No."},
		suggested("Open question resolved: No."):                                                      {Question: "", Number: 0, Text: "No."},
		suggested("OPEN QUESTION RESOLUTION 4 (Cache: size): No."):                                    {Question: "Cache: size", Number: 4, Text: "No."},
		suggested("Answer to question #2: No."):                                                       {Question: "", Number: 2, Text: "No."},
		suggested("Open Question 2: No."):                                                             {Question: "", Number: 2, Text: "No."},
		suggested("RESOLVED (Q2): No."):                                                               {Question: "", Number: 2, Text: "No."},
		suggested("Q2 (Resolved) — No."):                                                              {Question: "", Number: 2, Text: "No."},
		suggested("[RESOLVED] Open Question 2: No."):                                                  {Question: "", Number: 2, Text: "No."},
		suggested("RESOLVED: Use a cache? No."):                                                       {Question: q, Number: 0, Text: "No."},
		suggested("Open Question: 'Use a cache?' -> RESOLVED: No."):                                   {Question: q, Number: 0, Text: "No."},
		suggested("Use a cache? RESOLVED: No."):                                                       {Question: q, Number: 0, Text: "No."},
		suggested("- [x] ~~Use a cache?~~ **RESOLVED: No.**"):                                         {Question: q, Number: 0, Text: "No."},
		suggested("Resolved open question on cache size: 1 MB."):                                      {Question: "cache size", Number: 0, Text: "1 MB."},
		`{"suggestions": [{"description": "RESOLVED Q1 (cache): No."}]}`:                              {Question: "cache", Number: 1, Text: "No."},
		`{"answers": [{"question": "Use a cache?", "number": 2, "text": "No."}]}`:                     {Question: q, Number: 2, Text: "No."},
		`{"open_questions": [{"text": "Use a cache?", "resolved": true, "answer": "No."}]}`:           {Question: q, Number: 0, Text: "No."},
		`{"findings": [{"kind": "resolution", "text": "Use a cache? No."}]}`:                          {Question: q, Number: 0, Text: "No."},
		`{"findings": [{"kind": "resolution", "title": "Use a cache?", "text": "Use a cache? No."}]}`: {Question: q, Number: 0, Text: "No."},
	} {
		v := read(t, review)
		if diff := cmp.Diff([]verdict.Answer{want}, v.Answers, noSpans); diff != "" || len(v.Points) > 0 {
			t.Errorf("%q has %d points\n%s", review, len(v.Points), diff)
		}
	}
}

func TestWhatIsNoAnswer(t *testing.T) {
	for _, review := range []string{
		"## Open Questions Resolved\nNo open questions found in Section 1.",
		"## Open Questions Resolved\n- [ ] Use a cache?",
		"## Open Questions Resolved\n- [ ] ~~Use a cache?~~ **UNRESOLVED:** Ask the owner.",
		"## Open Questions Resolved\n- [ ] Use a cache? Still open, ask the owner.",
		"## Questions\n- Q1: Use a cache?",
		"## Questions\n- Q1: Use a cache? It would help the list page.",
		"## Questions\n- **Open question 1:** Is it cached? The plan does not say.",
		"## Issues\n- ~~No timeout~~ **RESOLVED:** added in step 2.",
		"## Issues\n- RESOLVED: the timeout is there now.",
		`{"suggestions": ["Resolve open question 2 before merging: it decides the schema."]}`,
	} {
		if v := read(t, review); len(v.Answers) > 0 {
			t.Errorf("%q gives %+v", review, v.Answers)
		}
	}
}

func only(t *testing.T, review string) verdict.Point {
	t.Helper()
	v := read(t, review)
	if len(v.Points) != 1 {
		t.Fatalf("%q has %d points, want 1: %+v", review, len(v.Points), v.Points)
	}
	return v.Points[0]
}

func TestReplacements(t *testing.T) {
	for body, want := range map[string][]verdict.Replacement{
		"Current:\n```md\n\"a\" b\n```\nProposed:\n```md\nc\n```":                        {{Old: `"a" b`, New: "c"}},
		"**Before**\n> 1. a\n> 2. b\n\n**After**\n> 1. c":                                {{Old: "1. a\n2. b", New: "1. c"}},
		"- **Current:** “a b” (line 3)\n- **Suggested:** `c`":                            {{Old: "a b", New: "c"}},
		"Current: \"a\nb\"\nFix: \"c\"":                                                  {{Old: "a\nb", New: "c"}},
		"Current: Kept for ever.\n\nProposed: Kept for a day.\nOwners can ask for more.": nil,
		"Current: \"a\"\nFix: say more about it":                                         nil,
		"Replace \"kept for ever\" with \"kept 30 days\".":                               {{Old: "kept for ever", New: "kept 30 days"}},
		"Change “every hour” to “every day”, and say why.":                               {{Old: "every hour", New: "every day"}},
		"Replace:\n```\na\n```\nwith:\n```\nb\n```":                                      {{Old: "a", New: "b"}},
		"```diff\n context\n-Exports are kept for ever.\n+Exports expire.\n more\n```":   {{Old: "Exports are kept for ever.", New: "Exports expire."}},
		"```diff\n- Exports are kept for ever.\n+ Exports expire.\n```":                  {{Old: "Exports are kept for ever.", New: "Exports expire."}},
		"```diff\n - one\n+- two\n - three\n```":                                         {{Old: "- one", New: "- one\n- two"}},
		"```diff\n+first\n second\n```":                                                  {{Old: "second", New: "first\nsecond"}},
		"```diff\n a\n-b\n...\n c\n-d\n+e\n```":                                          {{Old: "a\nb", New: "a"}, {Old: "c\nd", New: "c\ne"}},
		"```diff\n--- a/x.go\n+++ b/x.go\n@@ -1 +1 @@\n-a\n+b\n```":                      nil,
		"```diff\n+only new\n```":                                                        nil,
		"```go\n-a\n+b\n```":                                                             nil,
	} {
		if diff := cmp.Diff(want, only(t, "## Issue 1: Wording\n\n"+body).Replacements); diff != "" {
			t.Errorf("%q\n%s", body, diff)
		}
	}
}

func TestASentenceInAnApprovalEditsNothing(t *testing.T) {
	if p := only(t, "Verdict: APPROVED\n## Nits\n- Change \"a\" to \"b\"."); p.Replacements != nil || p.Fix.Proposal == "" {
		t.Errorf("%+v", p)
	}
}

func TestAPatchIsAFindingForEachHunk(t *testing.T) {
	const patch = "diff --git a/plan.md b/plan.md\nindex 1..2 100644\n--- a/plan.md\n+++ b/plan.md\n" +
		"@@ -3,3 +3,3 @@ Goal\n a\n-b\n+c\n\n d\n@@ -20 +20,2 @@\n--- rule\n+x\n+y\n\\ No newline at end of file\n"
	for _, review := range []string{patch, "```diff\n" + patch + "```"} {
		v := read(t, review)
		if len(v.Points) != 2 || v.Points[0].Line != 4 || v.Points[1].Line != 20 {
			t.Fatalf("%+v", v.Points)
		}
		got := slices.Concat(v.Points[0].Replacements, v.Points[1].Replacements)
		if diff := cmp.Diff([]verdict.Replacement{{Old: "a\nb\n\nd", New: "a\nc\n\nd", File: "plan.md"}, {Old: "-- rule", New: "x\ny", File: "plan.md"}}, got); diff != "" {
			t.Error(diff)
		}
	}
}

func TestPlaces(t *testing.T) {
	type place struct {
		Cites, Quote  string
		Line, EndLine int
	}
	for review, want := range map[string]place{
		"## Issues\n### C1. Slow\nWhere: §2.1\nLines: 8\nQuote: \"for ever\"": {"§2.1; Lines 8", "for ever", 0, 0},
		`{"issues": [{"section": "6.2", "issue": "Slow"}]}`:                   {"section 6.2", "", 0, 0},
		`[{"severity": "low", "message": "Slow", "line": 4}]`:                 {"", "", 4, 4},
		`{"severity": "low", "message": "Slow", "file": "a.go", "line": 4}`:   {"a.go", "", 0, 0},
	} {
		p := only(t, review)
		if got := (place{p.Cites, p.Quote, p.Line, p.EndLine}); got != want {
			t.Errorf("%q gives %+v, want %+v", review, got, want)
		}
	}
}

func TestASuggestionProposesItsOwnMarkdown(t *testing.T) {
	got := only(t, "## Suggestions\n*   [ ] **Speed**: Stream it.\n    - in pages\n      - of 100\n").Finding
	want := finding.Finding{
		Source: finding.FromVerdict, Origins: []finding.Origin{{Name: "review.md"}}, Kind: finding.Suggestion, Severity: finding.Minor,
		Title: "Speed", Body: "Stream it.\n- in pages\n  - of 100", Fix: finding.Fix{Proposal: "**Speed**: Stream it.\n- in pages\n  - of 100"},
	}
	if diff := cmp.Diff(want, got, noSpans); diff != "" {
		t.Error(diff)
	}
}

func TestAHeadingOrARowProposesWellFormedMarkdown(t *testing.T) {
	for review, want := range map[string]string{
		"## Nits\n### 1. Wording\nSay less.":      "**1. Wording:** Say less.",
		"## Nits\n### 1. Wording\n```\nless\n```": "**1. Wording**\n\n```\nless\n```",
		"## Nits\n|问题|建议|\n|-|-|\n|太长|删减|":        "太长 — 删减",
	} {
		if got := only(t, review).Fix.Proposal; got != want {
			t.Errorf("%q proposes %q, want %q", review, got, want)
		}
	}
}

func TestReviewerAndConfidence(t *testing.T) {
	for review, want := range map[string]verdict.Verdict{
		"I am Model Nine, acting as architect.":        {Reviewer: "Model Nine"},
		"I am not sure, really.":                       {},
		"**Reviewer:** Kim\n**Confidence:** 85%":       {Reviewer: "Kim", Confidence: new(0.85)},
		"---\nmodel: m-1\nconfidence: 8/10\n---\nText": {Reviewer: "m-1", Confidence: new(0.8)},
		"Confidence: high":                             {},
		"Confidence: 8":                                {},
		`{"reviewer": "vale", "confidence": 0.5}`:      {Reviewer: "vale", Confidence: new(0.5)},
	} {
		v := read(t, review)
		if diff := cmp.Diff(want, verdict.Verdict{Reviewer: v.Reviewer, Confidence: v.Confidence}); diff != "" {
			t.Errorf("%q\n%s", review, diff)
		}
	}
}
