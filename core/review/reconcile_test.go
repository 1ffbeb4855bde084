package review_test

import (
	"strings"
	"testing"

	"redline/core/review"
)

func TestARequestForChangeOutlivesTheSameFindingRaisedAgain(t *testing.T) {
	r := lenient(t, settled, revise(metrics)).do(review.RequestChange("metrics", "Name them."), sendBack)
	r.revised("nightly", "daily").open(revise(metrics, audit)).refuses(approve, "you asked for a change")
}

func TestAFindingThatComesBackKeepsItsDecision(t *testing.T) {
	r := begin(t, settled, revise(expiry)).accept("expiry")
	same(t, "dropped", r.open(praise).item("expiry").Basis == review.Unread, true)
	same(t, "dropped, once it is back", r.open(revise(expiry)).item("expiry").Basis == review.Unread, false)
	r.is("expiry", review.Agreed)
}

func TestADecisionOfThisRoundOutlivesItsVerdict(t *testing.T) {
	verdict := revise(expiry, metrics)
	second := func() *rig {
		return begin(t, settled, verdict).do(sendBack).revised("never", "soon").open(verdict).accept("metrics").do(markFixed("expiry"))
	}
	for _, next := range []string{praise, revise(expiry, metrics, audit)} {
		r := second().open(next)
		r.is("expiry", review.Fixed)
		r.is("metrics", review.Accepted)
	}
}

func TestAQuestionThatIsGoneTakesItsAnswerAlong(t *testing.T) {
	r := begin(t, plan, revise(zipped))
	gone := r.id("compressed")
	r.do(review.RequestChange(gone, "Say how.")).revised("- [ ] Should exports be compressed?\n", "").notice()
	same(t, "edits for the question that took its place", len(r.Plan(r.Item(gone))), 0)

	r = begin(t, plan)
	r.do(review.Accept(r.id("download"), "Admins."), sendBack).revised("- [ ] Should exports be compressed?\n", "").open()
	same(t, "findings, but for the change", len(r.Items()), 1)
}

func TestAQuestionThatIsOpenAgainIsUndecided(t *testing.T) {
	r := begin(t, plan, revise(zipped)).accept("compressed").do(review.Write(), review.Rewrite(file, plan))
	r.is("gzip", review.Undecided)
}

func TestAnAgentsFixOfACheckHoldsUntilTheCheckHasSeenIt(t *testing.T) {
	r := begin(t, settled+"```\n")
	check := r.id("never closed")
	r.propose(check, "An edit.", "```\n", "").accept(check).revised("nightly", "daily").notice().is(check, review.Accepted)
	same(t, "who fixed it", r.do(review.Write()).Item(check).Decided.Actor, person)

	r = begin(t, settled+"```\n")
	r.propose(check, "A poor edit.", "Anyone", "Owners").accept(check).do(review.Write()).is(check, review.Undecided)
}

func TestABrokenLockWeighsUntilItIsDealtWith(t *testing.T) {
	r := begin(t, settled).edit("nightly", "daily").do(sendBack).revised("daily", "weekly").open()
	same(t, "the text of a broken lock", strings.Contains(r.item("Locked text").Fix.Edits[file][0].New, "daily"), true)
	r.refuses(approve, "0% resolved")
	r.do(markFixed(r.id("Locked text")), approve)
}

func TestTheNextVerdictAnswersAPointByItsID(t *testing.T) {
	r := begin(t, settled, revise(expiry)).do(review.AddNote("expiry", "A day at most."), sendBack)
	r.read = func(*review.Review) (review.Reading, error) {
		return review.Reading{Replies: []review.Reply{{Finding: "expiry", Verdict: "second.json", Text: "Now a day."}, {Finding: "unknown", Text: "Hm."}}}, nil
	}
	r.revised("never", "soon").open(praise).edit("nightly", "daily")
	thread := r.item("expiry").Thread
	same(t, "notes", len(thread), 2)
	same(t, "the answer", thread[1].Input+": "+thread[1].Note, "second.json: Now a day.")
}

func TestAFindingWithNoLinesOfItsOwnIsNeverProbablyFixed(t *testing.T) {
	vague := `{"id":"vague","kind":"issue","severity":"blocking","body":"Nobody owns this."}`
	r := begin(t, settled, revise(vague, expiry)).do(sendBack).revised("never", "soon").open(praise)
	same(t, "the one with no place", r.item("vague").ProbablyFixed(), false)
	same(t, "the one whose line changed", r.item("expiry").ProbablyFixed(), true)
}
