package layout

import (
	"sort"
	"strings"
	"unicode/utf8"

	"redline/core/doc/diagram"
	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
)

// passage is a part of the sheet with its changes woven in. Unless a comment
// says otherwise, offsets in this package refer to its Text.
type passage struct {
	track.Woven
	Options
	index int
	units []unit
	pins  []track.Pin // of the whole sheet

	doc    *markdown.Doc // nil if the text is not Markdown
	links  *markdown.Doc // resolves reference links
	origin int           // of the passage in doc
	asides []aside

	tables map[*markdown.Block]*table
	styled map[text.Span][]markdown.Style
}

// aside is text that falls from within a line. It is kept from the block
// parser, to which "[ ][x]" is no task and "#####" another heading.
type aside struct {
	at    int // in doc
	total int // the length of all asides up to and with this one
}

type kind uint8

const (
	bare      kind = iota // blank, or nothing but the markers of lists and quotes
	content               // lines of the block
	opening               // fence
	closing               // fence
	underline             // of a heading, or of a table's header
	rule
	drawing // of a diagram, in place of all its lines
)

// unit is whole lines that are laid out together, or a part of a very long one.
type unit struct {
	text.Span
	block   *markdown.Block
	lines   []text.Span // of content, in doc
	colours *Colours    // of code, once it has been looked at
	diagram *diagram.Diagram
	kind    kind
}

// maxUnit bounds the bytes that are styled in order to show one row.
const maxUnit = 4096

func newPassage(f *Flow, i int) *passage {
	p := &passage{Woven: f.weave(i), Options: f.Options, index: i, pins: f.pins, doc: f.doc, links: f.links, origin: f.parts[i].Start}
	blocks := f.parts[i].blocks
	if f.doc != nil && len(f.parts[i].changes) > 0 {
		blocks, p.origin = nil, 0
		// Changes that take a passage past a limit leave it to be shown as source.
		if p.doc, _ = markdown.Parse(p.withoutAsides()); p.doc != nil {
			blocks = p.doc.Blocks
		}
	}
	p.units = make([]unit, 0, strings.Count(p.Text, "\n")+1)
	for b := range markdown.Walk(blocks) {
		p.addBlock(b)
	}
	p.addBare(len(p.Text))
	if len(p.units) == 0 {
		p.units = append(p.units, unit{})
	}
	return p
}

func (p *passage) withoutAsides() string {
	var out strings.Builder
	out.Grow(len(p.Text))
	total := 0
	for _, piece := range p.Pieces {
		s := piece.Of(p.Text)
		if piece.Falls() && !strings.Contains(s, "\n") && !p.isLine(piece.Span) {
			total += len(s)
			p.asides = append(p.asides, aside{out.Len(), total})
		} else {
			out.WriteString(s)
		}
	}
	return out.String()
}

func (p *passage) isLine(s text.Span) bool {
	return (s.Start == 0 || p.Text[s.Start-1] == '\n') && (s.End == len(p.Text) || p.Text[s.End] == '\n' || p.Text[s.End] == '\r')
}

// woven is where a span of doc lies, with the asides at its edges.
func (p *passage) woven(s text.Span) text.Span {
	shift := func(at int) int {
		if i := sort.Search(len(p.asides), func(i int) bool { return p.asides[i].at >= at }); i > 0 {
			return p.asides[i-1].total - p.origin
		}
		return -p.origin
	}
	return text.Span{Start: s.Start + shift(s.Start), End: s.End + shift(s.End+1)}
}

func (p *passage) addBlock(b *markdown.Block) {
	fenced := b.Fenced || b.Kind == markdown.FrontMatter
	if fenced {
		p.add(unit{kind: opening, block: b}, b.Start)
	} else if b.Kind == markdown.Rule {
		p.add(unit{kind: rule, block: b}, b.Start)
	}
	lines := b.Lines
	if d := p.diagramIn(b); d != nil {
		p.addDrawing(b, d)
		lines = nil
	}
	flows := b.Kind == markdown.Paragraph || b.Kind == markdown.Heading
	for i, line := range lines {
		u := unit{kind: content, block: b, lines: b.Lines[i : i+1]}
		if b.Kind == markdown.Table && i == 1 {
			u.kind = underline
		}
		if last := len(p.units) - 1; flows && i > 0 && p.woven(line).End-p.units[last].Start < maxUnit {
			joined := &p.units[last]
			joined.lines, joined.End = b.Lines[i-len(joined.lines):i+1], text.LineAt(p.Text, p.woven(line).End).End
		} else {
			p.add(u, line.Start)
		}
	}
	if fenced && !b.Unclosed {
		p.add(unit{kind: closing, block: b}, b.End)
	} else if b.Kind == markdown.Heading {
		p.add(unit{kind: underline, block: b}, b.End)
	}
}

// next is the start of the first line that has no unit yet.
func (p *passage) next() int {
	if len(p.units) == 0 {
		return 0
	}
	end := p.units[len(p.units)-1].End
	if strings.HasPrefix(p.Text[end:], "\r\n") {
		return end + len("\r\n")
	}
	return end + len("\n")
}

// add gives a unit the line that holds an offset of doc, if that is still free.
func (p *passage) add(u unit, at int) {
	u.Span = text.LineAt(p.Text, min(p.woven(text.At(at)).Start, len(p.Text)))
	if u.Start >= p.next() {
		p.addBare(u.Start)
		p.addLine(u)
	}
}

func (p *passage) addBare(end int) {
	for at := p.next(); at < end; at = p.next() {
		p.addLine(unit{Span: text.LineAt(p.Text, at)})
	}
}

func (p *passage) addLine(u unit) {
	for u.Len() > maxUnit && (u.kind == bare || u.kind == content && u.block.Kind != markdown.Table) {
		head := u
		head.End = u.Start + breakBefore(u.Of(p.Text), maxUnit)
		p.units, u.Start = append(p.units, head), head.End
	}
	p.units = append(p.units, u)
}

// breakBefore finds a place to cut s, after a sentence or a word if it can.
func breakBefore(s string, limit int) int {
	for _, gap := range []string{". ", " "} {
		if at := strings.LastIndex(s[:limit], gap); at > limit/2 {
			return at + len(gap)
		}
	}
	at := limit
	for at > limit-utf8.UTFMax && !utf8.RuneStart(s[at]) {
		at--
	}
	return at
}
