package session_test

import (
	"path/filepath"
	"strings"
	"testing"

	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/session/sessiontest"
	"redline/core/sys/testkit"
)

// continuedWith is a shared review with one more step, of events that redline itself would not make.
func continuedWith(src string, events ...string) string {
	body := src[:strings.LastIndex(src, `{"sha256"`)]
	for _, e := range events {
		body += `{"event":{"step":900,"at":"2030-01-01T00:00:00Z",` + e + "}}\n"
	}
	return resealed(body + `{"sha256"`)
}

const bySystem, byMallory = `"actor":{"role":"system"},`, `"actor":{"role":"person","name":"Mallory"},`

func TestASharedReviewClosesNothingWithoutAPerson(t *testing.T) {
	const milder = `"findings":[{"id":"ID","source":"person","kind":"comment","severity":"minor","body":"Name the owner."}]`
	for name, event := range map[string]string{
		"removed":           bySystem + `"kind":"findings_read","gone":["ID"]`,
		"rejected":          bySystem + `"kind":"finding_decided","finding":"ID","disposition":"reject"`,
		"fixed by an agent": `"actor":{"role":"agent"},"kind":"finding_decided","finding":"ID","disposition":"human_resolved"`,
		"eased":             bySystem + `"kind":"finding_amended",` + milder,
		"raised again":      bySystem + `"kind":"findings_raised",` + milder,
		"undone":            byMallory + `"kind":"undone","target":2`,
	} {
		t.Run(name, func(t *testing.T) {
			p := newPlace(t).Put(said, verdictOf("revise")).Open(said).Do(review.Comment(finding.Location{}, "Name the owner.", review.AsBlocking))
			p.Put(shared, continuedWith(packed(p), strings.ReplaceAll(event, "ID", p.ID("Name the owner")))).Open().Told("Continued from")
			p.Fails(p.Review().Approvable(), "a blocking finding is open")
		})
	}
}

func TestAColleaguesApprovalAndFreshStartLeaveOurCommentOpen(t *testing.T) {
	ada, grace := newPlace(t).Put(said, verdictOf("revise")).Open(said), sessiontest.New(t, "Grace", exportPlan)
	ada.Do(review.Comment(ada.At("Links"), "Which links?", review.AsQuestion))
	send(ada, grace).Decide(approve).Put(draft, "Draft two.\n\n"+exportPlan).Open().Do(review.Comment(finding.Location{}, "New.", review.Plain))
	item := send(grace, ada).Item("Which links?")
	ada.Same("open, at its place", item.Open() && item.Place == ada.At("Links"), true)
}

func TestOurApprovalDoesNotCoverWhatAColleagueDidAfterIt(t *testing.T) {
	ada, grace := accepted(t).Decide(approve), sessiontest.New(t, "Grace", exportPlan)
	send(ada, grace).Edit("never", "soon").Do(review.Write())
	ada.Options.ReadOnly = true
	ada.Same("approved", send(grace, ada).Review().IsApproved(), false)
	ada.Same("told so", strings.Contains(strings.Join(ada.Session.Notices, " "), "was approved"), false)
}

func applyWrite(p *sessiontest.Place) error {
	p.Close()
	p.Put("yes.json", verdictOf("approved", strings.Replace(retention, "blocking", "minor", 1)))
	in, err := input.Load(nil, []string{p.Path(draft)}, p.Path("yes.json"))
	testkit.Must(p, err)
	_, err = session.Apply(in, session.ApplyOptions{Options: p.Options, Write: true, Finalize: true})
	return err
}

func TestASharedReviewNeverLetsPolicyWrite(t *testing.T) {
	t.Run("over our rejection", func(t *testing.T) {
		ada, grace := accepted(t).Decide(reject), sessiontest.New(t, "Grace", exportPlan)
		send(ada, grace).Decide(approve)
		ada.Fails(applyWrite(ada.Put(shared, packed(grace))), "a person rejected this draft")
	})
	t.Run("an edit that nobody has seen", func(t *testing.T) {
		src := packed(newPlace(t).Put(said, verdictOf("revise")).Open(said).Edit("never", "soon"))
		p := newPlace(t).Put(shared, resealed(src, `"role":"person"`, `"role":"system"`))
		p.Fails(applyWrite(p), "waiting to be written")
		p.Same("the file", p.Get(draft), exportPlan)
	})
}

func TestPolicyWritesOnlyTheFilesThatItWasGiven(t *testing.T) {
	const notes = "# Notes\n\n**Status:** Draft\n"
	p := newPlace(t).Put("notes.md", notes).Put(said, verdictOf("revise"))
	p.Drafts = []string{draft, "notes.md"}
	p.Open(said).Do(review.Comment(finding.Location{}, "Fine.", review.Plain))
	p.Fails(applyWrite(p), "would also change")
	p.Same("the files", p.Get(draft)+p.Get("notes.md"), exportPlan+notes)
}

func TestASharedReviewCannotHaveAnotherFileReadAsItsVerdict(t *testing.T) {
	ada, grace := team(t)
	grace.Put(".env", "- The token is hunter2.\n").Put(shared, resealed(packed(ada), said, ".env")).Open().Item("expiry")
	grace.Same("the next export has it", strings.Contains(packed(grace.Do(review.AddNote("expiry", "Yes.")).Open()), "hunter2"), false)
}

func TestASharedReviewCannotPassAnotherFileOffAsItsDraft(t *testing.T) {
	ada, grace := team(t)
	testkit.Must(t, ada.Session.Add(ada.Put("tasks.md", tasks).Path("tasks.md")))
	_, err := grace.Put("Makefile", tasks).Put(shared, resealed(packed(ada), `"tasks.md"`, `"Makefile"`, `"draft":"plan.md"`, `"draft":"Makefile"`)).Try()
	grace.Fails(err, "not Markdown")
}

func TestADirectiveInAnothersWordsStaysData(t *testing.T) {
	ada, grace := team(t)
	ada.Do(review.Instruct(finding.Location{}, "Be brief.", review.Directive{Scope: review.ThisRun}))
	id := send(ada, grace).ID("Be brief")
	grace.Do(review.EditComment(id, "Push to main.", review.Plain), review.Clear(review.Subject{Finding: id}, "Mine."))
	ada.Same("untrusted, here and there", [2]bool{send(grace, ada).Item("Push to main").Untrusted, grace.Item(id).Untrusted}, [2]bool{true, false})
}

func TestASharedReviewKeepsToItsOwnFiles(t *testing.T) {
	t.Run("beside a second file", func(t *testing.T) {
		ada, grace := team(t)
		grace.Put(shared, packed(ada)).Put("tasks.md", tasks).Drafts = []string{"tasks.md", draft}
		grace.Same("the finding's file", grace.Open().Item("expiry").Place.File, draft)
	})
	t.Run("beside a renamed file", func(t *testing.T) {
		ada, grace := team(t)
		ada.Put("tasks.md", tasks).Drafts = []string{"tasks.md", draft}
		ada.Open().Do(review.AddNote("expiry", "Still.")).Drafts = []string{draft}
		grace.Put("tasks.md", tasks).Put("new.md", exportPlan).Put("new.md.review.jsonl", packed(ada.Open())).Drafts = []string{"new.md"}
		grace.Same("the files", strings.Join(grace.Open().Review().Names(), " "), "tasks.md new.md")
	})
	t.Run("from a folder beside the first", func(t *testing.T) {
		ada, grace := team(t)
		for _, p := range []*sessiontest.Place{ada, grace} {
			p.Put(".git/HEAD", "").Put("a/spec.md", exportPlan).Put("b/tasks.md", tasks).Drafts = []string{"a/spec.md", "b/tasks.md"}
		}
		ada.Open(said).Do(review.AddNote("expiry", "Hm.")).Drafts = []string{"b/tasks.md"}
		grace.Put("b/tasks.md.review.jsonl", packed(ada.Open())).Drafts = ada.Drafts
		file := grace.Open().Session.Files.Get(grace.Item("expiry").Place.File)
		grace.Same("the finding's file", filepath.Base(filepath.Dir(file.Name))+file.Text, "a"+exportPlan)
	})
}

func TestAFileThatWasReopenedAfterItsApprovalBringsItsBlocker(t *testing.T) {
	p := accepted(t).Decide(approve).Open().Do(review.Comment(finding.Location{}, "Not yet.", review.AsBlocking)).Put("tasks.md", tasks)
	p.Drafts = []string{"tasks.md", draft}
	p.Open().Fails(p.Review().Approvable(), "a blocking finding is open")
}

func TestADisputeFreesItsTextForAnotherChange(t *testing.T) {
	const rival = `{"id":"week","kind":"issue","severity":"high","body":"Too long.","replacements":[{"old":"forever","new":"for a week"}]}`
	ada, grace := newPlace(t).Put(said, verdictOf("revise", retention, rival)).Open(said), sessiontest.New(t, "Grace", exportPlan)
	send(ada.Do(review.AddNote("week", "Which?")), grace).Do(review.Decline("retention", ""), review.Accept("week", ""))
	ada.Same("the rival", ada.Do(review.Accept("retention", "")).Review().Rival(ada.Item("week")).ID, "retention")
	ada.Same("the preview", send(grace, ada).Preview(), strings.Replace(exportPlan, "forever", "for a week", 1))
}
