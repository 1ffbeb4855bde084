package verdict

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

// maxTags bounds the HTML that is unfolded, with room for every finding to be folded.
const maxTags = 10 * finding.Max

// tidy rewrites what a reader sees as separate blocks but Markdown does not: a
// title or a tagged line with no blank line before it, "•" bullets, and the
// HTML of folded sections. Most reviews need none of it, and are parsed once.
func tidy(doc *markdown.Doc) (*markdown.Doc, error) {
	var edits []text.Edit
	var previous *markdown.Block
	tags := 0
	for b := range markdown.Walk(doc.Blocks) {
		source := b.Of(doc.Text)
		switch {
		case b.Parent == nil && strings.HasPrefix(source, "<") && !strings.HasPrefix(source, "<!"):
			if tags += strings.Count(source, "<"); tags <= maxTags {
				edits = append(edits, text.Edit{Span: b.Span, New: unfold(source)})
			}
		case b.Kind != markdown.Paragraph:
		case previous != nil && previous.Kind == markdown.Paragraph && b.Parent == nil && strings.HasPrefix(source, "**") && isBareTag(previous.Of(doc.Text)):
			edits = append(edits, text.Edit{Span: text.Span{Start: previous.End, End: b.Start}, New: " "})
		default:
			edits = separate(edits, doc.Text, b)
		}
		previous = b
	}
	if len(edits) == 0 {
		return doc, nil
	}
	src, err := text.Apply(doc.Text, edits)
	if err != nil {
		return nil, err
	}
	return markdown.Parse(src)
}

// unfold turns the summary of a <details> element, and a tag such as <verdict>,
// into a bold line. Tags that only wrap are dropped, and others stay as text.
func unfold(html string) string {
	var b strings.Builder
	pieces := strings.Split(html, "<")
	b.WriteString(pieces[0])
	folded := !strings.Contains(html, "<summary>\n") // which would be the review's summary
	for _, piece := range pieces[1:] {
		tag, rest, closed := strings.Cut(piece, ">")
		name, closing := strings.CutPrefix(strings.ToLower(tag), "/")
		switch t := readTitle(name); {
		case !closed || t.unknown > 0 && !wrappingTags.whole(words(name)) || len(name) < 2 && name != "b":
			b.WriteString("<" + piece)
		case name == "summary" && folded && closing:
			b.WriteString("**\n\n" + rest)
		case name == "summary" && folded:
			b.WriteString("\n**" + rest)
		case t.role == neutral:
			b.WriteString(rest)
		case closing:
			b.WriteString("\n" + rest)
		default:
			b.WriteString("\n**" + name + "**\n\n" + rest)
		}
	}
	return b.String()
}

var wrappingTags = set(`details, details open, blockquote, b, strong`)

// isBareTag reports whether a line only places or rates the finding whose title follows.
func isBareTag(line string) bool {
	if _, after, ok := strings.Cut(line, "`:"); ok && line[0] == '`' {
		line = after
	}
	_, rest := marks{}.with(words(text.Clip(line, 80)))
	return len(rest) == 0 && strings.HasSuffix(strings.TrimSpace(line), "_")
}

// separate appends the edits that break up a paragraph.
func separate(edits []text.Edit, src string, paragraph *markdown.Block) []text.Edit {
	for i, span := range paragraph.Lines {
		line := span.Of(src)
		if span.Start > 0 && src[span.Start-1] != '\n' {
			continue
		}
		if strings.HasPrefix(line, "• ") {
			edits = append(edits, text.Edit{Span: text.Span{Start: span.Start, End: span.Start + len("•")}, New: "-"})
			continue
		}
		if len(paragraph.Lines) == 1 {
			break
		}
		_, isTitle := titleLine(line)
		isField := opensWithField(line) != unlabelled && opensWithField(paragraph.Of(src)) != unlabelled && !isTag(paragraph.Of(src))
		if i > 0 && (isTitle || !isField && startsBlock(line, paragraph.Parent != nil)) {
			edits = append(edits, text.Insert(span.Start, "\n"))
		}
		if isTitle {
			edits = append(edits, text.Insert(span.End, "\n"))
		}
	}
	return edits
}

func startsBlock(line string, inList bool) bool {
	if label, _, _ := cutLabel(line); inList && subjectOf(label) == verdictWord {
		return true
	}
	number, _, isItem := strings.Cut(line, ". ")
	return isTag(line) || isItem && len(number) <= 2 && isNumber(number)
}

// titleLine reads a line that stands in for a heading: one that is all bold, or
// plain and nothing but the name of a section.
func titleLine(line string) (string, bool) {
	line = strings.TrimSpace(line)
	decides := func(name string) bool { return !strings.HasSuffix(strings.TrimRight(line, "*"), ":") && isRuling(name) }
	name, rest, bold := cutBold(line)
	if after, aside := cutAside(rest); bold && strings.Trim(after, ":： ") == "" {
		name = line[:len(line)-len(trimEmoji(line))] + strings.TrimRight(name, ":：")
		if aside != "" {
			name += " (" + aside + ")"
		}
		label, value, _ := cutLabel(name)
		isField := fieldOf(name) != unlabelled && readTitle(name).role != issues && subjectOf(name) != verdictWord
		isValue := value != "" && (subjectOf(label) != noSubject || fieldOf(label) > remedyField || isNumber(value))
		return name, !isField && !isValue && !decides(name) && !isFiller(name)
	}
	line = strings.Trim(line, "*_")
	name = strings.TrimRight(line, ":：")
	if main, _ := cutAside(name); len(name) > 60 || strings.ContainsAny(main, ":：.,[") || decides(name) || isFiller(name) {
		return "", false
	}
	t := readTitle(name)
	known := t.unknown == 0 || t.unknown <= 2 && name != line && t.role.holdsPoints()
	return name, t.role != neutral && known && (fieldOf(name) == unlabelled || strings.HasSuffix(strings.ToLower(name), "s") || name == line)
}
