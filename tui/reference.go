package tui

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/studio"
	"redline/tui/dialog"
	"redline/tui/draw"
	"redline/tui/intent"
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

// verdicts shows each verdict whole, with what was unclear in reading it.
func verdicts(kit draw.Kit, session *studio.Session) intent.Intent {
	if len(session.Verdicts) == 0 {
		return intent.Refuse{Err: errors.New("there is no verdict; name one after the draft, or have an agent write one")}
	}
	var show func(n int) intent.Intent
	show = func(n int) intent.Intent {
		v := session.Verdicts[n%len(session.Verdicts)]
		viewer := dialog.Viewer{Title: fmt.Sprintf("%s: %s", filepath.Base(v.Name), v.Status), Notes: session.Warnings, Content: dialog.Markdown(kit, v.Text)}
		if strings.HasPrefix(strings.TrimSpace(v.Text), "{") {
			viewer.Content = dialog.Plain(kit, v.Text)
		}
		if len(session.Verdicts) > 1 {
			viewer.Buttons = []dialog.Button{dialog.NewButton("tab", "next verdict", func() intent.Intent { return show(n + 1) })}
		}
		return viewer.Open(kit)
	}
	return show(0)
}

// greeting is what a person should know on opening, if anything.
func greeting(session *studio.Session) string {
	words := slices.Clone(session.Notices)
	if n := len(session.Warnings); n > 0 {
		words = append(words, draw.Sentence(session.Warnings[0]))
		if n > 1 {
			words = append(words, fmt.Sprintf("The verdict's page has %d more such notes.", n-1))
		}
	}
	return strings.Join(words, " ")
}
