// Package draft joins verdicts to the draft that they review. It gathers what
// there is to decide, and plans the edits for an answer, a suggestion and
// finalizing. Edits are planned against the text as it is now, so that they can
// land in any order, and nothing lands twice.
package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/finding"
	"redline/core/verdict"
	"redline/core/verdict/pin"
)

// Gathered is all that there is to decide about a draft.
type Gathered struct {
	Status     finding.Status // the strictest of the verdicts'
	Reviewer   string         // those that the verdicts name, joined by commas
	Confidence *float64       // the lowest that a verdict states
	Findings   []finding.Finding
	Warnings   []string
	Stated     bool     // the verdicts state that status themselves
	Missing    []string // Markdown files that the verdicts cite and the review lacks
	Unplaced   int      // answers and replacements that found no place
}

// Gather lists the draft's open questions and CriticMarkup and the verdicts'
// findings, pinned, in the draft's order. Their ids stay the same when text moves.
func Gather(docs []*markdown.Doc, verdicts ...verdict.Verdict) (Gathered, error) {
	doc := docs[0]
	g := gatherer{doc: doc, questions: allQuestions(doc), planner: newFilePlanner(doc, Options{})}
	g.index = pin.New(doc, slices.Concat(reviewText(doc), writtenAnswers(doc.Text, g.questions))...)
	g.matcher = sync.OnceValue(func() *matcher { return newMatcher(doc.Text, g.questions) })
	g.Findings = marks(doc)
	size := len(g.Findings)
	for _, v := range verdicts {
		size += len(v.Points)
	}
	if size > finding.Max {
		return Gathered{}, finding.ErrTooMany
	}
	bearings := make([]bearing, len(verdicts))
	for i, v := range verdicts {
		bearings[i] = g.bearingOf(v)
	}
	g.summarize(verdicts, bearings)
	g.addQuestions(verdicts, bearings)
	for _, v := range verdicts {
		for _, point := range v.Points {
			g.addPoint(v, point)
		}
	}
	if len(g.Findings) > finding.Max {
		return Gathered{}, finding.ErrTooMany
	}
	finding.Identify(g.Findings)
	finding.Sort(g.Findings, doc.Name)
	return g.Gathered, nil
}

type gatherer struct {
	Gathered
	doc       *markdown.Doc
	index     *pin.Index
	questions []Question
	matcher   func() *matcher
	planner   *filePlanner
}

func (g *gatherer) warn(v verdict.Verdict, format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	if v.Name != "" && !strings.Contains(warning, v.Name) {
		warning = v.Name + ": " + warning
	}
	g.Warnings = append(g.Warnings, warning)
}

func (g *gatherer) summarize(verdicts []verdict.Verdict, bearings []bearing) {
	var statuses []finding.Status
	var reviewers []string
	for i, v := range verdicts {
		if bearings[i] == foreign {
			g.warn(v, "it seems to review another draft, since this one lacks its subject and what it cites; check that the two files belong together")
			if v.Status == finding.Approved {
				v.Status = finding.Unknown
			}
		}
		statuses = append(statuses, v.Status)
		if v.Reviewer != "" && !slices.Contains(reviewers, v.Reviewer) {
			reviewers = append(reviewers, v.Reviewer)
		}
		if v.Confidence != nil && (g.Confidence == nil || *v.Confidence < *g.Confidence) {
			g.Confidence = v.Confidence
		}
		for _, warning := range v.Warnings {
			g.warn(v, "%s", warning)
		}
	}
	g.Status, g.Reviewer = finding.Strictest(statuses...), strings.Join(reviewers, ", ")
	g.Stated = g.Status != finding.Unknown
}

func (g *gatherer) addPoint(v verdict.Verdict, point verdict.Point) {
	f := point.Finding
	f.Source = cmp.Or(f.Source, finding.FromVerdict)
	f.Origins = slices.Clone(f.Origins)
	if f.Origins == nil {
		f.Origins = []finding.Origin{{}}
	}
	for n := range f.Origins {
		f.Origins[n].Name = v.Name
	}
	if f.Kind == finding.Suggestion && f.Fix.Proposal == "" {
		f.Fix.Proposal = f.Text()
	}
	if err := g.replace(&f, point.Replacements); err != nil {
		g.Unplaced++
		g.warn(v, "%v; make the change by hand", err)
		point.Line, point.Pinned = 0, false // it was counted in another text
	}
	if f.Place.IsZero() {
		cites := pin.Citation{Line: point.Line, EndLine: point.EndLine}
		if prose := f.Text(); !point.Pinned {
			cites.Where, cites.Quote = cmp.Or(point.Cites, strings.Join(f.Sections, ", ")), point.Quote
			cites.Prose = prose[:len(prose)-point.Joined]
		}
		if span := g.index.Place(cites); !span.IsZero() {
			f.Place = finding.Location{File: g.doc.Name, Span: span}
		}
	}
	g.Findings = append(g.Findings, f)
}
