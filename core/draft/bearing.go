package draft

import (
	"errors"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/verdict"
)

// bearing is what a verdict's words say of whether it reviews this draft.
type bearing uint8

const (
	foreign  bearing = iota // it plainly reviews another
	doubtful                // something says so
	untold
	familiar // it names the draft, cites it, or speaks to its questions
)

// enoughToTell is how many bytes of a verdict are weighed.
const enoughToTell = 16 << 10

// bearingOf weighs a verdict against the draft. No one sign makes it foreign:
// titles get shortened, and a fair review may cite only names that it proposes.
func (g *gatherer) bearingOf(v verdict.Verdict) bearing {
	const opening = 600 // bytes, in which a draft says what it is about
	subject := subjectTerms(v.Subject)
	if len(subject) > 0 && 3*words.Shared(subject, terms(text.Clip(g.doc.Text, opening))) >= 2*len(subject) {
		return familiar
	}
	var said strings.Builder
	strays, agreeing := 0, 0
	for i, a := range v.Answers {
		restated := len(terms(a.Question)) > 2 && !isTopic(a.Question)
		question, _, err := g.matcher().pointedTo(v.Answers, i)
		if err == nil && g.matcher().agrees(a, question) {
			agreeing++
		}
		if err == nil && restated {
			return familiar
		} else if restated && errors.Is(err, errNoQuestion) {
			strays++
		}
		said.WriteString(a.Text + "\n")
	}
	for _, p := range v.Points {
		said.WriteString(p.Text() + "\n`" + p.Quote + "`\n")
	}
	title := g.titleTerms()
	echoed := words.Shared(title, words.Terms(text.Clip(v.Text, enoughToTell)))
	namesTitle, ignoresTitle := len(title) > 1 && 3*echoed >= 2*len(title), len(title) > 1 && 4*echoed <= len(title)
	retitled := len(subject) > 1 && slices.ContainsFunc(words.Split(v.Subject), g.lacks)
	held, missing := g.index.Clues(text.Clip(said.String(), enoughToTell))
	missing += strays
	switch {
	case retitled && !namesTitle && missing >= 2 && missing > 4*held, ignoresTitle && missing >= 5 && held == 0:
		return foreign
	case retitled, missing >= 3 && missing > 2*held, missing >= 2 && held == 0 && !namesTitle:
		return doubtful
	case namesTitle && held >= missing, held >= 2 && held > missing, 2*agreeing >= len(v.Answers):
		return familiar
	}
	return untold
}

// lacks reports whether a word carries meaning, and the draft never uses it.
func (g *gatherer) lacks(word string) bool {
	return len(subjectTerms(word)) > 0 && !g.index.Holds(word)
}

func (g *gatherer) titleTerms() []string {
	if len(g.doc.Sections) == 0 || g.doc.Sections[0].Heading.Level > 1 {
		return nil
	}
	return subjectTerms(g.doc.Sections[0].Title)
}

// subjectTerms is the terms of a title that tell one draft from another. Numbers
// do not, since a reviewer may write issue 147 as 1147.
func subjectTerms(title string) []string {
	anyTitle := terms("plan design spec draft proposal doc document lld rfc implementation feature fix bug chore issue add md" +
		" review test open question resolved")
	return slices.DeleteFunc(terms(title), func(term string) bool { return term[0] <= '9' || slices.Contains(anyTitle, term) })
}
