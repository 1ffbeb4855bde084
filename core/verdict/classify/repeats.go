package classify

import (
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// repeating is the share of a finding's words that another must hold for it to be a repeat.
const repeating = 0.6

// chooseIndexed puts each section in the place of the row that lists its title as a finding.
func (s *Sorting) chooseIndexed() {
	rows := map[string]*segment.Unit{}
	for i, u := range s.Tree.Units {
		for _, cell := range u.Cells {
			if s.Chosen[i] && strings.Count(cell.Value, " ") > 1 {
				rows[cell.Value] = u
			}
		}
	}
	for i, u := range s.Tree.Units {
		row := rows[u.Text]
		if u.Shape != segment.Heading || row == nil || u.Extent.Len() < row.Extent.Len() || !s.mayBeOne(u) {
			continue
		}
		if s.Chosen[i] || s.Holder(u) == nil && !s.holdsFinding(u) {
			s.Chosen[i] = true
			s.demote(row, u)
		}
	}
}

// demoteRepeats makes remarks of the findings in a recap that only say again what a fuller one says.
func (s *Sorting) demoteRepeats() {
	const commonest = 12 // a word in more findings tells none apart, and would make the cost quadratic
	found := s.Findings()
	if !slices.ContainsFunc(found, func(u *segment.Unit) bool { return u.Parent != found[0].Parent }) {
		return // one list does not repeat itself
	}
	shared := map[int]int{}
	terms, holders := make([][]uint32, len(found)), map[uint32][]int{}
	for n, u := range found {
		terms[n] = s.terms(u)
		for _, term := range terms[n] {
			if len(holders[term]) < commonest {
				holders[term] = append(holders[term], n)
			}
		}
	}
	for n, u := range found {
		needed := repeating
		if c := s.Contexts[u.Index]; c.Above&(wording.Recap|wording.Summary|wording.Decision) == 0 && c.Role != wording.Actions {
			needed += 0.25
			if OwnSeverity(u) != "" {
				needed = 2 // outside a recap, a finding with a rank of its own is a repeat only by its id
			}
		}
		best := -1
		clear(shared)
		for _, term := range terms[n] {
			for _, other := range holders[term] {
				shared[other]++
				if len(terms[other]) > len(terms[n]) && found[other].Parent != u.Parent && shared[other] > shared[best] {
					best = other
				}
			}
		}
		isSame := best >= 0 && u.ID != "" && u.ID == found[best].ID && u.Shape == segment.Row
		if best >= 0 && (isSame || shared[best] >= 3 && float64(shared[best]) >= needed*float64(len(terms[n]))) {
			s.demote(u, found[best])
		}
	}
}

// demote makes a remark of a repeat, unless that would leave a blocker with a lesser rank.
func (s *Sorting) demote(repeat, fuller *segment.Unit) {
	severity := s.Severity(repeat)
	if s.Severity(fuller) == "" && severity != finding.Minor {
		s.repeatedAs[fuller] = severity
	}
	if severity != finding.Blocking || s.Severity(fuller) == finding.Blocking {
		s.Chosen[repeat.Index], s.Chance[repeat.Index] = false, 0
	}
}

// terms is the distinct words of a finding that say what it is about.
func (s *Sorting) terms(u *segment.Unit) []uint32 {
	terms := make([]uint32, 0, len(u.Words))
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

func isTerm(w wording.Word) bool { return w.Means&^wording.Number == 0 && w.Len() > 2 }
