package verdict_test

import (
	"strings"
	"testing"

	"redline/core/finding"
)

// TestDecisions lets an unclear review be read as revise, which it is when it seems to hold a serious finding.
func TestDecisions(t *testing.T) {
	for want, reviews := range map[finding.Status][]string{
		finding.Approved: {
			"Verdict: APPROVED\n\nRationale: ",
			"**Verdict**: ✅ Approved",
			"verdict: `ready`",
			"# Plan review — APPROVED\n\nNothing to add.",
			"## ✅ APPROVED\n\nAll is well.",
			"---\nstatus: ALIGNED\n---\n# Review",
			"# Review\n\n> **Status:** CLEAN",
			"## Final Verdict\n\nThe plan is careful.\n\n**APPROVED**",
			"## Verdict\n- [x] Approved\n- [ ] Needs changes",
			"Verdict: Approved, no changes needed.",
			"Verdict: Approved with minor suggestions",
			"Verdict: approve with changes, all optional",
			"Verdict: APPROVED. Nothing must change before work starts.",
			"Verdict: ~~REVISE~~ APPROVED",
			"Previous verdict: REVISE\nVerdict: APPROVED",
			"Ready to merge? Yes",
			"## 6. Verdict\n\n**APPROVED** — no blockers.",
			"## 四、结论\n\n通过",
			"The plan is ready to implement.",
			"I have no concerns. Looks good to me.",
			"<verdict>APPROVED</verdict>",
			"<review>\n<verdict>\nAPPROVED\n</verdict>\n</review>",
			"## Round 2\nVerdict: APPROVED\n## Round 1\nVerdict: REJECTED",
			"## Reviewer A\nVerdict: approve\n## Reviewer B\nVerdict: approve",
			`{"approved": true}`,
			`{"reviews": [{"verdict": "approve"}, {"verdict": "approve"}]}`,
			`{"content": [{"type": "text", "text": "Verdict: APPROVED"}]}`,
			`{"review": {"decision": "approve"}}`,
			"结论：通过",
			"## Suggestions\n- Consider a shorter name for the flag.\n\n**Status:** Approved",
			"## Suggestions\n- Consider a shorter name for the flag.\n\n**Ready for implementation:** Yes",
			"**Verdict (round 2):** APPROVE",
			"**Status:** Approved ✅ (0 blockers, 2 nits)",
			"## Conclusion\nThe spec is complete. Implementation can begin.",
			"Verdict - APPROVED for implementation",
			"Verdict: APPROVED (the required changes were made)",
			"## Conclusion\n\nI recommend **approval**.",
			"# Design review\n\nResult: PASS",
			"# Export plan\n\nVerdict: PASS",
			"## Ready to proceed?\nYes.",
			"## Blocking issues\nI have no objections.\n\n## Verdict\nAPPROVED as is",
			"All is well.\n\n**Verdict: Approved**",
			"I have read the spec.\n\n**Recommendation: Approve**",
			"Decision: GO",
			"Verdict: APPROVED\nOwner: <none>",
			"**Round 2: APPROVED**\n\nBoth earlier comments are resolved.",
			"- [x] Ready to build\n- [ ] Needs another pass",
			"---\ntags: [auth, api, review, plan]\nverdict: approved\n---\n# Review",
			"# Plan review\n\nStatus: Ready\n\nThe plan adds one format to the export menu and leaves the others as they are.",
			"Looks good, approved.",
			"**Verdict:** NO OBJECTION\n**Blocking concerns:** none",
			"---\nrevision: 3\nverdict: approved\n---\n# Review",
			"# Story review\n## Coverage\nEach criterion has a task, and each task has a test that would fail without it.\nThe story names the files that it changes.\n\n**Outcome: PASS.** The story is ready for development.",
		},
		finding.Revise: {
			"Verdict: NOT APPROVED",
			"Verdict: not yet approved",
			"Verdict: **Not** approved",
			"Verdict: cannot be approved as written",
			"Verdict: Approved once the lock is fixed",
			"Verdict: APPROVED (conditional)",
			"Verdict: Conditionally approved",
			"Verdict: APPROVED_WITH_CHANGES",
			"Verdict: Approved, subject to a security review",
			"Verdict: Approved if the lock is fixed; the rest is optional",
			"Verdict: Approved with changes. Fix the lock; the nits are optional.",
			"Status: FEEDBACK",
			"Ready for implementation: No",
			"Approved: false",
			"LGTM once the tests are in.",
			"I don't think this is ready to merge.",
			"This is not quite ready.",
			"## Next steps\n- Resolve the race before implementation.",
			`{"approved": false}`,
			`{"verdict": "revise", "reviews": [{"body": "LGTM"}, {"verdict": "revise"}]}`,
			`{"reviews": [{"verdict": "approve"}, {"verdict": "revise"}]}`,
			"The export plan is ready to implement.\n\n## Major issues\n- The lock is not released",
			"## Round 1\nVerdict: APPROVED\n## Round 2\nVerdict: REVISE",
			"结论：不通过",
			"My verdict is REVISE.",
			"Verdict: Do not proceed",
			"Verdict: APPROVE WITH CONCERNS",
			"Verdict: Approved. Condition: add a rollback.",
			"## Storage\nVerdict: reject\n## Retries\nVerdict: approve",
		},
		finding.Discuss:  {"## Verdict\n[ ] APPROVED\n[x] **DISCUSS** - Ask the owner", "Decision: needs clarification"},
		finding.Rejected: {"It cannot work.\n\nREJECTED", "I recommend rejecting the design."},
		finding.Unknown: {
			"Verdict: APPROVED / REVISE / DISCUSS",
			"Verdict: APPROVED or REVISE",
			"Verdict: [APPROVED, REVISE]",
			"Verdict: Approved?",
			"Verdict: Approved in spirit",
			"Verdict: Approved for phase 1 only",
			"Verdict: Ready to be rewritten",
			"Verdict: Sound, with three gaps to close",
			"Verdict: APPROVED ❌",
			"# Review\n## Tests\nResult: PASS",
			"## Tests\nResult: PASS",
			"# Pre-flight\n\n- **Status:** PASSED",
			"# Lint run\n\n| Result | OK |\n|-|-|",
			"Verdict: APPROVED\n\nActually, scratch that. The lock leaks.",
			"Verdict: APPROVED\nOn second thought, the lock leaks.",
			"## Verdict\n[x] APPROVED\n\n## Notes\n\nI take that back.\n\nThe lock leaks.",
			"Verdict: APPROVED\n\nWait, no. The lock leaks.",
			"Verdict: APPROVED\n\nSummary: {{summary}}",
			"Verdict: APPROVED\n\n**Risks:** [List the risks of the plan]",
			"LGTM\n\nThere are, however, two things that worry me:",
			"Verdict: APPROVED\n\nThe debug route prints the keys. This must be removed before release.",
			"Verdict: APPROVED\n\nThat only holds if the vendor confirms the quota.",
			"Model loaded\nStatus: READY\nWaiting for input",
			"Verdict: APPROVED\n\n## Suggestions\n\n**1. Naming.** Rename the flag.\n\nOn second thought, the lock leaks and must be mended.",
			"Verdict: APPROVED\n\n## Suggestions\n\n- Rename the flag.\n\nI take that back: the lock is never released.",
			"Verdict: APPROVED\n\n**Edit:** I missed that the rollback is missing.",
			"Verdict: APPROVED\n\nThe lock leaks, so please don't merge this yet.",
			"Verdict: APPROVED\n\nHaving read it again, this is not ready.",
			"Verdict: APPROVED\n\n> Please disregard the above.",
			"LGTM.\n\nHmm, hold off until the lock is mended.",
			"{\"verdict\": \"APPROVED\"}\n\nSorry, I spoke too soon.",
			"## Result\nPass: 3\nFail: 2",
			"## Summary\n\nSound.\n\n## Major\n- The lock leaks",
			"| Check | Result |\n|-|-|\n| Status | PASS |",
			"## Verdict\nApproved\n\nBut the lock must be fixed before implementation.",
			"Verdict: not rejected",
			"Verdict: Approved.\nThe lock must be mended before work starts.",
			"Verdict: Go through the list again",
			"Verdict: Approved. It is not ready, though.",
			"Previous verdict: APPROVED",
			"Last time you wrote:\n\n> Verdict: APPROVED",
			"## Previous review\n\nVerdict: APPROVED",
			"## Coverage\n\n**Verdict:** PASS\n\n## Notes\n\nCut off here",
			"# Review\n\n## Coverage\n\n**Verdict:** PASS",
			"## Pre-Flight Gate: PASSED",
			"## Tier 1: BLOCKING Issues\nNo blocking issues found. It is approved for implementation.",
			"Is this ready to merge?",
			"The author says it is ready to merge.",
			"Section 2 is approved.",
			"The storage part looks good to me.",
			"# Review: Clean",
			"<!-- Verdict: APPROVED -->",
			"Use this form:\n\n    Verdict: APPROVED",
			"Reply in this format:\n\nVerdict: APPROVED",
			`{"status": "ok"}`,
			`{"summary": "Looks good to me.", "issues": [{"severity": "major", "text": "The lock leaks"}]}`,
			"The plan is ready to implement.\n\n```markdown\n## Major issues\n- The lock is never released when step 2 returns early.\n```",
			"For example:\n\n{\"status\": \"approved\", \"findings\": []}",
			`{"previous": {"verdict": "APPROVED"}}`,
			`{"tests": {"status": "pass"}}`,
			`{"verdict": "APPROVED", "approved": false}`,
		},
	} {
		for _, review := range reviews {
			if v := read(t, review); v.Status != want && (want != finding.Unknown || v.Status != finding.Revise) {
				t.Errorf("%q is %s, want %s %q", review, v.Status, want, v.Warnings)
			}
		}
	}
}

// The classifier may still doubt these, but no phrase in them decides anything.
func TestEverydayWordsAreNoRetraction(t *testing.T) {
	for _, words := range []string{
		"Hold off on the cache for now.", "Update the README, which is not current.", "Actually, this is the best draft so far.",
		"Do not merge the two tables.", "Rejected requests cost nothing.", "It now has a test, so I withdraw the objection.",
		"## Outcome\nConverged in 3 rounds.", "Grade: A", "A user who hits the wrong button can undo it.", "撤销功能的设计很清晰。", "With these changes the plan is complete.",
	} {
		warnings := strings.Join(read(t, "Verdict: APPROVED\n\n"+words).Warnings, "\n")
		if strings.Contains(warnings, "takes its decision back") || strings.Contains(warnings, "something first") || strings.Contains(warnings, "not a clear") || strings.Contains(warnings, "cut off") {
			t.Errorf("%q: %s", words, warnings)
		}
	}
	if v := read(t, "On second thought the lock is fine.\n\nVerdict: APPROVED"); strings.Contains(strings.Join(v.Warnings, ""), "takes its decision back") {
		t.Errorf("what comes before a decision takes it back: %q", v.Warnings)
	}
}

func TestUnknownSaysWhy(t *testing.T) {
	for review, why := range map[string]string{
		" \n":                                  "it is empty",
		"Some thoughts.":                       "states no decision",
		"Verdict: TBD":                         `"Verdict: TBD" is not a clear decision`,
		"Verdict: bananas":                     "is not a clear decision",
		"@@ -1 +1 @@\n-a\n+b\n":                "it is a diff",
		"## Verdict\n[ ] APPROVED\n[ ] REVISE": "none of its decision boxes is ticked",
		"## Verdict\n[x] APPROVED\n[x] REVISE": `both "APPROVED" and "REVISE"`,
		"Verdict: APPROVED\n\n## Notes\n\nHm.\n\nVERDICT: REVISE":                                                                    "says both",
		`{"verdict": "REVISE", "verdict": "APPROVED"}`:                                                                               "says both",
		"{\"verdict\": \"APPROVED\",\n\"suggestions\": [\"cut":                                                                       "JSON is broken near line 2",
		"Verdict: APPROVED\n\n- [BLOCKER] The key is logged.":                                                                        "yet raises the blocking issue",
		`{"reviews": [{"verdict": "approve"}, {"verdict": "approve"}], "issues": [{"severity": "major", "text": "The lock leaks"}]}`: "yet raises the high issue",
		"## A\nVerdict: fine by me\n## B\nText":                                                                                      "is not a clear decision",
	} {
		v := read(t, review)
		if v.Stated || v.Status == finding.Approved || len(v.Warnings) != 1 || !strings.Contains(v.Warnings[0], why) {
			t.Errorf("%q is %s %q, want unknown because %s", review, v.Status, v.Warnings, why)
		}
	}
}

func TestAHeadingThatLooksAheadStartsNoRound(t *testing.T) {
	v := read(t, "## Round 1\n### Blockers\n- The export skips the permission check.\n\n## Advice for round 2\nKeep it short.")
	if len(v.Points) == 0 || v.Points[0].Severity != finding.Blocking {
		t.Errorf("got:\n%s", digest(v, ""))
	}
}

func TestAnApprovalOfSomethingElseApprovesNothing(t *testing.T) {
	for _, review := range []string{
		"## Suggestions\n1. Shorten the name.\n\n**Status:** Accepted\n\n2. Drop the flag.\n\n**Status:** Approved",
		"## Suggestions\n### Shorten the name\n- It is long.\n\n**Status:** Approved",
		"## Suggestions\n- Shorten the name.\n\n**Test result:** passed",
		"## Suggestions\n- Shorten the name.\n\n**Status:** OK",
		"You can proceed at your own risk.",
		"## Conclusion\nImplementation can begin after C1 is resolved.",
		"## Next steps\nYou may proceed once the lock is fixed.",
		"## 结论\n修复上述问题后可以进入实施阶段。",
		"findings:\n  - severity: low\n    issue: The name is long\nspeed:\n  status: PASS",
		"They wrote:\n\n> ## Review\n>\n> The plan is careful and each step has a check.\n>\n> Verdict: APPROVED",
	} {
		if v := read(t, review); v.Status == finding.Approved {
			t.Errorf("approved: %q", review)
		}
	}
}
