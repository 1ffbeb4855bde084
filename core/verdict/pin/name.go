package pin

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// introduced is where the draft defines a name, or else first uses it. A name
// that is used all over and defined nowhere has no place: to pick would be a guess.
func (x *Index) introduced(name string, within text.Span) text.Span {
	const fewSections, rare, shortestWord = 4, 5, 5
	src := x.doc.Text
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	bare := strings.TrimFunc(name, func(r rune) bool { return !inName(r) || r == '_' })
	ordinary := strings.Trim(bare[min(1, len(bare)):], "abcdefghijklmnopqrstuvwxyz") == "" && bare == name
	var first text.Span
	var sections []*markdown.Section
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
		if declares(before) || !ordinary && section != nil && section.Heading.Level > 1 && section.Heading.Contains(place) || listsFile(before, name, after) {
			return place
		}
		// An ordinary word counts only where the draft writes it as code, or hardly uses it.
		asCode := strings.HasSuffix(before, "`") && strings.ContainsAny(after[:min(1, len(after))], "`(")
		if !ordinary || asCode || len(matches) <= rare && len(name) >= shortestWord {
			first = cmp.Or(first, place)
		}
		sections = append(sections, section)
	}
	// A short word, or a bare folder or extension such as docs/, turns up by chance.
	slight := len(bare) < shortestWord && len(sections) > 1
	if within.Len() == len(src) && (slight || len(slices.Compact(sections)) > fewSections) {
		return text.Span{}
	}
	return first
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

var mention = text.Pattern("`([^`\n]+)`" + `|"([^"\n]+)"|“([^”\n]+)”|「([^」\n]+)」|\B['‘]([^'’\n]+)['’]\B|(?m)^ *> (.+)`)

// mentions lists what prose holds in quotation marks and in backticks, other
// than as an example. One quoted word is too little for a quote, and is a name
// only if it looks like code.
func mentions(prose string) (quotes, names []text.Span) {
	for _, at := range mention().FindAllStringSubmatchIndex(prose, -1) {
		group := 2 + slices.IndexFunc(at[2:], func(offset int) bool { return offset >= 0 })
		span := text.Span{Start: at[group], End: at[group+1]}
		switch inner := span.Of(prose); {
		case leadsToExample(prose[:at[0]]):
		case group == 2 || isName(inner) || isIdentifier(inner):
			names = append(names, span)
		case len(words.Split(inner)) > 1:
			quotes = append(quotes, span)
		}
	}
	return quotes, names
}

func leadsToExample(before string) bool {
	before = strings.TrimRight(before, " ,:")
	return slices.ContainsFunc([]string{"e.g.", "E.g.", "such as", "for example"}, func(lead string) bool { return strings.HasSuffix(before, lead) })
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
