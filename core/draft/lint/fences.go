package lint

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// unclosedFences reports only the first fence that goes wrong, since it turns
// every later one inside out. One that ends with its list item or quote hides nothing.
func unclosedFences(s subject) []finding.Finding {
	const rule = "unclosed-fence"
	for b := range markdown.Walk(s.Blocks) {
		if !b.Fenced {
			continue
		}
		opening := text.Span{Start: b.Start, End: text.LineAt(s.Text, b.Start).End}.Trim(s.Text)
		fence := markdown.FenceOf(opening.Of(s.Text))
		inner := slices.IndexFunc(b.Lines, func(line text.Span) bool { return opensAgain(line.Of(s.Text), fence) })
		switch {
		case inner >= 0:
			report := doubt
			if s.Blocks[len(s.Blocks)-1].Unclosed {
				report = fault
			}
			return []finding.Finding{report(rule, opening, "Another code fence opens before this one is closed",
				"close this one first, or make it longer than the fences inside it.")}
		case b.Unclosed && b.Parent == nil:
			f := fault(rule, opening, "This code fence is never closed, so all that follows reads as code", "end the code with "+fence+".")
			f.Fix = finding.Fix{Guessed: true, Edits: finding.EditsIn(s.Name, text.Insert(endOfCode(s.Text, opening, b.Lines), text.LineEnd(s.Text)+fence))}
			return []finding.Finding{f}
		}
	}
	return nil
}

// opensAgain reports whether a line of code is a labelled fence, whose own end
// will be taken for the end of the outer one.
func opensAgain(line, fence string) bool {
	label, isFence := strings.CutPrefix(line, fence)
	return isFence && !strings.Contains(label, fence[:1]) && strings.TrimSpace(label) != ""
}

// endOfCode is the end of the last line before the next heading. A single "#"
// is more often a comment.
func endOfCode(src string, opening text.Span, lines []text.Span) int {
	end := text.LineAt(src, opening.End).End
	for _, line := range lines {
		words := line.Of(src)
		if strings.HasPrefix(words, "##") && strings.HasPrefix(strings.TrimLeft(words, "#"), " ") {
			break
		}
		if strings.TrimSpace(words) != "" {
			end = line.End
		}
	}
	return end
}
