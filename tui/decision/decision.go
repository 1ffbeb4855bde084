// Package decision has the boxes that stand between a review and the file:
// writing, the three decisions, and quitting with changes unwritten.
package decision

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/output/report"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/store"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Boxes is what they need to know of one session.
type Boxes struct {
	draw.Kit
	Session *session.Session
	// Preset is the route and the like, as the command line gave them.
	Preset review.Decision
	// Cautions, if set, gives what else to know before writing, and Reminders before deciding.
	Cautions, Reminders func() []string
	// Settle ends the agents' work, before a decision seals the round.
	Settle func() error

	exportTo string // once the decision is made
}

// name is what is being decided on.
func (b Boxes) name() string { return filesNamed(b.Session.Review().Names()) }

func filesNamed(names []string) string {
	if len(names) > 3 {
		return text.Count(len(names), "file")
	}
	return strings.Join(names, ", ")
}

// unwritten names the files that writing would change.
func (b Boxes) unwritten() string {
	r := b.Session.Review()
	preview, _ := r.Preview() // the diff reports a failure
	return filesNamed(slices.DeleteFunc(r.Names(), func(name string) bool {
		return preview.Texts[name] == r.Document(name).SavedText() && len(r.Documents) > 1
	}))
}

// Commands is the keys that decide on a draft or export it.
func (b Boxes) Commands() []intent.Command {
	return []intent.Command{
		intent.On(keys.Approve, b.approve), intent.On(keys.SendBack, b.sendBack), intent.On(keys.RejectDraft, b.reject), intent.On(keys.Export, b.export),
	}
}

// Write shows the exact diff, and writes it on Enter.
func (b Boxes) Write(then func() intent.Intent) intent.Intent {
	if err := review.Writable(b.Session.Review()); err != nil {
		return intent.Refuse{Err: err}
	}
	names := b.unwritten()
	if then == nil {
		then = func() intent.Intent { return intent.Say("Wrote " + names + ".") }
	}
	viewer := dialog.Viewer{Title: "Write " + names + "?"}
	if b.Cautions != nil {
		viewer.Notes = b.Cautions()
	}
	return b.confirm(viewer, false, dialog.NewButton("enter", "write", func() intent.Intent {
		return intent.Do{Action: review.Write(), Then: then, Else: b.ifChanged}
	}))
}

// confirm opens a viewer on what would be written.
func (b Boxes) confirm(viewer dialog.Viewer, approving bool, buttons ...dialog.Button) intent.Intent {
	patch, err := b.Session.Diff(approving)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	if b.exportTo != "" {
		viewer.Notes = append(viewer.Notes, "The review will be exported to "+b.exportTo+".")
	}
	viewer.Buttons = buttons
	var open string
	if approving {
		open = stillOpen(b.Session.Review())
	}
	switch {
	case patch != "":
		viewer.Content = dialog.Diff(b.Kit, open+patch)
	case viewer.Content == nil:
		viewer.Content = dialog.Plain(b.Kit, cmp.Or(open, "\n")+"The draft stays as it is.")
	}
	return viewer.Open(b.Kit)
}

// stillOpen lists all that an approval would leave open, a line each.
func stillOpen(r *review.Review) string {
	open := r.Findings.Where((*review.Item).Owed)
	if len(open) == 0 {
		return ""
	}
	var list strings.Builder
	list.WriteString("Still open, and passed on in the result:\n")
	for _, item := range open {
		fmt.Fprintf(&list, "  %s, %s: %s\n", item.Heading(), r.Where(item.Place), text.Head(draw.Line(item.Text()), 120))
	}
	return list.String() + "\n"
}

// Refresh takes in what has changed on disk, and says so; it gives nil if nothing has.
func Refresh(s *session.Session) intent.Intent {
	changed, err := s.Refresh()
	switch {
	case err != nil:
		return intent.Refuse{Err: err}
	case len(changed) == 0:
		return nil
	}
	for n, path := range changed {
		changed[n] = filepath.Base(path)
	}
	return intent.Say(filesNamed(changed) + " changed on disk. That is taken in, and your decisions are carried onto it; look again.")
}

// ifChanged answers a change on disk by taking it in. The box closes, since a decision is on what was shown.
func (b Boxes) ifChanged(err error) intent.Intent {
	if !errors.Is(err, store.ErrChanged) {
		return nil
	}
	return intent.All{intent.Say("Nothing was written, since the file changed on disk."), Refresh(b.Session)}
}

func (b Boxes) decide(decision review.Decision) intent.Intent {
	shown, _ := b.Session.Diff(false) // a failure has been reported when the box opened
	if err := b.Settle(); err != nil {
		return intent.Refuse{Err: err}
	}
	if now, _ := b.Session.Diff(false); now != shown {
		return intent.Say("A fix that had just arrived changes what would be written; look again.")
	}
	err := b.Session.Decide(b.Session.Person, decision)
	if err == nil {
		return b.leave()
	}
	if obstacle, inTheWay := errors.AsType[review.Obstacle](err); inTheWay {
		return intent.All{intent.Select(obstacle.Finding), intent.Refuse{Err: err}}
	}
	if answer := b.ifChanged(err); answer != nil {
		return answer
	}
	return intent.Refuse{Err: err}
}

// approve shows what stays open and the diff with the draft finalized, and approves on Enter.
func (b Boxes) approve() intent.Intent {
	r := b.Session.Review()
	if obstacle, inTheWay := errors.AsType[review.Obstacle](r.Approvable()); inTheWay {
		return intent.All{intent.Select(obstacle.Finding), intent.Refusef("not ready to approve: %w", obstacle)}
	}
	viewer := dialog.Viewer{Title: "Approve " + b.name() + "?", Notes: b.undecided()}
	approve := func(reason string) intent.Intent {
		return b.decide(review.Decision{Outcome: review.Approve, Reason: reason, Caller: b.Preset.Caller})
	}
	press := func() intent.Intent { return approve("") }
	if open := len(r.Findings.OpenQuestions()); open > 0 {
		viewer.Notes = append(viewer.Notes, text.Count(open, "question")+" will stay open, so you will be asked why.")
		press = func() intent.Intent {
			return dialog.Prompt{Title: "Why approve with " + text.Count(open, "question") + " still open?", Verb: "approve", Submit: approve}.Open(b.Kit)
		}
	}
	buttons := []dialog.Button{dialog.NewButton("enter", "approve", press), b.exportButton("", Boxes.approve)}
	if unsure := b.Session.Unsure(); unsure > 0 {
		viewer.Notes = append(viewer.Notes, "The verdict has "+text.Count(unsure, "remark")+" that may be findings.")
		buttons = append(buttons, dialog.NewButton(b.Keys.Key(keys.Unsure), "see the remarks", func() intent.Intent { return intent.Press(keys.Unsure) }))
	}
	return b.confirm(viewer, true, buttons...)
}

func (b Boxes) undecided() []string {
	r, notes := b.Session.Review(), b.Reminders()
	if count := len(r.Findings.Where(func(i *review.Item) bool { return i.Waiting() && !i.Accepts() && len(r.Plan(i)) > 0 })); count > 0 {
		notes = append(notes, text.Count(count, "undecided change")+" will not be written.")
	}
	if count := len(r.Findings.Where(func(i *review.Item) bool { return i.IsChange() && i.Waiting() })); count > 0 {
		notes = append(notes, "The file has "+text.Count(count, "change")+" from outside that you have neither kept nor reverted.")
	}
	return notes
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
	if !b.Session.Review().Unwritten() {
		viewer.Notes, viewer.Content = append(viewer.Notes, "The draft stays as it is. This will be sent:"), b.feedback(decision)
	}
	return b.confirm(viewer, false,
		dialog.NewButton("enter", "send back", func() intent.Intent { return b.decide(decision) }),
		dialog.NewButton("p", "feedback", func() intent.Intent {
			return dialog.Viewer{Title: "What will be sent", Content: b.feedback(decision), Back: b.sendBack()}.Open(b.Kit)
		}),
		dialog.NewButton("n", "note", b.note),
		dialog.NewButton(b.Keys.Key(keys.RejectDraft), "reject", b.reject),
		dialog.NewButton("r", "route", b.route),
		b.exportButton("export", Boxes.sendBack),
	)
}

// feedback shows exactly what a decision would send, or why it cannot be made.
func (b Boxes) feedback(decision review.Decision) dialog.Content {
	decided, err := b.Session.Try(review.Decide(decision))
	if err != nil {
		return dialog.Plain(b.Kit, draw.Sentence(err.Error()))
	}
	subject, err := session.Subject(decided, b.Session, b.Session.Files.Folder())
	if err != nil {
		return dialog.Plain(b.Kit, draw.Sentence(err.Error()))
	}
	return dialog.Plain(b.Kit, report.Feedback(subject))
}

func (b Boxes) note() intent.Intent {
	return dialog.Prompt{Title: "A note to send with it", Initial: b.Preset.Reason, Verb: "keep", Submit: func(note string) intent.Intent {
		b.Preset.Reason = note
		return b.sendBack()
	}}.Open(b.Kit)
}

func (b Boxes) route() intent.Intent {
	menu := dialog.Menu{Title: "Send it back to"}
	for _, route := range append([]string{""}, b.Session.Review().Policy.Routes...) {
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
		return b.decide(review.Decision{Outcome: review.Reject, Reason: reason, Caller: b.Preset.Caller})
	}}.Open(b.Kit)
}

// Quit says that accepted changes are not written, before it leaves.
func (b Boxes) Quit(leave func() intent.Intent) intent.Intent {
	return dialog.Menu{Title: "Accepted changes are not written to " + b.unwritten(), Choices: []dialog.Choice{
		{Key: "w", Label: "See the diff, write and quit", Pick: func() intent.Intent { return b.Write(leave) }},
		{Key: "q", Label: "Quit without writing; the same command resumes", Pick: leave},
	}}.Open(b.Kit)
}
