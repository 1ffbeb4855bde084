package studio_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/store"
	"redline/core/studio"
	"redline/core/sys/testkit"
)

func TestTheDiffIsWhatIsWritten(t *testing.T) {
	w := newWorkplace(t)
	w.Config.Name, w.Config.Tier = "Ada", "staff"
	s := w.accepted()
	w.same("who accepted", s.Item("retention").Decided.Actor, review.Actor{Role: review.ByPerson, Name: "Ada", Tier: "staff"})
	diff, err := s.Diff(true)
	testkit.Must(w, err)
	w.same("the file before", w.onDisk(), exportPlan)
	testkit.Must(w, s.Do(review.Write()))
	w.same("the diff", diff, text.Unified("plan.md", exportPlan, w.onDisk()))
	w.same("the file", w.onDisk(), monthPlan)
}

func TestAChangeOnDiskStopsAWriteAndADecisionUntilItIsSeen(t *testing.T) {
	w := newWorkplace(t)
	s := w.accepted()
	w.put("plan.md", exportPlan+"\nMore.\n")
	for _, action := range []review.Action{review.Write(), s.Decide(review.Decision{Outcome: review.Reject, Reason: "No."})} {
		w.same("refused as changed", errors.Is(s.Do(action), store.ErrChanged), true)
	}
	for _, want := range []bool{true, false} {
		changed, err := s.Refresh()
		testkit.Must(w, err)
		w.same("changed", changed, want)
	}
	testkit.Must(w, s.Do(review.Write()))
	w.same("the file", w.onDisk(), monthPlan+"\nMore.\n")
}

func TestAFileThatIsOnlySavedAnotherWayIsWrittenThatWay(t *testing.T) {
	for name, saved := range map[string]func(string) string{
		"with a byte-order mark": func(s string) string { return "\xef\xbb\xbf" + s },
		"as UTF-16":              func(s string) string { return string(text.Encoding("\xff\xfe").Encode(s)) },
		"with CRLF":              func(s string) string { return text.WithLineEnd(s, "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorkplace(t)
			s := w.accepted()
			w.put("plan.md", saved(exportPlan))
			if strings.Contains(name, "CRLF") { // which is part of the text
				_, err := s.Refresh()
				testkit.Must(w, err)
			}
			testkit.Must(w, s.Do(review.Write()))
			w.same("the file", w.onDisk(), saved(monthPlan))
			w.same("findings", len(s.Items()), 1)
		})
	}
}

func TestAFileThatIsGoneOrEmptyLosesNoDecision(t *testing.T) {
	w := newWorkplace(t)
	s := w.accepted()
	for content, words := range map[string]string{"": "is empty now", "\x00": "NUL bytes", strings.Repeat("> ", 200) + "Deep.": "100"} {
		w.put("plan.md", content)
		_, err := s.Refresh()
		w.fails(err, words)
	}
	testkit.Must(w, os.Remove(w.draft))
	w.fails(s.Do(s.Decide(review.Decision{Outcome: review.Approve})), "moved or deleted")
	w.put("plan.md", exportPlan)
	testkit.Must(w, s.Do(review.Write()))
	w.same("the file", w.onDisk(), monthPlan)
}

func TestWritingCreatesAFileThatWasAbsent(t *testing.T) {
	w := newWorkplace(t)
	w.draft = filepath.Join(w.dir, "new.md")
	nothing := func(*markdown.Doc) ([]finding.Finding, error) { return nil, nil }
	s, err := studio.Open(studio.Subject{File: text.File{Name: w.draft}, Absent: true, Find: nothing}, w.Options)
	testkit.Must(w, err)
	defer s.Close()
	empty, err := markdown.Parse("")
	testkit.Must(w, err)
	testkit.Must(w, s.Stage(review.Begin(empty, review.Inputs{Draft: "new.md"})))
	_, err = s.Refresh()
	testkit.Must(w, err)
	testkit.Must(w, s.Do(review.Rewrite(exportPlan)))
	testkit.Must(w, s.Do(review.Write()))
	w.same("the file", w.onDisk(), exportPlan)
}

func TestAMissingVersionIsReportedAndTheDraftLetGo(t *testing.T) {
	w := newWorkplace(t)
	testkit.Must(w, w.accepted().Close())
	kept, err := filepath.Glob(filepath.Join(w.StateDir, "*", "*", "*", store.Hash(exportPlan)))
	testkit.Must(w, err)
	testkit.Must(w, os.Remove(kept[0]))
	for range 2 {
		_, err = w.try()
		w.same("damaged", errors.Is(err, store.ErrDamaged), true)
	}
}

func TestAnAttachmentMustBeAFile(t *testing.T) {
	w := newWorkplace(t)
	t.Chdir(w.dir)
	path, err := studio.Attachment(" plan.md ")
	testkit.Must(w, err)
	w.same("the path", path, w.draft)
	_, err = studio.Attachment(".")
	w.fails(err, "there is no file")
}

func TestWatchSeesAFileThatIsReplaced(t *testing.T) {
	w := newWorkplace(t)
	studio.Watch(t.Context(), filepath.Join(w.dir, "absent.md"), nil)

	touches := make(chan bool, 8)
	go studio.Watch(t.Context(), w.draft, func() { touches <- true })
	for _, when := range []string{"on beginning", "after the file is replaced"} {
		select {
		case <-touches:
		case <-time.After(time.Minute):
			t.Fatal("no call " + when)
		}
		testkit.Must(w, os.Rename(w.put("plan.tmp", monthPlan), w.draft))
	}
}
