package classify

import (
	"slices"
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
		case isLegend || s.IsInFinding(u) || s.goesOn[i] && u.IsField:
		case severity == finding.Blocking && len(u.Children) == 1 && u.Last == i+1 && s.Chosen[i+1] && s.isEntry(u, section):
			s.Chosen[i], s.Chosen[i+1] = true, false // it is the title of what was chosen
		case slices.Contains(s.Chosen[i:u.Last+1], true):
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
	isPlain := section.IsGroup && !section.IsField && RoleOf(section.Name)&wording.Points != 0 && c.Above&(wording.Earlier|wording.Resolved|wording.Checks|wording.Recap) == 0
	isOpen := !u.Outdated && !u.IsGroup && !u.SaysNone && u.Box != segment.Ticked && u.RestWords().Opening()&(wording.Good|wording.Tick) == 0 && !IsResolved(u)
	if !isPlain || !isOpen || !CanBeFinding(u) || first.SaysNone && first.Shape != segment.Item {
		return false
	}
	// Prose beside other entries introduces them, and there are many ways to say that there are none.
	isDenial := u.Words.Has(wording.Negation) && !u.Words.Has(wording.Contrast|wording.Fault) && len(u.Words) < 12 && s.Chance[u.Index] < Unsure
	isTitled := (u.Shape == segment.Heading || u.Shape == segment.Label) && !u.IsField && len(u.Children) > 0 && !u.Children[0].SaysNone
	return u.Shape == segment.Item || u.Shape == segment.Row || isTitled || u == first && section.Last <= u.Index+1 && u.Shape != segment.Heading && !isDenial
}

// SpeaksOfBlocker reports whether a clause says that there is a blocker, or a critical fault.
func SpeaksOfBlocker(w wording.Words) bool {
	for sentence := range w.Parts(wording.Sentence) {
		for i, word := range sentence {
			isLast := i+1 == len(sentence) || !sentence[i+1].Inside // of its phrase
			if word.Means&(wording.Blocking|wording.Symbol|wording.Ask) != wording.Blocking || !isLast {
				continue
			}
			rest := sentence[i+1:]
			isExcepted := rest.Head(1).Has(wording.Contrast) // "no blockers other than"
			standsApart := i == 0 || word.Pause != wording.NoPause || word.Inside || sentence[i-1].Means&wording.Glue != 0 || word.Means&wording.Tag != 0
			isSaid := (len(rest) == 0 || rest[0].Pause != wording.NoPause) && standsApart || isExcepted || rest.Head(1).Has(wording.Tag)
			if isSaid && sentence.Denied(i) == isExcepted && !rest.Head(2).Has(wording.Nothing|wording.Number|wording.Negation) &&
				sentence.Head(100).Affirmed()&(settled|wording.Earlier) == 0 && !segment.SaysNone(sentence) {
				return true
			}
		}
	}
	return false
}

const settled, shortClause = wording.Resolved | wording.Tick, 4

// progress says whether a unit calls itself settled or still open, in its title, a field or its last words.
func progress(u *segment.Unit) wording.Meaning {
	const long = 24 // words
	w := u.Words
	if len(w) >= long {
		w = w.Head(len(u.HeadWords) + 6)
	}
	said := w.Affirmed()
	if said&settled != 0 && !callsSettled(u.Words.Head(len(w)+shortClause)) {
		said &^= settled
	}
	for _, cell := range u.Cells {
		if len(cell.Value) < 40 {
			said |= wording.Scan(cell.Value).Affirmed()
		}
	}
	for _, child := range u.Children[:min(len(u.Children), 12)] {
		if child.HeadWords.Only(wording.State | wording.Resolved) {
			said |= child.Words.Head(6).Affirmed()
		}
	}
	if strings.HasPrefix(u.Text, "~~") {
		said |= wording.Resolved
	}
	if said&(wording.Open|wording.Cross) != 0 {
		return wording.Open
	}
	return said & settled
}

// callsSettled reports whether a tick or a word such as "fixed" stands as a state does, at an end of its
// clause or in a short one. In "a fixed delay" or "it is applied twice to each order" it is part of the fault.
func callsSettled(w wording.Words) bool {
	for clause := range w.Parts(wording.Clause) {
		opens := clause.Opening()&wording.Tick != 0 || clause.Opening()&settled != 0 && clause.Head(2).Only(settled|wording.Good)
		ends := clause[len(clause)-1:].Has(settled) || len(clause) <= shortClause && clause.Has(settled)
		if opens || ends && !clause.Has(wording.Fault) {
			return true
		}
	}
	return false
}

// IsResolved reports whether a unit calls itself done.
func IsResolved(u *segment.Unit) bool { return progress(u)&settled != 0 }
