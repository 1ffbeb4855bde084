package tui

import (
	"fmt"
	"slices"

	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// help lists every key, in as many columns as fit.
func help(kit draw.Kit) intent.Intent {
	const columnWidth = 39
	return dialog.Viewer{Title: "Keys", Content: dialog.Rows(func(width int) []string {
		columns := make([][]string, max(1, min(3, width/columnWidth)))
		for _, rows := range helpGroups(kit) {
			shortest := 0
			for i, column := range columns {
				if len(column) < len(columns[shortest]) {
					shortest = i
				}
			}
			columns[shortest] = append(append(columns[shortest], rows...), "")
		}
		rows := make([]string, len(slices.MaxFunc(columns, func(a, b []string) int { return len(a) - len(b) })))
		for _, column := range columns {
			for i, cell := range draw.Fill(column, len(rows)) {
				rows[i] += draw.Fit(cell, width/len(columns))
			}
		}
		return rows
	})}.Open(kit)
}

func helpGroups(kit draw.Kit) [][]string {
	title := func(words string) []string { return []string{kit.Accent.Render(words)} }
	row := func(key, words string) string {
		return kit.Key.Render(fmt.Sprintf("%-5s", draw.Line(key))) + " " + words
	}
	var groups [][]string
	for _, group := range kit.Keys.Groups {
		rows := title(group.Title)
		for _, binding := range group.Bindings {
			if key := kit.Keys.Key(binding.Action); key != "" {
				rows = append(rows, row(key, binding.Help))
			}
		}
		groups = append(groups, rows)
	}
	return append(groups, append(title("Signs"),
		row("○ !", "Undecided; blocking"), row("✓ ✗", "Accepted or fixed; rejected"), row("+ ↩", "Agreed; change asked for"),
		row("p a", "Written by a person; an agent"), row("r o", "By the reviewer; from outside"), row("L ?", "Locked; untrusted"),
	))
}
