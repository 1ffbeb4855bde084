package diagram

import "slices"

// canvas is a grid that grows as it is drawn on. The second column of a wide
// character holds the zero Cell.
type canvas struct{ grid []Row }

func (c *canvas) put(x, y int, cell Cell) {
	for len(c.grid) <= y {
		c.grid = append(c.grid, nil)
	}
	for len(c.grid[y]) < x+cell.Width {
		c.grid[y] = append(c.grid[y], Cell{" ", 1, Line})
	}
	c.grid[y][x] = cell
	clear(c.grid[y][x+1 : x+cell.Width])
}

func (c *canvas) set(x, y int, s string, role Role) { c.put(x, y, Cell{s, 1, role}) }

func (c *canvas) write(x, y int, row Row) {
	for _, cell := range row {
		c.put(x, y, cell)
		x += cell.Width
	}
}

// centre writes rows one under another, each with its middle at x.
func (c *canvas) centre(x, y int, rows []Row) {
	for i, row := range rows {
		c.write(x-row.Width()/2, y+i, row)
	}
}

// across draws from one column to another, in either direction, ends included.
func (c *canvas) across(from, to, y int, s string, role Role) {
	for x := min(from, to); x <= max(from, to); x++ {
		c.set(x, y, s, role)
	}
}

// down draws from one row to another, ends included.
func (c *canvas) down(x, top, bottom int, s string, role Role) {
	for y := top; y <= bottom; y++ {
		c.set(x, y, s, role)
	}
}

// border is the characters of a rectangle.
type border struct{ topLeft, topRight, bottomLeft, bottomRight, across, down string }

func (s shape) border() border {
	switch s {
	case rounded:
		return border{"╭", "╮", "╰", "╯", "─", "│"}
	case decision:
		return border{"╱", "╲", "╲", "╱", "─", "│"}
	case note:
		return border{"┌", "┐", "└", "┘", "╌", "╎"}
	case frame:
		return border{"╔", "╗", "╚", "╝", "═", "║"}
	}
	return border{"┌", "┐", "└", "┘", "─", "│"}
}

func (c *canvas) rectangle(left, top, right, bottom int, s shape, role Role) {
	b := s.border()
	c.across(left, right, top, b.across, role)
	c.across(left, right, bottom, b.across, role)
	c.down(left, top, bottom, b.down, role)
	c.down(right, top, bottom, b.down, role)
	c.set(left, top, b.topLeft, role)
	c.set(right, top, b.topRight, role)
	c.set(left, bottom, b.bottomLeft, role)
	c.set(right, bottom, b.bottomRight, role)
}

// box draws a label in a border, over whatever was there.
func (c *canvas) box(x, y, width int, s shape, label []Row) {
	for i := range label {
		c.across(x, x+width-1, y+1+i, " ", Line)
	}
	c.rectangle(x, y, x+width-1, y+len(label)+1, s, Line)
	for i, row := range label {
		c.write(x+(width-row.Width())/2, y+1+i, row)
	}
}

// inscribe writes rows over whatever lines are there, with a space on each side.
func (c *canvas) inscribe(x, y int, rows []Row) {
	for i, row := range rows {
		c.across(x, x+row.Width()+1, y+i, " ", Line)
		c.write(x+1, y+i, row)
	}
}

func (c *canvas) rows() []Row {
	for y, row := range c.grid {
		c.grid[y] = slices.DeleteFunc(row, func(cell Cell) bool { return cell.Width == 0 })
	}
	return c.grid
}

// stroke is how a line is drawn.
type stroke uint8

const (
	solid stroke = iota
	dotted
	thick
)

func (s stroke) across() string { return [...]string{"─", "┄", "━"}[s] }
func (s stroke) down() string   { return [...]string{"│", "┆", "┃"}[s] }

// head is what a line ends in.
type head uint8

const (
	bare head = iota
	arrow
	cross
	circle
	openArrow // of a message that is not waited for
)

func (h head) up() string    { return [...]string{"", "▲", "×", "○", "△"}[h] }
func (h head) down() string  { return [...]string{"", "▼", "×", "○", "▽"}[h] }
func (h head) left() string  { return [...]string{"", "◀", "×", "○", "◁"}[h] }
func (h head) right() string { return [...]string{"", "▶", "×", "○", "▷"}[h] }

// link is the look of an edge or a message.
type link struct {
	label      string
	stroke     stroke
	start, end head
}
