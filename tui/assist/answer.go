package assist

import (
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// keeping is the ways in which an answer can be kept.
func (p *Panel) keeping(x studio.Exchange) []dialog.Button {
	as := func(what string, keep func(studio.Exchange) error) func() intent.Intent {
		return func() intent.Intent {
			if err := keep(x); err != nil {
				return intent.Refuse{Err: err}
			}
			return intent.Say(fmt.Sprintf("Kept as %s, under the name of %s.", what, x.Agent))
		}
	}
	var ways []dialog.Button
	if x.Message != "" {
		ways = append(ways, dialog.NewButton("n", "keep as a note", as("a note", p.session.KeepAsNote)))
	}
	if x.Message != "" && p.session.Item(x.Finding) != nil {
		ways = append(ways, dialog.NewButton("r", "keep as a reply", as("a reply on the finding", p.session.KeepAsReply)))
	}
	return ways
}

func (p *Panel) keep(x studio.Exchange) intent.Intent {
	menu := dialog.Menu{Title: "The answer from " + x.Agent}
	for _, way := range p.keeping(x) {
		menu.Choices = append(menu.Choices, dialog.Choice{Key: way.Key, Label: way.Label, Pick: way.Press})
	}
	return menu.Open(p.kit)
}

func (p *Panel) take(x studio.Exchange) intent.Intent {
	taken, err := p.session.Take(x)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	p.bench.Select(taken[0].ID)
	return intent.Say(fmt.Sprintf("Took %s from %s into the review.", text.Count(len(taken), "finding"), x.Agent))
}

// read shows all of an answer, and from there what the command printed.
func (p *Panel) read(x studio.Exchange) intent.Intent {
	viewer := dialog.Viewer{Title: p.heading(x) + " · " + strings.Join(p.facts(x), " · "), Buttons: p.keeping(x)}
	if x.InputTokens != nil && x.OutputTokens != nil {
		viewer.Title += fmt.Sprintf(" · %d tokens in, %d out", *x.InputTokens, *x.OutputTokens)
	}
	viewer.Content = dialog.Rows(func(width int) []string {
		rows := p.body(x, p.words(x), width-2)
		for _, entry := range p.entries(x, width-2, true) {
			rows = append(rows, entry...)
		}
		return draw.Indent(" ", rows)
	})
	if x.Raw != "" {
		viewer.Buttons = append(viewer.Buttons, dialog.NewButton("o", "raw output", func() intent.Intent { return p.raw(x) }))
	}
	return viewer.Open(p.kit)
}

func (p *Panel) raw(x studio.Exchange) intent.Intent {
	const most = 256 << 10 // a flood is not laid out whole
	raw, err := p.session.Text(x.Raw)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	viewer := dialog.Viewer{Title: "What " + x.Agent + " printed", Back: p.read(x)}
	if len(raw) > most {
		viewer.Notes = []string{fmt.Sprintf("This is the start and the end of %d kB.", len(raw)>>10)}
		raw = raw[:most/2] + "\n…\n" + raw[len(raw)-most/2:]
	}
	viewer.Content = dialog.Plain(p.kit, raw)
	return viewer.Open(p.kit)
}
