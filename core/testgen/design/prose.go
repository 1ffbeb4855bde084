package design

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// form is a way of writing scenarios in prose.
type form int

const (
	explicit  form = iota // a "Scenario:" section, a numbered Given/When/Then item or Gherkin
	criterion             // a numbered item under "Acceptance Criteria"
	loose                 // Given/When/Then in a paragraph or in bullets
)

// passage is a scenario in prose, with the heading of its story or requirement, if any.
type passage struct {
	Row
	form  form
	story *heading
}

var (
	scenarioTitle = text.Pattern(`^(?i)[\d. *]*scenario(?: outline)?( ?[\d.]+)?\** ?[:：] ?\**(.*?)\**$`)
	criteriaTitle = text.Pattern(`(?i)acceptance criteri|受け?入れ?(基準|条件)|验收标准`)
	storyTitle    = text.Pattern(`^(?i)[\d. *]*(?:(requirement|要件|需求)|user story|story)(?: ?(\d+(?:\.\d+)?)\b| ?[:：])\**[ :：.–—-]*(.*)`)
	subItem       = text.Pattern(`^\**\d+\.\d+\.?\**:? +`)
	opensGiven    = text.Pattern(`^(?i)[*_]*(given|when)\b`)
)

// proseReader goes through a draft's blocks once.
type proseReader struct {
	passages   []passage
	label      string // the bold line, such as "Acceptance Criteria", that the blocks come under
	takenUntil int    // the end of the last passage, whose blocks are not read again
}

// readProse finds the scenarios that are not in tables. Looser forms count only
// where the draft has no better account of its tests, which they would repeat.
func readProse(blocks []block, hasTables bool) []passage {
	var r proseReader
	for i, b := range blocks {
		if b.place(b.Span).Start >= r.takenUntil {
			r.read(b, blocks[i+1:])
		}
	}
	hasExplicit := slices.ContainsFunc(r.passages, func(p passage) bool { return p.form == explicit })
	hasNumbered := slices.ContainsFunc(r.passages, func(p passage) bool { return p.form != loose })
	return slices.DeleteFunc(r.passages, func(p passage) bool {
		switch p.form {
		case criterion:
			return !isGivenThen(p.Steps) && (hasTables || hasExplicit && !isRequirement(p.story))
		case loose:
			return hasTables || hasNumbered
		}
		return hasTables && !hasStep(p.Steps, "Then")
	})
}

func (r *proseReader) read(b block, following []block) {
	inCriteria := func() bool { return b.under.inCriteria() || r.label != "" && criteriaTitle().MatchString(r.label) }
	switch {
	case b.Kind == markdown.Heading:
		r.label = ""
		r.readSection(b, following)
	case b.Kind == markdown.Code && isGherkin(b):
		r.passages = append(r.passages, readGherkin(b)...)
	case b.Kind == markdown.Item && b.Ordered:
		r.readItem(b, inCriteria())
	case b.Kind == markdown.List && !b.Ordered:
		r.readBullets(b)
	case b.Kind == markdown.Paragraph && b.Parent == nil && len(b.Lines) > 0:
		first := b.Lines[0].Of(b.doc.Text)
		switch {
		case opensGiven().MatchString(first):
			r.readLoose(b, b.Block)
		case inCriteria() && subItem().MatchString(first):
			r.readSubItems(b)
		case strings.HasPrefix(first, "**") || strings.HasSuffix(first, ":"):
			r.label = text.Head(b.Lines[len(b.Lines)-1].Of(b.doc.Text), maxLabel)
		}
	}
}

// maxLabel keeps a sentence that mentions acceptance criteria from counting as their label.
const maxLabel = 40

func (r *proseReader) add(b block, f form, row Row) {
	r.passages = append(r.passages, passage{row, f, b.under.story()})
	r.takenUntil = row.Span.End
}

// readSection reads "#### Scenario: title" and what stands under it.
func (r *proseReader) readSection(b block, following []block) {
	title := scenarioTitle().FindStringSubmatch(b.under.text)
	if title == nil || title[1] != "" { // "Scenario 2:" heads a story as often as a scenario
		return
	}
	span := b.place(b.Span)
	var lines []string
	for _, next := range following {
		if next.Kind == markdown.Heading || next.Kind == markdown.Rule {
			break
		}
		if next.Parent == nil {
			lines, span.End = append(lines, wordsOf(next.doc, next.Block)), next.place(next.Span).End
		}
	}
	r.add(b, explicit, proseRow(title[2], splitSteps(strings.Join(lines, "\n")), span))
}

func (r *proseReader) readItem(b block, inCriteria bool) {
	if !inCriteria && !mentionsThen(b.Of(b.doc.Text)) {
		return
	}
	steps := splitSteps(wordsOf(b.doc, b.Block))
	title := ""
	if len(steps) > 1 && steps[0].Keyword == "" && steps[1].Keyword == "Given" {
		title, steps = strings.Trim(steps[0].Text, "*_: -–—"), steps[1:]
	}
	if len(steps) == 0 {
		return
	}
	row := proseRow(title, steps, b.place(b.Span))
	switch {
	case title != "" && holdsScenarios(b): // it only heads them
	case inCriteria:
		r.add(b, criterion, row)
	case isGivenThen(steps):
		r.add(b, explicit, row)
	case steps[0].Keyword == "When" && hasStep(steps, "Then") && (b.under.says("scenario") || strings.Contains(r.label, "Scenario")):
		r.add(b, explicit, row)
	}
}

func isGivenThen(steps []Step) bool { return steps[0].Keyword == "Given" && hasStep(steps, "Then") }

// holdsScenarios reports whether an item has a numbered list of whole scenarios inside it.
func holdsScenarios(item block) bool {
	return slices.ContainsFunc(item.Children, func(list *markdown.Block) bool {
		return list.Kind == markdown.List && list.Ordered && hasStep(splitSteps(wordsOf(item.doc, list.Children[0])), "Then")
	})
}

func mentionsThen(s string) bool {
	return strings.Contains(s, "Then") || strings.Contains(s, "then") || strings.Contains(s, "THEN")
}

// readSubItems reads criteria numbered 1.1, 1.2 and so on, which Markdown takes for a paragraph.
func (r *proseReader) readSubItems(b block) {
	var spans []text.Span
	for _, line := range b.Lines {
		if subItem().MatchString(line.Of(b.doc.Text)) {
			spans = append(spans, line)
		}
		spans[len(spans)-1].End = line.End
	}
	for _, span := range spans {
		r.add(b, criterion, proseRow("", splitSteps(subItem().ReplaceAllString(span.Of(b.doc.Text), "")), b.place(span)))
	}
}

// readBullets reads a list with a scenario in each bullet, or with a step in each.
func (r *proseReader) readBullets(b block) {
	if len(b.Children) == 0 || len(b.Children[0].Children) == 0 {
		return
	}
	first := b.Children[0].Children[0]
	if len(first.Lines) == 0 || !opensGiven().MatchString(first.Lines[0].Of(b.doc.Text)) {
		return
	}
	if !hasStep(splitSteps(wordsOf(b.doc, b.Children[0])), "Then") {
		r.readLoose(b, b.Block)
		return
	}
	for _, item := range b.Children {
		r.readLoose(b, item)
	}
}

func (r *proseReader) readLoose(b block, part *markdown.Block) {
	steps := splitSteps(wordsOf(b.doc, part))
	if !hasStep(steps, "When") || !hasStep(steps, "Then") {
		return
	}
	title := ""
	if b.under != nil && part == b.Block {
		if m := scenarioTitle().FindStringSubmatch(b.under.text); m != nil {
			title = m[2]
		}
	}
	if steps[0].Keyword == "Given" || title != "" {
		r.add(b, loose, proseRow(title, steps, b.place(part.Span)))
	}
}

// wordsOf is a block's text without list markers. Each paragraph is one line,
// apart from lines that open a step, so that rewrapping changes nothing.
func wordsOf(doc *markdown.Doc, b *markdown.Block) string {
	var parts []string
	for inner := range markdown.Walk([]*markdown.Block{b}) {
		switch content := doc.Content(inner); {
		case inner.Kind == markdown.Code && !opensGiven().MatchString(strings.TrimSpace(content)):
			parts = append(parts, "``"+oneLine(content)+"``")
		case inner.Kind != markdown.HTML:
			for line := range strings.Lines(content) {
				parts = append(parts, strings.TrimSpace(line))
			}
		}
	}
	return strings.Join(parts, "\n")
}

func isRequirement(story *heading) bool {
	return story != nil && storyTitle().FindStringSubmatch(story.text)[1] != ""
}

// storyRequirement names a story as its draft would cite it: "US2", "REQ-3", or else by its title.
func storyRequirement(story *heading) Requirement {
	m := storyTitle().FindStringSubmatch(story.text)
	r := Requirement{ID: m[3], Text: m[3], Span: story.span}
	switch {
	case m[2] != "" && m[1] != "":
		r.ID = "REQ-" + m[2]
	case m[2] != "":
		r.ID = "US" + m[2]
	}
	return r
}

// addProse adds the scenarios in prose, and their stories as requirements.
func (d *Design) addProse(passages []passage) {
	if len(passages) == 0 {
		return
	}
	// Criteria that stand under "Requirements" were taken for requirements themselves.
	starts := map[int]bool{}
	rows := make([]Row, len(passages))
	for i, p := range passages {
		rows[i], starts[p.Span.Start] = p.Row, true
	}
	d.Requirements = slices.DeleteFunc(d.Requirements, func(r Requirement) bool { return starts[r.Span.Start] })
	resolveRequirements(rows, d.Requirements)
	seen := map[*heading]string{}
	for i, p := range passages {
		if p.story != nil {
			if _, known := seen[p.story]; !known {
				r := storyRequirement(p.story)
				seen[p.story], d.Requirements = r.ID, append(d.Requirements, r)
			}
			rows[i].Requirements = distinct(append([]string{seen[p.story]}, rows[i].Requirements...))
		}
		d.Scenarios = append(d.Scenarios, Scenario{Row: rows[i], Rows: rows[i : i+1]})
	}
}
