package report

import (
	"cmp"
	"fmt"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
)

// mostNamed is how many things a sentence of the summary names before it counts the rest.
const mostNamed = 6

// changesSummary says in words what the round changed: in which sections, for
// which findings, and by whose hand.
func changesSummary(d Subject) string {
	hands := byWhom(d)
	if hands == "" {
		return "No changes."
	}
	var sentences []string
	for _, doc := range d.Documents {
		if words := sectionsChanged(d, doc); words != "" {
			sentences = append(sentences, words)
		}
	}
	return strings.Join(append(append(sentences, purposes(d)...), hands), " ")
}

func sectionsChanged(d Subject, doc *review.Document) string {
	before, after := d.Original[doc.Name], doc.Text
	if d.Decided.Decision.Outcome == review.Reject {
		after = doc.SavedText()
	}
	if before == after {
		return ""
	}
	was, err := markdown.Parse(before)
	now, err2 := markdown.Parse(after)
	if cmp.Or(err, err2) != nil {
		return "" // both were parsed when they were the working text
	}
	log := markdown.Compare(was, now)
	var clauses []string
	for _, kind := range []struct {
		verb     string
		sections []string
	}{{"changed", log.Changed}, {"added", log.Added}, {"removed", log.Removed}, {"moved", log.Moved}} {
		if len(kind.sections) > 0 {
			clauses = append(clauses, kind.verb+" "+named(kind.sections))
		}
	}
	if clauses == nil {
		return ""
	}
	return fmt.Sprintf("In %s, this round %s.", text.VisibleLine(doc.Name), strings.Join(clauses, "; "))
}

// purposes names the findings whose changes were made. Untrusted words are left out.
func purposes(d Subject) (sentences []string) {
	landed := map[string]bool{}
	for _, v := range passedOn(d) {
		for _, part := range v.Made.Parts {
			landed[part.Finding] = true
		}
	}
	titles := map[string][]string{}
	for _, item := range d.Findings.Where(func(i *review.Item) bool { return landed[i.ID] && !i.IsChange() && !repeatsUntrusted(d, i) }) {
		opening := "The changes resolve"
		switch {
		case item.Kind == finding.Resolution || item.Kind == finding.Question:
			opening = "It answers"
		case isAcceptedAdvice(item):
			opening = "It notes the advice"
		}
		titles[opening] = append(titles[opening], cmp.Or(item.Title, item.Body))
	}
	for _, opening := range []string{"The changes resolve", "It answers", "It notes the advice"} {
		if len(titles[opening]) > 0 {
			sentences = append(sentences, opening+" "+named(titles[opening])+".")
		}
	}
	return sentences
}

func named(things []string) string {
	var quoted []string
	for _, thing := range things[:min(len(things), mostNamed)] {
		quoted = append(quoted, `"`+short(thing, 80)+`"`)
	}
	if rest := len(things) - len(quoted); rest > 0 {
		quoted = append(quoted, fmt.Sprintf("and %d more", rest))
	}
	return strings.Join(quoted, ", ")
}

func byWhom(d Subject) string {
	wrote := authors(d)
	var parts []string
	for _, kind := range []struct {
		author track.Author
		words  string
	}{{track.Reviewer, "accepted from the review"}, {track.Agent, "accepted from an agent"}, {track.Person, "by the person"}, {track.Outside, "from outside"}} {
		if n := wrote[kind.author]; n > 0 {
			parts = append(parts, fmt.Sprintf("%d %s", n, kind.words))
		}
	}
	if parts == nil {
		return ""
	}
	return "Changes: " + strings.Join(parts, ", ") + "."
}
