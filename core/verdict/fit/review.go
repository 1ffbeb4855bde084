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
	key
	text              string
	source            *text.Source
	tree              *segment.Tree
	features          [][][]classify.Feature // of each unit, as the describer gives them
	labels            []label
	allowed           []classify.Scores // what each part would cost a unit; nil where only the status is labelled
	blocking          map[int]bool      // by a finding's unit
	refuses, approves bool              // both are false where it can be read either way
	looksApproved     bool
	weight            float64
	share             float64   // how often an epoch uses it
	copies            []*review // in other forms
}

func newReview(name, repository, src string) (*review, error) {
	source := segment.ForSplitting((&text.Source{Text: src}).Plain())
	tree, err := segment.Split(source.Text)
	if err != nil {
		return nil, err
	}
	r := &review{key: key{ID: name, Repo: repository}, text: src, source: source, tree: tree, weight: 1, share: 1}
	r.labels, r.blocking = make([]label, len(tree.Units)), map[int]bool{}
	describer := classify.Describe(tree, classify.Contexts(tree))
	for _, u := range tree.Units {
		var features [][]classify.Feature
		for _, list := range describer.Features(u) {
			features = append(features, slices.Clone(list))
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
	all[0].key, all[0].copies = k, all[1:]
	return all[0], nil
}

func (r *review) setStatus(status finding.Status, also []finding.Status) {
	r.looksApproved = slices.ContainsFunc(r.tree.Units, func(u *segment.Unit) bool {
		said := u.Words.Head(4).Rulings().Affirmed()
		return !u.Outdated && u.Box != segment.Unticked && (said&wording.Approve != 0 || said&wording.Pass != 0 && u.HeadWords.Has(wording.Decision) && u.Index < 3)
	})
	r.Status = status
	r.approves = status == finding.Approved
	r.refuses = status != "" && !r.approves && !slices.Contains(also, finding.Approved)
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
			continue
		}
		first := units[0]
		for above := range first.Ancestors() {
			if r.labels[above.Index] == isFound { // the segmenter has put one finding under another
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
	r.allow()
}

// allow turns the labels into costs. A finding may run on a little or stop short, and optional text may be read either way.
func (r *review) allow() {
	const never, stopsShort, runsOn, listed = classify.Never, -3, -4, -0.05
	for i, u := range r.tree.Units {
		var opens, continues, isRemark float64
		switch l := r.labels[i]; {
		case slices.Contains(r.labels[i+1:u.Last+1], isFound):
			opens, continues = never, never
		case l == isFound && classify.CanBeFinding(u):
			continues, isRemark = never, never
		case l == goesOn:
			opens, isRemark = never, stopsShort
		case l == optional && (i == 0 || r.labels[i-1] != optional):
			opens, continues = listed, runsOn
		case l == optional:
			opens = listed
		case l == remark:
			opens, continues = never, runsOn
		default:
			opens = never
		}
		r.allowed = append(r.allowed, classify.Scores{
			classify.Opens: opens, classify.Follows: opens, classify.Continues: continues, classify.Remark: isRemark, classify.Ends: isRemark,
		})
	}
}
