package draft

import (
	"cmp"
	"errors"

	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict"
)

var errTaken = errors.New("fits a question that has another answer")

// addQuestions adds one finding for each open question, and one for each
// answer that has no question.
func (g *gatherer) addQuestions(verdicts []verdict.Verdict, bearings []bearing) {
	asked := make([]finding.Finding, len(g.questions))
	for i, q := range g.questions {
		asked[i] = finding.Finding{
			ID: finding.ID("open question", words.Key(q.Text)), Source: finding.FromDraft,
			Kind: finding.Question, Severity: finding.High, Title: q.Text, Place: finding.Location{File: g.doc.Name, Span: q.Span},
		}
	}
	// With the settled ones among them, ticking one of two equal questions does not rename the other.
	finding.Identify(asked)
	for i, v := range verdicts {
		g.answer(asked, v, bearings[i])
	}
	for i, q := range g.questions {
		if !q.settled {
			g.Findings = append(g.Findings, asked[i])
		}
	}
}

// answer hands a verdict's answers to their questions. Of two answers that
// name one question, the one that names it more surely gets it.
func (g *gatherer) answer(asked []finding.Finding, v verdict.Verdict, b bearing) {
	type claim struct {
		question int
		fit      fit
		err      error
	}
	claims := make([]claim, len(v.Answers))
	winners := map[int]int{}
	for i := range claims {
		c := &claims[i]
		if c.err = errNoQuestion; b != foreign {
			c.question, c.fit, c.err = g.matcher().match(v.Answers, i, b)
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
			g.propose(&asked[c.question], v, a.Text)
		case words.Key(a.Text) != words.Key(v.Answers[winner].Text):
			g.addUnplaced(v, a, errTaken)
		}
	}
}

// propose makes a question's finding its answer. A later verdict's answer is shown beneath the first.
func (g *gatherer) propose(f *finding.Finding, v verdict.Verdict, answer string) {
	if f.Kind == finding.Question {
		f.Source, f.Origins, f.Kind, f.Severity = finding.FromVerdict, []finding.Origin{{Name: v.Name}}, finding.Resolution, finding.Minor
		f.Body, f.Fix.Proposal = answer, answer
	} else if words.Key(answer) != words.Key(f.Fix.Proposal) {
		f.Body += "\n\n" + v.Name + " answers: " + answer
		g.warn(v, "it also answers %s; the answer from %s is the one proposed", excerpt(f.Title), f.Origin().Name)
	}
}

func (g *gatherer) addUnplaced(v verdict.Verdict, a verdict.Answer, why error) {
	g.Unplaced++
	g.Findings = append(g.Findings, finding.Finding{
		Source: finding.FromVerdict, Origins: []finding.Origin{{Name: v.Name}}, Kind: finding.Resolution, Severity: finding.Minor,
		Title: a.Question, Body: a.Text, Fix: finding.Fix{Proposal: a.Text},
	})
	what := "answer"
	if a.Question != "" {
		what = "answer to"
	}
	g.warn(v, "the %s %s %v, so it is not placed; pick its question on the review screen", what, excerpt(cmp.Or(a.Question, a.Text)), why)
}
