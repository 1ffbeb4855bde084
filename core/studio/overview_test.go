package studio_test

import (
	"fmt"
	"path/filepath"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/review"
	"redline/core/studio"
	"redline/core/sys/testkit"
)

func TestAFolderShowsHowFarEachReviewHasCome(t *testing.T) {
	w := newWorkplace(t)
	standing := func() string {
		entries, err := studio.Queue(w.dir, w.StateDir)
		testkit.Must(w, err)
		testkit.Must(w, entries[0].Err)
		return fmt.Sprintf("%d of %d, %q, revised %v", entries[0].Decided, entries[0].All, entries[0].Outcome, entries[0].Revised)
	}
	w.same("unopened", standing(), `0 of 0, "", revised false`)
	s := w.accepted()
	testkit.Must(w, s.Do(s.Decide(review.Decision{Outcome: review.Approve})))
	w.same("approved", standing(), `1 of 1, "approve", revised false`)
	w.put("plan.md", exportPlan)
	w.same("changed since", standing(), `1 of 1, "", revised true`)

	_, err := studio.Queue(t.TempDir(), w.StateDir)
	w.fails(err, "holds no Markdown draft")
	_, err = studio.Queue(filepath.Join(w.dir, "absent"), w.StateDir)
	w.fails(err, "absent")
}

func TestAVersionsChangelogIsAgainstItsParent(t *testing.T) {
	w := newWorkplace(t)
	s := w.open()
	longer := exportPlan + "\n## Costs\n\nNone.\n"
	testkit.Must(w, s.Do(review.Rewrite(longer)))
	got, err := s.Changelog(s.Versions[1])
	testkit.Must(w, err)
	before, err := markdown.Parse(exportPlan)
	testkit.Must(w, err)
	w.same("the changelog", fmt.Sprint(got), fmt.Sprint(markdown.Compare(before, s.Doc)))
	_, err = s.Changelog(s.Versions[0])
	w.fails(err, "not the hash of a version")
}
