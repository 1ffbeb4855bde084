package verdict

import (
	"slices"
	"strconv"
	"strings"
	"unicode"

	"redline/core/doc/text"
)

// note records who reviewed, or how sure they are. The first mention counts.
func (r *reader) note(about subject, value string) {
	value = strings.Trim(value, "*_`\"' ")
	switch {
	case about == reviewerWord && r.Reviewer == "" && len(value) <= 80:
		r.Reviewer = value
	case about == confidenceWord && r.Confidence == nil:
		r.Confidence = confidenceOf(value)
	}
}

// selfIntroduction is the name in "I am Some Model, acting as ...".
func selfIntroduction(paragraph string) string {
	rest, ok := strings.CutPrefix(paragraph, "I am ")
	name, _, hasRole := strings.Cut(text.Clip(rest, 80), ",")
	if !ok || !hasRole || strings.IndexFunc(name, unicode.IsUpper) != 0 {
		return ""
	}
	return name
}

// confidenceOf reads 0.8, 80% or 8/10. A bare 8 has no known scale.
func confidenceOf(s string) *float64 {
	s, _, _ = strings.Cut(s, " ")
	s, scale, _ := strings.Cut(strings.Replace(strings.TrimRight(s, ".,"), "%", "/100", 1), "/")
	share, err := strconv.ParseFloat(s, 64)
	if outOf, err := strconv.ParseFloat(scale, 64); err == nil {
		share /= outOf
	}
	if err != nil || !(0 <= share && share <= 1) {
		return nil
	}
	return &share
}

// reviewed is the X of a title such as "Design review: X" or "Review of X", less
// the words that speak of the review itself.
func reviewed(title string) string {
	title, _ = cutAside(text.Clip(title, maxLabel))
	w := words(title)
	at := slices.Index(w, "review")
	if at < 0 || slices.Contains(w, "md") || slices.Contains(w[at:min(at+2, len(w))], "by") {
		return ""
	}
	return strings.Join(slices.DeleteFunc(w[at+1:], func(word string) bool {
		one := []string{word}
		return readTitle(word).unknown == 0 || rulings.opens(one) || roundWords.opens(one) || reviewNames.opens(one)
	}), " ")
}
