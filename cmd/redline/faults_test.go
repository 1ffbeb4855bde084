//go:build unix

package main

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"redline/core/finding"
)

var kills = flag.Int("kills", 6, "how many times to kill the screen at a random moment")

const questionCount = 8

// questionnaire is a draft with its first few questions answered, and the verdict that answers all.
func questionnaire(answered int) (draft, verdict string) {
	draft, verdict = "# Plan\n\n## Open Questions\n\n", "Verdict: APPROVED\n\n## Open Questions Resolved\n\n"
	for n := range questionCount {
		settled := fmt.Sprintf("- [x] ~~Is part %d needed?~~ **RESOLVED:** Yes, for case %d.\n", n, n)
		if verdict += settled; n < answered {
			draft += settled
		} else {
			draft += fmt.Sprintf("- [ ] Is part %d needed?\n", n)
		}
	}
	return draft + "\n## Design\n" + strings.Repeat("\nProse enough that writing it takes a moment.\n", 2000), verdict
}

var decidedCount = regexp.MustCompile(`(\d+)(?: of \d+)? decided|─ . \w+, line`)

// decided is the count in the panel, or -1 before that is drawn. The docked card leaves a count of 0 out.
func decided(screen string) (n int) {
	matches := decidedCount.FindAllStringSubmatch(screen, -1)
	if matches == nil {
		return -1
	}
	n, _ = strconv.Atoi(matches[len(matches)-1][1])
	return n
}

// Decided waits until so many findings are shown as decided.
func (term *terminal) Decided(n int) *terminal {
	term.t.Helper()
	return term.Until(fmt.Sprint("showed ", n, " decided"), func(screen string) bool { return decided(screen) == n })
}

// answeredIn is how many answers the draft holds. It fails unless the draft is wholly some version.
func answeredIn(desk *desk) int {
	desk.t.Helper()
	answered := strings.Count(desk.Read("draft.md"), "RESOLVED")
	whole, _ := questionnaire(answered)
	desk.Is("draft.md", whole)
	return answered
}

func TestAKillAtAnyMomentLosesNothing(t *testing.T) {
	t.Parallel()
	for seed := range *kills {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(uint64(seed), 0))
			draft, verdict := questionnaire(0)
			desk := newDesk(t).Write("draft.md", draft).Write("verdict.md", verdict)
			term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 5")

			// One round is timed, so that the kill falls within the others on any machine.
			began := time.Now()
			term.Press("a", "w", "enter").Sees("Wrote")
			round := time.Since(began)
			term.Type(strings.Repeat("aw\r", questionCount-1))
			time.Sleep(time.Duration(random.Int64N(int64(round * questionCount / 2))))
			_ = term.cmd.Process.Kill() // and all that it drew is still read
			shown, written := decided(term.Exits(-1).Screen()), answeredIn(desk)
			t.Logf("%d shown, %d written", shown, written)

			term = desk.Start("draft.md", "verdict.md").Sees("Resumed", "decided")
			if kept := decided(term.Screen()); kept < max(shown, written, 1) {
				t.Fatalf("%d decisions were shown and %d written, but %d are kept:\n%s", shown, written, kept, term.Screen())
			}
			term.Press("*", "A").Sees("Approve").Press("enter").Exits(0)
			if got := answeredIn(desk); got != questionCount {
				t.Errorf("in the end %d answers are written", got)
			}
			desk.Start("log", "draft.md", "--verify").Exits(0)
		})
	}
}

// inShell runs a script that starts redline, then reports its exit status and the terminal's mode.
func inShell(desk *desk, script string) *terminal {
	return desk.StartProgram("sh", "-c", `before=$(stty -g); `+script+`; echo "exit $?"; [ "$(stty -g)" = "$before" ] && echo restored`)
}

func TestASignalRestoresTheTerminalAndKeepsTheDecisions(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		t.Run(signal.String(), func(t *testing.T) {
			desk := approvedPair(t)
			term := inShell(desk, `sh -c 'echo $$ >pid; exec redline draft.md verdict.md'`).
				Sees("Answer, line 7").Press("a", "m").Sees("Give your answer")
			pid, err := strconv.Atoi(strings.TrimSpace(desk.Read("pid")))
			must(t, err)
			must(t, syscall.Kill(pid, signal))
			term.Sees("exit 12", "restored").NoLongerSees("Give your answer")
			desk.Is("draft.md", smallDraft).Start("draft.md", "verdict.md").Sees("Resumed").Decided(1)
		})
	}
}

func TestSuspendingGivesTheTerminalBackAndResumes(t *testing.T) {
	desk := approvedPair(t)
	term := desk.StartProgram("sh", "-mc", `before=$(stty -g); redline draft.md verdict.md
		[ "$(stty -g)" = "$before" ] && echo "suspended and restored"; read -r line; fg`).
		Sees("Answer, line 7").Press("a", "ctrl+z").Sees("suspended and restored").NoLongerSees("Export plan")
	desk.Write("draft.md", "Preface.\n\n"+smallDraft)
	term.Resize(100, 30).Press("enter").Sees("changed on disk").Decided(1).Press("w", "enter").Sees("Wrote").Press("q").Exits(12)
	desk.Holds("draft.md", "Preface.", "Yes, with gzip.")
}

func TestWhatCannotBeRecordedIsNotShownAsDone(t *testing.T) {
	desk := approvedPair(t)
	term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7")
	desk.Write(".state", "a file where the folder should be")
	term.Press("a").Sees("Not recorded", "--state-dir").Decided(0)
	must(t, os.Remove(desk.Path(".state")))
	term.Press("a").Decided(1).Press("w", "enter").Sees("Wrote")
	desk.Holds("draft.md", "Yes, with gzip.")
}

// record lists the files of the desk's record that match a pattern.
func (d *desk) record(pattern string) []string {
	d.t.Helper()
	paths, err := filepath.Glob(d.Path(".state/redline/reviews/*/" + pattern))
	must(d.t, err)
	return paths
}

func TestADamagedRecordIsNamedAndLeftAlone(t *testing.T) {
	for name, damage := range map[string]func(*desk) error{
		"changed": func(d *desk) error {
			return os.WriteFile(d.record("journal.jsonl")[0], []byte("{}\n"), 0o600)
		},
		"cut short": func(d *desk) error { return os.Truncate(d.record("journal.jsonl")[0], 400) },
		"no version": func(d *desk) error {
			d.Write("draft.md", smallDraft+"More.\n")
			return os.RemoveAll(d.record("versions")[0])
		},
	} {
		t.Run(name, func(t *testing.T) {
			desk := approvedPair(t)
			desk.Width = 800
			desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("a").Decided(1).HangUp().Exits(12)
			must(t, damage(desk))
			before := desk.Read("draft.md")
			desk.Start("draft.md", "verdict.md").Exits(2).Sees("is damaged", "away to start this review afresh")
			desk.Is("draft.md", before)
			must(t, os.Rename(desk.record("")[0], desk.Path("away")))
			desk.Start("draft.md", "verdict.md").Decided(0)
		})
	}
}

func TestADraftReplacedByAnotherFileIsNotOverwritten(t *testing.T) {
	desk := approvedPair(t)
	term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("a", "w").Sees("Write draft.md?")
	desk.Write("new.md", settledDraft)
	must(t, os.Rename(desk.Path("new.md"), desk.Path("draft.md")))
	term.Press("enter").NoLongerSees("Write draft.md?")
	desk.Is("draft.md", settledDraft)

	// Putting it back, as a switch of branches does, brings the decision back too.
	desk.Write("draft.md", smallDraft)
	term.Sees("Who may download").Decided(1).Press("w", "enter").Sees("Wrote")
	desk.Holds("draft.md", "Yes, with gzip.")
}

func TestAReaderThatLeavesEarlyCausesNoNoise(t *testing.T) {
	desk := approvedPair(t).Write("draft.md", smallDraft+strings.Repeat("\nMore than a pipe holds.\n", 20_000))
	inShell(desk, `redline apply draft.md verdict.md 2>messages | head -1`).Sees("# Export plan", "exit 0")
	desk.Is("messages", "")
}

func TestAResultThatCannotBePrintedCanBeHadAgain(t *testing.T) {
	desk := approvedPair(t)
	desk.Width = 200
	inShell(desk, `redline draft.md verdict.md --result - 1<draft.md`).Sees("Answer, line 7").Press("*", "A", "enter").
		Sees("the output is cut short", "redline log --result", "exit 2", "restored")
	desk.Stdout = "result.json"
	desk.Start("log", "draft.md", "--result").Exits(0)
	desk.Holds("result.json", `"approve"`)
}

// What a terminal sends of its own accord: mouse reports, focus, and replies to queries.
var strays = []string{
	"\x1b[<35;10;10M", "\x1b[<0;10;1m", "\x1b[<66;10;10M", "\x1b[I", "\x1b[O", "\x1b[12;40R", "\x1b[1;2R", "\x1b[?62;22c", "\x1b[?2026;2$y",
	"\x1b[?1u", "\x1b[8;24;80t", "\x1b]11;rgb:aaaa/aaaa/aaaa\a", "\x1b]11;rgb:aaaa/aaaa/aaaa\x1b\\", "\x1bP>|XTerm(390)\x1b\\", "\x1b_Gi=1;OK\x1b\\",
}

func TestWhatTheTerminalSendsIsNeverTyped(t *testing.T) {
	const pause = 120 * time.Millisecond // as over a slow line, and longer than the decoder waits
	for name, send := range map[string]func(*terminal, string){
		"whole": func(term *terminal, stray string) { term.Type(stray) },
		"in two parts": func(term *terminal, stray string) {
			term.Type(stray[:max(2, len(stray)/2)])
			time.Sleep(pause)
			term.Type(stray[max(2, len(stray)/2):])
		},
	} {
		t.Run(name, func(t *testing.T) {
			desk := approvedPair(t)
			term := desk.Start("draft.md", "verdict.md").Sees("Answer, line 7").Press("m").Sees("Give your answer").Press("ctrl+u")
			for _, stray := range strays {
				send(term, stray)
				term.Type("z")
			}
			term.Press("enter", "w", "enter").Sees("Wrote")
			desk.Holds("draft.md", "**RESOLVED:** "+strings.Repeat("z", len(strays))+"\n")
		})
	}
}

func TestOurOwnChecksNeverMakeADraftTooLargeToReview(t *testing.T) {
	t.Parallel()
	questions := "## Open Questions\n\n" + strings.Repeat("- [ ] Why?\n", finding.Max)
	scenarios := "\n## Test Scenarios\n\n| ID | Scenario | Input | Expected |\n|-|-|-|-|\n" + strings.Repeat("| 1 | Again | a | b |\n", 150)
	newDesk(t).Write("draft.md", questions+scenarios).Start("draft.md").Sees("Open question", "10101").Press("q").Exits(12)
}
