// Package decision has the boxes that stand between a review and the file:
// writing, the three decisions, and quitting with changes unwritten.
package decision

import (
	"errors"
	"path/filepath"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session/store"
	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Boxes is what they need to know of one session.
type Boxes struct {
	draw.Kit
	Session *studio.Session
	// Select moves to a finding that stands in the way.
	Select func(id string)
	// Preset is the route and the like, as the command line gave them.
	Preset review.Decision
	// Reminders gives what else to know before deciding.
	Reminders func() []string

	exportTo string // once the decision is made
}

func (b Boxes) name() string { return filepath.Base(b.Session.File.Name) }

// Act answers the keys that decide on a draft or export it, or gives nil.
func (b Boxes) Act(action keys.Action) intent.Intent {
	switch action {
	case keys.Approve:
		return b.approve()
	case keys.SendBack:
		return b.sendBack()
	case keys.RejectDraft:
		return b.reject()
	case keys.Export:
		return b.export()
	}
	return nil
}

// Write shows the exact diff, and writes it on Enter.
func (b Boxes) Write(then func() intent.Intent) intent.Intent {
	if err := b.Session.Writable(); err != nil {
		return intent.Refuse{Err: err}
	}
	if then == nil {
		then = func() intent.Intent { return intent.Say("Wrote " + b.name() + ".") }
	}
	again := func() intent.Intent { return b.Write(then) }
	viewer := dialog.Viewer{Title: "Write " + b.name() + "?"}
	if b.Session.Cautions != nil {
		viewer.Notes = b.Session.Cautions()
	}
	return b.confirm(viewer, false, dialog.NewButton("enter", "write", func() intent.Intent {
		return intent.Do{Action: review.Write(), Then: then, Else: b.ifChanged(again)}
	}))
}

// confirm opens a viewer on what would be written.
func (b Boxes) confirm(viewer dialog.Viewer, finalize bool, buttons ...dialog.Button) intent.Intent {
	patch, err := b.Session.Diff(finalize)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	if b.exportTo != "" {
		viewer.Notes = append(viewer.Notes, "The review will be exported to "+b.exportTo+".")
	}
	if viewer.Buttons = buttons; patch != "" {
		viewer.Content = dialog.Diff(b.Kit, patch)
	} else if viewer.Content == nil {
		viewer.Content = dialog.Plain(b.Kit, "\nThe draft stays as it is.")
	}
	return viewer.Open(b.Kit)
}

// ifChanged answers a change on disk by taking it in, and asking again.
func (b Boxes) ifChanged(again func() intent.Intent) func(error) intent.Intent {
	return func(err error) intent.Intent {
		if !errors.Is(err, store.ErrChanged) {
			return nil
		}
		if _, err := b.Session.Refresh(); err != nil {
			return intent.Refuse{Err: err}
		}
		said := intent.Say(b.name() + " changed on disk, so nothing was written. That change is kept; look again.")
		if asked, ok := again().(intent.Open); ok {
			return intent.All{asked, said}
		}
		return said
	}
}

func (b Boxes) decide(decision review.Decision, again func() intent.Intent) intent.Intent {
	if err := b.Session.EndCall(); err != nil {
		return intent.Refuse{Err: err}
	}
	return intent.Do{Action: b.Session.Decide(decision), Then: b.leave, Else: b.ifChanged(again)}
}

// approve shows the diff with the draft finalized, and approves on Enter.
func (b Boxes) approve() intent.Intent {
	if obstacle, ok := errors.AsType[review.Obstacle](b.Session.Approvable()); ok {
		b.Select(obstacle.Finding)
		return intent.Refusef("not ready to approve: %w", obstacle)
	}
	viewer := dialog.Viewer{Title: "Approve " + b.name() + "?", Notes: b.undecided()}
	approve := func(reason string) intent.Intent {
		return b.decide(review.Decision{Outcome: review.Approve, Reason: reason, Caller: b.Preset.Caller}, b.approve)
	}
	press := func() intent.Intent { return approve("") }
	if open := len(b.Session.OpenQuestions()); open > 0 {
		viewer.Notes = append(viewer.Notes, text.Count(open, "question")+" will stay open, so you will be asked why.")
		press = func() intent.Intent {
			return dialog.Prompt{Title: "Why approve with " + text.Count(open, "question") + " still open?", Verb: "approve", Submit: approve}.Open(b.Kit)
		}
	}
	return b.confirm(viewer, true, dialog.NewButton("enter", "approve", press), b.exportButton(Boxes.approve))
}

func (b Boxes) undecided() []string {
	notes := b.Reminders()
	if b.Session.Call != nil {
		notes = append(notes, "An agent is still working; deciding cancels it.")
	}
	if count := b.Session.Untaken(); count > 0 {
		notes = append(notes, "A critique in the Agent panel raised "+text.Count(count, "blocking finding")+" that you have not taken.")
	}
	count := 0
	for _, item := range b.Session.Items() {
		if item.Disposition == review.Open && len(b.Session.Plan(item)) > 0 {
			count++
		}
	}
	if count == 0 {
		return notes
	}
	return append(notes, text.Count(count, "undecided change")+" will not be written.")
}

// sendBack shows the diff of what is accepted, and sends the draft back on Enter.
func (b Boxes) sendBack() intent.Intent {
	decision := b.Preset
	decision.Outcome = review.SendBack
	route := "for revision"
	if decision.Route != "" {
		route = "to " + decision.Route
	}
	viewer := dialog.Viewer{Title: "Send " + b.name() + " back " + route + "?", Notes: b.undecided()}
	if decision.RegenerateOnly {
		viewer.Notes = append(viewer.Notes, "To regenerate only, with no new evaluation.")
	}
	if decision.Reason != "" {
		viewer.Notes = append(viewer.Notes, "Your note: "+decision.Reason)
	}
	if !b.Session.Unwritten() {
		viewer.Notes, viewer.Content = append(viewer.Notes, "The draft stays as it is. This will be sent:"), b.feedback(decision)
	}
	return b.confirm(viewer, false,
		dialog.NewButton("enter", "send back", func() intent.Intent { return b.decide(decision, b.sendBack) }),
		dialog.NewButton("p", "see the feedback", func() intent.Intent {
			return dialog.Viewer{Title: "What will be sent", Content: b.feedback(decision), Back: b.sendBack()}.Open(b.Kit)
		}),
		dialog.NewButton("n", "note", b.note),
		dialog.NewButton("r", "route", b.route),
		b.exportButton(Boxes.sendBack),
	)
}

// feedback shows exactly what a decision would send, or why it cannot be made.
func (b Boxes) feedback(decision review.Decision) dialog.Content {
	var words string
	if err := b.Session.Try(review.Decide(decision), func() { words = report.Feedback(b.Session.Desk) }); err != nil {
		words = err.Error()
	}
	return dialog.Plain(b.Kit, words)
}

func (b Boxes) note() intent.Intent {
	return dialog.Prompt{Title: "A note to send with it", Initial: b.Preset.Reason, Verb: "keep", Submit: func(note string) intent.Intent {
		b.Preset.Reason = note
		return b.sendBack()
	}}.Open(b.Kit)
}

func (b Boxes) route() intent.Intent {
	menu := dialog.Menu{Title: "Send it back to"}
	for _, route := range append([]string{""}, b.Session.Policy.Routes...) {
		for _, only := range []bool{false, true} {
			choice := dialog.Choice{Label: route, Pick: func() intent.Intent {
				b.Preset.Route, b.Preset.RegenerateOnly = route, only
				return b.sendBack()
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
	return menu.Open(b.Kit)
}

// reject asks why, and rejects the draft.
func (b Boxes) reject() intent.Intent {
	return dialog.Prompt{Title: "Why reject " + b.name() + "?", About: "Nothing will be written.", Verb: "reject", Submit: func(reason string) intent.Intent {
		return b.decide(review.Decision{Outcome: review.Reject, Reason: reason, Caller: b.Preset.Caller}, b.reject)
	}}.Open(b.Kit)
}

// Quit says that accepted changes are not written, before it leaves.
func (b Boxes) Quit(leave func() intent.Intent) intent.Intent {
	return dialog.Menu{Title: "Accepted changes are not written to " + b.name(), Choices: []dialog.Choice{
		{Key: "w", Label: "See the diff, write and quit", Pick: func() intent.Intent { return b.Write(leave) }},
		{Key: "q", Label: "Quit without writing; the same command resumes", Pick: leave},
	}}.Open(b.Kit)
}
