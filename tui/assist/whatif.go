package assist

import (
	"fmt"
	"math"
	"strings"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

func (p *Panel) whatIf() intent.Intent {
	edits := acceptable(p.proposal())
	if len(edits) == 0 {
		return intent.Refusef("no change is waiting here to be tried out")
	}
	f, err := p.session.WhatIf(review.Each(edits, review.Accept))
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return dialog.Viewer{
		Title:   "What if you accept " + text.Count(len(edits), "change") + "?",
		Content: dialog.Rows(func(width int) []string { return draw.Indent(" ", p.forecast(f, width-2)) }),
		Buttons: []dialog.Button{dialog.NewButton("enter", "accept", func() intent.Intent { return p.accept(edits) })},
	}.Open(p.kit)
}

func (p *Panel) forecast(f studio.Forecast, width int) []string {
	k := p.kit
	var rows []string
	add := func(style func(...string) string, label string, lines ...string) {
		for _, line := range lines {
			rows = append(rows, draw.Wrap(style, label+line, width)...)
		}
	}
	add(k.Bold.Render, "Score: ", fmt.Sprintf("%.0f%% now, %.0f%% after", math.Floor(100*f.Before), math.Floor(100*f.After)))
	if f.Obstacle == nil {
		add(k.Good.Render, "", "The draft could then be approved.")
	} else {
		add(k.Text.Render, "Still not ready to approve: ", f.Obstacle.Error()+".")
	}
	add(k.Good.Render, "Fixes a check, ", f.Fixes...)
	add(k.Bad.Render, "Breaks a check, ", f.Breaks...)
	if len(f.Fixes)+len(f.Breaks) == 0 {
		add(k.Text.Render, "", "No check is fixed or broken.")
	}
	add(k.Text.Render, "", append(f.Sections.Lines(), "")...)
	for line := range strings.SplitSeq(f.Diff, "\n") {
		style := k.Dim
		if strings.HasPrefix(line, "+") {
			style = k.Good
		} else if strings.HasPrefix(line, "-") {
			style = k.Bad
		}
		add(style.Render, "", strings.TrimSuffix(line, "\r"))
	}
	return rows
}
