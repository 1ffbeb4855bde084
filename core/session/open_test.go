package session_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"redline/core/doc/markdown"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/session/sessiontest"
	"redline/core/sys/testkit"
	"redline/core/verdict"
)

const (
	draft      = sessiontest.Draft
	exportPlan = "# Export plan\n\nFiles are kept forever.\n\nLinks never expire.\n"
	monthPlan  = "# Export plan\n\nFiles are kept for a month.\n\nLinks never expire.\n"
	tasks      = "# Tasks\n\nWrite the exporter.\n"

	retention = `{"id":"retention","kind":"issue","severity":"blocking","body":"Storage grows.","replacements":[{"old":"forever","new":"for a month"}]}`
	expiry    = `{"id":"expiry","kind":"issue","severity":"blocking","body":"A leaked link lasts.","quote":"Links never expire."}`
	// said is where a verdict is not found beside the draft.
	said = "elsewhere/said.json"
)

var (
	approve  = review.Decision{Outcome: review.Approve}
	sendBack = review.Decision{Outcome: review.SendBack}
	reject   = review.Decision{Outcome: review.Reject, Reason: "No."}
)

func verdictOf(status string, findings ...string) string {
	return `{"status":"` + status + `","findings":[` + strings.Join(findings, ",") + `]}`
}

func newPlace(t testing.TB) *sessiontest.Place {
	return sessiontest.New(t, "Ada", exportPlan).Put(said, verdictOf("revise", retention))
}

func accepted(t testing.TB) *sessiontest.Place {
	return newPlace(t).Open(said).Do(review.Accept("retention", ""))
}

func TestOpeningWritesNothingAndLocksEveryFile(t *testing.T) {
	p := newPlace(t).Put("tasks.md", tasks)
	p.Drafts = []string{draft, "tasks.md"}
	p.Open(said).Told("")
	p.Drafts = p.Drafts[1:]
	_, err := p.Try()
	p.Fails(err, "redline")
	p.Close()
	_, err = os.Stat(p.Options.StateDir)
	p.Same("there is no state folder", errors.Is(err, os.ErrNotExist), true)
}

func TestReopeningResumesOnTheSameVerdicts(t *testing.T) {
	p := accepted(t).Open().Told("Resumed, with your decisions so far.")
	p.Same("the decision", p.Item("retention").Disposition, review.Accepted)
	p.Same("the verdict's name", p.Session.Verdicts.List[0].Name, said)

	testkit.Must(t, os.Remove(p.Path(said)))
	p.Put(draft, exportPlan+"\nMore.\n").Open().Told("Resumed. The file has changed").Told("said.json is older than the last change to plan.md")
	p.Same("the verdict, from the record", p.Session.Verdicts.List[0].Text, verdictOf("revise", retention))
	p.Same("the file", p.Do(review.Write()).Get(draft), monthPlan+"\nMore.\n")

	p.Put(said, "\x00").Close()
	_, err := p.Try()
	p.Fails(err, "said.json")
}

func TestAVerdictBesideTheDraftIsFoundAndItsAgeIsTold(t *testing.T) {
	p := newPlace(t).Put("plan-verdict.md", "")
	_, err := p.Try()
	p.Fails(err, "is empty")
	p.Put("plan-verdict.md", verdictOf("revise", retention))
	testkit.Must(t, os.Chtimes(p.Path("plan-verdict.md"), time.Time{}, time.Now().Add(-time.Hour)))
	p.Open().Told("Found plan-verdict.md beside the draft. plan-verdict.md is older than").Item("retention")
}

func TestReopeningSaysHowTheLastDecisionStands(t *testing.T) {
	p := accepted(t).Decide(reject).Open().Told("This text was rejected on ")
	p.Same("verdicts, with none given", len(p.Session.Verdicts.List), 1)
	p.Decide(sendBack).Put(draft, monthPlan+"\nMore.\n").Open().Told("A new round")
	p.Same("verdicts on a revised text", len(p.Session.Verdicts.List), 0)
	p.Decide(approve).Put(draft, exportPlan).Open().Told("")
}

func TestLookingNeedsNoLockAndChangesNothing(t *testing.T) {
	p := accepted(t).Do(review.Land())
	p.Options.ReadOnly = true
	look, err := p.Try()
	testkit.Must(t, err)
	p.Same("the text", look.Review().Documents[0].Text, monthPlan)
	for _, action := range []review.Action{review.Write(), review.Undo(), review.Rewrite(draft, "Other.")} {
		p.Fails(look.Do(action), "reading only")
	}
	p.Same("the file", p.Get(draft), exportPlan)
	p.Same("the decision is in sight", p.Decide(approve).Open(said).Review().Decided != nil, true)
}

func TestLastDecisionLeavesOutWhatCameAfter(t *testing.T) {
	p := accepted(t)
	log := func() session.Log {
		log, err := session.Records(p.Options.StateDir).Read(p.Path(draft), "")
		testkit.Must(t, err)
		return log
	}
	_, err := session.LastDecision(log())
	p.Fails(err, "no decision is recorded")
	p.Decide(sendBack).Open().Edit("never", "soon")
	decided, err := session.LastDecision(log())
	testkit.Must(t, err)
	p.Same("the text", decided.Review().Documents[0].Text, monthPlan)
}

func TestAPipedDraftResumesByItsContent(t *testing.T) {
	p := newPlace(t)
	p.Drafts, p.Options.Piped = []string{input.Stdin}, true
	p.Open(said).Do(review.Accept("retention", "")).Open()
	p.Same("the decision", p.Item("retention").Disposition, review.Accepted)
	testkit.Must(t, p.Session.Distrust([]string{input.Stdin}))
	p.Same("untrusted", p.Review().IsUntrusted(p.At("Links")), true)
	p.Fails(p.Session.Do(review.Write()), "through a pipe")
	_, err := session.Pack(p.Session)
	p.Fails(err, "give the draft's path")
	p.Same("the text", p.Decide(approve).Review().Documents[0].Text, monthPlan)
}

func TestInputsAreMarkedUntrustedByTheirPaths(t *testing.T) {
	p := accepted(t)
	testkit.Must(t, p.Session.Distrust([]string{p.Path(said), p.Path(said)}))
	p.Same("the finding is untrusted", p.Item("retention").Untrusted, true)
	p.Fails(p.Session.Distrust([]string{"other.md"}), "--untrusted other.md is neither")
}

func TestBaseIsAFileOrAGitRevision(t *testing.T) {
	p := newPlace(t).Put("old.txt", monthPlan)
	reverted := func(base string) string {
		p.Options.Base, p.Options.StateDir = base, t.TempDir()
		return p.Open().Do(review.Decline(p.ID("Changed"), "")).Preview()
	}
	p.Same("a file", reverted(p.Path("old.txt")), monthPlan)

	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Chdir(p.Dir)
	p.Put(draft, monthPlan)
	for _, args := range []string{"init -q -b docs", "add plan.md", "-c user.name=Ada -c user.email=ada@example.com commit -qm Plan"} {
		testkit.Must(t, exec.Command("git", strings.Fields(args)...).Run())
	}
	p.Put(draft, exportPlan).Put("docs/index.txt", "A folder that is named like the branch.").Put("tasks.md", tasks)
	p.Drafts = []string{draft, "tasks.md"}
	p.Same("a revision", reverted("docs"), monthPlan)
	p.Told("tasks.md is not in docs.").Close()
	p.Options.Base = "v9"
	_, err := p.Try()
	p.Fails(err, "--base v9 is no file, and git has no plan.md there")
}

func TestAReviewFollowsItsFilesAndSaysSo(t *testing.T) {
	p := newPlace(t).Put("tasks.md", tasks).Put("notes.md", "# Notes\n")
	p.Drafts = []string{draft, "tasks.md", "notes.md"}
	p.Open(said).Decide(sendBack).Close()
	moved := p.Dir + "-moved"
	testkit.Must(t, os.Rename(p.Dir, moved))
	t.Cleanup(func() { _ = os.RemoveAll(moved) })
	p.Dir, p.Drafts = moved, []string{draft}
	p.Open().Told("has followed the file").Told("also covers tasks.md, notes.md").Do(review.AddNote("retention", "Still true.")).Close()

	testkit.Must(t, errors.Join(os.Rename(p.Path(draft), p.Path("design.md")), os.Rename(p.Path("tasks.md"), p.Path("work.md")), os.Remove(p.Path("notes.md"))))
	p.Drafts = []string{"design.md"}
	p.Open().Told("tasks.md is now work.md").Told("notes.md is gone")
	p.Same("the blocker", p.Review().Where(p.Item("retention").Place), "design.md:3")
	p.Fails(p.Review().Approvable(), "a blocking finding is open")
}

func TestAFileThatAVerdictCitesCanBeAdded(t *testing.T) {
	p := newPlace(t).Put("tasks.md", tasks).Put(said, verdictOf("revise", `{"id":"who","kind":"issue","severity":"high","body":"No one owns tasks.md:L3."}`)).Open(said)
	p.Same("its place before", p.Review().Where(p.Item("who").Place), "whole draft")
	p.Fails(p.Session.Add(p.Path("absent.md")), "absent.md")
	testkit.Must(t, p.Session.Add(p.Session.Cited()...))
	p.Same("its place", p.Review().Where(p.Item("who").Place), "tasks.md:3")
}

func TestAFolderShowsHowFarEachReviewHasCome(t *testing.T) {
	p := newPlace(t)
	standing := func() string {
		entries, err := session.Queue(p.Dir, p.Options.StateDir)
		testkit.Must(t, errors.Join(err, entries[0].Err))
		e := entries[0]
		return fmt.Sprintf("%d of %d, %d blocking, %q, revised %v", e.Decided, e.All, e.Blockers, e.Outcome, e.Revised)
	}
	p.Same("unopened", standing(), `0 of 0, 0 blocking, "", revised false`)
	p.Open(said).Do(review.AddNote("retention", "Hm."))
	p.Same("opened", standing(), `0 of 1, 1 blocking, "", revised false`)
	p.Do(review.Accept("retention", "")).Decide(approve)
	p.Same("approved", standing(), `1 of 1, 0 blocking, "approve", revised false`)
	p.Put(draft, exportPlan)
	p.Same("changed since", standing(), `1 of 1, 0 blocking, "", revised true`)

	_, err := session.Queue(t.TempDir(), p.Options.StateDir)
	p.Fails(err, "holds no Markdown draft")
	_, err = session.Queue(p.Path("absent"), p.Options.StateDir)
	p.Fails(err, "absent")
}

func TestGatherKeepsToTheLimit(t *testing.T) {
	doc, err := markdown.Parse("```\n")
	testkit.Must(t, err)
	for n, want := range map[int]error{finding.Max: nil, finding.Max + 1: finding.ErrTooMany} {
		if _, err = session.Gather([]*markdown.Doc{doc}, "", verdict.Verdict{Points: make([]verdict.Point, n)}); !errors.Is(err, want) {
			t.Errorf("a check and %d findings: got %v, want %v", n, err, want)
		}
	}
}
