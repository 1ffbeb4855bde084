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

// titleMention is a run of words in a citation that may be a heading's.
type titleMention struct {
	key   string
	words text.Span
	how   naming
}

// titled gives the heading that the field names, and the first of those that
// the prose names most plainly. Failing both, it gives the one that is also
// above the finding in its review.
func (x *Index) titled(r *reading) []cue {
	if r.elsewhere {
		return nil
	}
	var found []cue
	if place := x.titles()[titleKey(r.Where)]; !place.IsZero() {
		found = append(found, cue{place, bySection, text.Span{End: len(r.Where)}})
	}
	var best titleMention
	for _, m := range r.titles {
		if m.how > best.how && !x.titles()[m.key].IsZero() {
			best = m
		}
	}
	switch place := x.titles()[best.key]; {
	case place.IsZero():
	case place == x.doc.Sections[0].Heading.Span && x.doc.Sections[0].Heading.Level == 1: // the title names the whole file
		found = append(found, cue{place, byHint, best.words})
	case best.how == asSection, best.how == inCapitals && len(found) == 0 && !slices.ContainsFunc(r.labels, x.defines):
		found = append(found, cue{place, bySection, best.words})
	default:
		found = append(found, cue{place, byHint, best.words})
	}
	return found
}

func (x *Index) defines(m labelMention) bool { return !x.labels()[m.label].IsZero() }

// readTitles lists the runs of words that a citation sets off as one would a title.
func (r *reading) readTitles() (found []titleMention) {
	prose := r.prose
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
			if how != byChance {
				run := text.Span{Start: spans[first].Start, End: spans[last].End}
				found = append(found, titleMention{words.Key(run.Of(prose)), run, how})
			}
		}
	}
	return found
}
