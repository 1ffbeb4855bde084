package export

import (
	"strings"

	"redline/core/doc/text"
)

// A fence stops being one if a mark shares its line, and then a tool that reads
// the Markdown first takes the rest of the draft for code. So marks are moved
// off such lines, in ways that keep both sides' text exact.

// isFence reports whether a line opens or closes code or front matter.
func isFence(line string) bool {
	line = strings.TrimSpace(line)
	code := strings.TrimLeft(line, " \t>-*+.)0123456789")
	return line == "---" || strings.HasPrefix(code, "```") || strings.HasPrefix(code, "~~~")
}

// maxFence bounds how much of a line is read to tell whether it is a fence.
const maxFence = 200

// marksFence reports whether a mark of a change would stand on a fence's line, on either side.
func marksFence(src string, c change) bool {
	before, _ := text.LineAround(src, c.Start, maxFence)
	_, after := text.LineAround(src, c.End, maxFence)
	for _, side := range [...]string{c.removed, c.Of(src)} {
		if side == "" {
			continue
		}
		lines := before + side + after
		first, _, _ := strings.Cut(lines, "\n")
		if isFence(first) || isFence(lines[strings.LastIndexByte(lines, '\n')+1:]) {
			return true
		}
	}
	return false
}

// offFences restates a change, within the room between its neighbours, so that
// its marks stand on no fence. If no way does that, it stays as it is.
func offFences(src string, c change, room text.Span) change {
	if !marksFence(src, c) {
		return c
	}
	above := lineEndBefore(src[room.Start:c.Start])
	below := lineEndAfter(src[c.End:room.End])
	earlier, later := c.widened(above, ""), c.widened("", below)
	for _, other := range [...]change{earlier.trimmed(src, "", above), later.trimmed(src, below, ""), earlier, later, c.widened(above, below)} {
		if !marksFence(src, other) {
			return other
		}
	}
	return c
}

// lineEndBefore is the end of s from its last line end on, if only the prefix of a quote or list follows that.
func lineEndBefore(s string) string {
	line, ok := strings.CutSuffix(strings.TrimRight(s, " \t>"), "\n")
	if !ok {
		return ""
	}
	return s[len(strings.TrimSuffix(line, "\r")):]
}

func lineEndAfter(s string) string {
	if !strings.HasPrefix(strings.TrimPrefix(s, "\r"), "\n") {
		return ""
	}
	return s[:strings.IndexByte(s, '\n')+1]
}

// widened takes the unchanged text next to a change into both its sides.
func (c change) widened(before, after string) change {
	c.Start, c.End, c.removed = c.Start-len(before), c.End+len(after), before+c.removed+after
	return c
}

// trimmed leaves out a prefix and a suffix, if both sides have them.
func (c change) trimmed(src, prefix, suffix string) change {
	for _, side := range [...]string{c.removed, c.Of(src)} {
		if !strings.HasPrefix(side, prefix) || !strings.HasSuffix(side, suffix) {
			return c
		}
	}
	c.Start, c.End, c.removed = c.Start+len(prefix), c.End-len(suffix), c.removed[len(prefix):len(c.removed)-len(suffix)]
	return c
}

// commentPlace moves an offset that lies on a fence to the end of the nearest line that is none.
func commentPlace(src string, at int) int {
	onFence := func(at int) bool {
		before, after := text.LineAround(src, at, maxFence)
		return isFence(before + after)
	}
	if !onFence(at) {
		return at
	}
	above := text.LineAt(src, at)
	below := above
	for range 8 {
		if above.Start > 0 {
			above = text.LineAt(src, above.Start-1)
		}
		if end := strings.IndexByte(src[below.End:], '\n'); end >= 0 {
			below = text.LineAt(src, below.End+end+1)
		}
		for _, line := range [...]text.Span{above, below} {
			if line.Len() > 0 && !isFence(line.Of(src)) {
				return line.End
			}
		}
	}
	return at
}
