package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/draft"
	"redline/core/finding"
	"redline/core/session"
	"redline/core/session/input"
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
		RunE: func(_ *cobra.Command, args []string) error { return runFindings(a, args) },
	}
	a.addWithFlag(cmd)
	a.formatFlag(cmd, "text", "json")
	return cmd
}

// drafted is who drafted a finding's change, and how far it can be relied on.
type drafted struct {
	By      string `json:"by,omitempty"`
	Note    string `json:"note,omitempty"`
	Partial bool   `json:"partial,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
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
	Path     string           `json:"path"`
	Line     int              `json:"line"`
	EndLine  int              `json:"end_line"`
	inVerdict

	Proposal     string                `json:"proposal,omitempty"`
	Replacements []verdict.Replacement `json:"replacements,omitempty"`
	Drafted      drafted               `json:"drafted,omitzero"`

	Critics    []string `json:"critics,omitempty"`
	Rule       string   `json:"rule,omitempty"`
	Authority  string   `json:"authority,omitempty"`
	Confidence *float64 `json:"confidence,omitempty"`
	Sections   []string `json:"sections,omitempty"`
	Untrusted  bool     `json:"untrusted,omitempty"`
}

// inVerdict is the lines of a verdict at which something stands; 0 if it is from none.
type inVerdict struct {
	VerdictLine    int `json:"verdict_line"`
	VerdictEndLine int `json:"verdict_end_line"`
}

// remarkEntry is a part of a verdict that is no finding.
type remarkEntry struct {
	Text   string `json:"text"`
	Origin string `json:"origin,omitempty"`
	inVerdict
	Unsure bool `json:"unsure,omitempty"`
}

func runFindings(a *app, args []string) error {
	in, err := a.load(args)
	if err != nil {
		return err
	}
	survey, err := session.Look(in, args[0] == input.Stdin)
	if err != nil {
		return err
	}
	for _, notice := range survey.Notices {
		a.say("%s", notice)
	}
	g := survey.Verdicts.Gathered
	if a.format == "json" {
		return a.printAsVerdict(survey, g)
	}
	entries, _ := entriesOf(survey, g.Findings, false)
	a.warn(g.Warnings)
	var out strings.Builder
	switch {
	case len(survey.Verdicts.List) == 0:
	case g.Stated || g.Status == finding.Unknown:
		fmt.Fprintf(&out, "Status: %s\n", g.Status)
	default:
		fmt.Fprintf(&out, "Status: %s (inferred)\n", g.Status)
	}
	for _, entry := range entries {
		fmt.Fprintln(&out, entry.line(entry.Path, len(survey.Verdicts.List) > 1))
	}
	if len(entries) == 0 {
		out.WriteString("No findings.\n")
	}
	return a.print(out.String(), "")
}

// printAsVerdict prints the findings as JSON that can be read back as a verdict.
func (a *app) printAsVerdict(survey session.Survey, g draft.Gathered) error {
	entries, remarks := entriesOf(survey, g.Findings, true)
	return a.printJSON(struct {
		Status     finding.Status `json:"status"`
		Stated     bool           `json:"status_stated"`
		Reviewer   string         `json:"reviewer,omitempty"`
		Confidence *float64       `json:"confidence,omitempty"`
		Findings   []findingEntry `json:"findings"`
		Remarks    []remarkEntry  `json:"remarks"`
		Warnings   []string       `json:"warnings"`
	}{g.Status, g.Stated, g.Reviewer, g.Confidence, entries, listed(remarks), listed(g.Warnings)})
}

func entriesOf(survey session.Survey, findings []finding.Finding, withEdits bool) (entries []findingEntry, remarks []remarkEntry) {
	lines := map[string]text.Lines{}
	for _, v := range survey.Verdicts.List {
		lines[v.Name] = text.IndexLines(v.Text)
		for _, remark := range v.Remarks {
			entry := remarkEntry{Text: remark.Text, Origin: v.Name, Unsure: remark.Unsure}
			entry.VerdictLine, entry.VerdictEndLine = lines[v.Name].Range(remark.Extent)
			remarks = append(remarks, entry)
		}
	}
	docs, replacements := map[string]*markdown.Doc{"": survey.Docs[0]}, map[string]func([]text.Edit) []verdict.Replacement{}
	for _, doc := range survey.Docs {
		docs[doc.Name] = doc
		if withEdits {
			replacements[doc.Name] = draft.Replacements(doc)
		}
	}
	entries = make([]findingEntry, len(findings))
	for i, f := range findings {
		doc, e := docs[f.Place.File], &entries[i]
		*e = findingEntry{
			ID: f.ID, Source: f.Source, Origin: f.Origin().Name, Kind: f.Kind, Severity: f.Severity, Text: f.Text(), Path: survey.Files.Get(doc.Name).Name,
			Title: f.Title, Proposal: f.Fix.Proposal, Drafted: drafted{f.Fix.By, f.Fix.Note, f.Fix.Partial, f.Fix.Guessed}, Untrusted: f.Untrusted,
			Critics: f.Critics(), Rule: f.Rule, Authority: f.Authority, Confidence: f.Confidence, Sections: f.Sections,
		}
		e.Line, e.EndLine = doc.Lines.Range(f.Place.Span)
		if extent := f.Origin().Extent; !extent.IsZero() {
			e.VerdictLine, e.VerdictEndLine = lines[f.Origin().Name].Range(extent)
		}
		if !withEdits || f.Source == finding.FromDraft {
			continue
		}
		for _, doc := range survey.Docs {
			for _, r := range replacements[doc.Name](f.Fix.Edits[doc.Name]) {
				if len(survey.Docs) > 1 {
					r.File = doc.Name
				}
				e.Replacements = append(e.Replacements, r)
			}
		}
	}
	return entries, remarks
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
