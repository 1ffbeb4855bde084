package markdown

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"redline/core/doc/text"
)

// builder turns goldmark's block tree into Blocks, adding the ends that it lacks.
type builder struct {
	src        string
	offset     int // of goldmark's input in src, past any front matter
	open       fence
	fences     map[ast.Node]fence // that are closed, and not yet built
	underlined ast.Node           // the paragraph that is about to become a heading
	blocks     []*Block
	tables     []*Block
	work       int
	leadEnd    int // of the indent that was last measured, in goldmark's input
	err        error

	spareBlocks   []Block
	spareLines    []text.Span
	spareChildren []*Block
}

// watchedParser is goldmark's parser with the builder that it reports to.
type watchedParser struct {
	parser.Parser
	b *builder
}

// Setting a parser up takes longer than parsing a finding does.
var idleParsers = sync.Pool{New: func() any {
	b := &builder{}
	parsers := append(parser.DefaultBlockParsers(), util.Prioritized(&mathParser{b: b}, 950), util.Prioritized(footnoteParser{}, 950))
	for i, p := range parsers {
		inner := p.Value.(parser.BlockParser)
		parsers[i].Value = &watched{BlockParser: inner, b: b, opensHTML: string(inner.Trigger()) == "<", opensFence: slices.Contains(inner.Trigger(), '`')}
	}
	return &watchedParser{parser.NewParser(parser.WithBlockParsers(parsers...)), b}
}}

func parseBlocks(src string) (blocks, tables []*Block, err error) {
	p := idleParsers.Get().(*watchedParser)
	b := p.b
	b.src, b.fences = src, map[ast.Node]fence{}
	if front := frontMatter(src); front != nil {
		b.blocks, b.offset = []*Block{front}, front.End
	}
	// goldmark takes a CR for text in places, such as after an empty item's marker.
	input := strings.ReplaceAll(src[b.offset:], "\r\n", " \n")
	p.Parse(gmtext.NewReader(util.StringToReadOnlyBytes(input)))
	blocks, tables, err = b.blocks, b.tables, b.err
	*b = builder{}
	idleParsers.Put(p)
	return blocks, tables, err
}

func (b *builder) appendBlock(blocks []*Block, node ast.Node, parent *Block) []*Block {
	if node.Kind() == east.KindFootnote { // its blocks stand on their own, where they were written
		for n := node.FirstChild(); n != nil; n = n.NextSibling() {
			blocks = b.appendBlock(blocks, n, parent)
		}
		return blocks
	}
	block := b.block(node, parent)
	if block.Kind != Paragraph {
		return append(blocks, block)
	}
	blocks = appendParagraph(blocks, b.src, block)
	if last := blocks[len(blocks)-1]; last.Kind == Table {
		b.tables = append(b.tables, last)
	}
	return blocks
}

func (b *builder) block(node ast.Node, parent *Block) *Block {
	block := &carve(&b.spareBlocks, 1, b.batch())[0]
	block.Parent, block.Lines = parent, b.lines(node.Lines())
	var fenced fence
	if node.Kind() == ast.KindFencedCodeBlock {
		fenced = b.fences[node]
		block.Lines = fenced.lines
		delete(b.fences, node)
	}
	block.Start = node.Pos() + b.offset
	last := block.Start // an offset in the block's last line
	if n := len(block.Lines); n > 0 {
		block.Start, last = min(block.Start, block.Lines[0].Start), block.Lines[n-1].End
	}
	switch n := node.(type) {
	case *ast.Heading:
		block.Kind, block.Level = Heading, n.Level
		if len(block.Lines) > 0 && block.Start == block.Lines[0].Start {
			last += strings.IndexByte(b.src[last:], '\n') + 1 // the underline
		}
	case *ast.FencedCodeBlock:
		block.Kind, block.Fenced, block.Unclosed = Code, true, !fenced.closed
		if fenced.closed {
			last = fenced.end + b.offset
		}
		if n.Info != nil {
			block.Info = b.span(n.Info.Segment).Of(b.src)
		}
	case *ast.CodeBlock:
		block.Kind = Code
	case *ast.HTMLBlock:
		block.Kind = HTML
		if n.HasClosure() {
			block.Lines = append(block.Lines, b.span(n.ClosureLine))
			last = block.Lines[len(block.Lines)-1].End
		}
	case *ast.ThematicBreak:
		block.Kind = Rule
	case *ast.List:
		block.Kind, block.Ordered = List, n.IsOrdered()
	case *ast.ListItem:
		block.Kind, block.Ordered = Item, parent.Ordered
	case *ast.Blockquote:
		block.Kind = Quote
	}
	if node.HasChildren() {
		block.Children = carve(&b.spareChildren, node.ChildCount(), b.batch())[:0]
	}
	for n := node.FirstChild(); n != nil; n = n.NextSibling() {
		block.Children = b.appendBlock(block.Children, n, block)
	}
	if n := len(block.Children); n > 0 {
		block.Start, block.End = min(block.Start, block.Children[0].Start), block.Children[n-1].End
	} else {
		block.End = max(block.Start, last+text.LineAt(b.src[last:], 0).End)
	}
	return block
}

func (b *builder) lines(segments *gmtext.Segments) []text.Span {
	if segments.Len() == 0 {
		return nil
	}
	lines := carve(&b.spareLines, segments.Len(), b.batch())
	for i := range lines {
		lines[i] = b.span(segments.At(i))
	}
	return lines
}

// batch is how many blocks or lines to allocate at once; a short text needs few.
func (b *builder) batch() int { return min(len(b.src)/256, 128) }

// carve takes n values from a stock that is allocated in batches, since a draft has very many small blocks.
func carve[T any](spare *[]T, n, batch int) []T {
	if n >= batch {
		return make([]T, n)
	}
	if n > len(*spare) {
		*spare = make([]T, batch)
	}
	taken := (*spare)[:n:n]
	*spare = (*spare)[n:]
	return taken
}

// span is a segment without its line end.
func (b *builder) span(segment gmtext.Segment) text.Span {
	start := segment.Start + b.offset
	if start > 0 && strings.HasPrefix(b.src[start-1:], "\r\n") {
		start--
	}
	line := b.src[start:max(start, segment.Stop+b.offset)]
	return text.Span{Start: start, End: start + len(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))}
}

// frontMatter finds a leading YAML block. A "---" that no key follows, or that
// never closes, is only a rule.
func frontMatter(src string) *Block {
	if !strings.HasPrefix(src, "---") {
		return nil
	}
	first, rest, _ := strings.Cut(src, "\n")
	if strings.TrimRight(first, " \r") != "---" || !startsWithKey(rest) {
		return nil
	}
	block := &Block{Kind: FrontMatter}
	at := len(first) + 1
	for whole := range strings.Lines(rest) {
		line := text.LineAt(src, at)
		if closing := strings.TrimRight(whole, " \r\n"); closing == "---" || closing == "..." {
			block.End = line.End
			return block
		}
		block.Lines = append(block.Lines, line)
		at += len(whole)
	}
	return nil
}

func startsWithKey(s string) bool {
	rest := strings.TrimLeftFunc(s, func(r rune) bool { return r == '_' || r == '-' || unicode.IsLetter(r) || unicode.IsDigit(r) })
	return len(rest) < len(s) && len(rest) > 1 && rest[0] == ':' && rest[1] <= ' '
}
