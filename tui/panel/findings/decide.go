package findings

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/review"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

func (p *Pane) actOnCurrent(action keys.Action) intent.Intent {
	act, ok := map[keys.Action]func(*review.Item) intent.Intent{
		keys.Accept:        p.accept,
		keys.Reject:        p.reject,
		keys.Reword:        p.reword,
		keys.RequestChange: p.requestChange,
		keys.MarkFixed: func(i *review.Item) intent.Intent {
			return intent.Do{Action: review.MarkFixed(i.ID), Then: p.Advance}
		},
		keys.Reinstate: func(i *review.Item) intent.Intent { return intent.Do{Action: review.Reinstate(i.ID)} },
		keys.Expand:    p.expand,
		keys.Copy:      p.copy,
	}[action]
	if !ok {
		return nil
	}
	if item := p.Current(); item != nil {
		return act(item)
	}
	return intent.Refusef("there are no findings")
}

func (p *Pane) accept(item *review.Item) intent.Intent {
	if item.IsUnplaced() {
		return p.pickQuestion(item)
	}
	return dialog.Asking(p.kit, item.Text(), func(answer string) review.Action { return review.Accept(item.ID, answer) }, func() intent.Intent {
		p.Advance()
		if p.desk.Item(item.ID) == item && item.Disposition == review.Agreed {
			return intent.Say("Agreed: " + p.heading(item) + ". It stays open until it is fixed.")
		}
		return intent.Handled{}
	})
}

func (p *Pane) reject(item *review.Item) intent.Intent {
	return dialog.Asking(p.kit, item.Text(), func(reason string) review.Action { return review.Decline(item.ID, reason) }, p.Advance)
}

func (p *Pane) requestChange(item *review.Item) intent.Intent {
	return dialog.Asking(p.kit, item.Text(), func(note string) review.Action { return review.RequestChange(item.ID, note) }, p.Advance)
}

func (p *Pane) reword(item *review.Item) intent.Intent {
	if offered := p.desk.Offered(item); len(offered) > 0 {
		item = offered[0]
		p.Select(item.ID)
	}
	wording, err := p.desk.Wording(item)
	if err != nil {
		return intent.Refuse{Err: err}
	}
	prompt := dialog.Prompt{Title: "Reword, and accept", Initial: wording, Verb: "accept", Submit: func(typed string) intent.Intent {
		return intent.Do{Action: review.Reword(item.ID, typed), Then: p.Advance}
	}}
	if item.IsOpenQuestion() || item.IsHardCall() {
		prompt.Title, prompt.About = "Give your answer", question(item)
	}
	if item.Declined() && item.IsOpenQuestion() {
		prompt.Initial = ""
	}
	return prompt.Open(p.kit)
}

// question is what an open question or a hard call asks.
func question(item *review.Item) string {
	if item.Kind == finding.Resolution {
		return item.Title
	}
	return item.Text()
}

func (p *Pane) pickQuestion(answer *review.Item) intent.Intent {
	menu := dialog.Menu{Title: "Which question does this answer?"}
	for _, item := range p.desk.OpenQuestions() {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: question(item), Detail: p.where(item), Pick: func() intent.Intent {
			return intent.Do{Action: review.Place(answer.ID, item.ID), Then: p.Advance}
		}})
	}
	if len(menu.Choices) == 0 {
		return intent.Refusef("the draft has no open question left for this answer; reject it")
	}
	return menu.Open(p.kit)
}

func (p *Pane) expand(item *review.Item) intent.Intent {
	return dialog.Viewer{Title: p.heading(item), Content: dialog.Markdown(p.kit, body(item)+"\n\n"+strings.Join(remarks(item), "\n\n"))}.Open(p.kit)
}

func (p *Pane) copy(item *review.Item) intent.Intent {
	return intent.Copy(fmt.Sprintf("%s: %s", p.heading(item), item.Text()))
}

// Hints gives the keys that matter for the current finding.
func (p *Pane) Hints() []keys.Hint {
	k, item := p.kit.Keys, p.Current()
	if item == nil {
		return k.Hints(keys.Select, keys.Comment, keys.Edit, keys.Search, keys.Outline, keys.Quit)
	}
	rest := k.Hints(keys.Undo, keys.Next, keys.Write, keys.Quit)
	if !slices.ContainsFunc(p.desk.Items(), (*review.Item).Waiting) {
		if p.desk.Approvable() == nil {
			return k.Hints(keys.Write, keys.Approve, keys.SendBack, keys.Undo, keys.Next, keys.Quit)
		}
		return slices.Concat(k.Hints(keys.SendBack, keys.Edit, keys.MarkFixed), []keys.Hint{k.Hint(keys.Fix, "agent")}, rest)
	}
	var own []keys.Hint
	switch {
	case item.Landed:
	case item.Held != "":
		own = k.Hints(keys.Widen, keys.Reject)
	case len(p.desk.Offered(item)) > 0:
		own = k.Hints(keys.Accept, keys.Reject, keys.Reword, keys.WhatIf)
	case item.IsUnplaced():
		own = []keys.Hint{k.Hint(keys.Accept, "pick its question"), k.Hint(keys.Reject, "reject")}
	case item.IsChange():
		own = []keys.Hint{k.Hint(keys.Accept, "keep"), k.Hint(keys.Reject, "revert"), k.Hint(keys.AcceptAll, "keep all")}
	case item.IsBrokenLock() && item.Fix != nil:
		own = []keys.Hint{k.Hint(keys.Accept, "put it back"), k.Hint(keys.Reject, "allow the change")}
	case item.Earlier && item.Waiting() && len(p.desk.Plan(item)) == 0 && item.Kind != finding.Question:
		own = []keys.Hint{k.Hint(keys.MarkFixed, "fixed"), k.Hint(keys.Accept, "still open"), k.Hint(keys.Reject, "drop it")}
	case len(p.desk.Plan(item)) > 0:
		own = k.Hints(keys.Accept, keys.Reject, keys.Reword)
	case item.Kind == finding.Question:
		own = []keys.Hint{k.Hint(keys.Accept, "answer"), k.Hint(keys.Reject, "leave open")}
	case item.Source == finding.FromPerson:
		own = []keys.Hint{k.Hint(keys.Reject, "withdraw"), k.Hint(keys.MarkFixed, "fixed"), k.Hint(keys.Fix, "agent")}
	default:
		own = []keys.Hint{k.Hint(keys.Accept, "agree"), k.Hint(keys.Reject, "reject"), k.Hint(keys.Edit, "edit"), k.Hint(keys.MarkFixed, "fixed"), k.Hint(keys.Fix, "agent")}
	}
	return append(own, rest...)
}
