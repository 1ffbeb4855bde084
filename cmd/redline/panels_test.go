//go:build unix

package main

import (
	"strings"
	"testing"
)

func TestASuggestionShowsItsChangeAndItsPlace(t *testing.T) {
	desk := blockedPair(t).Write("draft.md", settledDraft+strings.Repeat("\nFiller.\n", 60))
	desk.Write("verdict.json", `{"status": "approved", "findings": [{"kind": "suggestion", "severity": "minor", "text": "Name it.", "quote": "one folder"}]}`)
	desk.Start("draft.md", "verdict.json").Sees("Reviewer Suggestions", "About line 5: Exports are written to one folder.").
		Press(".").Sees("Export plan").NoLongerSees("Reviewer Suggestions").Press(".").Sees("Reviewer Suggestions").Press("q").Exits(12)
}

func TestHistoryComparesAndRestores(t *testing.T) {
	desk := approvedPair(t)
	term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("*", "w", "enter").Sees("Wrote").
		Press("tab", "tab").Sees("History · 2 versions", "Added: Reviewer Suggestions", "Changed: Open Questions").
		Press("a").Sees("go to their panel").
		Press("enter").Sees("What version 2 changed", "+## Reviewer Suggestions").
		Press("esc").NoLongerSees("What version").
		Press("]", "i").Sees("From now back to version 1").Press("enter").Sees("3 Restored")
	desk.Holds("draft.md", "Owners only.")
	term.Press("w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Is("draft.md", smallDraft)
}

func TestExportingFromTheScreenAndAtTheDecision(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").
		Press("E", "d", "enter").Sees("Exported to draft.patch.").
		Press("E", "d", "enter").Sees("is taken").Press("esc").NoLongerSees("Export to a new file").
		Press("*", "A", "e", "h", "enter").Sees("will be exported to draft.redline.html").Press("enter").Exits(0)
	desk.Holds("draft.patch", "+- [x] ~~Who may download").Holds("draft.redline.html", "Approved", "Owners only.")
}

func TestAFolderGoesOnAfterEachDecision(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).Write("plans/001-draft.md", smallDraft).Write("plans/002-verdict.md", approving).
		Write("plans/003-draft.md", settledDraft).Write("plans/004-verdict.md", blocking)
	desk.Start("plans").Sees("0 of 2 drafts decided", "001-draft.md", "APPROVED", "REVISE").
		Press("enter").Sees("Answer, line 7").Press("*", "A", "enter").
		Sees("003-draft.md", "001-draft.md was approved.", "Blocking issue").Press("a").Sees("Agreed").Press("q").
		Sees("1 of 2 drafts decided", "approved", "1 blocking").Press("q").Exits(12)
	desk.Start("plans").Sees("1 of 2 drafts decided").Press("enter").Sees("Blocking issue").Press("S", "enter").
		Sees("2 of 2 drafts decided", "sent back").Press("q").Exits(10)
	desk.Holds("plans/001-draft.md", "Owners only.")
}

func TestASelectionStartsOnTheLineJumpedTo(t *testing.T) {
	blockedPair(t).Start("draft.md", "verdict.json").Sees("Blocking issue").
		Press(":", "9", "enter", "v", "c").Sees("Comment on line 9").Press("ctrl+c", "q").Exits(12)
}

func TestKeepingAllChangesAcceptsNothingNew(t *testing.T) {
	desk := approvedPair(t).Write("old.md", strings.Replace(smallDraft, "# Export plan", "# Plan", 1))
	desk.Start("draft.md", "verdict.md", "--base", "old.md").Sees("* keep all").
		Press("*").Sees("1 decided").Press("w").Sees("nothing to write").Press("q").Exits(12)
}

func TestTheSampleDesignGivesFiveRealTests(t *testing.T) {
	t.Parallel()
	newDesk(t).WithDemo().Start("tests", "draft.md").Sees("5 real  1 unwritten").Kill()
}
