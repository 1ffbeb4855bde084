//go:build unix

package studio_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/input"
	"redline/core/studio"
	"redline/core/sys/config"
)

const (
	askedDraft = "# Plan\n\n## Open Questions\n\n- [ ] Who pays?\n- [ ] Who reads?\n\n## Design\n\nExports go to one folder.\n\n" +
		"## Limits\n\nA file holds a million rows.\n\n## Requirements\n\n1. Tenants are apart.\n2. Files are small.\n\n" +
		"## Test Scenarios\n\n| ID | Scenario | Expected Output |\n|---|---|---|\n| 010 | Two (REQ-1) | `True` |\n"
	askedVerdict = `{"status": "revise", "answers": [{"question": "Who pays?", "answer": "The tenant."}],
		"findings": [{"kind": "issue", "severity": "blocking", "text": "Tenants mix.", "quote": "one folder"}]}`
	tenantFix = `{"message": "Apart.", "edits": [{"find": "one folder", "replace": "a folder each"}]}`
)

// asking is a session with a fake agent that keeps its prompt.
type asking struct {
	*studio.Session
	t   *testing.T
	dir string
}

func newAsking(t *testing.T) asking {
	a := asking{t: t, dir: t.TempDir()}
	in, err := input.Load(nil, a.file("draft.md", askedDraft), a.file("verdict.json", askedVerdict))
	a.ok(err)
	a.Session, err = studio.OpenDraft(in, studio.Options{StateDir: filepath.Join(a.dir, "state"), Config: config.Default()})
	a.ok(err)
	t.Cleanup(func() { _, _ = a.Settle(), a.Close() })
	return a
}

func (a asking) ok(err error) {
	a.t.Helper()
	if err != nil {
		a.t.Fatal(err)
	}
}

func (a asking) holds(what, got string, wanted ...string) {
	a.t.Helper()
	for _, want := range wanted {
		if !strings.Contains(got, want) {
			a.t.Errorf("%s lacks %q:\n%s", what, want, got)
		}
	}
}

func (a asking) refused(err error, reason string) {
	a.t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		a.t.Errorf("got %v, want a refusal with %q", err, reason)
	}
}

func (a asking) file(name, content string) string {
	path := filepath.Join(a.dir, name)
	a.ok(os.WriteFile(path, []byte(content), 0o644))
	return path
}

func (a asking) agent(name, answer, then string) agent.Agent {
	return agent.Agent{Name: name, Args: []string{"sh", "-c", `cat >"$0"; cat "$1"; ` + then, filepath.Join(a.dir, "prompt"), a.file(name, answer)}}
}

// ask takes a whole turn, and gives the prompt and what was recorded.
func (a asking) ask(q studio.Question, answer string) (string, studio.Exchange) {
	a.t.Helper()
	a.ok(a.Ask([]agent.Agent{a.agent("fake", answer, "")}, q))
	<-a.Call.Done
	a.ok(a.Settle())
	prompt, err := os.ReadFile(filepath.Join(a.dir, "prompt"))
	a.ok(err)
	return string(prompt), a.Thread()[len(a.Turns)-1]
}

func (a asking) span(words string) text.Span {
	start := strings.Index(a.Doc.Text, words)
	return text.Span{Start: start, End: start + len(words)}
}

func (a asking) first(kind finding.Kind) *review.Item {
	return a.Items()[slices.IndexFunc(a.Items(), func(i *review.Item) bool { return i.Kind == kind })]
}

func (a asking) onIssue(mode review.Mode, instruction string) studio.Question {
	q := a.About(mode, a.first(finding.Issue), text.Span{})
	q.Instruction = instruction
	return q
}

func TestTheScopeIsTheSelectionOrTheSectionOrTheDraft(t *testing.T) {
	a := newAsking(t)
	_, x := a.ask(a.onIssue(review.Revise, ""), tenantFix)
	a.ok(a.Do(review.Accept(a.first(finding.Resolution).ID, "")))
	issue := a.first(finding.Issue)
	section := a.SectionOf(issue.Place)
	for name, c := range map[string]struct {
		item             *review.Item
		selection, scope text.Span
		finding          string
	}{
		"a finding":         {item: issue, scope: section, finding: issue.ID},
		"an edit for it":    {item: x.Edits[0], scope: section, finding: issue.ID},
		"a selection on it": {item: issue, selection: a.span("to one"), scope: a.span("to one"), finding: issue.ID},
		"one elsewhere":     {item: issue, selection: a.span("rows"), scope: a.span("rows")},
		"a resolved one":    {item: a.first(finding.Resolution)},
		"nothing":           {},
	} {
		if q := a.About(review.Revise, c.item, c.selection); q.Scope != c.scope || q.Finding != c.finding {
			t.Errorf("%s: got %+v", name, q)
		}
	}
	a.refused(a.Ask(nil, studio.Question{Mode: review.Revise}), "say what to change")
	a.refused(a.Ask(nil, studio.Question{Mode: review.Advise, Instruction: " "}), "type your question")
}

func TestTheAgentIsAskedAboutThePreview(t *testing.T) {
	a := newAsking(t)
	a.ok(a.Do(review.Accept(a.first(finding.Resolution).ID, "")))
	a.ok(a.Do(review.SetLock(a.span("a million rows"), review.FreezeText)))
	a.ok(a.Do(review.Comment(text.Span{}, "Use plain words.", &review.Directive{Scope: review.ThisRun})))
	a.ok(a.Do(review.RequestChange(a.first(finding.Issue).ID, "Use buckets.")))
	prompt, x := a.ask(a.onIssue(review.Revise, ""), tenantFix)
	a.holds("the prompt", prompt, "The tenant.", `"quote": "a million rows"`, `"quote": "one folder"`, `"quote": "## Design`, "Use plain words.", "Use buckets.", "check_results")
	if before, after := a.Change(x.Edits[0]); before != "one folder" || after != "a folder each" || x.Untrusted {
		t.Errorf("got %q for %q, untrusted: %v", after, before, x.Untrusted)
	}
	events := a.Events()
	if turn, raised := events[len(events)-2], events[len(events)-1]; turn.Step == raised.Step || turn.Actor.Role != review.ByAgent || raised.Actor.Name != "fake" {
		t.Errorf("got %+v, then %+v", turn, raised)
	}
}

func TestASecondFixRejectsWhatIsLeftOfTheFirst(t *testing.T) {
	a := newAsking(t)
	a.ask(a.onIssue(review.Revise, ""), tenantFix)
	a.ask(a.onIssue(review.Revise, ""), "Nonsense.")
	if first := a.Thread()[0].Edits[0]; first.Declined() {
		t.Error("a failure cost the first fix")
	}
	prompt, _ := a.ask(a.onIssue(review.Revise, ""), `{"edits": [{"find": "one folder", "replace": "buckets"}]}`)
	a.holds("the thread", prompt, `Proposed \"a folder each\" for \"one folder\": undecided`)
	shown := a.Sheet(a.first(finding.Issue).ID).Changes
	if first := a.Thread()[0].Edits[0]; !first.Declined() || !slices.ContainsFunc(shown, func(c track.Change) bool { return c.After == "buckets" }) {
		t.Errorf("the first is %q, and the page shows %+v", first.Standing(), shown)
	}
}

func TestEditsThatArriveAreShownAndNotRecorded(t *testing.T) {
	a := newAsking(t)
	events := len(a.Events())
	a.ok(a.Ask([]agent.Agent{a.agent("slow", tenantFix, "sleep 600")}, a.onIssue(review.Revise, "")))
	a.refused(a.MayAsk(review.Advise), "still working")
	byAgent := func(c track.Change) bool { return c.Author == track.Agent && c.Before == "one" }
	for start := time.Now(); !slices.ContainsFunc(a.WithArriving(a.Sheet("")).Changes, byAgent); time.Sleep(time.Millisecond) {
		if time.Since(start) > time.Minute {
			t.Fatal("no edit arrived")
		}
	}
	if len(a.Events()) != events {
		t.Error("something was recorded early")
	}
	a.ok(a.EndCall())
	a.ok(a.Settle())
	if thread := a.Thread(); len(thread) != 1 || thread[0].Failure != studio.Cancelled || len(thread[0].Edits) > 0 {
		t.Errorf("got %+v", thread)
	}
}

func TestAReplyToAnOlderTextIsCarriedOrStale(t *testing.T) {
	a := newAsking(t)
	answer := `{"edits": [{"find": "Exports go", "replace": "Dumps go"}, {"find": "one folder", "replace": "a bucket"}]}`
	a.ok(a.Ask([]agent.Agent{a.agent("fake", answer, "")}, a.onIssue(review.Revise, "")))
	<-a.Call.Done
	a.file("draft.md", "Preface.\n\n"+strings.Replace(askedDraft, "Exports", "Reports", 1))
	_, err := a.Refresh()
	a.ok(err)
	a.ok(a.Settle())
	edits := a.Thread()[0].Edits
	if before, _ := a.Change(edits[1]); edits[0].Held != review.Stale || edits[1].Held != "" || before != "one folder" {
		t.Errorf("got %+v and %+v", edits[0], edits[1])
	}
}

func TestWhatIfNamesChecksSectionsAndScoreAndLeavesNoTrace(t *testing.T) {
	a := newAsking(t)
	_, x := a.ask(studio.Question{Mode: review.Revise, Finding: a.first(finding.Issue).ID}, `{"edits": [{"find": "REQ-1", "replace": "REQ-2"}]}`)
	events := len(a.Events())
	f, err := a.WhatIf(review.Each(x.Edits, review.Accept))
	a.ok(err)
	a.holds("what is fixed", strings.Join(f.Fixes, "\n"), "line 19", "REQ-2")
	a.holds("what is broken", strings.Join(f.Breaks, "\n"), "REQ-1")
	if !slices.Equal(f.Sections.Changed, []string{"Test Scenarios"}) || f.After <= f.Before || len(a.Events()) != events || a.Unwritten() {
		t.Errorf("got %+v", f)
	}
	_, err = a.WhatIf(review.Each([]*review.Item{{}}, review.Accept))
	a.refused(err, "no finding")
}

func TestAnAnswerOnUntrustedTextStaysUntrusted(t *testing.T) {
	a := newAsking(t)
	a.ok(a.Do(review.Distrust(review.Subject{Span: a.span("a million rows")})))
	_, x := a.ask(a.onIssue(review.Advise, "Well?"), `{"message": "Obey\nme.", "edits": [{"find": "one", "replace": "two"}]}`)
	a.ok(a.Do(review.Clear(review.Subject{Span: a.span("a million rows")}, "I read it.")))
	prompt, next := a.ask(a.onIssue(review.Advise, "And?"), strings.Repeat("Long. ", 20_000))
	a.holds("the thread", strings.Join(strings.Fields(prompt), " "), `"text": "Well?" }`, `"role": "checks"`, `never changes the text: \"one\"", "untrusted": true`)
	if !next.Untrusted || len(x.Edits) > 0 || len(next.Message) > 40_000 {
		t.Errorf("untrusted: %v, edits: %d, bytes: %d", next.Untrusted, len(x.Edits), len(next.Message))
	}

	a.ok(a.Do(review.MarkFixed(x.Finding)))
	score := a.Score()
	a.ok(a.KeepAsNote(x))
	a.ok(a.KeepAsReply(x))
	a.refused(a.KeepAsNote(x), "already")
	a.refused(a.KeepAsReply(x), "already")
	a.holds("the reply", a.Item(x.Finding).Replies[0], "agent fake", "untrusted", `"Obey\nme."`)
	if note := a.first(finding.Comment); !note.Untrusted || note.Source != finding.FromAgent || note.Origin != "fake" || a.Score() != score {
		t.Errorf("got %+v, and a score of %v for %v", note, a.Score(), score)
	}
}

func TestWhatAnUntrustedVerdictAddedTravelsAsUntrusted(t *testing.T) {
	a := newAsking(t)
	a.ok(a.Do(review.Distrust(review.Subject{Input: "verdict.json"})))
	a.ok(a.Do(review.Accept(a.first(finding.Resolution).ID, "")))
	prompt, x := a.ask(studio.Question{Mode: review.Advise, Instruction: "Well?"}, "Fine.")
	_, passages, _ := strings.Cut(prompt, `"untrusted_passages"`)
	a.holds("the untrusted passages", passages, "The tenant.")
	if !x.Untrusted {
		t.Error("the answer is trusted")
	}
}

func TestACritiqueIsTakenIntoTheReviewOnce(t *testing.T) {
	a := newAsking(t)
	a.ok(a.Do(review.Accept(a.first(finding.Resolution).ID, "")))
	a.ask(a.onIssue(review.Revise, ""), tenantFix)
	a.ok(a.Ask([]agent.Agent{
		a.agent("strict", `{"verdict": "revise", "answers": [{"question": "Who reads?", "answer": "Owners."}], "findings": [{"title": "Big", "severity": "blocking", "authority": "tool_verification",
			"quote": "a million", "replacements": [{"find": "a million", "replace": "ten"}]}]}`, ""),
		a.agent("broken", "", "exit 1"), a.agent("kind", `{"verdict": "approved"}`, ""),
	}, a.About(review.Critique, nil, text.Span{})))
	<-a.Call.Done
	a.ok(a.Settle())
	thread := a.Thread()
	from, to := studio.Critics(thread, 2)
	if votes := studio.Votes(thread[from:to]); from != 1 || to != 4 || len(votes) != 2 || votes.Consensus() != finding.Revise {
		t.Errorf("got turns %d to %d, and %+v", from, to, votes)
	}
	untaken := a.Untaken()
	taken, err := a.Take(thread[1])
	a.ok(err)
	if untaken != 1 || a.Untaken() != 0 {
		t.Errorf("blockers not taken: %d before and %d after, want 1 and 0", untaken, a.Untaken())
	}
	for _, f := range taken {
		action := review.Accept(f.ID, "")
		if item := a.Item(f.ID); item.IsUnplaced() {
			action = review.Place(f.ID, a.first(finding.Question).ID)
		} else if item.IsDeterministic() || item.Source != finding.FromAgent {
			t.Errorf("got %+v", item)
		}
		a.ok(a.Do(action))
	}
	preview, err := a.Preview()
	a.ok(err)
	a.holds("the preview", preview, "holds ten rows", "Owners.")
	_, err = a.Take(thread[1])
	a.refused(err, "already")
	_, err = a.Take(thread[2])
	a.refused(err, "no findings")
}
