package classify

import (
	"strings"

	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// IsMarkedBlocker reports whether the reviewer has marked this very unit as an open blocker.
func IsMarkedBlocker(u *segment.Unit) bool {
	const least = 3 // words; fewer make a count or a heading
	if u.Outdated || u.Shape == segment.Code || u.Shape == segment.Header || u.Shape == segment.Aside || OwnSeverity(u) != finding.Blocking {
		return false
	}
	if len(u.Children) > 0 && u.IsGroup && (u.Shape == segment.Heading || len(u.RestWords()) < least) {
		return false
	}
	said := u.Words
	for len(said) > 0 && said[:1].Only(wording.Rank|wording.Role|wording.Tag|wording.Severity) {
		said = said[1:]
	}
	isCount := len(said) > 0 && said[0].Means&wording.Number != 0 && u.ID == "" && !strings.Contains(u.Text, "§")
	return (len(said) >= least || len(u.Children) > 0) && !isCount && !segment.SaysNone(said) && !u.SaysNone && !IsResolved(u)
}

// keepDeclared lists what the reviewer has declared a blocker, or has listed under a rank, whatever the weights make of it.
func (s *Sorting) keepDeclared() {
	const sentence = 9 // words, from which a heading says something itself
	for i, u := range s.Tree.Units {
		section, severity := u.Parent, s.Contexts[i].Severity
		if u.Shape == segment.Row {
			section = section.Parent
		}
		isLegend := section.Name.Has(wording.Severity) && section.Name.Has(wording.Checks)
		switch {
		case isLegend || s.Holder(u) != nil || s.goesOn[i] && u.IsField:
		case s.holdsFinding(u):
			s.Alone[i] = len(u.Words) > sentence && IsMarkedBlocker(u)
		default:
			isDue := severity == finding.Blocking || severity != "" && u.Shape == segment.Item
			s.Chosen[i] = isDue && !s.Taken[i] && s.isEntry(u, section) || IsMarkedBlocker(u)
		}
	}
}

// isEntry reports whether a unit is an open one directly under a heading that names nothing but findings.
func (s *Sorting) isEntry(u, section *segment.Unit) bool {
	c, first := s.Contexts[u.Index], section.Children[0]
	switch {
	case c.marked || c.Above&(wording.Earlier|wording.Resolved|wording.Checks|wording.Recap) != 0,
		RoleOf(section.Name)&wording.Points == 0 || !section.IsGroup || section.IsField || section.SaysNone || section.Words.Has(wording.Good),
		u.Outdated || !CanBeFinding(u) || u.IsGroup || isSettled(u) || first.SaysNone && first.Shape != segment.Item:
		return false
	case u.Shape == segment.Item, u.Shape == segment.Row:
		return !s.goesOn[u.Index] || first.Shape == segment.Item && first.Ordered == u.Ordered && !u.IsField // one list, and no part of an entry
	case u.Shape == segment.Heading:
		return !u.IsField && len(u.Children) > 0 && !u.Children[0].SaysNone
	}
	// Prose beside other entries introduces them, and there are many ways to say that there are none.
	isDenial := u.Words.Has(wording.Negation) && !u.Words.Has(wording.Contrast|wording.Fault) && len(u.Words) < 12 && s.Chance[u.Index] < Unsure
	return section.Last <= first.Index+1 && u == first && !isDenial
}

// SpeaksOfBlocker reports whether a clause says that there is a blocker, or a critical fault.
func SpeaksOfBlocker(w wording.Words) bool {
	if !w.Has(wording.Blocking) {
		return false
	}
	for sentence := range w.Parts(wording.Sentence) {
		if sentence.Affirmed()&(wording.Resolved|wording.Earlier|wording.Tick) != 0 || segment.SaysNone(sentence) {
			continue
		}
		for i, word := range sentence {
			if word.Means&wording.Blocking == 0 || word.Inside || word.Means&wording.Symbol != 0 {
				continue
			}
			end := i + 1
			for end < len(sentence) && sentence[end].Inside {
				end++
			}
			rest := sentence[end:]
			isExcepted := rest.Head(1).Has(wording.Contrast) // "no blockers other than"
			endsClause := len(rest) == 0 || rest[0].Pause != wording.NoPause
			standsApart := i == 0 || word.Pause != wording.NoPause || sentence[i-1].Means&wording.Glue != 0 || word.Means&wording.Tag != 0
			isSaid := word.Means&wording.Ask == 0 && (endsClause && standsApart || isExcepted || rest.Head(1).Has(wording.Tag))
			if sentence.Denied(i) == isExcepted && isSaid && !rest.Head(2).Has(wording.Nothing|wording.Number|wording.Negation) {
				return true
			}
		}
	}
	return false
}
