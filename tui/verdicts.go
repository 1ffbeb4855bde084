package tui

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// verdicts shows each verdict whole, with what was unclear in reading it.
func verdicts(kit draw.Kit, session *studio.Session) intent.Intent {
	if len(session.Verdicts) == 0 {
		return intent.Refusef("there is no verdict; name one after the draft, or have an agent write one")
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
