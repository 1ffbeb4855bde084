package review_test

import (
	"errors"
	"testing"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
)

func TestAcceptingChangesThePreviewAndOnlyWritingTheFile(t *testing.T) {
	r := begin(t, plan, revise(zipped, retention))
	same(t, "lines recorded by opening", len(r.record.lines)+len(r.record.versions), 0)
	r.refuses(review.Write(), "nothing to write")
	r.accept("compressed", "retention")
	r.shows("- [x] ~~Should exports be compressed?~~ **RESOLVED:** Yes, with gzip.")
	same(t, "the file", r.disk, plan)
	same(t, "a span in the preview", must(r.Preview()).Place(r.span("Links never")).Of(r.preview()), "Links never")
	want := r.preview()
	same(t, "the file", r.do(review.Write()).disk, want)
	same(t, "unwritten", r.Unwritten(), false)
	same(t, "the earlier version", must(r.resume().Text(r.Versions[0].Hash)), plan)
	r.refuses(review.Decline("retention", ""), "in the text already")
	r.refuses(review.Accept("none", ""), "no finding")
}

func TestAgreeingLeavesAnIssueOpenUntilItIsFixed(t *testing.T) {
	r := begin(t, settled, revise(expiry)).accept("expiry")
	r.is("expiry", review.Agreed)
	r.refuses(approve, "a blocking finding is open")
	r.refuses(reword("expiry", "Other."), "proposes no text")
	r.do(markFixed("expiry"), approve)
}

func TestARejectedFindingCanBeReinstated(t *testing.T) {
	r := begin(t, settled, revise(expiry))
	r.refuses(review.Reinstate("expiry"), "not decided")
	same(t, "reinstated", r.do(review.Decline("expiry", "")).item("expiry").Reinstated(), false)
	same(t, "reinstated", r.do(review.Reinstate("expiry")).item("expiry").Reinstated(), true)
	r.refuses(approve, "a blocking finding is open")
}

func TestRewordingForksAProposal(t *testing.T) {
	r := begin(t, plan, revise(zipped, retention, metrics))
	same(t, "the wording of a fix", r.wording("retention"), "Files are kept for a month.")
	r.refuses(reword("retention", "Files are kept forever."), "as it stands")
	r.refuses(reword("metrics", " "), "some text")
	r.do(reword("retention", "Files are kept for a week."), reword(r.id("compressed"), "No."), reword("metrics", "Count the failures."))
	r.shows("Files are kept for a week.")
	r.shows("**RESOLVED:** No.")
	same(t, "the proposal", r.item("retention").Fix.Edits[file][0].New, "for a month")
	same(t, "the wording", r.wording("retention"), "Files are kept for a week.")
	same(t, "standing", r.item("retention").Standing(), "accepted in your words")
	same(t, "standing with no word changed", r.item("metrics").Standing(), "accepted")
	r.accept("retention").shows("for a week")
}

func TestRejectingAnAnswerLeavesTheQuestionToThePerson(t *testing.T) {
	r := begin(t, plan, revise(zipped))
	r.do(review.Decline(r.id("compressed"), ""))
	same(t, "open questions", len(r.Findings.OpenQuestions()), 2)
	same(t, "standing", r.item("compressed").Standing(), "left open")
	if err := r.Do(review.Accept(r.id("download"), "")); !errors.As(err, new(review.Needs)) {
		t.Fatalf("got %v, want a request for the answer", err)
	}
	r.refuses(markFixed(r.id("download")), "by answering it")
	r.do(review.Accept(r.id("download"), "Admins.")).shows("export?~~ **RESOLVED:** Admins.")
}

func TestAnUnplacedAnswerWaitsForItsQuestion(t *testing.T) {
	r := begin(t, plan, revise(stray, expiry))
	answer := r.id("Teal")
	r.refuses(review.Accept(answer, ""), "pick its question")
	r.refuses(review.GiveAnswer(answer, "expiry"), "open question")
	r.refuses(review.GiveAnswer("expiry", r.id("download")), "an answer without a question")
	r.refuses(reword(answer, "Red."), "proposes no text")
	r.do(review.GiveAnswer(answer, r.id("download")), review.Write()).shows("export?~~ **RESOLVED:** Teal.")
	same(t, "the author", r.doc().Authors[0].Author, track.Reviewer)
	r.is(answer, review.Fixed)
	same(t, "untrusted", r.untrusted(), "")
}

func TestClashingChangesCannotBothBeAccepted(t *testing.T) {
	r := begin(t, settled, revise(retention, archive))
	r.accept("archive").refuses(review.Accept("retention", ""), "clashes with a decided change at line 14")
	r.refuses(review.AcceptAll(), "no change is waiting")
	r.do(review.Reinstate("archive"), review.AcceptAll()).shows("for a month")
	r.is("archive", review.Undecided)
}

func TestAcceptAllTakesOnlyUndecidedChanges(t *testing.T) {
	question := `{"id":"why","kind":"question","severity":"high","body":"Why at night?","replacements":[{"old":"nightly","new":"hourly"}]}`
	r := begin(t, settled, revise(metrics, audit, expiry, question))
	r.do(review.Decline("audit", ""), review.AcceptAll())
	for id, want := range map[string]review.Disposition{"metrics": review.Accepted, "audit": review.Rejected, "expiry": review.Undecided, "why": review.Undecided} {
		r.is(id, want)
	}
	r.refuses(review.Accept("why", ""), "your answer")
	r.do(review.Accept("why", "No reason.")).shows("hourly")
}

func TestCriticMarkupOpensAsProposals(t *testing.T) {
	r := begin(t, "Wait {~~one~>two~~} s, {++twice++}, {--or not--}.{>>Why?<<}\n")
	same(t, "the first change", r.sheet("").Changes[0].Before+">"+r.sheet("").Changes[0].After, "one>two")
	r.refuses(markFixed(r.id("twice")), "still in the text")
	r.accept("two", "twice").do(review.Decline(r.id("or not"), ""), approve)
	same(t, "the file, with its open note", r.disk, "Wait two s, twice, or not.{>>Why?<<}\n")
}

func TestEqualMarksKeepTheirOwnDecisions(t *testing.T) {
	r := begin(t, "Go {++on++}.\n\nGo {++on++}.\n")
	first, second := r.Items()[0].ID, r.Items()[1].ID
	r.do(review.Accept(first, ""), review.RequestChange(second, "Say how far."), review.Write())
	r.is(first, review.Accepted)
	r.is(second, review.ChangeRequested)

	r = begin(t, "Go {++on++}.\n\nStop.\n")
	r.do(review.Decline(r.id("Insert"), ""))
	r.disk = "Go.\n\nStop {++on++}.\n"
	r.notice().is("Insert", review.Undecided)
}

func TestACommentIsAFinding(t *testing.T) {
	r := begin(t, settled)
	r.refuses(comment(nowhere, " ", nil), "some text")
	r.refuses(comment(r.doc().At(text.Span{End: 9999}), "Hm.", nil), "select it again")
	directive := &review.Directive{Scope: review.ThisRun, Attachments: []review.Input{{Name: "style.md"}}}
	r.do(comment(r.span("nightly"), " Too rare. ", nil), comment(nowhere, "Be brief.", directive))
	r.refuses(review.AddNote("none", "Hm."), "no finding")
	r.refuses(review.AddNote(r.id("Too rare"), ""), "some text")
	r.do(review.AddNote(r.id("Too rare"), "Hourly?")).edit("# Export plan", "# The plan for exports")
	same(t, "its place", r.item("Too rare").Place.Of(r.doc().Text), "nightly")
	same(t, "its replies", r.item("Too rare").Thread[0].Note, "Hourly?")
	same(t, "the directive", r.item("Be brief").Directive.Attachments[0], directive.Attachments[0])
	r.do(approve).is("Too rare", review.Agreed)
}

func TestOnlyAPersonDecides(t *testing.T) {
	r := begin(t, settled, revise(retention, metrics)).accept("metrics")
	line := r.span("Links never expire.")
	for _, action := range []review.Action{
		review.Accept("retention", ""), review.AcceptAll(), review.Decline("retention", ""), review.Write(), review.Undo(), review.Redo(),
		comment(line, "Hm.", nil), review.Rewrite(file, "Other."), review.Restore(file, r.version(0)), review.SetLock(line, review.FreezeText),
		review.ReleaseLocks(line), review.Clear(review.Subject{Place: line}, "Fine."), approve, reject,
	} {
		r.refusesAs(agent, action, "only a person")
		r.refusesAs(policy, action, "only a person")
	}
}

func TestFindingsAreNamedInPlainWords(t *testing.T) {
	r := begin(t, plan+"\n```\n", revise(zipped, metrics, expiry, retention, budget, scanner))
	r.do(comment(nowhere, "A note.", nil), comment(nowhere, "A rule.", &review.Directive{}), review.Compare(file, r.disk+"Old.\n"))
	r.do(review.Raise(finding.Finding{Source: finding.FromAgent, Kind: finding.Check, Severity: finding.Minor, Body: "A doubt."}))
	r.propose("", "An edit.", "nightly", "daily")
	same(t, "a comment's standing", r.item("A note").Standing(), "")
	same(t, "a kept change's standing", r.accept("Old.").item("Old.").Standing(), "kept")
	r.accept("expiry").do(review.Decline(r.id("A note"), ""), review.Decline(r.id("Old."), ""), review.Decline("scanner", "Known."))
	for words, want := range map[string]string{
		"compressed": "Answer: ", "download an": "Open question: ", "metrics": "Suggestion: ", "expiry": "Blocking issue: agreed, still open",
		"retention": "Issue: ", "budget": "Reviewer's question: ", "scanner": "Check: overridden", "A doubt": "Warning: ",
		"A note": "Comment: withdrawn", "A rule": "Directive: ", "An edit": "Agent's edit: ", "Old.": "Removed: reverted",
	} {
		same(t, words, r.item(words).Heading()+": "+r.item(words).Standing(), want)
	}
	same(t, "an outcome", review.SendBack.Words(), "sent back")
}

func TestProgressCountsWhatIsDecided(t *testing.T) {
	r := begin(t, settled, revise(expiry, metrics, audit)).accept("expiry").do(review.Decline("audit", ""))
	decided, all := r.Findings.Progress()
	same(t, "progress", [2]int{decided, all}, [2]int{2, 3})
	same(t, "the finding last decided", review.LastFinding(r.Review), "audit")
}

func TestOnlyWhatWasRejectedIsReinstated(t *testing.T) {
	r := begin(t, settled, revise(metrics, audit, scanner)).accept("metrics")
	r.do(review.Decline("scanner", "Known."), review.Decline("scanner", "Known well."), review.Decline("audit", ""), review.Decline("audit", ""))
	for _, item := range r.Items() {
		same(t, item.ID+" is reinstated", item.Reinstated(), false)
	}
	same(t, "after two more decisions", r.do(review.Reinstate("scanner")).accept("scanner").item("scanner").Reinstated(), true)
}

func TestAGuessIsNeverAcceptedInBulk(t *testing.T) {
	r := begin(t, settled+"```\ncode\n\n## Next\n", revise(metrics))
	same(t, "the repair is a guess", r.item("never closed").Fix.Guessed, true)
	r.do(review.AcceptAll()).is("never closed", review.Undecided)
	r.accept("never closed").is("never closed", review.Accepted)
}

func TestChecksOfOneRuleAreOverriddenTogether(t *testing.T) {
	check := func(id, rule string) string {
		return `{"id":"` + id + `","kind":"check","severity":"high","body":"Check ` + id + `.","authority":"tool_verification","rule":"` + rule + `"}`
	}
	r := begin(t, settled, revise(check("one", "links"), check("two", "links"), check("three", "spelling")))
	r.do(review.Each(r.Findings.SameRule(r.Item("one")), review.RejectFinding, "Offline."))
	for id, want := range map[string]review.Disposition{"one": review.Contested, "two": review.Contested, "three": review.Undecided} {
		r.is(id, want)
	}
}

func TestACommentCanBeEditedAndLabelled(t *testing.T) {
	r := lenient(t, settled, revise(metrics)).do(review.Comment(nowhere, "Why?", review.AsQuestion))
	id := r.id("Why?")
	same(t, "its heading", r.Item(id).Heading(), "Question")
	r.ok(r.Approvable())
	r.refuses(review.EditComment("metrics", "Other.", review.Plain), "only a person's comment")
	r.refuses(review.EditComment(id, " ", review.Plain), "some text")
	r.do(review.EditComment(id, "It must change.", review.AsBlocking)).refuses(approve, "a blocking finding is open")
	same(t, "its label and words", string(r.Item(id).Label())+r.Item(id).Text(), "BlockingIt must change.")
	same(t, "after an undo", r.do(review.Undo()).Item(id).Label(), review.AsQuestion)
}

func TestAnEditInPlaceResolvesTheFindingAtHand(t *testing.T) {
	r := begin(t, settled, revise(retention, expiry)).accept("retention")
	correct := func(id, old, typed string) review.Action {
		return review.Correct(id, file, []text.Edit{{Span: spanOf(t, r.preview(), old), New: typed}}, track.Person)
	}
	r.refuses(correct("expiry", "never", "never"), "unchanged")
	r.refuses(review.Correct("expiry", file, []text.Edit{text.Insert(9999, "x")}, track.Person), "select it again")
	r.refuses(review.Correct("expiry", "other.md", nil, track.Person), "not in this review")
	r.do(correct("expiry", "Links never expire.", "Links expire in a day.")).is("expiry", review.Accepted)
	r.do(correct("expiry", "a day", "an hour"), correct("", "nightly", "daily"), approve)
	same(t, "authors", r.authors(), "reviewer: Approved (Ada, 2026-03-14)|person: daily|reviewer: for a month|person:  in |person: an hour")
}
