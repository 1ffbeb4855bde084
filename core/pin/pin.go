// Package pin finds the place in a draft that a reviewer's words cite: a
// section, a test or requirement id, a quote or a backticked name. Where they
// cite nothing that the draft has, the place is zero. It never guesses.
package pin

import (
	"cmp"
	"regexp"
	"sort"
	"strings"
	"sync"

	"redline/core/markdown"
	"redline/core/text"
)

// Index answers many citations of one draft, each in time that hardly depends
// on the draft's size. Its tables are built when first needed.
type Index struct {
	doc     *markdown.Doc
	skipped []text.Span
	phrases func() *concordance
	labels  func() labels
	titles  func() titles
}

// New prepares to pin findings to doc. Nothing is pinned within the skipped
// spans, which are in order and apart: they repeat reviews, and would match any.
func New(doc *markdown.Doc, skipped ...text.Span) *Index {
	x := &Index{doc: doc, skipped: skipped}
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
	Where string // a field that holds only a place, such as "§2.3" or "Rollout"
	Quote string // a field that holds only words of the draft
	Prose string // the finding's title and body
}

// Place is the span that a citation names, or zero. A cited section gives its
// heading, unless something else that is cited lies within it.
func (x *Index) Place(c Citation) text.Span {
	whole := text.Span{End: len(x.doc.Text)}
	if place := x.quoted(c.Quote, whole); !place.IsZero() {
		return place
	}
	prose := c.Where + "\n" + withoutFences(c.Prose)
	named := x.labelled(c.Where, true)
	if place := x.titles()[titleKey(c.Where)]; !place.IsZero() {
		named = append(named, place)
	}
	if named = append(named, x.labelled(prose, false)...); len(named) == 0 {
		named = x.titled(prose)
	}
	quotes, names := mentions(prose)
	quotes = append([]string{c.Quote}, quotes...)
	if len(named) == 0 {
		return x.mentioned(quotes, names, whole)
	}
	section := x.doc.SectionAt(named[0].Start)
	if section == nil || section.Heading.Span != named[0] {
		return named[0]
	}
	for _, place := range named {
		if place != named[0] && section.Contains(place) {
			return place
		}
	}
	return cmp.Or(x.mentioned(quotes, names, section.Span), named[0])
}

// mentioned is the place of the first quote, else the first name, that lies within a span.
func (x *Index) mentioned(quotes, names []string, within text.Span) text.Span {
	for _, quote := range quotes {
		if place := x.quoted(quote, within); !place.IsZero() {
			return place
		}
	}
	for _, name := range names {
		if place := x.introduced(name, within); !place.IsZero() {
			return place
		}
	}
	return text.Span{}
}

// quoted is the one place that has a quote's words. Of a quote with an
// ellipsis, the longest part is sought.
func (x *Index) quoted(quote string, within text.Span) text.Span {
	longest := ""
	for part := range strings.SplitSeq(strings.ReplaceAll(quote, "…", "..."), "...") {
		if len(part) > len(longest) {
			longest = part
		}
	}
	if places := x.occurrences(longest, within); len(places) == 1 {
		return places[0]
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

// introduced is where the draft defines a name, or else first uses it as code.
func (x *Index) introduced(name string, within text.Span) text.Span {
	src := x.doc.Text
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	bare := strings.TrimFunc(name, func(r rune) bool { return !inName(r) || r == '_' })
	lead := strings.Index(name, bare)
	ordinary := strings.Trim(bare[min(1, len(bare)):], "abcdefghijklmnopqrstuvwxyz") == "" && bare == name
	var first text.Span
	for _, match := range x.occurrences(bare, within) {
		start := match.Start - lead
		if start < 0 || !strings.HasPrefix(src[start:], name) {
			continue
		}
		place := text.Span{Start: start, End: start + len(name)}
		before, after := src[:place.Start], src[place.End:]
		if before != "" && inName(rune(before[len(before)-1])) || after != "" && inName(rune(after[0])) {
			continue
		}
		if section := x.doc.SectionAt(start); declares(before) || section != nil && section.Heading.Level > 1 && section.Heading.Contains(place) && !ordinary {
			return place
		}
		if first.IsZero() && (!ordinary || strings.HasSuffix(before, "`")) {
			first = place
		}
	}
	return first
}

func inName(r rune) bool {
	return r == '_' || r > 0x7f || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
}

// declares reports whether the text before a name ends with a keyword that defines it.
func declares(before string) bool {
	for _, keyword := range []string{"def ", "class ", "func ", "function ", "fn ", "interface ", "struct "} {
		if rest, ok := strings.CutSuffix(before, keyword); ok && (rest == "" || !inName(rune(rest[len(rest)-1]))) {
			return true
		}
	}
	return false
}

var mention = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile("`([^`\n]+)`" + `|"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|\B['‘]([^'’\n]+)['’]\B|(?m)^ *> (.+)`)
})

// mentions lists what prose holds in quotation marks and in backticks. One
// quoted word is too little for a quote, and is taken as a name.
func mentions(prose string) (quotes, names []string) {
	for _, match := range mention().FindAllStringSubmatch(prose, -1) {
		if quote := cmp.Or(match[2:]...); len(Words(quote)) > 1 && !isName(quote) {
			quotes = append(quotes, quote)
		} else {
			names = append(names, cmp.Or(match[1], quote))
		}
	}
	return quotes, names
}

func isName(s string) bool { return !strings.Contains(s, " ") && strings.ContainsAny(s, "_./") }

// withoutFences drops example code, whose names and strings cite nothing.
func withoutFences(prose string) string {
	var kept strings.Builder
	for i, part := range strings.Split(prose, "```") {
		if i%2 == 0 {
			kept.WriteString(part)
		}
	}
	return kept.String()
}
