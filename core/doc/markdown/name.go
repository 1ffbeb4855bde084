package markdown

import (
	"path/filepath"
	"strings"

	"redline/core/doc/text"
)

// IsFileName reports whether a file's name says that it is Markdown.
func IsFileName(name string) bool {
	return text.OneOf(strings.ToLower(filepath.Ext(name)), ".md .markdown .mdx")
}
