package export

import (
	"slices"

	"redline/core/draft"
	"redline/core/markdown"
	"redline/core/text"
	"redline/core/track"
	"redline/core/verdict"
)

// Proposed is the review of a draft on which nothing has been decided.
func Proposed(file text.File, doc *markdown.Doc, options draft.Options, verdicts ...verdict.Verdict) (Review, []string, error) {
	gathered, err := draft.Gather(doc, verdicts...)
	r := Review{Draft: file, Sheet: track.Sheet{Text: doc.Text}}
	if len(verdicts) > 0 {
		r.Status = gathered.Status
	}
	planner := draft.NewPlanner(doc, options)
	var planned []text.Edit
	for _, f := range gathered.Findings {
		r.Findings = append(r.Findings, Finding{Finding: f})
		if !f.Place.IsZero() {
			r.Sheet.Pins = append(r.Sheet.Pins, track.Pin{Span: f.Place, Finding: f.ID})
		}
		edits := planner.Plan(f)
		merged, err := text.Merge(planned, edits)
		if err != nil {
			continue
		}
		for _, e := range edits {
			change := track.Change{Span: e.Span, Before: e.Of(doc.Text), After: e.New, Finding: f.ID}
			if len(f.Revert) == 1 {
				change.Before = f.Revert[0].New
			}
			if !slices.Contains(planned, e) {
				r.Sheet.Changes = append(r.Sheet.Changes, change)
			}
		}
		planned = merged
	}
	slices.SortStableFunc(r.Sheet.Changes, func(a, b track.Change) int { return a.Compare(b.Span) })
	return r, gathered.Warnings, err
}
