package findings

import (
	"fmt"
	"strings"

	"redline/core/review"
	"redline/core/session"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

func (d decider) whatIf(item *review.Item) intent.Intent {
	r := d.source.Review()
	if len(r.Plan(item)) == 0 || item.Accepts() {
		return intent.Refusef("no change is waiting here to be tried out")
	}
	accept := review.Accept(item.ID, "")
	if r.Hold(item) == review.Unseen { // the forecast's diff shows all of it
		accept = review.Sequence(review.Allow(item.ID), accept)
	}
	f, err := d.source.WhatIf(accept)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return dialog.Viewer{
		Title: "What if you accept this?", MustRead: r.Hold(item) == review.Unseen,
		Content: dialog.Rows(func(width int) []string { return draw.Indent(" ", forecast(d.kit, f, width-2)) }),
		Buttons: []dialog.Button{dialog.NewButton("enter", "accept", func() intent.Intent { return intent.Do{Action: accept, Then: d.cursor.Advance} })},
	}.Open(d.kit)
}

func forecast(k draw.Kit, f session.Forecast, width int) []string {
	var rows []string
	add := func(style func(...string) string, label string, lines ...string) {
		for _, line := range lines {
			rows = append(rows, draw.Wrap(style, label+line, width)...)
		}
	}
	add(k.Bold.Render, "Score: ", fmt.Sprintf("%d%% now, %d%% after", review.Percent(f.Before), review.Percent(f.After)))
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
	add(k.Text.Render, "", append(f.Sections, "")...)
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
