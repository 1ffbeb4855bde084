// Package markdown parses a document into blocks and sections whose byte spans
// point into the untouched source. Inline markup is left for whoever shows a
// block, so that opening a large draft costs one pass over its lines.
package markdown

import (
	"fmt"
	"iter"
	"strings"
	"sync"

	"redline/core/doc/text"
)

// Limits past which a document is refused.
const (
	MaxDepth = 100
	MaxCells = 100_000
	maxRows  = 150_000 // in all tables together
)

// Kind is what a block is.
type Kind uint8

// The kinds of block. List, Item and Quote hold other blocks; the rest hold lines.
const (
	Paragraph Kind = iota
	Heading
	Code
	HTML
	Rule
	Table
	FrontMatter
	List
	Item
	Quote
)

// Block is one element of a document.
type Block struct {
	// Span runs from the block's first marker to the end of its last line,
	// without the line end. It takes in fences and underlines.
	text.Span
	// Lines is the content, without line ends, markers or the prefixes of
	// enclosing blocks. A table's lines are its header, delimiter and rows.
	Lines    []text.Span
	Children []*Block
	Parent   *Block

	Level    int // of a heading
	Kind     Kind
	Ordered  bool   // for a list and its items
	Fenced   bool   // for code
	Unclosed bool   // for a fence that runs to the end of its container
	Info     string // what follows an opening fence
}

// Doc is a parsed document.
type Doc struct {
	Name     string // of its file, if it came from ParseFile
	Text     string
	Lines    text.Lines
	Blocks   []*Block   // the top level
	Sections []*Section // one for each top-level heading, in order

	targets func() map[string]string // of reference links, found on first use
}

// Parse reads a document, or says which limit it is past.
func Parse(src string) (*Doc, error) {
	doc := &Doc{Text: src, Lines: text.IndexLines(src)}
	if doc.Lines.Count() > text.MaxLines {
		return nil, errTooMuch
	}
	blocks, tables, err := parseBlocks(src)
	if err != nil {
		return nil, err
	}
	doc.Blocks = blocks
	rows := 0
	for _, b := range tables {
		if tooManyCells(src, b) {
			return nil, fmt.Errorf("the table at line %d is over the limit of 100,000 cells; split it", doc.Lines.Number(b.Start))
		}
		rows += len(b.Lines)
		if rows > maxRows {
			return nil, errTooMuch
		}
	}
	doc.Sections = outline(doc)
	doc.targets = sync.OnceValue(func() map[string]string { return definitions(doc) })
	return doc, nil
}

// ParseFile is Parse with the file's name in its error.
func ParseFile(file text.File) (*Doc, error) {
	doc, err := Parse(file.Text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	doc.Name = file.Name
	return doc, nil
}

// Walk yields the blocks and all that they hold, in the order of the text.
func Walk(blocks []*Block) iter.Seq[*Block] {
	return func(yield func(*Block) bool) { walk(blocks, yield) }
}

func walk(blocks []*Block, yield func(*Block) bool) bool {
	for _, b := range blocks {
		if !yield(b) || !walk(b.Children, yield) {
			return false
		}
	}
	return true
}

// Content is a block's own lines, joined by "\n".
func (d *Doc) Content(b *Block) string {
	if len(b.Lines) == 1 {
		return b.Lines[0].Of(d.Text)
	}
	lines := make([]string, len(b.Lines))
	for i, line := range b.Lines {
		lines[i] = line.Of(d.Text)
	}
	return strings.Join(lines, "\n")
}
