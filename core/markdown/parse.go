package markdown

import (
	"errors"
	"regexp"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"redline/core/text"
)

var errTooDeep = errors.New("lists and quotes are nested past the limit of 100 levels; flatten them")

// builder turns goldmark's block tree into Blocks, adding the ends that it lacks.
type builder struct {
	src      string
	offset   int              // of goldmark's input in src, past any front matter
	fenceEnd map[ast.Node]int // an offset in each closing fence's line
	tooDeep  bool
}

func parseBlocks(src string) ([]*Block, error) {
	b := &builder{src: src, fenceEnd: map[ast.Node]int{}}
	var blocks []*Block
	if front := frontMatter(src); front != nil {
		blocks, b.offset = append(blocks, front), front.End
	}
	parsers := parser.DefaultBlockParsers()
	for i, p := range parsers {
		parsers[i].Value = watched{p.Value.(parser.BlockParser), b}
	}
	reader := gmtext.NewReader(util.StringToReadOnlyBytes(src[b.offset:]))
	root := parser.NewParser(parser.WithBlockParsers(parsers...)).Parse(reader)
	if b.tooDeep {
		return nil, errTooDeep
	}
	return b.children(blocks, root, nil), nil
}

// watched lets the builder see inside a parse, which cannot be cancelled and
// does not record closing fences.
type watched struct {
	parser.BlockParser
	b *builder
}

func (w watched) Open(parent ast.Node, reader gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	if w.b.tooDeep || depth(parent) > MaxDepth {
		w.b.tooDeep = true
		return nil, parser.NoChildren
	}
	return w.BlockParser.Open(parent, reader, pc)
}

func (w watched) Continue(node ast.Node, reader gmtext.Reader, pc parser.Context) parser.State {
	_, line := reader.Position()
	state := w.BlockParser.Continue(node, reader, pc)
	if state == parser.Close && node.Kind() == ast.KindFencedCodeBlock {
		w.b.fenceEnd[node] = line.Start
	}
	return state
}

func depth(n ast.Node) int {
	levels := 0
	for ; n != nil; n = n.Parent() {
		if n.Kind() == ast.KindListItem || n.Kind() == ast.KindBlockquote {
			levels++
		}
	}
	return levels
}

func (b *builder) children(blocks []*Block, node ast.Node, parent *Block) []*Block {
	for n := node.FirstChild(); n != nil && n.Type() == ast.TypeBlock; n = n.NextSibling() {
		block := b.block(n, parent)
		if block.Kind == Paragraph {
			blocks = appendParagraph(blocks, b.src, block)
		} else {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

func (b *builder) block(node ast.Node, parent *Block) *Block {
	block := &Block{Parent: parent, Lines: b.lines(node.Lines())}
	// A partly used tab can put goldmark's position past the block's first byte.
	block.Start = min(max(node.Pos(), 0)+b.offset, len(b.src))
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
		end, closed := b.fenceEnd[n]
		block.Kind, block.Fenced, block.Unclosed = Code, true, !closed
		if closed {
			last = end + b.offset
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
	if block.Children = b.children(nil, node, block); len(block.Children) > 0 {
		block.Start = min(block.Start, block.Children[0].Start)
		last = block.Children[len(block.Children)-1].End
	}
	block.End = max(block.Start, text.LineAt(b.src, last).End)
	return block
}

func (b *builder) lines(segments *gmtext.Segments) []text.Span {
	if segments.Len() == 0 {
		return nil
	}
	lines := make([]text.Span, segments.Len())
	for i := range lines {
		lines[i] = b.span(segments.At(i))
	}
	return lines
}

// span is a segment without its line end.
func (b *builder) span(segment gmtext.Segment) text.Span {
	start := segment.Start + b.offset
	line := b.src[start:max(start, segment.Stop+b.offset)]
	return text.Span{Start: start, End: start + len(strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r"))}
}

var frontMatterKey = regexp.MustCompile(`^[\w-]+:(\s|$)`)

// frontMatter finds a leading YAML block. A "---" that no key follows, or that
// never closes, is only a rule.
func frontMatter(src string) *Block {
	first, rest, _ := strings.Cut(src, "\n")
	if strings.TrimRight(first, " \r") != "---" || !frontMatterKey.MatchString(text.LineAt(rest, 0).Of(rest)) {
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
