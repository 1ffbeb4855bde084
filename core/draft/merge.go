package draft

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/words"
	"redline/core/finding"
)

// raised is what merging needs to know of a point, beside its finding.
type raised struct {
	verdict    int
	identified bool // the verdict gave it an id, so its author has told it apart from the rest
	terms      []string
}

// isDistinctFrom reports whether one author has told two points apart.
func (r raised) isDistinctFrom(other raised) bool {
	return r.verdict == other.verdict && r.identified && other.identified
}

// merge makes one finding of a point that was made several times, and gives how
// many are left, at the start of the list. To merge two points wrongly hides one
// behind the other's decision, so in doubt both stay.
func (g *gatherer) merge(findings []finding.Finding, points []raised) (kept int) {
	if len(findings) < 2 || !slices.ContainsFunc(points, func(p raised) bool { return !p.isDistinctFrom(points[0]) }) {
		return len(findings)
	}
	var index words.Index[string]
	for i, point := range points {
		point.terms = terms(findings[i].Text())
		same := index.Closest(point.terms, func(earlier, shared int) bool {
			return g.samePoint(&findings[earlier], &findings[i], points[earlier], point, shared)
		})
		if same >= 0 {
			findings[same] = joined(findings[same], findings[i])
			continue
		}
		index.Add(point.terms)
		findings[kept], points[kept] = findings[i], point
		kept++
	}
	return kept
}

// samePoint reports whether b repeats a. One reviewer who says two things that
// are much alike means two things, so there the words must be the same.
func (g *gatherer) samePoint(a, b *finding.Finding, first, second raised, shared int) bool {
	const enough = 4 // terms in common, unless they are all that one of the two has
	fewer := min(len(first.terms), len(second.terms))
	if 4*shared < fewer || shared < min(fewer, enough) || first.isDistinctFrom(second) || !mayJoin(a, b) {
		return false
	}
	if shared == fewer && a.Place == b.Place && restates(a.Text(), b.Text()) {
		return true
	}
	byAnother := first.verdict != second.verdict || a.Origin().Critic != b.Origin().Critic
	spoken := slices.ContainsFunc(a.Origins, func(o finding.Origin) bool { return o.Name == b.Origin().Name && o.Critic == b.Origin().Critic })
	if !byAnother || spoken || !g.samePassage(a.Place, b.Place) || differInOneTerm(first.terms, second.terms) {
		return false
	}
	// Any two points on one passage share its words. Words that both reviewers
	// bring themselves, such as their remedy, show that they mean the same.
	own, others := g.brought(first.terms), g.brought(second.terms)
	both := words.Shared(own, others)
	// One word in common can be chance; one number, such as a status code, hardly is.
	sameNumber := slices.ContainsFunc(own, func(term string) bool { return term[0] <= '9' && slices.Contains(others, term) })
	agree := (both > 1 || sameNumber) && 3*both >= min(len(own), len(others))
	const long = 40 // terms, past which two texts on one passage share a third anyway
	if a.Place.Span.IsZero() || fewer > long {
		agree = agree && 2*shared >= fewer
	}
	return shared >= enough && (agree || 5*shared >= 4*fewer)
}

// brought is the rare terms and the longer numbers that the files do not have.
func (g *gatherer) brought(terms []string) []string {
	return slices.DeleteFunc(slices.Clone(terms), func(term string) bool {
		telling := words.IsRare(term) || len(term) > 2 && term[0] <= '9'
		return !telling || g.pins.Uses(term)
	})
}

// mayJoin reports whether one decision could stand for both findings.
func mayJoin(a, b *finding.Finding) bool {
	isPoint := func(f *finding.Finding) bool { return f.Kind == finding.Issue || f.Kind == finding.Suggestion }
	adds := func(f *finding.Finding) bool { return f.Kind == finding.Issue && f.Fix.Proposal != "" }
	return (isPoint(a) && isPoint(b) || a.Kind == b.Kind && a.Rule == b.Rule && a.Test == b.Test) &&
		a.Source == b.Source && a.Untrusted == b.Untrusted && a.Authority == b.Authority &&
		maps.EqualFunc(a.Fix.Edits, b.Fix.Edits, slices.Equal) && (!adds(a) || !adds(b) || a.Fix.Proposal == b.Fix.Proposal)
}

// restates reports whether two texts have the same words, or one opens with the
// whole of the other, as a finding does with its line in a summary.
func restates(a, b string) bool {
	const sentence = 5 // words
	a, b = words.Key(a), words.Key(b)
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || strings.Count(a, " ")+1 >= sentence && strings.HasPrefix(b, a+" ")
}

// differInOneTerm reports whether two texts follow one pattern about two
// things: "Exports need a test", "Imports need a test".
func differInOneTerm(a, b []string) bool {
	shared := words.Shared(a, b)
	return len(a)-shared <= 1 && len(b)-shared <= 1 && shared < max(len(a), len(b))
}

// samePassage reports whether two places are in one section, or both have no lines.
func (g *gatherer) samePassage(a, b finding.Location) bool {
	f := fileNamed(g.files, a.File)
	if a.File != b.File || a.Span.IsZero() || b.Span.IsZero() || f == nil {
		return a == b
	}
	isHeading := func(l finding.Location) bool {
		section := f.doc.SectionAt(l.Start)
		return section != nil && section.Heading.Overlaps(l.Span)
	}
	// Two rows or items of one section are two things.
	return f.doc.SectionAt(a.Start) == f.doc.SectionAt(b.Start) && (isHeading(a) || isHeading(b) || f.leafAt(a.Start) == f.leafAt(b.Start) &&
		(f.leafAt(a.Start).Kind != markdown.Table || a.Overlaps(b.Span) || f.doc.Lines.Number(a.Start) == f.doc.Lines.Number(b.Start)))
}

// joined is one finding with the words and origins of both, and the stricter severity.
func joined(a, b finding.Finding) finding.Finding {
	if !strings.Contains(words.Key(a.Text()), words.Key(b.Text())) {
		a.Body = strings.TrimSpace(a.Body + "\n\n" + cmp.Or(b.Origin().Critic, b.Origin().Name, "Also") + ": " + b.Text())
		if a.Kind == finding.Suggestion && b.Kind == finding.Suggestion && a.Fix.Proposal != "" {
			a.Fix.Proposal += "\n\n" + b.Fix.Proposal
		}
	}
	if b.Kind == finding.Issue && (a.Kind != finding.Issue || a.Fix.Proposal == "") {
		a.Kind, a.Fix = b.Kind, b.Fix
	}
	if b.Severity == finding.Blocking || a.Severity == finding.Minor {
		a.Severity = b.Severity
	}
	a.Origins = append(a.Origins, b.Origins...)
	for _, place := range append([]finding.Location{b.Place}, b.Also...) {
		if place != a.Place && !slices.Contains(a.Also, place) {
			a.Also = append(a.Also, place)
		}
	}
	return a
}
