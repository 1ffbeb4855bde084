package segment

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

func (b *builder) table(block *markdown.Block) {
	if b.record(block) {
		return
	}
	b.beforeList()
	var columns []Field
	for _, cell := range b.doc.Cells(block.Lines[0]) {
		columns = append(columns, FieldOf(strings.Trim(cell.Of(b.Text), "* "), ""))
	}
	header := newUnit(Header, text.Span{Start: block.Start, End: block.Lines[1].End}, block.Lines[0].Of(b.Text))
	header.Cells = columns
	b.add(header, listLevel)
	for _, line := range block.Lines[2:] {
		row := newUnit(Row, line, line.Of(b.Text))
		for i, cell := range b.doc.Cells(line) {
			var field Field
			if i < len(columns) {
				field = columns[i]
			}
			field.Value = strings.ReplaceAll(cell.Of(b.Text), `\|`, "|")
			row.Cells = append(row.Cells, field)
		}
		if len(row.Cells) > 0 && len(row.Cells[0].Value) < 16 {
			row.ID = idPattern().FindString(strings.Trim(row.Cells[0].Value, "*"))
		}
		b.add(row, blockLevel)
	}
}

// record adds a table as labelled lines if it is one finding, with a row for each field.
func (b *builder) record(block *markdown.Block) bool {
	var lines []piece
	var labels wording.Meaning
	for _, line := range block.Lines[2:] {
		cells := b.doc.Cells(line)
		if len(cells) != 2 {
			return false
		}
		label := strings.Trim(cells[0].Of(b.Text), "*: ")
		labels |= FieldOf(label, "").Means
		lines = append(lines, piece{line, "**" + label + ":** " + cells[1].Of(b.Text)})
	}
	if labels&wording.Detail == 0 || labels&(wording.Severity|wording.Remedy) == 0 {
		return false
	}
	b.add(newUnit(Aside, text.Span{Start: block.Start, End: block.Lines[1].End}, block.Lines[0].Of(b.Text)), fieldLevel)
	for _, line := range lines {
		b.prose(line)
	}
	return true
}
