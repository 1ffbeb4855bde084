package draft_test

import (
	"cmp"
	"time"

	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/verdict"
)

type applyOptions struct {
	draft.Options
	Finalize bool
	Reviewer string
	Date     time.Time
}

type applied struct {
	draft.Gathered
	Text    string
	Changes []string
}

// apply makes every change of an approving verdict, as the review engine does.
func apply(t tester, src string, options applyOptions, verdicts ...verdict.Verdict) applied {
	files := docs(t, src)
	result := applied{Gathered: must(draft.Gather(files, verdicts...))(t), Text: src}
	if result.Status != finding.Approved || !result.Stated {
		return result
	}
	var fixes [][]text.Edit
	planner := draft.NewPlanner(files, options.Options)
	for _, f := range result.Findings {
		fix := planner.Plan(f)[""]
		if len(fix) > 0 && f.Source == finding.FromVerdict && !f.Fix.Guessed {
			fixes, result.Changes = append(fixes, fix), append(result.Changes, f.Text())
		}
	}
	result.Text = edited(t, src, fixes...)
	if options.Finalize {
		result.Text = edited(t, result.Text, draft.Finalize(parse(t, result.Text), cmp.Or(options.Reviewer, result.Reviewer), options.Date))
	}
	return result
}
