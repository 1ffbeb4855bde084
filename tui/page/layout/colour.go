package layout

import (
	"sort"
	"strings"
	"unicode"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/tui/page/syntax"
	"redline/tui/ui/theme"
)

// Colours is the syntax colouring of some lines of code. It is applied when a
// row is painted, so rows need not be laid out again when it arrives.
type Colours struct {
	*syntax.Block
	parts  []text.Span // of the passage, that make up the block's code
	starts []int       // of each part in that code
	last   int         // the part that held the last offset, and most likely holds the next
}

// InkAt is the colour at an offset of the passage.
func (c *Colours) InkAt(at int) theme.Ink {
	if c.last == len(c.parts) || at < c.parts[c.last].Start || at >= c.parts[c.last].End {
		c.last = sort.Search(len(c.parts), func(i int) bool { return c.parts[i].End > at })
	}
	if c.last == len(c.parts) || at < c.parts[c.last].Start {
		return 0
	}
	return c.Ink(c.starts[c.last] + at - c.parts[c.last].Start)
}

// language is that of a unit of code, or "".
func (p *passage) language(u unit) string {
	switch {
	case p.doc == nil:
		return p.Language
	case !u.isCode():
		return ""
	case u.block.Kind == markdown.FrontMatter:
		return "yaml"
	}
	name := strings.TrimLeft(u.block.Info, "{. ")
	if end := strings.IndexAny(name, " \t,:{}"); end >= 0 {
		return name[:end]
	}
	return name
}

// coloursOf is the colouring of the stretch of code that holds a unit, or nil.
func (p *passage) coloursOf(i int) *Colours {
	language := p.language(p.units[i])
	if p.Plain || language == "" || p.units[i].colours != nil {
		return p.units[i].colours
	}
	// Stretches are counted from the block's start, so they are the same from wherever it is entered.
	first := i
	for first > 0 && p.units[first-1].colours == nil && p.sameCode(first-1, i) {
		first--
	}
	end := p.stretchEnd(first)
	for end <= i {
		first, end = end, p.stretchEnd(end)
	}
	colours := p.newColours(language, p.units[first:end])
	for at := first; at < end; at++ {
		p.units[at].colours = colours
	}
	return colours
}

func (p *passage) sameCode(a, b int) bool {
	return p.units[a].block == p.units[b].block && p.units[a].kind == p.units[b].kind
}

// stretchEnd cuts long code where a string or comment is least likely to be
// open: at an unindented line after a blank one.
func (p *passage) stretchEnd(first int) int {
	end := first + 1
	for ; end < len(p.units) && p.sameCode(first, end); end++ {
		u := p.units[end]
		size := u.End - p.units[first].Start
		fresh := p.units[end-1].Len() == 0 && u.Len() > 0 && !unicode.IsSpace(rune(p.Text[u.Start]))
		if size >= syntax.MaxBlock || fresh && size > syntax.MaxBlock/4 {
			break
		}
	}
	return end
}

// newColours reads the code as it will be, since both sides of a change would make no sense together.
func (p *passage) newColours(language string, units []unit) *Colours {
	c := &Colours{parts: make([]text.Span, 0, len(units)), starts: make([]int, 0, len(units))}
	var code strings.Builder
	code.Grow(units[len(units)-1].End - units[0].Start + 1)
	for _, u := range units {
		line := u.Span
		if len(u.lines) > 0 {
			line = clip(p.woven(u.lines[0]), u.Span)
		}
		pieces, _ := p.Within(line)
		for _, piece := range pieces {
			if !piece.Falls() {
				part := clip(piece.Span, line)
				c.parts, c.starts = append(c.parts, part), append(c.starts, code.Len())
				code.WriteString(part.Of(p.Text))
			}
		}
		code.WriteByte('\n')
	}
	c.Block = syntax.Of(language, code.String())
	return c
}

// ColourAhead asks for the colours of the code just below a row, so that it
// scrolls into view coloured.
func (f *Flow) ColourAhead(from Pos) {
	const passages = 6
	for i := from.passage + 1; i < min(from.passage+1+passages, len(f.parts)); i++ {
		part := f.parts[i]
		if len(part.blocks) == 0 || !part.blocks[0].Fenced || part.Len() > syntax.MaxBlock {
			continue
		}
		if p := f.passage(i); len(p.units) > 1 && p.coloursOf(1) != nil {
			p.coloursOf(1).Want()
		}
	}
}
