package classify

import (
	"slices"

	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// demoteRepeats makes remarks of the findings that only say again what a fuller one in another list says.
func (s *Sorting) demoteRepeats() {
	found := slices.DeleteFunc(slices.Clone(s.Tree.Units), func(u *segment.Unit) bool { return !s.Chosen[u.Index] })
	if !slices.ContainsFunc(found, func(u *segment.Unit) bool { return u.Parent != found[0].Parent }) {
		return
	}
	slices.SortStableFunc(found, func(a, b *segment.Unit) int { return b.Extent.Len() - a.Extent.Len() })
	var index words.Index[uint32]
	var sizes []int
	for _, u := range found {
		terms := s.terms(u)
		fuller := index.Closest(terms, func(n, shared int) bool {
			return sizes[n] > len(terms) && found[n].Parent != u.Parent && s.repeats(u, found[n], shared, len(terms))
		})
		if fuller >= 0 {
			s.demote(u, found[fuller])
		}
		index.Add(terms)
		sizes = append(sizes, len(terms))
	}
}

// repeats reports whether a finding repeats a fuller one, which has some of its terms.
func (s *Sorting) repeats(u, fuller *segment.Unit, shared, terms int) bool {
	const fewest, inRecap, elsewhere = 3, 0.6, 0.85
	c, share := s.Contexts[u.Index], float64(shared)/float64(terms)
	switch {
	case u.Shape == segment.Row && (u.ID != "" && u.ID == fuller.ID || slices.ContainsFunc(u.Cells, func(f segment.Field) bool { return f.Value == fuller.Text })):
		return true
	case c.Above&(wording.Recap|wording.Summary|wording.Decision) != 0 || c.Role == wording.Actions:
		return shared >= fewest && share >= inRecap
	}
	return shared >= fewest && share >= elsewhere && OwnSeverity(u) == ""
}

// demote makes a remark of a repeat and passes on its rank, unless that would leave a blocker with a lesser one.
func (s *Sorting) demote(repeat, fuller *segment.Unit) {
	severity := s.Severity(repeat)
	if s.Severity(fuller) == "" && severity != finding.Minor {
		s.Contexts[fuller.Index].Severity = severity
	}
	if severity != finding.Blocking || s.Severity(fuller) == finding.Blocking {
		s.Chosen[repeat.Index], s.Chance[repeat.Index] = false, 0
	}
}

// terms is the distinct words of a finding that say what it is about.
func (s *Sorting) terms(u *segment.Unit) (terms []uint32) {
	for _, part := range s.Tree.Within(u) {
		for _, w := range part.Words {
			if isTerm(w) {
				terms = append(terms, w.Hash)
			}
		}
	}
	slices.Sort(terms)
	return slices.Compact(terms)
}
