package classify

import (
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Withholds is the chance that a unit speaks against approving the draft as it is.
func (s *Sorting) Withholds(u *segment.Unit) float64 {
	chance := Probability(s.odds[u.Index][Withholds] - Presumption)
	if chance < 0.1 || u.Outdated {
		return 0
	}
	said := u.Words.Rulings()
	isChoice := u.Box == segment.Unticked && said.Opening()&wording.Ruling != 0
	approves := len(said) < 5 && said.Affirmed()&wording.Approve != 0
	if isChoice || approves || len(said) < 4 && u.Shape == segment.Heading {
		return 0 // none of these says more than the decision does
	}
	return chance
}

// The chances from which a unit may speak against an approval, and from which it probably does.
const (
	Possible = 0.2
	Probable = 0.5
)

// Objection is the unit that most likely speaks against approving the draft, if that has at least some chance.
func (s *Sorting) Objection(least float64) (most *segment.Unit) {
	highest := least
	for _, u := range s.Tree.Units {
		chance := s.Withholds(u)
		if chance <= highest {
			continue
		}
		// The reviewer's own rank for a finding says it better, unless its words go against that rank.
		if holder := s.Holder(u); holder == nil || s.markedSeverity(holder) == "" || s.Blocks(holder) > 0.3 {
			most, highest = u, chance
		}
	}
	return most
}
