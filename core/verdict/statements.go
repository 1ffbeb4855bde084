package verdict

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// readStatements collects what the review decides, and any sign that an approval does not stand.
func (p page) readStatements() {
	unticked := false
	for _, u := range p.Tree.Units {
		if u.Outdated || u.Shape == segment.Code || u.Shape == segment.Aside || p.Taken[u.Index] && p.answers[u].Text != "" {
			continue
		}
		p.isReview = p.isReview || u.Shape == segment.Heading && u.Words.Has(wording.Subject|wording.Points)
		s := p.statementOf(u)
		switch {
		case s.status == "":
		case u.Box == segment.Unticked:
			unticked = true
		case !p.isQuoted(u):
			s.text = opening(u.Text)
			p.statements = append(p.statements, s)
		}
		p.readProse(u)
	}
	if unticked && !slices.ContainsFunc(p.statements, func(s statement) bool { return s.onWhole }) {
		p.doubt = cmp.Or(p.doubt, "none of its decision boxes is ticked")
	}
	if last := len(p.Tree.Units) - 1; last >= 0 && isCutOff(p.Tree, p.Tree.Units[last]) {
		p.doubt = cmp.Or(p.doubt, "it seems to be cut off")
	}
	if u, chance := p.Likeliest(classify.Withholds, saysMore); chance > p.objection {
		p.objection, p.against = chance, yetSays(u.Text)
	}
}

// statementOf reads a box, a field such as "Verdict: X", what opens a section of that name, or a bare word of decision.
func (p page) statementOf(u *segment.Unit) (s statement) {
	label, value := labelled(u)
	role, section := p.Contexts[u.Index].Role, u.Parent.Name
	isBare := bareRuling(u.Words)
	isDecisive := isBare && u.Words.Head(4).Rulings().Opening()&wording.Pass == 0
	underDecision := section.First(wording.Clause).Only(wording.Decision|wording.Summary) && section.Has(wording.Decision)
	switch {
	case u.Box != "" && (underDecision || isDecisive && role == 0 || len(u.Parent.Children) <= 6 && slices.ContainsFunc(u.Parent.Children, asksForChanges)):
		return statement{ruling: ruling{status: rule(u.Text).status}, onWhole: true}
	case u.Box != "", label.Has(wording.Earlier):
	case value != "" && (label.Only(wording.Decision|wording.Round) || u.Shape == segment.Heading && label.Has(wording.Verdict)):
		s.ruling, s.isVerdict = rule(value), label.Has(wording.Verdict)
		if s.weak && wording.Scan(value).Opening()&wording.Number != 0 {
			return statement{} // a count, such as "3/5 passed"
		}
		// No tool calls its status a verdict, a decision or a recommendation.
		s.weak = s.weak && (!label.Has(wording.Verdict|wording.Remedy) && !strings.EqualFold(u.Head, "decision") || !p.isOnWhole(u))
		if s.isVerdict {
			s.status = cmp.Or(s.status, finding.Unknown)
		}
		s.isVerdict = s.isVerdict || isRefusal(s.status) && len(u.Words) <= 4 // "Status: BLOCKED"
	case isAskedIfReady(label) && strings.ContainsAny(text.Clip(strings.TrimLeft(value, "* "), 1), "?:") && answerToReady(value) != "":
		s.status = answerToReady(value)
	case u.Shape == segment.Heading && len(u.Children) > 0 && strings.HasSuffix(u.Text, "?") && isAskedIfReady(u.Words):
		s.status = answerToReady(u.Children[0].Text)
	case u.IsTitle && bareRuling(wording.Scan(value)) && len(wording.Scan(value)) < 5 && !rule(value).weak:
		s.ruling = rule(value)
	case u.Head != "" && u.RestWords().Only(wording.Number|wording.Nothing): // "Revision: 3", "Concerns: none"
	case underDecision && (isBare || u == u.Parent.Children[0] && u.Shape != segment.Item && u.Words.Head(8).Rulings().Head(3).Has(wording.Ruling)):
		s.ruling = rule(u.Text)
		s.weak = s.weak && !section.Has(wording.Verdict)
	case isDecisive && u.Shape != segment.Item && u.Shape != segment.Row && !u.Words.Head(2).Has(wording.Issues) && !u.IsGroup:
		s.ruling = rule(u.Text)
	}
	if s.status == "" || s.status == finding.Approved && !s.isVerdict && p.IsInFinding(u) {
		return statement{}
	}
	// A weak word may be about the list above it, or about the YAML key that it is indented under.
	isOnLess := s.weak && (role&wording.Points != 0 || strings.HasSuffix(p.Tree.Text[:u.Own.Start], "  "))
	s.onWhole, s.closes = !isOnLess && p.isOnWhole(u) || label.Has(wording.Whole), label.Has(wording.Whole) || section.Has(wording.Whole)
	return s
}

// asksForChanges reports whether a unit is a box such as "Needs another pass".
func asksForChanges(u *segment.Unit) bool {
	return u.Box != "" && len(u.Words) <= 6 && u.Words.Rulings().Opening()&wording.Revise != 0
}

// labelled splits a unit into the words of its label and its value.
func labelled(u *segment.Unit) (wording.Words, string) {
	if u.Shape == segment.Row && u.Head != "" && !u.Parent.Words.Has(wording.Checks) {
		return u.HeadWords, u.Rest
	}
	if u.HeadWords.Has(wording.Verdict) && u.HeadWords.Only(wording.Decision|wording.Round) && u.Rest != "" {
		return u.HeadWords.First(wording.Clause), u.Rest // "Verdict (round 2):"
	}
	for i, w := range u.Words.Head(8) {
		if i > 0 && (w.Pause != wording.NoPause || i == len(u.HeadWords)) && u.Words[i-1].Means&wording.Symbol == 0 {
			gap := u.Text[u.Words[i-1].End:w.Start]
			if strings.ContainsAny(gap, ":：?—–-*") {
				return u.Words[:i], u.Text[u.Words[i-1].End:]
			}
			break
		}
	}
	return nil, ""
}

// bareRuling reports whether the first clause is a word of decision and little else.
func bareRuling(w wording.Words) bool {
	clause := w.Head(12).First(wording.Clause).Rulings()
	const around = wording.Negation | wording.Optional | wording.Condition
	return clause.Only(wording.Ruling|around) && clause.Has(wording.Ruling) && clause.Opening()&(wording.Ruling|wording.Negation) != 0
}

func isAskedIfReady(label wording.Words) bool {
	return label.Rulings().Opening()&wording.Approve != 0 && len(label) <= 4
}

func answerToReady(value string) finding.Status {
	answer := wording.Scan(value).Rulings()
	switch opening := answer.Opening(); {
	case opening&(wording.Negation|wording.Condition) != 0:
		return finding.Revise
	case opening&wording.Good != 0:
		return qualify(value, answer, 0)
	}
	return ""
}

// isOnWhole reports whether a unit stands where a review speaks of the whole draft.
func (p page) isOnWhole(u *segment.Unit) bool {
	for above := range u.Ancestors() {
		if above.Name.Has(wording.Round) && above.Last == u.Last && u.HeadWords.Has(wording.Verdict) {
			return true // it closes a round
		}
	}
	for above := range u.Ancestors() {
		name := above.Name
		switch {
		case above.Shape == segment.Header, above.IsTitle:
		case (u.HeadWords.Has(wording.Verdict) || u.Parent == above && p.closes(u)) && above.IsGroup && classify.RoleOf(name)&wording.Points != 0:
		case name.Has(wording.Earlier):
			return false
		case name.Has(wording.Whole | wording.Verdict | wording.Round | wording.Sequel):
			return true
		case name.Has(wording.Subject) && above.ID == "" && 2*above.Extent.Len() > len(p.Tree.Text) && len(above.Children) > 2: // it is most of the review
		case classify.RoleOf(name)&(wording.Decision|wording.Summary|wording.Recap) == 0 && !name.Only(wording.Glue|wording.Meta|wording.Reviewer):
			return false
		}
	}
	return true
}

// closes reports whether a unit ends the review, and is no entry of a list or one of several fields with its label.
func (p page) closes(u *segment.Unit) bool {
	isTwin := func(other *segment.Unit) bool { return other != u && other.Head == u.Head }
	return u.Index == len(p.Tree.Units)-1 && u.Shape != segment.Item && u.Parent.Children[0] != u && !slices.ContainsFunc(p.Tree.Within(u.Parent), isTwin)
}

// isQuoted reports whether a unit shows a decision that is not the reviewer's own.
func (p page) isQuoted(u *segment.Unit) bool {
	if strings.HasPrefix(u.Text, "~~") && struckPattern().FindString(u.Text) == u.Text || u.Outdated || p.Tree.Quoted.Overlaps(u.Own) {
		return true
	}
	above := p.Tree.Units[max(0, u.Index-1)]
	if u.Shape == segment.Quote {
		return above != u && above.Shape != segment.Heading || u.Words.Has(wording.Earlier)
	}
	return p.Contexts[u.Index].Role == wording.Earlier && u.Parent.Name.Has(wording.Subject) || above != u && above.LeadsIn && showsExample(above.Text)
}
