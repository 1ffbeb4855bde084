package layout

import (
	"slices"

	"redline/tui/ui/theme"
)

// align is how many halves of a cell's spare room go before its text.
type align uint8

const (
	left align = iota
	centre
	right
)

const (
	gap       = 3  // between two columns
	narrowest = 12 // of a table
	longWord  = 12 // a column need not be wider to keep a word whole
)

// table is what the rows of one table share.
type table struct {
	header [][]Cell // as the labels of a record
	aligns []align
	// For each column: its widest cell, its longest word, and all its text.
	widest, word, bulk []int
}

func (t *table) measure(cells [][]Cell, isHeader bool) {
	for x, cell := range cells {
		if isHeader {
			label := slices.Clone(cell)
			for i := range label {
				label[i].At, label[i].Ink = -1, theme.Muted
			}
			t.header = append(t.header, label)
			t.widest, t.word, t.bulk = append(t.widest, 2), append(t.word, 2), append(t.bulk, 1)
		} else if x >= len(t.header) {
			return
		}
		line, word := 0, 0
		for _, c := range cell {
			line, word = line+int(c.Width), word+int(c.Width)
			if c.Text == lineBreak {
				line = 0
			}
			if endsWord(c) {
				word = 0
			}
			t.widest[x], t.word[x] = max(t.widest[x], line), max(t.word[x], word)
		}
		t.bulk[x] += len(cell)
	}
}

// fit shares room among the columns and says whether some cell must wrap. It
// returns no widths if the columns would be too narrow to read.
func (t *table) fit(room int) (widths []int, wraps bool) {
	widths = make([]int, len(t.widest))
	room -= gap * (len(widths) - 1)
	for x := range widths {
		widths[x] = max(min(t.word[x], longWord), min(t.widest[x], max(longWord*3/4, min(t.widest[x]/4, longWord*3/2))))
		room -= widths[x]
	}
	if room < 0 || len(widths) == 0 {
		return nil, true
	}
	// Each spare cell goes where it saves the most rows, or keeps a word whole.
	for ; room > 0; room-- {
		best, bestGain := -1, 0.0
		for x, width := range widths {
			gain := float64(t.bulk[x]) / float64(width*width)
			if width < t.word[x] && t.word[x] <= 2*longWord {
				gain *= 4
			}
			if width < t.widest[x] && gain > bestGain {
				best, bestGain = x, gain
			}
		}
		if best < 0 {
			break
		}
		widths[best]++
	}
	return widths, !slices.Equal(widths, t.widest)
}
