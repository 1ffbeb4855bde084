package dialog

import (
	"math"

	"redline/core/doc/track"
	"redline/tui/page"
	"redline/tui/ui/draw"
)

// Content is what a viewer scrolls through. A page is one.
type Content interface {
	Scroller
	SetSize(width, height int)
	Rows() []string
}

// Diff is a unified diff, in colour. In a line that was reworded, only the words that changed have it.
func Diff(kit draw.Kit, patch string) Content {
	return paged(kit, track.Sheet{Text: patch, Dimmed: keptWords(patch)}, "diff")
}

// Plain is a text as it is.
func Plain(kit draw.Kit, source string) Content {
	return paged(kit, track.Sheet{Text: source}, "")
}

func paged(kit draw.Kit, sheet track.Sheet, language string) Content {
	p := page.New(kit.Theme)
	p.SetGutter(false)
	p.SetLanguage(language)
	p.SetSheet(sheet, nil)
	return p
}

// Rows is content that a function draws for a width.
func Rows(render func(width int) []string) Content { return &drawn{render: render, width: -1} }

type drawn struct {
	render             func(width int) []string
	rows               []string
	width, height, top int
	reached            int // the last row that has been shown
}

func (d *drawn) SetSize(width, height int) {
	if d.height = height; width != d.width {
		d.width, d.rows = width, d.render(width)
	}
}

func (d *drawn) Rows() []string {
	d.Scroll(0)
	d.reached = max(d.reached, d.top+d.height)
	return draw.Fill(d.rows[d.top:], d.height)
}

func (d *drawn) Scroll(rows int) { d.top = max(0, min(d.top+rows, len(d.rows)-d.height)) }
func (d *drawn) Top()            { d.top = 0 }
func (d *drawn) Bottom()         { d.Scroll(math.MaxInt32) }
