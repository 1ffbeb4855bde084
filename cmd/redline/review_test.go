//go:build unix

package main

import (
	"os"
	"strings"
	"testing"
)

const smallDraft = `# Export plan

* **Status:** Draft

## Open Questions

- [ ] Should exports be compressed?
- [ ] Who may download an export?

## Design

Exports are written to one folder.

## Limits

A file holds a million rows.
`

const approving = `# Review

## Open Questions Resolved
- [x] ~~Should exports be compressed?~~ **RESOLVED: Yes, with gzip.**
- [x] ~~Who may download an export?~~ **RESOLVED: Owners only.**

## Tier 3: SUGGESTIONS
- **Retention:** Consider deleting exports after a week.

## Verdict
[x] **APPROVED** - Go ahead
[ ] **REVISE** - Another pass is needed
`

const blocking = `{"status": "revise", "findings": [
 {"kind": "issue", "severity": "blocking", "text": "One folder mixes the tenants.", "quote": "written to one folder"}]}`

const settledDraft = "# Export plan\n\n## Design\n\nExports are written to one folder.\n\n## Limits\n\nA file holds a million rows.\n"

func approvedPair(t *testing.T) *desk {
	t.Parallel()
	return newDesk(t).Write("draft.md", smallDraft).Write("verdict.md", approving)
}

func blockedPair(t *testing.T) *desk {
	t.Parallel()
	return newDesk(t).Write("draft.md", settledDraft).Write("verdict.json", blocking)
}

// Is checks a file's whole content.
func (d *desk) Is(name, content string) *desk {
	d.t.Helper()
	if got := d.Read(name); got != content {
		d.t.Fatalf("%s is:\n%s\nwant:\n%s", name, got, content)
	}
	return d
}

func TestAcceptingEverythingWritesWhatApplyPrints(t *testing.T) {
	desk := approvedPair(t)
	desk.Stdout = "applied.md"
	desk.Start("apply", "draft.md", "verdict.md").Exits(0)
	desk.Stdout = ""
	for _, size := range [][2]int{{80, 24}, {160, 45}, {70, 19}} {
		desk.Write("draft.md", smallDraft).Width, desk.Height = size[0], size[1]
		term := desk.Start("draft.md", "verdict.md", "--state-dir", t.TempDir()).Sees("APPROVED", "Yes, with gzip.").
			Press("a", "a", "a", "w").Sees("Write draft.md?", "+- [x] ~~Should exports be compressed?~~")
		desk.Is("draft.md", smallDraft)
		term.Press("enter").Sees("Wrote draft.md.").Press("q").Exits(12)
		desk.Is("draft.md", desk.Read("applied.md"))
	}
}

func TestLookingWritesNothing(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md").Sees("Found verdict.md beside the draft.").Press("]", "j", "V").Sees("Tier 3").
		Press("esc").NoLongerSees("Tier 3").Press("?").Sees("Accept all remaining").Press("?").NoLongerSees("Accept all remaining").Press("q").Exits(12)
	if _, err := os.Stat(desk.Path(".state")); err == nil {
		t.Error("a state folder was made")
	}
}

func TestRejectUndoAndAnOwnAnswer(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").
		Press("a").Sees("Answer, line 8").
		Press("u").Sees("Undone.", "Answer, line 7").
		Press("r", "[").Sees("left open").
		Press("m").Sees("Give your answer").Paste("No: q a r\x1b[2J").Press("enter").Sees("Answer, line 8").
		Press("r", "r", "w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Is("draft.md", strings.Replace(smallDraft, "[ ] Should exports be compressed?", `[x] ~~Should exports be compressed?~~ **RESOLVED:** No: q a r`, 1))
}

func TestAPasteIsNeverKeys(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Paste("aaaw\r").Press("]").Sees("Answer, line 8").Press("q").Exits(12)
	desk.Is("draft.md", smallDraft)
}

func TestTheSameCommandResumes(t *testing.T) {
	desk := approvedPair(t)
	desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("a").Sees("Answer, line 8").Kill()
	desk.Start("draft.md", "verdict.md").Sees("Resumed", "Answer, line 8").Press("r").Sees("Suggestion").HangUp().Exits(12)
	desk.Start("draft.md", "verdict.md").Sees("Resumed", "Suggestion").
		Press("q").Sees("Accepted changes are not written").Press("w", "enter").Exits(12)
	desk.Holds("draft.md", "Yes, with gzip.", "- [ ] Who may download")
}

func TestASecondRedlineIsTold(t *testing.T) {
	desk := approvedPair(t)
	first := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7")
	desk.Start("draft.md", "verdict.md").Exits(2).Sees("is open in")
	first.Press("q").Exits(12)
}

func TestAnOutsideChangeIsKept(t *testing.T) {
	desk := approvedPair(t)
	term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("a").Sees("Answer, line 8")
	desk.Write("draft.md", "Preface.\n\n"+smallDraft)
	term.Sees("changed on disk", "Answer, line 10").Press("w").Sees("Write draft.md?")

	// A diff of the text as it was must not stay up to be confirmed.
	desk.Write("draft.md", "Preface.\n\n"+strings.Replace(smallDraft, "a million", "ten", 1))
	term.NoLongerSees("Write draft.md?").Sees("changed on disk").Press("w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "Preface.", "ten rows", "Yes, with gzip.")
}

func TestADeletedDraftLosesNothing(t *testing.T) {
	desk := approvedPair(t)
	term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("a").Sees("Answer, line 8")
	must(t, os.Rename(desk.Path("draft.md"), desk.Path("moved.md")))
	term.Sees("moved or deleted").Press("w").Sees("Write draft.md?").Press("enter").Sees("moved or deleted")
	must(t, os.Rename(desk.Path("moved.md"), desk.Path("draft.md")))
	term.Press("enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "Yes, with gzip.")
}

func TestAnAnswerWithoutAQuestionCanBePlaced(t *testing.T) {
	desk := approvedPair(t).Write("verdict.md", `{"status": "approved", "answers": [{"question": "Is it safe?", "answer": "Admins."}]}`)
	desk.Start("draft.md", "verdict.md").Sees("Open question, line 7").Press("[").Sees("no question").
		Press("a").Sees("Which question").Type("download").Press("enter", "w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "~~Who may download an export?~~ **RESOLVED:** Admins.")
}

func TestAPipedDraftIsPrintedOnApproval(t *testing.T) {
	desk := approvedPair(t)
	desk.Stdin, desk.Stdout = "draft.md", "out.md"
	desk.Start("-", "verdict.md").Sees("Answer, line 7").Press("*", "w").Sees("came through a pipe").Press("A", "enter").Exits(0)
	desk.Holds("out.md", "Owners only.", "**Status:** Approved").Is("draft.md", smallDraft)
}

func TestMovingAbout(t *testing.T) {
	desk := approvedPair(t).Write("draft.md", smallDraft+strings.Repeat("\nFiller.\n", 60)+"\n## Last words\n\nA needle.\n")
	desk.Start("draft.md", "verdict.md").Sees("Export plan").
		Press("/").Type("needle").Sees("1 found").Press("enter").Sees("A needle.", "Match 1 of 1").
		Press("g").Sees("Export plan").
		Press("o").Type("last").Press("enter").Sees("A needle.").
		Resize(120, 30).Sees("Findings", "A needle.").
		Press(":").Type("x").Press("enter").Sees("not a line number").Press("backspace").Type("10").Press("enter").Sees("one folder").
		Press("g", "t").Sees("as it will be written").Press("t", "s").Sees("source, original", "* **Status:** Draft").
		Press("F", "b").Sees("No finding is blocking.").
		Resize(1, 1).Resize(7, 3).Resize(80, 24).Sees("Export plan").
		Press("q").Exits(12)
}

func TestKeysComeFromTheConfigFile(t *testing.T) {
	desk := approvedPair(t).Write(".config/redline/config.toml", "[keys]\naccept = [\"y\"]\n")
	desk.Start("draft.md", "verdict.md").Sees("y accept").Press("a", "y").Sees("Answer, line 8").Press("q", "q").Exits(12)
	desk.Write(".config/redline/config.toml", "[keys]\naccpet = [\"y\"]\n").Start("draft.md").Exits(2).Sees(`"accpet"`)
}

func TestACancelledBoxKeepsWhatWasTyped(t *testing.T) {
	approvedPair(t).Start("draft.md", "verdict.md").Sees("Answer, line 7").
		Press("c").Type("Half a thought").Sees("Half a thought").Press("ctrl+c").NoLongerSees("Half a thought").
		Press("c").Sees("Half a thought").Press("ctrl+c", "q").Exits(12)
}
