package segment

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/verdict/wording"
)

// markRounds marks what a later round of the same review has replaced.
func (b *builder) markRounds() {
	latest, sequel := 0, 0
	rounds := map[*Unit]int{}
	for _, u := range b.Units {
		if u.Shape != Heading || u.IsTitle {
			continue
		}
		// The title of a finding may speak of a round.
		if round := roundOf(u); round > 0 && !u.Parent.Name.Has(wording.Rank) {
			rounds[u], latest = round, max(latest, round)
		}
		if u.Words.Has(wording.Sequel) && u.Index > 8 && u.Level <= 2 && b.settles(u) {
			sequel = u.Index
		}
	}
	for _, u := range b.Units {
		u.Outdated = u.Parent.Outdated || u.Last < sequel
		if round := rounds[u]; round > 0 {
			u.Outdated = round < latest || u.Last < sequel
		}
	}
}

// roundOf is the number of the round that a heading opens, or 0. One such as "Advice for round 2" only speaks of it.
func roundOf(u *Unit) int {
	for i, w := range u.Words {
		if w.Means&wording.Round == 0 {
			continue
		}
		if i > 0 && w.Pause == wording.NoPause && slices.Contains([]string{"for", "before"}, strings.ToLower(u.Words[i-1].Of(u.Text))) {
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

// settles reports whether a section speaks of things as resolved, as a later look at the same draft does.
func (b *builder) settles(section *Unit) bool {
	mentions := 0
	for _, u := range b.Within(section) {
		if u.Words.Affirmed()&wording.Resolved != 0 && !u.Words.Has(wording.Ask|wording.Open) {
			mentions++
		}
	}
	return mentions > 1
}
