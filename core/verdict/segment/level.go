package segment

import (
	"strings"
	"unicode"

	"redline/core/verdict/wording"
)

// levelOfHeading puts numbered headings under an empty one of their own level, such as "Blockers", that comes just before them.
func (b *builder) levelOfHeading(u *Unit, level int) int {
	isEntry := u.ID != "" && !u.Words.Only(wording.Role|wording.Rank)
	if isEntry && b.top.Level == level && len(b.top.Children) == 0 && b.top.ID == "" && b.top.IsGroup() {
		b.adopting = level
	}
	if level < b.adopting || level == b.adopting && !isEntry {
		b.adopting = 0
	}
	if b.adopting > 0 {
		return min(level+1, groupLevel-1)
	}
	return level
}

// levelOf is the level of a piece of a paragraph.
func (b *builder) levelOf(u *Unit) int {
	switch {
	case isVerdict(u):
		// The one verdict at the end is on the whole draft, and no part of the section before it.
		b.verdicts++
		isLast := u.Own.Start > b.lastHeading && (b.verdicts == 1 || u.HeadWords.Has(wording.Whole))
		isOnlyContent := b.top.Shape == Heading && len(b.top.Children) == 0
		if isLast && !isOnlyContent && u.RestWords().Rulings().Opening()&wording.Pass == 0 {
			return 2
		}
		return groupLevel
	case u.HeadWords.Only(wording.State) && b.isAsideInFinding():
		return titleLevel // the status is the heading's
	case b.inOpenTitle() && u.HeadWords.Only(wording.Actions|wording.Summary|wording.Field) && hasColon(u.Text, u.Head) && u.Tag == 0:
		return fieldLevel
	case u.HeadWords.Has(wording.Decision) && len(u.HeadWords) > 1 && u.HeadWords.Has(wording.Detail) && u.HeadWords.Head(2).Only(wording.Decision|wording.Detail):
		return groupLevel // "Risk assessment: low"
	case u.ID != "" && strings.EqualFold(u.Head, "id"), u.Rest != "" && strings.EqualFold(u.Head, "title") && !b.inOpenTitle():
		u.open = true // the first field of a record
		return titleLevel
	case u.IsField:
		return b.levelOfField(u)
	case u.Shape == Label && u.IsGroup(), u.Shape == Paragraph && len(u.Words) <= 5 && u.IsGroup() && !strings.HasSuffix(u.Text, "."):
		u.Shape = Label
		return groupLevel
	case u.Shape == Label && u.Bold && u.ID == "" && len(u.Words) <= 3 && u.Words.Has(wording.Advice|wording.Praise|wording.Questions) && u.Tag == 0 && !b.inOpenTitle():
		return groupLevel // "Stylistic suggestions"
	case u.Head != "" && u.HeadWords.Only(wording.Summary|wording.Decision):
		return groupLevel
	case u.Shape == Label && u.Bold, u.Tag != 0, u.ID != "" && u.Shape != Paragraph:
		u.open = !u.SaysNone
		return titleLevel
	case u.Bold && (!b.inOpenTitle() || !hasColon(u.Text, u.Head)):
		return titleLevel
	}
	b.closeTo(proseLevel)
	afterList := len(b.top.Children) > 0 && b.top.Children[len(b.top.Children)-1].Shape == Item
	switch {
	case b.top.Level == titleLevel && (!b.top.open || b.top.Shape == Quote && len(b.top.Children) > 0):
		b.closeTo(titleLevel)
	case b.top.Level >= groupLevel && b.top.ID == "" && (afterList || b.top.Level == groupLevel && b.top.Shape == Titled):
		b.closeTo(b.top.Level)
	}
	return proseLevel
}

// isVerdict reports whether a line is labelled as a decision. "Verdict: must fix" only ranks one finding.
func isVerdict(u *Unit) bool {
	isRank := u.RestWords().Only(wording.Rank) && !u.RestWords().Rulings().Has(wording.Ruling)
	return u.HeadWords.Has(wording.Verdict|wording.Whole) && u.HeadWords.Only(wording.Decision|wording.Whole) && !isRank
}

// title is the latest title, or nil.
func (b *builder) title() *Unit {
	for u := b.top; u != b.floor && u.Level >= titleLevel; u = u.Parent {
		if u.Level == titleLevel {
			return u
		}
	}
	return nil
}

// isAsideInFinding reports whether the latest title is only a labelled line, such as "Response:", under a numbered heading.
func (b *builder) isAsideInFinding() bool {
	u := b.title()
	return u != nil && (u.ID == "" || u.HeadWords.Only(wording.Rank)) && u.Parent.Shape == Heading && u.Parent.ID != ""
}

func (b *builder) inOpenTitle() bool {
	u := b.title()
	return u != nil && u.open && u.ID != ""
}

// levelOfField puts a field with what it follows. Where fields stand alone under
// a heading such as "Findings", each run of them is held by its first.
func (b *builder) levelOfField(u *Unit) int {
	b.closeTo(fieldLevel)
	holder := b.top
	isTag := func(u *Unit) bool { return u.Tag&wording.Tag != 0 && !u.Bold }
	repeats := holder.Level == titleLevel && (strings.EqualFold(holder.Head, u.Head) || isTag(u) && isTag(holder) && holder.IsField && !unicode.IsUpper(rune(u.Text[0])))
	if holder.Level == proseLevel && holder.Parent.Level == titleLevel {
		repeats = isTag(u) && isTag(holder.Parent) && !unicode.IsUpper(rune(u.Text[0]))
	}
	if holder.Level == proseLevel && holder.Parent.Shape == Heading && !holder.LeadsIn && u.Tag&wording.Tag != 0 {
		return titleLevel // "Issue:" after a paragraph is no part of that paragraph
	}
	standsAlone := holder == b.Root || holder.Level == proseLevel && holder.Parent == b.Root && !holder.LeadsIn && u.HeadWords.Has(wording.Old) || holder.Level <= groupLevel && (holder.IsGroup() || holder.IsTitle())
	if repeats || standsAlone && u.HeadWords.Has(wording.Severity|wording.Tag|wording.Old) {
		u.open = true
		return titleLevel
	}
	if u.HeadWords.Has(wording.Decision) && holder.Level > groupLevel && u.RestWords().Rulings().Opening()&wording.Ruling != 0 {
		return groupLevel
	}
	if holder.Level < groupLevel || holder.Shape == Titled && !holder.open && holder.HeadWords.Has(wording.Meta|wording.Reviewer) {
		return titleLevel
	}
	return fieldLevel
}
