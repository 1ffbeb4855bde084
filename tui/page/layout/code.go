package layout

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/tui/ui/theme"
)

// framed reports whether the unit's block lies between fences.
func (u unit) framed() bool { return u.block.Fenced || u.block.Kind == markdown.FrontMatter }

func (u unit) isCode() bool {
	return u.kind == content && (u.block.Kind == markdown.Code || u.block.Kind == markdown.FrontMatter)
}

// code draws code and front matter behind a bar, whose ends are the fences.
func (t *typesetter) code() [][]Cell {
	lead, under := t.leads()
	framed := func(cells []Cell, edge string) []Cell { return slices.Concat(cells, decor(edge, t.lineInk())) }
	switch t.kind {
	case opening:
		info := clip(text.Span{Start: t.woven(text.At(t.block.Start)).Start, End: t.End}, t.Span)
		info.Start = info.End - len(strings.TrimLeft(info.Of(t.Text), "`~- "))
		return t.hang(framed(lead, "╭─ "), framed(under, "│  "), t.bracket(t.cells(nil, info, inked(theme.Muted))))
	case closing:
		return t.hang(framed(lead, "╰─"), under, nil)
	}
	line := t.content()[0]
	if t.retouched(text.Span{Start: t.Start, End: line.Start}) {
		return nil
	}
	body := t.verbatim(line)
	return t.hang(framed(lead, "│ "), append(framed(under, "│ "), t.runOn(body)...), t.bracket(body))
}

// runOn stands before the further rows of a line of code, under its first word.
func (t *typesetter) runOn(line []Cell) []Cell {
	indent := max(0, slices.IndexFunc(line, func(c Cell) bool { return c.Text != " " }))
	return append(repeat(nil, " ", min(indent, t.width/3), 0), decor("↪ ", theme.Line)...)
}

// source shows the unit as it was typed.
func (t *typesetter) source() [][]Cell {
	if t.doc == nil || t.isCode() {
		body := t.verbatim(t.Span)
		return t.hang(nil, t.runOn(body), t.bracket(body))
	}
	var base theme.Ink
	if t.kind != content && t.kind != bare || t.block != nil && t.block.Kind == markdown.HTML {
		base = theme.Muted
	} else if t.block != nil && t.block.Kind == markdown.Heading {
		base = theme.Title
	}
	var lines []text.Span
	for at := t.Start; at < t.End || lines == nil; at += strings.IndexByte(t.Text[at:t.End]+"\n", '\n') + 1 {
		line, _, _ := strings.Cut(t.Text[at:t.End], "\n")
		lines = append(lines, text.Span{Start: at, End: at + len(line)})
		if end := &lines[len(lines)-1].End; *end < t.End && strings.HasSuffix(line, "\r") {
			*end--
		}
	}
	styles := t.styles(lines)
	look := func(at int, _ bool) (theme.Ink, string, int) {
		return base | styleInk(styles[at-t.Start]&^markdown.Struck), "", 0
	}
	var rows [][]Cell
	for _, line := range lines {
		rows = append(rows, wrap(t.bracket(t.lineEnd(t.cells(nil, line, look), line.End)), t.width, t.width)...)
	}
	return rows
}
