package draft

import (
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// InsertAt adds some Markdown after the line at an offset.
func InsertAt(doc *markdown.Doc, offset int, added string) []text.Edit {
	gap := "\n\n"
	if strings.HasPrefix(added, "|") || strings.HasPrefix(added, "- ") {
		gap = "\n"
	}
	return []text.Edit{text.Insert(text.LineAt(doc.Text, offset).End, text.WithLineEnd(gap+added, text.LineEnd(doc.Text)))}
}
