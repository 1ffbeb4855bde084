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
		if u.Shape != Heading {
			continue
		}
		// The title of a finding may speak of a round, and so may a heading such as "Advice for round 2".
		if round, isAhead := roundOf(u); round > 0 && !u.Parent.Name().Has(wording.Rank) {
			rounds[u] = round
			if !isAhead {
				latest = max(latest, round)
			}
		}
		if u.Words.Has(wording.Sequel) && u.Index > 8 && u.level <= 2 && b.settles(u) {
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

func roundOf(u *Unit) (round int, isAhead bool) {
	for i, w := range u.Words {
		if w.Means&wording.Round == 0 {
			continue
		}
		at := i + 1
		if w.End-w.Start == 3 && i > 0 { // Chinese puts the number first
			at = i - 1
		}
		if at < len(u.Words) {
			round, _ = strconv.Atoi(u.Words[at].Of(u.Text))
			return round, i > 0 && w.Pause == wording.NoPause && slices.Contains([]string{"for", "before"}, strings.ToLower(u.Words[i-1].Of(u.Text)))
		}
	}
	return 0, false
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
