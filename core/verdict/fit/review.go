package main

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// label is what a key says of a unit.
type label int

const (
	remark   label = iota
	isFound        // the unit opens a finding
	goesOn         // it goes on with the finding of the sibling before it
	inside         // it is under one of those
	optional       // it may count or not
)

// key is where a review's findings are, by lines.
type key struct {
	ID, Repo, Part string
	Status         finding.Status
	Also           []finding.Status
	Optional       [][2]int
	Findings       []keyFinding
}

type keyFinding struct {
	Line, End int
	Severity  finding.Severity
}

// review is a labelled review.
type review struct {
	name, repository  string
	source            *text.Source
	tree              *segment.Tree
	features          [][]feature
	labels            []label
	questions         []question
	blocking          map[int]bool // by a finding's unit
	refuses, approves bool         // both are false where it can be read either way
	missed            int          // findings of the key at which no unit starts
	weight            float64
	share             float64   // of the epochs that use it
	copies            []*review // in other forms
}

type feature struct {
	classify.Feature
	Strength float32
}

// optionalWeight lets optional units, which are mostly repeats, count faintly as remarks.
const optionalWeight = 0.05

// question is one thing that the model is asked of a unit, with the right answer.
type question struct {
	unit, output   int
	answer, weight float32
}

func newReview(name, repository, src string) (*review, error) {
	source := segment.ForSplitting((&text.Source{Text: src}).Plain())
	tree, err := segment.Split(source.Text)
	if err != nil {
		return nil, err
	}
	r := &review{name: name, repository: repository, source: source, tree: tree, weight: 1, share: 1}
	r.labels, r.blocking = make([]label, len(tree.Units)), map[int]bool{}
	describer := classify.Describe(tree, classify.Contexts(tree))
	for _, u := range tree.Units {
		var features []feature
		for _, e := range describer.Evidence(u) {
			for _, f := range e.Features {
				features = append(features, feature{f, e.Strength})
			}
		}
		r.features = append(r.features, features)
	}
	return r, nil
}

// withCopies is a review that is labelled by lines, with its copies in other forms.
func withCopies(k key, src string) (*review, error) {
	var all []*review
	for _, form := range forms(src, k.ID) {
		r, err := newReview(k.ID, k.Repo, form)
		if err != nil {
			return nil, err
		}
		r.labelByLines(k, form)
		all = append(all, r)
	}
	all[0].copies = all[1:]
	return all[0], nil
}

// setStatus counts a refusal only if it looks like an approval, since only then is the model asked.
func (r *review) setStatus(status finding.Status, also []finding.Status) {
	looksApproved := slices.ContainsFunc(r.tree.Units, func(u *segment.Unit) bool {
		said := u.Words.Head(4).Rulings().Affirmed()
		return !u.Outdated && u.Box != segment.Unticked && (said&wording.Approve != 0 || said&wording.Pass != 0 && u.HeadWords.Has(wording.Decision) && u.Index < 3)
	})
	r.approves = status == finding.Approved
	r.refuses = looksApproved && status != "" && !r.approves && !slices.Contains(also, finding.Approved)
}

func (r *review) mark(u *segment.Unit, as label) {
	for i := u.Index; i <= u.Last; i++ {
		r.labels[i] = inside
	}
	r.labels[u.Index] = as
}

func (r *review) labelByLines(k key, src string) {
	lines := text.IndexLines(src)
	r.setStatus(k.Status, k.Also)
	within := func(first, last int) (units []*segment.Unit) {
		for _, u := range r.tree.Units {
			if line := lines.Number(r.source.Origin(u.Own.Start)); first <= line && line <= last {
				units = append(units, u)
			}
		}
		return units
	}
	for _, span := range k.Optional {
		for _, u := range within(span[0], span[1]) {
			r.labels[u.Index] = optional
		}
	}
	for _, f := range k.Findings {
		units := within(f.Line, f.End)
		if len(units) == 0 {
			r.missed++
			continue
		}
		first := units[0]
		for above := range first.Ancestors() {
			if r.labels[above.Index] == isFound { // the segmenter has put one finding under another
				r.missed++
				copy(r.labels[above.Index:], slices.Repeat([]label{optional}, above.Last-above.Index+1))
			}
		}
		r.mark(first, isFound)
		r.blocking[first.Index] = f.Severity == finding.Blocking
		for _, u := range units[1:] {
			if u.Parent == first.Parent {
				r.mark(u, goesOn)
			}
		}
	}
	r.ask()
}

// ask lists the questions that the labels answer.
func (r *review) ask() {
	add := func(u *segment.Unit, output int, holds bool) {
		q := question{unit: u.Index, output: output, weight: 1}
		if holds {
			q.answer = 1
		}
		if r.labels[u.Index] == optional {
			q.weight = optionalWeight
		}
		r.questions = append(r.questions, q)
	}
	for _, u := range append([]*segment.Unit{r.tree.Root}, r.tree.Units...) {
		before := remark
		for _, child := range u.Children {
			is := r.labels[child.Index]
			if before == isFound || before == goesOn {
				add(child, classify.Continues, is == goesOn)
			}
			if is != inside && is != goesOn && classify.CanBeFinding(child) {
				add(child, classify.IsFinding, is == isFound)
			}
			if blocks, isKnown := r.blocking[child.Index]; isKnown {
				add(child, classify.Blocks, blocks)
			}
			before = is
		}
	}
}
