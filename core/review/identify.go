package review

import (
	"slices"

	"redline/core/doc/words"
	"redline/core/finding"
)

// gist is what a finding says, wherever it stands and whatever its id.
type gist struct {
	source                  finding.Source
	kind                    finding.Kind
	rule, test, title, body string
}

func gistOf(f *finding.Finding) gist {
	if isDraftQuestion(f) { // it is one finding, with or without an answer
		return gist{title: words.Key(asRecorded(f.Title))}
	}
	return gist{f.Source, f.Kind, f.Rule, f.Test, asRecorded(f.Title), asRecorded(f.Body)}
}

// likeness is a gist with as much else as must agree.
type likeness struct {
	gist
	origin, mark string
	place        finding.Location
}

// likenesses are the ways of knowing a finding again, the surest first.
var likenesses = [...]func(*finding.Finding) likeness{
	func(f *finding.Finding) likeness {
		return likeness{gist: gistOf(f), origin: f.Origin().Name, place: f.Place}
	},
	func(f *finding.Finding) likeness {
		return likeness{gist: gistOf(f), origin: f.Origin().Name, mark: markID(f)}
	},
	func(f *finding.Finding) likeness { return likeness{gist: gistOf(f), mark: markID(f)} },
	func(f *finding.Finding) likeness {
		if f.Kind == finding.Resolution { // an answer that has gained or lost its question
			return likeness{gist: gist{kind: f.Kind, body: asRecorded(f.Fix.Proposal)}}
		}
		return likeness{gist: gistOf(f), mark: markID(f)}
	},
}

// markID tells equal CriticMarkup marks apart, which in two places are two proposals.
func markID(f *finding.Finding) string {
	if f.Fix.Revert == nil {
		return ""
	}
	return f.ID
}

// identify gives findings that were read again the ids that they have in the
// review. An id alone cannot be trusted with a decision: verdicts choose their
// own, and equal findings are numbered in their order.
func identify(s *Step, read []finding.Finding) []finding.Finding {
	findings := slices.Clone(read)
	strangers := make([]*finding.Finding, len(findings))
	for n := range findings {
		strangers[n] = &findings[n]
	}
	waiting := without(s.items(), func(i *Item) bool { return i.Basis == RaisedHere })
	for _, like := range likenesses {
		if len(waiting) > 0 {
			strangers, waiting = pairUp(strangers, waiting, like)
		}
	}
	for n, f := range strangers {
		if item := s.review.Findings.Get(f.ID); item != nil && !echoes(f, item) {
			f.ID = s.newID(n)
		}
	}
	return findings
}

// pairUp gives each finding the id of the first item like it, and returns the rest of both.
func pairUp(findings []*finding.Finding, items []*Item, like func(*finding.Finding) likeness) ([]*finding.Finding, []*Item) {
	alike, paired := make(map[likeness][]*Item, len(items)), make(map[*Item]bool, len(items))
	for _, item := range items {
		key := like(&item.Finding)
		alike[key] = append(alike[key], item)
	}
	findings = slices.DeleteFunc(findings, func(f *finding.Finding) bool {
		key := like(f)
		queue := alike[key]
		if len(queue) > 0 {
			f.ID, paired[queue[0]], alike[key] = queue[0].ID, true, queue[1:]
		}
		return len(queue) > 0
	})
	return findings, slices.DeleteFunc(items, func(i *Item) bool { return paired[i] })
}

// echoes reports whether a finding is one that was raised here, come back in
// our own feedback read as a verdict.
func echoes(f *finding.Finding, item *Item) bool {
	return item.Basis == RaisedHere && f.Kind == item.Kind && f.Severity == item.Severity && f.Text() == item.Text()
}
