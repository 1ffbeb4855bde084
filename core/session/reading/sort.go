package reading

import (
	"cmp"
	"fmt"
	"slices"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Units gives the words of each of the verdict's units, for an agent to sort.
func (g Reading) Units() []string {
	units := make([]string, len(g.Verdict.Units))
	for n, unit := range g.Verdict.Units {
		units[n] = unit.Of(g.Verdict.Text)
	}
	return units
}

// Move is one way in which an agent's sorting differs from the reading.
type Move struct {
	What, Words string
	Action      review.Action // nil if it is left to the person
}

const byAgent = "sorted by an agent"

// Moves compares an agent's groups of units with the findings as they stand. No move
// makes a blocking finding any milder, or touches one that is decided.
func (g Reading) Moves(groups []agent.Group) (moves []Move) {
	grouped := map[*review.Item]bool{}
	for _, group := range groups {
		extent := g.extentOf(group)
		within := g.itemsIn(extent)
		taken := slices.ContainsFunc(within, func(i *review.Item) bool { return grouped[i] })
		for _, item := range within {
			grouped[item] = true
		}
		switch {
		case taken:
		case len(within) == 0:
			f := g.findingAt(extent)
			f.Severity, f.Place = group.Severity, cmp.Or(g.inWorkingText(group.Place), f.Place)
			moves = append(moves, Move{"A new " + string(f.Severity) + " finding", f.Text(), review.Regroup(nil, []finding.Finding{f}, byAgent)})
		case len(within) == 1 && isMovable(within[0]):
			moves = append(moves, g.adjust(within[0], group)...)
		case len(within) == 2 && isMovable(within[0]) && isMovable(within[1]):
			moves = append(moves, Move{"Two findings are one", within[0].Text() + " " + within[1].Text(), review.Join(within[0].ID, within[1].ID)})
		}
	}
	for _, item := range g.itemsIn(text.Span{End: len(g.Verdict.Text)}) {
		if !grouped[item] && isMovable(item) {
			moves = append(moves, milder(item, "Only a remark", review.Regroup([]string{item.ID}, nil, review.AsRemark)))
		}
	}
	return moves
}

// extentOf covers a group's first run of units. Any others stay remarks.
func (g Reading) extentOf(group agent.Group) text.Span {
	last := 0
	for last+1 < len(group.Units) && group.Units[last+1] == group.Units[last]+1 {
		last++
	}
	return text.Span{Start: g.Verdict.Units[group.Units[0]].Start, End: g.Verdict.Units[group.Units[last]].End}
}

func (g Reading) itemsIn(extent text.Span) (items []*review.Item) {
	for _, part := range g.Parts {
		if part.Item != nil && part.Overlaps(extent) && !slices.Contains(items, part.Item) {
			items = append(items, part.Item)
		}
	}
	return items
}

func isMovable(item *review.Item) bool {
	return item.Disposition == review.Undecided && item.Kind != finding.Resolution && !item.IsDeterministic()
}

// inWorkingText keeps a place that the agent found in a preview only if that is the working text.
func (g Reading) inWorkingText(place finding.Location) finding.Location {
	preview, err := g.review.Preview()
	if d := g.review.Document(place.File); err != nil || d == nil || preview.Texts[d.Name] != d.Text || place.End > len(d.Text) {
		return finding.Location{}
	}
	return place
}

func (g Reading) adjust(item *review.Item, group agent.Group) (moves []Move) {
	if group.Severity != item.Severity {
		moves = append(moves, milder(item, fmt.Sprintf("From %s to %s", item.Severity, group.Severity), review.SetSeverity(item.ID, group.Severity)))
	}
	if place := g.inWorkingText(group.Place); item.Place.Span.IsZero() && place.Len() > 0 {
		moves = append(moves, Move{"Pinned to " + g.review.Where(place), item.Text(), review.Pin(item.ID, place)})
	}
	return moves
}

func milder(item *review.Item, what string, action review.Action) Move {
	if item.Blocks() {
		return Move{What: what + ", but only you can ease what blocks", Words: item.Text()}
	}
	return Move{what, item.Text(), action}
}
