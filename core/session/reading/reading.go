// Package reading shows how a verdict was read, and gives the actions with
// which a person corrects that. The words always stay the reviewer's.
package reading

import (
	"slices"
	"strings"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/verdict"
)

// Part is a stretch of a verdict: a finding, or else a remark.
type Part struct {
	text.Span
	Item   *review.Item
	Unsure bool // a remark that may well be a finding

	aside *review.Item // the finding that it was, until a person set that aside
}

// Reading is one verdict as a review has it now.
type Reading struct {
	Verdict verdict.Verdict
	Parts   []Part // in order

	review *review.Review
}

// Of lays a review's findings over a verdict.
func Of(r *review.Review, v verdict.Verdict) Reading {
	var findings, asides, remarks []Part
	for _, item := range r.Findings.All() {
		for _, o := range item.Origins {
			switch {
			case o.Name != v.Name || o.Extent.Len() <= 0 || !(text.Span{End: len(v.Text)}).Contains(o.Extent):
			case item.Disposition == review.SetAside:
				asides = append(asides, Part{Span: o.Extent, aside: item})
			default:
				findings = append(findings, Part{Span: o.Extent, Item: item})
			}
		}
	}
	for _, remark := range v.Remarks {
		remarks = append(remarks, Part{Span: remark.Extent, Unsure: remark.Unsure})
	}
	return Reading{Verdict: v, Parts: beneath(beneath(beneath(nil, findings), asides), remarks), review: r}
}

// beneath adds to some ordered parts those that none of them covers.
func beneath(above, below []Part) []Part {
	all := slices.Clone(above)
	for _, part := range below {
		n, _ := slices.BinarySearchFunc(above, part.End, func(p Part, end int) int { return p.Start - end })
		if n == 0 || !above[n-1].Overlaps(part.Span) {
			all = append(all, part)
		}
	}
	slices.SortStableFunc(all, func(a, b Part) int { return a.Compare(b.Span) })
	return all
}

// findingAt reads a stretch of the verdict as one finding, and pins it to the text.
func (g Reading) findingAt(extent text.Span) finding.Finding {
	f := draft.Place(g.review.Markdown(), g.Verdict, g.Verdict.PointAt(extent))[0]
	f.ID = ""
	return f
}

// inPlaceOf is findingAt for words that were part of a finding, which they must not make any milder.
func (g Reading) inPlaceOf(item *review.Item, extent text.Span) finding.Finding {
	f := g.findingAt(extent)
	f.Severity = item.Severity
	if item.Kind != finding.Suggestion {
		f.Kind = item.Kind
	}
	if f.Place.Span.IsZero() {
		f.Place = item.Place
	}
	return f
}

// Promote makes a finding of a remark.
func (g Reading) Promote(remark Part) review.Action {
	if remark.aside != nil {
		return review.Reinstate(remark.aside.ID)
	}
	return review.Regroup(nil, []finding.Finding{g.findingAt(remark.Span)}, "was read as a remark")
}

// Extend has a finding take in the remark next to it.
func (g Reading) Extend(part, remark Part) review.Action {
	both := text.Span{Start: min(part.Start, remark.Start), End: max(part.End, remark.End)}
	return review.Regroup([]string{part.Item.ID}, []finding.Finding{g.inPlaceOf(part.Item, both)}, "joined with the text beside it")
}

var (
	lineStart     = text.Pattern(`\n\s*[^\s]`)
	sentenceStart = text.Pattern(`[.!?;][ \t]+[^\s]|[。！？；][^\s]`)
)

// Cuts lists where a part could be split: at its lines, or if it has only one, at its sentences.
func (g Reading) Cuts(part Part) (offsets []int) {
	words := strings.TrimRight(part.Of(g.Verdict.Text), " \t\r\n")
	for _, match := range lineStart().FindAllStringIndex(words, -1) {
		offsets = append(offsets, part.Start+strings.LastIndexByte(words[:match[1]], '\n')+1)
	}
	if offsets != nil {
		return offsets
	}
	for _, match := range sentenceStart().FindAllStringIndex(words, -1) {
		_, size := utf8.DecodeLastRuneInString(words[:match[1]])
		offsets = append(offsets, part.Start+match[1]-size)
	}
	return offsets
}

// Split makes a finding of each piece of one.
func (g Reading) Split(part Part, cuts ...int) review.Action {
	var pieces []finding.Finding
	start := part.Start
	for _, end := range append(slices.Clip(cuts), part.End) {
		pieces, start = append(pieces, g.inPlaceOf(part.Item, text.Span{Start: start, End: end})), end
	}
	return review.Regroup([]string{part.Item.ID}, pieces, "split from one finding")
}
