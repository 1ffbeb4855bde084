package verdict

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict/classify"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// candidate is a finding whose kind and severity may still depend on the review's status.
type candidate struct {
	Point
	role     wording.Meaning // of its section
	tag      wording.Meaning // of the marks that open it
	markdown string          // as it was written
	declared bool            // in redline's own JSON or a diff, and so taken as it is
}

// markdownOf is a unit and all under it as the reviewer wrote them, less the unit's own marker.
func markdownOf(tree *segment.Tree, u *segment.Unit) string {
	if u.Shape == segment.Code || u.Shape == segment.Quote {
		return u.Extent.Of(tree.Text)
	}
	return strings.TrimSpace(u.Text + dedent(tree.Text[u.Own.End:u.Extent.End]))
}

// runOn is the plain lines that follow a unit with no blank line between, and so may go on with it.
func runOn(tree *segment.Tree, u *segment.Unit) (lines []*segment.Unit) {
	for _, next := range tree.Units[u.Last+1:] {
		isPlain := next.Shape == segment.Paragraph && next.Head == "" && next.Tag == 0 && next.Box == "" && !next.LeadsIn && !bareRuling(next.Words) && !classify.SpeaksOfBlocker(next.Words)
		if !isPlain || next.Parent != u.Parent || strings.Count(tree.Text[u.Extent.End:next.Own.Start], "\n") != 1 {
			break
		}
		lines, u = append(lines, next), next
	}
	return lines
}

// dedent removes the indentation that all lines after the first share.
func dedent(s string) string {
	lines := strings.Split(s, "\n")
	shared := len(s)
	for _, line := range lines[1:] {
		if rest := strings.TrimLeft(line, " \t"); rest != "" {
			shared = min(shared, len(line)-len(rest))
		}
	}
	for i := 1; i < len(lines); i++ {
		lines[i] = lines[i][min(shared, len(lines[i])):]
	}
	return strings.Join(lines, "\n")
}

// titled is the Markdown of a body under a bold title.
func titled(title, body string) string {
	first, _ := utf8.DecodeRuneInString(body)
	switch {
	case title == "" || body == "":
		return title + body
	case unicode.IsLetter(first) || !strings.Contains(body, "\n"):
		return "**" + strings.TrimRight(title, ":.") + ":** " + body
	}
	return "**" + title + "**\n\n" + body // which may open with a list or a fence
}

func candidateOf(tree *segment.Tree, u *segment.Unit) candidate {
	if u.Shape == segment.Row {
		c := candidateOfFields(u.Cells, true)
		c.fill(u.Cells)
		return c
	}
	c := candidate{tag: u.Tag, markdown: markdownOf(tree, u)}
	below := dedent(tree.Text[u.Own.End:u.Extent.End])
	next, _ := utf8.DecodeRuneInString(u.Rest)
	runsOn := unicode.IsLower(next) && strings.Contains(u.Text, u.Head+"** "+string(next)) && !strings.HasSuffix(u.Head, ".")
	switch {
	case u.Shape == segment.Heading:
		c.Title, c.Body = u.Text, strings.TrimSpace(below)
		if strings.Count(u.Text, "**") == 2 && u.Bold && u.Rest == "" {
			c.Title = u.Head
		}
		c.markdown = titled(c.Title, c.Body)
	case u.Bold && !runsOn:
		c.Title, c.Body = u.Head, strings.TrimSpace(u.Rest+below)
	default:
		c.Body = c.markdown
	}
	c.fill(fieldsIn(tree, u))
	c.takeBlocks(tree.Within(u))
	return c
}

// candidateOfText reads some Markdown as one finding.
func candidateOfText(written string) candidate {
	c := candidate{markdown: strings.TrimSpace(written)}
	c.Body = c.markdown
	tree, err := segment.Split(c.markdown)
	if err != nil || len(tree.Units) == 0 {
		return c // text that is nested past the limit is still a finding's text
	}
	first := tree.Units[0]
	if len(tree.Root.Children) == 1 && classify.CanBeFinding(first) {
		c = candidateOf(tree, first)
	}
	c.Severity = classify.OwnSeverity(first)
	return c
}

// candidateOfFields reads a table's row or a JSON object. The field that states the finding comes first, and the cells before it, such as its id, last.
func candidateOfFields(fields []segment.Field, isRow bool) (c candidate) {
	const long = 100 // bytes, from which a cell is a paragraph under its name
	main := slices.IndexFunc(fields, func(f segment.Field) bool {
		isAside := f.Means&wording.Severity != 0 || text.OneOf(strings.ToLower(f.Label), "category type effort likelihood impact confidence")
		return f.Means&(wording.Detail|wording.Tag|wording.Summary|wording.Title) != 0 && f.Value != "" && !isAside
	})
	var before, pieces []string
	for i, f := range fields {
		label := strings.ReplaceAll(f.Label, "_", " ")
		switch {
		case f.Value == "":
		case i < main && isRow:
			before = append(before, f.Value)
		case i == main || main < 0 && pieces == nil:
			pieces = slices.Insert(pieces, 0, f.Value)
		case isRow && len(f.Value) < long:
			pieces = append(pieces, " — "+f.Value)
		default:
			pieces = append(pieces, "\n\n"+titled(strings.ToUpper(text.Head(label, 1))+label[len(text.Head(label, 1)):], f.Value))
		}
	}
	c.markdown = strings.Join(pieces, "")
	c.Body = c.markdown
	if len(before) > 0 {
		c.Body += "\n\n(" + strings.Join(before, ", ") + ")"
	}
	return c
}

// ranked is the candidate with the kind and severity that it comes to in a review of some status.
func (c candidate) ranked(status finding.Status) candidate {
	isQuestion := c.role == wording.Questions || c.tag&wording.Tag != 0 && strings.EqualFold(text.Clip(strings.TrimLeft(c.markdown, "*["), len("question")), "question")
	if c.Kind == "" && (c.role == wording.Advice || c.role == wording.Actions || c.tag&wording.Advice != 0) {
		c.Severity = cmp.Or(c.Severity, finding.Minor)
	}
	switch {
	case c.Kind != "":
	case isQuestion && c.Severity != finding.Blocking:
		c.Kind = finding.Question
	case c.Severity == finding.Minor:
		c.Kind = finding.Suggestion
	default:
		c.Kind = finding.Issue
	}
	if status == finding.Approved || c.Kind != finding.Issue && c.Kind != finding.Check {
		c.Severity = cmp.Or(c.Severity, finding.Minor)
	}
	c.Severity = cmp.Or(c.Severity, finding.High)
	return c
}

// finish makes a candidate a point of the review.
func (v Verdict) finish(c candidate, extent text.Span) Point {
	c = c.ranked(v.Status)
	if c.Title == "" && c.Body == "" {
		c.Body = strings.TrimSpace(text.Plain(extent.Of(v.Text)))
	}
	if c.Kind == finding.Suggestion {
		c.Fix.Proposal = cmp.Or(c.Fix.Proposal, c.markdown)
	}
	// A sentence is too loose a source for edits that `apply` would make unattended.
	if !c.declared && len(c.Replacements) == 0 && v.Status != finding.Approved {
		c.Replacements = replacementsInProse(c.Body)
	}
	if !c.declared && len(c.Replacements) == 0 && c.Addition == "" {
		c.Addition = additionInProse(c.Body)
	}
	c.Source = finding.FromVerdict
	if c.Origins == nil {
		c.Origins = []finding.Origin{{}}
	}
	for i := range c.Origins {
		c.Origins[i].Name, c.Origins[i].Extent = v.Name, extent
	}
	return c.Point
}

// PointAt reads any stretch of the review as one finding.
func (v Verdict) PointAt(extent text.Span) Point {
	extent = extent.Trim(v.Text)
	if at := slices.IndexFunc(v.Points, func(p Point) bool { return p.Origin().Extent == extent }); at >= 0 {
		return v.Points[at]
	}
	written := text.Plain(extent.Of(v.Text))
	if at := slices.IndexFunc(v.Remarks, func(r Remark) bool { return r.Extent == extent }); at >= 0 {
		written = v.Remarks[at].Text // which has no escapes, if it was in JSON
	}
	c := candidateOfText(written)
	c.tag = 0 // so that it is an issue, unless it is marked as minor
	return v.finish(c, extent)
}
