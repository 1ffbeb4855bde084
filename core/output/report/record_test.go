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
	s.do(review.Decline(s.id("shared"), "")).do(review.Reinstate(s.id("shared"))).do(review.RequestChange(s.id("shared"), "Split it."))
	s.do(review.Accept(s.id("How long"), "")).do(review.Undo()).do(review.Redo()).do(review.Undo())
	s.do(review.Reply(s.id("owns"), "Asked \x1b[2J around.")).propose(s.id("link"), "oldest", "newest", nil).edit("# Cache plan", "# Plan")
	s.decide(review.Decision{Outcome: review.SendBack, Reason: strings.Repeat("long ", 100)})

	all := report.LogOf(s.Events(), false)
	testkit.Holds(t, all.String(), s.ID, "system         opened plan.md, with verdict.json", `person:owner   rejected "One file cannot be shared."`,
		"reinstated", "Split it.", "undid step", "redid step", `Asked \x1b[2J around.`, "agent:fixer    revise turn of fixer: Here.",
		"edited the text", "lock set", "wrote version", "sent back: long", "…\n")
	if len(all.Signals) != 1 || all.Signals[0].Disposition != review.ChangeRequested || all.Signals[0].Finding.ID != s.id("shared") {
		t.Errorf("the signals should be the one decision that stood, but are %+v", all.Signals)
	}
	if human := report.LogOf(s.Events(), true).String(); strings.Contains(human, "system") || strings.Contains(human, "agent:") || !strings.Contains(human, "Split it.") {
		t.Errorf("not only the person's events:\n%s", human)
	}
}

func TestTheRatesCountWhatTheySay(t *testing.T) {
	var stats report.Stats
	testkit.Holds(t, stats.String(), "unchanged       0 of 0\n")

	s := newStory(t)
	shared := s.id("shared")
	s.do(review.Decline(shared, "")).do(review.Reinstate(shared)).do(review.Decline(s.id("link"), "Internal."))
	s.do(review.Decline(s.id("How long"), "")).do(review.Undo())
	s.propose(shared, "one file", "a database", nil).propose(shared, "oldest", "newest", nil).propose(shared, "Cache", "Store", nil)
	edits := s.Offered(s.Item(shared))
	s.do(review.Accept(edits[1].ID, "")).do(review.Reword(edits[2].ID, "Any entry goes."))
	s.decide(review.Decision{Outcome: review.SendBack})
	s.save("verdict.json", `{"status": "revise", "findings": [{"kind": "issue", "severity": "high", "text": "Which one?", "quote": "Any entry goes"}]}`)
	s.open().do(review.Accept(s.id("Which one"), ""))
	stats.Add(s.Events())

	stats.Add(newStory(t).edit("## Eviction", "```\n## Eviction").Events())
	stats.Add(newStory(t).edit("oldest", "newest").Events())
	same(t, "rates", stats.String(), `Drafts reviewed                      3
Agent edits accepted unchanged       1 of 3 (33%)
Regressions after a person's edits   2 of 3 (67%)
Rejected findings later reinstated   1 of 2 (50%)
`)
}
