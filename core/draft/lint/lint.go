// Package lint checks a draft for faults that need no judgement. It is quiet:
// a healthy draft gives nothing, and only what is surely wrong is an error.
package lint

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/testgen/design"
)

// Options is what the caller knows beyond the draft.
type Options struct {
	// Repo is the folder that the draft's paths start from. Without it no path is checked.
	Repo string
	// SkipQuestions is for callers that list the open questions themselves.
	SkipQuestions bool
}

// subject is what every check looks at. Its design is empty for a draft that
// does not follow the template, so the template's checks find nothing there.
type subject struct {
	*markdown.Doc
	design.Design
	Options
}

var checks = []func(subject) []finding.Finding{
	emptyDraft,
	openQuestions,
	unclosedFences,
	wrongPaths,
	unlistedFiles,
	uncoveredRequirements,
	duplicateScenarios,
}

// Check returns the draft's faults, in the order of the text.
func Check(doc *markdown.Doc, options Options) []finding.Finding {
	s := subject{Doc: doc, Options: options}
	if read := design.ReadPlan(doc); read.Templated {
		s.Design = read
	}
	var found []finding.Finding
	for _, check := range checks {
		found = append(found, check(s)...)
	}
	finding.Sort(found)
	found = capped(found)
	for n := range found {
		found[n].Place.File = doc.Name
	}
	finding.Identify(found)
	return found
}

// maxPerRule keeps our own checks from burying a review, or making it too large to open.
const maxPerRule = 100

// capped lets one finding stand for all that a rule has past maxPerRule.
func capped(found []finding.Finding) []finding.Finding {
	kept := found[:0]
	counts := map[string]int{}
	for _, f := range found {
		switch counts[f.Rule]++; {
		case counts[f.Rule] <= maxPerRule:
			kept = append(kept, f)
		case counts[f.Rule] == maxPerRule+1:
			rest := fault(f.Rule, f.Place.Span, "There are more faults of this kind from here on", "only the first 100 are listed; mend them to see the rest.")
			rest.Severity = f.Severity
			kept = append(kept, rest)
		}
	}
	return kept
}

// fault is an error. Its words make its id, so they never hold a line number.
func fault(rule string, place text.Span, what, remedy string) finding.Finding {
	return finding.Finding{
		Source: finding.FromDraft, Kind: finding.Check, Severity: finding.High,
		Checker: finding.Checker{Rule: rule}, Place: finding.Location{Span: place}, Title: what, Body: remedy,
	}
}

// doubt is a warning: likely wrong, but the author may mean it.
func doubt(rule string, place text.Span, what, remedy string) finding.Finding {
	f := fault(rule, place, what, remedy)
	f.Severity = finding.Minor
	return f
}

func emptyDraft(s subject) []finding.Finding {
	if strings.TrimSpace(s.Text) != "" {
		return nil
	}
	return []finding.Finding{doubt("empty-draft", text.Span{}, "This file is empty", "write the draft, or delete the file.")}
}

func openQuestions(s subject) []finding.Finding {
	if s.SkipQuestions {
		return nil
	}
	var found []finding.Finding
	for _, q := range draft.OpenQuestions(s.Doc) {
		found = append(found, fault("open-question", q.Span, "This question is still open", q.Text))
	}
	return found
}
