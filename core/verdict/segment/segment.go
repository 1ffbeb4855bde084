package segment

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// A unit goes under the nearest one before it of a lower level. Headings have
// their own levels, from 1 to 6.
const (
	groupLevel = 7 + iota // "**Concerns**"
	titleLevel            // "**1. No timeout**"
	proseLevel
	fieldLevel // "Fix: ..."
	listLevel
	blockLevel
	Levels // one more than the last
)

// Split divides Markdown into units. It fails only past one of Markdown's limits.
func Split(src string) (*Tree, error) {
	doc, err := markdown.Parse(src)
	if err != nil {
		return nil, err
	}
	b := builder{doc: doc, Tree: &Tree{Text: src, Root: &Unit{Shape: Root, Index: -1}}}
	if len(doc.Sections) > 0 {
		b.lastHeading = doc.Sections[len(doc.Sections)-1].Start
	}
	b.top, b.floor, b.Units = b.Root, b.Root, make([]*Unit, 0, doc.Lines.Count())
	b.blocks(doc.Blocks)
	for _, u := range slices.Backward(b.Units) {
		u.Parent.Last = max(u.Parent.Last, u.Last)
		if u.Shape != Aside || u.Text != "" { // a rule below a finding is no part of its text
			u.Parent.Extent.End = max(u.Parent.Extent.End, u.Extent.End)
		}
	}
	b.markRounds()
	return b.Tree, nil
}

type builder struct {
	*Tree
	doc         *markdown.Doc
	top         *Unit // the latest unit that can take children
	floor       *Unit // the item being read, which nothing inside it can close
	adopting    int   // the level of a heading that takes the numbered ones of its own level
	lastHeading int
	verdicts    int // lines labelled as one, so far
}

func newUnit(shape Shape, span text.Span, own string) *Unit {
	u := &Unit{Shape: shape, Own: span, Extent: span}
	u.describe(own)
	return u
}

func (b *builder) closeTo(level int) {
	for b.top != b.floor && b.top.Level >= level {
		b.top = b.top.Parent
	}
}

func (b *builder) add(u *Unit, level int) {
	b.closeTo(level)
	u.Level, u.Parent, u.Index, u.Last = level, b.top, len(b.Units), len(b.Units)
	b.top.Children, b.Units, b.top = append(b.top.Children, u), append(b.Units, u), u
}

func (b *builder) blocks(blocks []*markdown.Block) {
	for i, block := range blocks {
		switch block.Kind {
		case markdown.Heading:
			u := newUnit(Heading, block.Span, b.doc.Content(block))
			b.add(u, b.levelOfHeading(u, block.Level))
		case markdown.Paragraph, markdown.FrontMatter, markdown.HTML:
			b.paragraph(block)
		case markdown.List:
			b.beforeList()
			for _, item := range block.Children {
				b.item(item, b.levelOfItem(item, blocks[i+1:]))
			}
		case markdown.Table:
			b.table(block)
		case markdown.Code:
			u := newUnit(Code, block.Span, b.doc.Content(block))
			u.Info, u.Rest = strings.ToLower(block.Info), b.doc.Content(block)
			b.closeTo(listLevel)
			b.add(u, blockLevel)
		case markdown.Quote:
			b.quote(block)
		default:
			b.add(newUnit(Aside, block.Span, ""), groupLevel)
			b.closeTo(groupLevel)
		}
	}
}

// beforeList closes the paragraphs that do not introduce the list or table after them.
func (b *builder) beforeList() {
	b.closeTo(listLevel)
	for b.top != b.floor && b.top.Level >= titleLevel && b.top.Shape != Label && !b.top.open && !b.top.LeadsIn {
		b.top = b.top.Parent
	}
}

func (b *builder) numberOf(item *markdown.Block) string {
	marker := item.Of(b.Text)
	return marker[:len(marker)-len(strings.TrimLeft(marker, "0123456789"))]
}

// levelOfItem makes a title of a numbered item that is alone in its list because its
// text was not indented. The numbering that goes on around it shows that.
func (b *builder) levelOfItem(item *markdown.Block, after []*markdown.Block) int {
	const reach = 20 // blocks
	if !item.Ordered || b.floor != b.Root || len(item.Parent.Children) > 1 {
		return listLevel
	}
	number, _ := strconv.Atoi(b.numberOf(item))
	for _, next := range after[:min(len(after), reach)] {
		if next.Kind == markdown.Heading {
			break
		}
		if number > 1 || next.Kind == markdown.List && next.Ordered && b.numberOf(next) == "2" {
			return titleLevel
		}
	}
	return listLevel
}

func (b *builder) item(block *markdown.Block, level int) {
	inner := block.Children
	own, opening := text.Span{Start: block.Start, End: block.Start + 1}, ""
	var pieces []piece
	if len(inner) > 0 && inner[0].Kind == markdown.Paragraph {
		pieces, inner = b.pieces(inner[0], false), inner[1:]
		own.End, opening, pieces = pieces[0].End, pieces[0].text, pieces[1:]
	}
	u := newUnit(Item, own, opening)
	u.Ordered = block.Ordered
	if block.Ordered && u.ID == "" {
		u.ID, u.IsField = b.numberOf(block), false
	}
	if len(inner) > 0 && inner[0].Kind == markdown.List && len(u.Name()) == len(u.Words) && u.IsGroup() && !u.IsField {
		u.Shape = Label // "- Blockers", with the entries nested under it
	}
	u.open = level == titleLevel
	b.add(u, level)
	outer := b.floor
	b.floor = u
	indents := false
	for _, p := range pieces {
		// Markdown runs a label at the margin into the item above, but a reader does not.
		atMargin := b.Text[p.Start-1] == '\n' && p.text[0] != ' '
		if atMargin && b.floor == u && (indents || len(inner) == 0 && endsItem(newUnit(Paragraph, p.Span, p.text))) {
			b.top, b.floor = u, outer
		}
		indents = indents || !atMargin
		b.prose(p)
	}
	b.blocks(inner)
	if b.floor == u {
		b.top, b.floor = u, outer
	}
}

func endsItem(u *Unit) bool {
	return isVerdict(u) || u.Head != "" && u.Rest == "" && u.IsGroup() && !u.IsField
}

// quote adds a block quote. One that nothing introduces takes the reply below it, as in an email.
func (b *builder) quote(block *markdown.Block) {
	if 4*block.Len() > 3*len(b.Text) && len(block.Children) > 2 && b.Quoted.IsZero() {
		b.Quoted = block.Span
		b.blocks(block.Children)
		return
	}
	var lines []string
	for line := range strings.Lines(block.Of(b.Text)) {
		lines = append(lines, strings.TrimPrefix(strings.TrimPrefix(strings.TrimLeft(line, " "), ">"), " "))
	}
	u := newUnit(Quote, block.Span, strings.Join(lines, ""))
	b.closeTo(listLevel)
	if b.top.Level > groupLevel && (b.top.LeadsIn || b.top.Shape == Label || b.top.open && b.top.Shape != Quote) {
		b.add(u, blockLevel)
		return
	}
	u.open = len(b.top.Children) > 0 && !strings.HasPrefix(u.Text, "[!")
	b.add(u, titleLevel)
}

// piece is some lines of a paragraph that a reader sees as one thing.
type piece struct {
	text.Span
	text string
}

func (b *builder) pieces(block *markdown.Block, enumerate bool) []piece {
	var pieces []piece
	var lines []string
	start, end := block.Start, block.Start
	flush := func(next int) {
		if len(lines) > 0 {
			pieces = append(pieces, piece{text.Span{Start: start, End: end}, strings.Join(lines, "\n")})
			start, lines = next, lines[:0]
		}
	}
	for _, span := range block.Lines {
		line := span.Of(b.Text)
		outdents := len(lines) > 0 && len(pieces) > 0 && b.Text[start-1] == ' ' && b.Text[span.Start-1] == '\n' && strings.Contains(line, ":")
		if len(lines) > 0 && (outdents || block.Kind == markdown.FrontMatter || opensUnit(strings.TrimSpace(line), lines[len(lines)-1])) {
			flush(span.Start)
		}
		from := 0
		if enumerate && !strings.HasPrefix(line, "*") && !strings.HasPrefix(line, "[") {
			for _, at := range enumeration(line) {
				lines, end = append(lines, line[from:at]), span.Start+at-1
				flush(span.Start + at)
				from = at
			}
		}
		lines, end = append(lines, line[from:]), span.End
	}
	flush(0)
	if len(pieces) == 0 {
		return []piece{{Span: block.Span}}
	}
	return pieces
}

func (b *builder) paragraph(block *markdown.Block) {
	if block.Kind == markdown.HTML && strings.HasPrefix(block.Of(b.Text), "<!--") {
		b.add(newUnit(Aside, block.Span, block.Of(b.Text)), blockLevel)
		return
	}
	for _, p := range b.pieces(block, b.floor == b.Root) {
		b.prose(p)
	}
	if block.Kind == markdown.FrontMatter {
		b.closeTo(1)
	}
}

// prose adds a piece of a paragraph, at the level that its form suggests.
func (b *builder) prose(p piece) {
	p.text = strings.TrimSpace(p.text)
	if bullet := bulletOf(p.text); bullet != "" {
		u := newUnit(Item, p.Span, p.text[len(bullet):])
		u.ID = strings.Trim(bullet, "•◦▪・().）、 \t")
		u.Ordered = u.ID != ""
		u.IsField = u.IsField && !u.Ordered
		b.beforeList()
		b.add(u, listLevel)
		return
	}
	u := newUnit(Paragraph, p.Span, p.text)
	if u.Head != "" {
		u.Shape = Titled
	}
	if u.Head != "" && strings.Trim(u.Rest, ".:： ") == "" || u.Bold && u.LeadsIn && len(u.RestWords()) < 4 {
		u.Shape = Label
	}
	b.add(u, b.levelOf(u))
}
