package draft

import (
	"iter"
	"strings"
	"sync"
	"unicode"

	"redline/core/markdown"
	"redline/core/text"
)

// oneLine makes an answer fit to follow its question: on one line, with no
// markup left open that would run on.
func oneLine(answer string) string {
	var words []string
	for line := range strings.Lines(answer) {
		if line = strings.TrimSpace(line); isFence(line) {
			line = "`"
		}
		words = append(words, strings.Fields(line)...)
	}
	return tamed(strings.Join(words, " "))
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "~~~") || strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// contained makes a suggestion fit to stand in a list item or a quote: it has
// no heading, rule or HTML block, and closes its fences.
func contained(proposal string) string {
	proposal = strings.ReplaceAll(strings.ReplaceAll(proposal, "\r\n", "\n"), "\r", "\n")
	proposal = strings.TrimSpace(proposal)
	// The blank line keeps "---" from reading as front matter.
	doc, err := markdown.Parse("\n" + proposal)
	if err != nil {
		return `\` + oneLine(proposal)
	}
	var edits []text.Edit
	for b := range markdown.Walk(doc.Blocks) {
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
			if opening := strings.TrimSpace(b.Of(doc.Text)); b.Unclosed && b.Parent == nil {
				fence := opening[:len(opening)-len(strings.TrimLeft(opening, opening[:1]))]
				edits = append(edits, text.Insert(len(doc.Text), "\n"+fence))
			}
		case markdown.HTML:
			edits = append(edits, text.Edit{Span: b.Span, New: `\` + oneLine(strings.TrimPrefix(oneLine(b.Of(doc.Text)), `\`))})
		case markdown.Paragraph, markdown.Table:
			edits = append(edits, text.Edit{Span: b.Span, New: tamed(b.Of(doc.Text))})
		default:
		}
	}
	safe, err := text.Apply(doc.Text, edits)
	if err != nil {
		return `\` + oneLine(proposal)
	}
	// Behind the item's own "- ", two dashes would make a rule.
	if safe = strings.TrimSpace(safe); safe != "" && strings.Trim(text.LineAt(safe, 0).Of(safe), "-*+ \t") == "" {
		return `\` + safe
	}
	return safe
}

var defuser = sync.OnceValue(func() *strings.Replacer {
	return strings.NewReplacer("{++", `{\++`, "{--", `{\--`, "{~~", `{\~~`, "{>>", `{\>>`, "{==", `{\==`, `\<!--`, `\<!--`, "<!--", `\<!--`)
})

// tamed is a paragraph that, outside its code, opens no comment or
// CriticMarkup and leaves no bold open. Control characters become escapes.
func tamed(s string) string {
	if strings.ContainsFunc(s, func(r rune) bool { return unicode.IsControl(r) && text.Hidden(r) }) {
		s = text.Visible(s)
	}
	var out strings.Builder
	at, bolds, lastBold := 0, 0, 0
	for span := range outsideCode(s) {
		out.WriteString(s[at:span.Start])
		prose := defuser().Replace(span.Of(s))
		if n := strings.Count(prose, "**"); n > 0 {
			bolds, lastBold = bolds+n, out.Len()+strings.LastIndex(prose, "**")
		}
		out.WriteString(prose)
		at = span.End
	}
	if s = out.String(); bolds%2 == 0 {
		return s
	}
	// In "2 ** 8" or "src/**/x" the stars are text; next to a word's edge they are a stray marker.
	before, after := s[:lastBold], s[lastBold+2:]
	if strings.HasSuffix(before, "/") || strings.HasPrefix(after, "/") || before != "" && after != "" && (before[len(before)-1] == ' ') == (after[0] == ' ') {
		return before + `\*\*` + after
	}
	return strings.TrimSpace(before + after)
}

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
