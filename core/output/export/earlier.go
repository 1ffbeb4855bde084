package export

import (
	"bytes"
	"strings"
)

// IsEarlierExport reports whether a file's content is an export in this format,
// which a new one may replace. CriticMarkup cannot be told from somebody's
// draft, so it counts only if nothing would change.
func (r Review) IsEarlierExport(format Format, content []byte) bool {
	switch format {
	case Critic:
		return bytes.Equal(content, r.Draft.Encoding.Encode(r.critic()))
	case Patch:
		return bytes.HasPrefix(content, []byte("--- a/"+patchPath(r.Draft.Name)))
	case HTML:
		opening, _, _ := strings.Cut(pageTop, "%s")
		return bytes.HasPrefix(content, []byte(opening))
	case PDF:
		return bytes.HasPrefix(content, []byte("%PDF-")) && bytes.Contains(content, []byte("/Title ("+titlePrefix))
	}
	return false
}
