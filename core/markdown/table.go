package markdown

import (
	"strings"

	"redline/core/text"
)

// Tables are split here because goldmark's extension drops the cells past the
// header's count, cuts at a pipe inside backticks, and builds every cell at once.

// appendParagraph appends p, as a table from the line where one starts.
func appendParagraph(blocks []*Block, src string, p *Block) []*Block {
	for i := 1; i < len(p.Lines); i++ {
		if !isDelimiterRow(p.Lines[i].Of(src)) || !strings.Contains(p.Lines[i-1].Of(src), "|") {
			continue
		}
		table := &Block{Kind: Table, Parent: p.Parent, Lines: p.Lines[i-1:]}
		table.Span = text.Span{Start: p.Lines[i-1].Start, End: p.End}
		if i > 1 {
			p.Lines, p.End = p.Lines[:i-1], p.Lines[i-2].End
			blocks = append(blocks, p)
		}
		return append(blocks, table)
	}
	return append(blocks, p)
}

func isDelimiterRow(line string) bool {
	return strings.TrimLeft(line, "|-: \t") == "" && strings.Contains(line, "|") && strings.Contains(line, "-")
}

// Cells splits one of a table's lines into the trimmed spans of its cells. A
// pipe that is escaped, or inside backticks, is text.
func (d *Doc) Cells(row text.Span) []text.Span {
	row = row.Trim(d.Text)
	var cells []text.Span
	start := row.Start
	for at := start; at < row.End; at++ {
		switch d.Text[at] {
		case '\\':
			at++
		case '`':
			at += codeSpanLen(d.Text[at:row.End]) - 1
		case '|':
			if at > row.Start {
				cells = append(cells, text.Span{Start: start, End: at}.Trim(d.Text))
			}
			start = at + 1
		}
	}
	if start < row.End {
		cells = append(cells, text.Span{Start: start, End: row.End}.Trim(d.Text))
	}
	return cells
}

// maxCodeSpan bounds the search for a closing backtick, to keep a row linear.
const maxCodeSpan = 2000

// codeSpanLen is the length of the code span that opens s, or of its opening
// backticks if nothing closes them.
func codeSpanLen(s string) int {
	ticks := func(s string) int { return len(s) - len(strings.TrimLeft(s, "`")) }
	opening := ticks(s)
	for at := opening; at < min(len(s), maxCodeSpan); at++ {
		if run := ticks(s[at:]); run == opening {
			return at + run
		} else if run > 0 {
			at += run - 1
		}
	}
	return opening
}
