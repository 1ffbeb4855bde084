package page_test

import (
	"strings"

	"github.com/charmbracelet/colorprofile"
	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/page"
	"redline/tui/ui/theme"
)

var (
	plain = theme.New("auto", colorprofile.Ascii)
	dark  = theme.New("dark", colorprofile.TrueColor)
)

// open shows a Markdown sheet. A text past a limit has no doc, and shows as source.
func open(t *theme.Theme, sheet track.Sheet, width, height int) *page.Page {
	doc, _ := markdown.Parse(sheet.Text)
	p := page.New(t)
	p.SetSheet(sheet, doc)
	p.SetSize(width, height)
	return p
}

// frame is the page as text, without styles or trailing spaces.
func frame(p *page.Page) string {
	var rows []string
	for _, row := range p.Rows() {
		rows = append(rows, strings.TrimRight(ansi.Strip(row), " "))
	}
	return strings.Join(rows, "\n")
}

// body is a whole sheet's rows in a width, without colour, gutter or scroll bar.
func body(sheet track.Sheet, width int, setUp ...func(*page.Page)) string {
	p := open(plain, sheet, width+2, 200)
	p.SetGutter(false)
	for _, set := range setUp {
		set(p)
	}
	var rows []string
	for _, row := range p.Rows() {
		rows = append(rows, strings.TrimRight(ansi.Truncate(ansi.Strip(row), width, ""), " "))
	}
	return strings.TrimRight(strings.Join(rows, "\n"), "\n")
}

// proposed reads a text in which «before→after» is a change of one finding, "f".
func proposed(marked string, state track.State) track.Sheet {
	var sheet track.Sheet
	for {
		kept, rest, found := strings.Cut(marked, "«")
		if sheet.Text += kept; !found {
			return sheet
		}
		var change string
		change, marked, _ = strings.Cut(rest, "»")
		before, after, _ := strings.Cut(change, "→")
		span := text.Span{Start: len(sheet.Text), End: len(sheet.Text) + len(before)}
		sheet.Changes = append(sheet.Changes, track.Change{Span: span, Before: before, After: after, State: state, Finding: "f"})
		sheet.Text += before
	}
}
