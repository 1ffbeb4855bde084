package export

import (
	"fmt"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// document writes all of the sheet's text.
func (s *sheet) document() error {
	doc, err := markdown.Parse(s.src)
	if err != nil {
		return err
	}
	s.links = doc
	s.blocks(doc, doc.Blocks)
	s.margin(len(s.src))
	if len(s.inline) > 0 {
		s.put(`<div class="gone">`)
		s.flush(len(s.src))
		s.put("</div>")
	}
	return nil
}

func (s *sheet) blocks(doc *markdown.Doc, blocks []*markdown.Block) {
	for _, b := range blocks {
		if b.Kind != markdown.List && b.Kind != markdown.Item {
			s.between(b.Start, `<div class="gone">`, "</div>")
		}
		s.block(doc, b)
		s.put("\n")
	}
}

func (s *sheet) block(doc *markdown.Doc, b *markdown.Block) {
	switch b.Kind {
	case markdown.Paragraph:
		s.leaf(b, "p")
	case markdown.Heading:
		s.leaf(b, "h"+strconv.Itoa(b.Level))
	case markdown.Rule:
		s.put("<hr", s.changedClass(b.Span), ">")
	case markdown.Table:
		s.table(doc, b)
	case markdown.Quote:
		if alert := doc.AlertKind(b); alert != "" {
			s.put(`<blockquote class="alert alert-`, alert, `">`)
		} else {
			s.put("<blockquote>")
		}
		s.blocks(doc, b.Children)
		s.put("</blockquote>")
	case markdown.List:
		s.put("<ul>")
		s.blocks(doc, b.Children)
		s.put("</ul>")
	case markdown.Item:
		s.item(doc, b)
	default:
		if !s.diagram(b) {
			s.source(b)
		}
	}
}

func (s *sheet) leaf(b *markdown.Block, tag string) {
	s.margin(b.End)
	s.put("<", tag, s.changedClass(b.Span), ">")
	s.prose(b, s.checkbox(b))
	s.flush(b.End)
	s.put("</", tag, ">")
}

// checkbox draws the box that opens a task, and gives the lines that follow it.
func (s *sheet) checkbox(b *markdown.Block) []text.Span {
	if !s.opensTask(b) {
		return b.Lines
	}
	box := b.Lines[0].Start
	tags := inkTags[s.inks[box+1]]
	if s.src[box+1] == ' ' {
		s.put(`<span class="box" role="img" aria-label="open"></span>`)
	} else {
		s.put(`<span class="box" role="img" aria-label="done">`, tags[0], "✓", tags[1], "</span>")
	}
	rest := text.Span{Start: box + len("[x]"), End: b.Lines[0].End}.Trim(s.src)
	return append([]text.Span{rest}, b.Lines[1:]...)
}

func (s *sheet) opensTask(b *markdown.Block) bool {
	if b.Kind != markdown.Paragraph || b.Parent == nil || b.Parent.Kind != markdown.Item || b.Parent.Children[0] != b {
		return false
	}
	line := b.Lines[0].Of(s.src)
	return strings.HasPrefix(line, "[ ] ") || strings.HasPrefix(line, "[x] ") || strings.HasPrefix(line, "[X] ")
}

// item shows the number that the draft gives it, since findings cite that one.
func (s *sheet) item(doc *markdown.Doc, b *markdown.Block) {
	s.between(b.Start, `<li class="gone">`, "</li>")
	marker := "•"
	if b.Ordered {
		if fields := strings.Fields(text.Clip(b.Of(s.src), 16)); len(fields) > 0 {
			marker = fields[0]
		}
	} else if len(b.Children) > 0 && s.opensTask(b.Children[0]) {
		marker = ""
	}
	s.put(`<li data-marker="`, escape(marker), `">`)
	s.blocks(doc, b.Children)
	s.put("</li>")
}

// source shows code, raw HTML and front matter as they are written.
func (s *sheet) source(b *markdown.Block) {
	class := "code"
	if b.Kind != markdown.Code {
		class = "code raw"
	}
	s.put(`<div class="`, class, `">`)
	if b.Fenced {
		fence := text.Span{Start: b.Start, End: text.LineAt(s.src, b.Start).End}
		if info := strings.TrimLeft(fence.Of(s.src), "`~ \t"); info != "" {
			s.line(text.Span{Start: fence.End - len(info), End: fence.End}, "small")
		}
	}
	for _, line := range b.Lines {
		s.between(line.Start, `<div class="gone">`, "</div>")
		s.line(line, "code")
	}
	if b.Fenced && !b.Unclosed {
		s.between(text.LineAt(s.src, b.End).Start, `<div class="gone">`, "</div>")
	}
	s.put("</div>")
}

func (s *sheet) line(span text.Span, tag string) {
	s.margin(span.End)
	s.put("<", tag, ">")
	s.write(span, escape)
	s.flush(span.End)
	s.put("</", tag, ">")
}

// table puts each card in the last cell of its row, from where it floats out
// into the margin. That stretches the row, and the table has to start below
// earlier cards; so cards that are all near its top go before it instead.
func (s *sheet) table(doc *markdown.Doc, b *markdown.Block) {
	const nearTop = 5 // lines, with the header and its rule
	cards := s.cards
	if due := cards.upTo(b.End); len(due) > 0 && due[len(due)-1].at > b.Lines[min(nearTop, len(b.Lines)-1)].End {
		s.margin(b.Start - 1)
		s.put(`<table class="noted">`)
	} else {
		s.margin(b.End)
		s.put("<table>")
	}
	delimiters := doc.Cells(b.Lines[1])
	wide := `<tr><td class="gone" colspan="` + strconv.Itoa(len(delimiters)) + `">`
	s.put("<thead>")
	s.row(b, b.Lines[0], doc.Cells(b.Lines[0]), delimiters, "th")
	s.put("</thead>")
	for _, line := range b.Lines[2:] {
		s.between(line.Start, wide, "</td></tr>")
		s.row(b, line, doc.Cells(line), delimiters, "td")
	}
	s.put("</table>")
}

func (s *sheet) row(table *markdown.Block, line text.Span, cells, delimiters []text.Span, tag string) {
	s.put("<tr>")
	for i, cell := range cells {
		var delimiter string
		if i < len(delimiters) {
			delimiter = delimiters[i].Of(s.src)
		}
		s.put("<", tag, cellClass(cell.Of(s.src), delimiter), ">")
		end := cell.End
		if i == len(cells)-1 {
			end = line.End
			s.margin(end)
		}
		s.prose(table, []text.Span{cell})
		s.flush(end)
		s.put("</", tag, ">")
	}
	if missing := len(delimiters) - len(cells); missing > 0 {
		fmt.Fprintf(s, `<td colspan="%d"></td>`, missing)
	}
	s.put("</tr>\n")
}

// cellClass aligns a cell, and lets a long word break rather than push the table into the margin.
func cellClass(content, delimiter string) string {
	const longWord = 14
	var classes []string
	if left, ok := strings.CutSuffix(delimiter, ":"); ok && strings.HasPrefix(left, ":") {
		classes = append(classes, "centre")
	} else if ok {
		classes = append(classes, "right")
	}
	for word := range strings.FieldsSeq(content) {
		if len(word) > longWord {
			classes = append(classes, "long")
			break
		}
	}
	if classes == nil {
		return ""
	}
	return ` class="` + strings.Join(classes, " ") + `"`
}
