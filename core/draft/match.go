package draft

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/verdict"
)

var (
	errNoQuestion   = errors.New("fits no open question")
	errTwoQuestions = errors.New("fits more than one question")
	errUnrelated    = errors.New("has too little in common with the question that it points to")
)

// fit is how surely an answer names its question.
type fit uint8

const (
	byNumber fit = iota + 1
	byWords
	exactly
)

// matcher finds the question that an answer is for. It weighs settled questions
// like open ones, so that ticking one never hands its answer to another.
type matcher struct {
	src       string
	questions []Question
	byKey     map[string][]int
	byNumber  map[int][]int
	byTerm    map[string][]int
	terms     [][]string // of each question, sorted
	core      []int      // how many of them stand before any remark that follows the question
	counted   int
}

func newMatcher(src string, questions []Question) *matcher {
	m := &matcher{src: src, questions: questions, byKey: map[string][]int{}, byNumber: map[int][]int{}, byTerm: map[string][]int{}}
	labelled := map[int][]int{}
	for i, q := range questions {
		key := words.Key(q.Text)
		m.byKey[key] = append(m.byKey[key], i)
		m.byNumber[q.number] = append(m.byNumber[q.number], i)
		m.counted = max(m.counted, q.number)
		if n := ownNumber(key); n > 0 && q.number > 0 {
			labelled[n] = append(labelled[n], i)
		}
		asked, _, _ := strings.Cut(q.Text, "?")
		m.terms, m.core = append(m.terms, terms(q.Text)), append(m.core, len(terms(asked)))
		for _, term := range m.terms[i] {
			m.byTerm[term] = append(m.byTerm[term], i)
		}
	}
	if len(labelled) > 0 {
		m.byNumber = labelled
	}
	return m
}

// ownNumber is the number in a label that opens a question's key, such as "q3" or "oq 3".
func ownNumber(key string) int {
	for _, label := range []string{"question", "oq", "q"} {
		if rest, ok := strings.CutPrefix(key, label); ok {
			digits, _, _ := strings.Cut(strings.TrimSpace(rest), " ")
			n, _ := strconv.Atoi(digits) // 0 if the word only begins like a label
			return n
		}
	}
	return 0
}

// match gives the index of the question that answers[i] is for. A number or a
// topic fits almost any draft, so it counts only if the verdict is known to be
// about this one, or the answer's words agree, or it is too terse to tell and
// nothing raises a doubt.
func (m *matcher) match(answers []verdict.Answer, i int, b bearing) (int, fit, error) {
	const terse = 8 // terms
	a := answers[i]
	question, how, err := m.pointedTo(answers, i)
	if err != nil || how == exactly || b == familiar || !isTopic(a.Question) {
		return question, how, err
	}
	if m.agrees(a, question) || b == untold && len(terms(a.Question+" "+a.Text)) <= terse {
		return question, how, nil
	}
	return 0, 0, errUnrelated
}

// agrees reports whether an answer has more of a question's terms than chance would give.
func (m *matcher) agrees(a verdict.Answer, question int) bool {
	said := terms(a.Question + " " + a.Text)
	common := words.Shared(said, m.terms[question])
	return common >= 3 && 4*common >= min(len(said), m.core[question]) || 2*common >= max(m.core[question], 3)
}

// pointedTo is the question that answers[i] names by its words, number or order.
func (m *matcher) pointedTo(answers []verdict.Answer, i int) (int, fit, error) {
	a := answers[i]
	number := a.Number
	// Order tells only when every question has its answer, and the answer does not ask another.
	if number == 0 && len(answers) == m.counted && isTopic(a.Question) {
		number = i + 1
	}
	var numbered []int
	if number > 0 {
		numbered = m.byNumber[number]
	}
	found, how := m.byKey[words.Key(a.Question)], exactly
	if len(found) == 0 {
		found, how = m.reworded(a.Question), byWords
	}
	if len(numbered) == 1 && isTopic(a.Question) && how != exactly && (a.Number > 0 || len(found) == 0) {
		// With answers missing, a number that may be only the answer's position needs the words to agree.
		if a.Question == "" && number == i+1 && len(answers) < m.counted && m.speaksOfAnother(a.Text, numbered[0]) {
			return 0, 0, errTwoQuestions
		}
		// A topic's few words overrule a number only if the numbered question has none of them.
		if len(found) != 1 || words.Shared(terms(a.Question), m.terms[numbered[0]]) > 0 {
			return numbered[0], byNumber, nil
		}
	}
	switch {
	case len(found) == 0:
		return 0, 0, errNoQuestion
	case len(found) == 1:
		return found[0], how, nil
	case len(numbered) == 1 && a.Number > 0 && slices.Contains(found, numbered[0]):
		return numbered[0], how, nil
	}
	return m.breakTie(found, how, a.Text)
}

// speaksOfAnother reports whether an answer has clearly more of another question's terms.
func (m *matcher) speaksOfAnother(answer string, question int) bool {
	said := terms(answer)
	own := words.Shared(said, m.terms[question])
	return slices.ContainsFunc(m.candidates(said), func(i int) bool { return words.Shared(said, m.terms[i]) > 2*own+1 })
}

// candidates lists, in order, the questions that have one of the rarer terms.
func (m *matcher) candidates(terms []string) []int {
	var found []int
	for _, term := range terms {
		if len(m.byTerm[term]) <= maxCandidates {
			found = append(found, m.byTerm[term]...)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}

// isTopic reports whether an answer names only a subject, if that, and not a question of its own.
func isTopic(question string) bool {
	return len(words.Split(question)) <= 4 && !strings.Contains(question, "?")
}

func (m *matcher) breakTie(found []int, how fit, answer string) (int, fit, error) {
	if len(found) > maxCandidates {
		return 0, 0, errTwoQuestions
	}
	var open []int
	for _, i := range found {
		if q := m.questions[i]; !q.settled {
			open = append(open, i)
		} else if strings.Contains(words.Key(q.Of(m.src)), words.Key(resolved+answer)) {
			return i, how, nil
		}
	}
	switch {
	case len(open) == 0:
		return found[0], how, nil
	case len(open) == 1 && how == exactly:
		return open[0], how, nil
	}
	return 0, 0, errTwoQuestions
}

// maxCandidates is the number of questions past which a word that they share singles none out.
const maxCandidates = 50

// reworded lists the questions that a shortened or reworded one fits about equally well.
func (m *matcher) reworded(question string) []int {
	const enough, margin = 0.7, 0.2
	wanted := terms(question)
	found, best := m.candidates(wanted), 0.0
	for _, i := range found {
		best = max(best, m.likeness(wanted, i))
	}
	return slices.DeleteFunc(found, func(i int) bool {
		score := m.likeness(wanted, i)
		return best < enough || score <= best-margin || best == 1 && score < 1
	})
}

// likeness is the share of the wanted terms that a question has. Where each
// side has terms of its own, they may be two questions on one pattern ("Should
// exports be signed?", "Should imports be signed?"), so that counts for less.
func (m *matcher) likeness(wanted []string, question int) float64 {
	common := words.Shared(wanted, m.terms[question])
	score := float64(common) / float64(len(wanted))
	switch {
	case common == len(wanted):
		return 1
	case common >= max(m.core[question], 2):
		return max(score, 0.9) // the whole question, with words added
	case len(wanted)-common == 1 && m.core[question]-common == 1:
		return score * 0.8
	}
	return score
}

// terms is the terms of as much of a text as it takes to tell it from others.
func terms(s string) []string {
	const enough = 2000 // bytes
	return words.Terms(text.Clip(s, enough))
}
