package verdict_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/finding"
	"redline/core/verdict"
)

const ownJSON = `{"status": "revise", "warnings": ["about another verdict"], "findings": [
	{"id": "ab12", "source": "person", "kind": "check", "severity": "high", "title": "Dead link", "text": "Dead link: No issues page.",
	 "line": 3, "end_line": 4, "quote": "see here", "rule": "links", "authority": "tool_verification", "confidence": 0.9,
	 "sections": ["Goal", "Design"], "drafted": {"by": "m", "note": "Half.", "partial": true}, "untrusted": true, "replacements": [{"old": "here", "new": ""}]},
	{"source": "draft", "kind": "question", "severity": "minor", "text": "The draft's own?", "line": 9},
	{"kind": "suggestion", "severity": "minor", "text": "None. See line 12.", "line": 0}],
	"directives": [{"text": "Keep it short.", "scope": "this_run", "untrusted": true}]}`

func TestOwnJSONIsReadBack(t *testing.T) {
	want := []verdict.Point{
		{
			Finding: finding.Finding{
				ID: "ab12", Kind: finding.Check, Severity: finding.High, Title: "Dead link", Body: "No issues page.",
				Checker: finding.Checker{Rule: "links", Authority: finding.ToolVerification, Sections: []string{"Goal", "Design"}}, Confidence: new(0.9), Untrusted: true,
				Fix: finding.Fix{By: "m", Note: "Half.", Partial: true},
			},
			Quote: "see here", Line: 3, EndLine: 4, Replacements: []verdict.Replacement{{Old: "here"}},
		},
		{Finding: finding.Finding{Kind: finding.Suggestion, Severity: finding.Minor, Body: "None. See line 12.", Fix: finding.Fix{Proposal: "None. See line 12."}}},
		{Finding: finding.Finding{Kind: finding.Comment, Severity: finding.Minor, Title: "Directive for this run", Body: "Keep it short.", Untrusted: true}},
	}
	for i := range want {
		want[i].Source, want[i].Origins = finding.FromVerdict, []finding.Origin{{Name: "review.md"}}
	}
	for _, review := range []string{
		ownJSON,
		`{"feedback_bundle": ` + ownJSON + `}`,
		`{"kind": "x", "human_review_result": {"decision": "approve", "feedback_bundle": ` + ownJSON + `}}`,
	} {
		v := read(t, review)
		if diff := cmp.Diff(want, v.Points, noSpans); diff != "" || v.Status != finding.Revise || len(v.Warnings) > 0 {
			t.Errorf("%s %q\n%s", v.Status, v.Warnings, diff)
		}
	}
}

func TestACheckerThatFindsNothingGivesNoFinding(t *testing.T) {
	for _, review := range []string{`{"findings": []}`, `[]`} {
		if v := read(t, review); len(v.Points) > 0 || v.Status != finding.Unknown {
			t.Errorf("%s gives %+v", review, v)
		}
	}
}

func TestJSONWithOnlyAReasonIsOneFinding(t *testing.T) {
	if p := only(t, `{"verdict": "BLOCKED", "rationale": "It loses data.", "findings": []}`); p.Body != "It loses data." || p.Severity != finding.Blocking {
		t.Errorf("%+v", p)
	}
}

func TestJSONLinesAreFindings(t *testing.T) {
	v := read(t, `{"severity": "error", "message": "a"}`+"\n"+`{"severity": "info", "message": "b"}`+"\nVerdict: revise")
	const want = "revise\nissue high a\nsuggestion minor b\n"
	if got := digest(v, want); got != want {
		t.Error(got)
	}
}

func TestJSONAfterACommentOrChatKeepsItsFindings(t *testing.T) {
	const review = `{"status": "approved", "findings": [{"kind": "suggestion", "text": "Add an index."}]}`
	for _, before := range []string{"// exported today\n", "/* exported\ntoday */\n", "Here is my review:\n\n", "# Review\n"} {
		if v := read(t, before+review); v.Status != finding.Approved || len(v.Points) != 1 || v.Points[0].Body != "Add an index." {
			t.Errorf("after %q: %s %+v", before, v.Status, v.Points)
		}
	}
}

func TestColoursAndNULsNeverReachAnAnswer(t *testing.T) {
	for _, review := range []string{
		`{"status": "approved", "answers": [{"question": "When?", "text": "\u001b[1;32mAt 9 am.\u001b[m\u0000"}]}`,
		"\x1b[1m## Answers\x1b[0m\n- **When?** \x1b[38:5:2mAt 9 am.\x1b[0m\n\nVerdict: \x1b[32mAPPROVED\x1b[0m\n",
	} {
		if v := read(t, review); v.Status != finding.Approved || len(v.Answers) != 1 || v.Answers[0].Text != "At 9 am." {
			t.Errorf("%q gives %s %+v", review, v.Status, v.Answers)
		}
	}
}

func TestAnotherToolsProseIsKeptWhole(t *testing.T) {
	for review, want := range map[string]string{
		`{"issues": [{"fix": "Add a timeout.", "description": "It waits.", "effort": "low", "severity": "S1"}]}`:  "It waits.\n\n**Fix:** Add a timeout.\n\n**Effort:** low\n\n**Severity:** S1",
		`{"verdict": "revise", "summary": "- The lock leaks.\n- The worker hangs.", "suggestions": ["Name it."]}`: "- The lock leaks.\n- The worker hangs.",
	} {
		if v := read(t, review); len(v.Points) == 0 || v.Points[0].Body != want {
			t.Errorf("%s gives %s", review, digest(v, ""))
		}
	}
}
