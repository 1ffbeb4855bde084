// Package page shows a text and its tracked changes as rows of a terminal. A
// Page handles no keys: its owner moves it and asks for its rows.
package page

import (
	"path/filepath"
	"slices"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page/layout"
	"redline/tui/ui/theme"
)

// Mode is which side of the changes is shown.
type Mode = track.Mode

// The modes.
const (
	Marked   = track.Marked
	Final    = track.Final
	Original = track.Original
)

// Page is a window on a sheet.
type Page struct {
	Cursor Cursor
	Search Search

	theme   *theme.Theme
	sheet   track.Sheet
	doc     *markdown.Doc
	lines   text.Lines
	options layout.Options

	frame frame
	bar   scrollBar
	view  viewport
	shown track.Pin
}

// New returns an empty page.
func New(t *theme.Theme) *Page {
	p := &Page{theme: t, lines: text.IndexLines(""), options: layout.Options{Plain: t.Plain}}
	p.Cursor.page, p.Search.page = p, p
	p.reflow()
	return p
}

// SetSheet shows a sheet and keeps the place, also if the text changed. doc is
// the parse of the sheet's text, or nil if that is not Markdown.
func (p *Page) SetSheet(sheet track.Sheet, doc *markdown.Doc) {
	if sheet.Text != p.sheet.Text {
		if doc != nil {
			p.lines = doc.Lines
		} else {
			p.lines = text.IndexLines(sheet.Text)
		}
		if p.sheet.Text != "" {
			p.carry(text.Through(text.DiffLines(p.sheet.Text, sheet.Text)))
		}
	}
	p.sheet, p.doc, p.bar = sheet, doc, scrollBar{}
	p.reflow()
	p.Cursor.showSelectedSource()
}

// carry moves what points into the text through the edits that changed it.
func (p *Page) carry(edits text.Carrier) {
	p.view.place.Source = edits.Span(text.At(p.view.place.Source)).Start
	if !p.shown.IsZero() {
		p.shown.Span = edits.Span(p.shown.Span)
	}
	p.Cursor.cursor = p.Cursor.carryEnd(edits, p.Cursor.cursor)
	p.Cursor.anchor = p.Cursor.carryEnd(edits, p.Cursor.anchor)
}

func (p *Page) reflow() {
	p.view.flow = layout.New(p.sheet, p.doc, p.options)
	p.Search.stale = true
	p.resize()
}

func (p *Page) resize() {
	p.frame.setLines(p.lines.Count())
	p.view.flow.SetWidth(p.frame.textWidth())
	p.view.moved = true
}

// SetSize sets the size of the page, gutter and scroll bar included.
func (p *Page) SetSize(width, height int) {
	if width, height = max(width, 0), max(height, 0); width != p.frame.width || height != p.view.height {
		p.frame.width, p.view.height = width, height
		p.resize()
	}
}

// SetGutter shows or hides the line numbers and their marks.
func (p *Page) SetGutter(on bool) {
	p.frame.noGutter = !on
	p.resize()
}

// SetMode chooses between marked-up, as it will be written, and original.
func (p *Page) SetMode(mode Mode) { setOption(p, &p.options.Mode, mode) }

// SetSource chooses between Markdown as typed and as rendered.
func (p *Page) SetSource(on bool) { setOption(p, &p.options.Source, on) }

// SetLanguage names the language of a sheet that is not Markdown, such as "python" or "diff".
func (p *Page) SetLanguage(name string) { setOption(p, &p.options.Language, name) }

// SetFileName colours a sheet that is not Markdown as the language of a file's name.
func (p *Page) SetFileName(name string) { p.SetLanguage(filepath.Base(name)) }

func setOption[T comparable](p *Page, option *T, value T) {
	if *option != value {
		*option = value
		p.reflow()
	}
}

// Show highlights a finding's place and changes, and brings them into view;
// its changes, if they lie elsewhere. An empty id clears the highlight.
func (p *Page) Show(finding string, place text.Span) {
	if finding == "" {
		p.shown = track.Pin{}
		return
	}
	p.shown = track.Pin{Finding: finding, Span: place}
	p.view.reveal = func() (first, last layout.Pos, ok bool) {
		if first, last, ok = p.view.flow.Changed(finding); ok {
			return first, last, true
		}
		target := p.shown.Span
		for _, c := range p.sheet.Changes {
			if target.IsZero() && c.Finding == finding {
				target = c.Span // a change that this mode leaves out
			}
		}
		first, last = p.view.flow.Covering(target)
		return first, last, !target.IsZero()
	}
}

// Reveal brings a span into view, in place of what Show would.
func (p *Page) Reveal(span text.Span) {
	p.view.reveal = func() (first, last layout.Pos, ok bool) {
		first, last = p.view.flow.Covering(span)
		return first, last, true
	}
}

// Scroll moves down by some rows, or up if they are negative.
func (p *Page) Scroll(rows int) { p.view.scroll(p.view.settle(), rows) }

// Top moves to the first row.
func (p *Page) Top() { p.view.scroll(layout.Pos{}, 0) }

// Bottom moves to the last row.
func (p *Page) Bottom() { p.view.scroll(p.view.flow.Last(), 0) }

// GoToLine puts a source line at the top, or as near as the text's end allows.
func (p *Page) GoToLine(n int) {
	p.view.place, p.view.moved, p.view.reveal = layout.Place{Source: p.lines.Span(n).Start}, true, nil
	if p.Cursor.active {
		p.Cursor.toLine(n)
	}
}

// Line is the source line at the top.
func (p *Page) Line() int { return p.lines.Number(p.view.flow.Row(p.view.settle()).Source.Start) }

// LineAtRow is the source line on a row, counted from 0, or 0 past the end.
func (p *Page) LineAtRow(y int) int {
	if rows := p.view.rows(); y >= 0 && y < len(rows) {
		return p.lines.Number(rows[y].Source.Start)
	}
	return 0
}

// Shows reports whether any of a place is on the page as it is scrolled.
func (p *Page) Shows(place text.Span) bool {
	return !place.IsZero() && slices.ContainsFunc(p.view.rows(), func(row layout.Row) bool { return meets(place, row.Source) })
}

// FindingAtRow is the id of the finding whose change or place is on a row, or "".
func (p *Page) FindingAtRow(y int) string {
	if rows := p.view.rows(); y >= 0 && y < len(rows) {
		return p.marginFor(rows).pinAt(rows[y]).Finding
	}
	return ""
}

// Render draws a short Markdown text, without a gutter, as rows of exactly width cells.
func Render(t *theme.Theme, source string, width int) []string {
	if source == "" || width <= 0 {
		return nil
	}
	doc, _ := markdown.Parse(source) // past a limit there is no doc, and the source is shown
	flow := layout.New(track.Sheet{Text: source}, doc, layout.Options{Plain: t.Plain})
	flow.SetWidth(width)
	var rows []string
	b := brush{theme: t}
	for at, moved := (layout.Pos{}), 1; moved > 0; at, moved = flow.Move(at, 1) {
		b.cells(flow.Row(at), width, 0, nil)
		rows = append(rows, b.finish())
	}
	return rows
}
