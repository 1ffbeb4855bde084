package layout

import "strings"

// wrap cuts cells into rows, the first of one width and the rest of another.
// A word that no row could hold starts where it is and breaks at punctuation.
func wrap(cells []Cell, first, rest int) [][]Cell {
	var rows [][]Cell
	for width := first; ; width = rest {
		end, next := fit(cells, width, rest)
		rows = append(rows, cells[:end:end])
		if cells = cells[next:]; len(cells) == 0 {
			return rows
		}
	}
}

// fit says where a row ends, and where the next starts.
func fit(cells []Cell, width, nextWidth int) (end, next int) {
	used, space, joint, inText := 0, 0, 0, false
	for i := range cells {
		c := &cells[i]
		if c.Text == lineBreak {
			return i, i + 1
		}
		if c.Text == " " && inText || c.Width > 1 {
			space = i
		}
		inText = inText || c.Text != " "
		if used += int(c.Width); used <= width || i == 0 {
			if strings.IndexByte("/_-.,:;=&|", c.Text[0]) >= 0 && 2*used > width {
				joint = i + 1
			}
			continue
		}
		if space > 0 && (space == i || wordFits(cells[space+1:], nextWidth)) {
			i = space
		} else if joint > 0 {
			i = joint
		}
		for next = i; next < len(cells) && cells[next].Text == " "; {
			next++
		}
		if next < len(cells) && cells[next].Text == lineBreak {
			next++
		}
		return i, next
	}
	return len(cells), len(cells)
}

func wordFits(cells []Cell, width int) bool {
	for i := 0; i < len(cells) && width >= 0 && !endsWord(cells[i]); i++ {
		width--
	}
	return width >= 0
}

func endsWord(c Cell) bool { return c.Text == " " || c.Text == lineBreak || c.Width > 1 }
