package review_test

import (
	"strings"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
)

func (r *rig) offers(p review.Proposal) *rig {
	r.t.Helper()
	r.ok(r.DoAs(agent, review.Propose(p)))
	return r
}

func TestAFindingIsResolvedWhileItsFixStands(t *testing.T) {
	fixed := func(t *testing.T) *rig {
		r := begin(t, settled, revise(expiry)).propose("expiry", "An edit.", "never", "soon")
		same(t, "the text before it is accepted", r.preview(), settled)
		r.accept("expiry").is("expiry", review.Accepted)
		return r
	}
	fixed(t).do(approve).shows("Links soon expire.")
	for name, lose := range map[string]func(*rig){
		"rejected":    func(r *rig) { r.do(review.Decline("expiry", "")) },
		"stale":       func(r *rig) { r.revised("never", "do not").notice() },
		"overwritten": func(r *rig) { r.do(review.Write()).revised("soon", "never").notice() },
		"restored":    func(r *rig) { r.do(review.Write(), review.Restore(file, r.version(0))) },
	} {
		t.Run(name, func(t *testing.T) {
			r := fixed(t)
			lose(r)
			r.refuses(approve, "a blocking finding is open")
		})
	}
}

func TestRejectingAFixIsNotRejectingItsFinding(t *testing.T) {
	r := begin(t, settled, revise(expiry)).propose("expiry", "An edit.", "never", "soon")
	r.do(review.Decline("expiry", "")).is("expiry", review.Undecided)
	same(t, "the fix that was turned down", r.item("expiry").TurnedDown.Note, "An edit.")
	r.do(review.Decline("expiry", "")).is("expiry", review.Rejected)

	r = begin(t, settled, revise(expiry)).propose("expiry", "An edit.", "never", "soon").do(review.RejectFinding("expiry", ""))
	same(t, "the text", r.do(approve).disk, replaced(t, settled, "Draft", "Approved (Ada, 2026-03-14)"))
}

func TestAPartialOrDeclinedFixClosesNothing(t *testing.T) {
	r := begin(t, settled, revise(expiry))
	partial := r.proposal("expiry", "The period is yours to pick.", "never", "soon")
	partial.Fixes[0].Partial = true
	r.offers(partial).accept("expiry").is("expiry", review.PartlyAccepted)
	r.shows("soon")
	r.refuses(approve, "a blocking finding is open")
	r.propose("expiry", "The rest.", "expire", "expire, after a day").accept("expiry").do(approve).shows("Links soon expire, after a day.")

	r = begin(t, settled, revise(expiry))
	r.offers(review.Proposal{Fixes: []review.ProposedFix{{Finding: "expiry", Fix: finding.Fix{By: agent.Name, Note: "Ask legal."}}}})
	r.refuses(review.AcceptAll(), "no change is waiting")
	r.accept("expiry").is("expiry", review.Agreed)
}

func TestAFixThatGrowsAfterItWasAcceptedIsShownAgain(t *testing.T) {
	r := begin(t, settled, revise(expiry))
	first := r.proposal("expiry", "", "never", "soon")
	whole := r.proposal("expiry", "", "never", "soon")
	whole.Fixes[0].Edits[file] = append(whole.Fixes[0].Edits[file], text.Edit{Span: r.span("Anyone").Span, New: "Owners"})
	r.offers(first).accept("expiry").offers(first).is("expiry", review.Accepted)
	r.offers(whole).is("expiry", review.Undecided)
	same(t, "the text", r.preview(), settled)
	r.accept("expiry").shows("Links soon expire.\n\nOwners can")
}

func TestAFixIsRewordedOnePassageAtATime(t *testing.T) {
	r := begin(t, settled, revise(budget, expiry))
	p := r.proposal("expiry", "", "nightly", "daily")
	p.Fixes[0].Edits[file] = append(p.Fixes[0].Edits[file], text.Edit{Span: r.span("never").Span, New: "soon"})
	r.offers(p).do(review.Allow("expiry"))
	same(t, "the passage at hand", must(r.Wording(r.item("expiry"), r.span("never"))), "Links soon expire.")
	r.do(review.Reword("expiry", r.span("never"), "Links now expire."), review.Land())
	same(t, "the text", r.preview(), strings.NewReplacer("nightly", "daily", "never", "now").Replace(settled))
}

func TestAnEditElsewhereIsAcceptedOnlyOnceItIsShown(t *testing.T) {
	r := begin(t, settled, revise(expiry)).propose("expiry", "", "nightly", "daily")
	same(t, "where", r.Where(r.Elsewhere(r.item("expiry"))[0]), "line 12")
	r.refuses(review.Accept("expiry", ""), "look at that first")
	r.refuses(review.AcceptAll(), "no change is waiting")
	r.do(review.Allow("expiry")).accept("expiry").shows("daily")
}

func TestAnEditOutsideTheSelectionIsHeldBack(t *testing.T) {
	r := begin(t, settled, revise(expiry))
	p := r.proposal("expiry", "An edit.", "Anyone", "Owners")
	p.Scope = r.span("Links never expire.")
	r.offers(p).refuses(review.Accept("expiry", ""), "widen the scope")
	r.refuses(reword("expiry", "Other."), "widen the scope")
	r.do(review.Allow("expiry")).refuses(review.Allow("expiry"), "not held back")
	r.accept("expiry").shows("Owners")

	p.Fixes[0].Edits[file][0].End = 9999
	r.refusesAs(agent, review.Propose(p), "outside the text")
}

func TestAnEditOnALockIsHeldBackWhicheverCameFirst(t *testing.T) {
	r := begin(t, settled).propose("", "Early.", "Links", "URLs").edit("expire", "end").propose("", "Late.", "never", "soon")
	fix := finding.Fix{Edits: finding.EditsIn(file, text.Edit{Span: r.span("end").Span, New: "stop"})}
	r.do(review.Raise(finding.Finding{Source: finding.FromAgent, Kind: finding.Issue, Body: "A critique.", Fix: fix}))
	for _, words := range []string{"Early", "Late", "A critique"} {
		r.refuses(review.Accept(r.id(words), ""), "release the lock")
		r.refuses(review.Allow(r.id(words)), "release the lock")
	}
	r.do(review.ReleaseLocks(r.span("never"))).accept("Late").shows("Links soon end.")
}

func TestTheSecondOfTwoClashingFixesIsDraftedOnTopOfTheFirst(t *testing.T) {
	other := strings.NewReplacer("expiry", "period", "A leaked link works for ever", "Name the period").Replace(expiry)
	r := begin(t, settled, revise(expiry, other)).propose("expiry", "", "never", "soon").propose("period", "", "never", "within a day")
	r.do(review.AcceptAll()).is("period", review.Undecided)
	r.refuses(review.Accept("period", ""), "clashes")
	r.propose("period", "", "soon", "soon, within a day,").accept("period").shows("Links soon, within a day, expire.")
}

func TestAReplyToAnOlderTextIsCarriedOrStale(t *testing.T) {
	r := begin(t, settled, revise(retention)).accept("retention")
	carried, stale := r.proposal("", "Carried.", "Anyone", "Owners"), r.proposal("", "Stale.", "never", "soon")
	r.revised("# Export plan", "# The plan for exports").revised("never", "do not").notice()
	r.offers(carried).offers(stale).accept("Carried").shows("Owners can")
	r.refuses(review.Accept(r.id("Stale"), ""), "ask again")
	r.refuses(review.Allow(r.id("Stale")), "ask again")
	same(t, "landed for a stale edit", r.item("retention").Landing, review.NotLanded)
}

func TestADoubtedFixIsLeftToThePerson(t *testing.T) {
	r := begin(t, settled, revise(expiry)).propose("expiry", "", "never", "soon")
	r.ok(r.DoAs(agent, review.Doubt("expiry", "It names no period.")))
	r.refuses(review.AcceptAll(), "no change is waiting")
	r.ok(r.DoAs(agent, review.Doubt("expiry", "")))
	r.do(review.AcceptAll()).shows("soon")
}

func TestAVerdictBringsTheFixesThatWereDraftedForIt(t *testing.T) {
	drafted := strings.Replace(expiry, "{", `{"drafted":{"by":"helper"},"replacements":[{"old":"never expire","new":"expire in a day"}],`, 1)
	r := begin(t, settled, revise(drafted))
	same(t, "the writer", r.item("expiry").Writer(), track.Agent)
	same(t, "after it is turned down and the text changes", r.do(review.Decline("expiry", "")).edit("nightly", "daily").item("expiry").HasOffer(), false)
	r.do(review.Undo(), review.Undo()).accept("expiry").do(approve).shows("Links expire in a day.")
}

func TestSpendingIsAddedUpByRound(t *testing.T) {
	r := newRig(t, settled)
	r.policy.MaxRevisions = 1
	r.ok(review.MayRevise(r.open().Review))
	r.do(review.RecordTurn(review.Turn{Mode: review.Revise, Failure: "not logged in"}, "", text.File{Name: "style.md", Text: "Be brief."}))
	same(t, "a second revision is refused", review.MayRevise(r.Review) != nil, true)
	same(t, "the context file in the record", r.record.versions[r.Turns[0].Turn.Context[0].Hash], "Be brief.")
	r.do(review.RecordTurn(review.Turn{Mode: review.Advise, CostUSD: new(1.0), InputTokens: new(7), OutputTokens: new(3)}, ""))
	same(t, "spent", r.Spending(), review.Spending{Turns: 2, Revisions: 1, InputTokens: 7, OutputTokens: 3, CostUSD: 1, Unpriced: 1})
	same(t, "spent in the next round", r.do(sendBack).revised("never", "soon").open().Spending(), review.Spending{})
}

func TestAnAgentsFixLeavesOtherDecisionsAlone(t *testing.T) {
	r := begin(t, settled, revise(expiry)).do(review.Decline("expiry", "")).propose("expiry", "An edit.", "never", "soon")
	r.is("expiry", review.Rejected)
	same(t, "the text", r.preview(), settled)
	r.propose("", "Undecided.", "nightly", "daily").do(sendBack).revised("Draft", "Second draft").open(praise)
	same(t, "loose edits in the next round", len(r.all("Undecided")), 0)
}
