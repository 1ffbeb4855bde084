package markdown

import (
	"sort"
	"strings"

	"redline/core/doc/text"
)

// Section is a heading and all that follows it, up to the next heading of its
// level or above.
type Section struct {
	// Span ends with the section's last block, subsections included.
	text.Span
	Heading *Block
	Title   string   // the heading's text, markup included
	Blocks  []*Block // what follows the heading, subsections included
	Parent  *Section
}

// Own is the blocks that come before the section's first subsection.
func (s *Section) Own() []*Block {
	for i, b := range s.Blocks {
		if b.Kind == Heading {
			return s.Blocks[:i]
		}
	}
	return s.Blocks
}

// SectionAt is the innermost section at an offset, or nil before the first heading.
func (d *Doc) SectionAt(offset int) *Section {
	n := sort.Search(len(d.Sections), func(i int) bool { return d.Sections[i].Start > offset })
	if n == 0 {
		return nil
	}
	return d.Sections[n-1]
}

func outline(doc *Doc) []*Section {
	var sections []*Section
	var open *Section
	closeDownTo := func(level, next int) {
		for ; open != nil && open.Heading.Level >= level; open = open.Parent {
			open.Blocks = open.Blocks[:len(open.Blocks)-(len(doc.Blocks)-next)]
			open.End = doc.Blocks[next-1].End
		}
	}
	for i, b := range doc.Blocks {
		if b.Kind != Heading {
			continue
		}
		closeDownTo(b.Level, i)
		title := strings.ReplaceAll(doc.Content(b), "\n", " ")
		open = &Section{Span: b.Span, Heading: b, Title: title, Blocks: doc.Blocks[i+1:], Parent: open}
		sections = append(sections, open)
	}
	closeDownTo(0, len(doc.Blocks))
	return sections
}
