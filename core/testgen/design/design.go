// Package design reads what a low-level design promises: the files it changes,
// its code, its requirements and its scenarios, in tables or in prose. Sections
// are found by the words of their headings and columns by their names, never
// by number or position.
package design

import (
	"slices"

	"redline/core/doc/markdown"
)

// The languages that other packages tell apart.
const (
	Python     = "Python"
	Go         = "Go"
	TypeScript = "TypeScript"
	JavaScript = "JavaScript"
	Shell      = "shell"
)

// Design is the part of a draft that checks and tests are made from.
type Design struct {
	// Templated reports whether the draft follows the design template: it has
	// a table of files with change types, or a table of test scenarios with ids.
	Templated bool
	// Language is that of the source files, or else of the signatures; "" if unknown.
	Language     string
	Files        []File
	Code         []Snippet
	Requirements []Requirement
	Rows         []Row      // of every test table, as written, manual ones too
	Scenarios    []Scenario // one for each test to write, manual ones too
}

// Read never fails: what a draft lacks is left empty.
func Read(doc *markdown.Doc) Design {
	blocks := flatten(doc)
	d := readPlan(blocks)
	d.Code = snippets(blocks)
	d.Language = language(d.Files, d.Code)
	d.addProse(readProse(blocks, len(d.Rows) > 0))
	identify(d.Scenarios)
	for i, s := range d.Scenarios {
		d.Scenarios[i].Line = doc.Lines.Number(s.Span.Start)
	}
	noteCalls(d.Scenarios, d.Code)
	return d
}

// ReadPlan reads only the files, the requirements and the test tables. Its
// Scenarios are the automated ones, without fingerprints.
func ReadPlan(doc *markdown.Doc) Design {
	d := readPlan(flatten(doc))
	d.Scenarios = slices.DeleteFunc(d.Scenarios, func(s Scenario) bool { return s.Manual })
	return d
}

func readPlan(blocks []block) Design {
	var d Design
	for _, b := range blocks {
		if b.Kind == markdown.Table {
			t := newTable(b)
			d.Files = append(d.Files, t.files()...)
			d.Rows = append(d.Rows, t.testRows()...)
		}
	}
	d.Templated = len(d.Rows) > 0 || hasChangeTypes(d.Files)
	d.Requirements = requirements(blocks)
	resolveRequirements(d.Rows, d.Requirements)
	d.Scenarios = merge(d.Rows)
	return d
}
