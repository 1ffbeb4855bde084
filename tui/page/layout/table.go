package layout

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/tui/ui/theme"
)

// tableSetter draws a unit that is a line of a table.
type tableSetter struct{ typesetter }

// row draws one line of a table: in a grid, or as a record if the grid has no room.
func (t *tableSetter) row() [][]Cell {
	lead, under := t.leads()
	room := t.width - widthOf(lead)
	if room < t.width/3 || room < narrowest {
		return nil
	}
	table := t.table()
	widths, wraps := table.fit(room)
	var rows [][]Cell
	if t.kind == underline {
		rows = [][]Cell{gridRule(widths, room, "─", "─┼─", t.lineInk())}
	} else {
		cells, ok := t.cellsOf(t.lines[0])
		if !ok {
			return nil
		}
		if len(cells) > len(widths) {
			widths, wraps = nil, true
			rows = t.record(table.header, cells, room)
		} else {
			rows = t.grid(widths, table.aligns, cells)
		}
		if lines := t.block.Lines; wraps && !t.isHeader(t.lines[0]) && t.lines[0] != lines[len(lines)-1] {
			rows = append(rows, gridRule(widths, room, "┈", "┈┼┈", theme.Line))
		}
	}
	for y := range rows {
		rows[y], lead = slices.Concat(lead, rows[y]), under
	}
	return rows
}

func (t *tableSetter) grid(widths []int, aligns []align, cells [][]Cell) [][]Cell {
	columns, height := make([][][]Cell, len(widths)), 1
	for x := range cells {
		columns[x] = wrap(cells[x], widths[x], widths[x])
		height = max(height, len(columns[x]))
	}
	rows, ink := make([][]Cell, height), t.lineInk()
	for y := range rows {
		row := make([]Cell, 0, t.width)
		for x, column := range columns {
			if x > 0 {
				row = repeat(repeat(repeat(row, " ", 1, 0), "│", 1, ink), " ", 1, 0)
			}
			var part []Cell
			if y < len(column) {
				part = column[y]
			}
			spare := widths[x] - widthOf(part)
			before := spare * int(aligns[x]) / 2
			row = repeat(append(repeat(row, " ", before, 0), part...), " ", spare-before, 0)
		}
		rows[y] = row
	}
	return rows
}

// gridRule runs under the columns, or across the room if there are none.
func gridRule(widths []int, room int, stroke, crossing string, ink theme.Ink) []Cell {
	if widths == nil {
		return repeat(nil, stroke, room, ink)
	}
	var row []Cell
	for x, width := range widths {
		if x > 0 {
			row = append(row, decor(crossing, ink)...)
		}
		row = repeat(row, stroke, width, ink)
	}
	return row
}

// record lists a row's cells beside their headers. The header itself is one run of names.
func (t *tableSetter) record(header, cells [][]Cell, room int) [][]Cell {
	if t.isHeader(t.lines[0]) {
		var names []Cell
		for x, cell := range cells {
			if x > 0 {
				names = append(names, decor(" · ", theme.Line)...)
			}
			names = append(names, cell...)
		}
		return wrap(names, room, room)
	}
	labelWidth := 2
	for _, label := range header {
		labelWidth = max(labelWidth, min(widthOf(label), room/3))
	}
	widths := []int{labelWidth, room - labelWidth - gap}
	var rows [][]Cell
	for x, cell := range cells {
		var label []Cell
		if x < len(header) {
			label = header[x]
		}
		rows = append(rows, t.grid(widths, []align{right, left}, [][]Cell{label, cell})...)
	}
	return rows
}

// table measures the unit's table, once. Of a long one it takes a sample; a
// cell that is wider than those wraps.
func (t *tableSetter) table() *table {
	if known := t.tables[t.block]; known != nil {
		return known
	}
	const mostCells = 300
	measurer, lines, measured := t.unitText, t.block.Lines, &table{}
	measurer.reveal = false
	step := 1 + len(lines)*len(t.doc.Cells(lines[0]))/mostCells
	for y := 0; y < len(lines); y += step {
		if y == 1 {
			continue
		}
		measurer.Span = t.woven(lines[y])
		cells, _ := measurer.cellsOf(lines[y])
		measured.measure(cells, y == 0)
	}
	measured.aligns = make([]align, len(measured.widest))
	for x, cell := range t.doc.Cells(lines[1]) {
		if dashes := cell.Of(t.doc.Text); x < len(measured.aligns) && strings.HasSuffix(dashes, ":") {
			if measured.aligns[x] = right; dashes[0] == ':' {
				measured.aligns[x] = centre
			}
		}
	}
	if t.tables == nil {
		t.tables = map[*markdown.Block]*table{}
	}
	t.tables[t.block] = measured
	return measured
}
