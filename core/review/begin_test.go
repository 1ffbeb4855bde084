package review_test

import (
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/review"
)

var praise = verdictOf("approved")

func TestTheNextRoundShowsWhatChanged(t *testing.T) {
	r := begin(t, plan, revise(expiry, metrics, retention)).accept("retention")
	r.do(comment(r.span("nightly"), "Too rare.", nil), comment(r.span("Anyone"), "Too many.", nil), review.Decline("metrics", ""), sendBack)
	first := r.ID
	r.revised("nightly", "hourly").open(revise(audit))
	same(t, "the round", r.Round, 2)
	same(t, "a new id", r.ID != first, true)
	same(t, "the change", r.changes()[0].Body, "Exports run hourly.")
	same(t, "authors", r.authors(), "outside: hourly")
	for words, want := range map[string][2]bool{"Too rare": {true, true}, "Too many": {true, false}, "expiry": {true, false}, "audit": {}, "compressed": {}} {
		same(t, words+" is earlier, and changed there", [2]bool{r.item(words).Age == review.Carried, r.item(words).Drift == review.LinesChanged}, want)
	}
	same(t, "what was resolved", len(r.all("metrics"))+len(r.all("retention")), 0)

	r.do(sendBack).revised("Draft", "Second draft").open(revise(audit))
	same(t, "changes in the third round", len(r.changes()), 1)
	same(t, "a comment whose line was changed", r.item("Too rare").ProbablyFixed(), true)
	same(t, "one that was not", len(r.all("Too many")), 1)
}

func TestABlockerStandsUntilAPersonClosesIt(t *testing.T) {
	first := revise(expiry)
	for name, c := range map[string]struct {
		old      string
		verdicts []string
		drift    review.Drift
		probable bool
	}{
		"same verdict":            {"never", []string{first}, review.LinesChanged, false},
		"no verdict":              {"never", nil, review.LinesChanged, true},
		"raised again":            {"never", []string{revise(expiry, metrics)}, review.LinesChanged, false},
		"another section":         {"nightly", []string{praise}, review.Unchanged, false},
		"its section, not itself": {"Anyone", []string{praise}, review.SectionChanged, false},
		"revised, then reviewed":  {"never", []string{praise}, review.LinesChanged, true},
	} {
		t.Run(name, func(t *testing.T) {
			for _, leave := range []review.Action{sendBack, reject} {
				r := lenient(t, settled, first).accept("expiry").do(leave).revised(c.old, "now").open(c.verdicts...)
				same(t, "its drift", r.Item("expiry").Drift, c.drift)
				same(t, "probably fixed", r.Item("expiry").ProbablyFixed(), c.probable)
				same(t, "its lines as they were", r.Item("expiry").Was == "Links never expire.", c.drift == review.LinesChanged)
				r.refuses(approve, "a blocking finding is open")
				r.do(markFixed("expiry"), approve)
			}
		})
	}
}

func TestHoldingToAFindingTakesItsLinesAsTheyAre(t *testing.T) {
	r := lenient(t, settled, revise(expiry)).do(sendBack).revised("never", "soon").open(praise).accept("expiry")
	r.do(sendBack).revised("nightly", "daily").open(praise)
	same(t, "its drift in the third round", r.Item("expiry").Drift, review.Unchanged)
}

func TestAVerdictsReplyJoinsTheThreadOnce(t *testing.T) {
	r := begin(t, settled, revise(expiry)).do(review.AddNote("expiry", "A day?"), sendBack).revised("never", "soon")
	r.read = func(*review.Review) (review.Reading, error) {
		return review.Reading{Replies: []review.Reply{{Finding: "expiry", Verdict: "v2.md", Text: "Done."}, {Finding: "unknown", Text: "Hm."}}}, nil
	}
	var said []string
	for _, note := range r.open(praise).edit("nightly", "daily").Item("expiry").Thread {
		said = append(said, note.Speaker()+": "+note.Note)
	}
	same(t, "the thread", strings.Join(said, "|"), "Ada: A day?|v2.md: Done.")
}

func TestOnlyThePersonLiftsARequestForChange(t *testing.T) {
	r := lenient(t, plan, revise(metrics, zipped))
	question := r.id("compressed")
	r.do(review.RequestChange("metrics", "Name them."), review.RequestChange(question, "Say how."), sendBack)
	r.revised("nightly", "daily").revised("- [ ] Should exports be compressed?\n- [ ]", "- [x]").open(praise)
	r.do(markFixed("metrics")).refuses(approve, "though probably fixed")
	r.do(markFixed(question), approve)
}

func TestAnotherVerdictDoesNotSlipPastABlocker(t *testing.T) {
	for name, leave := range map[string]review.Action{"left open": comment(nowhere, "Hm.", nil), "sent back": sendBack, "rejected": reject} {
		t.Run(name, func(t *testing.T) {
			for _, verdicts := range [][]string{nil, {praise}} {
				lenient(t, settled, revise(expiry)).do(leave).open(verdicts...).refuses(approve, "a blocking finding is open")
				lenient(t, settled, revise(budget)).do(leave).open(verdicts...).refuses(approve, "needs your written answer")
			}
		})
	}
}

func TestEarlierFindingsWeighUntilTheyAreClosed(t *testing.T) {
	for _, verdict := range []string{revise(retention), praise} {
		begin(t, settled, revise(retention)).do(sendBack).revised("nightly", "daily").open(verdict).refuses(approve, "(0% resolved")
	}
}

func TestAVerdictThatComesAgain(t *testing.T) {
	verdict := revise(expiry, metrics, audit)
	sent := func() *rig {
		return begin(t, settled, verdict).accept("audit").do(markFixed("expiry"), review.Decline("metrics", ""), sendBack).revised("- Log each download.\n", "")
	}
	r := sent().open(verdict)
	r.is("expiry", review.Fixed)
	r.is("audit", review.Accepted)
	r = sent().open(revise(expiry, metrics, audit, retention))
	r.is("expiry", review.Undecided)
	r.is("audit", review.Undecided)
	r.is("metrics", review.Rejected)
	sent().open(revise(blocking(metrics))).is("metrics", review.Undecided)
}

func TestADecisionOnAnEarlierFindingIsKept(t *testing.T) {
	r := begin(t, settled, revise(metrics, scanner)).do(sendBack).revised("Draft", "Second draft").open(praise)
	r.accept("metrics").do(review.Decline("scanner", "Known.")).revised("never", "soon").notice().do(approve)
	r.shows("- Count the failures.")
	r.is("scanner", review.Contested)
}

func TestAfterADecision(t *testing.T) {
	verdict := revise(retention)
	r := begin(t, settled, verdict).accept("retention").edit("nightly", "daily").do(approve).open(verdict)
	same(t, "reopened", r.Decided, nil)
	r.is("retention", review.Accepted)

	r.do(approve).revised("daily", "weekly").open(revise(audit))
	same(t, "findings of the new review", len(r.Items()), 1)
	same(t, "its round", r.Round, 1)
	same(t, "its locks", r.locked(), "")
	same(t, "the versions before it", r.RoundStart, len(r.Versions)-1)
}

func TestABrokenLockIsAFinding(t *testing.T) {
	const line = "Links never expire."
	for name, c := range map[string]struct {
		freeze       review.Freeze
		old, updated string
		want, locked string
	}{
		"text":            {review.FreezeText, "never", "soon", "Locked text was changed", "Links soon expire."},
		"deleted":         {review.FreezeText, line + "\n\n", "", "Locked text was changed", ""},
		"elsewhere":       {review.FreezeText, "nightly", "daily", "", line},
		"tone":            {review.FreezeTone, "never", "NEVER", "Text with a locked tone was changed", "Links NEVER expire."},
		"length":          {review.FreezeLength, "never", "do not ever", "A locked length was not kept", "Links do not ever expire."},
		"the same length": {review.FreezeLength, "never", "soon", "", "Links soon expire."},
	} {
		t.Run(name, func(t *testing.T) {
			r := begin(t, settled)
			r.do(review.SetLock(r.span(line), c.freeze), sendBack).revised(c.old, c.updated).open()
			var titles string
			for _, item := range r.Items() {
				if !item.IsChange() {
					titles += item.Title
				}
			}
			same(t, "findings", titles, c.want)
			same(t, "locked", r.locked(), c.locked)
			if c.want == "Locked text was changed" {
				same(t, "put back", r.accept(c.want).do(review.Write()).disk, settled)
				same(t, "locked again", r.locked(), line)
			}
		})
	}

	r := begin(t, settled)
	r.do(review.SetLock(r.span(line), review.FreezeText), sendBack).revised(line+"\n", "").revised("Status", line+"\n\nStatus").open()
	same(t, "locked after a move to the top", r.locked(), line)
	r.revised(line+"\n", "").revised("a link.\n", "a link.\n\n"+line+"\n").notice()
	same(t, "locked after a move to the end", r.locked(), line)
	same(t, "findings after a move", len(r.all("Locked text")), 0)

	r = begin(t, "Yes.\n\nOr no.\n\nYes.\n")
	r.do(review.SetLock(r.span("Yes."), review.FreezeText), sendBack).revised("Yes", "No").open()
	same(t, "findings, though the words stand elsewhere too", len(r.all("Locked text")), 1)
}

func TestADecisionFollowsWhatAFindingSaysAndNotItsID(t *testing.T) {
	renamed := func(f, old, id string) string { return strings.Replace(f, `"`+old+`"`, `"`+id+`"`, 1) }
	r := lenient(t, settled, revise(metrics)).do(review.Decline("metrics", ""))
	second := revise(renamed(expiry, "expiry", "metrics"), renamed(metrics, "metrics", "other"))
	r.open(second).is("Count the failures", review.Rejected)
	r.refuses(approve, "a blocking finding is open")
	r.do(markFixed(r.id("leaked"))).edit("never", "soon").open(second).is("leaked", review.Fixed)

	r = lenient(t, settled+"```\n")
	r.do(comment(nowhere, "A note.", nil), review.Decline(r.id("never closed"), "Known."))
	note, check := r.id("A note"), r.id("never closed")
	r.open(revise(renamed(expiry, "expiry", note), renamed(budget, "budget", check)))
	same(t, "findings", len(r.Items()), 4)
	same(t, "the note's source", r.Item(note).Source, finding.FromPerson)
	r.is(check, review.Contested)

	r.open(revise(`{"id":"` + note + `","kind":"comment","severity":"minor","body":"A note."}`))
	same(t, "the source of a note that our own feedback brings back", r.item("A note").Source, finding.FromPerson)
}

func TestNoFindingPassesForOneOfOurs(t *testing.T) {
	for _, rule := range []string{"redline/change", "redline/agent-edit"} {
		r := lenient(t, settled, revise(strings.Replace(expiry, "{", `{"rule":"`+rule+`",`, 1)))
		doubt := finding.Finding{ID: "twin", Source: finding.FromAgent, Kind: finding.Issue, Severity: finding.High, Checker: finding.Checker{Rule: rule}, Body: "A doubt."}
		r.do(review.Raise(doubt, doubt), review.Raise(doubt)).edit("nightly", "daily")
		same(t, "findings", len(r.Items()), 4)
		for _, item := range r.Items() {
			same(t, item.ID+" passes for ours", item.IsChange() || item.IsAgentEdit(), false)
		}
	}
}

func TestReadingAgainChangesNoDecisionSilently(t *testing.T) {
	r := begin(t, plan, revise(zipped, owners, retention, metrics, audit)).accept("compressed", "download an", "retention", "metrics")
	r.open(revise(strings.Replace(owners, "Owners only", "Anyone", 1), strings.Replace(retention, "a month", "a year", 1)))
	r.shows("Yes, with gzip.")
	r.shows("- Count the failures.")
	r.is("download an", review.Undecided)
	r.is("retention", review.Undecided)
	same(t, "what was undecided, and is raised no more", r.item("audit").Basis, review.Unread)

	r = begin(t, plan, revise(zipped))
	r.do(review.Decline(r.id("compressed"), "")).open(revise(strings.Replace(zipped, "gzip", "zstd", 1))).is("compressed", review.Undecided)
}

func TestADecisionOutlivesAnEditOfItsSection(t *testing.T) {
	swap := `{"id":"swap","kind":"suggestion","severity":"minor","body":"Expire them.","replacements":[{"old":"never expire","new":"expire soon"}]}`
	r := newRig(t, settled)
	r.policy.InlineSuggestions = true
	r.open(revise(metrics, swap, audit)).accept("metrics").do(review.Decline("swap", ""))
	r.revised("forever.\n", "forever.\n\nOr longer.\n").revised("never expire", "last").revised("a link.\n", "a link.\n\n> **Reviewer suggestion:** Log each download.\n").notice()
	r.shows("Or longer.\n\n> **Reviewer suggestion:** Count the failures.\n")
	r.is("swap", review.Rejected)
	same(t, "a suggestion that someone put in the text", r.Item("audit").ProbablyFixed(), true)
}

func TestBytesThatAreNotUTF8DoNotLoseADecision(t *testing.T) {
	draft, verdict := replaced(t, plan, "download", "d\xf6wnload"), "## Suggestions\n\n- Name the caf\xe9 that hosts it.\n"
	r := begin(t, draft, verdict).do(review.AcceptAll())
	want := r.do(review.Accept(r.id("wnload"), "Admins.")).preview()
	same(t, "the preview on resuming", r.open(verdict).preview(), want)
}

func TestALandedAnswerDrawsNoSuggestionToItself(t *testing.T) {
	r := begin(t, plan, revise(zipped, `{"id":"level","kind":"suggestion","severity":"minor","body":"Tune it.","quote":"Yes, with gzip."}`))
	same(t, "its place", r.accept("compressed").do(review.Write()).item("level").Place, nowhere)
	same(t, "its place once the person writes the quote", r.edit("nightly", "nightly. Yes, with gzip.").item("level").Place.IsZero(), false)
}

func TestANewVerdictOnTheSameText(t *testing.T) {
	r := begin(t, settled, revise(metrics)).do(sendBack).open(praise)
	same(t, "the round after sending back", r.Round, 2)
	r.do(comment(nowhere, "A note.", nil), review.Decline("metrics", ""), approve).open(revise(audit))
	same(t, "findings after approving", len(r.Items()), 1)
	same(t, "the status in an open round", r.accept("audit").open(praise).Inputs.Status, finding.Approved)
}

func TestWhatGoesOnIntoLaterRounds(t *testing.T) {
	r := lenient(t, plan, revise(expiry, metrics, zipped)).do(comment(nowhere, "A rule.", &review.Directive{}))
	r.do(comment(r.span("nightly"), "Kept up.", nil), comment(r.span("nightly"), "Withdrawn.", nil))
	r.do(review.Decline(r.id("Withdrawn"), ""))
	r.do(comment(r.span("forever"), "Edited near.", nil), review.RequestChange("metrics", "Name them."), sendBack)
	r.revised("nightly", "daily").revised("never", "soon").open(revise(zipped)).accept("Kept up")
	same(t, "an answer to a question that is still open is earlier", r.item("gzip").Age == review.Carried, false)
	r.do(sendBack).revised("Draft", "Third draft").open(revise(zipped))
	for words, want := range map[string]int{"A rule": 1, "Kept up": 1, "metrics": 1, "Withdrawn": 0, "Edited near": 1, "expiry": 1} {
		same(t, "findings that say "+words, len(r.all(words)), want)
	}
	r.refuses(approve, "though probably fixed")
}

func TestReadingAgainKeepsWhatHasNotChanged(t *testing.T) {
	verdict := revise(zipped, owners, expiry, metrics, audit, retention)
	r := begin(t, plan, verdict).do(reword("retention", "Files are kept for a week."), review.Write())
	r.do(review.Decline(r.id("compressed"), ""), reword(r.id("download an"), "Admins."), review.Decline("expiry", ""))
	r.do(reword("metrics", "Count it all."), review.RequestChange("audit", "Say where."))
	r.revised("a link.\n", "a link.\n\n## Reviewer Suggestions\n\n- Count the failures.\n- Log each download.\n").notice()
	r.open(strings.Replace(verdict, "Owners only", "Anyone", 1))
	for words, want := range map[string]review.Disposition{
		"compressed": review.Rejected, "download an": review.Accepted, "expiry": review.Rejected,
		"metrics": review.Accepted, "audit": review.ChangeRequested, "retention": review.Accepted,
	} {
		r.is(words, want)
	}
	r.open(praise).is("compressed", review.Rejected)
}

func TestAnOverrideOutlivesItsCheck(t *testing.T) {
	r := begin(t, settled+"```\n")
	r.do(review.Decline(r.id("never closed"), "Known.")).edit("```\n", "").is("never closed", review.Contested)
}

func TestAVerdictCannotHideABlockerBehindANote(t *testing.T) {
	r := lenient(t, settled).do(comment(nowhere, "A note.", nil))
	r.open(revise(`{"id":"`+r.id("A note")+`","kind":"comment","severity":"blocking","body":"A note."}`)).refuses(approve, "a blocking finding is open")
}
