package scaffold

import (
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/suite"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// dropped is a handover that left work to do, and in which answers were not taken.
// It waits until the panel is in front, since its box takes all the keys.
type dropped struct {
	suite.Outcome
	agent, file string
}

// explain says why each answer was dropped, and leads on to the person's next step.
func (p *Panel) explain() intent.Intent {
	d := p.ask.dropped
	p.ask.dropped = nil
	if p.file == nil {
		return nil
	}
	var visited intent.Intent
	if at := slices.IndexFunc(p.suite.Files, func(f *suite.File) bool { return f.Name == d.file }); at >= 0 {
		visited = p.visit(p.suite.Files[at])
	}
	viewer := dialog.Viewer{
		Title:   fmt.Sprintf("Dropped: %s from %s", text.Count(len(d.Dropped), "answer"), d.agent),
		Content: dialog.Rows(func(width int) []string { return d.rows(p.kit, width) }),
	}
	p.cursor.current()
	if first := slices.IndexFunc(p.cursor.items, func(i *review.Item) bool { return isProposal(i) || i.IsError() }); first >= 0 {
		words, buttons := p.words.nextStep(p.cursor.moveTo(first))
		viewer.Notes, viewer.Buttons = []string{"Next: " + words}, buttons
	}
	return intent.All{visited, viewer.Open(p.kit)}
}

func (d *dropped) rows(kit draw.Kit, width int) (rows []string) {
	for n, reason := range d.Dropped {
		rows = append(rows, "")
		rows = append(rows, draw.Wrap(kit.Text.Render, fmt.Sprintf("%d. %s", n+1, text.Head(reason, 2000)), width)...)
	}
	if d.Message != "" {
		rows = append(rows, "")
		rows = append(rows, draw.Wrap(kit.Dim.Render, "It last said: "+text.Head(d.Message, 2000), width)...)
	}
	return rows
}

// nextStep names what the person can do about an item, and gives the keys that do it.
func (w wording) nextStep(item *review.Item) (words string, buttons []dialog.Button) {
	press := func(key, label string, action keys.Action) {
		buttons = append(buttons, dialog.NewButton(key, label, func() intent.Intent { return intent.Press(action) }))
	}
	k, subject := w.kit.Keys, draw.Line(w.subject(item))
	switch {
	case isProposal(item):
		return "accept or reject the edits that did pass, then finish the rest.", nil
	case len(item.Fix.Edits) > 0:
		words = "look at the change that is offered for " + subject
	case w.file.Completable(item):
		words = "complete " + subject + " with one line, or edit it"
		press("enter", "complete", keys.Expand)
		press(k.Key(keys.Edit), "edit", keys.Edit)
	default:
		words = fmt.Sprintf("edit line %d", w.file.Document().Lines.Number(item.Place.Start))
		press("enter", "edit", keys.Edit)
	}
	if w.file.Waivable(item) {
		words += ", or waive its scenario"
		press(k.Key(keys.Reject), "waive", keys.Reject)
	}
	return words + ".", buttons
}
