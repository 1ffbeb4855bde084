package verdict

import (
	"strings"

	"redline/core/markdown"
	"redline/core/text"
)

// tidy rewrites what a reader sees as separate blocks but Markdown does not: a
// title or a tagged line with no blank line before it, "•" bullets, and the
// HTML of folded sections. Most reviews need none of it, and are parsed once.
func tidy(doc *markdown.Doc) (*markdown.Doc, error) {
	var edits []text.Edit
	for b := range markdown.Walk(doc.Blocks) {
		switch b.Kind {
		case markdown.HTML:
			if html := b.Of(doc.Text); b.Parent == nil && strings.Contains(html, "details>") || strings.HasPrefix(html, "<summary>") {
				edits = append(edits, text.Edit{Span: b.Span, New: unfold(html)})
			}
		case markdown.Paragraph:
			edits = separate(edits, doc.Text, b)
		}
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

// unfold turns the summary of a <details> element into a bold line.
func unfold(html string) string {
	for _, tag := range []string{"details", "details open", "blockquote", "b", "strong"} {
		html = strings.ReplaceAll(strings.ReplaceAll(html, "<"+tag+">", ""), "</"+tag+">", "")
	}
	return strings.ReplaceAll(strings.ReplaceAll(html, "<summary>", "\n**"), "</summary>", "**\n\n")
}

// separate appends the edits that break up a paragraph.
func separate(edits []text.Edit, src string, paragraph *markdown.Block) []text.Edit {
	afterTitle := false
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
		if i > 0 && (isTitle || afterTitle || startsBlock(line, paragraph.Parent != nil)) {
			edits = append(edits, text.Insert(span.Start, "\n"))
		}
		afterTitle = isTitle
	}
	return edits
}

func startsBlock(line string, inList bool) bool {
	if label, _, _ := cutLabel(line); inList && subjectOf(label) == verdictWord {
		return true
	}
	m := readMarks(line)
	return opensFinding(line, m) && opensWithField(line) == unlabelled || m.id != "" && strings.HasPrefix(line, m.id+". ")
}

// titleLine reads a line that stands in for a heading: one that is all bold, or
// plain and nothing but the name of a section.
func titleLine(line string) (string, bool) {
	line = strings.TrimSpace(line)
	name, rest, bold := cutBold(line)
	if after, aside := cutAside(rest); bold && strings.Trim(after, ":： ") == "" {
		name = line[:len(line)-len(trimEmoji(line))] + strings.TrimRight(name, ":：")
		if aside != "" {
			name += " (" + aside + ")"
		}
		label, value, _ := cutLabel(name)
		isField := fieldOf(name) != unlabelled && readTitle(name).role != issues && subjectOf(name) != verdictWord
		isValue := value != "" && (subjectOf(label) != noSubject || fieldOf(label) > remedyField || isNumber(value))
		return name, !isField && !isValue && !isRuling(name) && !isFiller(name)
	}
	name = strings.TrimRight(line, ":：")
	if main, _ := cutAside(name); len(name) > 60 || strings.ContainsAny(main, ":：.,[") || isRuling(name) || isFiller(name) {
		return "", false
	}
	t := readTitle(name)
	known := t.unknown == 0 || t.unknown <= 2 && name != line && t.role.holdsPoints()
	return name, t.role != neutral && known && (fieldOf(name) == unlabelled || strings.HasSuffix(strings.ToLower(name), "s") || name == line)
}
