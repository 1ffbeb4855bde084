package draft

import (
	"slices"
	"strings"
	"unicode"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

func struckText(s string) (string, bool) {
	rest, struck := strings.CutPrefix(s, "~~")
	if asked, _, ours := strings.Cut(rest, resolved); struck && ours {
		return asked, true
	}
	asked, _, closed := strings.Cut(rest, "~~")
	return asked, struck && closed
}

// holdsAnswer reports whether an item with no box to tick goes on to give its own answer.
func holdsAnswer(item string) bool {
	_, rest, _ := strings.Cut(item, "?")
	return givesAnswer(rest)
}

var (
	answerLead = text.Pattern(`(?i)^[\s\-–—→(>*]*(?:resolved|answered|decided|(?:answer|a|decision|resolution)\**:)`)
	noAnswer   = text.Pattern(`(?i)^[\s*_:]*(?:tbd|todo|pending|open|undecided|\?|$)`)
)

// givesAnswer reports whether s opens with the label of an answer, and is no blank to fill in.
func givesAnswer(s string) bool {
	label := answerLead().FindString(s)
	blank := strings.HasSuffix(label, ":") && noAnswer().MatchString(s[len(label):])
	return label != "" && !blank
}

// saysNone reports whether an item only says that there are no questions.
func saysNone(item string) bool {
	const opening = 200
	if strings.Contains(item, "?") {
		return !strings.ContainsFunc(item, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
	}
	key := words.Key(text.Clip(item, opening)) + " "
	return key == " " || slices.ContainsFunc(
		[]string{"none ", "n a ", "nothing ", "no open ", "no questions ", "no outstanding ", "no remaining ", "all questions ", "all resolved "},
		func(start string) bool { return strings.HasPrefix(key, start) })
}

// writtenAnswers is where the draft holds answers that came from a review.
func writtenAnswers(questions []Question) (spans []text.Span) {
	for _, q := range questions {
		if !q.answer.IsZero() {
			spans = append(spans, q.answer)
		}
	}
	return spans
}
