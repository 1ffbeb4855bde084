//go:build unix

package main

import "testing"

const looseReview = `# Review

Verdict: REVISE

## Summary

The plan reads well. Backups are not mentioned.

## Blocking issues

- One folder mixes the tenants. A million rows is too many.
- Tenants share a folder, and can read each other's exports.
`

func looselyReviewed(t *testing.T) *desk {
	return blockedPair(t).Write("verdict.md", looseReview)
}

func TestAWrongReadingIsMendedOnTheVerdictItself(t *testing.T) {
	desk := looselyReviewed(t)
	desk.Start("draft.md", "verdict.md", "--result", "result.json").Sees("2 blocking").
		Press("V").Sees("verdict.md", "Blocking issue", "The plan reads well", "only a remark").
		Press("s").Sees("Split.", "3 blocking").
		Press("J").Sees("Join it with").Press("esc").Sees("only a remark").
		Press("J").Type("share a folder").Press("enter").Sees("Joined.", "2 blocking").
		Press("]", "!").Sees("It is now minor", "1 blocking").Press("r").Sees("Set aside").Press("u").Sees("Undone.").
		Press("g", "j", "j", "j").Sees("A remark", "make it a finding").Press("a").Sees("It is a finding now").
		Press("@").Sees("Move to the line").Press("G", "@").Sees("Pinned.", "line 9", "Backups are not mentioned").
		Press("S", "enter").Exits(10)
	desk.Holds("result.json", "joined from two findings", "split from one finding", "was read as a remark", "pinned to its place")
}

func TestAnAgentsSortingIsShownAndEasesNoBlocker(t *testing.T) {
	desk := looselyReviewed(t).WithAgent("fake", `n=$(grep -B1 'Backups are not' "$HOME/fake.prompt" | tr -dc 0-9 | head -c1)
		echo '{"groups": [{"units": ['$n'], "severity": "high", "quote": "a million rows"}]}'`)
	desk.Start("draft.md", "verdict.md", "--agent-command", "./fake").Sees("2 blocking").
		Press("V", "R").Sees("Have fake sort the verdict").Press("enter").
		Sees("Make 1 change", "A new high finding", "Backups are not mentioned", "only you can ease what blocks").
		Press("enter").Sees("Sorted.", "2 blocking").Press("esc").Sees("of 3")
}
