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

func (b *builder) pieces(block *markdown.Block, enumerate bool) []piece {
	var pieces []piece
	var lines []string
	start, end := block.Start, block.Start
	flush := func(next int) {
		if len(lines) > 0 {
			pieces = append(pieces, piece{text.Span{Start: start, End: end}, strings.Join(lines, "\n")})
			start, lines = next, lines[:0]
		}
	}
	for _, span := range block.Lines {
		line := span.Of(b.Text)
		outdents := len(lines) > 0 && len(pieces) > 0 && b.Text[start-1] == ' ' && b.Text[span.Start-1] == '\n' && strings.Contains(line, ":")
		if len(lines) > 0 && (outdents || block.Kind == markdown.FrontMatter || opensUnit(strings.TrimSpace(line), lines[len(lines)-1])) {
			flush(span.Start)
		}
		from := 0
		if enumerate && !strings.HasPrefix(line, "*") && !strings.HasPrefix(line, "[") {
			for _, at := range enumeration(line) {
				lines, end = append(lines, line[from:at]), span.Start+at-1
				flush(span.Start + at)
				from = at
			}
		}
		lines, end = append(lines, line[from:]), span.End
	}
	flush(0)
	if len(pieces) == 0 {
		return []piece{{Span: block.Span}}
	}
	return pieces
}

var bulletPattern = text.Pattern(`^(?:[•◦▪・]\s*|\(?\d{1,2}[)）、]\s*|\(?[a-h]\) |\d{1,2}\. )`)

// codePattern matches an id that opens a line, such as "N2" or "[R1-02]", or a linter's place.
var codePattern = text.Pattern(`^(?:\[[A-Za-z]{1,12}|[A-Z]{1,3})-?\d[\d.-]*[\] :]|^[\w./-]+\.md:\d+:`)

// opensUnit reports whether a line within a paragraph starts something new to a reader's eye, and was not just wrapped.
func opensUnit(line, above string) bool {
	const labels = wording.Field | wording.Role | wording.Rank | wording.Tag | wording.Reviewer | wording.Meta | wording.Title
	const short, full = 40, 60 // bytes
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
	return len(head) > 1 || first == '[' || head == "" && (isTerse || len(above) <= full && !unicode.IsLower(first)) || codePattern().MatchString(text.Clip(line, 80))
}

// bulletOf is the list marker that opens a line and that Markdown did not take for one.
func bulletOf(line string) string {
	if len(line) < 2 || line[0] > '9' && line[0] < utf8.RuneSelf && line[1] != ')' || line[0] == '*' {
		return ""
	}
	return bulletPattern().FindString(text.Clip(line, 12))
}

var enumerationPattern = text.Pattern(`[:,;.] (?i:and )?(\(\d\)|\d[.)]) `)

// enumeration finds the items of a list that is written within one line: "Two things: (1) this, (2) that".
func enumeration(line string) (starts []int) {
	if !strings.Contains(line, ": 1") && !strings.Contains(line, ": (1)") {
		return nil
	}
	for _, match := range enumerationPattern().FindAllStringSubmatchIndex(text.Clip(line, 4000), 20) {
		if strings.Trim(line[match[2]:match[3]], "().")[0] == byte('1'+len(starts)) {
			starts = append(starts, match[2])
		}
	}
	if len(starts) < 2 {
		return nil
	}
	return starts
}
