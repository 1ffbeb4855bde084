package verdict

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// statusOf reads the value of a field such as "Verdict". It is "" when the
// value opens with no word of decision.
func statusOf(value string) finding.Status {
	_, value, _ = cutStruck(text.Clip(value, 2000))
	clause := firstClause(value)
	w := words(clause)
	at, negated := 0, false
	for ; at < len(w) && !rulings.opens(w[at:]); at++ {
		if denials.opens(w[at:]) {
			negated = true
		} else if len(skipGlue(w[at:at+1])) > 0 && !negated && !denials.opens(w[at+1:]) || at > 4 {
			return ""
		}
	}
	said, n := rulings.prefix(w[at:])
	rest := w[at+n:]
	switch {
	case said == noRuling, isCount(value), negated && said > passes:
		return ""
	case negated:
		return finding.Revise
	case listsChoices(firstLine(value)), strings.Contains(clause, "?"):
		return finding.Unknown
	case said > passes:
		return said.status()
	case len(rest) > 0 && !isEmoji(rest[0]) && !conditions.opens(rest) && !amendments.opens(rest) && (said == passes && rest[0] != "with" && rest[0] != "for" || !continuations.opens(rest)):
		return ""
	}
	if status := qualify(value); status != finding.Approved || isPlainApproval(rest, value) {
		return status
	}
	return finding.Unknown
}

// isPlainApproval reports whether the rest of an approving clause, and whatever
// it is approved "with", is known to be harmless. No list of conditions is complete.
func isPlainApproval(rest []string, value string) bool {
	line, _, _ := strings.Cut(strings.ToLower(firstLine(value)), ". ")
	if _, with, ok := strings.Cut(line, ", with "); ok {
		rest = append(rest, words(firstClause(with))...)
	}
	if w := words(line); len(w) > 0 && w[len(w)-1] == "not" || strings.Contains(line, "❌") {
		return false
	}
	for rest = skipGlue(rest); len(rest) > 0; rest = skipGlue(rest) {
		_, n := harmless.prefix(rest)
		_, m := waivers.prefix(rest)
		if n+m == 0 && !isNumber(rest[0]) && !amendments.opens(rest) {
			return false
		}
		rest = rest[max(n, m, 1):]
	}
	return true
}

// isCount reports whether a line is a tally, such as "Pass: 3".
func isCount(line string) bool {
	_, value, _ := cutLabel(firstLine(line))
	return isNumber(strings.Trim(value, "*. "))
}

// listsChoices reports whether a value is still a template's "APPROVED | REVISE".
func listsChoices(value string) bool {
	var yes, no bool
	for choice := range strings.FieldsFuncSeq(strings.ReplaceAll(strings.ToLower(value), " or ", "/"), func(r rune) bool { return strings.ContainsRune("/|,", r) }) {
		said := rulings.whole(words(choice))
		yes, no = yes || said == approves || said == passes, no || said > passes
	}
	return yes && no
}

func (r ruling) status() finding.Status {
	return [...]finding.Status{
		approves: finding.Approved, passes: finding.Approved, revises: finding.Revise,
		discusses: finding.Discuss, rejects: finding.Rejected, defers: finding.Unknown,
	}[r]
}

// qualify is what an approval comes to, given all that was said with it.
func qualify(approval string) finding.Status {
	var amended, waived, demanded bool
	first := true
	for sentence := range sentences(approval) {
		for clause := range strings.SplitSeq(sentence, ";") {
			w := words(clause)
			said, waives := proseStatus(w), waivers.find(w)
			demand := demands.affirmed(w) && !waives && !denials.opens(w)
			switch {
			case demand && deadline.find(w), first && conditions.affirmed(w), len(w) > 0 && strings.HasPrefix(w[0], "condition"):
				return finding.Revise
			case said != "" && said != finding.Approved && !hedges.find(w):
				return finding.Unknown
			}
			amended, waived, demanded = amended || first && amendments.affirmed(w), waived || waives, demanded || demand
		}
		first = false
	}
	if amended && (demanded || !waived) {
		return finding.Revise
	}
	return finding.Approved
}

// proseStatus is the decision in one sentence, before any condition on it.
func proseStatus(w []string) finding.Status {
	var said []finding.Status
	for at, r := range proseRulings.all(w) {
		_, n := proseRulings.prefix(w[at:])
		switch negated := denied(w, at) || denials.find(w[at:at+n]); {
		case r == approves && negated:
			said = append(said, finding.Revise)
		case !negated && !denials.opens(w):
			said = append(said, r.status())
		}
	}
	if len(said) == 0 {
		return ""
	}
	return finding.Strictest(said...)
}

// statusOfProse reads a paragraph that may decide without a label.
func statusOfProse(paragraph string) finding.Status {
	var said []finding.Status
	approving := false
	for sentence := range sentences(text.Clip(paragraph, 4000)) {
		w := words(sentence)
		status := proseStatus(w)
		if len(w) == 1 && (w[0] == "approve" || w[0] == "approved") && strings.HasSuffix(sentence, ".") {
			status, w = finding.Approved, []string{"i", "approve"}
		}
		switch {
		case strings.HasSuffix(sentence, "?"):
			continue
		case status == "" && holdsUpWork(w):
			status = finding.Revise
		case status == "":
			continue
		case status == finding.Approved && qualify(sentence) != finding.Approved:
			status = finding.Revise
		case hedges.find(w) && (status == finding.Approved || roles.find(w) == earlier && !conditions.find(w)):
			continue
		case status == finding.Approved && (strings.ContainsAny(sentence, `"“`) || !isAboutWhole(w)):
			continue
		case status == finding.Approved:
			approving = true
		}
		said = append(said, status)
	}
	if len(said) == 0 {
		return ""
	}
	if approving {
		said = append(said, qualify("Approved. "+text.Clip(paragraph, 4000)))
	}
	return finding.Strictest(said...)
}

// isAboutWhole reports whether a sentence that approves is about the draft, and
// not some part of it.
func isAboutWhole(w []string) bool {
	return proseRulings.opens(w) || wholes.find(w[:min(len(w), 3)])
}

// holdsUpWork reports whether a sentence is like "Fix this before work starts".
func holdsUpWork(w []string) bool {
	return startOfWork.find(w) && demands.affirmed(w) && !waivers.find(w) && !denials.opens(w)
}

// isRuling reports whether s opens with a decision that stands by itself, as
// "APPROVED" or "**Not ready** - see above" do.
func isRuling(s string) bool {
	clause := firstClause(text.Clip(s, maxLabel))
	if bold, _, ok := cutBold(s); ok {
		clause = firstClause(bold)
	}
	if len(clause) > 48 || statusOf(clause) == "" {
		return false
	}
	w := words(clause)
	if t := readTitle(clause); t.role == praise || t.role != neutral && len(words(trimEmoji(clause))) == 1 {
		return false // such as "Blocking" or "Concerns"
	}
	for at := range rulings.all(w) {
		_, n := rulings.prefix(w[at:])
		w = w[at+n:]
		break
	}
	return len(skipGlue(w)) == 0 || continuations.opens(w) || conditions.opens(w) || amendments.opens(w) || clause == strings.ToUpper(clause)
}

// subjectOf is what a label such as "Final verdict" is about. A label with other
// words, such as "Previous verdict", is about something else.
func subjectOf(label string) subject {
	if len(label) > 60 {
		return noSubject
	}
	main, aside := cutAside(label)
	if roles.find(words(aside)) == earlier {
		return noSubject
	}
	for w := words(main); len(w) > 0; w = w[1:] {
		if s, n := subjects.prefix(w); n > 0 && (n == len(w) || s != reviewerWord && len(skipGlue(w[n:])) == 0) {
			return s
		}
		if len(skipGlue(w[:1])) > 0 && !isNumber(w[0]) && !roundWords.opens(w) && !qualifiers.opens(w) {
			break
		}
	}
	return noSubject
}

// statusOfField reads a labelled value, such as "Ready to merge? No".
func statusOfField(about subject, value string) finding.Status {
	if about == readyWord {
		switch said, _ := yesOrNo.prefix(words(text.Clip(value, maxLabel))); said {
		case approves:
			return qualify(value)
		case revises:
			return finding.Revise
		}
	}
	if status := statusOf(value); status != "" || about == readyWord {
		return status
	}
	return statusOfProse(value)
}
