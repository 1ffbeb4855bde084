// Package page shows a text and its tracked changes as rows of a terminal.
package page

import (
	"fmt"
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/markdown"
	"redline/core/text"
	"redline/core/track"
	"redline/tui/theme"
)

// Mode is which side of the changes is shown.
type Mode uint8

// The modes.
const (
	Marked Mode = iota
	Final
	Original
)

// Page is a window on a sheet. So far it shows the source, a row for each line.
type Page struct {
	sheet              track.Sheet
	lines              text.Lines
	width, height, top int
	cursor, anchor     int
}

func New(*theme.Theme) *Page { return &Page{lines: text.IndexLines(""), top: 1} }

func (p *Page) SetSheet(sheet track.Sheet, _ *markdown.Doc) {
	p.sheet, p.lines = sheet, text.IndexLines(sheet.Text)
}
func (p *Page) SetSize(width, height int) { p.width, p.height = max(width, 0), max(height, 0) }
func (p *Page) Rows() []string {
	rows := make([]string, p.height)
	for y := range rows {
		if n := p.top + y; n <= p.lines.Count() {
			rows[y] = ansi.Truncate(fmt.Sprintf("%4d  %s", n, text.VisibleLine(p.lines.Span(n).Of(p.sheet.Text))), p.width, "")
		}
		rows[y] += strings.Repeat(" ", p.width-ansi.StringWidth(rows[y]))
	}
	return rows
}
func (p *Page) Show(_ string, place text.Span) { p.GoToLine(p.lines.Number(place.Start)) }
func (p *Page) Scroll(rows int)                { p.GoToLine(p.top + rows) }
func (p *Page) Top()                           { p.GoToLine(1) }
func (p *Page) Bottom()                        { p.GoToLine(p.lines.Count()) }
func (p *Page) GoToLine(n int)                 { p.top = max(1, min(n, p.lines.Count())) }
func (p *Page) Line() int                      { return p.top }
func (p *Page) LineAtRow(y int) int            { return p.top + y }
func (p *Page) FindingAtRow(int) string        { return "" }
func (p *Page) SetMode(Mode)                   {}
func (p *Page) SetSource(bool)                 {}
func (p *Page) SetLanguage(string)             {}
func (p *Page) SetGutter(bool)                 {}
func (p *Page) Search(query string) int        { return strings.Count(p.sheet.Text, query) }

// NextMatch returns the match's number, from 1, or 0 if there is none.
func (p *Page) NextMatch(int) int    { return 0 }
func (p *Page) StartSelection()      { p.cursor, p.anchor = p.top, 0 }
func (p *Page) Anchor()              { p.anchor = p.cursor }
func (p *Page) MoveCursor(lines int) { p.cursor = max(1, p.cursor+lines) }
func (p *Page) ClearSelection()      { p.cursor = 0 }
func (p *Page) Selection() (text.Span, bool) {
	return p.lines.Span(p.cursor), p.cursor > 0
}

// Render draws a short Markdown text without a gutter.
func Render(_ *theme.Theme, source string, width int) []string {
	return strings.Split(ansi.Wrap(text.Visible(source), max(width, 1), ""), "\n")
}
