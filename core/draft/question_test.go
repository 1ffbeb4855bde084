package draft_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

const asking = "## Open Questions\n\n"

func TestOpenQuestions(t *testing.T) {
	for src, want := range map[string]string{
		asking + "- [ ] A?\n* [x] B?\n+ [X] C?\n- [] D?":                                              "A?|D?",
		asking + "1. A?\n2. Whether to ship":                                                          "A?|Whether to ship",
		asking + "- [ ] A long\n  one?\n- [ ] B?\n  **Note:** x\n- [ ] C?\nEnd":                       "A long one?|B?|C?",
		asking + "- [ ] None\n- N/A\n- [ ]\n-\n- No open questions.":                                  "",
		asking + "- [ ] None of the keys expire?":                                                     "None of the keys expire?",
		asking + "~~- [ ] A?~~\n\n- ~~B?~~\n- [ ] C? **RESOLVED:** no":                                "",
		asking + "- A?\n  - **Answer:** no\n- B? (decided: yes)\n- C?":                                "C?",
		asking + "- Storage\n  - A?\n  - a note\n- [ ] B?\n  - [ ] an option":                         "A?|B?",
		asking + "```\n- [ ] A?\n```\n\n<!--\n- [ ] B?\n-->\n\n> - [ ] C?":                            "",
		asking + "### Data\n\n- A?\n- a note\n\n### Resolved\n\n- B?":                                 "A?",
		asking + "- [ ] A?\n\n## Done\n\n- [ ] B?":                                                    "A?",
		"## 7. OPEN QUESTIONS (2) ##\n- [ ] A?":                                                       "A?",
		"## Questions for the team\n- A?":                                                             "A?",
		"## Risks and open questions\n- A risk\n- B?":                                                 "B?",
		"## Goal\n\n**Open questions:**\n- A?\n\nThen\n\n- B?":                                        "A?",
		asking + "### A?\n\n- this?\n\n### Q2: Size\n\n**Decision:** TBD\n\n### C?\n\n**Answer:** no": "A?|Q2: Size",
		"## FAQ\n\n### A?": "",
		"It [NEEDS CLARIFICATION: A\nlong one?] `[NEEDS CLARIFICATION: B?]` [NEEDS CLARIFICATION]": "A long one?",
		asking + "- [ ] [NEEDS CLARIFICATION: A?]\n\n<!-- [NEEDS CLARIFICATION: B?] -->":           "[NEEDS CLARIFICATION: A?]",
		"## Resolved Open Questions\n- A?":                                                         "",
		"## Frequently asked questions\n- A?":                                                      "",
		"# Feature: tick open questions\n- [ ] A?\n## Tasks\n- [ ] B?":                             "",
	} {
		for _, eol := range []string{"\n", "\r\n"} {
			var got []string
			for _, q := range draft.OpenQuestions(parse(t, text.WithLineEnd(src, eol))) {
				got = append(got, q.Text)
			}
			if strings.Join(got, "|") != want {
				t.Errorf("%q has the questions %q, want %q", src, got, want)
			}
		}
	}
}

func TestAnAnswerTicksItsQuestion(t *testing.T) {
	const done = "[x] ~~Use a cache?~~ **RESOLVED:** "
	for _, tt := range []struct{ item, answer, want string }{
		{"- [ ] Use a cache?\n", "No.", "- " + done + "No.\n"},
		{"- [ ] Use a cache?", "No.", "- " + done + "No."},
		{"* [ ]   Use a cache?  \n", "No.", "* " + done + "No.  \n"},
		{"1. Use a cache?\n", "No.", "1. " + done + "No.\n"},
		{"- [ ] Use a\n  cache?\n  - a note\n", "No.", "- " + done + "No.\n  - a note\n"},
		{"- [ ] Use a cache?\n", "No.\n\n# Why\n```go\nx()\n```", "- " + done + "No. # Why ` x() `\n"},
		{"- [ ] Use a cache?\n", "No.** It is **small**.", "- " + done + "No.\\*\\* It is **small**.\n"},
		{"- [ ] Use a cache?\n", "Only `**kw` and src/**/x", "- " + done + "Only `**kw` and src/\\*\\*/x\n"},
		{"- [ ] Use a cache?\n", "<!-- {++no++} \x1b[2J", "- " + done + `\<!-- {\++no++} \x1b[2J` + "\n"},
		{"- [ ] Use a cache?\n", " ", "- [ ] Use a cache?\n"},
	} {
		updates(t, asking+tt.item, asking+tt.want, applyOptions{}, answering(verdict.Answer{Question: "use a cache", Text: tt.answer}))
	}
}

func TestMatchingAnswers(t *testing.T) {
	const src = asking + `- [x] ~~Which queue do we use?~~ **RESOLVED:** The old one.
- [ ] Should nightly exports be signed with the team key? (Proposed: yes)
- [ ] How long are audit logs retained?
- [ ] How long are error logs retained?
- [ ] Is the retry limit configurable?
`
	const settled, unplaced = -1, 0
	type a = verdict.Answer
	for _, tt := range []struct {
		answer verdict.Answer
		line   int
	}{
		{a{Question: "how long are **audit** logs retained"}, 5},
		{a{Question: "Should nightly exports be signed with the team key?"}, 4},
		{a{Question: "Export signing"}, 4},
		{a{Question: "Can we configure the retry limit?"}, 7},
		{a{Question: "Is the retry limit configurable per tenant and region?"}, 7},
		{a{Number: 3}, 5},
		{a{Number: 4, Question: "Cleanup"}, 6},
		{a{Number: 4, Question: "How long are logs retained?"}, 6},
		{a{Number: 2, Question: "retry limit"}, 7},
		{a{Question: "Which queue?"}, settled},
		{a{Number: 1}, settled},
		{a{Number: 1, Text: "Yes, sign the nightly exports."}, 4},
		{a{Question: "How long are logs retained?"}, unplaced},
		{a{Question: "Should nightly imports be signed with the team key?"}, unplaced},
		{a{Question: "Do we need a dashboard?", Number: 2}, unplaced},
		{a{Number: 9}, unplaced},
	} {
		tt.answer.Text += "So."
		g := gather(t, src, answering(tt.answer))
		line := settled
		for _, f := range g.Findings {
			if f.Kind == finding.Resolution {
				line, _ = text.IndexLines(src).Range(f.Place.Span)
			}
		}
		if line != tt.line || (len(g.Warnings) > 0) != (line == unplaced) {
			t.Errorf("%+v goes to line %d with warnings %q, want line %d", tt.answer, line, g.Warnings, tt.line)
		}
	}
}

func TestAnswersGoByAQuestionsOwnNumberOrByOrder(t *testing.T) {
	updates(t, asking+"- Q4: A?\n- Q1: B?\n", asking+"- Q4: A?\n- [x] ~~Q1: B?~~ **RESOLVED:** No.\n",
		applyOptions{}, answering(verdict.Answer{Number: 1, Text: "No."}))
	updates(t, asking+"- Blue?\n- Big?\n", asking+"- [x] ~~Blue?~~ **RESOLVED:** No.\n- [x] ~~Big?~~ **RESOLVED:** Yes.\n",
		applyOptions{}, answering(verdict.Answer{Question: "Colour", Text: "No."}, verdict.Answer{Question: "Size", Text: "Yes."}))
}

func TestEqualQuestions(t *testing.T) {
	v := answering(verdict.Answer{Question: "Ship?", Text: "No."})
	const both, ticked = asking + "- Ship?\n- Ship?\n", "- [x] ~~Ship?~~ **RESOLVED:** No.\n"
	updates(t, both, both, applyOptions{}, v)
	updates(t, asking+ticked+"- Ship?\n", asking+ticked+"- Ship?\n", applyOptions{}, v)
	updates(t, asking+"- [x] Ship?\n- Ship?\n", asking+"- [x] Ship?\n"+ticked, applyOptions{}, v)
	if g := gather(t, asking+"- [x] Ship?\n- [x] Ship?\n", v); len(g.Findings) > 0 {
		t.Errorf("settled questions give %+v", g.Findings)
	}
	if got := apply(t, asking+strings.Repeat("- Ship?\n", 99), applyOptions{}, v); got.Unplaced != 1 {
		t.Errorf("one of many was picked: %q", got.Changes)
	}
	if before, after := gather(t, both).Findings[1], gather(t, asking+ticked+"- Ship?\n").Findings[0]; before.ID != after.ID {
		t.Errorf("ticking the first renames the second from %s to %s", before.ID, after.ID)
	}
}

func TestTheSurerOfTwoAnswersWins(t *testing.T) {
	got := apply(t, asking+"- Use a disk cache?\n", applyOptions{}, answering(
		verdict.Answer{Question: "Cache", Text: "Maybe."},
		verdict.Answer{Question: "Use a disk cache?", Text: "No."},
		verdict.Answer{Question: "Use a disk cache?", Text: "No."}))
	if !strings.HasSuffix(got.Text, "** No.\n") || got.Unplaced != 1 {
		t.Errorf("got %+v", got)
	}
}

func TestAQuestionIsOneFindingThatAPersonCanAnswer(t *testing.T) {
	const src = asking + "- [ ] Ship?\n\nMore.\n"
	open := gather(t, src).Findings
	answered := gather(t, "Moved.\n\n"+src, answering(verdict.Answer{Question: "Ship?", Text: "No."})).Findings
	if len(open) != 1 || len(answered) != 1 || open[0].ID != answered[0].ID || open[0].Kind != finding.Question || open[0].Source != finding.FromDraft {
		t.Fatalf("got %+v and %+v", open, answered)
	}
	planner := draft.NewPlanner(docs(t, src), draft.Options{})
	own := finding.Finding{Kind: finding.Resolution, Place: open[0].Place, Fix: finding.Fix{Proposal: "Yes."}}
	var got []string
	for _, e := range planner.Plan(own)[""] {
		got = append(got, fmt.Sprintf("%s>%s", e.Of(src), e.New))
	}
	if want := []string{"[ ]>[x]", ">~~", ">~~ **RESOLVED:** Yes."}; !slices.Equal(got, want) {
		t.Errorf("the edits are %q, want %q", got, want)
	}
	for _, own.Place.Span = range []text.Span{{}, {End: 2}, text.At(len(src) - 2), text.At(999)} {
		if edits := planner.Plan(own); edits != nil {
			t.Errorf("an answer at %v gives %v", own.Place, edits)
		}
	}
}

func TestAnAnswersWordsBeatItsNumberAndOrder(t *testing.T) {
	const src = "# Lockers\n\n" + asking + "- Should cabinets be heated?\n- Who may open a locker?\n- How long do we keep parcels?\n"
	type a = verdict.Answer
	for _, tt := range []struct {
		answers []verdict.Answer
		want    []string
	}{
		{[]a{{Text: "Keep parcels a week."}, {Text: "Heat the cabinets."}, {Text: "Couriers may open it."}}, []string{"Heat the cabinets.", "Couriers may open it.", "Keep parcels a week."}},
		{[]a{{Number: 1, Text: "Only couriers may open one."}}, []string{"", "Only couriers may open one.", ""}},
		{[]a{{Text: "Keep parcels a week."}, {Text: "Yes."}, {Text: "Ana."}}, []string{"", "", "Keep parcels a week.", "Yes.", "Ana."}},
		{[]a{{Number: 1, Text: "Yes, it keeps parcels dry."}, {Number: 3, Text: "A week."}}, []string{"Yes, it keeps parcels dry.", "", "A week."}},
	} {
		var got []string
		for _, f := range gather(t, src, answering(tt.answers...)).Findings {
			got = append(got, f.Fix.Proposal)
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("got %q, want %q", got, tt.want)
		}
	}
}

func TestANumberIsTheOneThatTheDraftShows(t *testing.T) {
	updates(t, asking+"3. A?\n4. B?\n5. C?\n", asking+"3. [x] ~~A?~~ **RESOLVED:** No.\n4. B?\n5. C?\n", applyOptions{}, answering(verdict.Answer{Number: 3, Text: "No."}))
	updates(t, asking+"2. A?\n3. B?\n", asking+"2. [x] ~~A?~~ **RESOLVED:** No.\n3. [x] ~~B?~~ **RESOLVED:** Yes.\n", applyOptions{},
		answering(verdict.Answer{Number: 1, Text: "No."}, verdict.Answer{Number: 2, Text: "Yes."}))
}

func TestAnAnswerReplacesItsMarker(t *testing.T) {
	const days, size = "[NEEDS CLARIFICATION: for how many days?]", "[NEEDS CLARIFICATION: which [box] size?]"
	bySize := answering(verdict.Answer{Question: "Which box size?", Text: "small | large ones."})
	updates(t, "Wait "+days+" in "+size+".\n", "Wait "+days+" in small | large ones.\n", applyOptions{}, bySize)
	updates(t, "| a |\n|-|\n| "+size+" |\n", "| a |\n|-|\n| small \\| large ones. |\n", applyOptions{}, bySize)
	first := answering(verdict.Answer{Number: 1, Text: "one whole week"})
	updates(t, "Wait "+days+" in "+size+"\n", "Wait one whole week in "+size+"\n", applyOptions{}, first)
	if g := gather(t, "Wait one whole week.\n", first); g.Unplaced != 0 {
		t.Errorf("an answer that has been written warns: %q", g.Warnings)
	}
}

func TestAnAnswerGoesUnderItsSubheading(t *testing.T) {
	v := answering(verdict.Answer{Question: "Ship?", Text: "No."})
	updates(t, asking+"### Ship?\n- today\n", asking+"### Ship?\n\n**RESOLVED:** No.\n\n- today\n", applyOptions{}, v)
	updates(t, asking+"### Ship?", asking+"### Ship?\n\n**RESOLVED:** No.", applyOptions{}, v)
}
