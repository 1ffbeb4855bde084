package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	east "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	gmtext "github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"redline/core/doc/text"
)

// Style is what inline markup makes of one byte.
type Style uint16

// The styles. Markup is never a letter or a digit. Shown says what a page makes of each.
const (
	Markup Style = 1 << iota
	Strong
	Emphasis
	Struck
	CodeSpan
	Label     // the text of a link or an image
	Target    // from the "]" of a link to its ")"
	Tag       // raw HTML
	Literal   // escaped, or a part of math, a path or an address
	Reference // the "]" that ends the text of a reference link
	Alert     // the "[!NOTE]" that opens a quote
)

// isSign is the characters that goldmark may read as inline markup.
var isSign = [256]bool{'*': true, '_': true, '~': true, '`': true, '[': true, ']': true, '<': true, '\\': true}

// maxSigns bounds one call to goldmark, whose time is quadratic in them.
// Markup that straddles two calls shows as it was typed.
const maxSigns = 400

// Budget bounds the parsing of a whole document's inline markup. Its zero value is a full budget.
type Budget struct{ spent int }

// A parse costs about as much as parseCost signs, and more for each pair of
// signs. maxSpent is about a second's worth, which prose does not reach.
const (
	parseCost    = 8
	pairsPerSign = 64
	maxSpent     = 3_000_000
)

func (b *Budget) affords(signs int) bool {
	b.spent += parseCost + signs + signs*signs/pairsPerSign
	return b.spent <= maxSpent
}

// Styles returns the style of each byte of a paragraph, heading or cell.
func (r InlineReader) Styles(src string) []Style { return r.StylesWithin(src, &Budget{}) }

// StylesWithin is Styles for one of many texts. Once their budget is spent, emphasis and links show as typed.
func (r InlineReader) StylesWithin(src string, budget *Budget) []Style {
	styles := make([]Style, len(src))
	masked := mask(src, styles)
	if kind := alertKind(src); r.inQuote && kind != "" {
		end := len("[!]") + len(kind)
		masked = strings.Repeat(".", end) + masked[end:]
		for i := range end {
			styles[i] = Alert | Literal | Strong
		}
		for _, i := range []int{0, 1, end - 1} {
			styles[i] |= Markup
		}
	}
	r.parse(masked, styles, budget)
	return styles
}

// parse adds the styles that goldmark finds in a masked text.
func (r InlineReader) parse(src string, styles []Style, budget *Budget) {
	for start := 0; start < len(src); {
		end, count := start, 0
		for ; end < len(src) && count < maxSigns; end++ {
			if isSign[src[end]] {
				count++
			}
		}
		if count == 0 || !budget.affords(count) {
			return
		}
		r.parseStretch(src[start:end], styles[start:end])
		start = end
	}
}

// styler collects the styles of one parse. Every byte starts as plain text, so
// whatever goldmark leaves out of its tree is still shown.
type styler struct {
	src    string
	styles []Style
	spans  map[ast.Node]text.Span
}

var stylerKey = parser.NewContextKey()

var inlineParser = sync.OnceValue(func() parser.Parser {
	parsers := append(parser.DefaultInlineParsers(), util.Prioritized(extension.NewStrikethroughParser(), 500))
	for i, p := range parsers {
		parsers[i].Value = spanned{p.Value.(parser.InlineParser)}
	}
	return parser.NewParser(
		parser.WithBlockParsers(util.Prioritized(parser.NewParagraphParser(), 0)),
		parser.WithInlineParsers(parsers...))
})

func (r InlineReader) parseStretch(src string, styles []Style) {
	s := &styler{src: src, styles: styles, spans: map[ast.Node]text.Span{}}
	context := linked{parser.NewContext(), r.links}
	context.Set(stylerKey, s)
	root := inlineParser().Parse(gmtext.NewReader([]byte(strings.ReplaceAll(src, "\n", " "))), parser.WithContext(context))
	s.walk(root, 0)
}

// spanned notes the bytes that each inline parser takes, which goldmark does not.
type spanned struct{ parser.InlineParser }

func (p spanned) Parse(parent ast.Node, reader gmtext.Reader, pc parser.Context) ast.Node {
	line, from := reader.PeekLine()
	if line[0] == '~' && (len(line) == 1 || line[1] != '~') {
		return nil // far more often "about" or a home folder than markup
	}
	node := p.InlineParser.Parse(parent, reader, pc)
	if node == nil {
		return nil
	}
	s := pc.Get(stylerKey).(*styler)
	_, to := reader.Position()
	span := text.Span{Start: from.Start, End: min(to.Start, from.Stop)}
	if line[0] == ']' || line[0] == '<' || line[0] == '`' {
		s.spans[node] = span
	} else {
		s.set(span, Markup) // an opener or a delimiter, unless it ends up as text
	}
	return node
}

func (p spanned) CloseBlock(parent ast.Node, reader gmtext.Reader, pc parser.Context) {
	if closer, ok := p.InlineParser.(parser.CloseBlocker); ok {
		closer.CloseBlock(parent, reader, pc)
	}
}

func (s *styler) set(span text.Span, style Style) {
	for i := span.Start; i < span.End; i++ {
		s.styles[i] = style
	}
}

func (s *styler) walk(parent ast.Node, style Style) {
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch n := node.(type) {
		case *ast.Text:
			s.text(text.Span{Start: n.Segment.Start, End: n.Segment.Stop}, style)
		case *ast.Emphasis:
			s.emphasis(n, style)
		case *east.Strikethrough:
			s.walk(n, style|Struck)
		case *ast.CodeSpan:
			span := s.spans[n]
			ticks := span.Len() - len(strings.TrimLeft(span.Of(s.src), "`"))
			s.set(span, style|CodeSpan|Markup)
			s.set(text.Span{Start: span.Start + ticks, End: span.End - ticks}, style|CodeSpan)
		case *ast.Link, *ast.Image:
			span := s.spans[n]
			s.walk(n, style|Label)
			s.set(span, style|Target)
			if !strings.HasPrefix(span.Of(s.src), "](") {
				s.styles[span.Start] |= Reference
			}
		case *ast.AutoLink:
			span := s.spans[n]
			s.set(span, style|Markup)
			s.set(text.Span{Start: span.Start + 1, End: span.End - 1}, style|Label|Literal)
		case *ast.RawHTML:
			s.set(s.spans[n], style|Tag)
		default:
			s.walk(n, style)
		}
	}
}

func (s *styler) emphasis(n *ast.Emphasis, style Style) {
	word, ok := n.FirstChild().(*ast.Text)
	switch {
	case n.Level == 1:
		s.walk(n, style|Emphasis)
	case ok && n.ChildCount() == 1 && s.isDunder(word.Segment):
		s.set(text.Span{Start: word.Segment.Start - 2, End: word.Segment.Stop + 2}, style)
	default:
		s.walk(n, style|Strong)
	}
}

// isDunder spots names such as __init__, whose underscores are not meant as bold.
func (s *styler) isDunder(word gmtext.Segment) bool {
	return strings.HasSuffix(s.src[:word.Start], "__") && strings.HasPrefix(s.src[word.Stop:], "__") &&
		strings.Trim(s.src[word.Start:word.Stop], "abcdefghijklmnopqrstuvwxyz_") == ""
}

func (s *styler) text(span text.Span, style Style) {
	for i := span.Start; i < span.End; i++ {
		if s.styles[i]&(Literal|CodeSpan) != 0 {
			s.styles[i] |= style
			continue
		}
		s.styles[i] = style
		if s.src[i] == '\\' && i+1 < len(s.src) && (util.IsPunct(s.src[i+1]) || s.src[i+1] == '\n') {
			s.styles[i], s.styles[i+1] = style|Markup, style|Literal
		}
	}
}
