// Package pin finds the place in a draft that a reviewer's words cite: a
// section, a test or requirement id, a quote or a backticked name. Where they
// cite nothing that the draft has, the place is zero. It never guesses.
package pin

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Index answers many citations of one draft, each in time that hardly depends
// on the draft's size. Its tables are built when first needed, so it serves
// one goroutine.
type Index struct {
	doc     *markdown.Doc
	skipped []text.Span // in order and apart
	phrases func() *concordance
	labels  func() labels
	titles  func() titles
	read    int // bytes of citations so far
}

// New prepares to pin findings to doc. Nothing is pinned within the skipped
// spans: they repeat reviews, and would match any.
func New(doc *markdown.Doc, skipped ...text.Span) *Index {
	x := &Index{doc: doc}
	for _, s := range slices.SortedFunc(slices.Values(skipped), text.Span.Compare) {
		if n := len(x.skipped); n > 0 && s.Start < x.skipped[n-1].End {
			x.skipped[n-1].End = max(s.End, x.skipped[n-1].End)
		} else {
			x.skipped = append(x.skipped, s)
		}
	}
	x.phrases = sync.OnceValue(func() *concordance { return newConcordance(doc.Text) })
	x.labels = sync.OnceValue(x.readLabels)
	x.titles = sync.OnceValue(x.readTitles)
	return x
}

func (x *Index) skips(s text.Span) bool {
	i := sort.Search(len(x.skipped), func(i int) bool { return x.skipped[i].End > s.Start })
	return i < len(x.skipped) && x.skipped[i].Overlaps(s)
}

// Citation is all that a finding says about its place.
type Citation struct {
	Where         string // a field that holds only a place, such as "§2.3" or "Rollout"
	Quote         string // a field that holds only words of the draft
	Prose         string // the finding's title and body
	Line, EndLine int    // 0 if it names none
}

// reference is a place that prose names, and how far into the prose it does.
type reference struct {
	text.Span
	at int
}

// Place is the span that a citation names, or zero. A cited section gives its
// heading, unless something else that is cited lies within it.
func (x *Index) Place(c Citation) text.Span {
	c.Where, c.Quote, c.Prose = x.opening(c.Where), x.opening(c.Quote), x.opening(c.Prose)
	whole := text.Span{End: len(x.doc.Text)}
	if place := x.quoted(c.Quote, whole); !place.IsZero() {
		return place
	}
	prose := c.Where + "\n" + withoutFences(c.Prose)
	named, hinted := x.references(c.Where, prose)
	if len(named) == 0 {
		return cmp.Or(x.detail(c, prose, whole), hinted)
	}
	first := named[0].Span
	section := x.doc.SectionAt(first.Start)
	if section == nil || section.Heading.Span != first {
		return first
	}
	for _, other := range named {
		if other.Span != first && section.Contains(other.Span) {
			return other.Span
		}
	}
	return cmp.Or(x.detail(c, prose, text.Span{Start: first.End, End: section.End}), first)
}

// opening is as much of a citation as is searched. A place is named early, and
// megabytes of review would take seconds.
func (x *Index) opening(s string) string {
	const most, budget, mostPastBudget = 16 << 10, 1 << 20, 160
	n := min(len(s), most)
	if x.read += n; x.read > budget {
		n = min(n, mostPastBudget)
	}
	return s[:n]
}

// references lists the sections and ids that are surely cited, in the order of
// the prose, and gives the heading that it only hints at.
func (x *Index) references(where, prose string) (named []reference, hinted text.Span) {
	named = x.labelled(prose, where != "")
	if place := x.titles()[titleKey(where)]; !place.IsZero() {
		named = append(named, reference{Span: place})
	}
	switch title, how := x.titled(prose); {
	case how == asSection, how == inCapitals && len(named) == 0:
		named = append(named, title)
	default:
		hinted = title.Span
	}
	slices.SortStableFunc(named, func(a, b reference) int { return cmp.Compare(a.at, b.at) })
	return named, hinted
}

// detail is the first quote, else the line, else the first name, that lies
// within a span. Line numbers go stale, and a name stands in many places.
func (x *Index) detail(c Citation, prose string, within text.Span) text.Span {
	quotes, names := mentions(prose)
	for _, quote := range append([]string{c.Quote}, quotes...) {
		if place := x.quoted(quote, within); !place.IsZero() {
			return place
		}
	}
	if lines := x.doc.Lines; 0 < c.Line && c.Line <= lines.Count() && within.Contains(lines.Span(c.Line)) {
		return text.Span{Start: lines.Span(c.Line).Start, End: lines.Span(max(c.Line, c.EndLine)).End}
	}
	for _, name := range append(identifiers(c.Where), names...) {
		if place := x.introduced(name, within); !place.IsZero() {
			return place
		}
	}
	return text.Span{}
}

// quoted is the one place that has a quote's words. Of a quote with an
// ellipsis, the first part that has such a place counts.
func (x *Index) quoted(quote string, within text.Span) text.Span {
	parts := strings.SplitN(strings.ReplaceAll(quote, "…", "..."), "...", 4)
	for _, part := range parts {
		if places := x.occurrences(part, within); len(places) == 1 && (len(parts) == 1 || len(words.Split(part)) > 1) {
			return places[0]
		}
	}
	return text.Span{}
}

// tooCommon is the number of places past which a phrase points to none of them.
const tooCommon = 200

func (x *Index) occurrences(phrase string, within text.Span) []text.Span {
	if phrase == "" {
		return nil
	}
	var places []text.Span
	seen := 0
	for place := range x.phrases().find(phrase) {
		if seen++; seen > tooCommon {
			return nil
		}
		if within.Contains(place) && !x.skips(place) {
			places = append(places, place)
		}
	}
	return places
}
