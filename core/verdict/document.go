package verdict

import "redline/core/finding"

// Document is a verdict in redline's own JSON, which Read takes as it is.
type Document struct {
	Status     finding.Status `json:"status"`
	Stated     bool           `json:"status_stated"`
	Reviewer   string         `json:"reviewer,omitempty"`
	Confidence *float64       `json:"confidence,omitempty"`
	Rationale  string         `json:"rationale,omitempty"`
	Answers    []Answer       `json:"answers"`
	Findings   []Entry        `json:"findings"`
	Remarks    []Remark       `json:"remarks"`
	Replies    []Reply        `json:"replies"`
}

// Entry is a finding in a Document.
type Entry struct {
	ID           string           `json:"id,omitempty"`
	Kind         finding.Kind     `json:"kind"`
	Severity     finding.Severity `json:"severity"`
	Title        string           `json:"title,omitempty"`
	Body         string           `json:"body,omitempty"`
	Path         string           `json:"path,omitempty"`
	Location     string           `json:"location,omitempty"`
	Line         int              `json:"line,omitempty"`
	EndLine      int              `json:"end_line,omitempty"`
	Quote        string           `json:"quote,omitempty"`
	Proposal     string           `json:"proposal,omitempty"`
	Addition     string           `json:"addition,omitempty"`
	Replacements []Replacement    `json:"replacements,omitempty"`
	Drafted      Drafted          `json:"drafted,omitzero"`
	Critics      []string         `json:"critics,omitempty"`
	Rule         string           `json:"rule,omitempty"`
	Authority    string           `json:"authority,omitempty"`
	Sections     []string         `json:"sections,omitempty"`
	Confidence   *float64         `json:"confidence,omitempty"`
	Untrusted    bool             `json:"untrusted,omitempty"`
}

// Drafted is who drafted a finding's change, and how far it can be relied on.
type Drafted struct {
	By      string `json:"by,omitempty"`
	Note    string `json:"note,omitempty"`
	Partial bool   `json:"partial,omitempty"`
	Guessed bool   `json:"guessed,omitempty"`
}

// DraftedOf is what a fix says of itself.
func DraftedOf(fix finding.Fix) Drafted { return Drafted{fix.By, fix.Note, fix.Partial, fix.Guessed} }

// Document is the verdict, ready to be encoded. Its lists are never null.
func (v Verdict) Document() Document {
	d := Document{
		Status: v.Status, Stated: v.Stated, Reviewer: v.Reviewer, Confidence: v.Confidence, Rationale: v.Rationale,
		Answers: append([]Answer{}, v.Answers...), Remarks: append([]Remark{}, v.Remarks...), Replies: append([]Reply{}, v.Replies...),
		Findings: make([]Entry, len(v.Points)),
	}
	for i, p := range v.Points {
		d.Findings[i] = EntryOf(p)
	}
	return d
}

// EntryOf is a point as a Document holds it.
func EntryOf(p Point) Entry {
	return Entry{
		ID: p.ID, Kind: p.Kind, Severity: p.Severity, Title: p.Title, Body: p.Body,
		Path: p.File, Location: p.Cites, Line: p.Line, EndLine: p.EndLine, Quote: p.Quote,
		Proposal: p.Fix.Proposal, Addition: p.Addition, Replacements: p.Replacements, Drafted: DraftedOf(p.Fix),
		Critics: p.Critics(), Rule: p.Rule, Authority: p.Authority, Sections: p.Sections, Confidence: p.Confidence, Untrusted: p.Untrusted,
	}
}
