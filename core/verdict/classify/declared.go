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
	if len(u.Children) > 0 && u.IsGroup() && (u.Shape == segment.Heading || len(u.RestWords()) < least) {
		return false
	}
	said := u.Words
	for len(said) > 0 && said[:1].Only(wording.Rank|wording.Role|wording.Tag|wording.Severity) {
		said = said[1:]
	}
	isCount := len(said) > 0 && said[0].Means&wording.Number != 0 && u.ID == "" && !strings.Contains(u.Text, "§")
	return (len(said) >= least || len(u.Children) > 0) && !isCount && !segment.SaysNone(said) && !u.SaysNone() && progress(u)&(wording.Resolved|wording.Tick) == 0
}

// keepDeclared promotes what the reviewer has declared a finding, whatever the weights
// make of it: a marked blocker, an entry under a heading of faults, or one that is still open.
func (s *Sorting) keepDeclared() {
	const sentence = 9                  // words; a longer heading says something itself
	isEmpty := map[*segment.Unit]bool{} // before any promotion
	for i, u := range s.Tree.Units {
		if len(u.Children) > 0 {
			isEmpty[u] = !s.holdsFinding(u)
		}
		switch {
		case s.Holder(u) != nil:
		case IsMarkedBlocker(u) && !isLegend(sectionOf(u)):
			if !s.holdsFinding(u) {
				s.Promote(u)
			} else if len(u.Words) > sentence {
				s.Alone[u] = true
			}
		case !s.Taken[i] && (s.isEntry(u, isEmpty[sectionOf(u)]) || s.isStillOpen(u) || s.isRanked(u) || s.isNumberedIssue(u)) && !s.holdsFinding(u):
			s.Promote(u)
		}
	}
}

func (s *Sorting) holdsFinding(u *segment.Unit) bool {
	return slices.Contains(s.Chosen[u.Index:u.Last+1], true)
}

// isEntry reports whether a unit is an open entry directly under a heading that names nothing but
// blockers, or other faults or suggestions of which the weights found none.
func (s *Sorting) isEntry(u *segment.Unit, isEmpty bool) bool {
	const settled = wording.Resolved | wording.Tick
	c, parent := s.Contexts[u.Index], sectionOf(u)
	isBlocking := c.Severity == finding.Blocking && RoleOf(parent.Name()) != 0
	if c.Role&(wording.Issues|wording.Advice|wording.Actions) == 0 || !isBlocking && !isEmpty || c.marked || !parent.IsGroup() || parent.IsField() {
		return false
	}
	if c.Above&(wording.Earlier|wording.Resolved|wording.Checks|wording.Recap) != 0 || parent.SaysNone() || parent.Words.Has(wording.Good) {
		return false
	}
	if u.Outdated || !CanBeFinding(u) || u.Box == segment.Ticked || u.IsGroup() || u.SaysNone() || progress(u)&settled != 0 {
		return false
	}
	first := parent.Children[0]
	switch u.Shape {
	case segment.Item:
		return (!first.SaysNone() || first.Shape == segment.Item) && (isBlocking || !u.Words.Head(len(u.HeadWords)+3).Has(wording.Good))
	case segment.Row:
		return isBlocking && u.ID != ""
	case segment.Heading:
		return (u.ID != "" || isBlocking && !u.IsField()) && !u.Words.Has(wording.Good) && len(u.Children) > 0 && !u.Children[0].SaysNone()
	}
	// Prose beside other entries introduces them.
	isTitled := u.Bold && !u.IsField() && !first.SaysNone() && len(u.RestWords()) > 5 && !u.HeadWords.Has(wording.Role|wording.Meta)
	return isBlocking && (isTitled || isEmpty && u == first && parent.Last <= u.Index+1)
}

// sectionOf is the unit that u is under, or that its table is.
func sectionOf(u *segment.Unit) *segment.Unit {
	if u.Shape == segment.Row {
		return u.Parent.Parent
	}
	return u.Parent
}

// isRanked reports whether a unit is open, has a severity or a tag of its own, and is not ruled out by the weights.
func (s *Sorting) isRanked(u *segment.Unit) bool {
	const faint, fewest = 0.03, 6
	chance := s.Chance[u.Index]
	if u.Shape != segment.Item && u.Shape != segment.Row && s.Contexts[u.Index].Role&(wording.Summary|wording.Decision) != 0 {
		return false // prose there counts or weighs the findings
	}
	isMarked := chance > faint && !u.IsField() && (OwnSeverity(u) != "" || chance > Unsure && titleSeverity(u) != "") && !u.IsGroup()
	isTagged := chance > Unsure && u.Shape == segment.Titled && u.Bold && u.HeadWords.Has(wording.Tag)
	return (isMarked || isTagged) && len(u.Words) > fewest &&
		!u.Outdated && u.Box != segment.Ticked && !isLegend(sectionOf(u)) && !u.SaysNone() && progress(u)&(wording.Resolved|wording.Tick) == 0
}

// isNumberedIssue reports whether a unit is an open one with a heading such as "Issue 5: Wording".
func (s *Sorting) isNumberedIssue(u *segment.Unit) bool {
	const issue = wording.Tag | wording.Detail
	return u.Shape == segment.Heading && u.ID != "" && u.Words[0].Means&issue == issue && len(u.Children) > 0 && !u.IsGroup() && !u.Outdated &&
		s.Contexts[u.Index].Above&(wording.Earlier|wording.Praise|wording.Recap|wording.Answers) == 0 && !isSettled(u)
}

// isStillOpen reports whether a unit is an earlier round's finding of which the reviewer says that it stands.
func (s *Sorting) isStillOpen(u *segment.Unit) bool {
	isEntry := u.Shape == segment.Item || u.Shape == segment.Row || u.ID != ""
	return isEntry && !u.Outdated && s.Contexts[u.Index].Role == wording.Earlier && progress(u) == wording.Open && u.Words.Affirmed()&(wording.Resolved|wording.Tick) == 0
}

// isLegend reports whether a section explains the severities.
func isLegend(u *segment.Unit) bool {
	return u.Name().Has(wording.Severity) && u.Name().Has(wording.Checks)
}
