//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestThreeAcceptsAndAnApproval(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md", "--result", "result.json", "--task-id", "T7").Sees("(A approve)").
		Press("A").Sees("Not ready to approve: decide more findings").
		Press("a", "a", "a", "A").Sees("Approve draft.md?", "+* **Status:** Approved").
		Press("enter").Exits(0)
	desk.Holds("draft.md", "**Status:** Approved", "Owners only.").
		Holds("result.json", `"kind": "approve_proceed"`, `"task_id": "T7"`, `"edit_provenance": "human_approved_agent"`)
}

func TestApprovingWithAQuestionOpenTakesAReason(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md", "--result", "result.json").Sees("Answer, line 7").
		Press("a", "r", "a", "A").Sees("1 question will stay open").
		Press("enter").Sees("Why approve").Press("enter").Sees("needs a reason").
		Type("Legal will say.").Press("enter").Exits(0)
	desk.Holds("result.json", `"disposition": "contested"`, `"reason": "Legal will say."`)
}

func TestABlockerIsFixedInTheEditor(t *testing.T) {
	desk := blockedPair(t).Write("bin/vim", "#!/bin/sh\necho \"$1\" > line\nsed 's/one folder/a folder per tenant/' \"$2\" > edited && cat edited > \"$2\"\n")
	desk.Env = []string{"EDITOR=" + desk.Path("bin/vim")}
	desk.Start("draft.md", "verdict.json", "--result", "result.json").Sees("Blocking issue").
		Press("a").Sees("Agreed: ").Press("A").Sees("a blocking finding is open").
		Press("e").Sees("Your edit is tracked", "Its lines have changed").
		Press("d", "A").Sees("+Exports are written to a folder per tenant.").Press("enter").Exits(0)
	desk.Is("line", "+5\n").Holds("result.json", `"edit_provenance": "human_direct"`, `"human_authored_version_created"`, `"human_resolved"`, `"preserve_text_anchor"`)
}

func TestAFailedEditorChangesNothing(t *testing.T) {
	desk := blockedPair(t).Write("edit", "#!/bin/sh\necho lost > \"$1\"\nexit 1\n")
	desk.Env = []string{"EDITOR=" + desk.Path("edit"), "TMPDIR=" + t.TempDir()}
	desk.Start("draft.md", "verdict.json").Sees("Blocking issue").Press("e").Sees("the draft is unchanged").Press("q").Exits(12)
}

func TestTwoRounds(t *testing.T) {
	desk := blockedPair(t)
	desk.Stdout = "feedback.md"
	desk.Start("draft.md", "verdict.json").Sees("Blocking issue").
		Press("M").Type("One per tenant.").Press("enter").Sees("change asked for").
		Press("v", "G", "c").Sees("Comment on line 9").Type("Why a million?").Press("enter").Sees("Comment, line 9").
		Press("v", "G", "L", "t").Sees("Locked.").
		Press("C", "r").Type("Be brief.").Press("enter").Sees("Directive").
		Press("S", "p").Sees("What will be sent", "Change asked for:** One per tenant.").
		Press("esc").Sees("Send draft.md back").Press("enter").Exits(10)
	desk.Holds("feedback.md", "Why a million?", "> A file holds a million rows.", "Be brief.", "Keep line 9 word for word")

	revised := strings.NewReplacer("one folder", "a folder each", "a million", "any number of").Replace(settledDraft)
	desk.Write("draft.md", revised).Width = 140
	desk.Height = 40
	desk.Start("draft.md", "verdict.json").Sees("A new round", "round 2", "Changed, line 5", "Locked text was changed", "Why a million?").
		Press("*").Sees("earlier round", "d fixed").Press("w").Sees("nothing to write").Press("q").Exits(12)
}

func TestRejectingAsksWhyAndWritesNothing(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md", "--result", "result.json").Sees("Answer, line 7").
		Press("a", "X", "enter").Sees("needs a reason").Type("Not needed.").Press("enter").Exits(11)
	desk.Is("draft.md", smallDraft).Holds("result.json", `"rejection_reason": "Not needed."`)
}

func TestAChangeSinceABaseCanBeReverted(t *testing.T) {
	desk := blockedPair(t).Write("old.md", strings.NewReplacer("one folder", "the disk", "a million", "ten").Replace(settledDraft))
	desk.Write("none.md", "Looks good to me. Approved.")
	desk.Start("draft.md", "none.md", "--base", "old.md").Sees("Changed, line 5", "a keep", "r revert").
		Press("a", "r", "w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Is("draft.md", strings.Replace(settledDraft, "a million", "ten", 1))
}

func TestMarkingAndClearingUntrustedText(t *testing.T) {
	desk := blockedPair(t)
	desk.Start("draft.md", "verdict.json").Sees("Blocking issue").
		Press("T").Type("verdict").Press("enter").Sees("Untrusted: passed on only as quoted data.").
		Press("u").Sees("nothing to undo").
		Press("T").Type("verdict").Press("enter").Sees("Give a reason to trust it").Type("Ours.").Press("enter").NoLongerSees("Untrusted:").
		Press("q").Exits(12)
}

func TestOpenNotesTravelWithAnApproval(t *testing.T) {
	desk := approvedPair(t)
	desk.Stdout = "notes.md"
	desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("*", "c").Type("Mind the quota.").Press("enter", "A", "enter").Exits(0)
	desk.Holds("notes.md", "## Notes to keep in mind", "Mind the quota.")
}
