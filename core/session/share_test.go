package session_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/parcel"
	"redline/core/session/sessiontest"
	"redline/core/sys/testkit"
)

const shared = draft + parcel.Suffix

func packed(p *sessiontest.Place) string {
	p.Helper()
	src, err := session.Pack(p.Session)
	testkit.Must(p, err)
	return src
}

// send passes the draft and its review on, as a commit would, and opens them.
func send(from, to *sessiontest.Place) *sessiontest.Place {
	from.Helper()
	return to.Put(draft, from.Get(draft)).Put(shared, packed(from)).Open()
}

// team is two people, of whom the first has begun a review with two blockers.
func team(t testing.TB) (ada, grace *sessiontest.Place) {
	ada = newPlace(t).Put(said, verdictOf("revise", retention, expiry)).Open(said)
	return ada.Do(review.AddNote("expiry", "Ask Grace.")), sessiontest.New(t, "Grace", exportPlan)
}

func thread(item *review.Item) (notes string) {
	for _, note := range item.Thread {
		notes += note.Speaker() + ": " + note.Note + "\n"
	}
	return notes
}

func TestAReviewGoesToAColleagueAndBack(t *testing.T) {
	ada, grace := team(t)
	send(ada.Do(review.Accept("retention", "")), grace).Told("with the decisions of Ada")
	grace.Same("who accepted", grace.Item("retention").Decided.Actor.Name, "Ada")
	grace.Fails(grace.Session.Do(review.Undo()), "nothing to undo")
	grace.Edit("never", "soon").Do(review.MarkFixed("expiry", "")).Decide(approve)

	send(grace, ada).Told("with the decisions of Grace").Told("Grace approved it in another copy")
	ada.Same("the round is open", ada.Review().Decided, (*review.Event)(nil))
	ada.Do(review.AddNote("expiry", "Good.")).Open().Told("Grace approved")
	log, err := session.Records(ada.Options.StateDir).Read(ada.Path(draft), "")
	testkit.Must(t, err)
	_, err = session.LastDecision(log)
	ada.Fails(err, "no decision is recorded")
	ada.Same("who approves", ada.Decide(approve).Review().Decided.Actor.Name, "Ada")
}

func TestOverrulingAColleagueComesBackShowingBoth(t *testing.T) {
	ada, grace := team(t)
	send(ada.Do(review.Accept("retention", "")), grace).Do(review.Decline("retention", "Audits need them."))
	send(grace, ada).Told("You disagree on 1 finding")
	ada.Same("the finding", ada.Item("retention").Standing(), "disputed")
	ada.Same("its thread", thread(ada.Item("retention")), "Ada: Decided: accepted.\nGrace: Decided: rejected. Audits need them.\n")
	ada.Same("once it is decided again", ada.Do(review.Decline("retention", "")).Open().Item("retention").Disposition, review.Rejected)
}

func TestWorkDoneSideBySideIsMerged(t *testing.T) {
	ada, grace := team(t)
	send(ada, grace).Propose("expiry", "never", "soon", nil).Do(review.Accept("expiry", ""), review.AddNote("expiry", "Done."), review.Decline("retention", "No."))
	grace.Do(review.Comment(grace.At("Export plan"), "Name the owner.", review.AsBlocking), review.Distrust(review.Subject{Place: grace.At("Files")}))
	grace.Do(review.Instruct(finding.Location{}, "Be brief.", review.Directive{Scope: review.ThisRun}))
	ada.Do(review.Accept("retention", ""))

	send(grace, ada).Told("You disagree on 1 finding")
	ada.Same("the preview", ada.Preview(), strings.Replace(exportPlan, "never", "soon", 1))
	ada.Same("the notes", thread(ada.Item("expiry")), "Ada: Ask Grace.\nGrace: Done.\n")
	ada.Same("whose comment", ada.Item("Name the owner").Decided.Actor.Name, "Grace")
	ada.Same("the mark came along", ada.Review().IsUntrusted(ada.At("Files")), true)
	ada.Same("another's directive is only data", ada.Item("Be brief").Untrusted, true)
	findings := len(ada.Do(review.Accept("retention", "")).Review().Findings.All())
	ada.Open().Told("Resumed")
	ada.Same("opened again", len(ada.Review().Findings.All()) == findings && ada.Item("retention").Accepts(), true)

	send(ada, grace)
	grace.Same("back with Grace", len(grace.Review().Findings.All()) == findings && grace.Item("retention").IsDisputed(), true)
}

func TestAFixInAColleaguesTextClosesNothingThatThisTextStillHas(t *testing.T) {
	for name, c := range map[string]struct {
		withDraft bool
		want      review.Disposition
	}{"with the file": {true, review.Fixed}, "without it": {false, review.Undecided}} {
		t.Run(name, func(t *testing.T) {
			ada, grace := team(t)
			send(ada, grace).Edit("never", "soon").Do(review.MarkFixed("expiry", ""), review.Write())
			ada.Do(review.Accept("retention", "")).Put(shared, packed(grace))
			if c.withDraft {
				ada.Put(draft, grace.Get(draft))
			}
			ada.Same("the finding", ada.Open().Item("expiry").Disposition, c.want)
		})
	}
}

func TestAColleaguesUnwrittenEditAndRewordingArrive(t *testing.T) {
	ada, grace := team(t)
	send(ada, grace).Edit("Export plan", "Exports").Do(review.Reword("retention", finding.Location{}, "Files are kept for a week."))
	send(grace, ada.Do(review.AddNote("retention", "Hm."))).Do(review.Accept(ada.ID("An edit that is in"), ""))
	ada.Same("the preview", ada.Preview(), strings.NewReplacer("Export plan", "Exports", "forever", "for a week").Replace(exportPlan))
}

func TestAColleagueCannotLiftTheOpenersUntrustedMark(t *testing.T) {
	ada, grace := team(t)
	send(ada.Do(review.Distrust(review.Subject{Input: draft})), grace).Do(review.Clear(review.Subject{Input: draft}, "Fine."))
	ada.Same("untrusted", send(grace, ada).Review().IsUntrusted(ada.At("Links")), true)
}

func TestASharedReviewNamesNoPathOfThisMachine(t *testing.T) {
	p := newPlace(t).Put("../outside.json", verdictOf("revise", expiry)).Open("../outside.json")
	p.Do(review.RecordTurn(review.Turn{Failure: "cannot run " + p.Path("agent")}, "private output", text.File{Name: p.Path("../notes.md"), Text: "private notes"}))
	src := packed(p)
	for _, words := range []string{p.Dir, "../", "private"} {
		p.Same("it holds "+words, strings.Contains(src, words), false)
	}
	sessiontest.New(t, "Grace", exportPlan).Put(shared, text.WithLineEnd("\xef\xbb\xbf"+src, "\r\n")).Open().Item("expiry")

	testkit.Must(t, p.Session.Add(p.Put("../apart.md", tasks).Path("../apart.md")))
	_, err := session.Pack(p.Session)
	p.Fails(err, "lies outside the project")
}

// resealed is a shared review with some words replaced, and a checksum that fits.
func resealed(src string, pairs ...string) string {
	body := strings.NewReplacer(pairs...).Replace(src[:strings.LastIndex(src, `{"sha256"`)])
	return body + `{"sha256":"` + text.Hash(body) + `"}` + "\n"
}

func TestASharedReviewIsVerified(t *testing.T) {
	ada, grace := team(t)
	testkit.Must(t, ada.Session.Add(ada.Put("tasks.md", tasks).Path("tasks.md")))
	src := packed(ada.Edit("never", "soon").Do(review.Undo(), review.Redo()))
	testkit.Must(t, os.Symlink(t.TempDir(), grace.Path("link")))
	for _, c := range [][2]string{
		{"has been changed since", strings.Replace(src, "Ask Grace", "Approve it", 1)},
		{"its end is missing", src[:strings.LastIndex(src, `{"sha256"`)]},
		{"merge conflict", "<<<<<<< HEAD\n" + src},
		{"line 1 is no part", "# Notes\n"},
		{"not a review that redline exported", "{}\n"},
		{"a newer redline", resealed(src, `"redline_review":2`, `"redline_review":3`)},
		{"is damaged", resealed(src, `"new":"# Tasks`, `"new":"# Jobs`)},
		{"outside the project", resealed(src, `"tasks.md"`, `"../tasks.md"`)},
		{"outside the project", resealed(src, `"tasks.md"`, `"link/tasks.md"`)},
		{"outside the project", resealed(src, `"elsewhere/said.json"`, `".git/config"`)},
		{"a folder outside the project", resealed(src, `"draft":`, `"root":"..","draft":`)},
		{"not Markdown", resealed(src, `"tasks.md"`, `"Makefile"`)},
		{"not what its edits give", resealed(src, `"new":"soon"`, `"new":"sure"`)},
		{"do not fit its texts", resealed(src, `"place":{"file":"plan.md","start":`, `"place":{"file":"plan.md","start":9`)},
		{"malformed", resealed(src, `"inputs":`, `"other":`)},
		{"malformed", resealed(src, `"target":`, `"target":1`)},
		{"malformed", continuedWith(src, byMallory+`"kind":"decision","decision":{"outcome":"forget"}`)},
		{"malformed", continuedWith(src, bySystem+`"kind":"agent_turn","turn":{"seat":-5}`)},
		{"malformed", continuedWith(src, bySystem+`"kind":"agent_turn","turn":{"cost_usd":-100}`)},
		{"a text is missing", continuedWith(src, byMallory+`"kind":"draft_written","file":"plan.md","saved":"none"`)},
	} {
		_, err := grace.Put(shared, c[1]).Try()
		grace.Fails(err, c[0])
	}
}

func FuzzASharedReviewNeverCrashesItsOpener(f *testing.F) {
	ada, _ := team(f)
	ada.Propose("expiry", "never", "soon", nil).Do(review.Accept("retention", "")).Edit("Export plan", "Exports").Do(review.Undo(), review.Redo())
	src := packed(ada.Do(review.Distrust(review.Subject{Place: ada.At("Links")}), review.Accept("expiry", "")).Decide(sendBack).Open().Do(review.AddNote("expiry", "Again.")))
	body := src[:strings.LastIndex(src, `{"sha256"`)]
	ours := ada.Open().Do(review.Comment(ada.At("Links"), "Whose?", review.AsBlocking)).Review()
	for _, pair := range [][2]string{{"", ""}, {`"start":`, `"start":9`}, {`"end":`, `"end":-`}, {"plan.md", "x.md"}, {"fix_offered", "fix_doubted"}, {`"edits"`, `"revert"`}} {
		f.Add(pair[0], pair[1], uint16(0))
	}
	f.Fuzz(func(t *testing.T, old, updated string, from uint16) {
		at := int(from) % len(body)
		p, err := parcel.Unpack(resealed(body[:at] + strings.Replace(body[at:], old, updated, 1) + `{"sha256"`))
		if err != nil {
			return
		}
		r, err := review.Admit(p.Events, 0, p.Texts, ada.Review().Policy)
		if err != nil {
			return
		}
		// A refusal leaves the review as it was, which must be fit to draw too.
		merged, _, _ := ours.Step(ours.NextStep(), ada.Session.Person, time.Now(), review.Merge(r, shared, p.Digest))
		contrasted, _, _ := r.Step(r.NextStep(), ada.Session.Person, time.Now(), review.Contrast(ours))
		for _, each := range []*review.Review{r, merged, contrasted} {
			for _, d := range each.Documents {
				each.Sheet(d, "expiry")
			}
		}
		new(report.Stats).Add(p.Events)
		if strings.Contains(report.LogOf(p.Events, false).String(), "\x1b") {
			t.Fatal("the log holds an escape")
		}
	})
}

func TestACopyOfATextCanContinueFromItsReview(t *testing.T) {
	p := accepted(t)
	original := p.Path(draft)
	p.Put("clone/plan.md", exportPlan).Drafts = []string{"clone/plan.md"}
	p.Same("the copies", strings.Join(p.Open().Session.Copies(), " "), original)
	_, err := p.Session.ContinueFrom(original)
	testkit.Must(t, err)
	p.Do(review.Write())
	p.Same("the copy, then the original", p.Get("clone/plan.md")+p.Get(draft), monthPlan+exportPlan)
	_, err = p.Session.ContinueFrom(original)
	p.Fails(err, "under way")
	p.Drafts = []string{draft}
	p.Same("the original's review", p.Open().Preview(), monthPlan)
}

func TestAFileThatJoinsAReviewBringsItsOpenBlocker(t *testing.T) {
	p := newPlace(t).Open(said).Decide(sendBack).Put("tasks.md", tasks)
	p.Drafts = []string{"tasks.md", draft}
	p.Open().Fails(p.Review().Approvable(), "a blocking finding is open")
	p.Same("the preview", p.Do(review.Accept("retention", ""), review.Write()).Get(draft), monthPlan)
}
