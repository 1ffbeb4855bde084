//go:build unix

package studio_test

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
	"redline/core/studio"
	"redline/core/sys/testkit"
	"redline/core/testgen/validate"
)

const (
	doublingHead = "## Files Changed\n\n| File | Change Type |\n|---|---|\n| `twice.py` | Add |\n\n" +
		"## Function Signatures\n\n```python\ndef double(n: int) -> int: ...\n```\n\n" +
		"## Test Scenarios\n\n| ID | Scenario | Input | Expected Output |\n|---|---|---|---|\n"
	doubling = doublingHead + "| 010 | One | `double(1)` | 2 |\n| 020 | Many | A large number | Larger still |\n"

	importsDouble = "from twice import double\n"
	firstTest     = "\n\ndef test_010():\n    assert double(1) == 2\n"
	secondTest    = "\n\ndef test_020():\n    assert double(9) == 18\n"
)

// project is a workplace that is a repository, with a design as its draft.
func project(t testing.TB) *workplace {
	w := newWorkplace(t)
	w.put(".git/HEAD", "")
	w.put("plan.md", doubling)
	return w
}

func (w *workplace) survey(paths ...string) (*studio.Suite, error) {
	return studio.Survey(w.Context(), text.File{Name: w.draft, Text: w.onDisk()}, paths, w.Options)
}

// suite has its first file open.
func (w *workplace) suite(paths ...string) (*studio.Suite, *studio.TestFile) {
	w.Helper()
	suite, err := w.survey(paths...)
	testkit.Must(w, err)
	w.Cleanup(func() { _ = suite.Close() })
	testkit.Must(w, suite.Files[0].Open())
	return suite, suite.Files[0]
}

func (w *workplace) complete(f *studio.TestFile, line string) {
	w.Helper()
	testkit.Must(w, f.Session.Do(f.Complete(f.Pending()[0], line)))
}

func TestGeneratedTestsLeaveNoTraceUntilTheyAreWritten(t *testing.T) {
	t.Parallel()
	w := project(t)
	suite, f := w.suite()
	item := f.Pending()[0]
	w.same("the tally", suite.Tally(), studio.Tally{Real: 1, Unwritten: 1})
	w.same("its row", f.ScenarioOf(item).Input, "A large number")
	w.same("completable, new, unwritten, worked on", [4]bool{f.Completable(item), f.IsNew(), f.Unwritten(), f.WorkedOn()}, [4]bool{true, true, true, false})
	_, err := suite.OnDisk(t.Context())
	w.same("not on disk", errors.Is(err, fs.ErrNotExist), true)

	w.fails(f.Session.Do(f.Complete(item, "1 == 1")), "calls nothing from the design")
	w.fails(f.Session.Do(f.AcceptAll()), "no repair")
	w.complete(f, "double(9) == 18")
	w.same("what is left", len(f.Pending())+len(f.Session.Locks), 0)
	testkit.Must(w, f.Session.Do(review.Write()))
	report, err := suite.OnDisk(t.Context())
	testkit.Must(w, err)
	w.same("real tests on disk", report.RealCount, 2)
	w.same("the path", f.Name, filepath.Join(w.dir, "tests", "test_twice.py"))
}

func TestWorkOnTestsResumesAndOutlastsPython(t *testing.T) {
	t.Parallel()
	w := project(t)
	w.Config.Python = w.put("python", "#!/bin/sh\nexec python3 \"$@\"\n")
	testkit.Must(w, os.Chmod(w.Config.Python, 0o700))
	suite, f := w.suite()
	w.complete(f, "double(9) == 18")
	locked, err := w.survey()
	testkit.Must(w, err)
	w.same("unwritten, seen without the lock", locked.Files[0].Unwritten(), true)
	w.fails(locked.Files[0].Open(), "redline")
	testkit.Must(w, suite.Close())

	suite, f = w.suite()
	w.same("resumed", suite.Tally(), studio.Tally{Real: 2})
	testkit.Must(w, os.Remove(w.Config.Python))
	testkit.Must(w, f.Session.Do(review.Undo()))
	w.same("unwritten after the undo", suite.Tally().Unwritten, 1)
	w.fails(f.Session.Do(review.Rewrite("x = 1\n")), "Python")
}

func TestATestFileThatAppearsOrGoesMeanwhileLosesNothing(t *testing.T) {
	t.Parallel()
	w := project(t)
	suite, f := w.suite()
	w.complete(f, "double(9) == 18")
	theirs := importsDouble + firstTest
	w.put("tests/test_twice.py", theirs)
	w.fails(f.Session.Do(review.Write()), "changed on disk")
	_, err := f.Session.Refresh()
	testkit.Must(w, err)
	w.same("their text", f.Session.Doc.Text, theirs)
	testkit.Must(w, f.Session.Do(f.Accept(f.Pending()[0])))
	w.same("with ours in its place", suite.Tally(), studio.Tally{Real: 2})

	testkit.Must(w, f.Session.Do(review.Write()))
	testkit.Must(w, errors.Join(suite.Close(), os.Remove(f.Name)))
	suite, _ = w.suite()
	w.same("generated afresh", suite.Tally(), studio.Tally{Real: 1, Unwritten: 1})
}

func TestARepairBringsItsImportsAndIsOneUndo(t *testing.T) {
	t.Parallel()
	w := project(t)
	suite, f := w.suite(w.put("test_own.py", importsDouble+firstTest))
	missing := f.Pending()[0]
	w.same("its row", f.ScenarioOf(missing).ID, "020")
	testkit.Must(w, f.Session.Do(f.Accept(missing)))
	w.same("what is left", f.Pending()[0].Rule, validate.Unwritten)
	w.same("the tally", suite.Tally(), studio.Tally{Real: 1, Unwritten: 1})
	testkit.Must(w, f.Session.Do(review.Undo()))
	w.same("unwritten", f.Unwritten(), false)
}

func TestAScenarioMayHaveItsTestInAnyFile(t *testing.T) {
	t.Parallel()
	w := project(t)
	suite, a := w.suite(w.put("test_a.py", importsDouble+firstTest), w.put("test_b.py", importsDouble))
	b := suite.Files[1]
	testkit.Must(w, b.Open())
	for _, step := range []struct {
		text string
		want studio.Tally
	}{
		{importsDouble + "\n", studio.Tally{Real: 1, Unwritten: 1}},
		{importsDouble + secondTest, studio.Tally{Real: 2}},
		{secondTest, studio.Tally{Real: 2, Errors: 1}},
	} {
		testkit.Must(w, b.Session.Do(review.Rewrite(step.text)))
		testkit.Must(w, a.Open())
		w.same("the tally with "+step.text, suite.Tally(), step.want)
		w.same("left to do in the first file", len(a.Pending()), step.want.Unwritten)
	}
	w.same("a line can mend a missing import", b.Completable(b.Pending()[0]), false)
}

func TestNoFolderIsMadeOutsideTheProject(t *testing.T) {
	t.Parallel()
	w, outside := project(t), t.TempDir()
	testkit.Must(w, os.Symlink(outside, filepath.Join(w.dir, "link")))
	for _, dir := range []string{outside, filepath.Join(w.dir, "link")} {
		suite, f := w.suite(filepath.Join(dir, "new", "test_twice.py"))
		w.fails(f.Session.Do(review.Write()), "folder")
		testkit.Must(w, suite.Close())
	}
	made, err := os.ReadDir(outside)
	testkit.Must(w, err)
	w.same("folders made", len(made), 0)
}

func TestASurveySaysWhatStandsInItsWay(t *testing.T) {
	t.Parallel()
	w := project(t)
	_, err := w.survey(w.put("test_a.py", ""), filepath.Join(w.dir, "test_typo.py"))
	w.fails(err, "test_typo.py")
	w.put("plan.md", exportPlan)
	_, err = w.survey()
	w.fails(err, "no test table")
	_, err = w.survey(filepath.Join(w.dir, "test_new.py"))
	w.fails(err, "no test table")
	suite, _ := w.suite(w.put("test_own.py", importsDouble+firstTest))
	w.same("tests that need no table", suite.Tally(), studio.Tally{Real: 1})
}

func TestANewTestFileIsWatchedOnceItIsWritten(t *testing.T) {
	t.Parallel()
	w := project(t)
	_, f := w.suite()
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
func (w *workplace) handOver(f *studio.TestFile, ledger *studio.Session, code string) studio.Outcome {
	w.Helper()
	reply := fmt.Sprintf(`{"message": "Here.", "edits": [{"find": "pass", "replace": %q}]}`, code)
	envelope := w.put("reply", fmt.Sprintf(`{"type": "result", "total_cost_usd": 0.25, "result": %q}`, reply))
	fake, err := agent.FromCommand(w.Config, "cat "+envelope)
	testkit.Must(w, err)
	h, err := f.HandOver(ledger, fake, "", nil)
	testkit.Must(w, err)
	w.fails(f.MayHandOver(ledger), "still working")
	<-h.Done
	w.same("past the first attempt", h.Attempt() > 1, true)
	outcome, err := h.Settle()
	testkit.Must(w, err)
	return outcome
}

func TestAnAgentsTestsAreOnlyProposedAndTheDraftPays(t *testing.T) {
	t.Parallel()
	w := project(t)
	w.Config.Agent.BudgetUSD = new(1.0)
	stub := importsDouble + "\n\ndef test_020():\n    pass\n"
	_, f := w.suite(w.put("test_b.py", stub), w.put("test_a.py", importsDouble+firstTest))
	draft := w.open()

	outcome := w.handOver(f, draft, "assert True")
	w.same("after stubs", outcome, studio.Outcome{Message: "Here.", Then: studio.Tally{Unwritten: 1}})
	w.same("attempts", draft.TestAttempts(), 3)
	w.handOver(f, draft, "assert double(8) == 16")
	outcome = w.handOver(f, draft, "assert double(9) == 18")
	w.same("after a real test", outcome, studio.Outcome{Proposed: true, Message: "Here.", Then: studio.Tally{Real: 1}})
	w.same("the text", f.Session.Doc.Text, stub)
	w.same("the draft is untouched", draft.Unwritten() || len(draft.Items()) > 0 && draft.Items()[0].IsAgentEdit(), false)
	w.same("the cost", draft.Spending().CostUSD, 1.0)
	w.fails(f.MayHandOver(draft), "budget")

	testkit.Must(w, f.Session.Do(f.AcceptAll()))
	w.same("the later proposal", strings.Contains(f.Session.Doc.Text, "double(9) == 18"), true)
	w.same("marks left by decided edits", len(f.Session.Sheet("").Pins), 0)
	w.fails(f.MayHandOver(draft), "valid")
}

// It takes in Python's start, and the record's sync to disk.
func BenchmarkCompleteOneOfFiftyTests(b *testing.B) {
	w, rows := project(b), doublingHead
	for n := range 50 {
		rows += fmt.Sprintf("| %d | Case | A large number | Larger still |\n", 100+n)
	}
	w.put("plan.md", rows)
	_, f := w.suite()
	for n := 0; b.Loop(); n++ {
		w.complete(f, fmt.Sprintf("double(%d) == %d", n, 2*n))
		b.StopTimer()
		testkit.Must(w, f.Session.Do(review.Undo()))
		b.StartTimer()
	}
}
