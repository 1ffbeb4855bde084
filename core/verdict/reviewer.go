package verdict

import (
	"cmp"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// note records who reviewed, or how sure they are. The first mention counts.
func (r *reader) note(label wording.Words, value string) {
	value = strings.Trim(value, "*_`\"' ")
	switch {
	case label.Only(wording.Reviewer) && r.Reviewer == "" && len(value) <= 80:
		r.Reviewer = value
	case label.Only(wording.Confidence) && r.Confidence == nil:
		r.Confidence = confidenceOf(value)
	}
}

var introductionPattern = text.Pattern(`^I am (\p{Lu}[^,]*),`)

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

// readAbout notes what the review says of itself: its title, its author and how sure that is.
func (p page) readAbout() {
	for _, u := range p.Tree.Units {
		switch {
		case u.IsTitle:
			p.Title = cmp.Or(p.Title, u.Text)
		case p.IsInFinding(u):
		case u.Head != "":
			p.note(u.HeadWords, text.FirstLine(u.Rest))
		case p.Reviewer == "" && introductionPattern().MatchString(text.Clip(u.Text, 80)):
			p.Reviewer = introductionPattern().FindStringSubmatch(u.Text)[1]
		}
	}
}
