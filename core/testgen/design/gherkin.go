package design

import (
	"slices"
	"strings"

	"redline/core/doc/text"
)

var (
	gherkinTitle = text.Pattern(`^(Feature|Rule|Background|Scenario(?: Outline| Template)?|Examples?|Scenarios): *(.*)`)
	gherkinStep  = text.Pattern(`^(Given|When|Then|And|But|\*) +(.*)`)
)

// isGherkin also knows a fence without a label, by its first line.
func isGherkin(b block) bool {
	label, _, _ := strings.Cut(strings.ToLower(b.Info), " ")
	if label == "" && len(b.Lines) > 0 {
		first := strings.TrimSpace(b.Lines[0].Of(b.doc.Text))
		return strings.HasPrefix(first, "Feature:") || strings.HasPrefix(first, "Scenario:")
	}
	return label == "gherkin" || label == "feature" || label == "cucumber"
}

// gherkinPart is a background, a scenario or an outline.
type gherkinPart struct {
	title    string
	span     text.Span
	steps    []Step
	manual   bool
	examples []example
}

// example is a row of an outline's table.
type example struct {
	names, values []string
	span          text.Span
}

type gherkinReader struct {
	block
	story          *heading
	background     gherkinPart
	featureSteps   []Step // the feature's background, which each rule's adds to
	inRule         bool
	part           *gherkinPart
	tags           string
	inExamples     bool
	inDocString    bool
	exampleColumns []string
	passages       []passage
}

// readGherkin gives a passage for each scenario, and for each example of an outline.
func readGherkin(b block) []passage {
	r := gherkinReader{block: b, story: b.under.story()}
	for _, line := range b.Lines {
		line = line.Trim(b.doc.Text)
		r.readLine(line.Of(b.doc.Text), b.place(line))
	}
	r.finish()
	return r.passages
}

func (r *gherkinReader) readLine(line string, span text.Span) {
	isQuotes := strings.HasPrefix(line, `"""`)
	title, step := gherkinTitle().FindStringSubmatch(line), gherkinStep().FindStringSubmatch(line)
	switch {
	case isQuotes || r.inDocString:
		r.inDocString = r.inDocString != isQuotes
		r.continueStep(line, span)
	case strings.HasPrefix(line, "@"):
		r.tags += line + " "
	case title != nil:
		r.open(title[1], title[2], span)
	case step != nil:
		if r.part == nil { // steps with no "Scenario:" above them
			r.part = &gherkinPart{span: span}
		}
		r.part.steps = appendStep(r.part.steps, strings.Replace(step[1], "*", "And", 1), step[2])
		r.part.span.End = span.End
	case strings.HasPrefix(line, "|") && r.inExamples:
		r.addExample(line, span)
	case strings.HasPrefix(line, "|"):
		r.continueStep(line, span)
	}
}

func (r *gherkinReader) open(keyword, title string, span text.Span) {
	if keyword == "Examples" || keyword == "Scenarios" {
		r.inExamples, r.exampleColumns = r.part != nil, nil
		return
	}
	r.finish()
	switch keyword {
	case "Feature", "Rule":
		if keyword == "Feature" {
			r.featureSteps = nil
		} else if !r.inRule {
			r.featureSteps = r.background.steps
		}
		r.inRule, r.background.steps = keyword == "Rule", slices.Clip(r.featureSteps)
		if r.under.story() == nil && title != "" {
			r.story = &heading{text: "Story: " + text.Head(title, maxName), span: span}
		}
	case "Background":
		r.part = &r.background
	default:
		r.part = &gherkinPart{title: title, span: span, manual: strings.Contains(r.tags, "@manual ")}
	}
	r.tags = ""
}

// maxStep bounds a step's table or text, and maxShared the text that is repeated for each
// example or scenario. They keep reading linear.
const (
	maxStep   = 2000
	maxShared = 30
)

// continueStep keeps a step's table or text with it, so that it is not read as a whole step without them.
func (r *gherkinReader) continueStep(line string, span text.Span) {
	if r.part == nil || len(r.part.steps) == 0 {
		return
	}
	last := &r.part.steps[len(r.part.steps)-1]
	if len(last.Text) < maxStep {
		last.Text += " " + line
	}
	r.part.span.End = span.End
}

func (r *gherkinReader) addExample(line string, span text.Span) {
	cells := strings.Split(strings.TrimSuffix(line[1:], "|"), "|")
	for i := range cells {
		cells[i] = strings.TrimSpace(cells[i])
	}
	if r.exampleColumns == nil {
		r.exampleColumns = cells
	} else {
		r.part.examples = append(r.part.examples, example{r.exampleColumns, cells, span})
	}
}

func (r *gherkinReader) finish() {
	part := r.part
	r.part, r.inExamples = nil, false
	if part == nil || part == &r.background {
		return
	}
	steps := slices.Concat(abridged(r.background.steps), part.steps)
	if part.examples == nil {
		r.addScenario(part, part.title, steps, part.span)
	}
	for _, e := range part.examples {
		var pairs []string
		for i := range min(len(e.names), len(e.values)) {
			pairs = append(pairs, "<"+e.names[i]+">", text.Head(e.values[i], maxName))
		}
		fill, filled := strings.NewReplacer(pairs...), abridged(steps)
		for i := range filled {
			filled[i].Text = fill.Replace(filled[i].Text)
		}
		r.addScenario(part, text.Head(part.title, maxName)+" ("+strings.Join(e.values, ", ")+")", filled, e.span)
	}
}

// abridged copies steps that many scenarios share. What it cuts short ends in "…", which no test is made from.
func abridged(steps []Step) []Step {
	short := slices.Clone(steps[:min(len(steps), maxShared)])
	for i, step := range short {
		if len(step.Text) > maxStep || i == maxShared-1 && len(steps) > maxShared {
			short[i].Text = text.Head(step.Text, maxStep) + "…"
		}
	}
	return short
}

func (r *gherkinReader) addScenario(part *gherkinPart, title string, steps []Step, span text.Span) {
	if title == "" && len(steps) == 0 {
		return
	}
	row := proseRow(title, steps, span)
	row.Manual = part.manual
	r.passages = append(r.passages, passage{row, explicit, r.story})
}
