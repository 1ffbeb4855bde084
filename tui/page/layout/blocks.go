package layout

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/tui/ui/theme"
)

const quoteBar = "┃"

// markers is the cells of what opens a line: indentation, bullets, numbers and quotes.
func (t *typesetter) markers(s text.Span) []Cell {
	bullet, depth := "•", 0
	for b := t.block; b != nil; b = b.Parent {
		if b.Kind == markdown.List {
			depth++
		}
	}
	if depth > 0 && depth%2 == 0 {
		bullet = "◦"
	}
	cells := t.cells(nil, s, func(at int, changed bool) (theme.Ink, string, int) {
		switch c := t.Text[at]; {
		case c == ' ' && !changed && isAfterMarker(t.Text[s.Start:at]):
			return 0, "", 1
		case c == ' ' || c == '\t':
			return 0, "", 0
		case changed && t.retouched(s):
		case c == '>':
			return t.quoteInk(), quoteBar, 1
		case c == '-' || c == '*' || c == '+':
			return theme.Accent, bullet, 1
		}
		return theme.Accent, "", 0
	})
	if t.kind == bare {
		return t.lineEnd(cells, s.End)
	}
	return cells
}

// isAfterMarker reports whether a prefix ends in an item's marker and some space.
func isAfterMarker(prefix string) bool {
	marker := strings.TrimRight(prefix, " ")
	return marker != prefix && marker != "" && strings.IndexByte("-*+.)", marker[len(marker)-1]) >= 0
}

// leads is what stands before the unit's first row, and before its other rows.
// Only a block's first line has markers to show; the rest hang under them.
func (t *typesetter) leads() (lead, under []Cell) {
	start := t.woven(text.At(t.block.Start)).Start
	if len(t.block.Lines) > 0 && !t.framed() && t.block.Kind != markdown.Heading {
		start = t.contentOf(t.block.Lines[0]).Start
	}
	opens := text.Span{Start: lineStart(t.Text, start), End: start}
	lead = t.markers(opens)
	for _, c := range lead {
		if c.Text != quoteBar {
			c.Text, c.Ink = " ", theme.Line
		}
		under = repeat(under, c.Text, int(c.Width), c.Ink&^changeInks)
	}
	switch {
	case t.Start != opens.Start:
		return under, under
	case t.retouched(opens):
		return t.bracket(lead), under
	}
	for i := range lead {
		if lead[i].Ink&changeInks != 0 && lead[i].Text != quoteBar {
			lead[i].Ink = t.lineInk()
		}
	}
	return lead, under
}

func (t *typesetter) paragraph() [][]Cell {
	var ink theme.Ink
	if parent := t.block.Parent; parent != nil && parent.Kind == markdown.Quote && t.doc.AlertKind(parent) == "" {
		ink = theme.Quote
	}
	lead, under := t.leads()
	body := t.prose(t.content(), ink)
	if box := t.box(); box != "" {
		if n := len(lead) - 2; n >= 0 && (lead[n].Text == "•" || lead[n].Text == "◦") {
			lead, under = lead[:n], under[:min(n, len(under))] // the box is bullet enough
		}
		under = repeat(slices.Clip(under), " ", len("[ ] "), 0)
		for i := range min(len(box), len(body)) {
			if body[i].Ink |= theme.Accent; box != "[ ]" {
				body[i].Ink |= theme.Good
			}
		}
	}
	return t.hang(lead, under, body)
}

// box is the task box that opens the unit, or "".
func (t *typesetter) box() string {
	item, first := t.block.Parent, t.block.Lines[0]
	if item == nil || item.Kind != markdown.Item || item.Children[0] != t.block || t.woven(first).Start < t.Start {
		return ""
	}
	for _, box := range []string{"[ ]", "[x]", "[X]"} {
		if rest, ok := strings.CutPrefix(first.Of(t.doc.Text), box); ok && (rest == "" || rest[0] == ' ') {
			return box
		}
	}
	return ""
}

// heading shows the two top levels with a rule, and the others by their ink.
// Without colour, or when it changes, a level keeps its # signs.
func (t *typesetter) heading() [][]Cell {
	if t.kind == underline {
		return t.ruled(nil, "─")
	}
	lines := t.content()
	signs := clip(text.Span{Start: t.woven(text.At(t.block.Start)).Start, End: lines[0].Start}, t.Span)
	if t.retouched(text.Span{Start: t.Start, End: signs.End}) {
		return nil
	}
	level := t.block.Level
	ink := [...]theme.Ink{theme.Title, theme.Title, theme.Subtitle, theme.Strong}[min(level, 4)-1]
	body := t.prose(lines, ink)
	if t.Plain && level > 2 || level > 4 {
		body = append(decor(strings.Repeat("#", level)+" ", theme.Muted), body...)
	}
	if level > 2 || signs.Len() == 0 {
		lead, under := t.leads()
		return t.hang(lead, under, body)
	}
	return t.ruled(body, [...]string{"━", "─"}[level-1])
}

// ruled is a body, which may be empty, and then a rule to the right edge.
func (t *typesetter) ruled(body []Cell, stroke string) [][]Cell {
	lead, under := t.leads()
	rows := t.hang(lead, under, body)
	last := &rows[len(rows)-1]
	if len(body) > 0 && widthOf(*last) < t.width {
		*last = repeat(*last, " ", 1, 0)
	}
	*last = repeat(*last, stroke, t.width-widthOf(*last), t.lineInk())
	return rows
}

func (t *typesetter) html() [][]Cell {
	lead, under := t.leads()
	line := t.content()[0]
	return t.hang(lead, under, t.bracket(t.lineEnd(t.cells(nil, line, inked(theme.Muted)), line.End)))
}
