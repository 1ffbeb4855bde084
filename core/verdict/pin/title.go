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
	for i, section := range x.doc.Sections {
		namesFile := i == 0 && section.Heading.Level == 1
		if namesFile || x.skips(section.Heading.Span) {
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

// titleMention is a run of words in a citation that may be a heading's.
type titleMention struct {
	words     text.Span
	asSection bool // "the rollout section" or "under Rollout"; otherwise it only has capitals
}

// titled gives the headings that the field and the prose name. Words in capitals
// can equal a title by chance, so they count only if nothing else names a section.
func (x *Index) titled(r *reading) (found []cue) {
	if r.elsewhere || r.Where == "" && r.titles == nil {
		return nil
	}
	if place := x.titles()[titleKey(r.Where)]; !place.IsZero() {
		found = append(found, cue{Span: place, kind: bySection, words: text.Span{End: len(r.Where)}})
	}
	var inCapitals []cue
	for _, m := range r.titles {
		c := cue{Span: x.titles()[words.Key(m.words.Of(r.prose))], kind: bySection, words: m.words}
		switch {
		case c.IsZero():
		case m.asSection:
			found = append(found, c)
		case inCapitals == nil:
			inCapitals = append(inCapitals, c)
		}
	}
	if found == nil && !slices.ContainsFunc(r.labels, x.defines) {
		return inCapitals
	}
	return found
}

func (x *Index) defines(m labelMention) bool { return !x.labels()[m.label].IsZero() }

// readTitles lists the runs of words that a citation sets off as one would a title.
func (r *reading) readTitles() (found []titleMention) {
	spans := wordSpans(make([]text.Span, 0, 64), r.prose)
	is := func(i int, word string) bool {
		return 0 <= i && i < len(spans) && spans[i].Len() == len(word) && strings.EqualFold(spans[i].Of(r.prose), word)
	}
	capital := func(i int) bool {
		first, _ := utf8.DecodeRuneInString(spans[i].Of(r.prose))
		return unicode.IsUpper(first)
	}
	for first := range spans {
		// A number after "section" is a label.
		isNumbered, opensInCapitals := isDigit(r.prose[spans[first].Start]), capital(first)
		introduced := is(first-1, "section") || opensInCapitals && is(first-1, "under")
		for last := min(first+longestTitle, len(spans)) - 1; last >= first && !isNumbered; last-- {
			asSection := introduced || is(last+1, "section")
			if asSection || opensInCapitals && last > first && capital(last) {
				found = append(found, titleMention{text.Span{Start: spans[first].Start, End: spans[last].End}, asSection})
			}
		}
	}
	return found
}

// wordSpans appends the words of s.
func wordSpans(spans []text.Span, s string) []text.Span {
	for span := range words.Spans(s) {
		spans = append(spans, span)
	}
	return spans
}
