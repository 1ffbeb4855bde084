package draw

import (
	"strings"

	"github.com/charmbracelet/x/ansi"

	"redline/core/doc/text"
)

// Change draws how some words differ from what they were, as track changes. Of
// what stayed, it keeps only a few words on either side of each change.
func (k Kit) Change(before, after string, width int) []string {
	var drawn []string
	add := func(style func(...string) string, words []string) {
		for _, word := range words { // each has its own style, so that a row can break after any
			drawn = append(drawn, style(text.Visible(word)))
		}
	}
	marked := func(words, opening, closing string) []string {
		if words = strings.TrimSpace(words); k.Plain && words != "" {
			words = opening + words + closing
		}
		return strings.Fields(words)
	}
	at := 0
	for n, e := range text.Diff(before, after) {
		add(k.Dim.Render, around(before[at:e.Start], n > 0, true))
		add(k.Deleted.Render, marked(e.Of(before), "[-", "-]"))
		add(k.Inserted.Render, marked(e.New, "{+", "+}"))
		at = e.End
	}
	add(k.Dim.Render, around(before[at:], true, false))
	return strings.Split(ansi.Wrap(strings.Join(drawn, " "), max(width, 1), ""), "\n")
}

// around keeps the words of some unchanged text that lie next to a change before or after it.
func around(unchanged string, changeBefore, changeAfter bool) []string {
	const few = 4
	words := strings.Fields(unchanged)
	if len(words) <= 2*few {
		return words
	}
	kept := []string{"…"}
	if changeBefore {
		kept = append(words[:few:few], kept...)
	}
	if changeAfter {
		kept = append(kept, words[len(words)-few:]...)
	}
	return kept
}
