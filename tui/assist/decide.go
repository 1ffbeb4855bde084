package assist

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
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

// decide acts on the edit under the cursor, or else on the whole proposal.
func (p *Panel) decide(x studio.Exchange, action keys.Action) intent.Intent {
	toAccept, toReject := acceptable(x.Edits), only(x.Edits, undecided)
	if n := p.edit(x); n >= 0 {
		toAccept, toReject = x.Edits[n:n+1], x.Edits[n:n+1]
	}
	switch {
	case len(toAccept) == 0:
		return intent.Refusef("this answer has no edits to decide; findings are decided in their own panel")
	case action == keys.Accept:
		return p.accept(toAccept)
	case action == keys.Reject:
		return p.do(review.Each(toReject, review.Decline), "Rejected "+text.Count(len(toReject), "change")+".")
	}
	if p.stepTo(toAccept[0]); action == keys.Reword {
		return p.reword(toAccept[0])
	}
	return p.bench.Act(action)
}

func (p *Panel) accept(edits []*review.Item) intent.Intent {
	return p.do(review.Each(edits, review.Accept), "Accepted "+text.Count(len(edits), "change")+".")
}

func (p *Panel) reword(edit *review.Item) intent.Intent {
	wording, err := p.session.Wording(edit)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	return dialog.Prompt{Title: "Reword, and accept", Initial: wording, Verb: "accept", Submit: func(typed string) intent.Intent {
		return p.do(review.Reword(edit.ID, typed), "Accepted in your words.")
	}}.Open(p.kit)
}

// do goes on to what is left of the proposal after a decision, and then back to the findings.
func (p *Panel) do(action review.Action, said string) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent {
		x, _ := p.current()
		if left := only(x.Edits, undecided); p.inFront && len(left) > 0 {
			after := only(x.Edits[p.edit(x)+1:], undecided)
			p.stepTo(append(after, left...)[0])
			return intent.Say(fmt.Sprintf("%s %d still to decide.", said, len(left)))
		}
		if p.inFront {
			p.moveTo(p.at)
		}
		if item := p.bench.Current(); item != nil && !undecided(item) {
			p.bench.Advance()
		}
		return intent.All{intent.Show(p.bench.Title()), intent.Say(said)}
	}}
}

// proposal is the changes under the cursor of whichever panel is in front.
func (p *Panel) proposal() []*review.Item {
	if x, _ := p.current(); p.inFront && p.edit(x) < 0 {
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
		return intent.Say("The scope now takes in " + text.Count(widened, "more edit") + ", to accept or reject.")
	}}
}
