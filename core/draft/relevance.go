package draft

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/verdict"
)

// relevance is what a verdict's words say of whether it reviews these files.
type relevance uint8

const (
	foreign  relevance = iota // it reviews another draft
	doubtful                  // its title says so, but it has too few words to be sure
	untold
	familiar
)

// relevanceOf weighs a verdict by the share of its rarer words that the files hold.
// The limits were fitted on real drafts, each with its own verdict and with others'.
func (g *gatherer) relevanceOf(v verdict.Verdict) relevance {
	const (
		enoughWords   = 8
		usualShare    = 0.42 // a verdict on another draft seldom reaches it
		retitledShare = 0.6  // asked of a verdict whose title names another subject
		fullDraft     = 150  // rare terms; a shorter draft holds fewer of any verdict's
		enoughEchoes  = 5    // of the draft's chief terms, which even a long review of it repeats
	)
	subject := subjectTerms(subjectOf(v.Title))
	if g.opensWith(subject, title) || g.restatesQuestion(v) {
		return familiar
	}
	said := rareTerms(reviewersWords(v))
	held, echoes, size := g.overlap(said)
	if size < enoughWords && !slices.ContainsFunc(g.files, func(f *file) bool { return len(subjectTerms(title(f.doc))) > 0 }) {
		return untold
	}
	total := 0
	for _, weight := range said {
		total += weight
	}
	retitled := (len(subject) > 2 || slices.ContainsFunc(subject, words.IsRare)) && !g.opensWith(subject, firstLines)
	wanted := usualShare * min(1, float64(size)/fullDraft)
	if retitled {
		wanted = retitledShare
	}
	enough := float64(held) >= wanted*float64(total)
	lacking := !enough && echoes < enoughEchoes
	switch {
	case lacking && retitled && len(said) >= enoughWords, retitled && held == 0 && len(said) > len(subject),
		lacking && len(said) >= enoughWords && size >= enoughWords && !g.isTitledIn(said):
		return foreign
	case retitled && !enough:
		return doubtful
	case enough && held > 1, len(said) >= 2*enoughWords:
		return familiar
	}
	return untold
}

// subjectOf is the X of a title such as "Design review: X (round 2)", less the words that speak of the review itself.
// One that names a file or a reviewer has none.
func subjectOf(title string) string {
	_, subject, _ := strings.Cut(strings.ToLower(title), "review")
	if strings.HasPrefix(subject, "er") || strings.HasPrefix(subject, " by ") || strings.Contains(title, ".md") {
		return ""
	}
	subject, _, _ = strings.Cut(subject, "(")
	const ofReview = "report summary findings feedback results notes round pass iteration first second third final verdict approved revise rejected"
	return strings.Join(slices.DeleteFunc(words.Split(subject), func(word string) bool { return text.OneOf(word, ofReview) }), " ")
}

// reviewersWords leaves out the keys and the bookkeeping of a verdict in JSON, which no draft holds.
func reviewersWords(v verdict.Verdict) string {
	if !strings.HasPrefix(strings.TrimSpace(v.Text), "{") {
		return v.Text
	}
	said := []string{v.Rationale}
	for _, point := range v.Points {
		said = append(said, point.Text(), point.Quote)
	}
	for _, answer := range v.Answers {
		said = append(said, answer.Question, answer.Text)
	}
	return strings.Join(said, "\n")
}

// rareTerms weighs each rare term of a verdict by its uses, up to three.
func rareTerms(review string) map[string]int {
	const enoughToTell, heaviest = 16 << 10, 3
	weights := map[string]int{}
	for _, word := range words.Split(text.Clip(review, enoughToTell)) {
		if stem := words.Stem(word); !words.IsCommon(word) && words.IsRare(stem) {
			weights[stem] = min(weights[stem]+1, heaviest)
		}
	}
	return weights
}

// overlap gives the weight of the said terms that the files hold, how many of
// the files' ten chief terms are said, and how many rare terms the files have.
func (g *gatherer) overlap(said map[string]int) (held, echoes, size int) {
	const chief = 10
	type use struct {
		term  string
		times int
	}
	var uses []use
	for term, times := range g.pins.Vocabulary() {
		if words.IsRare(term) {
			held += said[term]
			uses = append(uses, use{term, times})
		}
	}
	slices.SortFunc(uses, func(a, b use) int { return cmp.Or(cmp.Compare(b.times, a.times), cmp.Compare(a.term, b.term)) })
	for _, u := range uses[:min(len(uses), chief)] {
		echoes += min(said[u.term], 1)
	}
	return held, echoes, len(uses)
}

// opensWith reports whether a part of some file holds most of a subject's terms.
func (g *gatherer) opensWith(subject []string, part func(*markdown.Doc) string) bool {
	return len(subject) > 0 && slices.ContainsFunc(g.files, func(f *file) bool {
		return 3*words.Shared(subject, terms(part(f.doc))) >= 2*len(subject)
	})
}

func title(doc *markdown.Doc) string {
	if len(doc.Sections) == 0 || doc.Sections[0].Heading.Level > 1 {
		return ""
	}
	return doc.Sections[0].Title
}

// firstLines is the part in which a draft says what it is about.
func firstLines(doc *markdown.Doc) string {
	return filepath.Base(doc.Name) + " " + text.Clip(doc.Text, 600)
}

// isTitledIn reports whether a file's title has rare terms, and all of them are said.
func (g *gatherer) isTitledIn(said map[string]int) bool {
	return slices.ContainsFunc(g.files, func(f *file) bool {
		rare := slices.DeleteFunc(subjectTerms(title(f.doc)), func(term string) bool { return !words.IsRare(term) })
		return len(rare) > 1 && !slices.ContainsFunc(rare, func(term string) bool { return said[term] == 0 })
	})
}

func (g *gatherer) restatesQuestion(v verdict.Verdict) bool {
	return slices.ContainsFunc(v.Answers, func(a verdict.Answer) bool {
		found, _ := g.matcher().restated(a.Question)
		return len(found) > 0 && len(terms(a.Question)) > 2
	})
}

// subjectTerms is the terms of a title that tell one draft from another. Numbers
// do not, since a reviewer may write issue 147 as 1147.
func subjectTerms(title string) []string {
	anyTitle := terms("plan design spec draft proposal doc document lld rfc implementation feature fix bug chore issue add md" +
		" review test open question resolved")
	return slices.DeleteFunc(terms(title), func(term string) bool { return term[0] <= '9' || slices.Contains(anyTitle, term) })
}
