package review_test

import (
	"strings"
	"testing"

	"redline/core/review"
	"redline/core/session/runner"
)

func TestUndoAndRedoAddToTheRecord(t *testing.T) {
	r := begin(t, settled, revise(retention, metrics))
	r.refuses(review.Undo(), "nothing to undo")
	r.accept("retention").edit("nightly", "daily")
	same(t, "the finding of an edit", review.LastFinding(r.Review), "")
	lines := len(r.record.lines)
	r.do(review.Undo(), review.Undo())
	same(t, "the text", r.preview(), settled)
	same(t, "the finding that was undone", review.LastFinding(r.Review), "retention")
	same(t, "lines in the record", len(r.record.lines), lines+2)
	r.open(revise(retention, metrics)).do(review.Redo()).shows("for a month")
	same(t, "the text with the redo undone", r.do(review.Undo()).preview(), settled)
	r.accept("metrics").refuses(review.Redo(), "nothing to redo")
	same(t, "the finding of a note", review.LastFinding(r.do(review.AddNote("metrics", "Hm.")).Review), "metrics")
}

func TestWhatReachedBeyondTheReviewCannotBeUndone(t *testing.T) {
	verdict := revise(retention)
	for name, last := range map[string]func(*rig){
		"a write":           func(r *rig) { r.do(review.Write()) },
		"an outside change": func(r *rig) { r.revised("nightly", "daily").notice() },
		"a mark":            func(r *rig) { r.do(review.Distrust(review.Subject{Place: r.span("nightly")})) },
		"a decision":        func(r *rig) { r.do(reject).open(verdict) },
		"a new verdict":     func(r *rig) { r.open(verdict, revise(audit)) },
		"a new reading": func(r *rig) {
			r.read = func(*review.Review) (review.Reading, error) { return review.Reading{}, nil }
			r.notice()
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, settled, verdict).accept("retention")
			last(r)
			r.refuses(review.Undo(), "nothing to undo")
		})
	}
}

func TestAnAgentsTurnStaysThroughUndo(t *testing.T) {
	r := begin(t, settled, revise(retention, expiry)).accept("retention")
	turn := review.RecordTurn(review.Turn{Mode: review.Revise, CostUSD: new(0.25)}, "all that it said")
	r.ok(r.DoAs(agent, turn))
	r.propose("expiry", "An edit.", "never", "soon").do(review.Undo()).is("retention", review.Undecided)
	same(t, "the fix that arrived meanwhile", r.item("expiry").HasOffer(), true)
	same(t, "the cost", r.resume().Review().Spending().CostUSD, 0.25)
	same(t, "the raw output", must(r.resume().Text(r.Turns[0].Turn.Raw)), "all that it said")
}

func TestAFixOfAVersionThatWasUndoneIsFoundByItsWords(t *testing.T) {
	r := begin(t, settled, revise(expiry)).edit("# Export plan", "# The plan for all exports").propose("expiry", "", "never", "soon")
	same(t, "the preview", r.do(review.Undo()).accept("expiry").preview(), replaced(t, settled, "never", "soon"))
}

func TestAFailedRecordOrWriteLosesNothing(t *testing.T) {
	r := begin(t, settled, revise(retention))
	for _, failure := range []*bool{&r.record.failKeep, &r.record.failAppend} {
		*failure = true
		r.refuses(review.Accept("retention", ""), "not recorded, so not done")
		*failure = false
	}
	r.accept("retention")
	same(t, "the verdict in the record", r.record.versions[r.Inputs.Verdicts[0].Hash], revise(retention))
	for _, failure := range []*bool{&r.record.failKeep, &r.failSave} {
		*failure = true
		r.refuses(review.Write(), "the disk is full")
		*failure = false
	}
	r.revised("nightly", "daily").refuses(review.Write(), "changed on disk")
	r.notice().do(review.Write())
	same(t, "the file", r.disk, strings.NewReplacer("nightly", "daily", "forever", "for a month").Replace(settled))
}

func TestTryLeavesNoTrace(t *testing.T) {
	r := begin(t, settled, revise(retention)).accept("retention")
	before, lines := snapshot(r.Review), len(r.record.lines)
	tried := must(r.runner.Try(person, approve))
	same(t, "the try shows the approval", strings.Contains(tried.Document(file).Text, "Approved"), true)
	same(t, "the state", snapshot(r.runner.Review()), before)
	same(t, "the file", r.disk, settled)
	same(t, "lines in the record", len(r.record.lines), lines)
}

func TestAMissingVersionIsAnError(t *testing.T) {
	r := begin(t, settled).edit("nightly", "daily").edit("daily", "hourly")
	r.open()
	clear(r.record.versions)
	r.refuses(review.Undo(), "no such version")
	_, err := runner.Resume(runner.Setup{Record: r.record}, r.recorded())
	same(t, "resuming fails", err != nil, true)
}

func TestStepsFromOneReviewKeepTheirOwnEvents(t *testing.T) {
	r := begin(t, "One.\n", revise(`{"id":"f","kind":"issue","severity":"high","body":"Short."}`))
	for range 8 { // the list of events has room to spare at some lengths only
		tried := must(r.runner.Try(person, review.AddNote("f", "Tried.")))
		r.do(review.AddNote("f", "Done."))
		last := len(tried.Events()) - 1
		same(t, "the tried step", tried.Events()[last].Note, "Tried.")
		same(t, "the real step", r.Events()[last].Note, "Done.")
	}
}
