package scaffold

import (
	"fmt"
	"strings"

	"redline/core/review"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Commands is what the keys do with the current item. Reading and editing are left to the page.
func (p *Panel) Commands() []intent.Command {
	if p.file == nil {
		return append(intent.Refusing("there are no tests here", keys.Next, keys.Previous, keys.AcceptAll, keys.Fix, keys.Accept, keys.Reword, keys.Expand, keys.Reject, keys.MarkFixed, keys.Copy),
			intent.Pointer(keys.NextPanel, true, "panel"), intent.Pointer(keys.Edit, true, "edit"), intent.Pointer(keys.Quit, true, "quit"))
	}
	item := p.current()
	idle := item != nil && p.handover == nil
	proposal := idle && isProposal(item)
	repair := idle && !proposal && len(item.Fix.Edits) > 0
	byHand := idle && !proposal && !repair
	turnBack := func(action review.Action, said intent.Say) func() intent.Intent {
		return func() intent.Intent { return intent.Do{Action: action, Then: func() intent.Intent { return said }} }
	}
	return append([]intent.Command{
		intent.Pointer(keys.Cancel, p.handover != nil, "cancel"),
		intent.On(keys.Accept, p.onCurrent(p.accept)).Shown(proposal || repair, "accept"),
		intent.On(keys.Reject, p.onCurrent(p.reject)).Shown(proposal, "reject"),
		intent.On(keys.AcceptAll, func() intent.Intent { return intent.Do{Action: p.file.AcceptAll()} }).Shown(proposal || repair, "accept all"),
		intent.On(keys.Expand, p.onCurrent(p.enter)).Shown(byHand && p.file.Completable(item), "complete"),
		intent.Pointer(keys.Write, item == nil, "write"),
		intent.Pointer(keys.Edit, !proposal, "edit"),
		intent.On(keys.Fix, p.handOver).Shown(byHand, "agent"),
		intent.Pointer(keys.Reject, idle && p.file.Waivable(item), "waive"),
		intent.On(keys.Next, func() intent.Intent { return p.step(1) }).Shown(item != nil, "next"),
		intent.On(keys.Undo, turnBack(review.Undo(), "Undone.")).Shown(true, "undo"),
		intent.Pointer(keys.Write, item != nil, "write"),
		intent.On(keys.Outline, p.outline).Shown(item == nil, "outline"),
		intent.Pointer(keys.Quit, true, "quit"),
		intent.On(keys.FixAll, p.handOver),
		intent.On(keys.Previous, func() intent.Intent { return p.step(-1) }),
		intent.On(keys.Redo, turnBack(review.Redo(), "Redone.")),
		intent.On(keys.Reword, p.onCurrent(p.complete)),
		intent.On(keys.MarkFixed, p.onCurrent(p.insist)),
		intent.On(keys.Copy, p.onCurrent(p.copy)),
	}, intent.Refusing("that key is for a draft, not for its tests", keys.Source, keys.Verdict, keys.Export, keys.Approve, keys.SendBack, keys.RejectDraft)...)
}

func (p *Panel) onCurrent(act func(*review.Item) intent.Intent) func() intent.Intent {
	return func() intent.Intent {
		if item := p.current(); item != nil {
			return act(item)
		}
		return intent.Refusef("nothing is wrong with this file")
	}
}

func isProposal(item *review.Item) bool { return item.Basis == review.RaisedHere }

func (p *Panel) accept(item *review.Item) intent.Intent {
	if len(item.Fix.Edits) == 0 && !isProposal(item) {
		return p.complete(item)
	}
	return intent.Do{Action: p.file.Accept(item)}
}

func (p *Panel) reject(item *review.Item) intent.Intent {
	switch {
	case isProposal(item):
		return intent.Do{Action: review.Decline(item.ID, "")}
	case p.file.Waivable(item):
		return p.waive(item)
	}
	return p.insist(item)
}

// waive opens the box for the reason why a scenario gets no test.
func (p *Panel) waive(item *review.Item) intent.Intent {
	f := p.file
	row := f.ScenarioOf(item)
	return dialog.Prompt{
		Title: "Waive " + summary(row), Verb: "waive",
		About:  "Say why it needs no test. It becomes a skipped test that gives your reason.\n" + strings.Join(cells(row), "\n"),
		Submit: func(reason string) intent.Intent { return intent.Do{Action: f.Waive(item, reason)} },
	}.Open(p.kit)
}

// insist refuses to take anyone's word for it that an error is gone.
func (p *Panel) insist(item *review.Item) intent.Intent {
	if isProposal(item) {
		return intent.Refusef("accept this edit or reject it")
	}
	return intent.Refusef("this stays until the check no longer finds it; %s opens your editor at the line", p.kit.Keys.Key(keys.Edit))
}

func (p *Panel) enter(item *review.Item) intent.Intent {
	if p.file.Completable(item) {
		return p.complete(item)
	}
	return dialog.Viewer{Title: p.heading(item), Content: dialog.Rows(func(width int) []string { return p.card(item, " ", width) })}.Open(p.kit)
}

func (p *Panel) copy(item *review.Item) intent.Intent {
	line := p.file.Document().Lines.Number(item.Place.Start)
	return intent.Copy(fmt.Sprintf("%s:%d: %s", p.file.Name, line, p.message(item)))
}
