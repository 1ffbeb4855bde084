package segment

import (
	"html"
	"sort"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/wording"
)

// Source is a text made from another, which knows where each of its bytes came from.
type Source struct {
	Text   string
	shifts []shift
	from   *Source
}

// shift says that the bytes added at an offset took the place of a span, and that those after them followed it.
type shift struct {
	at, added int
	was       text.Span
}

// Rewrite applies edits, which are in order and do not overlap.
func (s *Source) Rewrite(edits []text.Edit) *Source {
	if len(edits) == 0 {
		return s
	}
	next := &Source{from: s, shifts: make([]shift, 1, 1+len(edits))}
	var out strings.Builder
	end := 0
	for _, e := range edits {
		out.WriteString(s.Text[end:e.Start])
		added := out.Len()
		out.WriteString(e.New)
		next.shifts, end = append(next.shifts, shift{added, len(e.New), e.Span}), e.End
	}
	next.Text = out.String() + s.Text[end:]
	return next
}

// Slice is a part of the text.
func (s *Source) Slice(span text.Span) *Source {
	return &Source{Text: span.Of(s.Text), shifts: []shift{{was: text.At(span.Start)}}, from: s}
}

// Origin is the offset in the first text of all that an offset in this one came from.
func (s *Source) Origin(offset int) int {
	for ; s.from != nil; s = s.from {
		last := s.shifts[sort.Search(len(s.shifts), func(i int) bool { return s.shifts[i].at > offset })-1]
		if offset < last.at+last.added {
			offset = last.was.Start
		} else {
			offset += last.was.End - last.at - last.added
		}
	}
	return offset
}

// Plain drops what a review picks up on its way here: a byte-order mark, Windows
// line ends, the colours of a terminal, and NULs, with which a draft would no longer be text.
func (s *Source) Plain() *Source {
	var edits []text.Edit
	for at := 0; at < len(s.Text); at++ {
		length := 0
		switch rest := s.Text[at:]; {
		case rest[0] == 0, rest[0] == '\r' && strings.HasPrefix(rest, "\r\n"):
			length = 1
		case at == 0 && strings.HasPrefix(rest, "\ufeff"):
			length = len("\ufeff")
		case rest[0] == 0x1b && strings.HasPrefix(rest, "\x1b["):
			if after := strings.TrimLeft(rest[2:], "0123456789;:"); strings.HasPrefix(after, "m") {
				length = len(rest) - len(after) + 1
			}
		}
		if length == 0 {
			continue
		}
		if last := len(edits) - 1; last >= 0 && edits[last].End == at {
			edits[last].End += length
		} else {
			edits = append(edits, text.Edit{Span: text.Span{Start: at, End: at + length}})
		}
		at += length - 1
	}
	return s.Rewrite(edits)
}

var tagPattern = text.Pattern(`<(/?)([a-zA-Z][a-zA-Z_]*[1-6]?)(?: [^<>]{0,200})?/?>|&#?\w{2,6};`)

var attributePattern = text.Pattern(` +[\w-]+=["']([^"']*)["']`)

// withoutTags turns the lines that open with an HTML or XML tag into Markdown.
func (s *Source) withoutTags() *Source {
	var edits []text.Edit
	at, depth, fenced := 0, 0, false
	for line := range strings.Lines(s.Text) {
		opening := strings.TrimLeft(line, " ")
		fenced = fenced != strings.HasPrefix(opening, "```")
		if !fenced && strings.HasPrefix(opening, "<") {
			for _, m := range tagPattern().FindAllStringSubmatchIndex(line, 10_000) {
				edit := text.Edit{Span: text.Span{Start: at + m[0], End: at + m[1]}, New: html.UnescapeString(line[m[0]:m[1]])}
				if m[2] >= 0 {
					name, closes := strings.ToLower(line[m[4]:m[5]]), m[3] > m[2]
					if name == "details" && closes {
						depth = max(0, depth-1)
					} else if name == "details" {
						depth++
					}
					edit.New = markdownFor(name, closes, depth, edit.New)
				}
				edits = append(edits, edit)
			}
		}
		at += len(line)
	}
	return s.Rewrite(edits)
}

// markdownFor is what stands for a tag, within some depth of "details" elements.
func markdownFor(name string, closes bool, depth int, tag string) string {
	switch name {
	case "b", "strong":
		return "**"
	case "code":
		return "`"
	case "i", "em", "span", "a":
		return ""
	case "td", "th":
		if closes {
			return ""
		}
		return "| "
	case "del", "s":
		return "~~"
	case "p", "div", "br", "ul", "ol", "details", "blockquote", "table", "tbody", "thead", "section", "html", "body", "review":
		return "\n\n"
	}
	isHeading := len(name) == 2 && name[0] == 'h' && '1' <= name[1] && name[1] <= '6'
	isSection := isHeading || name == "summary" || wording.Scan(name).Only(wording.Role|wording.Rank)
	isItem := name == "li" || name == "tr" || wording.Scan(name).Only(wording.Tag)
	isField := wording.Scan(name).Only(wording.Field|wording.Title) && !isSection && !isItem
	switch {
	case isField && closes:
		return ""
	case isField:
		return "**" + name + ":** "
	case !isSection && !isItem:
		return tag
	case closes:
		return "\n\n"
	case isItem:
		return "\n- " + attributePattern().ReplaceAllString(strings.Trim(tag[1+len(name):], "/>"), "[$1] ")
	case isHeading:
		return "\n\n" + strings.Repeat("#", int(name[1]-'0')) + " "
	case name == "summary" && depth > 0:
		return "\n\n" + strings.Repeat("#", min(6, 2+depth)) + " "
	}
	return "\n\n## " + strings.ReplaceAll(name, "_", " ") + "\n"
}

// withNestedFences lengthens each Markdown fence that holds fences of its own length.
// Models write these often, and as they stand they turn the text after them into code.
func (s *Source) withNestedFences() *Source {
	var edits []text.Edit
	at, opening, depth, nests, holdsMarkdown := 0, 0, 0, false, false
	for line := range strings.Lines(s.Text) {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		info, isFence := strings.CutPrefix(strings.TrimSpace(line), "```")
		switch {
		case !isFence || strings.Contains(info, "`"):
		case depth == 0:
			opening, depth, nests, holdsMarkdown = at+indent, 1, false, info == "markdown" || info == "md"
		case info == "":
			depth--
			if depth == 0 && nests {
				edits = append(edits, text.Insert(opening, "`"), text.Insert(at+indent, "`"))
			}
		case holdsMarkdown:
			depth, nests = depth+1, true
		}
		at += len(line)
	}
	return s.Rewrite(edits)
}

// ForSplitting is the text with its tags and fences as Markdown needs them.
func (s *Source) ForSplitting() *Source { return s.withNestedFences().withoutTags() }
