package segment

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// piece is some lines of a paragraph that a reader sees as one thing.
type piece struct {
	text.Span
	text string
}

// pieces divides a paragraph. It gives at least one.
func (b *builder) pieces(block *markdown.Block) []piece {
	pieces := []piece{{Span: text.At(block.Start)}}
	var lines []string
	for _, span := range block.Lines {
		line := span.Of(b.Text)
		if len(lines) > 0 && opensUnit(strings.TrimSpace(line), lines[len(lines)-1]) {
			pieces[len(pieces)-1].text = strings.Join(lines, "\n")
			pieces, lines = append(pieces, piece{Span: span}), lines[:0]
		}
		pieces[len(pieces)-1].End, lines = span.End, append(lines, line)
	}
	pieces[len(pieces)-1].text = strings.Join(lines, "\n")
	return pieces
}

var bulletPattern = text.Pattern(`^(?:[•◦▪・]\s*|\(?\d{1,2}[)）、]\s*|\(?[a-h]\) |\d{1,2}\. )`)

// codePattern matches an id that opens a line, such as "N2" or "[R1-02]", or a linter's place.
var codePattern = text.Pattern(`^(?:\[[A-Za-z]{1,12}|[A-Z]{1,3})-?\d[\d.-]*[\] :]|^[\w./-]+\.md:\d+:`)

// opensUnit reports whether a line within a paragraph starts something new to a reader's eye, and was not just wrapped.
func opensUnit(line, above string) bool {
	const labels = wording.Field | wording.Role | wording.Rank | wording.Tag | wording.Reviewer | wording.Meta | wording.Title
	const short, full, widest = 40, 60, 120 // bytes in a line
	first, _ := utf8.DecodeRuneInString(line)
	last, _ := utf8.DecodeLastRuneInString(strings.TrimSpace(above))
	head, _, _ := cutHead(line)
	switch _, box := CutBox(line); {
	case box != "", bulletOf(line) != "", trimSymbols(line) != line, head != "" && wording.Scan(head).Only(labels):
		return true
	case len(above) > full && (unicode.IsLetter(last) || last == ','):
		return false
	}
	isTerse := len(above) < short && len(line) < full && !strings.HasSuffix(line, ".") && !strings.HasSuffix(line, `"`)
	isUnwrapped := (len(above) <= full || len(above) > widest) && !unicode.IsLower(first)
	return len(head) > 1 || first == '[' || head == "" && (isTerse || isUnwrapped) || codePattern().MatchString(text.Clip(line, 80))
}

// bulletOf is the list marker that opens a line and that Markdown did not take for one.
func bulletOf(line string) string {
	if len(line) < 2 || line[0] > '9' && line[0] < utf8.RuneSelf && line[1] != ')' || line[0] == '*' {
		return ""
	}
	return bulletPattern().FindString(text.Clip(line, 12))
}
