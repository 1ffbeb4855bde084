package pin

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/text"
)

// titles holds each heading by its words. The zero span marks a title that two have.
type titles map[string]text.Span

const longestTitle = 6 // in words

// titleKey is a title's words, without its number, a remark in brackets or the word "section".
func titleKey(title string) string {
	title, _, _ = strings.Cut(title, " (")
	key := strings.TrimLeft(strings.TrimPrefix(Key(title), "section "), "0123456789 ")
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

// titled gives the first heading that prose names. Ordinary words can equal a
// title by chance, so they count only next to "section", or as several words
// that each begin with a capital.
func (x *Index) titled(prose string) []text.Span {
	var spans []text.Span
	for w := range words(prose) {
		spans = append(spans, w)
	}
	says := func(i int) bool {
		return 0 <= i && i < len(spans) && strings.EqualFold(spans[i].Of(prose), "section")
	}
	capital := func(i int) bool {
		r, _ := utf8.DecodeRuneInString(spans[i].Of(prose))
		return unicode.IsUpper(r)
	}
	for first := range spans {
		for last := min(first+longestTitle, len(spans)) - 1; last >= first; last-- {
			if !says(first-1) && !says(last+1) && (last == first || !capital(first) || !capital(last)) {
				continue
			}
			if place := x.titles()[Key(prose[spans[first].Start:spans[last].End])]; !place.IsZero() {
				return []text.Span{place}
			}
		}
	}
	return nil
}
