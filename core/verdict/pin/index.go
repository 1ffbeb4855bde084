package pin

import (
	"cmp"
	"slices"
	"sort"
	"strings"
	"sync"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// Index answers many citations of one file, each in time that hardly depends
// on the file's size. Its tables are built when first needed, so it serves
// one goroutine.
type Index struct {
	doc     *markdown.Doc
	skipped []text.Span // in order and apart
	phrases func() *concordance
	labels  func() labels
	titles  func() titles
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

// Holds reports whether the file has a phrase's words, in that order.
func (x *Index) Holds(phrase string) bool {
	for place := range x.phrases().find(phrase) {
		if !x.skips(place) {
			return true
		}
	}
	return false
}

// cue is a place in one file, and the words of a citation that point to it.
type cue struct {
	text.Span
	kind     cueKind
	words    text.Span // of the reading's prose; zero if a field gave the place
	doubtful bool      // such words often mean something else
}

// cueKind is how a place was cited, from the least telling way to the most.
type cueKind uint8

const (
	inferred cueKind = iota
	bySection
	byID
	byLine
	byQuote
)

// cues lists all that a citation points to in this file, but for names, in the order of the prose.
func (x *Index) cues(r *reading, file int) []cue {
	found := slices.Concat(x.labelled(r, file), x.titled(r))
	for _, l := range r.lines {
		if lines := x.doc.Lines; l.file == file && 0 < l.first && l.first <= lines.Count() {
			span := text.Span{Start: lines.Span(l.first).Start, End: lines.Span(max(l.first, l.last)).End}
			found = append(found, cue{span, byLine, l.words, l.doubtful})
		}
	}
	for _, quote := range r.quotes {
		found = append(found, cue{Span: x.quoted(quote.Of(r.prose), x.whole()), kind: byQuote, words: quote})
	}
	found = slices.DeleteFunc(found, func(c cue) bool { return c.IsZero() })
	slices.SortStableFunc(found, func(a, b cue) int { return cmp.Compare(a.words.Start, b.words.Start) })
	return found
}

func (x *Index) whole() text.Span { return text.Span{End: len(x.doc.Text)} }

// narrowed is the place within a cited section that a finding is about, or else the heading.
func (x *Index) narrowed(r *reading, cues []cue, c candidate) text.Span {
	place := c.Span
	if body, isHeading := x.below(place); isHeading {
		place = cmp.Or(first(cues, byID, body), first(cues, bySection, body), x.detail(r, cues, c.file, body), place)
	}
	if body, isHeading := x.below(place); isHeading {
		place = cmp.Or(r.subject().lineIn(c.file, body), place)
	}
	return place
}

// below is the rest of the section that a heading opens.
func (x *Index) below(heading text.Span) (body text.Span, isHeading bool) {
	section := x.doc.SectionAt(heading.Start)
	if section == nil || section.Heading.Span != heading {
		return text.Span{}, false
	}
	return text.Span{Start: heading.End, End: section.End}, true
}

func first(cues []cue, kind cueKind, within text.Span) text.Span {
	for _, c := range cues {
		if c.kind == kind && within.Contains(c.Span) {
			return c.Span
		}
	}
	return text.Span{}
}

// detail is the first quote, else the line, else the first name, that lies
// within a span. Line numbers go stale, and a name stands in many places.
func (x *Index) detail(r *reading, cues []cue, file int, within text.Span) text.Span {
	place := x.quoted(r.Quote, within)
	for i := 0; place.IsZero() && i < len(r.quotes); i++ {
		place = x.quoted(r.quotes[i].Of(r.prose), within)
	}
	place = cmp.Or(place, first(cues, byLine, within))
	for i := 0; place.IsZero() && i < len(r.names); i++ {
		place = x.likeliestUse(r, file, r.names[i].Of(r.prose), within).Span
	}
	return place
}

// quoted is the one place that has a quote's words. Of a quote with an
// ellipsis, the first part that has such a place counts.
func (x *Index) quoted(quote string, within text.Span) text.Span {
	if quote == "" {
		return text.Span{}
	}
	parts := strings.SplitN(strings.ReplaceAll(quote, "…", "..."), "...", 4)
	for _, part := range parts {
		if places := x.occurrences(part, within); len(places) == 1 && (len(parts) == 1 || len(words.Split(part)) > 1) {
			return places[0]
		}
	}
	return x.quotedLoosely(quote, within)
}

// quotedLoosely is the one place of a long run of a quote's words, since reviewers shorten what they quote.
func (x *Index) quotedLoosely(quote string, within text.Span) text.Span {
	const mostTried = 24
	all, run := words.Split(text.Clip(quote, 400)), 6
	if 2*len(all) > utf8.RuneCountInString(text.Clip(quote, 400)) { // each character is a word
		run *= 2
	}
	for n := 0; n+run <= len(all) && len(all) > run && n < mostTried; n++ {
		if places := x.occurrences(strings.Join(all[n:n+run], " "), within); len(places) == 1 {
			return places[0]
		}
	}
	return text.Span{}
}

// tooCommon is the number of places past which a phrase or a word points to none of them.
const tooCommon = 200

func (x *Index) occurrences(phrase string, within text.Span) []text.Span {
	var places []text.Span
	seen := 0
	for place := range x.phrases().find(phrase) {
		seen++
		if seen > tooCommon {
			return nil
		}
		if within.Contains(place) && !x.skips(place) {
			places = append(places, place)
		}
	}
	return places
}
