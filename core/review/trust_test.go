package review_test

import (
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/review"
)

const pasted = "Links never expire."

func distrusting(t tester, verdicts ...string) *rig {
	t.Helper()
	r := begin(t, settled, verdicts...)
	return r.do(review.Distrust(review.Subject{Place: r.span(pasted)}))
}

func (r *rig) untrusted() string { return strings.TrimSpace(r.under(r.UntrustedSpans(r.doc()))) }

func TestTheUntrustedMarkStaysOnItsText(t *testing.T) {
	for name, c := range map[string]struct {
		story func(*rig)
		want  string
	}{
		"an edit":        {func(r *rig) { r.edit("never", "soon").edit("# Export plan", "# Exports") }, "Links soon expire."},
		"a deletion":     {func(r *rig) { r.edit(pasted+"\n", "") }, ""},
		"its undoing":    {func(r *rig) { r.edit(pasted+"\n", "").do(review.Undo()) }, pasted},
		"a restoration":  {func(r *rig) { r.edit(pasted+"\n", "").do(review.Restore(file, r.version(0))) }, pasted},
		"a move":         {func(r *rig) { r.do(review.Rewrite(file, pasted+"\n\n"+replaced(t, settled, pasted+"\n", ""))) }, pasted},
		"the next round": {func(r *rig) { r.do(sendBack).revised("never", "soon").open() }, "Links soon expire."},
		"a new review":   {func(r *rig) { r.do(approve).revised("# Export plan\n", "").revised("never", "soon").open() }, "Links soon expire."},
		"a revert": {func(r *rig) {
			r.revised(pasted+"\n", "").notice()
			same(t, "the change that quotes it is untrusted", r.item("Removed").Untrusted, true)
			r.do(review.Decline(r.id("Removed"), ""), review.Write())
		}, pasted},
	} {
		t.Run(name, func(t *testing.T) {
			r := distrusting(t)
			c.story(r)
			same(t, "untrusted", r.untrusted(), c.want)
		})
	}
}

func TestWhatAnswersUntrustedTextInheritsTheMark(t *testing.T) {
	r := distrusting(t)
	r.do(comment(r.span("never"), "On it.", &review.Directive{}), comment(r.span("nightly"), "Off it.", nil))
	r.propose(r.id("On it"), "An edit.", "Anyone", "Owners").accept("On it").do(review.Land())
	same(t, "the comment elsewhere", r.item("Off it").Untrusted, false)
	same(t, "untrusted", r.untrusted(), pasted+"|Owners")
	r.refuses(review.Clear(review.Subject{Finding: r.id("On it")}, "Read it."), "from its text or its file")
	r.do(review.Distrust(review.Subject{Place: r.span("nightly")}))
	same(t, "a comment from before the mark", r.item("Off it").Untrusted, true)
}

func TestOnlyARecordedClearanceRemovesTheMark(t *testing.T) {
	r := distrusting(t)
	r.refuses(review.Distrust(review.Subject{}), "select some text")
	r.refuses(review.Distrust(review.Subject{Place: r.doc().At(text.Span{End: 9999})}), "select it again")
	r.refuses(review.Clear(review.Subject{Place: r.span("nightly")}, "Read it."), "not marked")
	r.refuses(review.Clear(review.Subject{Place: r.span("never")}, ""), "a reason")
	r.do(comment(r.span("never"), "On it.", nil), review.Clear(review.Subject{Place: r.span("never")}, "Read it."))
	same(t, "untrusted", r.untrusted(), "Links | expire.")
	same(t, "the comment", r.item("On it").Untrusted, false)
	same(t, "the clearance", r.Clearances[0].Note, "Read it.")
}

func TestAWholeInputCanBeUntrusted(t *testing.T) {
	verdict := revise(retention, stray)
	r := begin(t, plan, verdict).do(review.Distrust(review.Subject{Input: "verdict0"}))
	r.refuses(review.Distrust(review.Subject{Input: "verdict0"}), "already")
	r.refuses(review.Distrust(review.Subject{Input: "other.md"}), "neither the draft")
	r.accept("retention").do(review.GiveAnswer(r.id("Teal"), r.id("download")), review.Write())
	same(t, "what it put in the text", strings.Contains(r.untrusted(), "Teal.|for a month"), true)

	r.name = "renamed"
	same(t, "untrusted inputs", strings.Join(r.open(verdict, praise).UntrustedInputs, " "), "verdict0 renamed0")
	same(t, "its finding, in a verdict that has changed too", r.open(praise, revise(stray)).item("logo").Untrusted, true)
	r.do(review.Distrust(review.Subject{Input: "plan.md"}))
	same(t, "untrusted", r.untrusted(), strings.TrimSpace(r.doc().Text))
}

func TestAFindingThatCameUntrustedIsClearedByItself(t *testing.T) {
	verdict := revise(strings.Replace(expiry, "{", `{"untrusted":true,`, 1))
	r := begin(t, settled, revise(expiry)).accept("expiry").open(verdict)
	whole := review.Subject{Input: "verdict0"}
	same(t, "after its file is cleared", r.do(review.Distrust(whole), review.Clear(whole, "Read it.")).item("expiry").Untrusted, true)
	r.do(review.Clear(review.Subject{Finding: "expiry"}, "Read it.")).edit("# Export plan", "# Exports").open(verdict)
	same(t, "after it is cleared and read again", r.item("expiry").Untrusted, false)
}
