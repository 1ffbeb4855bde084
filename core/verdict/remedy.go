package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// remedy is what an analysis says must be done, such as the missing tests under a
// coverage table. The finding that it belongs to often says only "see above".
type remedy struct{ analysis, text string }

// maxRemedies bounds the work of joining them. A review has one or two.
const maxRemedies = 20

// noteRemedy keeps a section of checks from its first label such as "Missing tests" on.
func (p page) noteRemedy(s *section) {
	start := s.body.End
	note := func(label, value string, at int) {
		if (readTitle(label).role == issues || readTitle(label).role == actions || remedyLabels.opens(words(label))) && !isFiller(value) {
			start = min(start, at)
		}
	}
	for _, part := range append([]*section{s}, s.children...) {
		if part != s && len(part.blocks) > 0 && !isFiller(strings.TrimLeft(part.blocks[0].Of(p.doc.Text), "-* ")) {
			note(part.name, "", part.start)
		}
		for _, b := range part.blocks {
			if label, value, ok := cutLabel(p.lead(b)); ok && b.Kind == markdown.Paragraph {
				note(label, value, b.Start)
			}
		}
	}
	if start < s.body.End && len(p.remedies) < maxRemedies {
		p.remedies = append(p.remedies, remedy{s.name, strings.TrimSpace(text.Span{Start: start, End: s.body.End}.Of(p.doc.Text))})
	}
}

// join adds the remedy to the issue that stands for its analysis: by its title,
// or by pointing above and sharing a word.
func (m remedy) join(points []Point) {
	name, best, most := stems(m.analysis), -1, 1
	named := func(s string) int {
		return len(slices.DeleteFunc(stems(s), func(stem string) bool { return !slices.Contains(name, stem) }))
	}
	for i, p := range points {
		if p.Kind != finding.Issue {
			continue
		}
		score := 2 * named(p.Title)
		if slices.Contains(words(text.Clip(p.Body, 4000)), "above") {
			score += 1 + min(named(p.Body), 1)
		}
		if score > most {
			best, most = i, score
		}
	}
	if best >= 0 {
		points[best].Body += "\n\n" + m.text
		points[best].Joined += len("\n\n" + m.text)
	}
}
