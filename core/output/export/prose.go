package export

import (
	"sort"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// elements is the tags for each style, from the outermost in.
var elements = [...]struct {
	style     markdown.Style
	open, end string
}{
	{markdown.Struck, "<s>", "</s>"},
	{markdown.Strong, "<strong>", "</strong>"},
	{markdown.Emphasis, "<em>", "</em>"},
	{markdown.Label, `<span class="link">`, "</span>"},
	{markdown.Target, `<span class="target">`, "</span>"},
	{markdown.Tag, `<span class="raw">`, "</span>"},
	{markdown.CodeSpan, "<code>", "</code>"},
}

// paragraph writes a block's lines, joined without the prefixes of its lists and quotes.
type paragraph struct {
	*sheet
	reader markdown.InlineReader
	joined string
	styles []markdown.Style
	reveal bool           // inserted markup is shown
	opened markdown.Style // the elements that are open
}

// prose writes the lines of one paragraph, heading or cell. A line end stays
// one, as drafts mostly mean it to.
func (s *sheet) prose(b *markdown.Block, lines []text.Span) {
	p := paragraph{sheet: s, reader: markdown.NewInlineReader(b, s.links)}
	parts := make([]string, 0, 4)
	for _, line := range lines {
		parts = append(parts, line.Of(s.src))
	}
	p.joined = strings.Join(parts, "\n")
	p.styles = p.reader.StylesWithin(p.joined, s.budget)
	start := 0
	for _, line := range lines {
		p.reveal = p.reveal || p.hidesChange(line, line.Start-start)
		start += line.Len() + 1
	}
	start = 0
	for i, line := range lines {
		p.writeLine(line, line.Start-start)
		if i+1 < len(lines) {
			p.restyle(p.styles[start+line.Len()])
			p.flush(line.End)
			p.put("\n")
		}
		start += line.Len() + 1
	}
	p.restyle(0)
}

// hidesChange reports whether the changes in a line need their markup shown.
// shift leads from an offset in the joined text to one in the sheet's.
func (p *paragraph) hidesChange(line text.Span, shift int) bool {
	first := sort.Search(len(p.changes), func(i int) bool { return p.changes[i].End > line.Start })
	for _, c := range p.changes[first:] {
		if c.Start >= line.End {
			break
		}
		added := text.Span{Start: max(c.Start, line.Start) - shift, End: min(c.End, line.End) - shift}
		if p.reader.HidesChange(p.joined, p.styles, added, c.removed != "" && line.Contains(c.Span)) {
			return true
		}
	}
	return false
}

func (p *paragraph) writeLine(line text.Span, shift int) {
	typed := line.Start // the start of text that shows as itself, and is not written yet
	writeTyped := func(end int) {
		if typed < end {
			p.restyle(p.styles[typed-shift])
			p.write(text.Span{Start: typed, End: end}, escape)
		}
		typed = end
	}
	for at := line.Start; at < line.End; {
		style := p.styles[at-shift]
		if (style^p.styles[typed-shift])&^markdown.Literal != 0 {
			writeTyped(at)
		}
		if n := plainLen(p.joined[at-shift:line.End-shift], p.styles[at-shift:]); n > 0 {
			at += n
			continue
		}
		other, n := p.reader.Shown(p.joined[:line.End-shift], at-shift, style)
		span := text.Span{Start: at, End: at + n}
		if n == 0 || p.reveal && p.inks[at] >= added || p.isCut(span) {
			at++
			continue
		}
		writeTyped(at)
		if other != "" {
			p.restyle(style)
			p.write(span, func(string) string { return replacement(other) })
		}
		at, typed = span.End, span.End
	}
	writeTyped(line.End)
}

// plainLen is how many bytes at the start of s have no style, and open no entity or escape.
func plainLen(s string, styles []markdown.Style) (n int) {
	for n < len(s) && styles[n] == 0 && s[n] != '&' && s[n] != '\\' {
		n++
	}
	return n
}

func replacement(other string) string {
	if other == markdown.LineBreak {
		return "<br>"
	}
	return escape(other)
}

// isCut reports whether a change or a finding's place starts or ends within a span.
func (p *paragraph) isCut(span text.Span) bool {
	if span.Len() == 1 {
		return false
	}
	for _, style := range p.inks[span.Start:span.End] {
		if style != p.inks[span.Start] {
			return true
		}
	}
	next := sort.Search(len(p.inline), func(i int) bool { return p.inline[i].at > span.Start })
	return next < len(p.inline) && p.inline[next].at < span.End
}

// restyle closes and opens elements, so that those of a style are open.
func (p *paragraph) restyle(style markdown.Style) {
	if style == p.opened {
		return
	}
	same := 0
	for same < len(elements) && (style^p.opened)&elements[same].style == 0 {
		same++
	}
	for i := len(elements) - 1; i >= same; i-- {
		if p.opened&elements[i].style != 0 {
			p.WriteString(elements[i].end)
		}
	}
	for _, e := range elements[same:] {
		if style&e.style != 0 {
			p.WriteString(e.open)
		}
	}
	p.opened = style
}
