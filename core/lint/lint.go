// Package lint checks a draft for faults that need no judgement. It is quiet:
// a healthy draft gives nothing, and only what is surely wrong is an error.
package lint

import (
	"redline/core/finding"
	"redline/core/markdown"
)

// Options is what the caller knows beyond the draft.
type Options struct {
	// Repo is the folder that the draft's paths start from. Without it no path is checked.
	Repo string
	// SkipQuestions is for callers that list the open questions themselves.
	SkipQuestions bool
}

// Check returns the draft's faults, in the order of the text.
func Check(doc *markdown.Doc, _ Options) []finding.Finding {
	var found []finding.Finding
	for b := range markdown.Walk(doc.Blocks) {
		if b.Unclosed {
			found = append(found, finding.Finding{
				Source: finding.FromDraft, Kind: finding.Check, Severity: finding.High, Rule: "unclosed-fence",
				Title: "This code fence is never closed", Place: b.Span,
			})
		}
	}
	finding.Identify(found)
	return found
}
