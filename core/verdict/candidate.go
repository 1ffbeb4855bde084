package verdict

import (
	"cmp"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
)

// standing is how surely a candidate is a finding.
type standing uint8

const (
	firm       standing = iota
	echo                // unless it repeats a firm one
	loose               // only if the review has none of those
	lastResort          // only if it has nothing else
)

// candidate is something that has the form of a finding.
type candidate struct {
	Point
	scope
	marks    marks
	lead     string // its first line
	markdown string // as it was written
	state    string // its own verdict or status
	listed   bool   // set apart by a number or a quotation
	prose    bool   // a paragraph that nothing sets apart
	itemized bool   // in a JSON list, where nobody puts praise
	declared bool   // in redline's own JSON, and so taken as it is
}

func newCandidate(source string, sc scope) candidate {
	source, _, _ = cutBox(strings.TrimSpace(source))
	c := candidate{scope: sc, markdown: source, lead: firstLine(source), marks: readMarks(source)}
	c.Title, c.Body = cutTitle(source)
	return c
}

// candidateOf makes a candidate from a table's row or a JSON object.
func candidateOf(values []labelled, sc scope) candidate {
	var main string
	var details []string
	c := candidate{scope: sc}
	for _, v := range values {
		switch {
		case v.field == titleField && c.Title == "":
			c.Title = strings.Trim(v.value, "* ")
		case (v.field == problemField || v.field == questionField) && main == "":
			main = v.value
		case v.field != idField && v.field != severityField && v.field != placeField:
			details = append(details, titled(capitalize(strings.ReplaceAll(v.label, "_", " ")), v.value))
		}
	}
	c.Body = strings.TrimSpace(main + "\n\n" + strings.Join(details, "\n\n"))
	c.lead, c.markdown = firstLine(cmp.Or(c.Title, c.Body)), titled(c.Title, c.Body)
	c.marks = readMarks(c.lead)
	c.fill(values)
	return c
}

// promote records that a candidate calls itself a finding, wherever it stands.
func (c *candidate) promote() {
	switch c.role {
	case neutral:
		c.standing = firm
	case summary, decision:
		c.standing = echo
	}
}

// weigh settles the severity from all that speaks of it. The heading outranks a
// word in the title, because reviewers call many a second-rank issue "critical".
func (c *candidate) weigh() {
	inherited := c.rank
	if c.marks.severity == finding.Minor && strings.ContainsAny(text.Clip(strings.TrimLeft(c.lead, "*"), 1), "([") ||
		c.marks.severity != "" && (c.role == actions || c.rank == finding.Minor && c.marks.kind == finding.Issue) {
		inherited = ""
	}
	c.Severity = cmp.Or(c.Severity, inherited, c.marks.severity)
	if c.Severity == "" && (c.role == advice || c.role == actions || c.marks.kind == finding.Suggestion) {
		c.Severity = finding.Minor
	}
}

// point is the finding that a candidate comes to in a review of some status.
func (c candidate) point(status finding.Status) Point {
	if c.Kind == "" {
		switch {
		case c.role == questions || c.marks.kind == finding.Question:
			c.Kind = finding.Question
		case c.Severity == finding.Minor:
			c.Kind = finding.Suggestion
		default:
			c.Kind = finding.Issue
		}
	}
	if c.Severity == "" && (status == finding.Approved || c.Kind != finding.Issue && c.Kind != finding.Check) {
		c.Severity = finding.Minor
	}
	c.Severity = cmp.Or(c.Severity, severityOfID(c.marks.id), finding.High)
	if c.Kind == finding.Suggestion {
		c.Fix.Proposal = cmp.Or(c.Fix.Proposal, strings.TrimSpace(c.markdown))
	}
	// A sentence is too loose a source for edits that `apply` would make unattended.
	if len(c.Replacements) == 0 && !c.declared && status != finding.Approved {
		c.Replacements = replacementInProse(c.Body)
	}
	for _, place := range []string{c.Cites, c.lead} {
		if c.Line == 0 && !c.declared {
			c.Line, c.EndLine = lineRange(place)
		}
	}
	return c.Point
}
