//go:build unix

package main

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// keysOffered lists the keys that the footer and the top bar name after approval.
func keysOffered(screen string) (offered []string) {
	rows := strings.Split(strings.TrimRight(screen, "\n "), "\n")
	_, top, _ := strings.Cut(rows[0], " approve")
	for hint := range strings.SplitSeq(strings.TrimPrefix(top, ")")+"  "+rows[len(rows)-1], "  ") {
		if words := strings.Fields(hint); len(words) > 0 {
			offered = append(offered, words[0])
		}
	}
	return offered
}

func TestTheUsualWayToApprovalNamesOnlyTheEverydayKeys(t *testing.T) {
	t.Parallel()
	desk, edits := tenBlockers(t)
	desk.Width = 140 // so that no key is left out for lack of room
	desk.WithAgent("fake", `echo '{"edits": [`+strings.Join(edits, ",")+`]}'`)
	term := desk.Start("draft.md", "verdict.md", "--agent-command", "./fake")
	everyday := strings.Fields("a r m D ] u A S ? q enter esc ↑↓")
	look := func(texts ...string) {
		t.Helper()
		term.Sees(texts...).Until("kept to the everyday keys", func(screen string) bool {
			return !slices.ContainsFunc(keysOffered(screen), func(key string) bool { return !slices.Contains(everyday, key) })
		})
	}
	look("10 blocking", "? help")
	term.Press("D")
	look("enter send", "esc cancel")
	term.Press("enter").Sees("a fix for 10 of 10")
	for n := range edits {
		look(fmt.Sprint(10-n, " blocking"), "? help")
		term.Press("a")
	}
	look("100% resolved", "? help")
	term.Press("A")
	look("enter approve", "esc cancel")
	term.Press("esc", "S").Sees("X reject").Press("X").Type("No.").Press("enter").Exits(11)
}

func TestALongFindingIsDecidedWhereItIsRead(t *testing.T) {
	long := strings.Repeat(`A point.\n\n`, 7) + "The last point."
	desk := blockedPair(t).Write("verdict.json", `{"status": "revise", "findings": [
		{"kind": "issue", "severity": "blocking", "text": "`+long+`", "quote": "one folder"},
		{"kind": "issue", "severity": "blocking", "text": "Too many. `+long+long+`", "quote": "million rows"}]}`)
	desk.Start("draft.md", "verdict.json").Sees("The last point.").
		Press("enter").Sees("About line 5: Exports are written", "r reject", "esc close").
		Press("r").Sees("1 blocking", "Too many.", "enter read all").
		Press("enter", "m").Sees("Edit line 9").Type(" At most.").Press("enter").Sees("Resolved by your change: Blocking issue, line 9.").
		Press("A", "enter").Exits(0)
	desk.Holds("draft.md", "a million rows. At most.")
}

func TestAnEditThatWasAskedForResolvesItsFindingInAnySection(t *testing.T) {
	desk := blockedPair(t).Write("verdict.json", `{"status": "revise", "findings": [{"kind": "issue", "severity": "blocking", "text": "Name the folder.", "quote": "## Limits"}]}`)
	desk.Start("draft.md", "verdict.json").Sees("1 blocking").
		Press("m").Sees("Move to the line", "esc cancel").Press("up", "m").Sees("Edit line 5 · resolves the finding").
		Type(" It is out/.").Press("enter").Sees("100% resolved").Press("A", "enter").Exits(0)
	desk.Holds("draft.md", "one folder. It is out/.")
}

func TestARefusedApprovalShowsItsObstacleAndEndsTheSelection(t *testing.T) {
	desk := blockedPair(t).Write("draft.md", settledDraft+strings.Repeat("\nFiller.\n", 60))
	desk.Start("draft.md", "verdict.json").Sees("written to one folder").
		Press("v", "G").NoLongerSees("written to one folder").
		Press("A").Sees("Not ready to approve", "written to one folder", "r reject").Press("q").Exits(12)
}

func TestTheCurrentFindingsStandingIsNotCutShortBesideThePage(t *testing.T) {
	desk := blockedPair(t)
	desk.Width = 100
	desk.Start("draft.md", "verdict.json").Sees("1 blocking").Press("a").Sees("agreed, still open").Press("q").Exits(12)
}

func TestTheFooterPointsToAPartOfAFixThatIsOutOfView(t *testing.T) {
	desk := blockedPair(t).Write("draft.md", settledDraft+strings.Repeat("\nFiller.\n", 60)+"\nThe end.\n")
	desk.WithAgent("fake", `echo '{"edits": [{"find": "one folder", "replace": "two folders"}, {"find": "The end", "replace": "The close"}]}'`)
	desk.Start("draft.md", "verdict.json", "--agent-command", "./fake", "--fix").Sees(". line 131").
		Press(".").Sees("close", ". line 5").Press("q").Exits(12)
}

func TestADragMayBeginOnAFindingsLine(t *testing.T) {
	desk := blockedPair(t).Write("verdict.json", `{"status": "revise", "findings": [
		{"kind": "issue", "severity": "blocking", "text": "Which?", "quote": "one folder"},
		{"kind": "issue", "severity": "blocking", "text": "Too many.", "quote": "million rows"}]}`)
	drag := func(row int) string { return fmt.Sprintf("\x1b[<0;8;%dM\x1b[<32;12;%[1]dM\x1b[<0;12;%[1]dm", row) }
	desk.Start("draft.md", "verdict.json").Sees("Which?").
		Type(drag(6)).Press("c").Sees(`Comment on "Exports"`).Press("esc", "esc").
		Type(drag(10)).Press("c").Sees(`Comment on "A file"`).Press("esc", "q").Exits(12)
}
