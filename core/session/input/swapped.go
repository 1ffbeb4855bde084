package input

import (
	"encoding/json"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/finding"
	"redline/core/verdict"
)

// swapped reports whether the draft is the review and the verdict its subject.
// A draft may be about reviews and say "Status: Approved", so it takes more
// signs of a review on the draft than on the verdict, and a decision in it.
func swapped(draftName string, draft *markdown.Doc, v verdict.Verdict) bool {
	signs := reviewSigns(draftName, draft)
	if signs == 0 {
		return false
	}
	other, err := markdown.Parse(v.Text)
	if err != nil || len(other.Sections) == 0 {
		return false
	}
	if v.Status != finding.Unknown {
		signs--
	}
	if signs <= reviewSigns(v.Name, other) {
		return false
	}
	asVerdict, err := verdict.Read(draftName, draft.Text)
	return err == nil && asVerdict.Status != finding.Unknown
}

// reviewSigns counts what marks a file as a review: its name, its opening and a Verdict heading.
func reviewSigns(name string, doc *markdown.Doc) int {
	opening := text.FirstLine(doc.Text[:min(len(doc.Text), 200)])
	signs := 0
	if strings.HasPrefix(opening, "```json") || strings.HasPrefix(opening, "{") && json.Valid([]byte(doc.Text)) {
		signs = 2 // no draft is JSON
	}
	for _, sign := range []bool{
		saysReview(filepath.Base(name)),
		saysReview(opening),
		slices.ContainsFunc(doc.Sections, func(s *markdown.Section) bool { return strings.EqualFold(s.Title, "verdict") }),
	} {
		if sign {
			signs++
		}
	}
	return signs
}

func saysReview(s string) bool {
	return slices.ContainsFunc(words.Split(s), func(word string) bool {
		return word == "verdict" || word == "review" || word == "critique" || word == "feedback"
	})
}
