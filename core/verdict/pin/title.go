package pin

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/doc/words"
)

// titles holds each heading by its words. The zero span marks a title that two have.
type titles map[string]text.Span

const longestTitle = 6 // in words

// titleKey is a title's words, without its number, a remark in brackets or the word "section".
func titleKey(title string) string {
	title, _, _ = strings.Cut(title, " (")
	key := strings.TrimLeft(strings.TrimPrefix(words.Key(title), "section "), "0123456789 ")
	return strings.TrimSuffix(key, " section")
}

func (x *Index) readTitles() titles {
	found := titles{}
	for _, section := range x.doc.Sections {
		if x.skips(section.Heading.Span) {
			continue
		}
		keys := []string{titleKey(section.Title)}
		if lead, _, ok := strings.Cut(section.Title, ": "); ok && strings.HasPrefix(keys[0], "appendix ") {
			keys = append(keys, titleKey(lead))
		}
		for _, key := range keys {
			if _, twice := found[key]; twice || key == "" {
				found[key] = text.Span{}
			} else {
				found[key] = section.Heading.Span
			}
		}
	}
	return found
}

// naming is how plainly prose names a heading. Ordinary words can equal a title by chance.
type naming uint8

const (
	byChance   naming = iota
	inPassing         // under Rollout
	inCapitals        // Technical Approach
	asSection         // the rollout section
)

// titled gives the first of the headings that prose names most plainly.
func (x *Index) titled(prose string) (found reference, best naming) {
	var spans []text.Span
	for w := range words.Spans(prose) {
		spans = append(spans, w)
	}
	is := func(i int, choices ...string) bool {
		return 0 <= i && i < len(spans) && slices.ContainsFunc(choices, func(word string) bool { return strings.EqualFold(spans[i].Of(prose), word) })
	}
	capital := func(i int) bool {
		r, _ := utf8.DecodeRuneInString(spans[i].Of(prose))
		return unicode.IsUpper(r)
	}
	for first := range spans {
		for last := min(first+longestTitle, len(spans)) - 1; last >= first; last-- {
			how := byChance
			switch {
			case is(first-1, "section") || is(last+1, "section"):
				how = asSection
			case !capital(first):
			case last > first && capital(last):
				how = inCapitals
			case is(first-1, "under", "in", "the", "see"):
				how = inPassing
			}
			if how <= best {
				continue
			}
			if place := x.titles()[words.Key(prose[spans[first].Start:spans[last].End])]; !place.IsZero() {
				found, best = reference{place, spans[first].Start}, how
			}
		}
	}
	return found, best
}
