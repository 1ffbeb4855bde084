package text

import (
	"fmt"
	"strings"
)

const contextLines = 3

// Unified returns the change from before to after as a patch that git apply
// takes, or "" when the texts are equal. It is written here because the printer
// in go-udiff takes time that grows with the edits times the size of the text.
func Unified(name, before, after string) string {
	edits := DiffLines(before, after)
	if len(edits) == 0 {
		return ""
	}
	var out strings.Builder
	fmt.Fprintf(&out, "--- %s\n+++ %s\n", patchName("a/"+name), patchName("b/"+name))
	oldLine, shift, counted := 1, 0, 0
	for len(edits) > 0 {
		n := 1
		for n < len(edits) && strings.Count(before[edits[n-1].End:edits[n].Start], "\n") <= 2*contextLines {
			n++
		}
		from := edits[0].Start
		for range contextLines {
			from = strings.LastIndexByte(before[:max(from-1, 0)], '\n') + 1
		}
		oldLine += strings.Count(before[counted:from], "\n")
		counted = from

		var h hunk
		for _, e := range edits[:n] {
			h.add(' ', before[from:e.Start], -1)
			h.add('-', e.Of(before), -1)
			h.add('+', e.New, -1)
			from = e.End
		}
		h.add(' ', before[from:], contextLines)
		fmt.Fprintf(&out, "@@ -%s +%s @@\n%s", lineRange(oldLine, h.old), lineRange(oldLine+shift, h.new), h.body.String())
		shift += h.new - h.old
		edits = edits[n:]
	}
	return out.String()
}

type hunk struct {
	body     strings.Builder
	old, new int
}

// add writes lines under a sign, at most limit of them unless it is negative.
func (h *hunk) add(sign byte, lines string, limit int) {
	for line := range strings.Lines(lines) {
		if limit == 0 {
			return
		}
		limit--
		h.body.WriteByte(sign)
		h.body.WriteString(line)
		if !strings.HasSuffix(line, "\n") {
			h.body.WriteString("\n\\ No newline at end of file\n")
		}
		if sign != '+' {
			h.old++
		}
		if sign != '-' {
			h.new++
		}
	}
}

func lineRange(first, count int) string {
	if count == 0 {
		first--
	}
	return fmt.Sprintf("%d,%d", first, count)
}

// patchName quotes a name as git does, if it holds anything that would end the
// header. GNU patch reads a name with a space only up to a closing tab.
func patchName(name string) string {
	var quoted strings.Builder
	for _, c := range []byte(name) {
		if c < ' ' || c == '"' || c == '\\' || c == 0x7f {
			fmt.Fprintf(&quoted, `\%03o`, c)
		} else {
			quoted.WriteByte(c)
		}
	}
	if quoted.Len() != len(name) {
		name = `"` + quoted.String() + `"`
	}
	if strings.Contains(name, " ") {
		name += "\t"
	}
	return name
}
