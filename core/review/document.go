package review

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Document is one file of a review. Its spans refer to its working text.
type Document struct {
	Name     string // its path from the review's folder, with slashes
	Language string // of source code; "" is Markdown
	Version  string // the hash of the working text
	Saved    string // the hash of the text on disk

	Text     string
	Lines    text.Lines
	Markdown *markdown.Doc // nil for source code

	Authors   []track.Region
	Locks     []Lock
	Untrusted []text.Span

	tainted        []string // fingerprints of untrusted lines that were removed or changed
	working, saved Source
}

// Source is a text with its hash, and its outline if that is at hand already.
type Source struct {
	Hash, Text string
	Markdown   *markdown.Doc
}

// NewSource hashes a text.
func NewSource(src string) Source { return Source{Hash: text.Hash(src), Text: src} }

// File is a file as it is on disk.
type File struct {
	Name, Language string
	Source
}

// SavedText is the text on disk, as far as the review knows.
func (d *Document) SavedText() string { return d.saved.Text }

// At is a span of the document as a place in the review.
func (d *Document) At(span text.Span) finding.Location {
	return finding.Location{File: d.Name, Span: span}
}

// fill takes the document's two texts from those given, if they are there.
func (d *Document) fill(texts []Source) error {
	for _, source := range texts {
		if source.Hash == d.Saved {
			d.saved = Source{Hash: source.Hash, Text: source.Text}
		}
		if source.Hash == d.Version && d.working.Hash != d.Version {
			if err := d.setText(source); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *Document) setText(source Source) (err error) {
	d.Text, d.Markdown = source.Text, nil
	if d.Language != "" {
		d.working, d.Lines = source, text.IndexLines(source.Text)
		return nil
	}
	if source.Markdown == nil {
		source.Markdown, err = markdown.ParseFile(text.File{Name: d.Name, Text: source.Text})
		if err != nil {
			return err
		}
	}
	d.working, d.Lines = source, source.Markdown.Lines
	d.rename(d.Name)
	return nil
}

func (d *Document) rename(name string) {
	d.Name = name
	if d.working.Markdown != nil {
		d.Markdown = new(*d.working.Markdown)
		d.Markdown.Name = name
	}
}

// WholeLines widens a span to the lines that it touches, without the last line end.
func (d *Document) WholeLines(span text.Span) text.Span {
	last := text.LineAt(d.Text, max(span.Start, span.End-1))
	return text.Span{Start: text.LineAt(d.Text, span.Start).Start, End: max(last.End, span.End)}
}

// SectionOf covers the sections in which a span lies, or the text before the
// first heading. For the zero span it is the whole text.
func (d *Document) SectionOf(span text.Span) text.Span {
	if span.IsZero() || d.Markdown == nil || len(d.Markdown.Sections) == 0 {
		return text.Span{End: len(d.Text)}
	}
	first, last := d.sectionAt(span.Start), d.sectionAt(max(span.Start, span.End-1))
	return text.Span{Start: first.Start, End: max(first.End, last.End, span.End)}
}

func (d *Document) sectionAt(offset int) text.Span {
	if section := d.Markdown.SectionAt(offset); section != nil {
		return d.upToNext(section)
	}
	return text.Span{End: d.Markdown.Sections[0].Start}
}

// upToNext takes in the blank lines after a section, where additions to it go.
func (d *Document) upToNext(section *markdown.Section) text.Span {
	rest := d.Text[section.End:]
	gap := len(rest) - len(strings.TrimLeft(rest, " \t\r\n"))
	return text.Span{Start: section.Start, End: section.End + gap}
}

// narrow cuts an edit down to the words that it changes, or in source code to the lines.
func (d *Document) narrow(e text.Edit) []text.Edit {
	diff := text.Diff
	if d.Language != "" {
		diff = text.DiffLines
	}
	edits := diff(e.Of(d.Text), e.New)
	for i := range edits {
		edits[i].Start += e.Start
		edits[i].End += e.Start
	}
	return edits
}
