package verdict

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"redline/core/doc/text"
	"redline/core/verdict/segment"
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

// subjectOf is the X of a title such as "Design review: X" or "Review of X", less
// the words that speak of the review itself.
func subjectOf(title *segment.Unit) string {
	const ofReview = wording.Glue | wording.Role | wording.Round | wording.Sequel | wording.Symbol | wording.Ruling | wording.Rank
	is := func(wanted string) func(wording.Word) bool {
		return func(w wording.Word) bool { return strings.EqualFold(w.Of(title.Text), wanted) }
	}
	w := title.Words.Head(40)
	at := slices.IndexFunc(w, is("review"))
	if at < 0 || slices.ContainsFunc(w, is("md")) || slices.ContainsFunc(w[at:].Head(2), is("by")) {
		return ""
	}
	aside, rulings := strings.IndexByte(title.Text, '('), w.Rulings()
	var subject []string
	for i := at + 1; i < len(w); i++ {
		if (w[i].Means|rulings[i].Means)&ofReview == 0 && (aside < 0 || w[i].Start < aside) {
			subject = append(subject, strings.ToLower(w[i].Of(title.Text)))
		}
	}
	return strings.Join(subject, " ")
}

// readAbout notes what the review says of itself: its subject, its author and how sure that is.
func (p page) readAbout() {
	for _, u := range p.Tree.Units {
		switch {
		case u.IsTitle:
			p.Subject = cmp.Or(p.Subject, subjectOf(u))
		case p.Holder(u) != nil:
		case u.Head != "":
			p.note(u.HeadWords, text.FirstLine(u.Rest))
		case u.Shape == segment.Paragraph:
			p.Reviewer = cmp.Or(p.Reviewer, selfIntroduction(u.Text))
		}
	}
}
