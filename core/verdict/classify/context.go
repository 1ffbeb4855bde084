package classify

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// Context is what the units above one say of it.
type Context struct {
	Role     wording.Meaning  // of the nearest section that has one
	Severity finding.Severity // of the nearest section that has one
	Above    wording.Meaning  // of the names of all the sections
	marked   bool             // something above has the marks of a single finding
}

// roles are in the order in which they win when a name has several.
var roles = [...]wording.Meaning{
	wording.Answers, wording.Earlier, wording.Recap, wording.Issues, wording.Praise, wording.Questions,
	wording.Advice, wording.Actions, wording.Summary, wording.Decision, wording.Checks,
}

// RoleOf is the one thing that a section of some name holds, or 0.
func RoleOf(name wording.Words) wording.Meaning {
	means := name.Means()
	if means&wording.Resolved != 0 && means&(wording.Open|wording.Negation) == 0 {
		means |= wording.Earlier
	}
	if !name.First(wording.Clause).Only(wording.Answers | wording.Questions | wording.Remedy) {
		means &^= wording.Answers // "Questions that need answers" holds none
	}
	for _, role := range roles {
		if means&role != 0 {
			return role
		}
	}
	if len(name) <= 6 && segment.SeverityOf(name) != "" {
		return wording.Issues
	}
	return 0
}

// Contexts is the context of each of a tree's units.
func Contexts(tree *segment.Tree) []Context {
	contexts := make([]Context, len(tree.Units))
	for _, u := range tree.Units {
		if len(u.Children) == 0 {
			continue
		}
		c, name := contexts[u.Index], u.Name()
		switch {
		case u.Shape == segment.Header:
		case u.Tag != 0 && !u.IsGroup(), u.ID != "" && len(name) > 5:
			c.marked, c.Severity = true, cmp.Or(segment.SeverityOf(u.Words.Head(3)), c.Severity)
		case !u.IsField || u.IsGroup():
			role := RoleOf(name)
			c.Role, c.Above = cmp.Or(role, c.Role), c.Above|role|name.Means()&^wording.Role
			if role&^(wording.Checks|wording.Praise) != 0 && !u.SaysNone {
				c.Severity = cmp.Or(segment.SeverityOf(name), c.Severity)
			}
		}
		if RoleOf(name) == wording.Issues && name.Rulings().Only(wording.Condition) && !u.Children[0].Words.Rulings().Has(wording.Optional) {
			c.Severity = finding.Blocking // conditions come first
		}
		// Under "Changes (if blocked)", a reviewer who begins with "None" lists asides.
		if c.Severity == finding.Blocking && name.Rulings().Has(wording.Condition) && u.Children[0].Shape != segment.Item && u.Children[0].Words.Opening()&wording.Negation != 0 {
			c.Severity = finding.Minor
		}
		for _, child := range u.Children {
			contexts[child.Index] = c
		}
	}
	return contexts
}

// OwnSeverity is the severity that a unit is given by a field or by the marks that open it.
func OwnSeverity(u *segment.Unit) finding.Severity {
	last := u.Words[max(0, len(u.Words)-1):]
	if u.Shape == segment.Heading && last.Has(wording.Good) && last[0].Pause != wording.NoPause && u.Tag&wording.Rank != 0 {
		return finding.Minor // in "P0: Drop the cache - agreed", the rank is the draft's own
	}
	for _, cell := range u.Cells {
		switch {
		case u.Shape != segment.Row:
		case cell.Means&wording.Severity != 0:
			return segment.SeverityOf(wording.Scan(text.Clip(cell.Value, 80)))
		case cell.Means&wording.State != 0 && wording.Scan(text.Clip(cell.Value, 80)).Only(wording.Blocking):
			return finding.Blocking
		case cell.Means&wording.Blocking != 0 && len(cell.Value) < 10 && wording.Scan(cell.Value).Rulings().Has(wording.Good):
			return finding.Blocking // a column "Blocking?" says yes
		}
	}
	first := u.Children[:min(len(u.Children), 8)]
	if at := slices.IndexFunc(first, isSeverityField); at >= 0 && !u.IsTitle() && !slices.ContainsFunc(first[at+1:], isSeverityField) {
		return segment.SeverityOf(first[at].RestWords().Head(4))
	}
	if u.Tag&wording.Rank != 0 && !u.HeadWords.Has(wording.Remedy) {
		return segment.SeverityOf(u.Words.Head(12))
	}
	if isSeverityField(u) {
		return segment.SeverityOf(u.RestWords().Head(4))
	}
	return ""
}

func isSeverityField(u *segment.Unit) bool { return u.HeadWords.Has(wording.Severity) && u.IsField }

// progress says whether a unit calls itself settled or still open, in its title, a field or its last words.
func progress(u *segment.Unit) wording.Meaning {
	w := u.Words
	if u.Shape != segment.Heading && len(w) >= 24 {
		w = w.Head(len(u.HeadWords) + 6)
	}
	said := w.Affirmed()
	if said&(wording.Resolved|wording.Tick) != 0 && !callsSettled(u.Words, len(w)) {
		said &^= wording.Resolved | wording.Tick
	}
	for _, cell := range u.Cells {
		if len(cell.Value) < 40 || cell.Means&wording.State != 0 {
			said |= wording.Scan(text.Clip(cell.Value, 40)).Affirmed()
		}
	}
	for _, child := range u.Children[:min(len(u.Children), 12)] {
		if child.HeadWords.Only(wording.State | wording.Resolved) {
			said |= child.Words.Head(6).Affirmed()
		}
	}
	if len(u.Text) > 2 && u.Text[:2] == "~~" {
		said |= wording.Resolved
	}
	if said&(wording.Open|wording.Cross) != 0 {
		return wording.Open
	}
	return said & (wording.Resolved | wording.Tick)
}

// callsSettled reports whether a tick or a word such as "fixed" stands as a state does, at an end of its
// clause or in a short one. In "a fixed delay" or "it is applied twice to each order" it is part of the fault.
func callsSettled(w wording.Words, most int) bool {
	const settled, short = wording.Resolved | wording.Tick, 4
	for clause := range w.Head(most + short).Parts(wording.Clause) {
		opens := clause.Opening()&wording.Tick != 0 || clause.Opening()&settled != 0 && clause.Head(2).Only(settled|wording.Good)
		ends := clause[len(clause)-1:].Has(settled) || len(clause) <= short && clause.Has(settled)
		if opens || ends && !clause.Has(wording.Fault) {
			return true
		}
	}
	return false
}

// isClosed reports whether a field for a finding's state, or the end of its heading, says that it is resolved.
func isClosed(u *segment.Unit) bool {
	stated := slices.ContainsFunc(u.Children, func(child *segment.Unit) bool {
		return child.HeadWords.Only(wording.State) && child.RestWords().Opening()&wording.Resolved != 0
	})
	last := u.Words[max(0, len(u.Words)-1):]
	stated = stated || u.Shape == segment.Heading && last.Has(wording.Resolved) && last[0].Pause != wording.NoPause
	return stated && progress(u)&wording.Resolved != 0
}

// Severity is how the reviewer ranks a unit, or "". Its own marks outrank its heading. A heading of
// the second rank outranks a word in its title, where many a lesser issue is called "critical".
func (s *Sorting) Severity(u *segment.Unit) finding.Severity {
	own, c := OwnSeverity(u), s.Contexts[u.Index]
	if slices.ContainsFunc(s.Tree.Within(u)[1:], IsMarkedBlocker) {
		return finding.Blocking
	}
	inTitle := titleSeverity(u)
	if c.Severity == finding.High || c.Severity == finding.Minor && inTitle != finding.Blocking {
		return cmp.Or(own, c.Severity)
	}
	return cmp.Or(own, inTitle, c.Severity, s.repeatedAs[u], s.indexed[u.ID], s.lettered(u))
}

// lettered is the severity of B1 (blocker) and N1 (nit) in a review that also has M1 (major) or S1 (should), and whose ids are not just A, B, C.
func (s *Sorting) lettered(u *segment.Unit) finding.Severity {
	if !s.letters['B'] || !s.letters['M'] && !s.letters['S'] || s.letters['A'] {
		return ""
	}
	return map[byte]finding.Severity{'B': finding.Blocking, 'N': finding.Minor}[letterOf(u)]
}

// letterOf is the one letter that opens a unit's id, or 0.
func letterOf(u *segment.Unit) byte {
	if len(u.ID) < 2 || u.ID[0] <= '9' || u.ID[1] > '9' {
		return 0
	}
	return u.ID[0] &^ 0x20
}

func isNoCapital(r rune) bool { return r < 'A' || r > 'Z' }

// titleSeverity is a severity that stands apart in a title, as in "No backup (critical)", or in a cell of its own.
func titleSeverity(u *segment.Unit) finding.Severity {
	w := u.Words.Head(len(u.HeadWords) + 4)
	if u.Shape == segment.Heading || u.Head == "" {
		w = u.Words.Head(200)
	}
	if u.Shape == segment.Row && slices.ContainsFunc(u.Cells, func(f segment.Field) bool { return strings.EqualFold(f.Label, "likelihood") }) {
		return "" // its "high" may be how likely it is
	}
	for clause := range w.Parts(wording.Clause) {
		if clause.Only(wording.Rank|wording.Tag|wording.Role) && clause.Has(wording.Rank) {
			return segment.SeverityOf(clause)
		}
	}
	for _, word := range w.Head(4) {
		if said := word.Of(u.Text); word.Means&wording.Rank != 0 && word.Means&wording.Ask == 0 && word.Pause != wording.NoPause && len(said) > 2 && !strings.ContainsFunc(said, isNoCapital) {
			return segment.SeverityOf(wording.Words{word}) // "[R1] BLOCKER in step 2"
		}
	}
	if opening := u.Words.Head(2); opening.Has(wording.Symbol) || u.Words.Head(1).Has(wording.Blocking) && u.Head != "" {
		return segment.SeverityOf(opening)
	}
	return ""
}
