package draft

import (
	"cmp"
	"errors"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict"
)

var errTaken = errors.New("fits a question that has another answer")

// addQuestions adds one finding for each open question, and one for each
// answer that has no question.
func (g *gatherer) addQuestions(verdicts []verdict.Verdict, relevances []relevance) {
	asked := make([]finding.Finding, len(g.questions))
	for i, q := range g.questions {
		asked[i] = finding.Finding{
			ID: finding.ID("open question", q.key), Source: finding.FromDraft,
			Kind: finding.Question, Severity: finding.High, Title: q.Text, Place: finding.Location{File: q.doc.Name, Span: q.Span},
		}
	}
	// With the settled ones among them, ticking one of two equal questions does not rename the other.
	finding.Identify(asked)
	for i, v := range verdicts {
		if len(v.Answers) > 0 {
			g.answer(asked, v, relevances[i])
		}
	}
	for i, q := range g.questions {
		if !q.settled {
			g.Findings = append(g.Findings, asked[i])
		}
	}
}

// answer hands a verdict's answers to their questions. Of two answers that
// name one question, the one that names it more surely gets it.
func (g *gatherer) answer(asked []finding.Finding, v verdict.Verdict, r relevance) {
	claims := g.matcher().match(v.Answers, r)
	winners := map[int]int{}
	for i := range claims {
		c := &claims[i]
		// An answer leaves no trace of its marker, and must not move on to the next one.
		if c.err == nil && c.fit != exactly && g.questions[c.question].form == marked && g.isWritten(v.Answers[i]) {
			c.err = errNoQuestion
		}
		if rival, taken := winners[c.question]; c.err == nil && (!taken || c.fit > claims[rival].fit) {
			winners[c.question] = i
		}
	}
	for i, c := range claims {
		a := v.Answers[i]
		switch winner := winners[c.question]; {
		case oneLine(a.Text) == "":
		case c.err != nil:
			g.addUnplaced(v, a, c.err)
		case g.questions[c.question].settled:
		case winner == i:
			g.propose(&asked[c.question], v, a)
		case words.Key(a.Text) != words.Key(v.Answers[winner].Text):
			g.addUnplaced(v, a, errTaken)
		}
	}
}

// isWritten reports whether a file's own text has an answer's words.
func (g *gatherer) isWritten(a verdict.Answer) bool {
	return slices.ContainsFunc(g.files, func(f *file) bool { return f.index().Holds(a.Text) })
}

func originOf(v verdict.Verdict, _ verdict.Answer) finding.Origin {
	return finding.Origin{Name: v.Name}
}

// propose makes a question's finding its answer. A later verdict's answer is shown beneath the first.
func (g *gatherer) propose(f *finding.Finding, v verdict.Verdict, a verdict.Answer) {
	f.Origins = append(f.Origins, originOf(v, a))
	if f.Kind == finding.Question {
		f.Source, f.Kind, f.Severity = finding.FromVerdict, finding.Resolution, finding.Minor
		f.Body, f.Fix.Proposal = a.Text, a.Text
	} else if words.Key(a.Text) != words.Key(f.Fix.Proposal) {
		f.Body += "\n\n" + v.Name + " answers: " + a.Text
		g.warn(v, "it also answers %s; the answer from %s is the one proposed", text.Excerpt(f.Title), f.Origin().Name)
	}
}

func (g *gatherer) addUnplaced(v verdict.Verdict, a verdict.Answer, why error) {
	g.Findings = append(g.Findings, finding.Finding{
		Source: finding.FromVerdict, Origins: []finding.Origin{originOf(v, a)}, Kind: finding.Resolution, Severity: finding.Minor,
		Title: a.Question, Body: a.Text, Fix: finding.Fix{Proposal: a.Text},
	})
	// An answer that has replaced its marker has no question any more, and is no failure.
	if errors.Is(why, errNoQuestion) && len(terms(a.Text)) > 1 && g.isWritten(a) {
		return
	}
	g.Unplaced++
	what := "answer"
	if a.Question != "" {
		what = "answer to"
	}
	g.warn(v, "the %s %s %v, so it is not placed; pick its question on the review screen", what, text.Excerpt(cmp.Or(a.Question, a.Text)), why)
}
