package draft

import (
	"iter"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// oneLine makes an answer fit to follow its question: on one line, with no
// markup left open that would run on.
func oneLine(answer string) string {
	words := make([]string, 0, 16)
	for line := range strings.Lines(answer) {
		if line = strings.TrimSpace(line); isFence(line) {
			line = "`"
		}
		words = slices.AppendSeq(words, strings.FieldsSeq(line))
	}
	return tamed(strings.Join(words, " "))
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// contained makes a suggestion fit to stand in a list item or a quote: it has
// no heading, rule or HTML block, and closes its fences. If its shape would
// still not stay within the item, it becomes one line of plain text.
func contained(proposal string) string {
	proposal = strings.TrimSpace(strings.ReplaceAll(strings.ReplaceAll(proposal, "\r\n", "\n"), "\r", "\n"))
	if isPlainLine(proposal) {
		return tamed(proposal)
	}
	// The blank line keeps "---" from reading as front matter.
	if doc, err := markdown.Parse("\n" + proposal); err == nil {
		safe, err := text.Apply(doc.Text, containing(doc))
		if safe = strings.TrimSpace(safe); err == nil && (safe == "" || fitsItem(safe)) {
			return safe
		}
	}
	return literal(proposal)
}

// isPlainLine reports whether s is one line that surely opens no block.
func isPlainLine(s string) bool {
	first, _ := utf8.DecodeRuneInString(strings.TrimPrefix(s, "**"))
	return unicode.IsLetter(first) && !strings.Contains(s, "\n")
}

// literal is s as one line that opens no block.
func literal(s string) string {
	s = oneLine(s)
	rest := strings.TrimLeft(s, "0123456789")
	if rest == "" || !strings.ContainsAny(rest[:1], "#>-+*_=~`<.)") {
		return s
	}
	return s[:len(s)-len(rest)] + `\` + rest
}

func containing(doc *markdown.Doc) []text.Edit {
	var edits []text.Edit
	for b := range markdown.Walk(doc.Blocks) {
		source := b.Of(doc.Text)
		switch b.Kind {
		case markdown.Heading:
			title := strings.ReplaceAll(oneLine(doc.Content(b)), "**", "")
			if title != "" {
				title = "**" + title + "**"
			}
			edits = append(edits, text.Edit{Span: b.Span, New: title})
		case markdown.Rule:
			edits = append(edits, text.Edit{Span: b.Span})
		case markdown.Code:
			if b.Unclosed && b.Parent == nil {
				edits = append(edits, text.Insert(len(doc.Text), "\n"+markdown.FenceOf(source)))
			}
		case markdown.HTML:
			edits = append(edits, text.Edit{Span: b.Span, New: literal(source)})
		case markdown.Paragraph, markdown.Table:
			edits = append(edits, text.Edit{Span: b.Span, New: tamed(source)})
		default:
		}
	}
	return edits
}

// fitsItem reports whether s, put in a list item, stays there and holds no heading.
func fitsItem(s string) bool {
	doc, err := markdown.Parse("- " + indent(s, "  "))
	if err != nil || len(doc.Blocks) != 1 || len(doc.Blocks[0].Children) != 1 || doc.Blocks[0].End != len(doc.Text) {
		return false
	}
	for b := range markdown.Walk(doc.Blocks) {
		if b.Kind == markdown.Heading || b.Kind == markdown.Item && len(b.Children) == 0 {
			return false
		}
	}
	return true
}

var defuser = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("{++", `{\++`, "{--", `{\--`, "{~~", `{\~~`, "{>>", `{\>>`, "{==", `{\==`, `\<!--`, `\<!--`, "<!--", `\<!--`)
})

func defused(prose string) string {
	if !strings.Contains(prose, "{") && !strings.Contains(prose, "<") {
		return prose
	}
	return defuser().Replace(prose)
}

// tamed is a paragraph that, outside its code, opens no comment or
// CriticMarkup and leaves no bold open. Control characters become escapes.
func tamed(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return unicode.IsControl(r) && text.Hidden(r) }) {
		s = text.Visible(s)
	}
	var out strings.Builder
	out.Grow(len(s))
	at, open := 0, -1 // where in out a bold has begun
	for span := range outsideCode(s) {
		out.WriteString(s[at:span.Start])
		for at = span.Start; ; at += len(bold) {
			prose, _, marked := strings.Cut(s[at:span.End], bold)
			out.WriteString(defused(prose))
			if at += len(prose); !marked {
				break
			}
			switch next := s[at+len(bold):]; {
			case open >= 0 && s[at-1] != ' ':
				open = -1
				out.WriteString(bold)
			case open < 0 && next != "" && next[0] != ' ':
				open = out.Len()
				out.WriteString(bold)
			default:
				out.WriteString(plainStars)
			}
		}
	}
	if s = out.String(); open >= 0 {
		return s[:open] + plainStars + s[open+len(bold):]
	}
	return s
}

// Stars that pair with none are kept as text, since they may be: **kwargs, src/**.
const bold, plainStars = "**", `\*\*`

// outsideCode yields the parts of a paragraph that lie around its code spans.
func outsideCode(s string) iter.Seq[text.Span] {
	return func(yield func(text.Span) bool) {
		start := 0
		for at := 0; at < len(s); {
			n := strings.IndexAny(s[at:], "`\\")
			if at += n; n < 0 {
				break
			}
			if s[at] == '\\' {
				at += 2
				continue
			}
			length := markdown.CodeSpanLen(s[at:])
			if strings.Trim(s[at:at+length], "`") != "" {
				if !yield(text.Span{Start: start, End: at}) {
					return
				}
				start = at + length
			}
			at += length
		}
		yield(text.Span{Start: start, End: len(s)})
	}
}
