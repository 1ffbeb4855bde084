package verdict

import (
	"cmp"
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// noteDoubts looks for a retraction, a condition, or word that no review was made.
func (p page) noteDoubts(u *segment.Unit, decides bool) {
	c := p.Contexts[u.Index]
	if p.doubt != "" || u.Box == segment.Unticked || u.Shape == segment.Row || c.Role == wording.Earlier {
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
		said := text.Clip(text.Span{Start: sentence[0].Start, End: sentence[len(sentence)-1].End}.Of(u.Text), 80)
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

// isCutOff reports whether a text stops in the middle of a sentence, or at a heading of findings.
func isCutOff(tree *segment.Tree, last *segment.Unit) bool {
	if last.Shape == segment.Code {
		fenced := strings.TrimSpace(last.Extent.Of(tree.Text))
		return strings.HasPrefix(fenced, "```") && !strings.HasSuffix(fenced[3:], "```")
	}
	if len(last.Words) == 0 {
		return false
	}
	if last.Shape == segment.Heading || last.Shape == segment.Label {
		return last.IsGroup() && last.Words.Has(wording.Issues|wording.Blocking) && !last.SaysNone
	}
	end := last.Words[len(last.Words)-1]
	switch strings.ToLower(strings.TrimRight(last.Text[end.Start:], "* ")) {
	case "with", "but", "and", "or", "if", "the", "of", "to", "that", "because", "except", "once", "however", "however,", "provided", "is", "are", "for":
		return true
	}
	return strings.HasSuffix(last.Text, ",") && len(last.Words) > 3
}
