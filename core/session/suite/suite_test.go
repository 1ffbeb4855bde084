//go:build unix

package suite_test

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/assist"
	"redline/core/session/sessiontest"
	"redline/core/session/suite"
	"redline/core/sys/testkit"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

const (
	doublingHead = "## Files Changed\n\n| File | Change Type |\n|---|---|\n| `twice.py` | Add |\n\n" +
		"## Function Signatures\n\n```python\ndef double(n: int) -> int: ...\n```\n\n" +
		"## Test Scenarios\n\n| ID | Scenario | Input | Expected Output |\n|---|---|---|---|\n"
	doubling = doublingHead + "| 010 | One | `double(1)` | 2 |\n| 020 | Many | A large number | Larger still |\n"

	importsDouble = "from twice import double\n"
	firstTest     = "\n\ndef test_010():\n    assert double(1) == 2\n"
	secondTest    = "\n\ndef test_020_many():\n    assert double(9) == 18\n"
)

// project is a workplace that is a repository, with a design as its draft.
func project(t testing.TB) *workplace {
	return &workplace{sessiontest.New(t, "ada", doubling).Put(".git/HEAD", "")}
}

type workplace struct{ *sessiontest.Place }

// file writes one, and gives its path.
func (w *workplace) file(name, content string) string { return w.Put(name, content).Path(name) }

func (w *workplace) survey(paths ...string) (*suite.Suite, error) {
	return suite.Survey(w.Context(), text.File{Name: w.Path(sessiontest.Draft), Text: w.Get(sessiontest.Draft)}, paths, w.Options)
}

// tests has its first file open.
func (w *workplace) tests(paths ...string) (*suite.Suite, *suite.File) {
	w.Helper()
	tests, err := w.survey(paths...)
	testkit.Must(w, err)
	w.Cleanup(func() { _ = tests.Close() })
	testkit.Must(w, tests.Files[0].Open())
	return tests, tests.Files[0]
}

func (w *workplace) complete(f *suite.File, line string) {
	w.Helper()
	testkit.Must(w, f.Session.Do(f.Complete(f.Pending()[0], line)))
}

func TestGeneratedTestsLeaveNoTraceUntilTheyAreWritten(t *testing.T) {
	t.Parallel()
	w := project(t)
	tests, f := w.tests()
	item := f.Pending()[0]
	w.Same("the tally", tests.Tally(), suite.Tally{Real: 1, Unwritten: 1})
	w.Same("its row", f.ScenarioOf(item).Input, "A large number")
	w.Same("completable, new, unwritten, worked on", [4]bool{f.Completable(item), f.IsNew(), f.Unwritten(), f.WorkedOn()}, [4]bool{true, true, true, false})
	_, err := tests.OnDisk(t.Context())
	w.Same("not on disk", errors.Is(err, fs.ErrNotExist), true)

	w.Fails(f.Session.Do(f.Complete(item, "1 == 1")), "calls nothing from the design")
	w.Fails(f.Session.Do(f.AcceptAll()), "no repair")
	w.complete(f, "double(9) == 18")
	w.Same("what is left", len(f.Pending())+len(f.Document().Locks), 0)
	testkit.Must(w, f.Session.Do(review.Write()))
	report, err := tests.OnDisk(t.Context())
	testkit.Must(w, err)
	w.Same("real tests on disk", report.RealCount, 2)
	w.Same("the path", f.Name, filepath.Join(w.Dir, "tests", "test_twice.py"))
}

func TestWorkOnTestsResumesAndOutlastsPython(t *testing.T) {
	t.Parallel()
	w := project(t)
	w.Options.Config.Python = w.file("python", "#!/bin/sh\nexec python3 \"$@\"\n")
	testkit.Must(w, os.Chmod(w.Options.Config.Python, 0o700))
	tests, f := w.tests()
	w.complete(f, "double(9) == 18")
	locked, err := w.survey()
	testkit.Must(w, err)
	w.Same("unwritten, seen without the lock", locked.Files[0].Unwritten(), true)
	w.Fails(locked.Files[0].Open(), "redline")
	testkit.Must(w, tests.Close())

	tests, f = w.tests()
	w.Same("resumed", tests.Tally(), suite.Tally{Real: 2})
	testkit.Must(w, os.Remove(w.Options.Config.Python))
	testkit.Must(w, f.Session.Do(review.Undo()))
	w.Same("unwritten after the undo", tests.Tally().Unwritten, 1)
	w.Fails(f.Session.Do(review.Rewrite(f.Document().Name, "x = 1\n")), "Python")
}

func TestATestFileThatAppearsOrGoesMeanwhileLosesNothing(t *testing.T) {
	t.Parallel()
	w := project(t)
	tests, f := w.tests()
	w.complete(f, "double(9) == 18")
	theirs := importsDouble + firstTest
	w.file("tests/test_twice.py", theirs)
	w.Fails(f.Session.Do(review.Write()), "changed on disk")
	_, err := f.Session.Refresh()
	testkit.Must(w, err)
	w.Same("their text", f.Document().Text, theirs)
	testkit.Must(w, f.Session.Do(f.Accept(f.Pending()[0])))
	w.Same("with ours in its place", tests.Tally(), suite.Tally{Real: 2})

	testkit.Must(w, f.Session.Do(review.Write()))
	testkit.Must(w, errors.Join(tests.Close(), os.Remove(f.Name)))
	tests, _ = w.tests()
	w.Same("generated afresh", tests.Tally(), suite.Tally{Real: 1, Unwritten: 1})
}

func TestARepairBringsItsImportsAndIsOneUndo(t *testing.T) {
	t.Parallel()
	w := project(t)
	tests, f := w.tests(w.file("test_own.py", importsDouble+firstTest))
	missing := f.Pending()[0]
	w.Same("its row", f.ScenarioOf(missing).ID, "020")
	testkit.Must(w, f.Session.Do(f.Accept(missing)))
	w.Same("what is left", f.Pending()[0].Rule, validate.Unwritten)
	w.Same("the tally", tests.Tally(), suite.Tally{Real: 1, Unwritten: 1})
	testkit.Must(w, f.Session.Do(review.Undo()))
	w.Same("unwritten", f.Unwritten(), false)
}

func TestAScenarioMayHaveItsTestInAnyFile(t *testing.T) {
	t.Parallel()
	w := project(t)
	tests, a := w.tests(w.file("test_a.py", importsDouble+firstTest), w.file("test_b.py", importsDouble))
	b := tests.Files[1]
	testkit.Must(w, b.Open())
	for _, step := range []struct {
		text string
		want suite.Tally
	}{
		{importsDouble + "\n", suite.Tally{Real: 1, Unwritten: 1}},
		{importsDouble + secondTest, suite.Tally{Real: 2}},
		{secondTest, suite.Tally{Real: 2, Errors: 1}},
	} {
		testkit.Must(w, b.Session.Do(review.Rewrite(b.Document().Name, step.text)))
		testkit.Must(w, a.Open())
		w.Same("the tally with "+step.text, tests.Tally(), step.want)
		w.Same("left to do in the first file", len(a.Pending()), step.want.Unwritten)
	}
	w.Same("a line can mend a missing import", b.Completable(b.Pending()[0]), false)
}

func TestNoFolderIsMadeOutsideTheProject(t *testing.T) {
	t.Parallel()
	w, outside := project(t), t.TempDir()
	testkit.Must(w, os.Symlink(outside, filepath.Join(w.Dir, "link")))
	for _, dir := range []string{outside, filepath.Join(w.Dir, "link")} {
		tests, f := w.tests(filepath.Join(dir, "new", "test_twice.py"))
		w.Fails(f.Session.Do(review.Write()), "folder")
		testkit.Must(w, tests.Close())
	}
	made, err := os.ReadDir(outside)
	testkit.Must(w, err)
	w.Same("folders made", len(made), 0)
}

func TestASurveySaysWhatStandsInItsWay(t *testing.T) {
	t.Parallel()
	w := project(t)
	_, err := w.survey(w.file("test_a.py", ""), filepath.Join(w.Dir, "test_typo.py"))
	w.Fails(err, "test_typo.py")
	w.file("plan.md", "# Plan\n\nOnly words.\n")
	_, err = w.survey()
	w.Fails(err, "no scenarios")
	_, err = w.survey(filepath.Join(w.Dir, "test_new.py"))
	w.Fails(err, "no scenarios")
	tests, _ := w.tests(w.file("test_own.py", importsDouble+firstTest))
	w.Same("tests that need no table", tests.Tally(), suite.Tally{Real: 1})
}

func TestANewTestFileIsWatchedOnceItIsWritten(t *testing.T) {
	t.Parallel()
	w := project(t)
	_, f := w.tests()
	ctx, touched := context.WithCancel(t.Context())
	go f.Watch(ctx, touched)
	testkit.Must(w, f.Session.Do(review.Write()))
	select {
	case <-ctx.Done():
	case <-time.After(time.Minute):
		t.Fatal("the watch never began")
	}
}

// handOver asks an agent that costs a quarter, and always puts some code in place of "pass".
func (w *workplace) handOver(f *suite.File, ledger *assist.Assistant, code string) suite.Outcome {
	w.Helper()
	reply := fmt.Sprintf(`{"message": "Here.", "edits": [{"find": "pass", "replace": %q}]}`, code)
	envelope := w.file("reply", fmt.Sprintf(`{"type": "result", "total_cost_usd": 0.25, "result": %q}`, reply))
	fake, err := agent.FromCommand(w.Options.Config, "cat "+envelope)
	testkit.Must(w, err)
	h, err := f.HandOver(ledger, fake, "", nil)
	testkit.Must(w, err)
	w.Fails(f.MayHandOver(ledger), "still working")
	<-h.Done
	outcome, err := h.Settle()
	testkit.Must(w, err)
	return outcome
}

func TestAnAgentsTestsAreOnlyProposedAndTheDraftPays(t *testing.T) {
	t.Parallel()
	w := project(t)
	w.Options.Config.Agent.BudgetUSD = new(1.0)
	stub := importsDouble + "\n\ndef test_020_many():\n    pass\n"
	_, f := w.tests(w.file("test_b.py", stub), w.file("test_a.py", importsDouble+firstTest))
	draft := assist.New(w.Open().Session)

	outcome := w.handOver(f, draft, "assert True")
	w.Same("proposed after stubs", outcome.Proposed, false)
	w.Same("left after stubs", outcome.Then, suite.Tally{Unwritten: 1})
	w.Same("answers dropped", len(outcome.Dropped), 2)
	w.Same("the first names its test", strings.HasPrefix(outcome.Dropped[0], "test_020_many: "), true)
	w.Same("attempts", suite.Attempts(w.Review()), 3)
	w.handOver(f, draft, "assert double(8) == 16")
	outcome = w.handOver(f, draft, "assert double(9) == 18")
	w.Same("proposed after a real test", outcome.Proposed && outcome.Dropped == nil, true)
	w.Same("its message", outcome.Message, "Here.")
	w.Same("left after a real test", outcome.Then, suite.Tally{Real: 1})
	w.Same("the text", f.Document().Text, stub)
	w.Same("a proposal can be waived", f.Waivable(f.Pending()[0]), false)
	w.Same("the draft is untouched", w.Review().Unwritten() || w.Review().Findings.First((*review.Item).IsAgentEdit) != nil, false)
	w.Same("the cost", w.Review().Spending().CostUSD, 1.0)
	w.Fails(f.MayHandOver(draft), "budget")

	testkit.Must(w, f.Session.Do(f.AcceptAll()))
	w.Same("the later proposal", strings.Contains(f.Document().Text, "double(9) == 18"), true)
	w.Same("left to do", len(f.Pending()), 0)
	_, err := f.HandOver(draft, agent.Agent{}, "", nil)
	w.Fails(err, "valid")
}

func TestOneOfAnAgentsEditsCanBeAccepted(t *testing.T) {
	t.Parallel()
	w := project(t)
	tests, f := w.tests(w.file("test_own.py", importsDouble+firstTest+"\n\ndef test_020_many():\n    pass\n"))
	w.handOver(f, assist.New(f.Session), "assert double(9) == 18")
	testkit.Must(w, f.Session.Do(f.Accept(f.Pending()[0])))
	w.Same("the tally", tests.Tally(), suite.Tally{Real: 2})
}

// waivers is the waivers in a test file's record, as "id: reason".
func (w *workplace) waivers(path string) string {
	w.Helper()
	log, err := session.Records(w.Options.StateDir).Read(path, "")
	testkit.Must(w, err)
	var found []string
	for _, e := range log.Events {
		if e.Kind == review.Waived {
			found = append(found, e.Actor.Name+" "+e.Name+": "+e.Note)
		}
	}
	return strings.Join(found, ", ")
}

func TestAWaiverIsRecordedCountedApartAndOneUndo(t *testing.T) {
	t.Parallel()
	for name, source := range map[string]string{"unwritten": "", "missing": importsDouble + firstTest} {
		w := project(t)
		tests, f := w.tests(w.file("test_own.py", source))
		item := f.Pending()[0]
		w.Same("a test that is "+name+" can be waived", f.Waivable(item), true)
		w.Fails(f.Session.Do(f.Waive(item, " ")), "give a reason")
		testkit.Must(w, f.Session.Do(f.Waive(item, " too slow ")))
		w.Same("the tally", tests.Tally(), suite.Tally{Real: 1, Waived: 1})
		w.Same("the record", w.waivers(f.Name), "ada 020: too slow")
		testkit.Must(w, f.Session.Do(review.Undo()))
		w.Same("the tally after an undo", tests.Tally(), suite.Tally{Real: 1, Unwritten: 1})
	}
}

func TestACommandsWaiversDoNotStandInTheWayOfTheScreen(t *testing.T) {
	t.Parallel()
	w := project(t)
	written := text.File{Name: w.file("test_own.py", importsDouble+firstTest), Text: importsDouble + firstTest}
	surveyed, err := w.survey(written.Name)
	testkit.Must(w, err)
	waivers := []scaffold.Waiver{{ID: "20", Reason: "too slow"}}
	testkit.Must(w, suite.RecordWaivers(surveyed.Plan, written, waivers, w.Options))
	_, f := w.tests(written.Name)
	w.Same("the record", w.waivers(f.Name), "ada 020: too slow")
	w.Fails(f.Session.Do(review.Undo()), "nothing to undo")
	w.Fails(suite.RecordWaivers(surveyed.Plan, written, waivers, w.Options), "redline")
}

func TestARequirementIsUntestedUntilSomeFileHasARealTestForIt(t *testing.T) {
	t.Parallel()
	w := project(t)
	cited := strings.NewReplacer("One", "One (R2)", "Many", "Many (R3)").Replace(doubling)
	w.file("plan.md", "## Requirements\n\n1. **R1:** Is quick\n2. **R2:** Doubles one\n3. **R3:** Doubles many\n\n"+cited)
	tests, f := w.tests(w.file("test_a.py", importsDouble+"\n\ndef test_020_many():\n    pass\n"), w.file("test_b.py", importsDouble+firstTest))
	untested := func() (ids string) {
		for _, requirement := range tests.Untested() {
			ids += requirement.ID + " "
		}
		return ids
	}
	w.Same("untested", untested(), "R3 R1 ")
	w.complete(f, "double(9) == 18")
	w.Same("untested after a line", untested(), "R1 ")
}

func TestAStaleTestIsOfferedItsUpdateAndOnlyAGuessIsLeftOutOfAll(t *testing.T) {
	t.Parallel()
	w := project(t)
	tests, f := w.tests()
	testkit.Must(w, errors.Join(f.Session.Do(review.Write()), tests.Close()))
	w.file("plan.md", strings.NewReplacer("Larger still", "Twice as large", "`double(1)` | 2", "`double(2)` | 4").Replace(doubling))
	_, f = w.tests()
	testkit.Must(w, f.Session.Do(f.AcceptAll()))
	w.Same("the placeholder is updated", strings.Contains(f.Document().Text, "Twice as large"), true)
	stale := f.Pending()[0]
	w.Same("what is left first", stale.Rule, validate.Stale)
	w.Same("it can be waived", f.Waivable(stale), true)
	testkit.Must(w, f.Session.Do(f.Accept(stale)))
	w.Same("the real test is updated", strings.Contains(f.Document().Text, "double(2)"), true)
}

func TestNoLineIsAskedForWhereNoneCouldBeTaken(t *testing.T) {
	t.Parallel()
	w := project(t)
	w.file("plan.md", strings.Replace(doubling, "def double(n: int) -> int: ...", "", 1))
	_, f := w.tests()
	w.Same("completable", f.Completable(f.Pending()[0]), false)
}

// It takes in Python's start, and the record's sync to disk.
func BenchmarkCompleteOneOfFiftyTests(b *testing.B) {
	w, rows := project(b), doublingHead
	for n := range 50 {
		rows += fmt.Sprintf("| %d | Case | A large number | Larger still |\n", 100+n)
	}
	w.file("plan.md", rows)
	_, f := w.tests()
	for n := 0; b.Loop(); n++ {
		w.complete(f, fmt.Sprintf("double(%d) == %d", n, 2*n))
		b.StopTimer()
		testkit.Must(w, f.Session.Do(review.Undo()))
		b.StartTimer()
	}
}
