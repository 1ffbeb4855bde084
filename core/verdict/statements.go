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

// weight is how directly a statement decides on the whole draft.
type weight int

const (
	inProse weight = iota
	onAPart
	outright
)

// statement is a place where a review decides.
type statement struct {
	ruling
	weight    weight
	closes    bool // it calls itself the final or overall decision
	isVerdict bool // it is labelled as one
	text      string
	inferred  bool // redline wrote it, and had only inferred it
}

const deciding = wording.Decision | wording.Summary | wording.Recap

// readStatements collects what the review decides, and any sign that an approval does not stand.
func (p page) readStatements() {
	unticked, ticked, first := false, false, len(p.statements)
	for _, u := range p.Tree.Units {
		if u.Outdated || u.Shape == segment.Code || u.Shape == segment.Aside || p.Taken[u.Index] && p.answers[u].Text != "" {
			continue
		}
		s, isBox := p.statementOf(u)
		p.noteDoubts(u, s.status != "")
		switch {
		case isBox && u.Box == segment.Unticked:
			unticked = true
		case p.isQuoted(u):
		case s.status != "":
			s.text, ticked = text.Clip(text.FirstLine(u.Text), 80), ticked || isBox
			p.statements = append(p.statements, s)
			if s.weak && s.weight == onAPart {
				p.readProse(u) // "Outcome: PASS. The plan is ready."
			}
		default:
			p.readProse(u)
		}
	}
	if unticked && !ticked && !slices.ContainsFunc(p.statements[first:], isClear) {
		p.doubt = cmp.Or(p.doubt, "none of its decision boxes is ticked")
	}
	if last := len(p.Tree.Units) - 1; last >= 0 && isCutOff(p.Tree, p.Tree.Units[last]) {
		p.doubt = cmp.Or(p.doubt, "it seems to be cut off")
	}
}

// statementOf reads a ticked box, a field such as "Verdict: X", what opens a section of that name, or a bare word of decision.
func (p page) statementOf(u *segment.Unit) (s statement, isBox bool) {
	label, value := labelled(u)
	isBare := bareRuling(u.Words)
	underDecision := u.Parent.Name().First(wording.Clause).Only(wording.Decision|wording.Summary) && u.Parent.Name().Has(wording.Decision)
	switch {
	case u.Box != "":
		if !underDecision && !isAmongChoices(u) && (!isBare || u.Words.Rulings().Opening()&wording.Pass != 0 || p.Contexts[u.Index].Role != 0) {
			return s, false
		}
		s.ruling, s.weight = rule(u.Text), outright
		s.weak = false
		return s, s.status != ""
	case label.Has(wording.Earlier):
		return s, false
	case label.Only(wording.Decision|wording.Round) && value != "", u.Shape == segment.Heading && label.Has(wording.Verdict) && value != "":
		s.ruling = rule(value)
		if s.status == finding.Approved && wording.Scan(value).Opening()&wording.Number != 0 && s.weak {
			if strings.Contains(value, "(100%)") && label.Has(wording.Whole) && p.isReview {
				return statement{ruling: ruling{status: finding.Approved}, weight: inProse}, false
			}
			return statement{}, false // a count, such as "3/5 passed"
		}
		isJudged := strings.EqualFold(u.Head, "decision") || label.Has(wording.Remedy) // no tool calls its status that, or a recommendation
		s.weak = s.weak && (!isJudged || !p.isOnWhole(u))
		if label.Has(wording.Verdict) {
			s.status, s.weak, s.isVerdict = cmp.Or(s.status, finding.Unknown), s.weak && !p.isOnWhole(u), true
		}
	case isAskedIfReady(label) && isYesOrNo(value):
		s.status = answerToReady(value)
	case u.Shape == segment.Heading && len(u.Children) > 0 && isAskedIfReady(u.Words) && strings.HasSuffix(u.Text, "?"):
		s.status = answerToReady(u.Children[0].Text)
	case u.IsTitle() && value != "" && bareRuling(wording.Scan(value)) && len(wording.Scan(value)) < 5:
		s.ruling = rule(value)
		if s.weak {
			return statement{}, false
		}
	case u.Head != "" && u.RestWords().Only(wording.Number|wording.Nothing): // "Revision: 3", "Concerns: none"
	case underDecision && (isBare || u == u.Parent.Children[0] && u.Shape != segment.Item && u.Words.Head(8).Rulings().Head(3).Has(wording.Ruling)):
		s.ruling = rule(u.Text)
		s.weak = s.weak && !u.Parent.Name().Has(wording.Verdict)
	case isBare && u.Shape != segment.Item && u.Shape != segment.Row && !u.Words.Head(2).Has(wording.Issues) && !u.IsGroup() && u.Words.Rulings().Opening()&wording.Pass == 0:
		s.ruling = rule(u.Text)
	}
	s.weight, s.closes = onAPart, label.Has(wording.Whole) || u.Parent.Name().Has(wording.Whole)
	// A weak word may be about the list above it, or about the YAML key that it is indented under.
	isOnLess := s.weak && (p.Contexts[u.Index].Role&wording.Points != 0 || strings.HasSuffix(p.Tree.Text[:u.Own.Start], "  "))
	if !isOnLess && p.isOnWhole(u) || label.Has(wording.Whole) {
		s.weight = outright
	}
	if p.Holder(u) != nil && !label.Has(wording.Verdict) && s.status == finding.Approved {
		return statement{}, false
	}
	return s, false
}

// isAmongChoices reports whether a box is one of a few, of which another asks for changes.
func isAmongChoices(u *segment.Unit) bool {
	const most = 6
	return len(u.Parent.Children) <= most && slices.ContainsFunc(u.Parent.Children, func(other *segment.Unit) bool {
		return other.Box != "" && len(other.Words) <= most && other.Words.Rulings().Opening()&wording.Revise != 0
	})
}

// labelled splits a unit into the words of its label and its value.
func labelled(u *segment.Unit) (wording.Words, string) {
	if len(u.Cells) == 2 && u.Shape == segment.Row && !u.Parent.Words.Has(wording.Checks) {
		return wording.Scan(u.Cells[0].Value), u.Cells[1].Value
	}
	for _, cell := range u.Cells {
		if label := wording.Scan(cell.Label); u.Shape == segment.Row && label.Only(wording.Verdict) && wording.Scan(u.Parent.Cells[0].Label).Has(wording.Reviewer) {
			return label, cell.Value // one reviewer's, in a table of several
		}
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
	rulings := label.Rulings()
	return rulings.Opening()&wording.Approve != 0 && len(label) <= 4
}

// isYesOrNo reports whether what follows a label such as "Approved" answers it, and does not just go on from it.
func isYesOrNo(value string) bool {
	value = strings.TrimLeft(value, "* ")
	answer := wording.Scan(value).First(wording.Clause)
	return strings.HasPrefix(value, "?") || strings.HasPrefix(value, ":") && answerToReady(value) != "" && (len(answer) == 1 || !answer.Has(wording.Rank|wording.Role))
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
		if above.Name().Has(wording.Round) && above.Last == u.Last && u.HeadWords.Has(wording.Verdict) {
			return true // it closes a round
		}
	}
	for above := range u.Ancestors() {
		name := above.Name()
		switch {
		case above.Shape == segment.Header, above.IsTitle():
		case (u.HeadWords.Has(wording.Verdict) || p.followsLastList(u)) && above.IsGroup() && classify.RoleOf(name)&wording.Points != 0:
		case name.Has(wording.Earlier):
			return false
		case name.Has(wording.Whole | wording.Verdict | wording.Round | wording.Sequel):
			return true
		case name.Has(wording.Subject) && above.ID == "" && 2*above.Extent.Len() > len(p.Tree.Text) && len(above.Children) > 2: // it is most of the review
		case classify.RoleOf(name)&deciding == 0 && !name.Only(wording.Glue|wording.Meta|wording.Reviewer):
			return false
		}
	}
	return true
}

// followsLastList reports whether a unit is among the lines that close a review, after the one list of its last section.
func (p page) followsLastList(u *segment.Unit) bool {
	const most = 3 // lines
	siblings := u.Parent.Children
	if u.Shape == segment.Item || u.Parent.Last < len(p.Tree.Units)-1 || u.Parent.Shape != segment.Heading {
		return false
	}
	closing := siblings[max(0, len(siblings)-most-1):]
	at := slices.Index(closing, u)
	isListed := func(u *segment.Unit) bool { return u.Shape == segment.Item || u.Shape == segment.Header }
	return at > 0 && slices.ContainsFunc(closing[:at], isListed) && !slices.ContainsFunc(closing[at:], isListed) &&
		!slices.ContainsFunc(siblings[:len(siblings)-len(closing)], func(other *segment.Unit) bool { return other.Head != "" && other.Head == u.Head })
}

// isQuoted reports whether a unit shows a decision that is not the reviewer's own.
func (p page) isQuoted(u *segment.Unit) bool {
	if strings.HasPrefix(u.Text, "~~") && withoutStruck(u.Text) == "" || p.Contexts[u.Index].Role == wording.Earlier && u.Parent.Name().Has(wording.Subject) {
		return true
	}
	if p.Tree.Quoted.Overlaps(u.Own) {
		return true
	}
	if u.Index == 0 {
		return false
	}
	above := p.Tree.Units[u.Index-1]
	if u.Shape == segment.Quote {
		return above.Shape != segment.Heading || u.Words.Has(wording.Earlier)
	}
	return above.LeadsIn && above.Shape != segment.Heading && showsExample(above.Text)
}

// readProse looks for a decision in the sentences at the start, in a summary or at the end.
func (p page) readProse(u *segment.Unit) {
	isLast := u.Index >= len(p.Tree.Units)-2
	if u.Shape == segment.Heading || u.Shape == segment.Row || u.Shape == segment.Header || u.Box != "" || !isLast && !p.isOnWhole(u) {
		return
	}
	closes := u.Index == len(p.Tree.Units)-1 && u.Shape != segment.Item && (u.Parent.Children[0] != u || p.Contexts[u.Index].Role&wording.Points == 0)
	for sentence := range u.Words.Parts(wording.Sentence) {
		status := ruleProse(u.Text, sentence)
		if status == finding.Approved && (!closes && !p.isOnWhole(u) && !bareRuling(sentence) || p.Holder(u) != nil && !bareRuling(sentence)) {
			continue
		}
		if status != "" {
			p.statements = append(p.statements, statement{ruling: ruling{status: status}, weight: inProse, text: quoted(u, sentence)})
		}
	}
}
