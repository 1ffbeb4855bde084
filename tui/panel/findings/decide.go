package findings

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/tui/docview"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// decider turns keys into actions on findings.
type decider struct {
	kit    draw.Kit
	source Source
	view   *docview.View
	cursor *Cursor
}

func (d decider) commands(item *review.Item, shown labels) []intent.Command {
	on := func(action keys.Action, run func(*review.Item) intent.Intent) intent.Command {
		return intent.On(action, func() intent.Intent { return run(item) }).Shown(true, shown[action])
	}
	do := func(action keys.Action, step review.Action, then func() intent.Intent) intent.Command {
		return on(action, func(*review.Item) intent.Intent { return intent.Do{Action: step, Then: then} })
	}
	return []intent.Command{
		intent.Pointer(keys.PutHere, true, shown[keys.PutHere]),
		do(keys.Widen, review.Allow(item.ID), nil),
		on(keys.Accept, d.accept),
		on(keys.Reject, d.reject),
		on(keys.Reword, d.reword),
		do(keys.MarkFixed, review.MarkFixed(item.ID, ""), d.cursor.Advance),
		on(keys.AcceptAll, d.acceptAll),
		intent.Pointer(keys.Fix, true, shown[keys.Fix]),
		on(keys.RequestChange, d.requestChange),
		do(keys.Reinstate, review.Reinstate(item.ID), nil),
		on(keys.Note, d.note),
		on(keys.Severity, ChangeSeverity),
		on(keys.Pin, d.pin),
		on(keys.WhatIf, d.whatIf),
		on(keys.Expand, func(item *review.Item) intent.Intent { return d.expand(item, shown) }),
		on(keys.Copy, func(item *review.Item) intent.Intent {
			return intent.Copy(fmt.Sprintf("%s: %s", heading(d.source.Review(), item), item.Text()))
		}),
	}
}

func (d decider) move(by int) intent.Intent {
	d.view.Refocus()
	d.cursor.step(by, isListed)
	return intent.Handled{}
}

func (d decider) undo() intent.Intent { return d.turnBack(review.Undo(), "Undone.") }
func (d decider) redo() intent.Intent { return d.turnBack(review.Redo(), "Redone.") }

func (d decider) turnBack(action review.Action, said intent.Say) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent {
		d.cursor.Select(review.LastFinding(d.source.Review()))
		return said
	}}
}

// onceSeen prepares to take a fix that also changes text which its finding does not
// cite. If the page has yet to show that text, it does so instead.
func (d decider) onceSeen(item *review.Item) (first []review.Action, instead intent.Intent) {
	r := d.source.Review()
	if r.Hold(item) != review.Unseen {
		return nil, nil
	}
	if unseen := d.view.Unseen(item); len(unseen) > 0 {
		d.view.Reveal(unseen[0])
		return nil, intent.Say("The fix also changes " + r.Where(unseen[0]) + ", which the finding does not cite. Look, and press the key again.")
	}
	return []review.Action{review.Allow(item.ID)}, nil
}

func (d decider) accept(item *review.Item) intent.Intent {
	if item.IsUnplaced() {
		return d.pickQuestion(item)
	}
	first, instead := d.onceSeen(item)
	if instead != nil {
		return instead
	}
	action := func(answer string) review.Action {
		return review.Sequence(append(first, review.Accept(item.ID, answer))...)
	}
	return dialog.Asking(d.kit, item.Text(), action, func() intent.Intent {
		d.cursor.Advance()
		r := d.source.Review()
		switch r.Findings.Get(item.ID).Disposition {
		case review.Agreed:
			return intent.Say("Agreed: " + heading(r, item) + ". It stays open until it is fixed.")
		case review.PartlyAccepted:
			return intent.Say("Accepted. The agent called that fix partial, so its finding stays open.")
		}
		return intent.Handled{}
	})
}

func (d decider) acceptAll(item *review.Item) intent.Intent {
	if item.IsChange() && item.Waiting() {
		return intent.Do{Action: review.KeepAll(), Then: d.cursor.Advance}
	}
	r := d.source.Review()
	var steps []review.Action
	for _, each := range r.Findings.Where((*review.Item).HasOffer) {
		if r.Hold(each) == review.Unseen && len(d.view.Unseen(each)) == 0 {
			steps = append(steps, review.Allow(each.ID))
		}
	}
	return intent.Do{Action: review.Sequence(append(steps, review.AcceptAll())...), Then: func() intent.Intent {
		r := d.source.Review()
		left := r.Findings.Where(func(i *review.Item) bool { return i.Waiting() && len(r.Plan(i)) > 0 })
		if len(left) == 0 {
			return d.cursor.Advance()
		}
		d.cursor.Select(left[0].ID)
		return intent.Say("Accepted, but for " + text.Count(len(left), "change") + " that you must look at first.")
	}}
}

func (d decider) reject(item *review.Item) intent.Intent {
	decline := func(reason string) review.Action { return review.Decline(item.ID, reason) }
	then := func() intent.Intent {
		if now := d.source.Review().Findings.Get(item.ID); now != nil && now.Open() {
			return intent.Say("The fix is rejected, and the finding stays open. " + d.kit.Keys.Key(keys.Reject) + " again rejects the finding.")
		}
		return d.cursor.Advance()
	}
	alike := d.source.Review().Findings.SameRule(item)
	if len(alike) < 2 || item.HasOffer() || !slices.Contains(alike, item) {
		return dialog.Asking(d.kit, item.Text(), decline, then)
	}
	mode, modes := 0, []string{"this one", fmt.Sprintf("all %d of its rule", len(alike))}
	return dialog.Prompt{Title: "Give a reason to override the check", About: item.Text(), Verb: "confirm", Modes: modes, Mode: &mode, Submit: func(reason string) intent.Intent {
		if mode == 0 {
			return intent.Do{Action: decline(reason), Then: then}
		}
		return intent.Do{Action: review.Each(alike, review.RejectFinding, reason), Then: then}
	}}.Open(d.kit)
}

func (d decider) requestChange(item *review.Item) intent.Intent {
	return dialog.Asking(d.kit, item.Text(), func(note string) review.Action { return review.RequestChange(item.ID, note) }, d.cursor.Advance)
}

// reword opens a finding's proposal, or a comment's words. With neither, it edits the text that the finding is about.
func (d decider) reword(item *review.Item) intent.Intent {
	r := d.source.Review()
	if item.IsComment() && len(r.Plan(item)) == 0 && item.Landing == review.NotLanded {
		return d.editComment(item)
	}
	first, instead := d.onceSeen(item)
	if instead != nil {
		return instead
	}
	var near finding.Location
	if edits := r.Spans(r.Plan(item)); slices.ContainsFunc(edits, d.view.Shows) {
		near = edits[slices.IndexFunc(edits, d.view.Shows)]
	}
	wording, err := r.Wording(item, near)
	if errors.Is(err, review.ErrNoWording) {
		return intent.Press(keys.EditHere)
	} else if err != nil {
		return intent.Refuse{Err: err}
	}
	prompt := dialog.Prompt{Title: "Reword, and accept", Initial: wording, Verb: "accept", Submit: func(typed string) intent.Intent {
		return intent.Do{Action: review.Sequence(append(first, review.Reword(item.ID, near, typed))...), Then: d.cursor.Advance}
	}}
	if item.IsOpenQuestion() || item.IsHardCall() {
		prompt.Title, prompt.About = "Give your answer", question(item)
	} else if item.Kind != finding.Suggestion || item.Offer != nil {
		prompt.About = text.Head(item.Text(), 400)
	}
	if item.Declined() && item.IsOpenQuestion() {
		prompt.Initial = ""
	}
	return prompt.Open(d.kit)
}

func (d decider) editComment(item *review.Item) intent.Intent {
	label := max(0, slices.Index(docview.Labels, item.Label()))
	return dialog.Prompt{Title: "Edit your comment", Initial: item.Body, Verb: "keep", Modes: docview.LabelNames, Mode: &label, Submit: func(words string) intent.Intent {
		return intent.Do{Action: review.EditComment(item.ID, words, docview.Labels[label])}
	}}.Open(d.kit)
}

func (d decider) note(item *review.Item) intent.Intent {
	return dialog.Prompt{Title: "A note on this finding", About: text.Head(item.Text(), 400), Verb: "add", Submit: func(words string) intent.Intent {
		return intent.Do{Action: review.AddNote(item.ID, words)}
	}}.Open(d.kit)
}

// ChangeSeverity makes a finding one step more severe, and a blocking one minor.
func ChangeSeverity(item *review.Item) intent.Intent {
	next := map[finding.Severity]finding.Severity{finding.Minor: finding.High, finding.High: finding.Blocking, finding.Blocking: finding.Minor}[item.Severity]
	return intent.Do{Action: review.SetSeverity(item.ID, next), Then: func() intent.Intent { return intent.Say("It is now " + string(next) + ".") }}
}

func (d decider) pin(item *review.Item) intent.Intent {
	if !d.view.Selecting() {
		d.view.Select()
		return intent.Say("Move to the line that the finding is about, and press " + d.kit.Keys.Key(keys.Pin) + " again.")
	}
	return intent.Do{Action: review.Pin(item.ID, d.view.Selection()), Then: func() intent.Intent {
		d.view.Refocus()
		return intent.Say("Pinned.")
	}}
}

// question is what an open question or a reviewer's question asks.
func question(item *review.Item) string {
	if item.Kind == finding.Resolution {
		return item.Title
	}
	return item.Text()
}

func (d decider) pickQuestion(answer *review.Item) intent.Intent {
	r, menu := d.source.Review(), dialog.Menu{Title: "Which question does this answer?"}
	for _, item := range r.Findings.OpenQuestions() {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: question(item), Detail: r.Where(item.Place), Pick: func() intent.Intent {
			return intent.Do{Action: review.GiveAnswer(answer.ID, item.ID), Then: d.cursor.Advance}
		}})
	}
	if len(menu.Choices) == 0 {
		return intent.Refusef("the draft has no open question left for this answer; reject it")
	}
	return menu.Open(d.kit)
}

// expand shows all of a finding with the lines that it cites. It can be decided from there.
func (d decider) expand(item *review.Item, shown labels) intent.Intent {
	r := d.source.Review()
	var buttons []dialog.Button
	for _, action := range []keys.Action{keys.Accept, keys.Reject, keys.Reword, keys.MarkFixed, keys.Fix, keys.Next, keys.Previous, keys.Cited} {
		buttons = append(buttons, dialog.NewButton(d.kit.Keys.Key(action), shown[action], func() intent.Intent { return intent.Press(action) }))
	}
	return dialog.Viewer{Title: heading(r, item), Buttons: buttons, Content: dialog.Rows(func(width int) []string {
		whole := card{kit: d.kit, review: r, item: item, width: width}
		return slices.Concat(whole.words(body(item)), []string{""}, whole.below(whole.cautions(), true), whole.cited(item.Places()))
	})}.Open(d.kit)
}

// confirmFixed shows each probably fixed finding with the change to its lines, and closes them all on Enter.
func (d decider) confirmFixed() intent.Intent {
	r := d.source.Review()
	items := r.Findings.Where((*review.Item).ProbablyFixed)
	confirm := func() intent.Intent {
		return intent.Do{Action: review.Each(items, review.MarkFixed, ""), Then: d.cursor.Advance}
	}
	return dialog.Viewer{
		Title: "Confirm " + text.Count(len(items), "finding") + " as fixed?", MustRead: true,
		Notes: []string{"The text has changed, and no verdict raises them any more."},
		Content: dialog.Rows(func(width int) (rows []string) {
			for _, item := range items {
				c := card{kit: d.kit, review: r, item: item, width: width}
				rows = append(rows, draw.Fit(d.kit.Bold.Render(draw.Line(summary(item)))+"  "+d.kit.Dim.Render(draw.Line(heading(r, item))), width))
				rows = append(append(rows, c.drift(12)...), "")
			}
			return rows
		}),
		Buttons: []dialog.Button{dialog.NewButton("enter", "confirm all", confirm)},
	}.Open(d.kit)
}
