// Package fix has an agent draft the changes for a list of findings without a
// review: nothing is recorded, decided or written.
package fix

import (
	"cmp"
	"context"
	"maps"
	"slices"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
)

// Options say who is asked, and what goes along.
type Options struct {
	Agent   agent.Agent
	Meter   *agent.Meter
	Context []text.File
	// OnFix may be nil. It is called as by agent.DraftFixes.
	OnFix func(agent.Drafted)
}

// Result is the findings with the agent's fixes in them.
type Result struct {
	// Findings keep their ids and their order. After them comes a suggestion for
	// any edits that belong to none of them.
	Findings []finding.Finding
	Drafted  []agent.Drafted
}

// Wanted lists the findings to ask about. An answer is a change already, a question
// is for a person, and what the draft itself raises is no part of a verdict.
func Wanted(findings []finding.Finding) []finding.Finding {
	return slices.DeleteFunc(slices.Clone(findings), func(f finding.Finding) bool {
		return len(f.Fix.Edits) > 0 || f.Kind == finding.Resolution || f.Kind == finding.Question || f.Source == finding.FromDraft
	})
}

// Draft asks for a fix of each Wanted finding on the files. Beside an error, the
// result has the fixes that had arrived.
func Draft(ctx context.Context, files []text.File, findings []finding.Finding, opts Options) (Result, error) {
	result := Result{Findings: slices.Clone(findings)}
	request := agent.Request{Files: files, Findings: Wanted(findings), Context: opts.Context}
	if len(request.Findings) == 0 {
		return result, nil
	}
	var err error
	result.Drafted, err = opts.Agent.DraftFixes(ctx, opts.Meter, request, opts.OnFix)
	index := map[string]int{}
	for n, f := range findings {
		index[f.ID] = n
	}
	for _, drafted := range result.Drafted {
		switch {
		case drafted.Finding != "":
			take(&result.Findings[index[drafted.Finding]], drafted.Fix)
		case len(drafted.Fix.Edits) > 0:
			result.Findings = append(result.Findings, suggestion(drafted, request.CarriesUntrusted()))
		}
	}
	finding.Identify(result.Findings)
	return result, err
}

// take leaves a finding its own proposal unless the agent has worked it into the text.
func take(f *finding.Finding, fix finding.Fix) {
	if len(fix.Edits) > 0 {
		f.Fix = fix
		return
	}
	f.Fix.By, f.Fix.Note = fix.By, fix.Note
}

// suggestion is the finding for edits that belong to none. Nobody asked for them,
// so they count as a guess.
func suggestion(drafted agent.Drafted, untrusted bool) finding.Finding {
	f := finding.Finding{
		Source: finding.FromAgent, Kind: finding.Suggestion, Severity: finding.Minor, Untrusted: untrusted,
		Title: "A change by " + drafted.Fix.By + " for " + cmp.Or(drafted.Unknown, "none of the findings"),
		Fix:   drafted.Fix, Origins: []finding.Origin{{Name: drafted.Fix.By}},
	}
	f.Fix.Guessed = true
	file := slices.Min(slices.Collect(maps.Keys(f.Fix.Edits)))
	f.Place = finding.Location{File: file, Span: f.Fix.Edits[file][0].Span}
	return f
}
