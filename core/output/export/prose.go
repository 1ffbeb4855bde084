package export

import (
	"bufio"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmhtml "github.com/yuin/goldmark/renderer/html"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"redline/core/doc/text"
)

// budget is the work that goldmark has done for one page, cards included. It
// takes a while for each sign of markup, and up to as many steps as a block's
// signs times its length. Past either limit, blocks are shown as they are written.
type budget struct{ signs, steps int }

const (
	fewSigns = 40 // in a block that costs no more than its length
	maxSigns = 500_000
	maxSteps = 1 << 27
)

func (b *budget) affords(signs, length int) bool {
	if b.signs+signs > maxSigns || signs > fewSigns && signs > (maxSteps-b.steps)/length {
		return false
	}
	if b.signs += signs; signs > fewSigns {
		b.steps += signs * length
	}
	return true
}

// inlineParser knows no raw HTML and no autolinks, so those stay text.
var inlineParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 0),
			util.Prioritized(parser.NewLinkParser(), 0),
			util.Prioritized(parser.NewEmphasisParser(), 0),
			util.Prioritized(extension.NewStrikethroughParser(), 0),
		))
})

// prose writes the lines of one paragraph, heading or cell.
func (s *sheet) prose(lines []text.Span) {
	p := paragraph{sheet: s, lines: lines}
	var joined []byte
	for _, line := range lines {
		p.starts = append(p.starts, len(joined))
		joined = append(append(joined, line.Of(s.src)...), '\n')
	}
	p.joined = string(joined)
	switch signs := countSigns(joined); {
	case signs == 0:
		p.show(len(joined), unescape)
	case !s.affords(signs, len(joined)):
		p.show(len(joined), escape)
	default:
		p.nodes(inlineParser().Parse(gmtext.NewReader(joined)), unescape)
		p.skip(len(joined))
	}
}

func countSigns(s []byte) (n int) {
	for _, c := range s {
		if strings.IndexByte("*_~`[", c) >= 0 {
			n++
		}
	}
	return n
}

// paragraph walks a block's lines, joined without the prefixes of its lists and quotes.
type paragraph struct {
	*sheet
	joined string
	lines  []text.Span
	starts []int // of each line in joined
	at     int   // how much of joined is behind us
}

func (p *paragraph) nodes(parent ast.Node, show func(string) string) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			p.skip(n.Segment.Start)
			p.show(n.Segment.Stop, show)
		case *ast.CodeSpan:
			p.element(n, "<code>", "</code>", escape)
		case *ast.Emphasis:
			tag := [...]string{1: "em", 2: "strong"}[n.Level]
			p.element(n, "<"+tag+">", "</"+tag+">", show)
		case *extast.Strikethrough:
			p.element(n, "<s>", "</s>", show)
		case *ast.Link:
			p.element(n, `<span class="link">`, "</span>", show)
		case *ast.Image:
			p.element(n, `<span class="image">`, "</span>", show)
		default:
			p.nodes(n, show)
		}
	}
}

func (p *paragraph) element(node ast.Node, open, end string, show func(string) string) {
	p.skip(node.Pos())
	p.put(open)
	p.nodes(node, show)
	p.put(end)
}

// skip passes over the markup before an offset. Whatever else is there, such
// as the target of a link or an image, is shown.
func (p *paragraph) skip(to int) {
	const markup = "*_~`[]!\\ \t\r"
	for p.at < to {
		gap, _, ends := strings.Cut(p.joined[p.at:to], "\n")
		end := p.at + len(gap)
		if shown := strings.Trim(gap, markup); shown != "" {
			p.at = end - len(strings.TrimLeft(gap, markup))
			p.put(`<span class="target">`)
			p.show(p.at+len(shown), escape)
			p.put("</span>")
		}
		if p.at = end; ends {
			p.show(end+1, escape)
		}
	}
}

// show writes the text up to an offset. A line end stays one, as drafts mostly mean it to.
func (p *paragraph) show(to int, show func(string) string) {
	for p.at < to {
		for len(p.starts) > 1 && p.starts[1] <= p.at {
			p.starts, p.lines = p.starts[1:], p.lines[1:]
		}
		line, shift := p.lines[0], p.lines[0].Start-p.starts[0]
		p.write(text.Span{Start: p.at + shift, End: min(to+shift, line.End)}, show)
		if p.at = min(to, line.End-shift+1); p.at+shift > line.End && len(p.lines) > 1 {
			p.flush(line.End)
			p.put("\n")
		}
	}
}

// unescape is escape for prose, where a backslash or an entity stands for a character.
func unescape(s string) string {
	if !strings.ContainsAny(s, `\&`) {
		return escape(s)
	}
	var out strings.Builder
	buffer := bufio.NewWriterSize(&out, len(s))
	gmhtml.DefaultWriter.Write(buffer, []byte(s))
	_ = buffer.Flush() // a Builder takes everything
	return text.Visible(out.String())
}
