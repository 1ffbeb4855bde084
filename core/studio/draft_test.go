package studio_test

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/session/store"
	"redline/core/studio"
	"redline/core/sys/config"
	"redline/core/sys/testkit"
	"redline/core/verdict"
)

const (
	exportPlan = "# Export plan\n\nFiles are kept forever.\n\nLinks never expire.\n"
	monthPlan  = "# Export plan\n\nFiles are kept for a month.\n\nLinks never expire.\n"

	retentionVerdict = `{"verdict":"revise","findings":[{"id":"retention","kind":"issue","severity":"blocking",` +
		`"body":"Storage grows.","replacements":[{"old":"forever","new":"for a month"}]}]}`
)

// workplace is a folder with a draft, and a state folder beside it.
type workplace struct {
	testing.TB
	dir, draft string
	studio.Options
}

func newWorkplace(t testing.TB) *workplace {
	w := &workplace{TB: t, dir: t.TempDir(), Options: studio.Options{StateDir: filepath.Join(t.TempDir(), "state"), Config: config.Default()}}
	w.draft = w.put("plan.md", exportPlan)
	return w
}

func (w *workplace) fails(err error, words string) {
	w.Helper()
	if err == nil || !strings.Contains(err.Error(), words) {
		w.Fatalf("got %v, want an error that says %q", err, words)
	}
}

func (w *workplace) same(what string, got, want any) {
	w.Helper()
	if got != want {
		w.Fatalf("%s: got %#v, want %#v", what, got, want)
	}
}

func (w *workplace) put(name, content string) string {
	w.Helper()
	path := filepath.Join(w.dir, name)
	testkit.Must(w, os.MkdirAll(filepath.Dir(path), 0o700))
	testkit.Must(w, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func (w *workplace) onDisk() string {
	w.Helper()
	data, err := os.ReadFile(w.draft)
	testkit.Must(w, err)
	return string(data)
}

func (w *workplace) try(verdicts ...string) (*studio.Session, error) {
	w.Helper()
	in, err := input.Load(strings.NewReader(exportPlan), w.draft, verdicts...)
	testkit.Must(w, err)
	return studio.OpenDraft(in, w.Options)
}

func (w *workplace) open(verdicts ...string) *studio.Session {
	w.Helper()
	s, err := w.try(verdicts...)
	testkit.Must(w, err)
	w.Cleanup(func() { _ = s.Close() })
	return s
}

// accepted is a session in which the verdict's one fix is accepted. The verdict
// is not where it would be found beside the draft.
func (w *workplace) accepted() *studio.Session {
	w.Helper()
	s := w.open(w.put("elsewhere/said.json", retentionVerdict))
	testkit.Must(w, s.Do(review.Accept("retention", "")))
	return s
}

func (w *workplace) reopen(s *studio.Session) *studio.Session {
	w.Helper()
	testkit.Must(w, s.Close())
	return w.open()
}

func (w *workplace) told(s *studio.Session, words string) {
	w.Helper()
	if told := strings.Join(s.Notices, " "); !strings.HasPrefix(told, words) || words == "" && told != "" {
		w.Fatalf("told %q, want %q", told, words)
	}
}

func TestOpeningWritesNothingAndLocksTheDraft(t *testing.T) {
	w := newWorkplace(t)
	s := w.open(w.put("said.json", retentionVerdict))
	w.told(s, "")
	_, err := w.try()
	w.fails(err, "redline")
	testkit.Must(w, s.Close())
	_, err = os.Stat(w.StateDir)
	w.same("there is no state folder", errors.Is(err, os.ErrNotExist), true)
}

func TestReopeningResumesOnTheSameVerdicts(t *testing.T) {
	w := newWorkplace(t)
	s := w.reopen(w.accepted())
	w.told(s, "Resumed, with your decisions so far.")
	w.same("the decision", s.Item("retention").Disposition, review.Accepted)
	w.same("the verdict's name", s.Verdicts[0].Name, filepath.Join("elsewhere", "said.json"))

	testkit.Must(w, os.RemoveAll(filepath.Join(w.dir, "elsewhere")))
	w.put("plan.md", exportPlan+"\nMore.\n")
	s = w.reopen(s)
	w.told(s, "Resumed. The file has changed")
	w.same("the verdict, from the record", s.Verdicts[0].Text, retentionVerdict)
	testkit.Must(w, s.Do(review.Write()))
	w.same("the file", w.onDisk(), monthPlan+"\nMore.\n")

	testkit.Must(w, s.Close())
	w.put("elsewhere/said.json", "\x00")
	_, err := w.try()
	w.fails(err, "said.json")
}

func TestAVerdictBesideTheDraftIsFound(t *testing.T) {
	w := newWorkplace(t)
	w.draft = w.put("001-draft.md", exportPlan)
	w.put("002-verdict.md", "")
	_, err := w.try()
	w.fails(err, "is empty")
	w.put("002-verdict.md", retentionVerdict)
	s := w.open()
	w.told(s, "Found 002-verdict.md beside the draft.")
	w.same("findings", len(s.Items()), 1)
}

func TestReopeningSaysHowTheLastDecisionStands(t *testing.T) {
	w := newWorkplace(t)
	s := w.accepted()
	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.Reject, Reason: "No."})))
	s = w.reopen(s)
	w.told(s, "This text was rejected on ")
	w.same("verdicts, with none given", len(s.Verdicts), 1)

	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.SendBack})))
	w.put("plan.md", monthPlan+"\nMore.\n")
	s = w.reopen(s)
	w.told(s, "A new round")
	w.same("verdicts on a revised text", len(s.Verdicts), 0)

	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.Approve})))
	w.put("plan.md", exportPlan)
	w.told(w.reopen(s), "")
}

func TestLookingNeedsNoLockAndChangesNothing(t *testing.T) {
	w := newWorkplace(t)
	s := w.accepted()
	testkit.Must(w, s.Do(review.Land()))
	w.ReadOnly = true
	look := w.open()
	w.same("the text", look.Doc.Text, monthPlan)
	w.fails(look.Do(review.Write()), "reading only")
	w.fails(look.Do(review.Undo()), "reading only")
	w.fails(look.Do(review.Rewrite("Other.")), "reading only")
	w.same("the file", w.onDisk(), exportPlan)

	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.Approve})))
	w.same("the decision is in sight", w.open(filepath.Join(w.dir, "elsewhere", "said.json")).Decided != nil, true)
}

func TestLastDecisionLeavesOutWhatCameAfter(t *testing.T) {
	w := newWorkplace(t)
	last := func() (*review.Desk, error) {
		log, err := store.Read[*review.Event](w.StateDir, w.draft)
		testkit.Must(w, err)
		return studio.LastDecision(log)
	}
	s := w.accepted()
	_, err := last()
	w.fails(err, "no decision is recorded")
	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.SendBack})))
	testkit.Must(w, w.reopen(s).Do(review.Rewrite("Other.\n")))
	d, err := last()
	testkit.Must(w, err)
	w.same("the text", d.Doc.Text, monthPlan)
}

func TestAPipedDraftResumesByItsContent(t *testing.T) {
	w := newWorkplace(t)
	w.draft, w.Piped = input.Stdin, true
	s := w.reopen(w.accepted())
	w.same("the decision", s.Item("retention").Disposition, review.Accepted)
	testkit.Must(w, s.Distrust([]string{input.Stdin}))
	w.same("untrusted", len(s.UntrustedSpans()), 1)
	w.fails(s.Do(review.Write()), "through a pipe")
	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.Approve})))
	w.same("the text", s.Doc.Text, monthPlan)
}

func TestInputsAreMarkedUntrustedByTheirPaths(t *testing.T) {
	w := newWorkplace(t)
	s := w.accepted()
	said := filepath.Join(w.dir, "elsewhere", "said.json")
	testkit.Must(w, s.Distrust([]string{said, said}))
	w.same("the finding is untrusted", s.Item("retention").Untrusted, true)
	w.fails(s.Distrust([]string{"other.md"}), "--untrusted other.md is neither")
}

func TestBaseIsAFileOrAGitRevision(t *testing.T) {
	w := newWorkplace(t)
	reverted := func(base string) string {
		w.Base = base
		s := w.open()
		defer s.Close()
		var preview string
		testkit.Must(w, s.Try(review.Decline(s.Items()[0].ID, ""), func() { preview, _ = s.Preview() }))
		return preview
	}
	w.same("a file", reverted(w.put("old.txt", monthPlan)), monthPlan)

	if _, err := exec.LookPath("git"); err != nil {
		t.Skip("git is not installed")
	}
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	t.Chdir(w.dir)
	w.put("plan.md", monthPlan)
	for _, args := range []string{"init -q -b docs", "add plan.md", "-c user.name=Ada -c user.email=ada@example.com commit -qm Plan"} {
		testkit.Must(w, exec.Command("git", strings.Fields(args)...).Run())
	}
	w.put("plan.md", exportPlan)
	w.put("docs/index.txt", "A folder that is named like the branch.")
	w.same("a revision", reverted("docs"), monthPlan)
	w.Base = "v9"
	_, err := w.try()
	w.fails(err, "--base v9 is no file, and git has no plan.md there")
	t.Setenv("PATH", "")
	_, err = w.try()
	w.fails(err, "--base v9 is no file")
}

func TestGatherKeepsToTheLimit(t *testing.T) {
	w := newWorkplace(t)
	doc, err := markdown.Parse("```\n")
	testkit.Must(w, err)
	for n, want := range map[int]error{finding.Max: nil, finding.Max + 1: finding.ErrTooMany} {
		_, err = studio.Gather(doc, "", verdict.Verdict{Points: make([]verdict.Point, n)})
		w.same(fmt.Sprint("a check and ", n, " findings"), err, want)
	}
}

func BenchmarkResume5000Events(b *testing.B) {
	w := newWorkplace(b)
	var draft strings.Builder
	var findings []string
	for n := range 200 {
		fmt.Fprintf(&draft, "## Part %d\n\nStep s%[1]dx runs nightly, and keeps all that it makes in a folder of its own.\n\n", n)
		findings = append(findings, fmt.Sprintf(`{"id":"f%d","kind":"issue","severity":"high","body":"Step %[1]d is rare.","quote":"s%[1]dx runs"}`, n))
	}
	w.put("plan.md", draft.String())
	said := w.put("said.json", `{"verdict":"revise","findings":[`+strings.Join(findings, ",")+`]}`)
	s := w.open(said)
	for n := 0; len(s.Events()) < 5000; n++ {
		id := fmt.Sprint("f", n%200)
		action := []review.Action{review.Accept(id, ""), review.Decline(id, "Known."), review.Undo(), review.RequestChange(id, "Say how often."), review.Reply(id, "Hourly?")}[n%5]
		if n%100 == 99 {
			action = review.Rewrite(strings.Replace(s.Doc.Text, "nightly", "hourly", 1))
		}
		testkit.Must(w, s.Do(action))
	}
	testkit.Must(w, s.Close())
	for b.Loop() {
		s, err := w.try(said)
		testkit.Must(w, err)
		testkit.Must(w, s.Close())
	}
}
