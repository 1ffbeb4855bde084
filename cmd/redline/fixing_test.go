//go:build unix

package main

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"
)

// tenBlockers lays out a draft with ten blocking issues, and gives an agent's edit for each.
func tenBlockers(t *testing.T) (*desk, []string) {
	draft, review := "# Export plan\n", "# Review\n\n## Blocking issues\n\n"
	things := strings.Fields("invoices orders refunds users sessions tokens reports alerts audits backups")
	for n, thing := range things {
		draft += fmt.Sprintf("\n## The %s\n\nOur %[1]s are kept for ever.\n", thing)
		review += fmt.Sprintf("%d. **No limit on %s.** \"Our %[2]s are kept for ever\" must name a period.\n", n+1, thing)
	}
	desk := newDesk(t).Write("draft.md", draft).Write("verdict.md", review+"\n## Verdict\n\nREVISE\n")
	listed, err := desk.Command("redline", "findings", "draft.md", "verdict.md", "--format", "json").Output()
	must(t, err)
	var read struct{ Findings []struct{ ID string } }
	must(t, json.Unmarshal(listed, &read))
	var edits []string
	for n, f := range read.Findings {
		edits = append(edits, fmt.Sprintf(`{"finding": %q, "find": "%s are kept for ever", "replace": "%[2]s are kept %d weeks"}`, f.ID, things[n], n+2))
	}
	return desk, edits
}

func TestTenBlockersReachApprovalInOneCallAndFourteenKeys(t *testing.T) {
	t.Parallel()
	desk, edits := tenBlockers(t)
	desk.WithAgent("fake", `echo call >>"$HOME/calls"; echo '{"edits": [`+edits[0]+`,'; `+untilGo+`echo '`+strings.Join(edits[1:], ",")+`]}'`)
	term := desk.Start("draft.md", "verdict.md", "--agent-command", "./fake").Sees("10 blocking", "D draft fixes").
		Press("D").Sees("fix 10 findings").Press("enter").Sees("2 weeks", "1 of 10 findings answered")
	desk.Write("go", "")
	term.Sees("a fix for 10 of 10")
	for n := range edits {
		term.Sees(fmt.Sprint(n+2, " weeks"), fmt.Sprint(10-n, " blocking")).Press("a")
	}
	term.Sees("100% resolved").Press("A").Sees("Approve draft.md?").Press("enter").Exits(0)
	desk.Is("calls", "call\n").Holds("draft.md", "invoices are kept 2 weeks", "backups are kept 11 weeks")
}

func TestFixesAreDraftedOnOpeningOrBeforehandAndCheckedAfterwards(t *testing.T) {
	t.Parallel()
	desk, edits := tenBlockers(t)
	desk.WithAgent("fake", `echo '{"edits": [`+strings.Join(edits, ",")+`], "checks": []}'`)
	desk.Start("draft.md", "verdict.md", "--fix", "--agent-command", "./fake", "--state-dir", "first").Sees("a fix for 10 of 10").
		Press("J", "enter").Sees("doubts 10 of the 10").Press("*").Sees("No change is waiting").Press("q").Exits(12)

	desk.Stdout = "fixed.json"
	desk.Start("fix", "draft.md", "verdict.md", "--agent-command", "./fake").Exits(0)
	desk.Stdout = ""
	desk.Start("draft.md", "fixed.json").Sees("Fix by fake").Press("*").Sees("100% resolved").Press("A", "enter").Exits(0)
	desk.Holds("draft.md", "orders are kept 3 weeks").Stdout = "log"
	desk.Start("log", "draft.md").Exits(0)
	desk.Holds("log", "revise turn of fake")
}

func TestADraftIsCorrectedWithoutLeavingTheScreen(t *testing.T) {
	t.Parallel()
	desk := newDesk(t).Write("draft.md", "# Export plan\n\nLinks never expire.\n\n| Limit | Value |\n|---|---|\n| Rows | 10 |\n\nIt is very fast.\n").
		Write("verdict.json", `{"status": "revise", "findings": [
			{"kind": "issue", "severity": "blocking", "text": "A leak lasts.", "quote": "Links never expire."},
			{"kind": "issue", "severity": "blocking", "text": "No size limit.", "quote": "| Rows | 10 |"},
			{"kind": "issue", "severity": "high", "text": "No boasting.", "quote": "very fast"}]}`)
	desk.Start("draft.md", "verdict.json").Sees("2 blocking").
		Press("m").Sees("A leak lasts.", "enter").Press("ctrl+u").Type("Links expire in a day.").Press("enter").Sees("1 blocking").
		Press("+").Sees("No size limit.").Press("ctrl+u").Type("| Size | 1 GB |").Press("enter").Sees("No boasting").
		Press("v", "right", "right", "right", "x").Sees("100% resolved").
		Press("A", "enter").Exits(0)
	desk.Is("draft.md", "# Export plan\n\nLinks expire in a day.\n\n| Limit | Value |\n|---|---|\n| Rows | 10 |\n| Size | 1 GB |\n\nIt is fast.\n")
}

func TestTypedTextAndASavedEditComeBackAfterAKill(t *testing.T) {
	desk := blockedPair(t).Write("editor", "#!/bin/sh\nfor file; do :; done\necho 'Saved in the editor.' >>\"$file\"\necho saved\nsleep 600\n")
	desk.Env = []string{"EDITOR=" + desk.Path("editor")}
	desk.Start("draft.md", "verdict.json").Sees("Export plan").Press("c").Type("Half a thought").Sees("Half a thought").Kill()
	desk.Start("draft.md", "verdict.json").Sees("You had typed").Press("c").Sees("enter").Press("enter").Sees("Half a thought").
		Press("e").Sees("saved").Kill()
	desk.Start("draft.md", "verdict.json").Sees("Saved in the editor.")
}

func TestAnEditorThatReturnsAtOnceIsWaitedFor(t *testing.T) {
	desk := blockedPair(t).Write("editor", "#!/bin/sh\nfor file; do :; done\n( "+untilGo+"echo 'Saved later.' >>\"$file\" ) </dev/null >/dev/null 2>&1 &\n")
	desk.Env = []string{"EDITOR=" + desk.Path("editor")}
	term := desk.Start("draft.md", "verdict.json").Sees("Export plan").Press("e").Sees("editor")
	desk.Write("go", "")
	term.Sees("Saved later.")
}
