package layout

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/tui/ui/theme"
)

func (t *unitText) reader() markdown.InlineReader {
	return markdown.NewInlineReader(t.block, t.links)
}

// styles parses the inline markup of some lines and returns the style of each
// byte from the first to the last. The two sides of a change are parsed apart,
// since their markup would make no sense together.
func (t *unitText) styles(lines []text.Span) []markdown.Style {
	all := text.Span{Start: lines[0].Start, End: lines[len(lines)-1].End}
	pieces, _ := t.Within(all)
	if len(lines) == 1 && len(pieces) <= 1 {
		return t.reader().Styles(all.Of(t.Text))
	}
	styles := make([]markdown.Style, all.Len())
	side := func(shows func(track.Piece) bool) {
		var src strings.Builder
		var spans []text.Span
		var starts []int
		for _, line := range lines {
			pieces, _ := t.Within(line)
			for _, piece := range pieces {
				if s := clip(piece.Span, line); shows(piece) {
					spans, starts = append(spans, s), append(starts, src.Len())
					src.WriteString(s.Of(t.Text))
				}
			}
			src.WriteByte('\n')
		}
		parsed := t.reader().Styles(strings.TrimSuffix(src.String(), "\n"))
		for i, s := range spans {
			copy(styles[s.Start-all.Start:s.End-all.Start], parsed[starts[i]:])
		}
	}
	if slices.ContainsFunc(pieces, track.Piece.Falls) {
		side(func(p track.Piece) bool { return p.Role == track.Kept || p.Falls() })
	}
	side(func(p track.Piece) bool { return !p.Falls() }) // last, so that kept text looks as it will
	return styles
}

// knownStyles is styles, kept with the passage so that a new width needs no new parse.
func (t *unitText) knownStyles(lines []text.Span) []markdown.Style {
	all := text.Span{Start: lines[0].Start, End: lines[len(lines)-1].End}
	styles, known := t.styled[all]
	if !known {
		styles = t.styles(lines)
		if t.styled == nil || len(t.styled) > maxCached {
			t.styled = map[text.Span][]markdown.Style{}
		}
		t.styled[all] = styles
	}
	return styles
}

// clip is the part of s within bounds; it is empty if they do not meet.
func clip(s, bounds text.Span) text.Span {
	start := min(max(s.Start, bounds.Start), bounds.End)
	return text.Span{Start: start, End: max(start, min(s.End, bounds.End))}
}

func styleInk(style markdown.Style) theme.Ink {
	var ink theme.Ink
	if style == 0 {
		return 0
	}
	for _, pair := range [...]struct {
		style markdown.Style
		ink   theme.Ink
	}{
		{markdown.Strong, theme.Strong}, {markdown.Emphasis, theme.Emphasis}, {markdown.Struck, theme.Struck},
		{markdown.CodeSpan, theme.Code}, {markdown.Label, theme.Link},
		{markdown.Target | markdown.Tag | markdown.Markup, theme.Muted},
	} {
		if style&pair.style != 0 {
			ink |= pair.ink
		}
	}
	return ink
}

// prose is the cells of lines that are read as one text.
func (t *unitText) prose(lines []text.Span, base theme.Ink) []Cell {
	from := lines[0].Start
	styles := t.knownStyles(lines)
	inTable := t.block.Kind == markdown.Table
	// A question stays easy to read while its answer is being decided.
	pieces, _ := t.Within(t.Span)
	settled := !slices.ContainsFunc(pieces, func(p track.Piece) bool { return p.Role != track.Kept && p.State == track.Pending })
	reader, src := t.reader(), t.Text[from:from+len(styles)]
	reveal := t.reveal || t.hidesChange(text.Span{Start: from, End: from + len(styles)}, styles)
	look := func(at int, changed bool) (theme.Ink, string, int) {
		style := styles[at-from]
		ink := base | styleInk(style)
		if style&markdown.Struck != 0 && settled {
			ink |= theme.Muted
		}
		if style&markdown.Alert != 0 {
			ink = theme.Strong | t.quoteInk()
		}
		if reveal && changed || t.Plain && style&markdown.Markup != 0 && style&markdown.CodeSpan != 0 {
			return ink, "", 0
		}
		other, n := reader.Shown(src, at-from, style)
		if n > 1 && t.cutByChange(text.Span{Start: at, End: at + n}) {
			return ink, "", 0
		}
		return ink, other, n
	}
	cells := make([]Cell, 0, len(styles)+len(lines))
	for i, line := range lines {
		if i > 0 {
			cells = append(cells, t.between(lines[i-1], line, cells))
		}
		cells = t.cells(cells, line, look)
		if !inTable {
			cells = t.lineEnd(cells, line.End)
		}
	}
	return t.bracket(tighten(cells))
}

// cutByChange reports whether a change starts or ends within a span.
func (t *unitText) cutByChange(s text.Span) bool {
	pieces, _ := t.Within(s)
	return len(pieces) > 1
}

// hidesChange reports whether the changes in some prose need their markup shown.
func (t *unitText) hidesChange(prose text.Span, styles []markdown.Style) bool {
	pieces, first := t.Within(prose)
	for i, piece := range pieces {
		if piece.Role == track.Kept {
			continue
		}
		change := clip(piece.Span, prose)
		change.Start, change.End = change.Start-prose.Start, change.End-prose.Start
		if t.reader().HidesChange(prose.Of(t.Text), styles, change, t.Replaces(first+i)) {
			return true
		}
	}
	return false
}

// between is what parts two lines of a paragraph. Text that was wrapped at a
// margin flows again; short lines, and ones that open with a label, stay lines.
func (t *unitText) between(above, below text.Span, cells []Cell) Cell {
	const shortest, longest = 60, 120 // of a line that ends at a margin
	last, next := above.Of(t.Text), below.Of(t.Text)
	word, _, _ := strings.Cut(next, " ")
	reach := above.End - lineStart(t.Text, above.Start)
	if reach+len(word) < shortest || reach > longest || len(cells) == 0 ||
		strings.HasSuffix(last, "  ") || strings.HasSuffix(last, `\`) ||
		strings.HasPrefix(word, "**") || strings.HasPrefix(word, "|") || strings.HasSuffix(word, ":") {
		return Cell{Text: lineBreak, At: -1}
	}
	return Cell{Text: " ", Ink: cells[len(cells)-1].Ink & changeInks, At: -1, Width: 1}
}
