package review_test

import (
	"errors"
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/review"
)

// lenient is a review in which only what blocks stands in the way.
func lenient(t tester, draft string, verdicts ...string) *rig {
	t.Helper()
	r := newRig(t, draft)
	r.policy.Threshold = 0
	return r.open(verdicts...)
}

func TestApprovalNeedsTheWeightedShare(t *testing.T) {
	r := begin(t, settled, revise(retention, metrics, audit))
	r.accept("metrics", "audit").refuses(approve, "40% resolved, 80% needed")
	var obstacle review.Obstacle
	same(t, "the refusal names a finding", errors.As(r.Approvable(), &obstacle) && obstacle.Finding == "retention", true)
	r.do(review.Reinstate("audit"), review.Decline("retention", ""))
	same(t, "the score", r.Score(), 0.8)
	same(t, "the recorded score", r.do(approve).Decided.Decision.Score, 0.8)
	r.refuses(review.Undo(), "decided already")

	r = newRig(t, settled)
	r.policy.Weights[finding.Minor] = 12
	r.open(revise(retention, metrics)).accept("metrics").do(approve)
}

func TestWhatOnlyInformsDoesNotWeigh(t *testing.T) {
	r := begin(t, plan+"\nSee.{>>Why?<<}\n").propose("", "An edit.", "nightly", "daily")
	r.do(comment(nowhere, "A note.", nil), review.Compare(file, plan))
	r.do(review.Raise(finding.Finding{Source: finding.FromDraft, Kind: finding.Check, Severity: finding.Minor, Body: "A warning."}))
	same(t, "the score", r.Score(), 1)
	same(t, "the score with a failing check", r.edit("See.", "```\n").Score(), 0)
}

func TestNoScoreLiftsABlockerAHardCallOrARequest(t *testing.T) {
	r := lenient(t, settled, revise(expiry, budget, metrics))
	r.refuses(approve, "a blocking finding is open")
	r.do(review.Decline("expiry", "")).refuses(approve, "needs your written answer")
	r.refuses(review.Accept("budget", " "), "your answer")
	r.refuses(review.Decline("budget", ""), "a reason")
	r.refuses(markFixed("budget"), "by answering it")
	r.do(review.Accept("budget", "Finance.")).is("budget", review.Answered)
	same(t, "the answer", r.wording("budget"), "Finance.")
	r.refuses(review.RequestChange("metrics", ""), "a note")
	r.do(review.RequestChange("metrics", "Name them.")).refuses(approve, "you asked for a change")
	r.do(review.Decline("metrics", ""), approve)
}

func TestOverridingACheckLeavesAReceipt(t *testing.T) {
	r := begin(t, settled+"\n```\n", revise(scanner))
	for _, id := range []string{"scanner", r.id("never closed")} {
		r.refuses(review.Decline(id, " "), "a reason to override")
		r.refuses(markFixed(id), "reject it with a reason")
		r.do(review.Decline(id, "Known.")).is(id, review.Contested)
		same(t, "the receipt's actor", r.Item(id).Decided.Actor, person)
		same(t, "the receipt's reason", r.Item(id).Decided.Note, "Known.")
	}
	r.do(approve)

	r = newRig(t, plan)
	r.policy.OverrideTiers = []string{"owner"}
	r.open(revise(scanner)).refuses(review.Decline("scanner", "Known."), "only the tier owner")
	r.edit("Anyone can", "Owners can").do(markFixed("scanner"))
	r.refuses(review.Decide(review.Decision{Outcome: review.Approve, Reason: "Later."}), "only the tier owner")
}

func TestApprovingWithOpenQuestionsNeedsAReason(t *testing.T) {
	r := begin(t, plan, revise(zipped)).accept("compressed")
	r.refuses(approve, "questions still open")
	r.do(review.Decide(review.Decision{Outcome: review.Approve, Reason: "Legal will say."})).is("download", review.Contested)
	r.is("compressed", review.Accepted)
}

func TestApprovalSeesTheTextThatItWrites(t *testing.T) {
	r := begin(t, settled, revise(expiry)).propose("expiry", "An edit.", "Links never expire.", "```").accept("expiry")
	r.refuses(approve, "with the accepted changes made")
}

func TestEachDecisionWritesWhatItShould(t *testing.T) {
	fixed := replaced(t, settled, "forever", "for a month")
	byGrace := strings.Replace(verdictOf("approved", retention), "{", `{"reviewer":"Grace",`, 1)
	for _, c := range []struct {
		verdict  string
		decision review.Action
		want     string
	}{
		{byGrace, approve, replaced(t, fixed, "Draft", "Approved (Ada, 2026-03-14)")},
		{revise(retention), approve, replaced(t, fixed, "Draft", "Approved (Ada, 2026-03-14)")},
		{revise(retention), sendBack, fixed},
		{revise(retention), reject, settled},
	} {
		same(t, "the file", begin(t, settled, c.verdict).accept("retention").do(c.decision).disk, c.want)
	}
	r := begin(t, settled)
	r.refuses(review.Decide(review.Decision{Outcome: review.Reject}), "a reason for rejecting")
	r.refuses(review.Decide(review.Decision{Reason: "Hm."}), "is no decision")
}

func TestAPipedDraftIsNeverWritten(t *testing.T) {
	r := newRig(t, settled)
	r.policy.Piped = true
	r.open(revise(retention)).accept("retention")
	r.refuses(review.Write(), "through a pipe")
	r.do(approve).shows("for a month")
	same(t, "the file", r.disk, settled)
}

func TestARouteMustBeNamedInTheSettings(t *testing.T) {
	r := newRig(t, settled)
	r.policy.Routes = []string{"legal"}
	r.open().refuses(review.Decide(review.Decision{Outcome: review.SendBack, Route: "sales"}), "choose from revisor, legal")
	same(t, "the route", r.do(review.Decide(review.Decision{Outcome: review.SendBack, Route: "legal"})).Decided.Decision.Route, "legal")
}

func TestPolicySendsBackOnlyAsDeclared(t *testing.T) {
	sure := func(confidence *float64) review.Action {
		return review.Decide(review.Decision{Outcome: review.SendBack, Confidence: confidence})
	}
	declared := func(verdict string) *rig {
		r := newRig(t, settled)
		r.policy.SendBackConfidence = new(0.9)
		return r.open(verdict)
	}
	begin(t, settled, revise(expiry)).refusesAs(policy, sure(new(1.0)), "sets no send_back_confidence")
	declared(verdictOf("approved")).refusesAs(policy, sure(new(1.0)), "asks for no revision")
	declared(revise(expiry)).refusesAs(policy, sure(nil), "gives a confidence")
	declared(revise(expiry)).refusesAs(policy, sure(new(0.89)), "is below 0.9")
	declared(revise(budget)).refusesAs(policy, sure(new(1.0)), "needs a written answer")
	declared(revise(retention)).accept("retention").refusesAs(policy, sure(new(1.0)), "waiting to be written")
	r := declared(revise(expiry))
	r.policy.Skippable = false
	r.open(revise(expiry)).refusesAs(policy, sure(new(1.0)), "a person must decide: this gate is not skippable")

	r = declared(strings.Replace(revise(expiry), "{", `{"confidence":0.9,`, 1))
	r.ok(r.DoAs(policy, sure(nil)))
	same(t, "who decided", r.Decided.Actor, policy)
}

func TestWhoMayOverrideAndWhatPolicyMaySendBack(t *testing.T) {
	r := newRig(t, settled)
	r.policy.OverrideTiers, r.policy.SendBackConfidence = []string{"owner", person.Tier}, new(0.5)
	r.open(verdictOf("rejected", scanner, budget)).do(review.Decline("scanner", "Known."), review.Decline("budget", "Not ours."))
	r.ok(r.DoAs(policy, review.Decide(review.Decision{Outcome: review.SendBack, Confidence: new(0.5)})))
}

func TestAFindingWeighsAsBeforeOnceItsSectionHasChanged(t *testing.T) {
	r := begin(t, settled+"\nGo {++on++}.\n", revise(retention)).edit("nightly", "daily").accept("Insert")
	same(t, "the score", r.Score(), 0.25)
}

func TestARouteThatCannotReviseTakesNoChangeRequest(t *testing.T) {
	r := newRig(t, settled)
	r.policy.Routes, r.policy.CannotRevise, r.policy.OnReject = []string{"legal"}, []string{"legal"}, "halt"
	toLegal := review.Decide(review.Decision{Outcome: review.SendBack, Route: "legal"})
	r.open(revise(metrics)).do(review.RequestChange("metrics", "Name them.")).refuses(toLegal, "legal cannot revise")
	same(t, "the setting that is echoed", r.accept("metrics").do(toLegal).Decided.Decision.OnReject, "halt")
}

func TestASuppliedConfidenceIsProjected(t *testing.T) {
	sure := strings.Replace(retention, "{", `{"confidence":0.5,`, 1)
	r := begin(t, settled, revise(sure, metrics)).accept("retention").do(sendBack)
	same(t, "the gain", *r.Decided.Decision.ConfidenceDelta, 0.375)
	r = begin(t, settled, revise(retention)).accept("retention").do(sendBack)
	same(t, "the gain where none is supplied", r.Decided.Decision.ConfidenceDelta, nil)
}

func TestPolicyWritesOnlyWhereNoPersonHasSaidOtherwise(t *testing.T) {
	approving := verdictOf("approved", retention)
	for want, story := range map[string]func(*rig){
		"":                          func(r *rig) { r.open(revise(expiry)).open(approving) },
		"is not skippable":          func(r *rig) { r.policy.Skippable = false; r.open(approving) },
		"rejected this draft":       func(r *rig) { r.open().do(reject).open(approving) },
		"with an open blocker":      func(r *rig) { r.open(revise(expiry)).do(sendBack).revised("nightly", "daily").open(approving) },
		"are waiting to be written": func(r *rig) { r.open(approving).accept("retention") },
	} {
		r := newRig(t, settled)
		story(r)
		err := review.MayWriteUnattended(r.Review)
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestPolicyAcceptsOnlyWhatAStatedApprovalProposes(t *testing.T) {
	begin(t, settled, revise(retention)).refusesAs(policy, review.AcceptVerdict(), "does not state an approval")
	r := begin(t, settled+"\nGo {++on++}.\n", verdictOf("approved", retention))
	want := replaced(t, r.disk, "forever", "for a month")
	r.ok(r.DoAs(policy, review.Sequence(review.AcceptVerdict(), review.WriteUnattended(nil))))
	same(t, "the file", r.disk, want)
	same(t, "who accepted", r.item("retention").Decided.Actor, policy)
}

func TestAWriteThatWouldMixEncodingsIsRefused(t *testing.T) {
	r := begin(t, "Caf\xe9 hours.\n").edit("hours", "h\u00f4tes")
	r.refuses(review.Write(), "plan.md")
	_, err := r.Outgoing(nil)
	same(t, "the diff is refused too", err != nil, true)
	same(t, "plain letters", r.edit("h\u00f4tes", "guests").do(review.Write()).disk, "Caf\xe9 guests.\n")
}
