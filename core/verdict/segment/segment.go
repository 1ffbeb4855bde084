package segment

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Split divides Markdown into units. It fails only past one of Markdown's limits.
func Split(src string) (*Tree, error) {
	doc, err := markdown.Parse(src)
	if err != nil {
		return nil, err
	}
	b := builder{doc: doc, Tree: &Tree{Text: src, Root: &Unit{Shape: Root, Index: -1}}}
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
	doc      *markdown.Doc
	top      *Unit // the latest unit that can take children
	floor    *Unit // the item being read, which nothing inside it can close
	adopting int   // the level of a heading that takes the numbered ones of its own level
	verdicts int   // lines labelled as one, so far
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
	for _, block := range blocks {
		switch block.Kind {
		case markdown.Heading:
			b.heading(block)
		case markdown.Paragraph, markdown.FrontMatter, markdown.HTML:
			b.paragraph(block)
		case markdown.List:
			b.beforeList()
			for _, item := range block.Children {
				b.item(item)
			}
		case markdown.Table:
			b.table(block)
		case markdown.Code:
			u := newUnit(Code, block.Span, b.doc.Content(block))
			u.Info, u.Rest = strings.ToLower(block.Info), b.doc.Content(block)
			b.add(u, listLevel)
		case markdown.Quote:
			b.quote(block)
		default:
			b.add(newUnit(Aside, block.Span, ""), groupLevel)
			b.closeTo(groupLevel)
		}
	}
}

func (b *builder) heading(block *markdown.Block) {
	u := newUnit(Heading, block.Span, b.doc.Content(block))
	if b.doc.Sections != nil && b.doc.Sections[0].Start == block.Start && u.namesTheReview(block.Level) {
		u.IsTitle, u.IsGroup, u.Name = true, false, nil
	}
	b.add(u, b.levelOfHeading(u, block.Level))
}

func (b *builder) item(block *markdown.Block) {
	inner, lines := block.Children, []piece{{Span: text.Span{End: block.Start + 1}}}
	if len(inner) > 0 && inner[0].Kind == markdown.Paragraph {
		lines, inner = b.pieces(inner[0]), inner[1:]
	}
	u := newUnit(Item, text.Span{Start: block.Start, End: lines[0].End}, lines[0].text)
	written := block.Of(b.Text)
	u.number(written[:len(written)-len(strings.TrimLeft(written, "0123456789"))])
	b.add(u, listLevel)
	outer := b.floor
	b.floor = u
	indents := false
	for _, p := range lines[1:] {
		// Markdown runs a line at the margin into the item above, but to a reader a label there starts something new.
		atMargin := b.Text[p.Start-1] == '\n' && p.text[0] != ' '
		if atMargin && b.floor == u && (indents || newUnit(Paragraph, p.Span, p.text).opensSection()) {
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
	b.beforeList()
	b.add(newUnit(Quote, block.Span, strings.Join(lines, "")), listLevel)
}

func (b *builder) table(block *markdown.Block) {
	header := newUnit(Header, text.Span{Start: block.Start, End: block.Lines[1].End}, block.Lines[0].Of(b.Text))
	for _, cell := range b.doc.Cells(block.Lines[0]) {
		header.Cells = append(header.Cells, FieldOf(strings.Trim(cell.Of(b.Text), "* "), ""))
	}
	b.beforeList()
	b.add(header, listLevel)
	for _, line := range block.Lines[2:] {
		row := newUnit(Row, line, line.Of(b.Text))
		row.Cells = slices.Clone(header.Cells)
		for i, cell := range b.doc.Cells(line) {
			if i == len(row.Cells) {
				row.Cells = append(row.Cells, Field{})
			}
			row.Cells[i].Value = strings.ReplaceAll(cell.Of(b.Text), `\|`, "|")
		}
		row.describeRow()
		b.add(row, rowLevel)
	}
}

func (b *builder) paragraph(block *markdown.Block) {
	if block.Kind == markdown.HTML && strings.HasPrefix(block.Of(b.Text), "<!--") {
		b.add(newUnit(Aside, block.Span, block.Of(b.Text)), listLevel)
		return
	}
	for _, p := range b.pieces(block) {
		b.prose(p)
	}
}

// prose adds a piece of a paragraph, at the level that its form suggests.
func (b *builder) prose(p piece) {
	p.text = strings.TrimSpace(p.text)
	if bullet := bulletOf(p.text); bullet != "" {
		u := newUnit(Item, p.Span, p.text[len(bullet):])
		u.number(strings.Trim(bullet, "•◦▪・().）、 \t"))
		b.beforeList()
		b.add(u, listLevel)
		return
	}
	u := newUnit(Paragraph, p.Span, p.text)
	b.add(u, b.levelOf(u))
}
