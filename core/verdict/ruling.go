package verdict

import (
	"slices"
	"strings"
	"unicode/utf8"

	"redline/core/finding"
	"redline/core/verdict/wording"
)

// ruling is what some words of decision come to.
type ruling struct {
	status finding.Status // "" if they decide nothing
	weak   bool           // a tool could say the same of a job: "OK", "ready"
}

// statusOf is the status that a word names, unless it approves.
func statusOf(m wording.Meaning) finding.Status {
	switch {
	case m&wording.Reject != 0:
		return finding.Rejected
	case m&wording.Revise != 0:
		return finding.Revise
	case m&wording.Discuss != 0:
		return finding.Discuss
	}
	return finding.Unknown
}

// withoutStruck removes what is struck out.
func withoutStruck(s string) string {
	parts := strings.Split(s, "~~")
	for i := 1; i < len(parts)-1; i += 2 {
		parts[i] = ""
	}
	return strings.Join(parts, "")
}

// rule reads the value of a decision, such as "Approved once the lock is fixed". Its word must come early.
func rule(value string) ruling {
	const early, earlyByte = 8, 120 // in some scripts each character is a word
	value = withoutStruck(value)
	w := wording.Scan(value).Rulings()
	sentence := w.First(wording.Sentence)
	for i, word := range sentence {
		switch {
		case i >= early && (word.Start > earlyByte || value[word.Start] < utf8.RuneSelf):
			return ruling{}
		case word.Means&wording.Ruling == 0 || word.Inside:
		case word.Means&(wording.Approve|wording.Pass) == 0:
			if !sentence.Denied(i) {
				return ruling{status: statusOf(word.Means)}
			}
		case sentence.Denied(i):
			return ruling{status: finding.Revise}
		case word.Means&wording.Pass != 0 && i > 0 && !sentence[:i].Only(wording.Glue|wording.Symbol|wording.Number):
		default:
			isAlone := len(sentence) == 1 || i == 0 && strings.Contains(value[word.End:sentence[1].Start], "\n")
			weak := word.Means&wording.Pass != 0 || isAlone && slices.Contains([]string{"ready", "accepted"}, strings.ToLower(word.Of(value)))
			return ruling{qualify(value, w, i), weak}
		}
	}
	return ruling{}
}

// qualify is what is left of the approval at an index by the words around it.
func qualify(value string, w wording.Words, at int) finding.Status {
	sentence := w.First(wording.Sentence)
	end := at + 1
	for end < len(sentence) && (sentence[end].Inside || sentence[end].Means == wording.Symbol) {
		end++
	}
	before, after := sentence[:at], sentence[end:]
	var clause, next wording.Words // what is left of the approval's own clause, and the one after it
	if next = after; len(after) > 0 && after[0].Pause == wording.NoPause {
		clause = after.First(wording.Clause)
		next = after[len(clause):]
	}
	near := after[:len(clause)+len(next.Head(2))]
	asks := strings.HasPrefix(strings.TrimLeft(value[sentence[end-1+len(clause)].End:], "*_ "), "?")
	isList := len(after) > 0 && after[0].Means&(wording.Revise|wording.Reject|wording.Discuss) != 0 && after[0].Means&wording.Condition == 0
	switch {
	case asks || isList || before.Has(wording.Hedge) || clause.Has(wording.Hedge|wording.Negation) && !clause.Has(wording.Optional):
		return finding.Unknown
	case before.Has(wording.Condition) || sentence.Affirmed()&wording.First != 0 && !sentence.Has(wording.Optional):
		return finding.Revise
	}
	for _, word := range near {
		opening := strings.ToLower(word.Of(value))
		isMild := opening == "with" || opening == "but"
		switch {
		case word.Inside || word.Means&wording.Condition == 0 && !isMild:
		case !isMild || !after.Has(wording.Optional|wording.Negation):
			return finding.Revise
		}
	}
	if sentence[at].Means&wording.Pass != 0 && len(clause) > 0 && !clause.Only(wording.Glue|wording.Optional|wording.Symbol) {
		return finding.Unknown
	}
	if len(sentence) < len(w) && w[len(sentence)].Means&wording.Condition != 0 && strings.HasPrefix(strings.ToLower(w[len(sentence)].Of(value)), "condition") {
		return finding.Revise
	}
	return finding.Approved
}

// ruleProse reads a sentence that decides in passing, such as "The plan is ready to implement", from its words
// as labels and as rulings. It approves only if it speaks of the whole draft and says little else first.
func ruleProse(source string, labels, w wording.Words) finding.Status {
	if mustComeFirst(source, labels, w) {
		return finding.Revise
	}
	last := labels[len(labels)-1]
	endsInNone := last.Means&wording.Nothing != 0 && (last.Pause != wording.NoPause || last.Inside)
	for i, word := range w {
		if word.Inside || word.Means&(wording.Approve|wording.Revise|wording.Reject) == 0 {
			continue
		}
		signsOff := i <= 4 && word.Pause != wording.NoPause && labels[:i].Has(wording.Good|wording.Praise) && len(w) <= i+2 // "Looks good, approved"
		ofWhole := i == 0 || signsOff || i < 3 && (w.Denied(i) || word.Means&wording.Revise != 0 && w[:i].Only(wording.Condition)) || labels[:i].Has(wording.Subject|wording.Verdict)
		isPhrase := i+1 < len(w) && w[i+1].Inside
		qualifies := i+1 < len(w) && w[i+1].Pause == wording.NoPause && w[i+1].Means == 0 // "Rejected requests are logged"
		switch {
		case !ofWhole:
		case word.Means&wording.Approve != 0 && w.Denied(i):
			return finding.Revise
		case word.Means&wording.Approve != 0:
			if status := qualify(source, w, i); (signsOff || isPlain(w[:i])) && (status == finding.Approved || status == finding.Revise && w.Has(wording.Condition)) {
				return status
			}
		case endsInNone || w.Denied(i): // "Changes required: none"
		case labels[i].Means&wording.Issues != 0 && w[i:].Head(5).Has(wording.Optional): // "Issues found are minor"
		case isPhrase || i < 4 && labels[i].Means == 0 && word.Means&wording.Condition == 0 && isPlain(w[:i]) && !qualifies:
			return statusOf(word.Means)
		}
	}
	return ""
}

// isPlain reports whether the last clause of w has next to no words of any weight.
func isPlain(w wording.Words) bool {
	weighty := 0
	for _, word := range w {
		if word.Pause != wording.NoPause {
			weighty = 0
		}
		if word.Means&(wording.Glue|wording.Symbol) == 0 {
			weighty++
		}
	}
	return weighty <= 1 || weighty == 2 && len(w) > 4
}

// mustComeFirst reports whether a sentence says that something has to be done before the work starts.
func mustComeFirst(source string, labels, rulings wording.Words) bool {
	if len(rulings) > 1 && rulings[0].Means&(wording.Condition|wording.Ruling) == wording.Condition && rulings[1].Inside && !strings.EqualFold(rulings[0].Of(source), "with") {
		return !rulings.Has(wording.Optional) // "Subject to a security review."
	}
	if rulings.Affirmed()&wording.First == 0 || rulings.Has(wording.Optional) || labels.Opening()&wording.Negation != 0 {
		return false
	}
	return labels.Affirmed()&(wording.Blocking|wording.Ask|wording.Open|wording.Decision) != 0 || rulings.Has(wording.Condition)
}
