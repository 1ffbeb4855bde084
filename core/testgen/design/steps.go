package design

import (
	"strings"

	"redline/core/doc/text"
)

// Role is the part that a step plays in a scenario.
type Role int

// The roles. "And" and "But" take the role of the step before them.
const (
	Given Role = iota
	When
	Then
)

// Step is one clause of a scenario in prose.
type Step struct {
	Role    Role
	Keyword string // "Given", "And", "While"; "" for a sentence that opens with none
	Text    string // Markdown, on one line
}

func (s Step) String() string { return strings.TrimSpace(s.Keyword + " " + s.Text) }

var (
	// A keyword counts if it is marked as one: in bold, in capitals, or first in its line.
	markedKeyword = text.Pattern(`(?m)(?:\*\*|__)(?i:(given|when|then|and|but|if|while|where)):?(?:\*\*|__):?` +
		`|\b(GIVEN|WHEN|THEN|IF|WHILE|WHERE)\b:?` +
		`|^(Given|When|Then|And|But|If|While|Where|AND|BUT)\b:?`)
	plainKeyword = text.Pattern(`(?i)[,;] +(when|then)\b| (when|then) `)
	// response opens the second half of "When X, the parser shall Y".
	response = text.Pattern(`(?i),? (the [^,]{1,60}? (?:shall|must)) `)
	literal  = text.Pattern("``.*?``|`[^`]*`|\"[^\"\n]*\"")
)

// blanked hides code and strings from patterns, and keeps every offset.
func blanked(s string) string {
	if !strings.ContainsAny(s, "`\"") {
		return s
	}
	return literal().ReplaceAllStringFunc(s, func(code string) string { return strings.Repeat("~", len(code)) })
}

// splitSteps cuts a scenario's text at its keywords. No word of it is left out.
func splitSteps(source string) []Step {
	var steps []Step
	keyword, start := "", 0
	for _, at := range markedKeyword().FindAllStringSubmatchIndex(blanked(source), -1) {
		steps = appendStep(steps, keyword, source[start:at[0]])
		keyword, start = source[max(at[2], at[4], at[6]):max(at[3], at[5], at[7])], at[1]
	}
	steps = appendStep(steps, keyword, source[start:])
	if len(steps) == 1 && steps[0].Keyword != "" {
		return splitSentence(steps[0])
	}
	return steps
}

// splitSentence cuts a sentence in which only the first keyword is marked.
func splitSentence(whole Step) []Step {
	var steps []Step
	keyword, start, mask := whole.Keyword, 0, blanked(whole.Text)
	for _, at := range plainKeyword().FindAllStringSubmatchIndex(mask, -1) {
		next := whole.Text[max(at[2], at[4]):max(at[3], at[5])]
		if roleOf(next, Given) > roleOf(keyword, Given) {
			steps = appendStep(steps, keyword, whole.Text[start:at[0]])
			keyword, start = next, at[1]
		}
	}
	at := response().FindStringSubmatchIndex(mask[start:])
	if at != nil && roleOf(keyword, Given) != Then {
		steps = appendStep(steps, keyword, whole.Text[start:start+at[0]])
		keyword, start = "Then", start+at[2]
	}
	return appendStep(steps, keyword, whole.Text[start:])
}

func appendStep(steps []Step, keyword, words string) []Step {
	words = strings.Trim(oneLine(words), " ,;")
	if words == "" && keyword == "" {
		return steps
	}
	previous := Given
	if len(steps) > 0 {
		previous = steps[len(steps)-1].Role
	}
	if keyword != "" {
		keyword = strings.ToUpper(keyword[:1]) + strings.ToLower(keyword[1:])
	}
	return append(steps, Step{roleOf(keyword, previous), keyword, words})
}

func roleOf(keyword string, previous Role) Role {
	switch strings.ToLower(keyword) {
	case "given", "while", "where":
		return Given
	case "when", "if":
		return When
	case "then":
		return Then
	}
	return previous
}

// oneLine joins wrapped lines, and leaves the spaces within a line, which may be in a string.
func oneLine(s string) string {
	var lines []string
	for line := range strings.Lines(s) {
		if line = strings.TrimSpace(line); line != "" {
			lines = append(lines, line)
		}
	}
	return strings.Join(lines, " ")
}

func hasStep(steps []Step, keyword string) bool {
	for _, step := range steps {
		if step.Keyword == keyword {
			return true
		}
	}
	return false
}

// proseRow fills a row's cells from its steps, for those who show or search cells.
func proseRow(title string, steps []Step, span text.Span) Row {
	var input, expected, all []string
	for _, step := range steps {
		all = append(all, step.String())
		if step.Role == Then {
			expected = append(expected, step.String())
		} else if step.Keyword != "" {
			input = append(input, step.String())
		}
	}
	row := Row{Description: title, Titled: title != "", Steps: steps, Span: span, Input: strings.Join(input, "; "), Expected: strings.Join(expected, "; ")}
	if title == "" {
		row.Description = strings.Join(all, ", ")
	}
	if row.Steps == nil {
		row.Steps = []Step{{Text: title}}
	}
	row.citing = outsideCode(title + "\n" + strings.Join(all, "\n"))
	return row
}
