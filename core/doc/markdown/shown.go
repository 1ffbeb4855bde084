package markdown

import (
	"html"
	"strings"

	"redline/core/doc/text"
)

// InlineReader reads the inline text of one block. The screen and the exports
// both go through it, so they show the same characters.
type InlineReader struct {
	links   *Doc // whose definitions resolve reference links, if any
	inTable bool
	inQuote bool // the block opens a quote, so it may open an alert
}

// NewInlineReader returns the reader for a block. Either argument may be nil.
func NewInlineReader(b *Block, links *Doc) InlineReader {
	if b == nil {
		return InlineReader{links: links}
	}
	opensQuote := b.Kind == Paragraph && b.Parent != nil && b.Parent.Kind == Quote && b.Parent.Children[0] == b
	return InlineReader{links: links, inTable: b.Kind == Table, inQuote: opensQuote}
}

// LineBreak is what Shown gives for a <br>.
const LineBreak = "\n"

// Shown says what stands on a page for the text at an offset, whose style is
// given: other text, perhaps none, in place of its next n bytes. If n is 0, the
// character shows as itself.
func (r InlineReader) Shown(src string, at int, style Style) (other string, n int) {
	if style&(Markup|Target|Tag) == 0 && src[at] != '&' && src[at] != '\\' {
		return "", 0
	}
	rest := src[at:]
	switch {
	case style&Alert != 0 && rest[0] == '[':
		return alertSign(rest) + " ", 1
	case style&(Markup|Alert) == Markup && rest[0] == '!':
		return "▣ ", 1
	case style&Markup != 0, r.inTable && style&Literal == 0 && strings.HasPrefix(rest, `\|`):
		return "", 1
	case style&Reference != 0:
		return r.reference(src, at)
	case style&Target != 0 && strings.HasPrefix(rest, "]("):
		return " ", 1
	case style&Tag != 0 && breakLen(rest) > 0:
		return LineBreak, breakLen(rest)
	case rest[0] == '&' && style&(CodeSpan|Target|Tag|Literal) == 0:
		entity := rest[:strings.IndexByte(text.Clip(rest, maxEntity), ';')+1]
		if isEntity(entity) {
			return html.UnescapeString(entity), len(entity)
		}
	}
	return "", 0
}

// reference shows the target in place of the "][label]", "][]" or "]" at an offset.
func (r InlineReader) reference(src string, at int) (other string, n int) {
	label, n := "", 1
	if rest, ok := strings.CutPrefix(src[at:], "]["); ok {
		if inner, _, closed := strings.Cut(text.Clip(rest, maxLabel), "]"); closed {
			label, n = inner, len("][]")+len(inner)
		}
	}
	if label == "" {
		label = src[strings.LastIndexByte(src[:at], '[')+1 : at]
	}
	target, ok := r.links.target(label)
	if !ok || strings.Contains(src[at:at+n], "\n") {
		return "", 0
	}
	return " (" + target + ")", n
}

const maxEntity = len("&CounterClockwiseContourIntegral;")

// isEntity leaves out the likes of "&notes;", which a browser reads as "¬es;".
func isEntity(s string) bool {
	decoded := html.UnescapeString(s)
	return decoded != s && strings.Count(s, "&") == 1 && (decoded == ";" || !strings.HasSuffix(decoded, ";"))
}

func breakLen(s string) int {
	for _, tag := range [...]string{"<br>", "<br/>", "<br />"} {
		if strings.EqualFold(text.Clip(s, len(tag)), tag) {
			return len(tag)
		}
	}
	return 0
}

// HidesChange reports whether some changed text would be misread with its markup
// left out. That is so if the markup replaces other text, or acts on unchanged
// text. Striking text out is seen without its tildes. styles are those of src.
func (r InlineReader) HidesChange(src string, styles []Style, change text.Span, replaces bool) bool {
	if change.Len() <= 0 {
		return false
	}
	hidden := func(at int) bool {
		_, n := r.Shown(src, at, styles[at])
		return n > 0
	}
	actsOn := func(at, neighbour int) bool {
		return hidden(at) && src[at] != '~' && neighbour >= 0 && neighbour < len(src) && src[neighbour] > ' '
	}
	if actsOn(change.Start, change.Start-1) || actsOn(change.End-1, change.End) {
		return true
	}
	for at := change.Start; replaces && at < change.End; at++ {
		if hidden(at) {
			return true
		}
	}
	return false
}

// AlertKind is the kind of one of GitHub's alerts, in lower case: note, tip,
// important, warning or caution. It is "" for any other block.
func (d *Doc) AlertKind(quote *Block) string {
	if quote.Kind != Quote || len(quote.Children) == 0 || quote.Children[0].Kind != Paragraph {
		return ""
	}
	return alertKind(quote.Children[0].Lines[0].Of(d.Text))
}

func alertKind(s string) string {
	rest, ok := strings.CutPrefix(s, "[!")
	if !ok {
		return ""
	}
	name, _, closed := strings.Cut(text.Clip(rest, len("important]")), "]")
	name = strings.ToLower(name)
	switch name {
	case "note", "tip", "important", "warning", "caution":
		if closed && strings.EqualFold(rest[:len(name)], name) {
			return name
		}
	}
	return ""
}

func alertSign(s string) string {
	if kind := alertKind(s); kind == "warning" || kind == "caution" {
		return "▲"
	}
	return "◆"
}
