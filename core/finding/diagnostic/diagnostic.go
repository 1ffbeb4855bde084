// Package diagnostic prints the findings of checks in the forms that editors,
// scripts and CI services read: file:line text, JSON, SARIF and GitHub annotations.
package diagnostic

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"redline/core/doc/text"
	"redline/core/finding"
)

// File is a checked file and what was found in it.
type File struct {
	text.File
	Findings []finding.Finding
}

// Entry is one finding, placed by its line.
type Entry struct {
	Rule    string `json:"rule"`
	Message string `json:"message"`
	Path    string `json:"path"`
	Line    int    `json:"line"` // 0 for the whole file
	Test    string `json:"test,omitempty"`

	id, level string
	endLine   int
	columns   [2]int // of its first character and the one after its last, in UTF-16 units from 1
}

// Report is the outcome of a check. It marshals to the JSON of the contract.
type Report struct {
	IsValid  bool    `json:"is_valid"`
	Errors   []Entry `json:"errors"`
	Warnings []Entry `json:"warnings"`

	entries []Entry // errors and warnings together, in the order given
}

// New gathers the findings of some files.
func New(files ...File) Report {
	report := Report{Errors: []Entry{}, Warnings: []Entry{}}
	for _, file := range files {
		lines := text.IndexLines(file.Text)
		for _, f := range file.Findings {
			entry := Entry{Rule: f.Rule, Message: f.Text(), Path: file.Name, Test: f.Test, id: f.ID}
			entry.Line, entry.endLine = lines.Range(f.Place.Span)
			entry.columns = columns(file.Text, lines, f.Place.Span)
			if f.IsError() {
				entry.level = "error"
				report.Errors = append(report.Errors, entry)
			} else {
				entry.level = "warning"
				report.Warnings = append(report.Warnings, entry)
			}
			report.entries = append(report.entries, entry)
		}
	}
	report.IsValid = len(report.Errors) == 0
	return report
}

// columns counts as SARIF does. A place that has no characters gets the whole of its line.
func columns(src string, lines text.Lines, place text.Span) [2]int {
	const farthest = 4 << 10 // bytes; counting along a longer line for each finding would be slow
	first, last := lines.Range(place)
	if place.Len() == 0 {
		place = lines.Span(first)
	}
	column := func(line, offset int) int {
		span := lines.Span(line)
		return 1 + len(utf16.Encode([]rune(text.Clip(src[span.Start:min(offset, span.End)], farthest))))
	}
	return [2]int{column(first, place.Start), column(last, place.End)}
}

// Text is one line for each finding, as compilers print them. A finding about
// a whole file is put on line 1, so that editors can still jump to it.
func (r Report) Text() string {
	var out strings.Builder
	for _, e := range r.entries {
		path := strings.ReplaceAll(text.Visible(e.Path), "\n", `\n`)
		fmt.Fprintf(&out, "%s:%d: %s: %s [%s]\n", path, max(e.Line, 1), e.level, text.VisibleLine(e.sentence()), e.Rule)
	}
	return out.String()
}

// sentence is the message with its test, for the forms that have no field for one.
func (e Entry) sentence() string {
	if e.Test == "" {
		return e.Message
	}
	return e.Test + ": " + e.Message
}
