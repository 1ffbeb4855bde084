package draft

import (
	"sort"
	"strconv"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/words"
)

// InsertAt gives the edits that add some Markdown after the line or block at an
// offset: rows join a table, items or a sentence join a list, and anything else
// becomes a block of its own after the whole table, list, quote or fence.
func InsertAt(doc *markdown.Doc, offset int, added string) []text.Edit {
	return newFile(doc, Options{}).insertAt(min(max(offset, 0), len(doc.Text)), added)
}

func (p *file) insertAt(offset int, added string) []text.Edit {
	added = wholeBlocks(added)
	if added == "" {
		return nil
	}
	src := p.doc.Text
	line := text.LineAt(src, offset)
	leaf := p.leafAt(line.End)
	if leaf == nil {
		return []text.Edit{p.insert(0, added)}
	}
	if rows := p.rowsFor(leaf, added); rows != "" {
		end := min(max(line.End, leaf.Lines[1].End), leaf.End)
		return p.continueAfter(end, p.prefixAt(leaf.Start), rows)
	}
	top, item := leaf, (*markdown.Block)(nil)
	for ; top.Parent != nil; top = top.Parent {
		if item == nil && top.Kind == markdown.Item {
			item = top
		}
	}
	if item != nil && line.Start <= item.End {
		if items := p.itemsFor(item, added); items != "" {
			return p.continueAfter(item.End, p.prefixAt(item.Start), items)
		}
	}
	n := sort.Search(len(p.doc.Blocks), func(i int) bool { return p.doc.Blocks[i].Start > top.Start })
	at := p.after(p.doc.Blocks[:n])
	if at > 0 {
		added = "\n" + added
	}
	return []text.Edit{p.insert(at, added)}
}

// add plans the reviewer's own text at the place that they cite. A cited
// section takes it at its end.
func (p *file) add(place text.Span, added string) []text.Edit {
	if place.IsZero() || place.End > len(p.doc.Text) || p.index().Holds(added) {
		return nil
	}
	if table := p.tableFor(place, added); table != nil {
		return p.insertAt(table.End, added)
	}
	if isRow(added) && !isTable(added) {
		return nil
	}
	if section := p.doc.SectionAt(place.Start); section != nil && section.Heading.Contains(place) {
		blocks := p.ownBlocks(section)
		last := blocks[len(blocks)-1]
		if last.Kind == markdown.List {
			return p.insertAt(last.Children[len(last.Children)-1].Start, added)
		}
		return p.insertAt(last.End, added)
	}
	return p.insertAt(max(place.Start, place.End-1), added)
}

// tableFor is the table that some rows are for: the one at a place, or the only
// one of their width under a heading.
func (p *file) tableFor(place text.Span, rows string) *markdown.Block {
	if place.IsZero() || !isRow(rows) {
		return nil
	}
	blocks := []*markdown.Block{p.leafAt(place.End)}
	if section := p.doc.SectionAt(place.Start); section != nil && section.Heading.Contains(place) {
		blocks = section.Blocks
	}
	var found *markdown.Block
	for _, b := range blocks {
		if b == nil || p.rowsFor(b, rows) == "" || cellCount(text.FirstLine(rows)) != len(p.doc.Cells(b.Lines[0])) {
			continue
		}
		if found != nil {
			return nil
		}
		found = b
	}
	return found
}

// leafAt is the innermost block at an offset, or the last before it. It is nil before the first.
func (p *file) leafAt(offset int) (leaf *markdown.Block) {
	for blocks := p.doc.Blocks; len(blocks) > 0; blocks = leaf.Children {
		n := sort.Search(len(blocks), func(i int) bool { return blocks[i].Start > offset })
		if n == 0 && leaf == nil {
			return nil
		}
		leaf = blocks[max(n-1, 0)]
	}
	return leaf
}

// prefixAt is what a further line needs before it to stay in the quotes and
// items that are open at an offset.
func (p *file) prefixAt(offset int) string {
	before := p.doc.Text[text.LineAt(p.doc.Text, offset).Start:offset]
	return strings.Map(func(r rune) rune {
		if r == '>' || r == '\t' {
			return r
		}
		return ' '
	}, before)
}

// continueAfter adds lines straight after the one that holds an offset.
func (p *file) continueAfter(offset int, prefix, lines string) []text.Edit {
	added := text.WithLineEnd(indent("\n"+lines, prefix), p.eol)
	return clearOfEnd(p.doc.Text, []text.Edit{text.Insert(text.LineAt(p.doc.Text, offset).End, added)})
}

// wholeBlocks trims some Markdown, and closes a fence or escapes a comment that
// would swallow the rest of the draft.
func wholeBlocks(s string) string {
	s = strings.TrimSpace(text.WithLineEnd(s, "\n"))
	doc, err := markdown.Parse("\n" + s) // the blank line keeps "---" from reading as front matter
	if err != nil || s == "" {
		return literal(s)
	}
	if len(doc.Blocks) == 0 {
		return s
	}
	switch last := doc.Blocks[len(doc.Blocks)-1]; {
	case last.Unclosed:
		return s + "\n" + markdown.FenceOf(last.Of(doc.Text))
	case swallows(doc.Text, last):
		return strings.TrimSpace(doc.Text[:last.Start] + literal(last.Of(doc.Text)))
	}
	return s
}

func isRow(s string) bool { return strings.HasPrefix(s, "|") }

// isTable reports whether some rows open with a header and its line of dashes.
func isTable(rows string) bool {
	_, rest, more := strings.Cut(rows, "\n")
	return more && strings.Trim(text.FirstLine(rest), "|-: ") == ""
}

func cellCount(row string) int {
	return len((&markdown.Doc{Text: row}).Cells(text.Span{End: len(row)}))
}

// rowsFor is the rows that s would add to a block, without a copy of its
// header. It is empty unless the block is a table and s is rows for it.
func (p *file) rowsFor(table *markdown.Block, s string) string {
	if table.Kind != markdown.Table {
		return ""
	}
	rows := strings.Split(s, "\n")
	if isTable(s) {
		if words.Key(rows[0]) != words.Key(table.Lines[0].Of(p.doc.Text)) {
			return ""
		}
		rows = rows[2:]
	}
	for i := range rows {
		rows[i] = strings.TrimSpace(rows[i])
		// Cells past the header's would not be shown.
		if !isRow(rows[i]) || cellCount(rows[i]) > len(p.doc.Cells(table.Lines[0])) {
			return ""
		}
	}
	return strings.Join(rows, "\n")
}

var itemMarker = text.Pattern(`^(?:[-*+]|(\d{1,9})([.)]))[ \t]*`)

// itemsFor is s as the items that follow one of a list, with that list's
// markers. It is empty unless s is a list or one paragraph.
func (p *file) itemsFor(item *markdown.Block, s string) string {
	doc, err := markdown.Parse("\n" + s)
	own := itemMarker().FindStringSubmatch(strings.TrimSpace(item.Of(p.doc.Text)))
	if err != nil || own == nil || len(doc.Blocks) != 1 || doc.Blocks[0].Kind != markdown.List && doc.Blocks[0].Kind != markdown.Paragraph {
		return ""
	}
	sources := []string{s}
	if list := doc.Blocks[0]; list.Kind == markdown.List {
		sources = nil
		for _, child := range list.Children {
			source := strings.TrimSpace(child.Of(doc.Text))
			width := len(itemMarker().FindString(source))
			sources = append(sources, strings.ReplaceAll(source[width:], "\n"+strings.Repeat(" ", width), "\n"))
		}
	}
	number, _ := strconv.Atoi(own[1]) // 0 for a bullet
	for i, source := range sources {
		marker := own[0][:1] + " "
		if item.Ordered {
			marker = strconv.Itoa(number+i+1) + own[2] + " "
		}
		sources[i] = marker + indent(source, strings.Repeat(" ", len(marker)))
	}
	return strings.Join(sources, "\n")
}
