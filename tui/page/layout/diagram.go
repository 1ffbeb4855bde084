package layout

import (
	"slices"

	"redline/core/doc/diagram"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/ui/theme"
)

// maxWithDiagrams bounds the passage, such as one long list, whose diagrams are all read to show one row.
const maxWithDiagrams = 256 << 10

// diagramIn is the diagram to draw in place of a block's lines, or nil. A
// drawing has no place for a change, a finding, a match or a selection.
func (p *passage) diagramIn(b *markdown.Block) *diagram.Diagram {
	if p.Source || !diagram.IsMermaid(b) || len(p.Text) > maxWithDiagrams {
		return nil
	}
	span := p.woven(b.Span)
	source := text.Span{Start: p.ToSource(span.Start), End: p.ToSource(span.End-1) + 1}
	pieces, _ := p.Within(span)
	changed := len(pieces) != 1 || pieces[0].Role != track.Kept || pieces[0].Finding != ""
	pinned := slices.ContainsFunc(p.pins, func(pin track.Pin) bool {
		return !pin.IsZero() && (source.Contains(text.At(pin.Start)) || source.Overlaps(text.At(pin.End)))
	})
	matched := false
	if p.Query != "" {
		newQuery(p.Query).find(span.Of(p.Text), func(text.Span) { matched = true })
	}
	if changed || pinned || matched || p.Undrawn.Overlaps(source) {
		return nil
	}
	return diagram.InBlock(p.doc.Text, b)
}

// addDrawing makes one unit of all the lines between a block's fences.
func (p *passage) addDrawing(b *markdown.Block, d *diagram.Diagram) {
	first, last := p.woven(b.Lines[0]), p.woven(b.Lines[len(b.Lines)-1])
	span := text.Span{Start: lineStart(p.Text, first.Start), End: text.LineAt(p.Text, last.Start).End}
	p.units = append(p.units, unit{Span: span, kind: drawing, block: b, diagram: d})
}

// DiagramsAround covers the diagrams that a span of the sheet's text reaches into.
func (f *Flow) DiagramsAround(s text.Span) text.Span {
	var around text.Span
	for _, part := range f.parts[f.partAt(s.Start) : f.partAt(s.End)+1] {
		for b := range markdown.Walk(part.blocks) {
			if !diagram.IsMermaid(b) || !b.Overlaps(s) {
				continue
			}
			if around.IsZero() {
				around.Start = b.Start
			}
			around.End = b.End
		}
	}
	return around
}

// drawing returns nil if there is no room, or if a character would push its row out of line.
func (t *typesetter) drawing() [][]Cell {
	inks := [...]theme.Ink{diagram.Line: theme.Muted, diagram.Frame: theme.Line, diagram.Caption: theme.Accent, diagram.Aside: theme.Muted}
	_, under := t.leads()
	lead := slices.Concat(under, decor("│ ", theme.Line))
	if t.width-len(lead) < diagram.MinWidth {
		return nil
	}
	var rows [][]Cell
	for _, row := range t.diagram.Draw(t.width - len(lead)).Rows {
		cells := slices.Grow(slices.Clone(lead), len(row))
		for _, c := range row {
			for rest, taken := c.Text, 0; rest != ""; rest = rest[taken:] {
				cells, taken = appendChar(cells, rest, Cell{Ink: inks[c.Role], At: -1})
			}
		}
		if widthOf(cells) != len(lead)+row.Width() {
			return nil
		}
		rows = append(rows, cells)
	}
	return rows
}
