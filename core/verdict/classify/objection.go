package classify

import (
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// The chances from which a unit may speak against an approval, from which it probably does, and from which words count as approving.
const (
	Possible = 0.2
	Probable = 0.5
	Sure     = 0.9
)

// Objection is the unit that most likely speaks against approving the draft, with that chance, if it is Possible.
func (s *Sorting) Objection() (most *segment.Unit, highest float64) {
	for i, u := range s.Tree.Units {
		chance := Probability(s.odds[i][Withholds] - Presumption)
		if chance <= max(highest, Possible) || u.Outdated || onlyDecides(u) {
			continue
		}
		// The reviewer's own rank for a finding says it better, unless its words go against that rank.
		if holder := s.Holder(u); holder == nil || s.markedSeverity(holder) == "" || s.blocks(holder) > 0.3 {
			most, highest = u, chance
		}
	}
	return most, highest
}

// onlyDecides reports whether a unit says no more than the decision does.
func onlyDecides(u *segment.Unit) bool {
	said, unknown := u.Words.Rulings(), 0
	for i, w := range u.Words {
		if w.Means|said[i].Means == 0 {
			unknown++
		}
	}
	isChoice := u.Box == segment.Unticked && said.Opening()&wording.Ruling != 0
	approves := said.Affirmed()&(wording.Approve|wording.Pass) != 0 && unknown < 2 && !u.Words.Has(wording.Contrast|wording.Fault|wording.Ask)
	return isChoice || approves || len(said) < 4 && u.Shape == segment.Heading
}

// Approval is the unit that most likely approves the draft, with the chance that it does and that none speaks against that.
func (s *Sorting) Approval() (most *segment.Unit, chance float64) {
	approves, withholds := float32(Never), float32(Never)
	for i, odds := range s.odds {
		if withholds = max(withholds, odds[Withholds]); odds[Approves] > approves {
			most, approves = s.Tree.Units[i], odds[Approves]
		}
	}
	return most, Probability(approves-Presumption) * Probability(Presumption-withholds)
}
