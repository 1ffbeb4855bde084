package verdict

import (
	"cmp"
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// noteDoubts looks for a retraction, a condition, or word that no review was made.
func (p page) noteDoubts(u *segment.Unit, decides bool) {
	c := p.Contexts[u.Index]
	if p.doubt != "" || u.Box == segment.Unticked || u.Shape == segment.Row || c.Role == wording.Earlier {
		return
	}
	if u.Head != "" && !u.SaysNone && isPlaceholder(u.Rest) {
		p.doubt = fmt.Sprintf("it is a template that was not filled in: %q", text.Clip(u.Text, 80))
		return
	}
	isDetail := p.Holder(u.Parent) != nil && c.Role&wording.Points != 0 && u.Index < len(p.Tree.Units)-1 // the last words may be on the whole
	isProse := u.Shape != segment.Item && u.Shape != segment.Heading && !isDetail
	if !isProse && c.Role&(wording.Decision|wording.Verdict) == 0 && u.Parent.Shape != segment.Root {
		return
	}
	for sentence := range u.Words.Parts(wording.Sentence) {
		rulings, why := sentence.Rulings(), ""
		decided := len(p.statements) > 0 && !decides || decides && sentence[0] != u.Words[0]
		hesitates := len(sentence) > 1 && sentence[1].Pause != wording.NoPause && strings.EqualFold(sentence[0].Of(u.Text), "wait")
		said := quoted(u, sentence)
		switch {
		case rulings.Has(wording.Unread):
			p.obstacle = cmp.Or(p.obstacle, fmt.Sprintf("it says that no review was made: %q", said))
		case (decided || decides) && (hesitates || rulings.Has(wording.Retraction)):
			why = "it takes its decision back"
		case (c.Role == 0 || c.Role == wording.Decision) && decided && ruleProse(u.Text, sentence) == finding.Revise && c.Severity != finding.Minor:
			why = "it approves, yet asks for something first"
		}
		if why != "" {
			p.doubt = fmt.Sprintf("%s: %q", why, said)
			return
		}
	}
}

// quoted is the start of one of a unit's sentences, for a warning.
func quoted(u *segment.Unit, sentence wording.Words) string {
	return text.Clip(u.Text[sentence[0].Start:sentence[len(sentence)-1].End], 80)
}

// isPlaceholder reports whether a field's value is a form's, such as "{{summary}}" or "[Describe the risks]".
func isPlaceholder(value string) bool {
	isLink := strings.ContainsAny(value, "/@")
	isBracketed := strings.HasPrefix(value, "[") && strings.Index(value, "]") == len(value)-1 && strings.Count(value, " ") > 2 && !strings.ContainsAny(value, `".,0123456789`)
	return value == "TODO" || strings.HasPrefix(value, "{{") && strings.HasSuffix(value, "}}") ||
		!isLink && (isBracketed || strings.HasPrefix(value, "<") && strings.HasSuffix(value, ">"))
}

// isCutOff reports whether a text stops in the middle of a sentence, or at a heading of findings.
func isCutOff(tree *segment.Tree, last *segment.Unit) bool {
	if last.Shape == segment.Code {
		fenced := strings.TrimSpace(last.Extent.Of(tree.Text))
		return strings.HasPrefix(fenced, "```") && !strings.HasSuffix(fenced[3:], "```")
	}
	if len(last.Words) == 0 {
		return last.Shape == segment.Item
	}
	if last.Shape == segment.Heading || last.Shape == segment.Label {
		return last.IsGroup() && last.Words.Has(wording.Issues|wording.Blocking) && !last.SaysNone
	}
	end := last.Words[len(last.Words)-1]
	if strings.HasSuffix(last.Text, " as is") {
		return false
	}
	switch strings.ToLower(strings.TrimRight(last.Text[end.Start:], "* ")) {
	case "with", "but", "and", "or", "if", "the", "of", "to", "that", "because", "except", "once", "however", "however,", "provided", "is", "are", "for":
		return true
	}
	return (last.LeadsIn || strings.HasSuffix(last.Text, ",")) && len(last.Words) > 3
}

// noteObjection doubts an approval in words that no list of phrases has.
func (p page) noteObjection() {
	u := p.Objection(classify.Possible)
	if u == nil {
		return
	}
	why := fmt.Sprintf("it approves, yet says %q", text.Clip(text.FirstLine(u.Text), 80))
	if p.Withholds(u) > classify.Probable {
		p.objects = cmp.Or(p.objects, why)
	} else {
		p.mayObject = cmp.Or(p.mayObject, why)
	}
}
