package markdown

import (
	"slices"

	"github.com/yuin/goldmark/ast"

	"redline/core/doc/text"
)

// fence is what the parse has seen of a fenced block.
type fence struct {
	lines  []text.Span
	end    int // an offset in the closing fence's line, in goldmark's input
	closed bool
}

// takeCodeLine moves a line from goldmark's node to the open fence, whose room
// serves every block in turn. Much of a design is code.
func (b *builder) takeCodeLine(node ast.Node) {
	segments := node.Lines()
	for i := range segments.Len() {
		b.open.lines = append(b.open.lines, b.span(segments.At(i)))
	}
	segments.SetSliced(0, 0)
}

// closeFence keeps the open fence until its top-level block is built.
func (b *builder) closeFence(node ast.Node) {
	done := b.open
	done.lines = slices.Concat(b.open.lines)
	b.fences[node] = done
	b.open = fence{lines: b.open.lines[:0]}
}
