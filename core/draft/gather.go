// Package draft joins verdicts to the files that they review. It gathers what
// there is to decide, and plans the edits for an answer, a suggestion, an
// addition and finalizing. Edits are planned against the text as it is now, so
// that they can land in any order, and nothing lands twice.
package draft

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict"
	"redline/core/verdict/pin"
)

// Gathered is all that there is to decide about the files of a review.
type Gathered struct {
	Status     finding.Status // the strictest of the verdicts'
	Stated     bool           // the verdicts state that status themselves
	Reviewer   string         // those that the verdicts name, joined by commas
	Confidence *float64       // the lowest that a verdict states
	Findings   []finding.Finding
	Warnings   []string
	Unplaced   int      // answers and replacements that found no place
	Missing    []string // Markdown files that the verdicts cite and the review lacks, as cited
}

// Gather lists the files' open questions and CriticMarkup and the verdicts'
// findings, pinned, in the files' order. Their ids stay the same when text moves.
func Gather(docs []*markdown.Doc, verdicts ...verdict.Verdict) (Gathered, error) {
	g := newGatherer(docs)
	var names []string
	for _, doc := range docs {
		names = append(names, doc.Name)
		g.Findings = append(g.Findings, marks(doc)...)
	}
	size := len(g.Findings) + len(g.questions)
	for _, v := range verdicts {
		size += len(v.Points)
	}
	if size-settledCount(g.questions) > finding.Max {
		return Gathered{}, finding.ErrTooMany
	}
	g.Findings = slices.Grow(g.Findings, size-len(g.Findings))
	relevances := make([]relevance, len(verdicts))
	for i, v := range verdicts {
		relevances[i] = g.relevanceOf(v)
	}
	g.summarize(verdicts, relevances)
	g.addQuestions(verdicts, relevances)
	firstPoint := len(g.Findings)
	points := make([]raised, 0, cap(g.Findings)-firstPoint)
	for i, v := range verdicts {
		g.place(v, v.Points)
		for _, f := range g.Findings[firstPoint+len(points):] {
			points = append(points, raised{verdict: i, identified: f.ID != ""})
		}
	}
	if len(g.Findings) > finding.Max {
		return Gathered{}, finding.ErrTooMany
	}
	// Ids come first, so that a finding keeps its own when a later verdict repeats it.
	finding.Identify(g.Findings)
	g.Findings = g.Findings[:firstPoint+g.merge(g.Findings[firstPoint:], points)]
	finding.Sort(g.Findings, names...)
	return g.Gathered, nil
}

// Place pins some points of a verdict as Gather does, and gives them ids.
func Place(docs []*markdown.Doc, v verdict.Verdict, points ...verdict.Point) []finding.Finding {
	g := newGatherer(docs)
	g.place(v, points)
	finding.Identify(g.Findings)
	return g.Findings
}

type gatherer struct {
	Gathered
	files     []*file
	pins      *pin.Files
	questions []Question // of all the files
	matcher   func() *matcher
}

func newGatherer(docs []*markdown.Doc) *gatherer {
	g := &gatherer{}
	var indexes []*pin.Index
	for _, doc := range docs {
		f := newFile(doc, Options{})
		g.files = append(g.files, f)
		g.questions = append(g.questions, f.questions()...)
		indexes = append(indexes, f.index())
	}
	for i := range g.questions {
		q := &g.questions[i]
		q.key = words.Key(q.Text)
		q.shown = cmp.Or(ownNumber(q.key), q.shown)
	}
	g.pins = pin.NewFiles(indexes...)
	g.matcher = sync.OnceValue(func() *matcher { return newMatcher(g.questions) })
	return g
}

func (g *gatherer) warn(v verdict.Verdict, format string, args ...any) {
	warning := fmt.Sprintf(format, args...)
	if v.Name != "" && !strings.Contains(warning, v.Name) {
		warning = v.Name + ": " + warning
	}
	g.Warnings = append(g.Warnings, warning)
}

func (g *gatherer) summarize(verdicts []verdict.Verdict, relevances []relevance) {
	var statuses, stated []finding.Status
	var reviewers []string
	for i, v := range verdicts {
		if relevances[i] == foreign {
			g.warn(v, "it seems to review another draft, since this one lacks most of its rarer words; check that the two files belong together")
			if v.Status == finding.Approved {
				v.Status, v.Stated = finding.Unknown, false
			}
		}
		statuses = append(statuses, v.Status)
		if v.Stated {
			stated = append(stated, v.Status)
		}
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
	// One reviewer is enough to send a draft back, but an approval takes them all.
	g.Stated = slices.Contains(stated, g.Status) && (g.Status != finding.Approved || len(stated) == len(verdicts))
}
