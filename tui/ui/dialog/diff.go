package dialog

import (
	"strings"

	"redline/core/doc/text"
)

// keptWords finds, in a unified diff, the words that a removed line shares with the line
// that replaces it. A paragraph is often one long line, in which a change is hard to find.
func keptWords(patch string) (kept []text.Span) {
	const most = 256 << 10 // comparing the words of more would delay the box
	var removed, added []text.Span
	pair := func() {
		if len(removed) == len(added) {
			for n := range removed {
				kept = append(kept, shared(patch, removed[n], added[n])...)
			}
		}
		removed, added = nil, nil
	}
	at := 0
	for line := range strings.Lines(patch) {
		words := text.Span{Start: at + 1, End: at + len(strings.TrimRight(line, "\r\n"))}
		at += len(line)
		switch {
		case at > most:
			return kept
		case line[0] == '-' && !strings.HasPrefix(line, "--- a/"):
			removed = append(removed, words)
		case line[0] == '+':
			added = append(added, words)
		default:
			pair()
		}
	}
	pair()
	return kept
}

// shared gives the stretches that two lines have in common, in each of them.
func shared(patch string, before, after text.Span) (spans []text.Span) {
	from, to := before.Start, after.Start
	keep := func(length int) {
		if length > 0 {
			spans = append(spans, text.Span{Start: from, End: from + length}, text.Span{Start: to, End: to + length})
		}
		from, to = from+length, to+length
	}
	for _, edit := range text.Diff(before.Of(patch), after.Of(patch)) {
		keep(before.Start + edit.Start - from)
		from, to = from+edit.Len(), to+len(edit.New)
	}
	keep(before.End - from)
	return spans
}
