package draft

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

const (
	suggestionsHeading = "## Reviewer Suggestions"
	noteLead           = "**Reviewer suggestion:**"
)

func isSuggestions(s *markdown.Section) bool { return titleEnds(s, "reviewer suggestions") }

func isReviewLog(s *markdown.Section) bool { return titleEnds(s, "review log") }

// titleEnds reports whether a title is these words, after at most a number or an appendix's name.
func titleEnds(s *markdown.Section, ending string) bool {
	if !text.ContainsFold(s.Title, "review") {
		return false
	}
	title, _, _ := strings.Cut(s.Title, " (")
	lead, ok := strings.CutSuffix(words.Key(title), ending)
	return ok && (strings.HasPrefix(lead, "appendix ") || strings.Trim(lead, "0123456789 ") == "")
}

func isNote(doc *markdown.Doc, b *markdown.Block) bool {
	return b.Kind == markdown.Quote && strings.HasPrefix(strings.TrimLeft(b.Of(doc.Text), "> "), noteLead)
}

// reviewText is the parts of a draft that hold reviewers' words, in order.
func reviewText(doc *markdown.Doc) []text.Span {
	var spans []text.Span
	sections := doc.Sections // one for each heading
	for _, b := range doc.Blocks {
		var s *markdown.Section
		if b.Kind == markdown.Heading {
			s, sections = sections[0], sections[1:]
		}
		switch n := len(spans); {
		case n > 0 && b.Start < spans[n-1].End:
		case isNote(doc, b):
			spans = append(spans, b.Span)
		case s != nil && (isSuggestions(s) || isReviewLog(s)):
			spans = append(spans, s.Span)
		}
	}
	return spans
}

// suggestionKey is the same for a suggestion however it is indented, wrapped or marked.
func suggestionKey(s string) string {
	if key := words.Key(s); key != "" {
		return key
	}
	return strings.Join(strings.Fields(strings.ReplaceAll(s, ">", "")), "")
}

// readSuggested collects the suggestions that the draft holds already, in either form.
func (p *file) readSuggested() map[string]bool {
	src := p.doc.Text
	found := map[string]bool{}
	listed, sections := false, p.doc.Sections
	for _, b := range p.doc.Blocks {
		switch {
		case b.Kind == markdown.Heading:
			s := sections[0]
			sections = sections[1:]
			listed = isSuggestions(s) || s.Parent != nil && isSuggestions(s.Parent)
		case isNote(p.doc, b):
			_, note, _ := strings.Cut(b.Of(src), noteLead)
			found[suggestionKey(note)] = true
		case listed && b.Kind == markdown.List:
			for _, item := range b.Children {
				if len(item.Children) > 0 {
					found[suggestionKey(src[item.Children[0].Start:item.End])] = true
				}
			}
		}
	}
	return found
}

// holds reports whether the draft has a suggestion already.
func (p *file) holds(body string) bool {
	return body != "" && len(p.suggested()) > 0 && p.suggested()[suggestionKey(body)]
}

func (p *file) suggest(place text.Span, body string) []text.Edit {
	if body == "" {
		return nil
	}
	if p.options.Inline && !place.IsZero() {
		return []text.Edit{p.insert(p.sectionEnd(p.doc.SectionAt(place.Start)), "\n"+note(body))}
	}
	list := p.list()
	return append(slices.Clone(list.opening), p.insert(list.at, list.marker+indent(body, "  ")))
}

func note(body string) string {
	separator := " "
	if doc, err := markdown.Parse(body); err != nil || len(doc.Blocks) == 0 || doc.Blocks[0].Kind != markdown.Paragraph {
		separator = "\n\n"
	}
	return "> " + indent(noteLead+separator+body, "> ")
}

// indent prefixes every line but the first.
func indent(s, prefix string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines[1:] {
		if lines[i+1] = prefix + line; line == "" {
			lines[i+1] = strings.TrimSpace(prefix)
		}
	}
	return strings.Join(lines, "\n")
}

// insert adds whole lines at the start of a line or at the end of the text,
// with a blank one after them if text follows at once.
func (p *file) insert(at int, lines string) text.Edit {
	src := p.doc.Text
	switch rest := strings.TrimLeft(src[at:], " \t\r"); {
	case at > 0 && src[at-1] != '\n':
		lines = "\n" + lines
	case rest != "" && rest[0] != '\n' && !strings.HasSuffix("\n"+lines, "\n"):
		lines += "\n\n"
	default:
		lines += "\n"
	}
	return text.Insert(at, text.WithLineEnd(lines, p.eol))
}

// suggestionList is where items are added, and the edit that opens the list if there is none.
type suggestionList struct {
	at      int
	marker  string
	opening []text.Edit
}

func (p *file) findList() suggestionList {
	sections, blocks := p.doc.Sections, p.doc.Blocks
	opening := "\n" + suggestionsHeading + "\n"
	if i := slices.IndexFunc(sections, isSuggestions); i >= 0 {
		blocks, opening = p.ownBlocks(sections[i]), ""
		if last := blocks[len(blocks)-1]; last.Kind == markdown.List && !last.Ordered {
			marker := strings.TrimSpace(last.Of(p.doc.Text))[:1]
			return suggestionList{at: p.after(blocks), marker: marker + " "}
		}
	} else if i := slices.IndexFunc(sections, isReviewLog); i >= 0 {
		blocks = blocks[:slices.Index(blocks, sections[i].Heading)]
	}
	at := p.after(blocks)
	if at == 0 {
		opening = strings.TrimPrefix(opening, "\n")
	}
	return suggestionList{at: at, marker: "- ", opening: []text.Edit{p.insert(at, opening)}}
}

// sectionEnd is where a note goes in a section; nil is the text before the first heading.
func (p *file) sectionEnd(s *markdown.Section) int {
	if _, known := p.ends[s]; !known {
		p.ends[s] = p.after(p.ownBlocks(s))
	}
	return p.ends[s]
}

// ownBlocks is a section's heading and the blocks before its first subsection, less a closing rule.
func (p *file) ownBlocks(s *markdown.Section) []*markdown.Block {
	var blocks []*markdown.Block
	if s == nil {
		blocks = (&markdown.Section{Blocks: p.doc.Blocks}).Own()
	} else {
		blocks = append([]*markdown.Block{s.Heading}, s.Own()...)
	}
	for len(blocks) > 0 && blocks[len(blocks)-1].Kind == markdown.Rule {
		blocks = blocks[:len(blocks)-1]
	}
	return blocks
}

// after is the start of the line that follows the blocks. A fence or comment
// that never closes would swallow what is added, so that goes before it.
func (p *file) after(blocks []*markdown.Block) int {
	src := p.doc.Text
	if n := len(blocks); n > 0 && swallows(src, blocks[n-1]) {
		blocks = blocks[:n-1]
	}
	if len(blocks) == 0 {
		return 0
	}
	last := blocks[len(blocks)-1]
	at := last.End
	for line := range strings.Lines(src[at:]) {
		// A quote's span leaves out its closing lines that hold only a mark.
		if at > last.End && (last.Kind != markdown.Quote || !strings.Contains(line, ">") || strings.Trim(line, "> \t\r\n") != "") {
			break
		}
		at += len(line)
	}
	return at
}

func swallows(src string, b *markdown.Block) bool {
	if b.Kind != markdown.HTML {
		return b.Unclosed
	}
	doc, err := markdown.Parse(b.Of(src) + "\n\nmore")
	return err == nil && len(doc.Blocks) == 1
}
