package markdown

import (
	"iter"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// Tables are split here because goldmark's extension drops the cells past the
// header's count, cuts at a pipe inside backticks, and builds every cell at once.

// appendParagraph appends p, as a table from the line where one starts.
func appendParagraph(blocks []*Block, src string, p *Block) []*Block {
	header := tableStart(src, p.Lines)
	if header < 0 {
		return append(blocks, p)
	}
	table := &Block{Kind: Table, Parent: p.Parent, Lines: p.Lines[header:]}
	table.Span = text.Span{Start: p.Lines[header].Start, End: p.End}
	if header > 0 {
		p.Lines, p.End = p.Lines[:header:header], p.Lines[header-1].End
		blocks = append(blocks, p)
	}
	return append(blocks, table)
}

// tableStart is the index of a table's header among a paragraph's lines, or -1.
func tableStart(src string, lines []text.Span) int {
	for i := 1; i < len(lines); i++ {
		if isDelimiterRow(lines[i].Of(src)) && strings.Contains(lines[i-1].Of(src), "|") {
			return i - 1
		}
	}
	return -1
}

func isDelimiterRow(line string) bool {
	return strings.Contains(line, "|") && strings.Contains(line, "-") && strings.TrimLeft(line, "|-: \t") == ""
}

// Cells splits one of a table's lines into the trimmed spans of its cells. A
// pipe that is escaped, or inside backticks, is text.
func (d *Doc) Cells(row text.Span) []text.Span {
	return slices.AppendSeq(make([]text.Span, 0, 6), cells(d.Text, row.Trim(d.Text)))
}

var mattersInRow = [256]bool{'\\': true, '`': true, '|': true}

func cells(src string, row text.Span) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		start := row.Start
		for at := start; at < row.End; at++ {
			if !mattersInRow[src[at]] {
				continue
			}
			switch src[at] {
			case '\\':
				at++
			case '`':
				at += CodeSpanLen(src[at:row.End]) - 1
			case '|':
				if at > row.Start && !yield(text.Span{Start: start, End: at}.Trim(src)) {
					return
				}
				start = at + 1
			}
		}
		if start < row.End {
			yield(text.Span{Start: start, End: row.End}.Trim(src))
		}
	}
}

// tooManyCells counts a table as it is laid out: every row as wide as the widest.
func tooManyCells(src string, table *Block) bool {
	widest := MaxCells / (len(table.Lines) - 1) // the delimiter is no row
	for _, row := range table.Lines {
		if strings.Count(row.Of(src), "|") < widest {
			continue
		}
		n := 0
		for range cells(src, row.Trim(src)) {
			if n++; n > widest {
				return true
			}
		}
	}
	return false
}

// maxCodeSpan bounds the search for a closing backtick, to keep a row linear.
const maxCodeSpan = 1000

// CodeSpanLen is the length of the code span that opens s, or of its opening
// backticks if nothing closes them.
func CodeSpanLen(s string) int {
	ticks := func(s string) int { return len(s) - len(strings.TrimLeft(s, "`")) }
	opening := ticks(s)
	s = s[:min(len(s), opening+maxCodeSpan)]
	for at := opening; ; {
		next := strings.IndexByte(s[at:], '`')
		if next < 0 {
			return opening
		}
		run := ticks(s[at+next:])
		at += next + run
		if run == opening {
			return at
		}
	}
}
