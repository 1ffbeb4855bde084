package report

import (
	"fmt"
	"path/filepath"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
)

// Subject is a decided review, with what only the session knows of it.
type Subject struct {
	*review.Review
	Folder   string            // that the names in the review start from, as the reader of the report would write it
	Original map[string]string // the text that each file began the round with
}

// path is how to reach a file of the review.
func (d Subject) path(name string) string {
	if d.Folder == "" || filepath.IsAbs(name) {
		return name
	}
	return filepath.Join(d.Folder, filepath.FromSlash(name))
}

// Passage is some lines of a file.
type Passage struct {
	Path    string `json:"path,omitempty"`
	Line    int    `json:"line"`
	EndLine int    `json:"end_line"`
}

func passage(d Subject, place finding.Location) Passage {
	p := Passage{Path: place.File}
	p.Line, p.EndLine = d.Lines(place)
	return p
}

// where names a place for a reader who has only the feedback; "" is the whole review.
func where(d Subject, place finding.Location) string {
	p, lines := passage(d, place), ""
	switch {
	case p.EndLine > p.Line:
		lines = fmt.Sprintf("lines %d-%d", p.Line, p.EndLine)
	case p.Line > 0:
		lines = fmt.Sprintf("line %d", p.Line)
	}
	if len(d.Documents) == 1 || place.File == "" {
		return lines
	}
	name := text.VisibleLine(d.path(place.File))
	if lines == "" {
		return name
	}
	return lines + " of " + name
}

// collect describes the findings that are wanted, in a list that is never null.
func collect[T any](d Subject, keep func(*review.Item) bool, describe func(*review.Item) T) []T {
	list := []T{}
	for _, item := range d.Findings.Where(keep) {
		list = append(list, describe(item))
	}
	return list
}
