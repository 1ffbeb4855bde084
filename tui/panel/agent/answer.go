package agent

import (
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/session/assist"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// keeping is the ways in which an answer can be kept.
func (t *thread) keeping(x assist.Exchange) []dialog.Button {
	as := func(what string, keep func(assist.Exchange) error) func() intent.Intent {
		return func() intent.Intent {
			if err := keep(x); err != nil {
				return intent.Refuse{Err: err}
			}
			return intent.Say(fmt.Sprintf("Kept as %s, under the name of %s.", what, x.Agent))
		}
	}
	var ways []dialog.Button
	if x.Message != "" {
		ways = append(ways, dialog.NewButton("n", "keep as a comment", as("a comment", t.caller.KeepAsComment)))
	}
	if x.Message != "" && x.Subject(t.source.Review()) != nil {
		ways = append(ways, dialog.NewButton("r", "keep as a note", as("a note on the finding", t.caller.KeepAsNote)))
	}
	return ways
}

func (t *thread) keep(x assist.Exchange) intent.Intent {
	menu := dialog.Menu{Title: "The answer from " + x.Agent}
	for _, way := range t.keeping(x) {
		menu.Choices = append(menu.Choices, dialog.Choice{Key: way.Key, Label: way.Label, Pick: way.Press})
	}
	return menu.Open(t.kit)
}

func (t *thread) take(x assist.Exchange) intent.Intent {
	taken, err := t.caller.Take(x)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return intent.All{intent.Select(taken[0].ID), intent.Say(fmt.Sprintf("Took %s from %s into the review.", text.Count(len(taken), "finding"), x.Agent))}
}

// read shows all of an answer, and from there what the command printed.
func (t *thread) read(x assist.Exchange) intent.Intent {
	viewer := dialog.Viewer{Title: t.heading(x) + " · " + strings.Join(t.facts(x), " · "), Buttons: t.keeping(x)}
	if x.InputTokens != nil && x.OutputTokens != nil {
		viewer.Title += fmt.Sprintf(" · %d tokens in, %d out", *x.InputTokens, *x.OutputTokens)
	}
	viewer.Content = dialog.Rows(func(width int) []string {
		return draw.Indent(" ", append(t.body(x, t.words(x), width-2), t.warnings(x, width-2)...))
	})
	if x.Raw != "" {
		viewer.Buttons = append(viewer.Buttons, dialog.NewButton("o", "raw output", func() intent.Intent { return t.raw(x) }))
	}
	return viewer.Open(t.kit)
}

func (t *thread) raw(x assist.Exchange) intent.Intent {
	const most = 256 << 10 // a flood is not laid out whole
	raw, err := t.source.Text(x.Raw)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	viewer := dialog.Viewer{Title: "What " + x.Agent + " printed", Back: t.read(x)}
	if len(raw) > most {
		viewer.Notes = []string{fmt.Sprintf("This is the start and the end of %d kB.", len(raw)>>10)}
		raw = raw[:most/2] + "\n…\n" + raw[len(raw)-most/2:]
	}
	viewer.Content = dialog.Plain(t.kit, raw)
	return viewer.Open(t.kit)
}
