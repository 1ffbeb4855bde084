package verdict

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
)

// answer reads an item as the answer to an open question, and reports whether it
// was one. Where answers are expected, it need not be labelled as one.
func (r *reader) answer(item string, expected bool) bool {
	item, _, _ = cutBox(strings.TrimPrefix(item, "- "))
	a, ok := struckAnswer(item, expected)
	if !ok {
		a, ok = labelledAnswer(item, expected)
	}
	if !ok {
		var marked bool
		a, marked, ok = plainAnswer(item)
		ok = ok && (expected || marked && strings.HasSuffix(a.Question, "?"))
	}
	if ok {
		r.addAnswer(a)
	}
	return ok
}

// answerOf reads a table's row or a JSON object as an answer.
func (r *reader) answerOf(values []labelled) {
	var a Answer
	other := ""
	for _, v := range values {
		switch v.field {
		case idField:
			a.Number, _ = strconv.Atoi(strings.TrimLeft(v.value, "OQoq-#"))
		case questionField, titleField:
			a.Question = v.value
		case answerField:
			a.Text = v.value
		case problemField, remedyField:
			other = v.value
		}
	}
	if a.Text == "" {
		a.Text = other
	} else {
		a.Question = cmp.Or(a.Question, other)
	}
	r.addAnswer(a)
}

func (r *reader) addAnswer(a Answer) {
	a.Question, _ = unquote(strings.Trim(a.Question, "*"+separators))
	if a.Text = balanceBold(a.Text); a.Text == "" || isFiller(a.Question) || progresses.whole(words(text.Clip(firstClause(a.Text), 40))) == unsettled {
		return
	}
	r.Answers = append(r.Answers, a)
}

// struckAnswer reads "~~Question?~~ **RESOLVED: Answer.**". Elsewhere than among
// answers, struck text that asks nothing is a finding that has been settled.
func struckAnswer(item string, expected bool) (Answer, bool) {
	question, rest, ok := cutStruck(item)
	if !ok {
		return Answer{}, false
	}
	text, marked := cutAnswerMark(rest)
	question, _, _ = cutBox(strings.TrimLeft(question, "- "))
	return Answer{Question: question, Text: text}, expected || marked && strings.Contains(question, "?")
}

// cutAnswerMark removes a leading "**RESOLVED:**" or the like.
func cutAnswerMark(s string) (string, bool) {
	s = trimSeparators(s)
	rest := strings.TrimLeft(trimEmoji(s), "*_["+separators)
	end := strings.IndexAny(text.Clip(rest, 40), ":.]*—–-\n")
	if end < 0 {
		return s, false
	}
	word, _ := cutAside(rest[:end])
	if w := words(word); answerWords.whole(w) != answeredWord && fields.whole(w) != answerField {
		return s, false
	}
	rest = strings.TrimLeft(rest[end:], ":.]—–-")
	if closed := strings.TrimLeft(rest, "*_"); closed == "" || strings.ContainsAny(closed[:1], separators) {
		rest = closed
	}
	return trimSeparators(rest), true
}

// labelledAnswer reads "RESOLVED Q2 (cache): No." and its many variants.
func labelledAnswer(item string, expected bool) (Answer, bool) {
	end := labelEnd(item)
	if end < 0 {
		return Answer{}, false
	}
	label, topic := cutAside(item[:end])
	key := readAnswerKey(words(label))
	if !key.leads {
		return Answer{}, false
	}
	if inner := readAnswerKey(words(topic)); len(inner.topic) == 0 && (inner.asked || inner.answered) {
		key.asked, key.answered, key.number, topic = key.asked || inner.asked, key.answered || inner.answered, cmp.Or(key.number, inner.number), ""
	}
	text, marked := cutAnswerMark(item[end+1:])
	a := Answer{Number: key.number, Question: cmp.Or(topic, strings.Join(key.topic, " ")), Text: text}
	restated, markedAfter, asks := plainAnswer(text)
	if asks = asks && strings.HasSuffix(restated.Question, "?"); asks && !marked {
		a.Question, a.Text, marked = restated.Question, restated.Text, markedAfter
	}
	switch {
	case strings.HasSuffix(strings.TrimRight(a.Text, "* "), "?") && !key.answered && !marked:
		return a, false
	case key.asked:
		return a, expected || marked || key.answered && !key.imperative || key.open && key.number > 0 && !key.imperative && !asks
	}
	return a, key.answered && (expected || asks)
}

// labelEnd is the index of the colon or dash that ends a label, or -1.
func labelEnd(item string) int {
	depth, dash := 0, -1
	for at, r := range text.Clip(firstLine(item), maxLabel) {
		switch {
		case r == '(':
			depth++
		case r == ')':
			depth--
		case depth == 0 && r == ':' && (dash < 0 || at-dash < 40):
			return at
		case depth == 0 && dash < 0 && r == ' ' && (strings.HasPrefix(item[at:], " - ") || strings.HasPrefix(item[at:], " — ")):
			dash = at
		}
	}
	return dash
}

// answerKey is what the label of an answer holds.
type answerKey struct {
	leads           bool // the label opens like an answer's
	asked, answered bool
	open            bool // it says "open question"
	imperative      bool // it tells the author to resolve questions
	number          int
	topic           []string
}

func readAnswerKey(w []string) (key answerKey) {
	for at := 0; at < len(w); {
		if letters := strings.TrimRightFunc(w[at], isDigit); letters != w[at] && answerWords.whole([]string{letters}) == askedWord {
			key.number, _ = strconv.Atoi(w[at][len(letters):])
			key.asked, key.leads = true, key.leads || len(key.topic) == 0
			at++
			continue
		}
		word, n := answerWords.prefix(w[at:])
		switch {
		case word == askedWord || word == answeredWord:
			key.asked, key.answered = key.asked || word == askedWord, key.answered || word == answeredWord
			key.leads, key.open = key.leads || len(key.topic) == 0, key.open || w[at] == "open"
		case isNumber(w[at]):
			if key.leads && len(key.topic) == 0 && w[at-1] != "section" {
				key.number, _ = strconv.Atoi(w[at])
			}
		case word == topicWord || len(key.topic) > 0:
			key.topic = append(key.topic, w[at])
		}
		at += max(n, 1)
	}
	// "Resolve Q1" labels an answer, but "Resolve the questions" asks for one.
	key.imperative = key.leads && w[0] == "resolve" && (len(key.topic) > 0 || slices.Contains(w, "questions"))
	return key
}

// plainAnswer reads "Question? Answer." or "**Topic:** Answer.", and says whether
// the answer was marked as one.
func plainAnswer(item string) (a Answer, marked, ok bool) {
	question, rest := cutTitle(item)
	if struck, after, isStruck := cutStruck(item); isStruck {
		question, rest = struck, after
	} else if end := strings.IndexByte(text.Clip(item, 600), '?'); end > 0 && question == "" {
		question, rest = item[:end+1], strings.TrimLeft(item[end+1:], `*_"'”)`) // which close the question
	}
	a.Question = strings.Trim(question, `*_"'“ `)
	a.Text, marked = cutAnswerMark(rest)
	return a, marked, question != "" && strings.Trim(a.Text, "* ") != ""
}
