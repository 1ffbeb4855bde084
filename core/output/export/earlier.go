package export

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// IsEarlierExport reports whether a file's content is an export in this format,
// which a new one may replace. CriticMarkup counts if rejecting all its marks
// gives the present text, since it then holds no other draft.
func (r Review) IsEarlierExport(format Format, content []byte) bool {
	switch format {
	case Critic:
		file, err := text.Read("", bytes.NewReader(content))
		return err == nil && rejectAll(file.Text) == rejectAll(r.critic())
	case Patch:
		return slices.ContainsFunc(r.Files, func(f File) bool {
			sample := text.Unified(patchPath(f.Draft.Name), "a\n", "b\n")
			header, _, _ := strings.Cut(sample, "\n")
			return bytes.HasPrefix(content, []byte(header+"\n"))
		})
	case HTML:
		opening, _, _ := strings.Cut(pageTop, "%s")
		return bytes.HasPrefix(content, []byte(opening))
	case PDF:
		return bytes.HasPrefix(content, []byte("%PDF-")) && hasOurTitle(content)
	}
	return false
}

// hasOurTitle knows both forms of a PDF's title: as it is, and, unless it is all ASCII, in hexadecimal UTF-16.
func hasOurTitle(pdf []byte) bool {
	wide := []byte("/Title <FEFF")
	for _, r := range titlePrefix {
		wide = fmt.Appendf(wide, "%04X", r)
	}
	return bytes.Contains(pdf, []byte("/Title ("+titlePrefix)) || bytes.Contains(pdf, wide)
}

// rejectAll is CriticMarkup with every change rejected and every comment removed.
func rejectAll(marked string) string {
	var out strings.Builder
	closers := map[string]string{"{++": "++}", "{--": "--}", "{~~": "~~}", "{>>": "<<}"}
	for {
		at := strings.IndexByte(marked, '{')
		if at < 0 {
			return out.String() + marked
		}
		out.WriteString(marked[:at])
		opener := text.Clip(marked[at:], len("{++"))
		inner, rest, closed := strings.Cut(marked[at+len(opener):], closers[opener])
		if !closed {
			delete(closers, opener) // so that the rest is not searched again
		}
		if closers[opener] == "" {
			out.WriteByte('{')
			marked = marked[at+1:]
			continue
		}
		switch opener {
		case "{--":
			out.WriteString(inner)
		case "{~~":
			old, _, _ := strings.Cut(inner, "~>")
			out.WriteString(old)
		}
		marked = rest
	}
}
