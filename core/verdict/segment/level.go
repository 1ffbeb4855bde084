package segment

import "redline/core/verdict/wording"

// A unit goes under the nearest one before it of a lower level. Headings have their own levels, from 1 to 6.
// The tree need not be exact: the classifier can join a finding to the siblings after it.
const (
	groupLevel = 7 + iota // "**Concerns**"
	titleLevel            // "**1. No timeout**"
	proseLevel
	listLevel
	rowLevel
)

// levelOfHeading puts numbered headings under an empty one of their own level, such as "Blockers", that comes just before them.
func (b *builder) levelOfHeading(u *Unit, level int) int {
	isEntry := u.ID != "" && !u.Words.Only(wording.Role|wording.Rank)
	if isEntry && b.top.Level == level && len(b.top.Children) == 0 && b.top.ID == "" && b.top.IsGroup {
		b.adopting = level
	}
	if level < b.adopting || level == b.adopting && !isEntry {
		b.adopting = 0
	}
	return min(level+min(b.adopting, 1), groupLevel-1)
}

// levelOf is the level of a piece of a paragraph.
func (b *builder) levelOf(u *Unit) int {
	switch {
	case u.isVerdict():
		// The one verdict at the end is on the whole draft, and no part of the section before it.
		b.verdicts++
		isLast := len(b.doc.Sections) == 0 || u.Own.Start > b.doc.Sections[len(b.doc.Sections)-1].Start
		isOnlyContent := b.top.Shape == Heading && len(b.top.Children) == 0
		if isLast && (b.verdicts == 1 || u.HeadWords.Has(wording.Whole)) && !isOnlyContent && u.RestWords().Rulings().Opening()&wording.Pass == 0 {
			return 2
		}
		return groupLevel
	case u.IsField:
		return proseLevel
	case u.opensSection(), u.HeadWords.First(wording.Clause).Only(wording.Summary | wording.Decision),
		u.Shape == Label && u.ID == "" && len(u.Words) <= 3 && u.Words.Has(wording.Advice|wording.Praise|wording.Questions): // "Stylistic suggestions"
		return groupLevel
	case u.Bold && u.Shape == Label, u.Tag != 0, u.ID != "" && u.Head != "":
		return titleLevel
	}
	b.closeTo(proseLevel)
	afterList := len(b.top.Children) > 0 && b.top.Children[len(b.top.Children)-1].Shape == Item
	if b.top.Level >= groupLevel && (b.top.Shape != Label || afterList && b.top.ID == "") {
		b.closeTo(b.top.Level)
	}
	return proseLevel
}

// beforeList closes the paragraphs that do not introduce the list or table after them.
func (b *builder) beforeList() {
	b.closeTo(listLevel)
	for b.top != b.floor && b.top.Level >= titleLevel && b.top.Shape != Label && !b.top.LeadsIn && (b.top.Level > titleLevel || b.top.Tag == 0 && b.top.ID == "") {
		b.top = b.top.Parent
	}
}

// opensSection reports whether a line stands for a heading such as "Concerns", or gives the verdict.
func (u *Unit) opensSection() bool {
	return u.Shape == Label && u.IsGroup && !u.IsField || u.isVerdict()
}

// isVerdict reports whether a line is labelled as a decision. "Verdict: must fix" only ranks one finding.
func (u *Unit) isVerdict() bool {
	isRank := u.RestWords().Only(wording.Rank) && !u.RestWords().Rulings().Has(wording.Ruling)
	return u.HeadWords.Has(wording.Verdict|wording.Whole) && u.HeadWords.Only(wording.Decision|wording.Whole) && !isRank
}
