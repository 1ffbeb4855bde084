package segment

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// markRounds marks what a later round of the same review has replaced.
func (b *builder) markRounds() {
	latest, sequel, rounds := 0, 0, map[*Unit]int{}
	for _, u := range b.Units {
		if u.Shape == Heading && !u.IsTitle && !u.Parent.Name.Has(wording.Rank) { // the title of a finding may speak of a round
			rounds[u] = roundOf(u)
			latest = max(latest, rounds[u])
		}
		if u.Shape == Heading && u.Level <= 2 && !u.IsTitle && u.Words.Has(wording.Sequel) && len(slices.DeleteFunc(slices.Clone(b.Within(u)), isOpen)) > 1 {
			sequel = u.Index // a later look at the draft, which settles things
		}
	}
	for _, u := range b.Units {
		u.Outdated = u.Last < sequel || rounds[u] < latest && (rounds[u] > 0 || u.Parent.Outdated)
	}
}

func isOpen(u *Unit) bool {
	return u.Words.Affirmed()&wording.Resolved == 0 || u.Words.Has(wording.Ask|wording.Open)
}

// roundOf is the number of the round that a heading opens, or 0. One such as "Advice for round 2" only speaks of it.
func roundOf(u *Unit) int {
	for i, w := range u.Words {
		if w.Means&wording.Round == 0 {
			continue
		}
		if i > 0 && w.Pause == wording.NoPause && text.OneOf(strings.ToLower(u.Words[i-1].Of(u.Text)), "for before") {
			return 0
		}
		at := i + 1
		if w.Len() == len("轮") && u.Text[w.Start] > 'z' { // Chinese and Japanese put the number first
			at = i - 1
		}
		if 0 <= at && at < len(u.Words) {
			round, _ := strconv.Atoi(u.Words[at].Of(u.Text))
			return round
		}
	}
	return 0
}
