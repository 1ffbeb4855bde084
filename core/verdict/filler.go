package verdict

import (
	"strings"

	"redline/core/doc/text"
)

func (c candidate) isFiller() bool {
	if c.Title != "" && isFiller(c.Title) {
		return true
	}
	_, value, _ := cutLabel(c.lead)
	empty := isFiller(c.Body) || !strings.Contains(c.markdown, "\n") && (isCount(c.lead) || len(value) < 40 && isFiller(value))
	caveat := empty && strings.Contains(c.Body, "However") && requests.find(words(c.Body))
	return empty && !caveat
}

// isFiller reports whether s opens by saying that there is nothing to report.
func isFiller(s string) bool {
	s, _, _ = cutBox(s)
	w := words(text.Clip(firstClause(trimEmoji(s)), 120))
	if _, n := blanks.prefix(w); n > 0 {
		return n == len(w) || sightings.opens(w[n:]) || afterBlanks.opens(w[n:])
	}
	if len(w) > 2 && (w[0] == "i" || w[0] == "there") {
		w = w[2:] // "I found", "There are"
	}
	if len(w) == 0 || w[0] != "no" {
		return false
	}
	for at := range nothings.all(w[:min(len(w), 7)]) {
		rest := w[at+1:]
		if copulas.opens(rest) && sightings.whole(rest[1:]) {
			rest = rest[1:] // "No changes are needed"
		}
		if sightings.opens(rest) || readTitle(strings.Join(w[1:at], " ")).unknown <= 1 && (len(rest) == 0 || afterBlanks.opens(rest) || rest[0] == "in" || rest[0] == "with") {
			return true
		}
	}
	return false
}
