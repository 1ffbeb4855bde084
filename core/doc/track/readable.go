package track

import (
	"strings"

	"redline/core/doc/text"
)

// readableDiff is text.Diff for a reader, who would rather see a rewritten
// passage replaced whole than pick through the words that happen to recur.
func readableDiff(before, after string) []text.Edit {
	if before != after && (before == "" || after == "" || isBox(before) && isBox(after)) {
		return []text.Edit{{Span: text.Span{End: len(before)}, New: after}}
	}
	var edits []text.Edit
	for _, hunk := range text.DiffLines(before, after) {
		old := hunk.Of(before)
		words := text.Diff(old, hunk.New)
		if rewritten(old, hunk.New, words) {
			words = []text.Edit{joined(old, hunk.New, words)}
		}
		end := 0
		for i, e := range words {
			room := text.Span{Start: end, End: len(old)}
			if i+1 < len(words) {
				room.End = words[i+1].Start
			}
			if box, ok := boxAround(old, room, e.Span); ok && isBox("["+e.New+"]") {
				e = text.Edit{Span: box, New: "[" + e.New + "]"}
			}
			end = e.End
			e.Start, e.End = e.Start+hunk.Start, e.End+hunk.Start
			edits = append(edits, e)
		}
	}
	return edits
}

// rewritten reports whether many edits leave under a third of the shorter side.
func rewritten(before, after string, edits []text.Edit) bool {
	kept := len(before)
	for _, e := range edits {
		kept -= e.Len()
	}
	return len(edits) > 1 && 3*kept < min(len(before), len(after))
}

// joined is one edit in place of several: from the first to the last within a
// line, and of whole lines otherwise.
func joined(before, after string, edits []text.Edit) text.Edit {
	if strings.Contains(strings.TrimSpace(before), "\n") || strings.Contains(strings.TrimSpace(after), "\n") {
		return text.Edit{Span: text.Span{End: len(before)}, New: after}
	}
	all := text.Span{Start: edits[0].Start, End: edits[len(edits)-1].End}
	return text.Edit{Span: all, New: after[all.Start : len(after)-(len(before)-all.End)]}
}

func isBox(s string) bool { return s == "[ ]" || s == "[x]" || s == "[X]" }

// boxAround is the task box, within room, whose inside is tick.
func boxAround(src string, room, tick text.Span) (text.Span, bool) {
	box := text.Span{Start: tick.Start - 1, End: tick.End + 1}
	return box, room.Contains(box) && isBox(box.Of(src))
}

// widenToBox makes a change to a task's tick a change to its whole box, since
// a deleted space is hard to see.
func widenToBox(src string, room text.Span, c Change) Change {
	if box, ok := boxAround(src, room, c.Span); ok && isBox("["+c.Before+"]") && isBox("["+c.After+"]") {
		c.Span, c.Before, c.After = box, "["+c.Before+"]", "["+c.After+"]"
	}
	return c
}
