package verdict

import (
	"strings"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/wording"
)

// ruling is what some words of decision come to.
type ruling struct {
	status finding.Status // "" if they decide nothing
	weak   bool           // a tool could say the same of a job: "OK", "ready"
}

var struckPattern = text.Pattern(`(?s)~~.*?~~`)

// rule reads the value of a decision, such as "Approved once the lock is fixed". Its word must come early.
func rule(value string) ruling {
	const early, earlyByte = 8, 120 // in some scripts each character is a word
	value = struckPattern().ReplaceAllString(value, "")
	w := wording.Scan(value).Rulings()
	sentence := w.First(wording.Sentence)
	for i, word := range sentence {
		switch {
		case i >= early && (word.Start > earlyByte || value[word.Start] < utf8.RuneSelf):
			return ruling{}
		case word.Means&wording.Ruling == 0 || word.Inside:
		case sentence.Denied(i) && word.Means&(wording.Approve|wording.Pass) == 0:
		case sentence.Denied(i), word.Means&(wording.Revise|wording.Reject) == wording.Revise:
			return ruling{status: finding.Revise}
		case word.Means&wording.Reject != 0:
			return ruling{status: finding.Rejected}
		case word.Means&wording.Discuss != 0:
			return ruling{status: finding.Discuss}
		case word.Means&wording.Defer != 0:
			return ruling{status: finding.Unknown}
		case word.Means&wording.Pass != 0 && i > 0 && !sentence[:i].Only(wording.Glue|wording.Symbol|wording.Number):
		default:
			isAlone := len(sentence) == 1 || i == 0 && strings.Contains(value[word.End:sentence[1].Start], "\n")
			weak := word.Means&wording.Pass != 0 || isAlone && text.OneOf(strings.ToLower(word.Of(value)), "ready accepted")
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
	var clause wording.Words // what is left of the approval's own
	if len(after) > 0 && after[0].Pause == wording.NoPause {
		clause = after.First(wording.Clause)
	}
	asks := strings.HasPrefix(strings.TrimLeft(value[sentence[end-1+len(clause)].End:], "*_ "), "?")
	isList := len(after) > 0 && after[0].Means&(wording.Revise|wording.Reject|wording.Discuss) != 0 && after[0].Means&wording.Condition == 0
	switch {
	case asks || isList || before.Has(wording.Hedge) || clause.Has(wording.Hedge|wording.Negation) && !clause.Has(wording.Optional):
		return finding.Unknown
	case before.Has(wording.Condition), len(sentence) < len(w) && strings.EqualFold(text.Clip(value[w[len(sentence)].Start:], len("condition")), "condition"),
		sentence.Affirmed()&wording.First != 0 && !sentence.Has(wording.Optional):
		return finding.Revise
	}
	for _, word := range after.Head(len(clause) + 2) {
		isMild := text.OneOf(strings.ToLower(word.Of(value)), "with but")
		if !word.Inside && (isMild && !after.Has(wording.Optional|wording.Negation) || !isMild && word.Means&wording.Condition != 0) {
			return finding.Revise
		}
	}
	if sentence[at].Means&wording.Pass != 0 && len(clause) > 0 && !clause.Only(wording.Glue|wording.Optional|wording.Symbol) {
		return finding.Unknown
	}
	return finding.Approved
}
