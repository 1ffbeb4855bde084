package draft

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

// ApplyOptions say what Apply does besides accepting every finding.
type ApplyOptions struct {
	Options
	Finalize bool
	Reviewer string // to record when finalizing, instead of the one that the verdict names
	Date     time.Time
}

// Applied is a draft with its verdicts applied.
type Applied struct {
	Status   finding.Status
	Text     string
	Changes  []string // a line for each finding that changed the text
	Warnings []string
	Unplaced int // answers and replacements that were left out
}

// Apply accepts every finding, as a person could on the screen, if the verdicts
// approve. Otherwise the text stays as it is.
func Apply(doc *markdown.Doc, options ApplyOptions, verdicts ...verdict.Verdict) (Applied, error) {
	g, unplaced, err := gather(doc, verdicts)
	if err != nil {
		return Applied{}, err
	}
	result := Applied{Status: g.Status, Text: doc.Text, Warnings: g.Warnings}
	if g.Status != finding.Approved {
		return result, nil
	}
	var fixes [][]text.Edit
	var changes []string
	planner := NewPlanner(doc, options.Options)
	for _, f := range g.Findings {
		if fix := planner.Plan(f); len(fix) > 0 {
			fixes, changes = append(fixes, fix), append(changes, describe(doc, f))
		}
	}
	if options.Finalize {
		if fix := Finalize(doc, cmp.Or(options.Reviewer, g.Reviewer), options.Date); len(fix) > 0 {
			fixes, changes = append(fixes, fix), append(changes, "record the approval")
		}
	}
	result.Unplaced = unplaced
	for i, clashes := range clashing(fixes) {
		if !clashes {
			result.Changes = append(result.Changes, changes[i])
			continue
		}
		fixes[i] = nil
		result.Unplaced++
		result.Warnings = append(result.Warnings, "did not "+changes[i]+", since another change wants the same text; decide between them on the review screen")
	}
	edits, err := text.Merge(fixes...)
	if err != nil {
		return Applied{}, err
	}
	result.Text, err = text.Apply(doc.Text, edits)
	return result, err
}

func describe(doc *markdown.Doc, f finding.Finding) string {
	line, _ := doc.Lines.Range(f.Place)
	switch {
	case f.Kind == finding.Resolution:
		return fmt.Sprintf("resolve %s at line %d", excerpt(f.Title), line)
	case f.Proposal != "":
		return "add the suggestion " + excerpt(f.Text())
	}
	return fmt.Sprintf("change line %d for %s", line, excerpt(f.Text()))
}

// clashing marks fixes to leave out so that the rest do not overlap. Of two
// that want the same text, the one that starts first stays.
func clashing(fixes [][]text.Edit) []bool {
	type owned struct {
		text.Edit
		fix int
	}
	var edits []owned
	for i, fix := range fixes {
		for _, e := range fix {
			edits = append(edits, owned{e, i})
		}
	}
	slices.SortStableFunc(edits, func(a, b owned) int { return a.Compare(b.Span) })
	clashes := make([]bool, len(fixes))
	var last text.Edit
	for _, e := range edits {
		if e.Start < last.End && e.Edit != last {
			clashes[e.fix] = true
		} else if !clashes[e.fix] {
			last = e.Edit
		}
	}
	return clashes
}
