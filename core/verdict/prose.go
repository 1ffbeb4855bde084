package verdict

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// readProse looks in a unit's sentences for a decision, a retraction, or word that no review was made.
func (p page) readProse(u *segment.Unit, decides bool) {
	c, isLast := p.Contexts[u.Index], u.Index >= len(p.Tree.Units)-2 // the last words may be on the whole
	if u.Box == segment.Unticked || u.Shape == segment.Row || u.Shape == segment.Header || c.Role == wording.Earlier {
		return
	}
	if u.Head != "" && !u.SaysNone && isPlaceholder(u.Rest) {
		p.doubt = cmp.Or(p.doubt, fmt.Sprintf("it is a template that was not filled in: %q", opening(u.Text)))
	}
	isDetail := u.Shape == segment.Item || u.Shape == segment.Heading || c.Role&wording.Points != 0 && p.Holder(u.Parent) != nil && !isLast
	mayUndo := !isDetail || c.Role == wording.Decision || u.Parent.Shape == segment.Root
	mayDecide := !decides && u.Shape != segment.Heading && u.Box == "" && (isLast || p.isOnWhole(u)) && !p.isQuoted(u)
	if !mayUndo && !mayDecide && !u.Words.Has(wording.Blocking|wording.Ask) {
		return
	}
	decided := !decides && len(p.statements) > 0
	for sentence := range u.Words.Parts(wording.Sentence) {
		rulings, said := sentence.Rulings(), opening(u.Text[sentence[0].Start:sentence[len(sentence)-1].End])
		hesitates := len(sentence) > 1 && sentence[1].Pause != wording.NoPause && strings.EqualFold(sentence[0].Of(u.Text), "wait")
		status := ruleProse(u.Text, sentence, rulings)
		if p.objection == 0 && mustComeFirst(u.Text, sentence, rulings) && sentence.Affirmed()&wording.Blocking != 0 {
			p.objection, p.against = classify.Probable, yetSays(said) // wherever that stands
		}
		switch {
		case !mayUndo:
		case rulings.Has(wording.Unread):
			p.obstacle = cmp.Or(p.obstacle, fmt.Sprintf("it says that no review was made: %q", said))
		case (decided || decides) && (hesitates || rulings.Has(wording.Retraction)):
			p.doubt = cmp.Or(p.doubt, fmt.Sprintf("it takes its decision back: %q", said))
		case decided && isRefusal(status) && c.Role&^wording.Decision == 0 && c.Severity != finding.Minor:
			p.doubt = cmp.Or(p.doubt, fmt.Sprintf("it approves, yet asks for something first: %q", said))
		}
		// An approval at the end of a list or of a finding may be of that alone.
		isOnLess := status == finding.Approved && !bareRuling(sentence) && (p.Holder(u) != nil || !p.isOnWhole(u) && !p.closes(u))
		if status != "" && mayDecide && !isOnLess {
			p.statements = append(p.statements, statement{ruling: ruling{status: status}, text: said, onWhole: status == finding.Approved, inferred: true})
		}
		decided = decided || decides
	}
}

// closes reports whether a unit is the last of the review, and no entry of a list or a section of findings.
func (p page) closes(u *segment.Unit) bool {
	return u.Index == len(p.Tree.Units)-1 && u.Shape != segment.Item && (u.Parent.Children[0] != u || p.Contexts[u.Index].Role&wording.Points == 0)
}

// weighWords asks the classifier about words that no list of phrases has. Without a known word of approval it must be sure.
func (p page) weighWords() {
	const fewest = 200 // bytes; a shorter text gives the classifier too little to go on
	if u, chance := p.Objection(); chance > p.objection {
		p.objection, p.against = chance, yetSays(u.Text)
	}
	u, chance := p.Approval()
	if chance < classify.Probable || len(p.Tree.Text) < fewest || u.Outdated || p.Contexts[u.Index].Role == wording.Earlier || p.isQuoted(u) {
		return
	}
	isSaid := u.Words.Rulings().Affirmed()&wording.Approve != 0 || slices.ContainsFunc(p.statements, func(s statement) bool { return s.status == finding.Approved && !s.weak })
	if isSaid || chance > classify.Sure {
		p.isWeighed = true
		p.statements = append(p.statements, statement{ruling: ruling{status: finding.Approved}, text: opening(u.Text), onWhole: true, inferred: true})
	}
}

// isPlaceholder reports whether a field's value is a form's, such as "{{summary}}" or "[Describe the risks]".
func isPlaceholder(value string) bool {
	isLink := strings.ContainsAny(value, "/@")
	isBracketed := strings.HasPrefix(value, "[") && strings.Index(value, "]") == len(value)-1 && strings.Count(value, " ") > 2 && !strings.ContainsAny(value, `".,0123456789`)
	return value == "TODO" || strings.HasPrefix(value, "{{") && strings.HasSuffix(value, "}}") ||
		!isLink && (isBracketed || strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">"))
}

// unfinished are the words with which no sentence ends.
var unfinished = strings.Fields("with but and or if the of to that because except once however however, provided is are for my an")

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
	end := strings.ToLower(strings.TrimRight(last.Text[last.Words[len(last.Words)-1].Start:], "* "))
	return slices.Contains(unfinished, end) && !strings.HasSuffix(last.Text, " as is") || (last.LeadsIn || strings.HasSuffix(end, ",")) && len(last.Words) > 3
}
