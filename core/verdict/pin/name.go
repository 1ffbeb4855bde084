package pin

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"redline/core/doc/text"
)

// use is a place that has a name.
type use struct {
	text.Span
	sure bool // it defines the name, or no other section has it
}

// isBorneOut reports whether the score of a use's section is near enough to the best of any.
func (u use) isBorneOut(score, best float64) bool {
	const widestGap, shareIfSure, share = 2.5, 0.5, 0.8
	return best-score < widestGap && (score >= share*best || u.sure && score >= shareIfSure*best)
}

// likeliestUse is where the draft defines a name, or else the use that best fits a finding's subject.
// A name that is used all over and defined nowhere has no place: to pick would be a guess.
func (x *Index) likeliestUse(r *reading, file int, name string, within text.Span) use {
	const fewSections, nearEnough = 4, 0.6
	places, defined := x.usesOf(name, within)
	if len(places) == 0 {
		return use{}
	}
	subject := r.subject()
	at := func(place text.Span) passage { return subject.passageAt(file, place.Start) }
	best := slices.MaxFunc(places, func(a, b text.Span) int {
		p, q := at(a), at(b)
		return cmp.Or(cmp.Compare(subject.bySection[p.section], subject.bySection[q.section]), cmp.Compare(subject.byLine[p], subject.byLine[q]))
	})
	if !defined.IsZero() && subject.under(file, defined) >= nearEnough*subject.under(file, best) {
		return use{defined, true}
	}
	sections := len(slices.CompactFunc(places, func(a, b text.Span) bool { return at(a).section == at(b).section }))
	if within == x.whole() && sections > fewSections {
		return use{}
	}
	return use{best, sections == 1}
}

// usesOf lists the places that have a name, and gives the first that defines it.
func (x *Index) usesOf(name string, within text.Span) (places []text.Span, defined text.Span) {
	const rare, shortestWord = 5, 5
	src := x.doc.Text
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	bare := strings.TrimFunc(name, func(r rune) bool { return !inName(r) || r == '_' })
	ordinary := strings.Trim(bare[min(1, len(bare)):], "abcdefghijklmnopqrstuvwxyz") == "" && bare == name
	matches := x.occurrences(bare, within)
	for _, match := range matches {
		start := match.Start - strings.Index(name, bare)
		if start < 0 || !strings.HasPrefix(src[start:], name) {
			continue
		}
		place := text.Span{Start: start, End: start + len(name)}
		before, after := src[:place.Start], src[place.End:]
		if joins(before, name) || joins(name, after) {
			continue
		}
		section := x.doc.SectionAt(start)
		inHeading := !ordinary && section != nil && section.Heading.Level > 1 && section.Heading.Contains(place)
		// An ordinary word counts only where the draft writes it as code, or hardly uses it.
		asCode := strings.HasSuffix(before, "`") && strings.ContainsAny(after[:min(1, len(after))], "`(")
		switch {
		case declares(before), inHeading, listsFile(before, name, after):
			places, defined = append(places, place), cmp.Or(defined, place)
		case !ordinary, asCode, len(matches) <= rare && len(name) >= shortestWord:
			places = append(places, place)
		}
	}
	return places, defined
}

// listsFile reports whether a name is a file's, and ends the first cell of a table's row.
func listsFile(before, name, after string) bool {
	const longestPath = 120
	before = before[max(0, len(before)-longestPath):]
	cell, inRow := strings.CutPrefix(before[strings.LastIndexByte(before, '\n')+1:], "|")
	return inRow && !strings.ContainsAny(strings.TrimSpace(cell), " |") && strings.IndexByte(name, '.') > 0 && strings.HasPrefix(strings.TrimLeft(after, "` "), "|")
}

// joins reports whether one name runs on from the end of a into b.
func joins(a, b string) bool {
	return a != "" && b != "" && inName(rune(a[len(a)-1])) && inName(rune(b[0]))
}

func inName(r rune) bool {
	return r == '_' || r > 0x7f || 'a' <= r|0x20 && r|0x20 <= 'z' || '0' <= r && r <= '9'
}

// declares reports whether the text before a name ends with a keyword that defines it.
func declares(before string) bool {
	for _, keyword := range []string{"def ", "class ", "func ", "function ", "fn ", "interface ", "struct "} {
		if rest, ok := strings.CutSuffix(before, keyword); ok && !joins(rest, keyword) {
			return true
		}
	}
	return false
}

// mentions lists what prose holds in quotation marks and in backticks, other
// than as an example. One quoted word is too little for a quote, and is a name
// only if it looks like code.
func mentions(prose string) (quotes, names []text.Span) {
	for at := 0; at < len(prose); at++ {
		span, end := enclosed(prose, at)
		if end == 0 {
			continue
		}
		switch inner := span.Of(prose); {
		case leadsToExample(prose[:at]):
		case prose[at] == '`' || isName(inner) || isIdentifier(inner):
			names = append(names, span)
		case len(wordSpans(nil, inner)) > 1:
			quotes = append(quotes, span)
		}
		at = end - 1
	}
	return quotes, names
}

// enclosed is the text between the mark at an offset and its partner, and where
// that one ends, or 0. A quote may wrap, but ends with its paragraph.
func enclosed(prose string, at int) (inner text.Span, end int) {
	const longest = 800 // bytes
	first, size := utf8.DecodeRuneInString(prose[at:])
	closing, limit := "", "\n\n"
	switch first {
	case '`':
		closing, limit = "`", "\n"
	case '"', '“':
		closing = `"”`
	case '「':
		closing = "」"
	case '\'', '‘':
		closing, limit = "'’", "\n"
	case '>':
		line := strings.TrimRight(prose[:at], " ")
		if (line == "" || strings.HasSuffix(line, "\n")) && strings.HasPrefix(prose[at:], "> ") {
			end = text.LineAt(prose, at).End
			return text.Span{Start: at + len("> "), End: end}, end
		}
	}
	// After a letter, the mark is an apostrophe or stands for inches.
	if closing == "" || first != '`' && at > 0 && prose[at-1] < utf8.RuneSelf && inName(rune(prose[at-1])) {
		return text.Span{}, 0
	}
	rest, _, _ := strings.Cut(text.Clip(prose[at+size:], longest), limit)
	n := strings.IndexAny(rest, closing)
	if n <= 0 {
		return text.Span{}, 0
	}
	_, closingSize := utf8.DecodeRuneInString(rest[n:])
	if closing == "'’" && continuesWord(rest[n+closingSize:]) {
		return text.Span{}, 0
	}
	inner = text.Span{Start: at + size, End: at + size + n}
	return inner, inner.End + closingSize
}

func leadsToExample(before string) bool {
	before = strings.TrimRight(before, " ,:")
	return slices.ContainsFunc([]string{"e.g.", "E.g.", "such as", "for example"}, func(lead string) bool { return strings.HasSuffix(before, lead) })
}

func isName(s string) bool { return !strings.Contains(s, " ") && strings.ContainsAny(s, "_./") }

// withoutFences drops example code, whose names and strings cite nothing.
func withoutFences(prose string) string {
	if !strings.Contains(prose, "```") {
		return prose
	}
	var kept strings.Builder
	for i, part := range strings.Split(prose, "```") {
		if i%2 == 0 {
			kept.WriteString(part)
		}
	}
	return kept.String()
}

// identifiers lists the names that show as code even without backticks.
func identifiers(prose string) (found []text.Span) {
	at := 0
	for word := range strings.FieldsFuncSeq(prose, func(r rune) bool { return !inName(r) }) {
		at += strings.Index(prose[at:], word)
		if isIdentifier(word) {
			found = append(found, text.Span{Start: at, End: at + len(word)})
		}
		at += len(word)
	}
	return found
}

// isIdentifier reports whether a word is in snake_case or camelCase.
func isIdentifier(word string) bool {
	for i := 1; i < len(word)-1; i++ {
		if 'a' <= word[i-1] && word[i-1] <= 'z' && (word[i] == '_' || 'A' <= word[i] && word[i] <= 'Z') {
			return true
		}
	}
	return false
}
