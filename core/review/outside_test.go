package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/review"
)

func (r *rig) changes() []*review.Item {
	return slices.DeleteFunc(slices.Clone(r.Items()), func(i *review.Item) bool { return !i.IsChange() })
}

func TestAnOutsideChangeIsKeptAndTheDecisionsAreCarried(t *testing.T) {
	r := begin(t, plan, revise(zipped, retention, metrics)).edit("never", "soon").accept("compressed", "retention", "metrics")
	want := replaced(t, replaced(t, r.preview(), "# Export plan", "# Exports\n\nBy Ada."), "nightly", "daily")
	r.revised("# Export plan", "# Exports\n\nBy Ada.").revised("nightly", "daily").notice().notice()
	same(t, "changes shown", len(r.changes()), 2)
	same(t, "the file", r.do(review.Write()).disk, want)
}

func TestAFileThatIsPutBackNeverChanged(t *testing.T) {
	r := begin(t, plan, revise(zipped, retention)).accept("compressed", "retention")
	want := r.preview()
	for _, disk := range []string{"# Another branch\n", "# A third\n", plan} {
		r.disk = disk
		r.notice()
	}
	same(t, "changes shown", len(r.changes()), 0)
	same(t, "the file", r.do(review.Write()).disk, want)
}

func TestAnAcceptedEditThatClashesComesBack(t *testing.T) {
	r := begin(t, plan, revise(zipped, retention)).accept("compressed", "retention")
	r.revised("forever", "for ages").revised("be compressed", "be compressed and signed").notice()
	same(t, "the preview", r.preview(), r.disk)
	r.is("retention", review.Undecided)
	r.is("gzip", review.Undecided)
}

func TestThePersonsWordsOutliveAClash(t *testing.T) {
	r := begin(t, plan, revise(retention))
	r.do(reword("retention", "Files are kept for a week."), review.Accept(r.id("download"), "Admins."))
	r.revised("forever", "for ages").revised("Who may download an export?", "Who gets one?").notice()
	same(t, "the reply", r.item("retention").Thread[0].Note, "Your wording, which no longer fits: Files are kept for a week.")
	question := r.Findings.OpenQuestions()[1].ID
	r.do(review.GiveAnswer(r.id("Admins"), question), review.Write()).shows("Who gets one?~~ **RESOLVED:** Admins.")
	same(t, "the answer is the person's", strings.Contains(r.locked(), "Admins."), true)
}

func TestAnUnwrittenEditThatClashesComesBackWhole(t *testing.T) {
	r := begin(t, "One.\nTwo.\nThree.\nFour.\n\nFive.\n").edit("Two", "Second").edit("Four", "Fourth").edit("Five", "Fifth")
	r.disk = "1.\n2.\n3.\n4.\n\nFifth.\n"
	same(t, "the preview", r.notice().preview(), r.disk)
	same(t, "broken locks", len(r.all("Locked text")), 0)
	same(t, "the preview", r.accept("clashes").preview(), "One.\nSecond.\nThree.\nFourth.\n\nFifth.\n")
}

func TestDecisionsThatComeToClashAreTakenBack(t *testing.T) {
	r := begin(t, "# Plan\n\nExports run nightly.\n\n## Notes\n", revise(metrics))
	r.do(review.Compare(file, "# Plan\n\nOld.\n")).do(review.Decline(r.changes()[0].ID, "")).accept("metrics")
	r.policy.InlineSuggestions = true
	r.open(revise(metrics)).is("Changed", review.Undecided)
	r.shows("Count the failures.")
}

func TestNewLineEndsClashWithNothing(t *testing.T) {
	wrap := `{"id":"wrap","kind":"issue","severity":"high","body":"One paragraph.","replacements":[{"old":"expire.\n\nAnyone","new":"expire,\nand anyone"}]}`
	for _, c := range [][2]string{{"\n", "\r\n"}, {"\r\n", "\n"}} {
		r := begin(t, text.WithLineEnd(plan, c[0]), revise(zipped, retention, wrap, budget))
		r.edit("nightly.", "nightly,"+c[0]+"at two.").accept("compressed", "wrap").do(reword("retention", "Files are kept\nfor a week."))
		want, findings := text.WithLineEnd(r.preview(), c[1]), len(r.Items())
		r.disk = text.WithLineEnd(r.disk, c[1])
		same(t, "the preview", r.notice().preview(), want)
		same(t, "findings", len(r.Items()), findings)
		same(t, "to look at again", r.item("wrap").Drift != review.Unchanged, false)
		same(t, "locks", r.locked(), "Exports run nightly,"+c[1]+"at two.")
		same(t, "authors", r.authors(), "person: ,"+c[1]+"at two")

		r.disk = text.WithLineEnd(replaced(t, r.disk, "Export plan", "Exports"), c[0])
		same(t, "changes shown", len(r.notice().changes()), 1)
		same(t, "the file", r.do(review.Write()).disk, text.WithLineEnd(replaced(t, want, "Export plan", "Exports"), c[0]))
	}
}

func TestAWriteThatWasNotRecordedIsKnownForOurs(t *testing.T) {
	verdict := revise(retention)
	for _, action := range []review.Action{review.Write(), approve} {
		r := begin(t, settled, verdict).accept("retention").revised("nightly", "daily").notice()
		r.onWrite = func() { r.record.failAppend = true }
		same(t, "the error", fmt.Sprint(r.Do(action)), "the file is written, but that is not recorded yet: the disk is full")
		r.record.failAppend, r.now = false, r.now.AddDate(0, 0, 3)
		r.open(verdict).is("retention", review.Accepted)
		same(t, "changes shown", len(r.changes()), 1)
		same(t, "unwritten", r.Unwritten(), false)
		same(t, "the last version's maker", r.Versions[len(r.Versions)-1].Made.Kind, review.Landed)
		same(t, "undecided", r.Decided, nil)
	}
}

func TestALandedChangeThatIsTakenOutComesBack(t *testing.T) {
	deletion := `{"id":"cut","kind":"issue","severity":"high","body":"Say less.","replacements":[{"old":"share a link","new":"share"}]}`
	r := begin(t, plan, revise(zipped, retention, metrics, deletion)).do(review.AcceptAll(), review.Write())
	r.edit("Count the failures.", "Count.").do(review.Write()).revised("nightly", "daily").notice()
	r.is("metrics", review.Accepted)
	r.disk = plan
	r.notice()
	for _, words := range []string{"gzip", "retention", "cut"} {
		r.is(words, review.Undecided)
	}

	r = begin(t, settled, revise(retention, metrics)).accept("retention").do(reword("metrics", "Count it all."), review.Write())
	r.revised("a month", "a year").revised("- Count it all.", "* Count it all.").notice()
	r.is("retention", review.Accepted)
	r.is("metrics", review.Accepted)

	r = lenient(t, settled, revise(blocking(retention))).accept("retention").edit("for a month", "forever, really")
	r.refuses(approve, "a blocking finding is open")
}

func TestCompareShowsChangesToKeepOrRevert(t *testing.T) {
	r := begin(t, "New.\n\nSame.\n\nBetter.\n\nSame too.\n")
	base := "Same.\r\n\r\nWorse.\r\n\r\nSame too.\r\nGone.\r\n"
	r.do(review.Compare(file, base)).accept("Added").do(review.Decline(r.id("Changed"), ""), review.Decline(r.id("Removed"), ""))
	same(t, "changes after comparing again", len(r.do(review.Compare(file, base)).changes()), 3)
	same(t, "the file", r.do(review.Write()).disk, "New.\n\nSame.\n\nWorse.\n\nSame too.\nGone.\n")
}

func TestAChangeThatIsChangedFurther(t *testing.T) {
	open := func() *rig { return begin(t, "A new line.\n").do(review.Compare(file, "An old line.\n")) }
	same(t, "changes left, if undecided", len(open().edit("new", "newer").changes()), 0)

	r := open()
	id := r.changes()[0].ID
	r.do(review.Decline(id, "")).revised("new", "newer").notice().is(id, review.Undecided)
	same(t, "the preview", r.do(review.Decline(id, "")).preview(), "An old line.\n")

	r = open()
	r.do(review.RequestChange(r.changes()[0].ID, "Why?")).revised("new", "newer").notice().refuses(approve, "you asked for a change")
}

func TestVeryManyChangesAreJoined(t *testing.T) {
	var now, earlier strings.Builder
	for n := range 1200 {
		fmt.Fprintf(&now, "new %d\nkept %d\n", n, n)
		fmt.Fprintf(&earlier, "old %d\nkept %d\n", n, n)
	}
	r := begin(t, now.String()).do(review.Compare(file, earlier.String()))
	same(t, "changes", len(r.changes()), 1)
	same(t, "reverted", r.do(review.Decline(r.changes()[0].ID, "")).preview(), earlier.String())
}

func TestRevertingIsNotWritingAndMixedLineEndsStay(t *testing.T) {
	r := begin(t, "One.\nTwo.\nThree.\n").edit("Three", "Third")
	r.disk = "One.\r\nTwo.\nThree.\n"
	same(t, "the preview", r.notice().preview(), "One.\r\nTwo.\nThird.\n")
	r.do(review.Decline(r.changes()[0].ID, ""), review.Write())
	same(t, "authors", r.authors(), "person: One.\n|person: Third")
	same(t, "locks", r.locked(), "Third.")
}

func TestAWordingThatReachesPastItsFixComesBackWhenThatChanges(t *testing.T) {
	r := begin(t, settled, revise(retention)).do(reword("retention", "Logs are kept for a month."))
	r.revised("Files", "Exports").notice().is("retention", review.Undecided)
	r.accept("retention").shows("Exports are kept for a month.")

	r = begin(t, settled, revise(retention)).do(reword("retention", "Files are kept for a week."))
	r.open(revise(strings.Replace(retention, "a month", "a year", 1))).is("retention", review.Undecided)
	same(t, "replies, which keep the wording", len(r.item("retention").Thread), 1)
}

func TestAChangeThatLostItsTextComesBackWithIt(t *testing.T) {
	r := begin(t, settled, revise(retention, expiry)).propose("expiry", "", "never", "soon").edit("forever", "for ages").edit("never", "do not")
	r.do(review.ReleaseLocks(r.doc().At(text.Span{End: len(r.doc().Text)})))
	same(t, "edits while the text is gone", len(r.Plan(r.item("retention")))+len(r.Plan(r.item("expiry"))), 0)
	r.do(review.Restore(file, r.version(0)), review.AcceptAll())
	same(t, "the preview", r.preview(), strings.NewReplacer("forever", "for a month", "never", "soon").Replace(settled))
}
