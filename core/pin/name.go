package pin

import (
	"cmp"
	"regexp"
	"strings"
	"sync"

	"redline/core/text"
)

// introduced is where the draft defines a name, or else first uses it. A name
// that is also an ordinary word counts only where the draft writes it as code,
// or hardly uses it.
func (x *Index) introduced(name string, within text.Span) text.Span {
	const rare, shortestRare = 5, 5
	src := x.doc.Text
	name = strings.TrimSuffix(strings.TrimSpace(name), "()")
	bare := strings.TrimFunc(name, func(r rune) bool { return !inName(r) || r == '_' })
	ordinary := strings.Trim(bare[min(1, len(bare)):], "abcdefghijklmnopqrstuvwxyz") == "" && bare == name
	var first, asCode text.Span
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
		if declares(before) || !ordinary && section != nil && section.Heading.Level > 1 && section.Heading.Contains(place) {
			return place
		}
		if first = cmp.Or(first, place); strings.HasSuffix(before, "`") && strings.ContainsAny(after[:min(1, len(after))], "`(") {
			asCode = cmp.Or(asCode, place)
		}
	}
	switch {
	case !ordinary:
		return first
	case len(matches) <= rare && len(name) >= shortestRare:
		return cmp.Or(asCode, first)
	}
	return asCode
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
