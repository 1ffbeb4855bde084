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

// OwnSeverity is the severity that a unit is given by a field or by the marks that open it.
func OwnSeverity(u *segment.Unit) finding.Severity {
	for _, cell := range u.Cells {
		switch {
		case cell.Means&wording.Severity != 0:
			return segment.SeverityOf(wording.Scan(text.Clip(cell.Value, 80)))
		case cell.Means&wording.State != 0 && wording.Scan(text.Clip(cell.Value, 80)).Only(wording.Blocking),
			cell.Means&wording.Blocking != 0 && len(cell.Value) < 10 && wording.Scan(cell.Value).Rulings().Has(wording.Good): // "Blocking?" says yes
			return finding.Blocking
		}
	}
	first := u.Children[:min(len(u.Children), 8)]
	if len(first) > 0 && first[0].Shape == segment.Header {
		first = first[0].Children[:min(len(first[0].Children), 8)] // a table of its fields
	}
	if own := labelledSeverity(u); own != "" {
		return own
	}
	hasOne := func(part *segment.Unit) bool { return part.Head != "" && part.ID == "" && labelledSeverity(part) != "" }
	if at := slices.IndexFunc(first, hasOne); at >= 0 && !u.IsTitle && !slices.ContainsFunc(first[at+1:], hasOne) {
		return labelledSeverity(first[at])
	}
	if u.Tag&wording.Rank != 0 && !u.HeadWords.Has(wording.Remedy) {
		return segment.SeverityOf(u.Words.Head(12))
	}
	return ""
}

// labelledSeverity is the value of a field such as "Severity: high", which may share its line with others.
func labelledSeverity(u *segment.Unit) finding.Severity {
	w := u.Words.Head(16)
	for i := 1; i < len(w) && u.Shape != segment.Header; i++ {
		if w[i-1].Means&wording.Severity != 0 && (i == len(u.HeadWords) && u.IsField || w[i].Pause == wording.Clause && (i == 1 || w[i-1].Pause != wording.NoPause)) {
			return segment.SeverityOf(w[i:].Head(4))
		}
	}
	return ""
}

// Severity is how the reviewer ranks a unit, or "". Prose can make a blocker of it, and never less than its marks do.
func (s *Sorting) Severity(u *segment.Unit) finding.Severity {
	marked, needed := s.markedSeverity(u), 0.9
	if marked == "" {
		needed = 0.5
	}
	if marked == "" && SpeaksOfBlocker(u.Words) || Probability(s.odds[u.Index][Blocks])*min(1, 2*s.Chance[u.Index]) > needed {
		return finding.Blocking
	}
	return marked
}

// markedSeverity is the rank that a unit's marks or its place give it, or "". Its own marks outrank its heading. A heading of
// the second rank outranks a word in its title, where many a lesser issue is called "critical".
func (s *Sorting) markedSeverity(u *segment.Unit) finding.Severity {
	own, c := OwnSeverity(u), s.Contexts[u.Index]
	callsItABlocker := func(part *segment.Unit) bool {
		return IsMarkedBlocker(part) || len(part.Words) <= 6 && SpeaksOfBlocker(part.Words)
	}
	if slices.ContainsFunc(s.Tree.Within(u)[1:], callsItABlocker) {
		return finding.Blocking
	}
	inTitle := titleSeverity(u)
	if c.Severity == finding.High || c.Severity == finding.Minor && inTitle != finding.Blocking {
		return cmp.Or(own, c.Severity)
	}
	return cmp.Or(own, inTitle, c.Severity, s.indexed[u.ID])
}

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
		if clause.Only(wording.Rank|wording.Tag|wording.Role) && clause.Has(wording.Rank) && (len(clause) == 1 || !clause[len(clause)-1:].Has(wording.Symbol)) {
			return segment.SeverityOf(clause)
		}
	}
	for i, word := range w.Head(4) {
		said := word.Of(u.Text)
		isShouted := word.Means&wording.Ask == 0 && word.Pause != wording.NoPause && len(said) > 2 && said == strings.ToUpper(said) // "[R1] BLOCKER in step 2"
		if word.Means&wording.Rank != 0 && (isShouted || i < 2 && w.Head(2).Has(wording.Symbol) || i == 0 && word.Means&wording.Blocking != 0 && u.Head != "") {
			return segment.SeverityOf(w[i:].Head(2))
		}
	}
	if last := w[max(0, len(w)-1):]; u.Shape == segment.Heading && last.Has(wording.Symbol) && last.Has(wording.Blocking) {
		return finding.Blocking
	}
	return ""
}
