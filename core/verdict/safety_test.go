package verdict_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

func TestABlockerInAnyFormIsAnIssue(t *testing.T) {
	const fault, nit = "The door code is written to the log, so any operator can open the OTTER locker.", "\n\n## Nits\n- Name an owner."
	for review, want := range map[string]finding.Severity{
		"Verdict: REVISE\n\n> [!CAUTION]\n> " + fault + nit:                                                 finding.Blocking,
		"Verdict: REVISE\n\n> [!WARNING]\n> " + fault + nit:                                                 finding.High,
		"Verdict: APPROVED\n\nOne critical problem: " + fault:                                               finding.Blocking,
		"Verdict: APPROVED\n\nThere is a showstopper. " + fault:                                             finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\n```\n" + fault + "\n```" + nit:                                     finding.Blocking,
		"Verdict: REVISE\n\n## Must fix\n\n    " + fault + nit:                                              finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\n> " + fault + nit:                                                  finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\n| What |\n|-|\n| " + fault + " |" + nit:                            finding.Blocking,
		"<h2>Verdict</h2><p>REVISE</p><h2>Blockers</h2><ul><li>" + fault + "</li></ul>" + nit:               finding.Blocking,
		"Verdict: REVISE\n\n<details><summary>Blockers</summary>\n\n" + fault + "\n</details>":              finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\nNo issues found in step 1. Step 2 wipes every OTTER locker." + nit: finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\nNone in step 1. " + fault + nit:                                    finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\nNo issues with the schema, but: " + fault + nit:                    finding.Blocking,
		"Verdict: REVISE\n\n## Blockers\nNo issues with the schema. " + fault + nit:                         finding.Blocking,
		"Verdict: REVISE\n\n## Suggestions\n- Name an owner.\n- **BLOCKER:** " + fault:                      finding.Blocking,
		"Verdict: REVISE\n\n## Suggestions\n- Name an owner.\n- " + fault + " This is a blocker.":           finding.Blocking,
		"Verdict: APPROVED\n\n## Notes\n- " + fault + " (blocking)":                                         finding.Blocking,
		"Verdict: REVISE\n\n## Earlier findings\n- ✅ Retries: fixed\n- ❌ " + fault + nit:                    finding.Blocking,
		"## Summary\n" + fault + " That is a blocker." + nit + "\n\n## Verdict\nREVISE":                     finding.Blocking,
		"## Nits\n- Name an owner.\n\n## Verdict\nREVISE. " + fault:                                         finding.Blocking,
		`{"verdict": "REVISE", "issues": [{"description": "` + fault + `", "blocking": true}]}`:             finding.Blocking,
		`{"verdict": "REVISE", "summary": "` + fault + `", "suggestions": ["Name an owner."]}`:              finding.Blocking,
		`{"verdict": "APPROVED", "conditions": ["` + fault + `"]}`:                                          finding.Blocking,
		`{"verdict": "REVISE", "checks": [{"name": "Logs", "passed": false, "note": "` + fault + `"}]}`:     finding.High,
		`{"verdict": "REVISE", "areas": {"security": {"issues": ["` + fault + `"]}}}`:                       finding.High,
		`{"verdict": "REVISE", "steps": [{"step": 2, "issues": ["` + fault + `"]}]}`:                        finding.High,
	} {
		v := read(t, review)
		at := slices.IndexFunc(v.Points, func(p verdict.Point) bool { return strings.Contains(p.Text(), "OTTER") })
		if at < 0 || v.Points[at].Kind != finding.Issue || v.Points[at].Severity != want || v.Status != finding.Revise {
			t.Errorf("%q gives %s", review, digest(v, ""))
		}
	}
}

func TestWhatOnlyLooksLikeAnApproval(t *testing.T) {
	for _, review := range []string{
		"HTTP/1.1 200 OK\nStatus: OK\n\nToo many requests.",
		"Status: ready",
		"Status: OK\n\nThis request was queued by the service, and it will be picked up within an hour.",
		"Result: success",
		`{"status": "ready", "job": 7}`,
		`{"status": "accepted", "request_id": 7}`,
		`{"ready": true}`,
		"LGTM\n\nThat was for v3, though. It no longer stands.",
		"The states are new, approved.",
		"Verdict: APPROVED\n\nThe plan needs revision, because the backups are none.",
		"Verdict: APPROVED\n\nNit: typo in the title.\n\nThis is a blocker.",
		`{"verdict": "APPROVED", "summary": "Do not ship this.", "issues": ["Nit: typo"]}`,
		`{"verdict": "APPROVED", "summary": "There is one blocker: the codes are logged.", "suggestions": ["Name an owner."]}`,
		`{"summary": "The codes must be hashed before implementation.", "suggestions": ["Name an owner."], "verdict": "APPROVED"}`,
		`{"verdict": "APPROVED", "summary": "Not approved.", "suggestions": ["Name an owner."]}`,
		`{"is_error": true, "result": "Verdict: APPROVED"}`,
		"Verdict: APPROVED\n\nMy approval is conditional on the codes being hashed.",
		"Verdict: APPROVED\n\nThis assumes that the codes are hashed first. Otherwise do not proceed.",
		"Verdict: APPROVED\n\nThe codes must be hashed before implementation.",
		"Verdict: APPROVED\n\n## Conditions\n- Hash the codes.",
		"Approved\nas long as security agrees",
		"**Approved**\n\nSubject to a failover test.",
		"Verdict: APPROVED\n\nI wasn't able to read the plan.",
		"判定: 承認\n\n上記の承認は取り消します。",
		strings.Repeat("The plan is clear and its steps are small. ", 5) + "\n\nVerdict: APPROVED\n\n## Security\n\nVerdict: REJECTED",
		`{"reviews": [{"body": "LGTM", "state": "APPROVED"}, {"body": "No.", "state": "CHANGES_REQUESTED"}]}`,
		`{"reviews": [{"body": "LGTM", "state": "DISMISSED"}]}`,
		`{"data": [{"id": 1, "status": "approved"}]}`,
		`{"verdict": "approved", "overall_risk": "low", "summary": "Do not ship until step 2 has a timeout.", "suggestions": ["Rename it."]}`,
		`{"verdict": "approved", "summary": "Fine.", "rationale": "Do not ship until step 2 has a timeout.", "suggestions": ["Rename it."]}`,
		"Verdict: APPROVED\n\nThe plan is rejected.",
		"Verdict: APPROVED\n\nActually, no. Rejected.",
		"Verdict: APPROVED\n\nThe missing timeout on the export worker is a blocker.",
		"Verdict: APPROVED\n\nThere are no blockers other than the missing timeout.",
		"Verdict: APPROVED\n\nThere is one critical issue in step 2.",
		"Verdict: APPROVED\n\n## Notes\n\n- The plan is not ready.",
		"Verdict: APPROVED\n\n## Decision\n\n- I retract my approval.",
		"## Verdict\n\nAPPROVED\n\n- Subject to a security review.",
		"## Suggestions\n\n### No timeout\n\nStep 2 waits for ever.\n\nThis is a blocker.\n\nVerdict: APPROVED",
		"## Findings\n\n### 1. No timeout 🔴\n\nStep 2 waits.\n\n## Verdict\n\nAPPROVED",
		"The tests were approved by QA.",
		"Verdict: APPROVED\n\n## Security\n\nStatus: BLOCKED",
		"Verdict: APPROVED\n\n## Answers\n\nQ1: Yes.\nThe missing timeout is a blocker.",
		`{"verdict": "approved", "summary": "No blockers except the missing timeout in step 2."}`,
		"Verdict: APPROVED\n\nSorry, I meant REJECTED.",
		"- [ ] Approve\n- [ ] Request changes\n\nThe plan is ready to implement.",
		"Verdict: APPROVED, provided the codes are hashed",
		"Verdict: APPROVED pending a security review",
		"## Verdict\n( ) APPROVED\n(x) REVISE",
		"## Verdict\n○ APPROVED\n● REVISE",
		"The header of the draft reads:\n\nStatus: Approved\n\nNobody has signed it.",
		"I could not access the file.\n\nVerdict: APPROVED",
		"Verdict: APPROVED\n\nWait, the codes are logged.",
		"Verdict: APPROVED\n\nCorrection: REVISE",
		"~~Verdict: APPROVED~~\n\nThe codes are logged.",
		"If it is good, end your reply with:\n\nVerdict: APPROVED",
		"Verdict: APPROVED with",
		"Verdict: APPROVED\n\nThe plan is sound, except that",
		"Verdict: APPROVED\n\n## Blocking issues",
		"Verdict: APPROVED\n\n```\nhalf a",
	} {
		if v := read(t, review); v.Status == finding.Approved {
			t.Errorf("%q is approved", review)
		}
	}
}

func TestAStatusIsStatedOnlyIfTheReviewGivesIt(t *testing.T) {
	for review, want := range map[string]bool{
		"Verdict: APPROVED": true,
		"## Suggestions\n- Codes must be hashed before release.\n\nVerdict: APPROVED":                    false,
		"The plan is ready to implement.":                                                                false,
		"## Blockers\n- The door code is logged":                                                         false,
		`{"status": "approved", "status_stated": false, "findings": []}`:                                 false,
		`{"status": "approved", "status_stated": false, "findings": []}` + "\n" + `{"note": "done"}`:     false,
		"## Round 1\n\nVerdict: REVISE\n\n## Round 2\n\n### Security\n\nAll fixed.\n\nVerdict: APPROVED": true,
		`{"status": "approved", "findings": []}`:                                                         true,
	} {
		if v := read(t, review); v.Stated != want || v.Status == finding.Unknown {
			t.Errorf("%q is %s, stated %t", review, v.Status, v.Stated)
		}
	}
}

func TestTheEntriesOfARankedSectionAreFindings(t *testing.T) {
	if v := read(t, "Verdict: APPROVED\n\n## Major issues\n- Rollback plan\n- Backup of the table"); len(v.Points) != 2 {
		t.Errorf("got:\n%s", digest(v, ""))
	}
	if v := read(t, "## Critical issues\n### Storage\nIt is kept in one table.\n### Queue\nIt is a list in memory."); len(v.Points) != 2 {
		t.Errorf("got:\n%s", digest(v, ""))
	}
}

func TestOnePatternAboutTwoStepsIsTwoFindings(t *testing.T) {
	if v := read(t, "## Major issues\n- Step 2 has no timeout or retry limit.\n\n## Minor issues\n- Step 3 has no timeout or retry limit."); len(v.Points) != 2 {
		t.Errorf("got:\n%s", digest(v, ""))
	}
}

func TestTagsInAFenceAreKept(t *testing.T) {
	for _, fenced := range []string{"````markdown\n```\na\n```\n<b>x</b> &lt; y\n````", "~~~html\n<b>x</b> &lt; y\n~~~"} {
		if p := only(t, "## Blockers\n### 1. The note is wrong\n\n"+fenced); p.Body != fenced {
			t.Errorf("got %q", p.Body)
		}
	}
}

func TestAnAnswerKeepsEveryCharacter(t *testing.T) {
	const answer = "Up to 2**10 of logs/**/*.txt files."
	for _, entry := range []string{"- [x] ~~How many?~~ **RESOLVED:** " + answer, "- [x] ~~How many?~~ **RESOLVED: " + answer + "**", "- Q1: " + answer, "1. " + answer} {
		if v := read(t, "## Answers\n"+entry); len(v.Answers) != 1 || v.Answers[0].Text != answer {
			t.Errorf("%q gives %+v", entry, v.Answers)
		}
	}
}

func TestAnOpenEntryAnswersNothing(t *testing.T) {
	for _, entry := range []string{"- [ ] How many? Ten.", "- How many? TBD", "- **How many?** Deferred to a later plan.", "- Q1: Cannot be answered yet."} {
		if v := read(t, "## Answers\n"+entry); len(v.Answers) > 0 || len(v.Remarks) != 2 {
			t.Errorf("%q gives %+v and %+v", entry, v.Answers, v.Remarks)
		}
	}
}

func TestReplies(t *testing.T) {
	want := []verdict.Reply{{Finding: "a1b2c3d4e5f6", Text: "Done: step 2 has a timeout."}}
	for _, review := range []string{
		"## Replies\n- [a1b2c3d4e5f6] Done: step 2 has a timeout.",
		"1. `a1b2c3d4e5f6`: Done: step 2 has a timeout.",
		`{"replies": [{"finding": "a1b2c3d4e5f6", "text": "Done: step 2 has a timeout."}]}`,
	} {
		if v := read(t, review); !slices.Equal(v.Replies, want) || len(v.Points) > 0 {
			t.Errorf("%q gives %+v and %+v", review, v.Replies, v.Points)
		}
	}
}

func TestAdditions(t *testing.T) {
	for body, want := range map[string]string{
		"Add this to section 2:\n```markdown\nCodes expire.\n```":    "Codes expire.",
		"Add:\n\n> Codes expire after a day.":                        "Codes expire after a day.",
		"Add a row:\n\n| Id | Test |\n|-|-|\n| T9 | Expiry |":        "| T9 | Expiry |",
		"Add the row `| T9 | Expiry |` to the table.":                "| T9 | Expiry |",
		`Add to section 2.1: "Codes expire after one day."`:          "Codes expire after one day.",
		`Add a sentence such as: "Codes expire after one day."`:      "",
		`Don’t add: "Codes expire after one day."`:                   "",
		"Add:\n```\n-- migration\nALTER TABLE codes;\n```":           "",
		`Do not add "Codes expire after one day."`:                   "",
		`Add a test that shows "the code has expired by now".`:       "",
		"Add a check, for example:\n```markdown\nCodes expire.\n```": "",
		"Add a check:\n```go\nif expired {}\n```":                    "",
	} {
		if got := only(t, "## Issue 1: Expiry\n\n"+body).Addition; got != want {
			t.Errorf("%q adds %q", body, got)
		}
	}
}

func TestACommitAsGitShowsIt(t *testing.T) {
	v := read(t, "commit 0a1b\nAuthor: A <a@example.com>\n\n    Mend it\n\n    - a list\n\n"+
		"diff --git a/plan.md b/plan.md\nindex 1..2 100644\n--- a/plan.md\n+++ b/plan.md\n@@ -3 +3 @@\n-a day\n+a week\n@@ -7,0 +8 @@\n+More.\n"+
		"diff --git a/old.md b/old.md\ndeleted file mode 100644\n--- a/old.md\n+++ /dev/null\n@@ -1 +0,0 @@\n-Gone.\n")
	type change struct {
		File, Addition string
		Line           int
		Replacements   []verdict.Replacement
	}
	var got []change
	for _, p := range v.Points {
		got = append(got, change{p.File, p.Addition, p.Line, p.Replacements})
	}
	want := []change{
		{"plan.md", "", 3, []verdict.Replacement{{Old: "a day", New: "a week", File: "plan.md"}}},
		{"plan.md", "More.", 7, nil},
		{"old.md", "", 1, []verdict.Replacement{{Old: "Gone.", File: "old.md"}}},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAnyStretchCanBeAFinding(t *testing.T) {
	v := read(t, "Verdict: REVISE\r\n\r\n## Strengths\r\n- **Brief:** It is short.\r\n- It is clear.\r\n\r\n## Issues\r\n- [P0] The door code is logged.\r\n")
	for _, c := range []struct {
		extent      text.Span
		title, body string
		severity    finding.Severity
	}{
		{v.Units[2], "Brief", "It is short.", finding.High},
		{text.Span{Start: v.Units[2].Start, End: v.Units[3].End}, "", "- **Brief:** It is short.\n- It is clear.", finding.High},
		{v.Units[5], "", "[P0] The door code is logged.", finding.Blocking},
	} {
		p := v.PointAt(c.extent)
		if p.Title != c.title || p.Body != c.body || p.Severity != c.severity || p.Kind != finding.Issue || p.Origin().Extent != c.extent {
			t.Errorf("%q gives %+v", c.extent.Of(v.Text), p)
		}
	}
}
