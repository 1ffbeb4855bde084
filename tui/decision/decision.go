// Package decision has the boxes that stand between a review and the file:
// writing, the three decisions, and quitting with changes unwritten.
package decision

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"redline/core/report"
	"redline/core/review"
	"redline/core/store"
	"redline/core/studio"
	"redline/core/text"
	"redline/tui/dialog"
	"redline/tui/draw"
	"redline/tui/intent"
)

// Desk opens the boxes for one session.
type Desk struct {
	draw.Kit
	Session *studio.Session
	// Select moves to a finding that stands in the way.
	Select func(id string)
	// Preset is the route and the like, as the command line gave them.
	Preset review.Decision
	// Reminders is what else to know before deciding.
	Reminders []string

	exportTo string // once the decision is made
}

func (d Desk) name() string { return filepath.Base(d.Session.File.Name) }

// Write shows the exact diff, and writes it on Enter.
func (d Desk) Write(then func() intent.Intent) intent.Intent {
	if err := d.Session.Writable(); err != nil {
		return intent.Refuse{Err: err}
	}
	if then == nil {
		then = func() intent.Intent { return intent.Say("Wrote " + d.name() + ".") }
	}
	again := func() intent.Intent { return d.Write(then) }
	viewer := dialog.Viewer{Title: "Write " + d.name() + "?"}
	if d.Session.Cautions != nil {
		viewer.Notes = d.Session.Cautions()
	}
	return d.confirm(viewer, false, dialog.NewButton("enter", "write", func() intent.Intent {
		return intent.Do{Action: review.Write(), Then: then, Else: d.ifChanged(again)}
	}))
}

// confirm opens a viewer on what would be written.
func (d Desk) confirm(viewer dialog.Viewer, finalize bool, buttons ...dialog.Button) intent.Intent {
	patch, err := d.Session.Diff(finalize)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	if d.exportTo != "" {
		viewer.Notes = append(viewer.Notes, "The review will be exported to "+d.exportTo+".")
	}
	if viewer.Buttons = buttons; patch != "" {
		viewer.Content = dialog.Diff(d.Kit, patch)
	} else if viewer.Content == nil {
		viewer.Content = dialog.Plain(d.Kit, "\nThe draft stays as it is.")
	}
	return viewer.Open(d.Kit)
}

// ifChanged answers a change on disk by taking it in, and asking again.
func (d Desk) ifChanged(again func() intent.Intent) func(error) intent.Intent {
	return func(err error) intent.Intent {
		if !errors.Is(err, store.ErrChanged) {
			return nil
		}
		if _, err := d.Session.Refresh(); err != nil {
			return intent.Refuse{Err: err}
		}
		said := intent.Say(d.name() + " changed on disk, so nothing was written. That change is kept; look again.")
		if asked, ok := again().(intent.Open); ok {
			return intent.All{asked, said}
		}
		return said
	}
}

func (d Desk) decide(decision review.Decision, again func() intent.Intent) intent.Intent {
	if err := d.Session.EndCall(); err != nil {
		return intent.Refuse{Err: err}
	}
	return intent.Do{Action: d.Session.Decide(decision), Then: d.leave, Else: d.ifChanged(again)}
}

// Approve shows the diff with the draft finalized, and approves on Enter.
func (d Desk) Approve() intent.Intent {
	if obstacle, ok := errors.AsType[review.Obstacle](d.Session.Approvable()); ok {
		d.Select(obstacle.Finding)
		return intent.Refuse{Err: fmt.Errorf("not ready to approve: %w", obstacle)}
	}
	viewer := dialog.Viewer{Title: "Approve " + d.name() + "?", Notes: d.undecided()}
	approve := func(reason string) intent.Intent {
		return d.decide(review.Decision{Outcome: review.Approve, Reason: reason, Caller: d.Preset.Caller}, d.Approve)
	}
	press := func() intent.Intent { return approve("") }
	if open := len(d.Session.OpenQuestions()); open > 0 {
		viewer.Notes = append(viewer.Notes, text.Count(open, "question")+" will stay open, so you will be asked why.")
		press = func() intent.Intent {
			return dialog.Prompt{Title: "Why approve with " + text.Count(open, "question") + " still open?", Verb: "approve", Submit: approve}.Open(d.Kit)
		}
	}
	return d.confirm(viewer, true, dialog.NewButton("enter", "approve", press), d.exportButton(Desk.Approve))
}

func (d Desk) undecided() []string {
	notes := slices.Clone(d.Reminders)
	if d.Session.Call != nil {
		notes = append(notes, "An agent is still working; deciding cancels it.")
	}
	count := 0
	for _, item := range d.Session.Items() {
		if item.Disposition == review.Open && len(d.Session.Plan(item)) > 0 {
			count++
		}
	}
	if count == 0 {
		return notes
	}
	return append(notes, text.Count(count, "undecided change")+" will not be written.")
}

// SendBack shows the diff of what is accepted, and sends the draft back on Enter.
func (d Desk) SendBack() intent.Intent {
	decision := d.Preset
	decision.Outcome = review.SendBack
	route := "for revision"
	if decision.Route != "" {
		route = "to " + decision.Route
	}
	viewer := dialog.Viewer{Title: "Send " + d.name() + " back " + route + "?", Notes: d.undecided()}
	if decision.RegenerateOnly {
		viewer.Notes = append(viewer.Notes, "To regenerate only, with no new evaluation.")
	}
	if decision.Reason != "" {
		viewer.Notes = append(viewer.Notes, "Your note: "+decision.Reason)
	}
	if !d.Session.Unwritten() {
		viewer.Notes, viewer.Content = append(viewer.Notes, "The draft stays as it is. This will be sent:"), d.feedback(decision)
	}
	return d.confirm(viewer, false,
		dialog.NewButton("enter", "send back", func() intent.Intent { return d.decide(decision, d.SendBack) }),
		dialog.NewButton("p", "see the feedback", func() intent.Intent {
			return dialog.Viewer{Title: "What will be sent", Content: d.feedback(decision), Back: d.SendBack()}.Open(d.Kit)
		}),
		dialog.NewButton("n", "note", d.note),
		dialog.NewButton("r", "route", d.route),
		d.exportButton(Desk.SendBack),
	)
}

// feedback shows exactly what a decision would send, or why it cannot be made.
func (d Desk) feedback(decision review.Decision) dialog.Content {
	var words string
	if err := d.Session.Try(review.Decide(decision), func() { words = report.Feedback(d.Session.Desk) }); err != nil {
		words = err.Error()
	}
	return dialog.Plain(d.Kit, words)
}

func (d Desk) note() intent.Intent {
	return dialog.Prompt{Title: "A note to send with it", Initial: d.Preset.Reason, Verb: "keep", Submit: func(note string) intent.Intent {
		d.Preset.Reason = note
		return d.SendBack()
	}}.Open(d.Kit)
}

func (d Desk) route() intent.Intent {
	menu := dialog.Menu{Title: "Send it back to"}
	for _, route := range append([]string{""}, d.Session.Policy.Routes...) {
		for _, only := range []bool{false, true} {
			choice := dialog.Choice{Label: route, Pick: func() intent.Intent {
				d.Preset.Route, d.Preset.RegenerateOnly = route, only
				return d.SendBack()
			}}
			if route == "" {
				choice.Label = "whoever revises it"
			}
			if only {
				choice.Label += ", to regenerate only"
			}
			menu.Choices = append(menu.Choices, choice)
		}
	}
	return menu.Open(d.Kit)
}

// Reject asks why, and rejects the draft.
func (d Desk) Reject() intent.Intent {
	return dialog.Prompt{Title: "Why reject " + d.name() + "?", About: "Nothing will be written.", Verb: "reject", Submit: func(reason string) intent.Intent {
		return d.decide(review.Decision{Outcome: review.Reject, Reason: reason, Caller: d.Preset.Caller}, d.Reject)
	}}.Open(d.Kit)
}

// Quit says that accepted changes are not written, before it leaves.
func (d Desk) Quit(leave func() intent.Intent) intent.Intent {
	return dialog.Menu{Title: "Accepted changes are not written to " + d.name(), Choices: []dialog.Choice{
		{Key: "w", Label: "See the diff, write and quit", Pick: func() intent.Intent { return d.Write(leave) }},
		{Key: "q", Label: "Quit without writing; the same command resumes", Pick: leave},
	}}.Open(d.Kit)
}
