package draft_test

import (
	"slices"
	"strings"
	"testing"

	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

const lockers = `# Parcel lockers

## 1. Goal
* **Status:** Draft

### Open Questions
- [ ] How long does a parcel wait?
- [ ] Can a neighbour collect it?

## 2. Design
A code opens the door once.

## 3. Done when
- [ ] Can a neighbour collect it?

## Appendix: Review Log

**Final Status:** PENDING
`

const approval = `# Review: parcel lockers

## Open Questions Resolved
- [x] ~~How long does a parcel wait?~~ **RESOLVED: Three days.**
- [x] ~~Can a neighbour collect it?~~ **RESOLVED: Yes.** The code is all it takes.

## Tier 3: SUGGESTIONS
- **Codes:** Section 2 could say how long a code is.
- Add a photo of a locker.

## Verdict
[x] **APPROVED** - Ready
[ ] **REVISE** - Fix first
`

func read(t tester, src string) verdict.Verdict { return must(verdict.Read("verdict.md", src))(t) }

func proposals(g draft.Gathered, kind finding.Kind) []string {
	var found []string
	for _, f := range g.Findings {
		if f.Kind == kind {
			found = append(found, f.Fix.Proposal)
		}
	}
	return found
}

func holds(t *testing.T, got string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if strings.Count(got, part) != 1 {
			t.Errorf("want %q once in\n%s", part, got)
		}
	}
}

func TestScenario010AnswersAreRead(t *testing.T) {
	got := proposals(gather(t, lockers, read(t, approval)), finding.Resolution)
	if !slices.Equal(got, []string{"Three days.", "Yes. The code is all it takes."}) {
		t.Errorf("got %q", got)
	}
}

func TestScenario020SuggestionsAreRead(t *testing.T) {
	got := proposals(gather(t, lockers, read(t, approval)), finding.Suggestion)
	if !slices.Equal(got, []string{"**Codes:** Section 2 could say how long a code is.", "Add a photo of a locker."}) {
		t.Errorf("got %q", got)
	}
}

func TestScenario030ARejectionResolvesNothing(t *testing.T) {
	findings, _, _ := strings.Cut(approval, "[x] **APPROVED")
	rejection := read(t, findings+"**REJECTED**\n")
	if got := apply(t, lockers, applyOptions{}, rejection); got.Status != finding.Rejected || got.Text != lockers {
		t.Errorf("got %+v", got)
	}
}

func TestScenario040BoxesAreTicked(t *testing.T) {
	holds(t, apply(t, lockers, applyOptions{}, read(t, approval)).Text,
		"- [x] ~~How long does a parcel wait?~~ **RESOLVED:** Three days.\n", "when\n- [ ] Can a neighbour collect it?\n")
}

func TestScenario050SuggestionsGetASection(t *testing.T) {
	holds(t, apply(t, lockers, applyOptions{}, read(t, approval)).Text,
		heading+"- **Codes:** Section 2 could say how long a code is.\n- Add a photo of a locker.\n\n## Appendix")
}

func TestScenario060AMissingQuestionWarns(t *testing.T) {
	got := apply(t, lockers, applyOptions{}, answering(verdict.Answer{Question: "Is the paint blue?", Text: "No."}))
	if got.Text != lockers || got.Unplaced != 1 {
		t.Errorf("got %+v", got)
	}
	holds(t, strings.Join(got.Warnings, "\n"), `"Is the paint blue?" fits no open question`)
}

func TestScenario070AnApprovalLeavesNoOpenQuestion(t *testing.T) {
	got := apply(t, lockers, applyOptions{}, read(t, approval))
	if open := draft.OpenQuestions(parse(t, got.Text)); len(open) > 0 || len(got.Changes) != 4 {
		t.Errorf("open: %v; changes: %q", open, got.Changes)
	}
}

func TestScenario080FinalizingUsesTheUpdatedDraft(t *testing.T) {
	holds(t, apply(t, lockers, applyOptions{Finalize: true, Reviewer: "ana", Date: today}, read(t, approval)).Text,
		"**RESOLVED:** Three days.", "* **Status:** Approved (ana, 2031-05-06)\n", "**Final Status:** APPROVED\n")
}

func TestScenario090ApplyingTwiceChangesNothing(t *testing.T) {
	v := read(t, approval)
	updates(t, lockers, apply(t, lockers, applyOptions{}, v).Text, applyOptions{}, v)
}

func TestScenario100NothingToResolve(t *testing.T) {
	const src = "# T\n\n### Open Questions\n- [ ] None\n"
	updates(t, src, src, applyOptions{}, read(t, "## Open Questions Resolved\nNo open questions.\n\n## Verdict\n[x] **APPROVED**\n"))
}

func TestScenario110AMalformedVerdictWarns(t *testing.T) {
	got := apply(t, lockers, applyOptions{Finalize: true}, read(t, "The model timed out {"))
	if got.Status != finding.Unknown || got.Text != lockers || len(got.Warnings) == 0 {
		t.Errorf("got %+v", got)
	}
}
