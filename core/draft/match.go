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
	byAnswer     // the answer's own words
	byWords      // a shortened or reworded question
	exactly
)

// claim is the question that an answer is for, or why it has none.
type claim struct {
	question int
	fit      fit
	err      error
}

// matcher finds the question that an answer is for. It weighs settled questions
// like open ones, so that ticking one never hands its answer to another.
type matcher struct {
	questions  []Question
	byKey      map[string][]int
	byShown    map[int][]int
	byPosition map[int][]int
	byTerm     map[string][]int
	terms      [][]string // of each question, sorted
	core       []int      // how many of them stand before any remark that follows the question
	counted    int
}

func newMatcher(questions []Question) *matcher {
	size := len(questions)
	m := &matcher{
		questions: questions, byKey: make(map[string][]int, size), byShown: map[int][]int{},
		byPosition: make(map[int][]int, size), byTerm: make(map[string][]int, size),
	}
	for i, q := range questions {
		m.byKey[q.key] = append(m.byKey[q.key], i)
		if q.number > 0 {
			m.byPosition[q.number] = append(m.byPosition[q.number], i)
			m.counted++
		}
		if q.number > 0 && q.shown > 0 {
			m.byShown[q.shown] = append(m.byShown[q.shown], i)
		}
		all := terms(q.Text)
		core := len(all)
		if asked, remark, _ := strings.Cut(q.Text, "?"); remark != "" {
			core = len(terms(asked))
		}
		m.terms, m.core = append(m.terms, all), append(m.core, core)
		for _, term := range m.terms[i] {
			m.byTerm[term] = append(m.byTerm[term], i)
		}
	}
	if len(m.byShown) == 1 && len(m.byShown[1]) > 1 { // every item is written as "1."
		clear(m.byShown)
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

// match finds the question of each answer. Words decide first. A number or an
// order fits almost any draft, so it counts only while no answer's words belie
// it, and the verdict is known to be about this draft, or the answer's words
// agree, or it is too terse to tell and nothing raises a doubt.
func (m *matcher) match(answers []verdict.Answer, r relevance) []claim {
	const terse = 8 // terms
	claims := make([]claim, len(answers))
	numbered, belied := m.numbered(answers), false
	for i, a := range answers {
		claims[i] = m.pointedTo(a, numbered[i])
		belied = belied || claims[i].err == nil && len(numbered[i]) == 1 && claims[i].question != numbered[i][0]
	}
	for i, a := range answers {
		switch c := &claims[i]; {
		case r == foreign:
			c.err = errNoQuestion
		case c.err != nil || c.fit == exactly || c.fit == byAnswer || !isTopic(a.Question) || m.agrees(a, c.question):
		case c.fit == byNumber && belied,
			r == doubtful, r == untold && len(terms(a.Question+" "+a.Text)) > terse:
			c.err = errUnrelated
		}
	}
	return claims
}

// numbered gives the questions that each answer's number or position points to.
func (m *matcher) numbered(answers []verdict.Answer) [][]int {
	// Answers that count 1, 2, 3 to questions that count 3, 4, 5 only keep an order.
	counting, shown := true, true
	for i, a := range answers {
		counting = counting && a.Number == i+1
		shown = shown && len(m.byShown[a.Number]) > 0
	}
	complete := len(answers) == m.counted
	found := make([][]int, len(answers))
	for i, a := range answers {
		switch {
		case a.Number > 0 && len(m.byShown) > 0 && (shown || !counting):
			found[i] = m.byShown[a.Number]
		case a.Number > 0 && (complete || len(m.byShown) == 0):
			found[i] = m.byPosition[a.Number]
		case a.Number == 0 && complete && isTopic(a.Question):
			found[i] = m.byPosition[i+1]
		}
	}
	return found
}

// restated lists the questions that an answer's restatement or topic fits.
func (m *matcher) restated(question string) ([]int, fit) {
	if found := m.byKey[words.Key(question)]; len(found) > 0 {
		return found, exactly
	}
	return m.reworded(question), byWords
}

// pointedTo is the question that an answer names by its words, or else by its number.
func (m *matcher) pointedTo(a verdict.Answer, numbered []int) claim {
	found, how := m.restated(a.Question)
	switch {
	case len(found) == 1 && (!isTopic(a.Question) || how == exactly || len(numbered) != 1 || words.Shared(terms(a.Question), m.terms[numbered[0]]) == 0):
		return claim{question: found[0], fit: how}
	case len(found) > 0 && len(numbered) == 1 && a.Number > 0 && slices.Contains(found, numbered[0]):
		return claim{question: numbered[0], fit: how}
	case len(found) == 1 && a.Number == 0:
		return claim{question: found[0], fit: how}
	case len(found) > 1 && (a.Number == 0 || !isTopic(a.Question)):
		return m.breakTie(found, how, a.Text)
	case !isTopic(a.Question):
		return claim{err: errNoQuestion}
	}
	said := terms(a.Question + " " + a.Text)
	fitting, lead := m.spokenOf(said, a.Text)
	switch {
	case len(numbered) == 1 && (fitting < 0 || fitting == numbered[0] || words.Shared(said, m.terms[numbered[0]]) >= words.Shared(said, m.terms[fitting])):
		return claim{question: numbered[0], fit: byNumber}
	case fitting < 0:
		return claim{err: errNoQuestion}
	case lead:
		return claim{question: fitting, fit: byAnswer}
	case len(numbered) == 1 && words.Shared(said, m.terms[fitting]) <= 2*words.Shared(said, m.terms[numbered[0]])+1:
		return claim{question: numbered[0], fit: byNumber}
	}
	return claim{err: errTwoQuestions}
}

var (
	yesOrNo = text.Pattern(`(?i)^\W*(?:yes|no)(?:[,.;:!*]|$| [-–—])`)
	asksFor = text.Pattern(`(?i)^\W*(?:who|what|which|when|where|why|how)\b`)
)

// spokenOf is the question that has most of an answer's terms, or -1. It leads
// if they are half of its own, and no other question has as many.
func (m *matcher) spokenOf(said []string, answer string) (question int, leads bool) {
	question = -1
	most, next := 0, 0
	for _, i := range m.candidates(said) {
		if yesOrNo().MatchString(answer) && asksFor().MatchString(m.questions[i].Text) {
			continue
		}
		if common := words.Shared(said, m.terms[i]); common > most {
			question, most, next = i, common, most
		} else {
			next = max(next, common)
		}
	}
	return question, most > next && most >= min(2, m.core[question]) && 2*most >= m.core[question]
}

// agrees reports whether an answer has more of a question's terms than chance would give.
func (m *matcher) agrees(a verdict.Answer, question int) bool {
	said := terms(a.Question + " " + a.Text)
	common := words.Shared(said, m.terms[question])
	return common >= 3 && 4*common >= min(len(said), m.core[question]) || 2*common >= max(m.core[question], 3)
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
	return !strings.Contains(question, "?") && len(words.Split(question)) <= 4
}

func (m *matcher) breakTie(found []int, how fit, answer string) claim {
	if len(found) > maxCandidates {
		return claim{err: errTwoQuestions}
	}
	var open []int
	for _, i := range found {
		if q := m.questions[i]; !q.settled {
			open = append(open, i)
		} else if strings.Contains(words.Key(q.answer.Of(q.doc.Text)), words.Key(resolved+answer)) {
			return claim{question: i, fit: how}
		}
	}
	switch {
	case len(open) == 0:
		return claim{question: found[0], fit: how}
	case len(open) == 1 && how == exactly:
		return claim{question: open[0], fit: how}
	}
	return claim{err: errTwoQuestions}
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
