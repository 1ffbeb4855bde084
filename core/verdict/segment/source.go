package segment

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// ForSplitting turns the lines that open with an HTML or XML tag into Markdown. It also lengthens each Markdown fence
// that holds fences of its own length: models write these often, and as they stand they turn the text after them into code.
func ForSplitting(s *text.Source) *text.Source {
	var edits []text.Edit
	var fence string // that is open
	at, folds, opening, depth, nests, holdsMarkdown := 0, 0, 0, 0, false, false
	for line := range strings.Lines(s.Text) {
		indent, trimmed := len(line)-len(strings.TrimLeft(line, " ")), strings.TrimSpace(line)
		info := strings.TrimLeft(trimmed, "`~")
		mark := trimmed[:len(trimmed)-len(info)]
		switch {
		case depth == 0 && strings.HasPrefix(trimmed, "<"):
			lower := strings.ToLower(line)
			folds += strings.Count(lower, "<details") - strings.Count(lower, "</details")
			edits = append(edits, tagEdits(line, at, folds)...)
		case len(mark) < len("```") || strings.Contains(info, "`"):
		case depth == 0:
			fence, opening, depth, nests, holdsMarkdown = mark, at+indent, 1, false, info == "markdown" || info == "md"
		case info == "" && strings.HasPrefix(mark, fence):
			if depth--; depth == 0 && nests {
				edits = append(edits, text.Insert(opening, fence[:1]), text.Insert(at+indent, fence[:1]))
			}
		case holdsMarkdown && mark == fence:
			depth, nests = depth+1, true
		}
		at += len(line)
	}
	return s.Rewrite(edits)
}

var (
	tagPattern       = text.Pattern(`<(/?)([a-zA-Z][a-zA-Z_]*[1-6]?)(?: [^<>]{0,200})?/?>|&#?\w{2,6};`)
	attributePattern = text.Pattern(` +[\w-]+=["']([^"']*)["']`)
)

// markup is the Markdown for an HTML tag, and for the one that closes it.
var markup = map[string][2]string{
	"b": {"**", "**"}, "strong": {"**", "**"}, "code": {"`", "`"}, "del": {"~~", "~~"}, "s": {"~~", "~~"},
	"i": {}, "em": {}, "span": {}, "a": {}, "td": {"| "}, "th": {"| "},
}

var blockTags = strings.Fields("p div br ul ol details blockquote table tbody thead section html body review")

// tagEdits turn the tags and entities of a line into Markdown, within some number of "details" elements.
func tagEdits(line string, at, folds int) (edits []text.Edit) {
	for _, m := range tagPattern().FindAllStringSubmatchIndex(line, 10_000) {
		edit := text.Edit{Span: text.Span{Start: at + m[0], End: at + m[1]}, New: html.UnescapeString(line[m[0]:m[1]])}
		if m[2] >= 0 {
			name, closes := strings.ToLower(line[m[4]:m[5]]), m[3]-m[2]
			if name == "summary" && folds > 0 {
				name = "h" + strconv.Itoa(min(6, 2+folds))
			}
			edit.New = markdownFor(name, edit.New)[closes]
		}
		edits = append(edits, edit)
	}
	return edits
}

// markdownFor is what stands for a tag if it opens an element, and if it closes one. XML's tags go by what their names mean.
func markdownFor(name, tag string) [2]string {
	if marks, isKnown := markup[name]; isKnown {
		return marks
	}
	switch said := wording.Scan(name); {
	case slices.Contains(blockTags, name):
		return [2]string{"\n\n", "\n\n"}
	case len(name) == 2 && name[0] == 'h' && name[1] <= '6':
		return [2]string{"\n\n" + strings.Repeat("#", int(name[1]-'0')) + " ", "\n\n"}
	case name == "li", name == "tr", said.Only(wording.Tag):
		return [2]string{"\n- " + attributePattern().ReplaceAllString(strings.Trim(tag[1+len(name):], "/>"), "[$1] "), "\n\n"}
	case said.Only(wording.Role | wording.Rank):
		return [2]string{"\n\n## " + strings.ReplaceAll(name, "_", " ") + "\n", "\n\n"}
	case said.Only(wording.Field | wording.Title):
		return [2]string{"**" + name + ":** "}
	}
	return [2]string{tag, tag}
}
