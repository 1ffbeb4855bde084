package review_test

import (
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/finding"
	"redline/core/review"
)

func TestUndoAndRedoAddToTheRecord(t *testing.T) {
	r := begin(t, settled, revise(retention, metrics))
	r.refuses(review.Undo(), "nothing to undo")
	r.accept("retention").edit("nightly", "daily")
	same(t, "the finding of an edit", r.LastFinding(), "")
	lines := len(r.record.lines)
	r.do(review.Undo(), review.Undo())
	same(t, "the text", r.preview(), settled)
	same(t, "the finding that was undone", r.LastFinding(), "retention")
	same(t, "lines in the record", len(r.record.lines), lines+2)
	r.open(revise(retention, metrics)).do(review.Redo()).shows("for a month")
	same(t, "the text with the redo undone", r.do(review.Undo()).preview(), settled)
	r.accept("metrics").refuses(review.Redo(), "nothing to redo")
	same(t, "the finding of a reply", r.do(review.Reply("metrics", "Hm.")).LastFinding(), "")
}

func TestWhatReachedBeyondTheReviewCannotBeUndone(t *testing.T) {
	verdict := revise(retention)
	for name, last := range map[string]func(*rig){
		"a write":           func(r *rig) { r.do(review.Write()) },
		"an outside change": func(r *rig) { r.revised("nightly", "daily").notice() },
		"a mark":            func(r *rig) { r.do(review.Distrust(review.Subject{Span: r.span("nightly")})) },
		"a decision":        func(r *rig) { r.do(reject).open(verdict) },
		"a new verdict":     func(r *rig) { r.open(verdict, revise(audit)) },
		"a new reading": func(r *rig) {
			r.Find = func(*markdown.Doc) ([]finding.Finding, error) { return nil, nil }
			r.ok(r.Stage(review.Begin(r.Doc, r.Inputs)))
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
	r := begin(t, settled, revise(retention)).accept("retention")
	turn := review.RecordTurn(review.Turn{Mode: review.Revise, CostUSD: new(0.25)}, "all that it said")
	r.ok(r.DoAs(agent, turn))
	r.ok(r.DoAs(agent, func(d *review.Desk) error {
		r.ok(turn(d))
		return review.Propose(r.proposal("", "An edit.", "nightly", "daily"))(d)
	}))
	r.do(review.Undo(), review.Undo()).is("retention", review.Open)
	same(t, "edits", len(r.all("An edit")), 0)
	same(t, "the cost", r.resume().Spending().CostUSD, 0.5)
	same(t, "the raw output", must(r.resume().Text(r.Turns[0].Turn.Raw)), "all that it said")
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
	before, lines, seen := snapshot(r.Desk), len(r.record.lines), ""
	r.ok(r.Try(approve, func() { seen = r.Doc.Text }))
	same(t, "the look shows the approval", strings.Contains(seen, "Approved"), true)
	same(t, "a refusal", r.Try(review.Redo(), nil) != nil, true)
	same(t, "the state", snapshot(r.Desk), before)
	same(t, "the file", r.disk, settled)
	same(t, "lines in the record", len(r.record.lines), lines)
}

func TestAMissingVersionIsAnError(t *testing.T) {
	r := begin(t, settled).edit("nightly", "daily")
	delete(r.record.versions, r.Saved)
	r.refuses(review.Write(), "no such version")
	r.refuses(review.Restore(r.Saved), "no such version")
	r.refuses(review.Notice("Other."), "no such version")
	clear(r.record.versions)
	_, err := review.Resume(r.Setup, r.Events())
	same(t, "resuming fails", err != nil, true)
}
