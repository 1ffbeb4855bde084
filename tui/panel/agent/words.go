package agent

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/assist"
	"redline/tui/ui/draw"
)

func (t *thread) heading(x assist.Exchange) string {
	what := map[review.Mode]string{review.Revise: "Fix", review.Advise: "Advice", review.Critique: "Critique", review.Tests: "Tests", review.Verify: "Check", review.Sort: "Sorting"}[x.Mode]
	return what + " from " + draw.Line(x.Agent)
}

// facts is how a turn came out, in a few words each.
func (t *thread) facts(x assist.Exchange) []string {
	var all []string
	add := func(holds bool, fact string) {
		if holds {
			all = append(all, fact)
		}
	}
	add(x.Failure == assist.Cancelled, "cancelled")
	add(x.Failure != "" && x.Failure != assist.Cancelled, "failed")
	add(len(x.Findings) > 1, "on "+text.Count(len(x.Findings), "finding"))
	add(x.Vote != "", t.vote(x.Vote))
	if x.Score != nil {
		add(true, fmt.Sprintf("%g/10", *x.Score))
	}
	add(x.Found > 0, text.Count(x.Found, "finding"))
	add(x.FromMemory, "from memory")
	add(x.Untrusted, "untrusted")
	return append(all, agent.Usage{CostUSD: x.CostUSD}.String())
}

// words is an answer as Markdown: the message, and a critic's findings.
func (t *thread) words(x assist.Exchange) string {
	parts := []string{x.Failure, x.Message}
	raised, err := assist.Raised(t.source.Review(), x)
	if err != nil {
		parts = append(parts, draw.Sentence(err.Error()))
	}
	var list strings.Builder
	for _, f := range raised {
		fmt.Fprintf(&list, "- **%s:** %s\n", (&review.Item{Finding: f}).Heading(), text.VisibleLine(f.Text()))
	}
	return strings.TrimSpace(strings.Join(append(parts, list.String()), "\n\n"))
}

func (t *thread) vote(status finding.Status) string {
	_, word := t.kit.Status(status)
	return strings.ToLower(word)
}

// tally is a critique's votes and its consensus.
func (t *thread) tally(critics []assist.Exchange) string {
	votes := assist.Votes(critics)
	if len(votes.Answered()) == 0 {
		return "No critic answered."
	}
	var counts []string
	for _, status := range slices.Sorted(maps.Keys(votes.Tally())) {
		counts = append(counts, fmt.Sprintf("%d %s", votes.Tally()[status], t.vote(status)))
	}
	if silent := len(critics) - len(votes.Answered()); silent > 0 {
		counts = append(counts, fmt.Sprintf("%d without a vote", silent))
	}
	return fmt.Sprintf("Consensus: %s (%s)", t.vote(votes.Consensus()), strings.Join(counts, ", "))
}
