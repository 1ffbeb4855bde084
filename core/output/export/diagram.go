package export

import (
	"slices"
	"strings"

	"redline/core/doc/diagram"
	"redline/core/doc/markdown"
)

const (
	diagramWidth = 80  // columns, which fit beside the cards on a printed page
	maxDiagrams  = 100 // on one page; further ones show as source, to bound the time
)

// diagram draws a block, with its source folded away below. It reports false if
// the block is no diagram, or holds a change or a finding, which only its source can show.
func (s *sheet) diagram(b *markdown.Block) bool {
	if s.diagramsLeft == nil || *s.diagramsLeft == 0 || !diagram.IsMermaid(b) {
		return false
	}
	if len(s.inline) > 0 && s.inline[0].at <= b.End || slices.Max(s.inks[b.Start:b.End]) != plain {
		return false
	}
	*s.diagramsLeft--
	d := diagram.InBlock(s.src, b)
	if d == nil {
		return false
	}
	s.margin(b.End)
	s.put(`<div class="diagram"><pre>`)
	for _, row := range d.Draw(diagramWidth).Rows {
		for _, c := range row {
			s.put(diagramCell(c))
		}
		s.put("\n")
	}
	s.put("</pre><details><summary>Source</summary>")
	s.source(b)
	s.put("</details></div>")
	return true
}

// diagramCell fixes the width of a character that a browser may take from another font.
func diagramCell(c diagram.Cell) string {
	const inEveryFont = "─│┌┐└┘┬┴═║╔╗╚╝"
	switch {
	case c.Width > 1:
		return "<b>" + escape(c.Text) + "</b>"
	case len(c.Text) > 1 && !strings.Contains(inEveryFont, c.Text):
		return "<i>" + escape(c.Text) + "</i>"
	}
	return escape(c.Text)
}
