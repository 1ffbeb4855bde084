package report_test

import (
	"strings"
	"testing"

	"redline/core/output/report"
	"redline/core/review"
	"redline/core/sys/testkit"
)

func TestTheLogNamesEveryActorAndKeepsTheLastWord(t *testing.T) {
	s := newStory(t)
	s.Do(review.Decline(s.ID("shared"), "")).Do(review.Reinstate(s.ID("shared"))).Do(review.RequestChange(s.ID("shared"), "Split it."))
	s.Do(review.Accept(s.ID("How long"), "")).Do(review.Undo()).Do(review.Redo()).Do(review.Undo())
	s.Do(review.AddNote(s.ID("owns"), "Asked \x1b[2J around.")).Propose(s.ID("link"), "oldest", "newest", nil).Edit("# Cache plan", "# Plan")
	decide(s, review.Decision{Outcome: review.SendBack, Reason: strings.Repeat("long ", 100)})

	all := report.LogOf(s.Review().Events(), false)
	testkit.Holds(t, all.String(), s.Review().ID, "system         opened plan.md, with verdict.json", `person:owner   rejected "One file cannot be shared."`,
		"reinstated", "Split it.", "undid step", "redid step", `Asked \x1b[2J around.`, "agent:fixer    revise turn of fixer: Here.",
		"edited the text", "lock set", "wrote version", "sent back: long", "…\n")
	if len(all.Signals) != 1 || all.Signals[0].Disposition != review.ChangeRequested || all.Signals[0].Finding.ID != s.ID("shared") {
		t.Errorf("the signals should be the one decision that stood, but are %+v", all.Signals)
	}
	if human := report.LogOf(s.Review().Events(), true).String(); strings.Contains(human, "system") || strings.Contains(human, "agent:") || !strings.Contains(human, "Split it.") {
		t.Errorf("not only the person's events:\n%s", human)
	}
}

func TestTheRatesCountWhatTheySay(t *testing.T) {
	var stats report.Stats
	testkit.Holds(t, stats.String(), "unchanged       0 of 0\n")

	s := newStory(t)
	shared := s.ID("shared")
	s.Do(review.Decline(shared, ""), review.Reinstate(shared), review.Decline(s.ID("link"), "Internal."), review.Decline(s.ID("owns"), "Later."))
	s.Do(review.Decline(s.ID("How long"), "")).Do(review.Undo())
	s.Propose(shared, "one file", "a database", nil).Propose("", "oldest", "newest", nil).Propose("", "Cache", "Store", nil)
	edits := s.Review().Findings.Where((*review.Item).IsAgentEdit)
	s.Do(review.Accept(shared, ""), review.Reword(edits[1].ID, nowhere, "Any entry goes."), review.Decline(edits[0].ID, ""))
	s.Decide(review.Decision{Outcome: review.SendBack})
	s.Put("verdict.json", `{"status": "revise", "findings": [{"kind": "issue", "severity": "high", "text": "Which one?", "quote": "Any entry goes"},
		{"kind": "check", "severity": "high", "text": "A link is dead.", "authority": "tool_verification", "sections": ["Eviction"]}]}`)
	s.Open("verdict.json").Do(review.Accept(s.ID("Which one"), ""), review.Reinstate(s.ID("link")))
	stats.Add(s.Review().Events())

	stats.Add(newStory(t).Edit("## Eviction", "```\n## Eviction").Review().Events())
	stats.Add(newStory(t).Edit("oldest", "newest").Review().Events())
	same(t, "rates", stats.String(), `Drafts reviewed                      3
Agent edits accepted unchanged       1 of 3 (33%)
Regressions after a person's edits   2 of 3 (67%)
Rejected findings later reinstated   1 of 2 (50%)
`)
}
