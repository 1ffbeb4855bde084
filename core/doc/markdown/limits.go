package markdown

import (
	"errors"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
)

// goldmark goes over each line once for every block that is open around it, so
// a file within the other limits could still take minutes and gigabytes. Its
// work is counted instead, in bytes scanned. 16 MB of prose uses about half.
const (
	maxWork   = 150_000_000
	stepWork  = 30 // offering one line to one block
	blockWork = 150
	tagWork   = 20   // for each byte of a line that may open HTML, which goldmark matches with patterns
	tagLength = 4096 // of such a line that it is shown
)

var (
	errTooDeep = errors.New("lists and quotes are nested past the limit of 100 levels; flatten them")
	errTooMuch = errors.New("the text is past the limit on structure, with hundreds of thousands of blocks or table rows, megabytes of HTML, or very long, deep lists; split it")
)

// watched lets the builder see inside a parse, which cannot be cancelled and
// does not record closing fences. Past a limit it closes every block and opens
// none, which ends the parse.
type watched struct {
	parser.BlockParser
	b          *builder
	opensHTML  bool
	opensFence bool
}

func (w *watched) Open(parent ast.Node, reader gmtext.Reader, pc parser.Context) (ast.Node, parser.State) {
	if depth(parent) > MaxDepth {
		w.b.err = errTooDeep
	}
	if !w.b.step(reader) {
		return nil, parser.NoChildren
	}
	_, line := reader.Position()
	if w.opensHTML {
		reader = shortLines{reader}
		w.b.work += tagWork * min(line.Len(), tagLength)
	}
	node, state := w.BlockParser.Open(parent, reader, pc)
	if node != nil {
		// goldmark places the node by this, but counts the rest of a partly used tab as bytes.
		pc.SetBlockOffset(pc.BlockOffset() - line.Padding)
		w.b.work += blockWork
	}
	if state&parser.RequireParagraph != 0 {
		above := pc.LastOpenedBlock().Node
		if w.b.holdsTable(above) { // so "---" is a rule under it, not an underline
			return nil, parser.NoChildren
		}
		w.b.underlined = above
	}
	return node, state
}

// shortLines shows only the start of a very long line, such as an embedded image's.
type shortLines struct{ gmtext.Reader }

func (r shortLines) PeekLine() ([]byte, gmtext.Segment) {
	line, whole := r.Reader.PeekLine()
	return line[:min(len(line), tagLength)], whole
}

func (w *watched) Continue(node ast.Node, reader gmtext.Reader, pc parser.Context) parser.State {
	if !w.b.step(reader) {
		return parser.Close
	}
	if !w.opensFence {
		return w.BlockParser.Continue(node, reader, pc)
	}
	_, line := reader.Position()
	state := w.BlockParser.Continue(node, reader, pc)
	w.b.takeCodeLine(node)
	w.b.open.end, w.b.open.closed = line.Start, state == parser.Close
	return state
}

// Close takes each finished top-level block out of goldmark's tree, which
// leaves nothing for its inline pass and little to hold in memory.
func (w *watched) Close(node ast.Node, reader gmtext.Reader, pc parser.Context) {
	if node.Kind() != ast.KindList { // closing one only works out its spacing
		w.BlockParser.Close(node, reader, pc)
	}
	if node.Kind() == ast.KindFencedCodeBlock {
		w.b.closeFence(node)
	}
	if root := node.Parent(); root != nil && root.Kind() == ast.KindDocument && node != w.b.underlined {
		if w.b.err == nil {
			w.b.blocks = w.b.appendBlock(w.b.blocks, node, nil)
		}
		root.RemoveChild(root, node)
	}
}

// step counts one look at the reader's line, and reports whether to go on.
func (b *builder) step(reader gmtext.Reader) bool {
	if b.err != nil {
		return false
	}
	_, line := reader.Position()
	if line.Start >= b.leadEnd {
		b.leadEnd = line.Start
		for src := reader.Source()[:max(line.Start, line.Stop)]; b.leadEnd < len(src) && isLead(src[b.leadEnd]); {
			b.leadEnd++
		}
	}
	b.work += stepWork + reader.LineOffset() + 2*(b.leadEnd-line.Start)
	if b.work > maxWork {
		b.err = errTooMuch
	}
	return b.err == nil
}

// isLead reports whether a byte can be part of an indent, or of what may yet be a rule.
func isLead(c byte) bool { return c <= ' ' || c == '-' || c == '*' }

func (b *builder) holdsTable(paragraph ast.Node) bool {
	b.work += stepWork * paragraph.Lines().Len()
	return tableStart(b.src, b.lines(paragraph.Lines())) >= 0
}

func depth(n ast.Node) int {
	levels := 0
	for ; n != nil; n = n.Parent() {
		if kind := n.Kind(); kind == ast.KindListItem || kind == ast.KindBlockquote {
			levels++
		}
	}
	return levels
}
