package verdict

import (
	"slices"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// section is a heading, or a line that stands in for one, and what follows it.
type section struct {
	title
	marks           marks
	name            string
	level           int
	round           int
	start           int               // of its heading
	blocks          []*markdown.Block // before the first subsection
	body            text.Span         // subsections included
	parent          *section
	children        []*section
	numbersFindings bool // a numbered subsection is marked as a finding, so its like are too
	isTop           bool // the review itself, rather than a part of it
}

// The levels of lines that stand in for headings.
const (
	groupLine = 7 + iota
	otherLine
)

// outline nests the page's blocks under their headings.
func (p page) outline() *section {
	root := &section{isTop: true}
	open, lastRound := root, 0
	var all []*section
	for _, b := range p.doc.Blocks {
		s := p.opening(b)
		if s != nil {
			for open.level >= s.level {
				open = open.parent
			}
			s.parent, s.body = open, text.At(b.End)
			open.children = append(open.children, s)
			open.numbersFindings = open.numbersFindings || s.marks.id != "" && s.marks.isFinding() && s.unknown > 1
			all, open, lastRound = append(all, s), s, max(lastRound, s.round)
		} else {
			open.blocks = append(open.blocks, b)
		}
		for outer := open; outer != nil && b.Kind != markdown.Rule; outer = outer.parent {
			outer.body.End = b.End
		}
	}
	for i, s := range all {
		switch {
		case s.round > 0 && s.round < lastRound:
			s.title = title{role: earlier}
		case s.round > 0 && s.role == neutral, i == 0 && p.isReviewTitle(s):
			s.title, s.marks, s.isTop = title{}, marks{}, true
		}
	}
	return root
}

// isReviewTitle reports whether the first heading names the review. Its words
// then come from the draft's title, and say nothing of what follows.
func (p page) isReviewTitle(s *section) bool {
	if s.role != neutral && s.unknown == 0 {
		return s.level == 1 && s.severity == "" && slices.ContainsFunc(s.children, (*section).namesAKind)
	}
	if s.marks.id != "" {
		return false
	}
	alone := len(s.parent.children) == 1 && s.level < groupLine && (len(s.children) > 0 || !s.marks.isFinding())
	return alone || s.level == 1 || strings.Contains(strings.ToLower(s.name), "review")
}

// opening is the section that a block opens, if it opens one.
func (p page) opening(b *markdown.Block) *section {
	s := &section{level: b.Level, start: b.Start}
	switch {
	case b.Kind == markdown.Heading:
		s.name = strings.TrimSpace(p.doc.Content(b))
	case b.Kind == markdown.Paragraph && len(b.Lines) == 1:
		name, ok := titleLine(p.doc.Content(b))
		if !ok {
			return nil
		}
		s.name, s.level = name, otherLine
	default:
		return nil
	}
	s.title, s.marks, s.round = readTitle(s.name), readMarks(s.name), roundOf(s.name)
	if _, count := cutAside(s.name); s.level == otherLine && (s.role != neutral && (s.unknown <= 1 || isNumber(count)) && !s.marks.named || s.round > 0) {
		s.level = groupLine
	}
	return s
}

// lead is the text of a paragraph, or of the paragraph that opens an item.
func (p page) lead(b *markdown.Block) string {
	if b.Kind == markdown.Item && len(b.Children) > 0 {
		b = b.Children[0]
	}
	if b.Kind != markdown.Paragraph {
		return ""
	}
	return p.doc.Content(b)
}

// source is the Markdown of a run of blocks, freed of what holds them.
func (p page) source(blocks []*markdown.Block) string {
	if len(blocks) == 0 {
		return ""
	}
	return dedent(p.doc.Text[blocks[0].Start:blocks[len(blocks)-1].End])
}

// allBlocks is a section's blocks and those of its subsections.
func (s *section) allBlocks() []*markdown.Block {
	blocks := slices.Clip(s.blocks)
	for _, child := range s.children {
		blocks = append(blocks, child.allBlocks()...)
	}
	return blocks
}

// namesAKind reports whether a title is no more than a name such as "Strengths".
func (s *section) namesAKind() bool {
	return s.role > summary && s.unknown == 0 && fieldOf(s.name) == unlabelled
}
