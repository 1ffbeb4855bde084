package assist

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/ui/draw"
)

func (p *Panel) lines(span text.Span) string {
	if trimmed := span.Trim(p.session.Doc.Text); trimmed.Len() > 0 {
		span = trimmed
	}
	return draw.Place(p.session.Doc.Lines, span)
}

// Budget says what is spent or left. An unknown cost is never passed off as none.
func Budget(session *studio.Session) string {
	spent, limits := session.Spending(), session.Policy.Limits
	words := fmt.Sprintf("$%.2f spent", spent.CostUSD)
	if budget := limits.BudgetUSD; budget != nil {
		words = fmt.Sprintf("$%.2f of $%.2f left", max(0, *budget-spent.CostUSD), *budget)
	}
	if spent.Unpriced > 0 {
		words += ", " + text.Count(spent.Unpriced, "call") + " of unknown cost"
	}
	return words
}

func (p *Panel) spending() string {
	left := max(0, p.session.Policy.MaxRevisions-p.session.Spending().Revisions)
	return Budget(p.session) + " · " + text.Count(left, "revision") + " left"
}

func (p *Panel) heading(x studio.Exchange) string {
	what := map[review.Mode]string{review.Revise: "Fix", review.Advise: "Advice", review.Critique: "Critique", review.Tests: "Tests"}[x.Mode]
	return what + " from " + draw.Line(x.Agent)
}

// facts is how a turn came out, in a few words each.
func (p *Panel) facts(x studio.Exchange) []string {
	var all []string
	add := func(holds bool, fact string) {
		if holds {
			all = append(all, fact)
		}
	}
	add(x.Failure == studio.Cancelled, "cancelled")
	add(x.Failure != "" && x.Failure != studio.Cancelled, "failed")
	add(x.Failure == "" && x.Mode == review.Revise, text.Count(len(x.Edits), "edit"))
	add(x.Vote != "", p.vote(x.Vote))
	if x.Score != nil {
		add(true, fmt.Sprintf("%g/10", *x.Score))
	}
	add(x.Found > 0, text.Count(x.Found, "finding"))
	add(x.FromMemory, "from memory")
	add(x.Untrusted, "untrusted")
	return append(all, agent.Usage{CostUSD: x.CostUSD}.String())
}

// words is an answer as Markdown: the message, and a critic's findings.
func (p *Panel) words(x studio.Exchange) string {
	if x.Failure != "" {
		return x.Failure
	}
	parts := []string{x.Message}
	raised, err := p.session.Raised(x)
	if err != nil {
		parts = append(parts, draw.Sentence(err.Error()))
	}
	var list strings.Builder
	for _, f := range raised {
		fmt.Fprintf(&list, "- **%s:** %s\n", (&review.Item{Finding: f}).Heading(), text.VisibleLine(f.Text()))
	}
	return strings.TrimSpace(strings.Join(append(parts, list.String()), "\n\n"))
}

func (p *Panel) vote(status finding.Status) string {
	_, word := p.kit.Status(status)
	return strings.ToLower(word)
}

// tally is a critique's votes and its consensus.
func (p *Panel) tally(critics []studio.Exchange) string {
	votes := studio.Votes(critics)
	if len(votes) == 0 {
		return "No critic answered."
	}
	var counts []string
	for _, status := range slices.Sorted(maps.Keys(votes.Tally())) {
		counts = append(counts, fmt.Sprintf("%d %s", votes.Tally()[status], p.vote(status)))
	}
	if silent := len(critics) - len(votes); silent > 0 {
		counts = append(counts, fmt.Sprintf("%d without a vote", silent))
	}
	return fmt.Sprintf("Consensus: %s (%s)", p.vote(votes.Consensus()), strings.Join(counts, ", "))
}
