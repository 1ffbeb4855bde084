package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// plainWords is the most words of a unit whose known phrases are taken at face value.
const plainWords = 14

// readProse looks in a unit for a retraction, a condition, a refusal, or a sign that no review was made.
func (p page) readProse(u *segment.Unit) {
	role := p.Contexts[u.Index].Role
	if u.Box == segment.Unticked || u.Shape == segment.Row || role == wording.Earlier {
		return
	}
	if u.Head != "" && !u.SaysNone && placeholderPattern().MatchString(u.Rest) {
		p.doubt = cmp.Or(p.doubt, fmt.Sprintf("it is a template that was not filled in: %q", opening(u.Text)))
	}
	isDetail := u.Shape == segment.Heading || u.Shape == segment.Item && u.Parent.Shape != segment.Root && role != wording.Decision && u.Index < len(p.Tree.Units)-1
	for sentence := range u.Words.Parts(wording.Sentence) {
		rulings, said := sentence.Rulings(), opening(u.Text[sentence[0].Start:sentence[len(sentence)-1].End])
		comesFirst := rulings.Affirmed()&wording.First != 0 && !rulings.Has(wording.Optional) && sentence.Affirmed()&wording.Blocking != 0
		if comesFirst && p.objection == 0 {
			p.objection, p.against = probable, yetSays(said) // "It must be hashed before release", wherever that stands
		}
		hesitates := strings.HasPrefix(strings.ToLower(said), "wait,")
		switch {
		case isDetail:
		case rulings.Has(wording.Unread):
			p.doubt = cmp.Or(p.doubt, fmt.Sprintf("it says that no review was made: %q", said))
		case len(p.statements) > 0 && (hesitates || rulings.Has(wording.Retraction)):
			p.doubt = cmp.Or(p.doubt, fmt.Sprintf("it takes its decision back: %q", said))
		case len(u.Words) > plainWords || u.Head != "" && u.Parent.Shape != segment.Root || sentence.Has(wording.Earlier):
		case comesFirst || refuses(said, sentence, rulings):
			p.refusal = said
		}
	}
}

// refuses reports whether a sentence sets a condition, denies that the draft is ready, or rejects it.
func refuses(said string, labels, rulings wording.Words) bool {
	opensWithCondition := len(rulings) > 1 && rulings[0].Means&wording.Condition != 0 && rulings[1].Inside && !strings.EqualFold(text.Clip(said, 5), "with ")
	isConditional := rulings.Opening()&wording.Approve != 0 && rulings.Has(wording.Condition)
	isOnDraft := labels.Has(wording.Subject) && (rulings.Has(wording.Approve) && rulings.Affirmed()&wording.Approve == 0 || rulings.Affirmed()&wording.Reject != 0 && !labels.Has(wording.Negation))
	return opensWithCondition || (isConditional || isOnDraft || labels.Has(wording.Verdict) || len(labels) <= 2 && rulings.Has(wording.Reject)) && isRefusal(rule(said).status)
}

// seemsToApprove asks the classifier what the review's words come to. Without a known word of approval it must be sure.
func (p page) seemsToApprove() bool {
	const brief = 200 // bytes; a shorter text gives it little to go on, so plain prose must approve the whole draft
	saysYes := func(u *segment.Unit) bool {
		return u.Words.Rulings().Affirmed()&(wording.Approve|wording.Condition) == wording.Approve
	}
	opensClause := func(w wording.Word) bool {
		return w.Means&wording.Approve != 0 && (w.Pause != wording.NoPause || w.Start <= len("We "))
	}
	isPlainYes := func(u *segment.Unit) bool {
		isOwn := u.Words.Has(wording.Subject|wording.Verdict) || slices.ContainsFunc(u.Words.Rulings(), opensClause) // not "QA has approved the tests"
		return u.Shape == segment.Paragraph && u.Head == "" && saysYes(u) && isOwn && p.isOnWhole(u) && !p.isQuoted(u)
	}
	u, chance := p.Likeliest(classify.Approves, classify.CanBeFinding)
	if chance <= probable || p.isQuoted(u) {
		return false
	}
	isBacked := chance > sure || saysYes(u) || slices.ContainsFunc(p.statements, approvesPlainly)
	return len(p.Tree.Text) >= brief && isBacked || slices.ContainsFunc(p.Tree.Units, isPlainYes)
}

// saysMore reports whether a unit is more than a short heading, a word of approval, an earlier verdict, or a choice that was not ticked.
func saysMore(u *segment.Unit) bool {
	isChoice := u.Box == segment.Unticked && u.Words.Head(plainWords).Rulings().Opening()&wording.Ruling != 0
	return !isChoice && (len(u.Words) > 4 || u.Shape != segment.Heading && rule(u.Text).status != finding.Approved && !u.HeadWords.Has(wording.Earlier))
}

// placeholderPattern matches the value of a field in a form, such as "{{summary}}" or "[Describe the risks]".
var placeholderPattern = text.Pattern(`^(?:TODO|\{\{.*\}\}|<[^/@]*>|\[(?:[^\]".,\d/@ ]+ ){3,}[^\]".,\d/@]*\])$`)

// isCutOff reports whether a text stops in the middle of a sentence, or at a heading of findings.
func isCutOff(tree *segment.Tree, last *segment.Unit) bool {
	switch {
	case last.Shape == segment.Code:
		fenced := strings.TrimSpace(last.Extent.Of(tree.Text))
		return strings.HasPrefix(fenced, "```") && !strings.HasSuffix(fenced[3:], "```")
	case len(last.Words) == 0:
		return last.Shape == segment.Item
	case last.Shape == segment.Heading, last.Shape == segment.Label:
		return last.IsGroup && last.Words.Has(wording.Issues|wording.Blocking) && !last.SaysNone
	}
	const unfinished = "with but and or if the of to that because except once however however, provided is are for my an" // no sentence ends so
	end := strings.ToLower(strings.TrimRight(last.Text[last.Words[len(last.Words)-1].Start:], "* "))
	return text.OneOf(end, unfinished) && !strings.HasSuffix(last.Text, " as is") || (last.LeadsIn || strings.HasSuffix(end, ",")) && len(last.Words) > 3
}
