package session_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
	"redline/core/session/sessiontest"
	"redline/core/session/store"
	"redline/core/sys/testkit"
)

func refresh(p *sessiontest.Place) string {
	p.Helper()
	changed, err := p.Session.Refresh()
	testkit.Must(p, err)
	return strings.ReplaceAll(strings.Join(changed, " "), p.Dir+string(filepath.Separator), "")
}

func TestTheDiffIsWhatIsWritten(t *testing.T) {
	p := accepted(t)
	p.Same("who accepted", p.Item("retention").Decided.Actor, review.Actor{Role: review.ByPerson, Name: "Ada"})
	diff, err := p.Session.Diff(true)
	testkit.Must(t, err)
	p.Same("the file before", p.Get(draft), exportPlan)
	p.Same("the diff", diff, text.Unified(draft, exportPlan, p.Do(review.Write()).Get(draft)))
}

func TestAChangeOnDiskStopsAWriteAndADecisionUntilItIsSeen(t *testing.T) {
	p := accepted(t).Put(draft, exportPlan+"\nMore.\n")
	for _, err := range []error{p.Session.Do(review.Write()), p.Session.Decide(p.Session.Person, reject)} {
		p.Same("refused as changed", errors.Is(err, store.ErrChanged), true)
	}
	p.Same("changed", refresh(p)+"|"+refresh(p), "plan.md|")
	p.Same("the file", p.Do(review.Write()).Get(draft), monthPlan+"\nMore.\n")
}

func TestAVerdictThatChangesIsSeenBeforeAnApproval(t *testing.T) {
	p := accepted(t).Put(said, "")
	p.Same("changed, while it is being written", refresh(p), "")
	p.Put(said, verdictOf("revise", retention, expiry))
	p.Same("refused as changed", errors.Is(p.Session.Decide(p.Session.Person, approve), store.ErrChanged), true)
	p.Same("changed", refresh(p), filepath.FromSlash(said))
	p.Fails(p.Session.Decide(p.Session.Person, approve), "a blocking finding is open")
}

func TestAFileThatIsOnlySavedAnotherWayIsWrittenThatWay(t *testing.T) {
	for name, saved := range map[string]func(string) string{
		"with a byte-order mark": func(s string) string { return "\xef\xbb\xbf" + s },
		"as UTF-16":              func(s string) string { return string(text.Encoding("\xff\xfe").Encode(s)) },
		"with CRLF":              func(s string) string { return text.WithLineEnd(s, "\r\n") },
	} {
		t.Run(name, func(t *testing.T) {
			p := accepted(t).Put(draft, saved(exportPlan))
			if strings.Contains(name, "CRLF") { // which is part of the text
				refresh(p)
			}
			p.Same("the file", p.Do(review.Write()).Get(draft), saved(monthPlan))
			p.Same("findings", len(p.Review().Findings.All()), 1)
		})
	}
}

func TestAFileThatIsGoneOrEmptyLosesNoDecision(t *testing.T) {
	p := accepted(t)
	for content, words := range map[string]string{"": "is empty now", "\x00": "NUL bytes", strings.Repeat("> ", 200) + "Deep.": "100"} {
		_, err := p.Put(draft, content).Session.Refresh()
		p.Fails(err, words)
	}
	testkit.Must(t, os.Remove(p.Path(draft)))
	p.Fails(p.Session.Decide(p.Session.Person, approve), "moved or deleted")
	p.Same("the file", p.Put(draft, exportPlan).Do(review.Write()).Get(draft), monthPlan)
}

func TestWritingCreatesASourceFileThatWasAbsent(t *testing.T) {
	p := newPlace(t)
	source := session.Source{
		File: text.File{Name: p.Path("tests/new.py")}, Language: "python", Absent: true,
		Read:        func(*review.Document) (review.Reading, error) { return review.Reading{}, nil },
		BeforeWrite: func() error { return os.Mkdir(p.Path("tests"), 0o700) },
	}
	var err error
	p.Session, err = session.OpenSource(source, p.Options)
	testkit.Must(t, err)
	refresh(p)
	p.Same("it is new", p.Session.Files.IsNew(), true)
	p.Same("the file", p.Do(review.Rewrite("new.py", "pass\n"), review.Write()).Get("tests/new.py"), "pass\n")
}

func TestAMissingVersionIsReportedAndTheDraftLetGo(t *testing.T) {
	p := accepted(t).Edit("never", "soon")
	p.Close()
	kept, err := filepath.Glob(filepath.Join(p.Options.StateDir, "*", "*", "*", text.Hash(p.Preview())))
	testkit.Must(t, errors.Join(err, os.Remove(kept[0])))
	for range 2 {
		_, err = p.Try()
		p.Same("damaged", errors.Is(err, store.ErrDamaged), true)
	}
}

func TestAnAttachmentIsKeptAsItWas(t *testing.T) {
	p := accepted(t).Put("style.md", "Be brief.")
	attached, err := p.Session.Files.Attach(" " + p.Path("style.md"))
	testkit.Must(t, err)
	p.Do(review.Instruct(finding.Location{}, "Follow it.", review.Directive{Attachments: []review.Input{attached.Input}}, attached.Source))
	kept, err := p.Put("style.md", "Be long.").Open().Session.Text(attached.Hash)
	testkit.Must(t, err)
	p.Same("the attachment", attached.Name+": "+kept, "style.md: Be brief.")
	_, err = p.Session.Files.Attach(p.Dir)
	p.Fails(err, "there is no file")
}

func TestWatchSeesAFileThatIsReplaced(t *testing.T) {
	p, touches := accepted(t), make(chan bool, 8)
	go session.Watch(t.Context(), func() { touches <- true }, p.Session.Paths()...)
	for _, when := range []string{"on beginning", "after the file is replaced"} {
		select {
		case <-touches:
		case <-time.After(time.Minute):
			t.Fatal("no call " + when)
		}
		testkit.Must(t, os.Rename(p.Put("plan.tmp", monthPlan).Path("plan.tmp"), p.Path(draft)))
	}
}

func TestWhatIfNamesChecksSectionsAndScoreAndLeavesNoTrace(t *testing.T) {
	p := newPlace(t).Open(said).Propose("retention", "forever.", "a month.\n\n## Costs\n\n```", nil)
	events := len(p.Review().Events())
	f, err := p.Session.WhatIf(review.Accept("retention", ""))
	testkit.Must(t, err)
	testkit.Holds(t, strings.Join(append(f.Breaks, f.Sections...), "\n")+f.Diff, "line 7", "never closed", "Costs", "+## Costs")
	p.Same("the score rises, and nothing is recorded", f.After > f.Before && len(p.Review().Events()) == events, true)
	_, err = p.Session.WhatIf(review.Accept("unknown", ""))
	p.Fails(err, "no finding")
}

func TestAVersionsChangelogIsAgainstItsParent(t *testing.T) {
	p := newPlace(t).Open().Edit("Links", "## Costs\n\nLinks")
	changes, err := session.Changelog(p.Session, p.Review().Versions[1])
	testkit.Must(t, err)
	testkit.Holds(t, strings.Join(changes.Lines(), "\n"), "Costs")
	_, err = session.Changelog(p.Session, p.Review().Versions[0])
	p.Fails(err, "not the hash of a version")
}

func TestAnExportHasTheDecisionsAndTheirNotes(t *testing.T) {
	p := accepted(t).Do(review.Reword("retention", finding.Location{}, "Files are kept for a week."), review.AddNote("retention", "Legal agrees.")).Decide(approve)
	exported, err := p.Session.Export()
	testkit.Must(t, err)
	p.Same("the original", exported.Files[0].Original, exportPlan)
	p.Same("the finding", exported.Findings[0].Outcome+": "+exported.Findings[0].Notes[0], "reworded: Legal agrees.")
	testkit.Holds(t, exported.Decider, "Ada on ")
}

func apply(p *sessiontest.Place, opts session.ApplyOptions, verdicts ...string) (session.Applied, error) {
	p.Close()
	for n, name := range verdicts {
		verdicts[n] = p.Path(name)
	}
	in, err := input.Load(nil, []string{p.Path(draft)}, verdicts...)
	testkit.Must(p, err)
	opts.Options = p.Options
	return session.Apply(in, opts)
}

func TestApplyReportsWhatItChangesAndWhatItLeavesOut(t *testing.T) {
	tape := `{"kind":"issue","severity":"minor","body":"Use tape.","replacements":[{"old":"kept forever","new":"moved to tape"}]}`
	note := `{"kind":"suggestion","severity":"minor","body":"Count the exports."}`
	start := "Status: Draft\n\n" + exportPlan + "\n## Open Questions\n\n- [ ] Who pays?\n"
	answer := `{"kind":"resolution","title":"Who pays?","body":"The tenant."}`
	p := newPlace(t).Put(draft, start).Put(said, verdictOf("approved", strings.Replace(retention, "blocking", "minor", 1), tape, note, answer))
	applied, err := apply(p, session.ApplyOptions{Write: true, Strict: true, Finalize: true, Reviewer: "Grace"}, said)
	testkit.Must(t, err)
	testkit.Holds(t, strings.Join(append(applied.Changes, applied.Warnings...), "\n"), "change line 5", "add the suggestion", "resolve", "record the approval", "another change wants the same text")
	testkit.Holds(t, applied.Texts[0], "Approved (Grace", "The tenant.")
	p.Same("the file, under --strict", p.Get(draft), start)

	applied, err = apply(p, session.ApplyOptions{Write: true}, said)
	testkit.Must(t, err)
	p.Same("the file", p.Get(draft), applied.Texts[0])
	p.Same("who wrote", p.Open().Item("Count the exports").Decided.Actor.Role, review.ByPolicy)

	p.Decide(reject)
	_, err = apply(p, session.ApplyOptions{Write: true}, said)
	p.Fails(err, "a person rejected this draft")
	_, err = apply(newPlace(t), session.ApplyOptions{})
	p.Fails(err, "no verdict lies beside")
}

func TestLookReadsTheVerdictBesideTheDraftWithoutARecord(t *testing.T) {
	p := newPlace(t).Put("plan-verdict.json", verdictOf("revise", expiry))
	in, err := input.Load(nil, []string{p.Dir})
	testkit.Must(t, err)
	survey, err := session.Look(in, false)
	testkit.Must(t, err)
	p.Same("the finding's file", survey.Verdicts.Gathered.Findings[0].Place.File, draft)
}
