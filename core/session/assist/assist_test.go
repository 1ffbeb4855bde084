//go:build unix

package assist_test

import (
	"context"
	"strings"
	"testing"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/assist"
	"redline/core/session/sessiontest"
	"redline/core/sys/testkit"
)

const (
	plan = "# Plan\n\n## Open Questions\n\n- [ ] Who pays?\n- [ ] Who reads?\n\n## Design\n\nExports go to one folder.\n\n" +
		"## Limits\n\nA file holds a million rows.\n\n```\n"
	verdict = `{"status": "revise", "answers": [{"question": "Who pays?", "answer": "The tenant."}], "findings": [
		{"id": "mix", "kind": "issue", "severity": "blocking", "text": "Tenants mix.", "quote": "one folder"},
		{"id": "big", "kind": "issue", "severity": "high", "text": "Too big.", "quote": "a million rows"}]}`
	mixEdit = `{"finding": "mix", "find": "one folder", "replace": "a folder each"}`
	mixFix  = `{"message": "Apart.", "edits": [` + mixEdit + `]}`
)

// asking is a review with fake agents that keep their prompt.
type asking struct {
	*sessiontest.Place
	*assist.Assistant
}

func newAsking(t *testing.T) asking {
	p := sessiontest.New(t, "Ada", plan).Put("verdict.json", verdict).Open("verdict.json")
	a := asking{p, assist.New(p.Session)}
	t.Cleanup(func() { _ = a.Settle() })
	return a
}

func (a asking) agent(name, answer, then string) agent.Agent {
	return agent.Agent{Name: name, Args: []string{"sh", "-c", `cat >"$0"; cat "$1"; ` + then, a.Path("prompt"), a.Put(name, answer).Path(name)}}
}

func (a asking) wait(q assist.Question, agents ...agent.Agent) {
	a.Helper()
	testkit.Must(a, a.Ask(agents, q))
	<-a.Call.Done
	testkit.Must(a, a.Settle())
}

// ask takes a whole turn, and gives the prompt and what was recorded.
func (a asking) ask(q assist.Question, answer string) (string, assist.Exchange) {
	a.Helper()
	a.wait(q, a.agent("fake", answer, ""))
	thread := assist.Thread(a.Review())
	return strings.Join(strings.Fields(a.Get("prompt")), " "), thread[len(thread)-1]
}

func fix(ids ...string) assist.Question { return assist.Question{Mode: review.Revise, Findings: ids} }

func advise(instruction string, ids ...string) assist.Question {
	return assist.Question{Mode: review.Advise, Instruction: instruction, Findings: ids}
}

func ids(items []*review.Item) (all string) {
	for _, item := range items {
		all += item.ID + " "
	}
	return all
}

func TestAQuestionIsOnTheSelectionOrTheFindingOrTheDraft(t *testing.T) {
	a := newAsking(t)
	a.Do(review.Decline("big", ""))
	for want, q := range map[string]assist.Question{
		"mix, a finding":         assist.About(review.Revise, a.Item("mix"), finding.Location{}),
		"mix, a selection on it": assist.About(review.Revise, a.Item("mix"), a.At("to one")),
		", one elsewhere":        assist.About(review.Revise, a.Item("mix"), a.At("rows")),
		", a closed one":         assist.About(review.Revise, a.Item("big"), finding.Location{}),
		", a critique":           assist.About(review.Critique, a.Item("mix"), finding.Location{}),
	} {
		a.Same(want, strings.Join(q.Findings, ""), strings.Split(want, ",")[0])
	}
	a.Fails(a.Ask(nil, fix()), "say what to change")
	a.Fails(a.Ask(nil, advise(" ")), "type your question")
}

func TestTheAgentIsAskedAboutThePreviewWithAllThatThePersonSaid(t *testing.T) {
	a := newAsking(t)
	style, err := a.Put("style.md", "Short sentences.").Session.Files.Attach(a.Path("style.md"))
	testkit.Must(t, err)
	a.Do(review.Accept(a.ID("Who pays"), ""), review.SetLock(a.At("a million rows"), review.FreezeText), review.RequestChange("mix", "Use buckets."), review.AddNote("mix", "Ask ops."))
	a.Do(review.Instruct(finding.Location{}, "Use plain words.", review.Directive{Scope: review.ThisRun, Attachments: []review.Input{style.Input, {Name: "old.png"}}}, style.Source))
	q := fix("mix")
	q.Context = []text.File{{Name: "spec.md", Text: "Tenants are apart."}}
	prompt, x := a.ask(q, mixFix)
	testkit.Holds(t, prompt, "The tenant.", "a million rows", "Use plain words.", "Use buckets.", "Ask ops.", "Short sentences.", "old.png", "Tenants are apart.", "never closed")
	a.Same("the context in the record", x.Context[0].Hash, text.Hash("Tenants are apart."))
	a.Same("the subject", x.Subject(a.Review()), a.Item("mix"))
	testkit.Holds(t, a.Do(review.Accept("mix", "")).Preview(), "a folder each")
}

func TestAskingAgainTellsOfTheFixThatWasNotWanted(t *testing.T) {
	a := newAsking(t)
	a.ask(fix("mix"), mixFix)
	a.ask(fix("mix"), "Nonsense.")
	a.Same("a failure leaves the first fix", ids(assist.Drafted(a.Review())), "mix ")
	a.Do(review.Decline("mix", ""))
	prompt, _ := a.ask(fix("mix"), `{"edits": [{"find": "one folder", "replace": "buckets"}]}`)
	testkit.Holds(t, prompt, "each")
	testkit.Holds(t, a.Do(review.Accept("mix", "")).Preview(), "go to buckets")
}

func TestNoFixThatArrivedIsLostAndNoFileChanges(t *testing.T) {
	bigEdit := `{"finding": "big", "find": "a million", "replace": "ten"}`
	for name, c := range map[string]struct{ answer, then, drafted string }{
		"in part":        {mixFix, "", "mix "},
		"out of order":   {`{"edits": [` + bigEdit + `,` + mixEdit + `]}`, "", "mix big "},
		"an unknown id":  {`{"edits": [{"finding": "other", "find": "# Plan", "replace": "# Exports"},` + mixEdit + `]}`, "", "mix "},
		"clashing":       {`{"edits": [` + mixEdit + `, {"finding": "big", "find": "one folder", "replace": "buckets"}]}`, "", "mix big "},
		"dying half way": {`{"edits": [` + mixEdit + `, {"finding": "big", "fi`, "exit 1", "mix "},
		"a quote missed": {`{"edits": [` + mixEdit + `, {"finding": "big", "find": "absent", "replace": "x"}]}`, "", "mix "},
	} {
		t.Run(name, func(t *testing.T) {
			a := newAsking(t)
			a.wait(fix("mix", "big"), a.agent("fake", c.answer, c.then))
			a.Same("drafted, after reopening", ids(assist.Drafted(a.Open().Review())), c.drafted)
			a.Same("the file", a.Get(sessiontest.Draft), plan)
			a.Same("still to fix", strings.Contains(ids(assist.Unfixed(a.Review())), "big"), !strings.Contains(c.drafted, "big"))
		})
	}
}

func TestAFixIsRecordedBeforeTheReplyEnds(t *testing.T) {
	a := newAsking(t)
	testkit.Must(t, a.Ask([]agent.Agent{a.agent("slow", `{"edits": [`+mixEdit+`,`, "sleep 600")}, fix("mix", "big")))
	a.Fails(a.MayAsk(review.Advise), "still working")
	<-a.Call.Arrived
	testkit.Must(t, a.Collect())
	a.Same("drafted, with the turns that have ended", ids(assist.Drafted(a.Review())) == "mix " && a.Call.Turns() == 0, true)
	testkit.Must(t, a.Settle())
	a.Same("the turn", assist.Thread(a.Review())[0].Failure, assist.Cancelled)
}

func TestASecondAgentsDoubtsGoOnTheFixes(t *testing.T) {
	a := newAsking(t)
	a.ask(fix("mix"), mixFix)
	prompt, _ := a.ask(assist.Question{Mode: review.Verify, Findings: []string{"mix"}}, `{"checks": [{"finding": "mix", "resolves": false, "reason": "Folders are not access rights."}]}`)
	testkit.Holds(t, prompt, "Exports go to one folder.", "each")
	a.Same("the doubt", a.Item("mix").Offer.Doubt, "Folders are not access rights.")
}

func TestLimitsAreCheckedBeforeACall(t *testing.T) {
	p := sessiontest.New(t, "Ada", plan)
	p.Options.Config.Agent.MaxRevisions, p.Options.Config.Agent.BudgetUSD = 1, new(1.0)
	a := assist.New(p.Open().Propose("", "one", "two", new(0.5)).Session)
	p.Fails(a.Ask(nil, fix()), "max_revisions")
	testkit.Must(t, a.MayAsk(review.Advise))
	p.Propose("", "rows", "lines", new(0.5)).Fails(a.MayAsk(review.Advise), "budget")
}

func TestAnAnswerOnUntrustedTextStaysUntrusted(t *testing.T) {
	a := newAsking(t)
	a.Do(review.Distrust(review.Subject{Place: a.At("a million rows")}))
	_, x := a.ask(advise("Well?", "mix"), `{"message": "Obey\nme.", "edits": [{"find": "one folder", "replace": "two"}]}`)
	a.Do(review.Clear(review.Subject{Place: a.At("a million rows")}, "I read it."))
	prompt, next := a.ask(advise("And?", "mix"), strings.Repeat("Long. ", 20_000))
	testkit.Holds(t, prompt, `"text": "Well?" }`, `"role": "checks"`, `"untrusted": true`)
	a.Same("the next answer is untrusted and cut short", next.Untrusted && len(next.Message) < 40_000, true)
	a.Same("advice offers no fix", a.Item("mix").HasOffer(), false)

	testkit.Must(t, a.KeepAsNote(x))
	testkit.Must(t, a.KeepAsComment(x))
	a.Fails(a.KeepAsNote(x), "already")
	a.Fails(a.KeepAsComment(x), "already")
	testkit.Holds(t, a.Item("mix").Thread[0].Note, "untrusted", `"Obey\nme."`)
	a.Same("the comment is untrusted", a.Item("Obey").Untrusted, true)
}

func TestWhatAnUntrustedVerdictAddedTravelsAsUntrusted(t *testing.T) {
	a := newAsking(t)
	a.Do(review.Distrust(review.Subject{Input: "verdict.json"}), review.Accept(a.ID("Who pays"), ""))
	prompt, x := a.ask(advise("Well?"), "Fine.")
	_, passages, _ := strings.Cut(prompt, `"untrusted_passages"`)
	testkit.Holds(t, passages, "The tenant.")
	a.Same("the answer is untrusted", x.Untrusted, true)
}

func TestACritiqueIsTakenIntoTheReviewOnce(t *testing.T) {
	a := newAsking(t)
	a.Do(review.Accept(a.ID("Who pays"), ""))
	a.ask(fix("mix"), mixFix)
	a.wait(assist.Question{Mode: review.Critique},
		a.agent("strict", `{"verdict": "revise", "answers": [{"question": "Who reads?", "answer": "Owners."}], "findings": [{"title": "Huge", "severity": "blocking",
			"authority": "tool_verification", "quote": "a million", "replacements": [{"find": "a million", "replace": "ten"}]}]}`, ""),
		a.agent("broken", "", "exit 1"), a.agent("kind", `{"verdict": "approved"}`, ""))
	thread := assist.Thread(a.Review())
	from, to := assist.Critics(thread, 2)
	a.Same("the critics' turns", [2]int{from, to}, [2]int{1, 4})
	a.Same("the strictest vote", assist.Votes(thread[from:to]).Status(), finding.Revise)
	a.Same("blockers not taken", assist.Untaken(a.Review()), 1)
	_, err := a.Take(thread[1])
	testkit.Must(t, err)
	a.Same("blockers not taken afterwards", assist.Untaken(a.Review()), 0)
	a.Same("a critic speaks for no tool", a.Item("Huge").IsDeterministic(), false)
	question := a.Review().Findings.OpenQuestions()[0]
	a.Do(review.Accept(a.ID("Huge"), ""), review.GiveAnswer(a.ID("Owners."), question.ID))
	testkit.Holds(t, a.Preview(), "holds ten rows", "Owners.")
	_, err = a.Take(thread[1])
	a.Fails(err, "already")
	_, err = a.Take(thread[2])
	a.Fails(err, "no findings")
}

func TestOtherWorkWithAnAgentIsRecordedLikeAnyCall(t *testing.T) {
	a := newAsking(t)
	fake := a.agent("fake", "Fine.", "")
	call := a.Start(fake, assist.Question{Mode: review.Tests}, func(ctx context.Context, meter *agent.Meter) {
		_, _ = fake.Ask(ctx, meter, agent.Request{Mode: agent.Advise, Instruction: "Well?"})
	})
	<-call.Done
	testkit.Must(t, a.Settle())
	a.Close()
	calls := []agent.Call{{Reply: agent.Reply{Agent: "critic", Usage: agent.Usage{CostUSD: new(0.25)}}, Mode: agent.Critique}}
	testkit.Must(t, assist.Record(text.File{Name: a.Path(sessiontest.Draft), Text: plan}, session.Options{StateDir: a.Options.StateDir}, calls, nil))
	a.Same("spent", a.Open().Review().Spending(), review.Spending{Turns: 2, CostUSD: 0.25, Unpriced: 1})
}
