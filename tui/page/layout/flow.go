// Package layout turns a sheet into rows of cells, and does so only for the
// rows that are asked for.
//
// A text is cut into passages, one for each top-level block. The first look at
// a passage weaves its changes in and cuts it into units: a paragraph, a table
// row, a line of code. The first look at a unit styles and wraps it.
package layout

import (
	"cmp"
	"sort"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
)

// Options says how a sheet is shown.
type Options struct {
	Mode     track.Mode
	Source   bool   // show Markdown as it was typed
	Language string // of a text that is not Markdown
	Plain    bool   // there is no colour, so changes need brackets

	Query   string    // a diagram that it matches is shown as source
	Undrawn text.Span // and so are the diagrams in this span of the sheet's text
}

// Flow is a sheet as an endless strip of rows.
type Flow struct {
	Options
	src      string
	doc      *markdown.Doc
	links    *markdown.Doc // doc, unless a change could make its definitions untrue
	pins     []track.Pin
	parts    []part
	passages map[int]*passage
	width    int
	rows     map[Pos][]Row // of each unit, under its first row
}

// part is what a passage is made from.
type part struct {
	text.Span
	blocks  []*markdown.Block
	changes []track.Change
}

// Pos names a row. It holds until the width changes.
type Pos struct{ passage, unit, row int }

// Compare orders rows from top to bottom.
func (p Pos) Compare(q Pos) int {
	return cmp.Or(cmp.Compare(p.passage, q.passage), cmp.Compare(p.unit, q.unit), cmp.Compare(p.row, q.row))
}

// FewestRowsTo is a lower bound on the rows down to q, which takes no laying out.
func (p Pos) FewestRowsTo(q Pos) int {
	if p.passage == q.passage {
		return q.unit - p.unit
	}
	return q.passage - p.passage
}

// maxCached bounds the units and passages that are kept, so that scrolling
// through a large draft does not fill the memory.
const maxCached = 1000

// New prepares a sheet. Its doc is the parse of its text, or nil for other than Markdown.
func New(sheet track.Sheet, doc *markdown.Doc, options Options) *Flow {
	f := &Flow{Options: options, src: sheet.Text, doc: doc, pins: sheet.Pins, passages: map[int]*passage{}, rows: map[Pos][]Row{}, width: 1}
	var blocks []*markdown.Block
	if doc != nil {
		blocks = doc.Blocks
	}
	if !sheet.ChangesLineWith("]:") {
		f.links = doc
	}
	f.parts = cut(sheet, blocks)
	return f
}

// cut starts a part at the line of each block, unless a change touches that
// place and so might join the block to the one before. An indented block,
// such as a footnote's second paragraph, is read rightly only after that one.
func cut(sheet track.Sheet, blocks []*markdown.Block) []part {
	parts := make([]part, 0, len(blocks)+1)
	changes := sheet.Changes
	start, firstBlock, passed := 0, 0, 0
	for i, b := range blocks {
		at := lineStart(sheet.Text, b.Start)
		for passed < len(changes) && changes[passed].End < at {
			passed++
		}
		if i == 0 || at <= start || isIndented(sheet.Text[at:]) || passed < len(changes) && changes[passed].Start <= at {
			continue
		}
		parts = append(parts, part{text.Span{Start: start, End: at}, blocks[firstBlock:i], changes[:passed]})
		start, firstBlock, changes, passed = at, i, changes[passed:], 0
	}
	return append(parts, part{text.Span{Start: start, End: len(sheet.Text)}, blocks[firstBlock:], changes})
}

func isIndented(s string) bool { return strings.HasPrefix(s, "    ") || strings.HasPrefix(s, "\t") }

func lineStart(s string, at int) int { return strings.LastIndexByte(s[:at], '\n') + 1 }

// SetWidth sets the most cells in a row.
func (f *Flow) SetWidth(width int) {
	if width = max(width, 1); width != f.width {
		f.width = width
		clear(f.rows)
	}
}

func (f *Flow) weave(i int) track.Woven {
	if p := f.passages[i]; p != nil {
		return p.Woven
	}
	return track.Weave(f.src, f.parts[i].Span, f.parts[i].changes, f.Mode)
}

func (f *Flow) passage(i int) *passage {
	p := f.passages[i]
	if p == nil {
		if len(f.passages) > maxCached {
			clear(f.passages)
		}
		p = newPassage(f, i)
		f.passages[i] = p
	}
	return p
}

func (f *Flow) unitRows(at Pos) []Row {
	at.row = 0
	rows := f.rows[at]
	if rows == nil {
		if len(f.rows) > maxCached {
			clear(f.rows)
		}
		rows = f.passage(at.passage).layOut(at.unit, f.width)
		f.rows[at] = rows
	}
	return rows
}

// Row lays out one row.
func (f *Flow) Row(at Pos) Row { return f.unitRows(at)[at.row] }

// Move goes down by some rows, or up, and says how many it could.
func (f *Flow) Move(at Pos, rows int) (to Pos, moved int) {
	for ; moved < rows; moved++ {
		switch {
		case at.row+1 < len(f.unitRows(at)):
			at.row++
		case at.unit+1 < len(f.passage(at.passage).units):
			at = Pos{at.passage, at.unit + 1, 0}
		case at.passage+1 < len(f.parts):
			at = Pos{at.passage + 1, 0, 0}
		default:
			return at, moved
		}
	}
	for ; moved < -rows; moved++ {
		switch {
		case at.row > 0:
			at.row--
		case at.unit > 0:
			at = f.lastRow(at.passage, at.unit-1)
		case at.passage > 0:
			at = f.lastRow(at.passage-1, len(f.passage(at.passage-1).units)-1)
		default:
			return at, moved
		}
	}
	return at, moved
}

func (f *Flow) lastRow(passage, unit int) Pos {
	at := Pos{passage, unit, 0}
	at.row = len(f.unitRows(at)) - 1
	return at
}

// Last is the last row. The zero Pos is the first.
func (f *Flow) Last() Pos {
	last := len(f.parts) - 1
	return f.lastRow(last, len(f.passage(last).units)-1)
}

// partAt is the index of the part that holds an offset of the sheet's text.
func (f *Flow) partAt(source int) int {
	return max(0, sort.Search(len(f.parts), func(i int) bool { return f.parts[i].Start > source })-1)
}
