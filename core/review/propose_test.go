package review_test

import (
	"testing"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

func TestAFindingIsFixedWhileAnAgentsEditStands(t *testing.T) {
	fixed := func() *rig {
		r := begin(t, settled, revise(expiry)).do(review.RequestChange("expiry", "A day at most.")).propose("expiry", "An edit.", "never", "soon")
		same(t, "the text before it is accepted", r.preview(), settled)
		r.accept("expiry").is("expiry", review.Fixed)
		return r
	}
	fixed().do(approve).shows("Links soon expire.")
	fixed().edit("soon", "quickly").do(sendBack).revised("quickly", "fast").open(revise(expiry)).is("expiry", review.Fixed)
	for name, lose := range map[string]func(*rig){
		"rejected":    func(r *rig) { r.do(review.Decline(r.id("An edit"), "")) },
		"stale":       func(r *rig) { r.revised("never", "do not").notice() },
		"overwritten": func(r *rig) { r.do(review.Write()).revised("soon", "never").notice() },
		"restored":    func(r *rig) { r.do(review.Write(), review.Restore(r.Versions[0].Hash)) },
	} {
		t.Run(name, func(t *testing.T) {
			r := fixed()
			lose(r)
			r.is("expiry", review.ChangeRequested)
			same(t, "the request", r.item("expiry").Note, "A day at most.")
		})
	}
}

func TestAnAgentSettlesNeitherAQuestionNorACheckByItsWord(t *testing.T) {
	r := lenient(t, plan+"```\n", revise(zipped, budget))
	for old, words := range map[string]string{"nightly": "compressed", "forever": "budget", "never": "never closed"} {
		r.propose(r.id(words), "An edit.", old, "other").accept(words)
	}
	r.do(review.Land())
	for _, words := range []string{"compressed", "budget", "never closed"} {
		r.is(words, review.Open)
	}
	question := r.id("compressed")
	r.propose(question, "Ticked.", "[ ] Should", "[x] Should").accept(question).do(review.Land()).is(question, review.Fixed)
}

func TestEditsAreDecidedTogetherOrOneByOne(t *testing.T) {
	r := begin(t, settled, revise(expiry, metrics)).propose("expiry", "First.", "never", "soon")
	r.propose(r.id("First"), "Second.", "Anyone", "Owners").propose("expiry", "Nothing.", "nightly", "nightly")
	same(t, "edits, with a second try among them", len(r.Children("expiry")), 2)
	r.do(review.Decline("expiry", "")).is("Second", review.Rejected)
	r.is("expiry", review.Open)
	r.accept("First", "Second").do(review.Decline(r.id("First"), "")).is("expiry", review.Fixed)
	r.do(review.Reword(r.id("Second"), "Admins can share a link."), review.Land())
	same(t, "authors", r.authors(), "person: Admins")
}

func TestAnEditOutOfScopeIsHeldBack(t *testing.T) {
	r := begin(t, settled, revise(expiry))
	p := r.proposal("expiry", "An edit.", "nightly", "daily")
	p.Scope = r.SectionOf(r.item("expiry").Place)
	r.ok(r.DoAs(agent, review.Propose(p)))
	id := r.id("An edit")
	r.refuses(review.Accept(id, ""), "widen the scope")
	r.refuses(review.Reword(id, "Other."), "widen the scope")
	r.refuses(review.AcceptAll(), "no change is waiting")
	r.accept("expiry").is(id, review.Open)
	r.do(review.Widen(id)).refuses(review.Widen(id), "not held back")
	r.accept(id).shows("daily")

	p.Edits[0].End = 9999
	r.refusesAs(agent, review.Propose(p), "outside the text")
}

func TestAnEditOnALockIsHeldBackWhicheverCameFirst(t *testing.T) {
	r := begin(t, settled).propose("", "Early.", "Links", "URLs").edit("expire", "end").propose("", "Late.", "never", "soon")
	r.do(review.Raise(finding.Finding{Source: finding.FromAgent, Kind: finding.Issue, Body: "A critique.", Fix: []text.Edit{{Span: r.span("end"), New: "stop"}}}))
	for _, words := range []string{"Early", "Late", "A critique"} {
		r.refuses(review.Accept(r.id(words), ""), "release the lock")
		r.refuses(review.Widen(r.id(words)), "release the lock")
	}
	r.do(review.ReleaseLocks(r.span("never")), review.Widen(r.id("Late"))).accept("Late").shows("Links soon end.")
}

func TestAReplyToAnOlderTextIsCarriedOrStale(t *testing.T) {
	r := begin(t, settled, revise(retention)).accept("retention")
	carried, stale := r.proposal("", "Carried.", "Anyone", "Owners"), r.proposal("", "Stale.", "never", "soon")
	r.revised("# Export plan", "# The plan for exports").revised("never", "do not").notice()
	r.do(review.Propose(carried), review.Propose(stale)).accept("Carried").shows("Owners can")
	r.refuses(review.Accept(r.id("Stale"), ""), "ask again")
	r.refuses(review.Widen(r.id("Stale")), "ask again")
	same(t, "landed for a stale edit", r.item("retention").Landed, false)

	r.propose("", "On top.", "a month", "a week").accept("On top").shows("kept for a week")
	r.revised("forever", "for ages").notice().refuses(review.Accept(r.id("On top"), ""), "ask again")
}

func TestSpendingIsCheckedBeforeEachCall(t *testing.T) {
	r := newRig(t, settled)
	r.settings.Agent.BudgetUSD, r.settings.Agent.MaxRevisions = new(1.0), 1
	r.open().ok(r.MayAsk(review.Revise))
	r.do(review.RecordTurn(review.Turn{Mode: review.Revise, Failure: "not logged in"}, ""))
	same(t, "a second revision is refused", r.MayAsk(review.Revise) != nil, true)
	r.ok(r.MayAsk(review.Advise))
	r.do(review.RecordTurn(review.Turn{Mode: review.Advise, CostUSD: new(1.0), InputTokens: new(7), OutputTokens: new(3)}, ""))
	same(t, "advice past the budget is refused", r.MayAsk(review.Advise) != nil, true)
	same(t, "spent", r.Spending(), review.Spending{Turns: 2, Revisions: 1, InputTokens: 7, OutputTokens: 3, CostUSD: 1, Unpriced: 1})
	same(t, "spent in the next round", r.do(sendBack).revised("never", "soon").open().Spending(), review.Spending{})
}

func TestAnAgentsEditLeavesOtherDecisionsAlone(t *testing.T) {
	r := begin(t, settled, revise(expiry)).do(review.Decline("expiry", "")).propose("expiry", "An edit.", "never", "soon").accept("An edit")
	r.is("expiry", review.Rejected)
	r.do(review.SetLock(r.span("never"), review.FreezeText))
	same(t, "the hold on what is accepted already", r.item("An edit").Held, "")

	r.Policy.MaxRevisions = 0
	r.ok(r.MayAsk(review.Revise))
	r.propose("", "Undecided.", "nightly", "daily").do(sendBack).revised("Draft", "Second draft").open(praise)
	same(t, "edits in the next round", len(r.all("An edit"))+len(r.all("Undecided")), 0)
}

func TestACritiquesFindingNeedsAnotherLookAsAReviewersDoes(t *testing.T) {
	r := begin(t, settled).propose("", "An edit.", "Anyone", "Owners").do(review.Comment(text.Span{}, "A note.", nil))
	r.do(review.Raise(finding.Finding{Source: finding.FromAgent, Kind: finding.Issue, Body: "A doubt."})).edit("never", "soon")
	for words, want := range map[string]bool{"A doubt": true, "An edit": false, "A note": false} {
		same(t, words+" needs another look", r.item(words).Revisit, want)
	}
}
