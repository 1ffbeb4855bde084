package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/session/input"
	"redline/core/studio"
	"redline/core/verdict"
)

func newFindings(a *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "findings DRAFT [VERDICT...]",
		Short: "List what there is to decide about a draft",
		Long: `Findings lists the draft's open questions, its CriticMarkup and its failed checks,
with the verdicts' answers, issues and suggestions. Each is pinned to the line
that it cites; those that cite no place come last. Nothing is changed.`,
		Example: `  redline findings draft.md verdict.md
  redline findings draft.md first.md second.json --format json`,
		Args: needs(1, -1),
		RunE: func(_ *cobra.Command, args []string) error { return a.findings(args) },
	}
	a.formatFlag(cmd, "text", "json")
	return cmd
}

// findingEntry is a finding as the command reports it.
type findingEntry struct {
	ID       string           `json:"id"`
	Source   finding.Source   `json:"source"`
	Origin   string           `json:"origin,omitempty"`
	Kind     finding.Kind     `json:"kind"`
	Severity finding.Severity `json:"severity"`
	Title    string           `json:"title,omitempty"`
	Text     string           `json:"text"`
	Line     int              `json:"line"`
	EndLine  int              `json:"end_line"`

	Proposal     string                `json:"proposal,omitempty"`
	Replacements []verdict.Replacement `json:"replacements,omitempty"`

	Critics    []string `json:"critics,omitempty"`
	Rule       string   `json:"rule,omitempty"`
	Authority  string   `json:"authority,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
	Sections   []string `json:"sections,omitempty"`
	Untrusted  bool     `json:"untrusted,omitempty"`
}

func (a *app) findings(args []string) error {
	in, err := a.load(args)
	if err != nil {
		return err
	}
	g, err := studio.Gather(in.Doc, studio.Repository(args[0], args[0] == input.Stdin), in.Verdicts...)
	if err != nil {
		return err
	}
	replacements := draft.Replacements(in.Doc)
	entries := make([]findingEntry, len(g.Findings))
	for i, f := range g.Findings {
		first, last := in.Doc.Lines.Range(f.Place)
		entries[i] = findingEntry{
			ID: f.ID, Source: f.Source, Origin: f.Origin, Kind: f.Kind, Severity: f.Severity, Text: f.Text(), Line: first, EndLine: last,
			Title: f.Title, Proposal: f.Proposal, Untrusted: f.Untrusted,
			Critics: f.Critics, Rule: f.Rule, Authority: f.Authority, Confidence: f.Confidence, Sections: f.Sections,
		}
		if a.format == "json" && f.Source == finding.FromVerdict {
			entries[i].Replacements = replacements(f.Fix)
		}
	}
	if a.format == "json" {
		return a.printJSON(struct {
			Status     finding.Status `json:"status"`
			Reviewer   string         `json:"reviewer,omitempty"`
			Confidence *float64       `json:"confidence,omitempty"`
			Findings   []findingEntry `json:"findings"`
			Warnings   []string       `json:"warnings"`
		}{g.Status, g.Reviewer, g.Confidence, entries, listed(g.Warnings)})
	}
	a.warn(g.Warnings)
	var out strings.Builder
	if len(in.Verdicts) > 0 {
		fmt.Fprintf(&out, "Status: %s\n", g.Status)
	}
	for _, entry := range entries {
		fmt.Fprintln(&out, entry.line(in.File.Name, len(in.Verdicts) > 1))
	}
	if len(entries) == 0 {
		out.WriteString("No findings.\n")
	}
	return a.print(out.String(), "")
}

// line is the entry in the form "file:line: kind: text", which editors can follow.
func (e findingEntry) line(place string, withOrigin bool) string {
	if e.Line > 0 {
		place = fmt.Sprintf("%s:%d", place, e.Line)
	}
	what := string(e.Kind)
	switch e.Kind {
	case finding.Resolution:
		what = "answer"
	case finding.Issue, finding.Check:
		what = string(e.Severity) + " " + what
	default:
	}
	if len(e.Critics) > 0 {
		what += " from " + strings.Join(e.Critics, ", ")
	} else if withOrigin && e.Origin != "" {
		what += " from " + e.Origin
	}
	return text.VisibleLine(place + ": " + what + ": " + e.Text)
}
