package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// interrupting is what our block parsers share: each may end a paragraph, and
// none has work to do on closing.
type interrupting struct{}

func (interrupting) Close(ast.Node, gmtext.Reader, parser.Context) {}
func (interrupting) CanInterruptParagraph() bool                   { return true }
func (interrupting) CanAcceptIndentedLine() bool                   { return false }

// mathParser reads displayed math as a block of code, delimiters included, so
// that a line such as "=" or "- x" in it is no heading or list.
type mathParser struct {
	interrupting
	b   *builder
	end int // of the math that is open, in goldmark's input
}

// maxMath bounds the search for a closing delimiter.
const maxMath = 4096

func (*mathParser) Trigger() []byte { return []byte(`$\`) }

func (p *mathParser) Open(_ ast.Node, reader gmtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	var closer []byte
	line = bytes.TrimLeft(line, " \t")
	switch {
	case bytes.HasPrefix(line, []byte("$$")):
		closer = []byte("$$")
	case bytes.HasPrefix(line, []byte(`\[`)):
		closer = []byte(`\]`)
	}
	if closer == nil || bytes.Contains(line[2:], closer) {
		return nil, parser.NoChildren
	}
	source, at := reader.Source(), segment.Stop
	for next := range bytes.Lines(source[at:min(at+maxMath, len(source))]) {
		at += len(next)
		p.b.work += stepWork
		if util.IsBlank(next) {
			break
		}
		if bytes.Contains(next, closer) {
			node := ast.NewCodeBlock()
			p.end = at
			p.Continue(node, reader, nil)
			return node, parser.NoChildren
		}
	}
	return nil, parser.NoChildren
}

func (p *mathParser) Continue(node ast.Node, reader gmtext.Reader, _ parser.Context) parser.State {
	_, segment := reader.PeekLine()
	if segment.Start >= p.end {
		return parser.Close
	}
	node.Lines().Append(segment)
	reader.AdvanceToEOL()
	return parser.Continue | parser.NoChildren
}

// footnoteParser takes the indent off a footnote's further blocks, which would
// otherwise be code. goldmark's own moves footnotes to the end of the document.
type footnoteParser struct{ interrupting }

const footnoteIndent = 4

func (footnoteParser) Trigger() []byte { return []byte("[") }

func (footnoteParser) Open(parent ast.Node, reader gmtext.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, _ := reader.PeekLine()
	n := footnoteLabelLen(util.BytesToReadOnlyString(line))
	if n == 0 || parent.Kind() != ast.KindDocument || !bytes.HasPrefix(line[n:], []byte(":")) {
		return nil, parser.NoChildren
	}
	return east.NewFootnote(nil), parser.HasChildren
}

func (footnoteParser) Continue(_ ast.Node, reader gmtext.Reader, _ parser.Context) parser.State {
	line, _ := reader.PeekLine()
	if !util.IsBlank(line) {
		indent, padding := util.IndentPosition(line, reader.LineOffset(), footnoteIndent)
		if indent < 0 {
			return parser.Close
		}
		reader.AdvanceAndSetPadding(indent, padding)
	}
	return parser.Continue | parser.HasChildren
}
