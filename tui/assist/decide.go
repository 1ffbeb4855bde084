package assist

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"redline/core/review"
	"redline/core/studio"
	"redline/tui/dialog"
	"redline/tui/draw"
	"redline/tui/intent"
	"redline/tui/keys"
)

func undecided(edit *review.Item) bool { return edit.Disposition == review.Open }
func offered(edit *review.Item) bool   { return undecided(edit) && edit.Held == "" }
func held(edit *review.Item) bool      { return undecided(edit) && edit.Held != "" }

func only(edits []*review.Item, keep func(*review.Item) bool) []*review.Item {
	return slices.DeleteFunc(slices.Clone(edits), func(edit *review.Item) bool { return !keep(edit) })
}

// acceptable is the edits that are not held back, or else those that are, whose
// refusal then gives the reason.
func acceptable(edits []*review.Item) []*review.Item {
	if free := only(edits, offered); len(free) > 0 {
		return free
	}
	return only(edits, held)
}

// decide acts on a whole proposal.
func (p *Panel) decide(x studio.Exchange, action keys.Action) intent.Intent {
	edits := acceptable(x.Edits)
	switch {
	case len(edits) == 0:
		return intent.Refuse{Err: errors.New("this answer has no edits to decide; findings are decided in their own panel")}
	case action == keys.Accept:
		return p.accept(edits)
	case action == keys.Reject:
		return intent.Do{Action: studio.Each(only(x.Edits, undecided), studio.Reject), Then: func() intent.Intent {
			p.bench.Select(x.Finding)
			return intent.All{intent.Show(p.bench.Title()), intent.Say("Rejected the agent's edits.")}
		}}
	}
	p.stepped = true
	p.bench.Select(edits[0].ID)
	return p.bench.Act(action)
}

// accept goes back to the findings, unless edits are still held back.
func (p *Panel) accept(edits []*review.Item) intent.Intent {
	return intent.Do{Action: studio.Each(edits, studio.Accept), Then: func() intent.Intent {
		said := "Accepted " + draw.Count(len(edits), "change") + "."
		if x, _ := p.current(); p.inFront() && slices.ContainsFunc(x.Edits, undecided) {
			return intent.Say(said + " " + fmt.Sprint(len(only(x.Edits, undecided))) + " still to decide.")
		}
		return intent.All{p.bench.Advance(), intent.Show(p.bench.Title()), intent.Say(said)}
	}}
}

// proposal is the changes under the cursor of whichever panel is in front.
func (p *Panel) proposal() []*review.Item {
	if x, _ := p.current(); p.inFront() && p.edit(x) < 0 {
		return x.Edits
	}
	item := p.bench.Current()
	if item == nil {
		return nil
	}
	if edits := only(p.session.Children(item.ID), undecided); len(edits) > 0 {
		return edits
	}
	return only([]*review.Item{item}, func(i *review.Item) bool { return i.IsAgentEdit() || len(p.session.Plan(i)) > 0 })
}

// widen lets through each edit that can be, so that one on a lock does not hold the others.
func (p *Panel) widen() intent.Intent {
	edits, widened := only(p.proposal(), held), 0
	return intent.Do{Action: func(d *review.Desk) error {
		refusal := errors.New("no edit is held back here")
		for _, edit := range edits {
			if refusal = review.Widen(edit.ID)(d); refusal == nil {
				widened++
			}
		}
		if widened > 0 {
			return nil
		}
		return refusal
	}, Then: func() intent.Intent {
		return intent.Say("The scope now takes in " + draw.Count(widened, "more edit") + ", to accept or reject.")
	}}
}

func (p *Panel) whatIf() intent.Intent {
	edits := acceptable(p.proposal())
	if len(edits) == 0 {
		return intent.Refuse{Err: errors.New("no change is waiting here to be tried out")}
	}
	f, err := p.session.WhatIf(studio.Each(edits, studio.Accept))
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return dialog.Viewer{
		Title:   "What if you accept " + draw.Count(len(edits), "change") + "?",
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
	for _, line := range strings.Split(f.Diff, "\n") {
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
