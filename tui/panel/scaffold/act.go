package scaffold

import (
	"fmt"
	"strings"

	"redline/core/review"
	"redline/core/session/suite"
	"redline/core/testgen/scaffold"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Commands is what the keys do with the current item. Reading and editing are left to the page.
func (p *Panel) Commands() []intent.Command {
	if p.file == nil {
		return append(intent.Refusing("there are no tests here", keys.Next, keys.Previous, keys.AcceptAll, keys.Fix, keys.Accept, keys.Reword, keys.Expand, keys.Reject, keys.MarkFixed, keys.Copy),
			intent.Pointer(keys.NextPanel, true, "panel"), intent.Pointer(keys.Edit, true, "edit"), intent.Pointer(keys.Quit, true, "quit"))
	}
	item := p.cursor.current()
	idle := item != nil && p.ask.handover == nil
	proposal := idle && isProposal(item)
	repair := idle && !proposal && len(item.Fix.Edits) > 0
	byHand := idle && !proposal && !repair
	onCurrent := func(act func(*review.Item) intent.Intent) func() intent.Intent {
		return func() intent.Intent {
			if item == nil {
				return intent.Refusef("nothing is wrong with this file")
			}
			return act(item)
		}
	}
	handOver := func() intent.Intent { return p.ask.handOver(p.suite, p.file, p.busy) }
	turnBack := func(action review.Action, said intent.Say) func() intent.Intent {
		return func() intent.Intent { return intent.Do{Action: action, Then: func() intent.Intent { return said }} }
	}
	return append([]intent.Command{
		intent.Pointer(keys.Cancel, p.ask.handover != nil, "cancel"),
		intent.On(keys.Accept, onCurrent(p.mend.accept)).Shown(proposal || repair, "accept"),
		intent.On(keys.Reject, onCurrent(p.mend.reject)).Shown(proposal, "reject"),
		intent.On(keys.AcceptAll, func() intent.Intent { return intent.Do{Action: p.file.AcceptAll()} }).Shown(proposal || repair, "accept all"),
		intent.On(keys.Expand, onCurrent(p.mend.enter)).Shown(byHand && p.file.Completable(item), "complete"),
		intent.Pointer(keys.Write, item == nil, "write"),
		intent.Pointer(keys.Edit, !proposal, "edit"),
		intent.On(keys.Fix, handOver).Shown(byHand, "agent"),
		intent.Pointer(keys.Reject, idle && p.file.Waivable(item), "waive"),
		intent.On(keys.Next, func() intent.Intent { return p.step(1) }).Shown(item != nil, "next"),
		intent.On(keys.Undo, turnBack(review.Undo(), "Undone.")).Shown(true, "undo"),
		intent.Pointer(keys.Write, item != nil, "write"),
		intent.On(keys.Outline, p.outline).Shown(item == nil, "outline"),
		intent.Pointer(keys.Quit, true, "quit"),
		intent.On(keys.FixAll, handOver),
		intent.On(keys.Previous, func() intent.Intent { return p.step(-1) }),
		intent.On(keys.Redo, turnBack(review.Redo(), "Redone.")),
		intent.On(keys.Reword, onCurrent(p.mend.complete)),
		intent.On(keys.MarkFixed, onCurrent(p.mend.insist)),
		intent.On(keys.Copy, onCurrent(p.mend.copy)),
	}, intent.Refusing("that key is for a draft, not for its tests", keys.Source, keys.Verdict, keys.Export, keys.Approve, keys.SendBack, keys.RejectDraft)...)
}

// mender turns keys into actions on the items of one file.
type mender struct {
	kit   draw.Kit
	file  *suite.File
	plan  *scaffold.Plan
	words wording
}

func isProposal(item *review.Item) bool { return item.Basis == review.RaisedHere }

func (m mender) accept(item *review.Item) intent.Intent {
	if len(item.Fix.Edits) == 0 && !isProposal(item) {
		return m.complete(item)
	}
	return intent.Do{Action: m.file.Accept(item)}
}

func (m mender) reject(item *review.Item) intent.Intent {
	switch {
	case isProposal(item):
		return intent.Do{Action: review.Decline(item.ID, "")}
	case m.file.Waivable(item):
		return m.waive(item)
	}
	return m.insist(item)
}

// waive opens the box for the reason why a scenario gets no test.
func (m mender) waive(item *review.Item) intent.Intent {
	f := m.file
	row := f.ScenarioOf(item)
	return dialog.Prompt{
		Title: "Waive " + summary(row), Verb: "waive",
		About:  "Say why it needs no test. It becomes a skipped test that gives your reason.\n" + strings.Join(cells(row), "\n"),
		Submit: func(reason string) intent.Intent { return intent.Do{Action: f.Waive(item, reason)} },
	}.Open(m.kit)
}

// insist refuses to take anyone's word for it that an error is gone.
func (m mender) insist(item *review.Item) intent.Intent {
	if isProposal(item) {
		return intent.Refusef("accept this edit or reject it")
	}
	return intent.Refusef("this stays until the check no longer finds it; %s opens your editor at the line", m.kit.Keys.Key(keys.Edit))
}

func (m mender) enter(item *review.Item) intent.Intent {
	if m.file.Completable(item) {
		return m.complete(item)
	}
	return dialog.Viewer{Title: m.words.heading(item), Content: dialog.Rows(func(width int) []string { return m.words.card(item, " ", width) })}.Open(m.kit)
}

func (m mender) copy(item *review.Item) intent.Intent {
	line := m.file.Document().Lines.Number(item.Place.Start)
	return intent.Copy(fmt.Sprintf("%s:%d: %s", m.file.Name, line, m.words.message(item)))
}
