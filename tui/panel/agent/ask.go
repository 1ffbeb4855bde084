package agent

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session/assist"
	"redline/tui/docview"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// asker opens the boxes that say who will get what. Nothing is sent before their Enter.
type asker struct {
	kit     draw.Kit
	source  Source
	caller  *Caller
	view    *docview.View
	current func() *review.Item
}

func (a asker) commands() []intent.Command {
	about := func(mode review.Mode) func() intent.Intent {
		return func() intent.Intent { return a.ask(assist.About(mode, a.current(), a.view.Selection())) }
	}
	return []intent.Command{
		intent.On(keys.FixAll, a.fixAll).Shown(true, "draft fixes"),
		intent.On(keys.Advise, about(review.Advise)).Shown(true, "ask"),
		intent.On(keys.Critique, about(review.Critique)).Shown(true, "critique"),
		intent.On(keys.Fix, about(review.Revise)),
		intent.On(keys.Verify, a.verify),
		intent.On(keys.ChooseAgent, func() intent.Intent { return a.caller.Change(a.kit) }),
	}
}

func idsOf(items []*review.Item) (ids []string) {
	for _, item := range items {
		ids = append(ids, item.ID)
	}
	return ids
}

var errNothingToFix = errors.New("every open finding has a change already, or needs your own answer")

// fixAll asks about every open finding. If the person has agreed with some, the box offers just those too.
func (a asker) fixAll() intent.Intent {
	unfixed := assist.Unfixed(a.source.Review())
	if len(unfixed) == 0 {
		return intent.Refuse{Err: errNothingToFix}
	}
	agreed := slices.DeleteFunc(slices.Clone(unfixed), func(i *review.Item) bool { return i.Disposition == review.Undecided })
	choices := [][]string{idsOf(unfixed)}
	if len(agreed) > 0 && len(agreed) < len(unfixed) {
		choices = append(choices, idsOf(agreed))
	}
	return a.ask(assist.Question{Mode: review.Revise, Findings: choices[0]}, choices[1:]...)
}

func (a asker) fixAllNow() intent.Intent {
	q := assist.Question{Mode: review.Revise, Findings: idsOf(assist.Unfixed(a.source.Review()))}
	if len(q.Findings) == 0 {
		return nil
	}
	return a.caller.Choose(a.kit, q.Mode, func(agents []agent.Agent) intent.Intent { return a.send(agents, q) })
}

func (a asker) verify() intent.Intent {
	drafted := assist.Drafted(a.source.Review())
	if len(drafted) == 0 {
		return intent.Refusef("there is no agent's fix to check")
	}
	return a.ask(assist.Question{Mode: review.Verify, Findings: idsOf(drafted)})
}

// ask opens the box for a question. narrower is another list of findings to offer.
func (a asker) ask(q assist.Question, narrower ...[]string) intent.Intent {
	if err := a.caller.MayAsk(q.Mode); err != nil {
		return intent.Refuse{Err: err}
	}
	return a.caller.Choose(a.kit, q.Mode, func(agents []agent.Agent) intent.Intent {
		mode := 0
		prompt := dialog.Prompt{Title: a.title(q, namesOf(agents)), About: a.terms(q), Key: "ask " + string(q.Mode), Verb: "send", Mode: &mode}
		if len(narrower) > 0 {
			prompt.Modes = []string{"all that are open", fmt.Sprintf("only the %d agreed with", len(narrower[0]))}
		}
		prompt.Submit = func(typed string) intent.Intent {
			q.Instruction, q.Findings = strings.TrimSpace(typed), append([][]string{q.Findings}, narrower...)[mode]
			return a.send(agents, q)
		}
		if turns := a.source.Review().Turns; len(turns) > 0 {
			if last := turns[len(turns)-1].Turn; last.Failure != "" && last.Mode == q.Mode && slices.Equal(last.Findings, q.Findings) {
				prompt.Initial = last.Instruction // so that a failure costs no typing
			}
		}
		return prompt.Open(a.kit)
	})
}

// send starts the call. Fixes arrive among the findings, and anything else in the thread.
func (a asker) send(agents []agent.Agent, q assist.Question) intent.Intent {
	q.Context = a.caller.Context
	if err := a.caller.Ask(agents, q); err != nil {
		return intent.Refuse{Err: err}
	}
	a.view.Deselect()
	panel := intent.Show("Agent")
	if q.Mode == review.Revise || q.Mode == review.Verify {
		panel = "Findings"
	}
	return intent.All{panel, Watch(a.caller.Call, Ended{})}
}

func namesOf(agents []agent.Agent) string {
	names := make([]string, len(agents))
	for n, a := range agents {
		names[n] = a.Name
	}
	return strings.Join(names, ", ")
}

func (a asker) title(q assist.Question, names string) string {
	subject := a.view.Subject()
	if len(q.Findings) > 1 {
		subject = text.Count(len(q.Findings), "finding")
	} else if len(q.Findings) == 1 {
		subject = "this " + strings.ToLower(a.source.Review().Findings.Get(q.Findings[0]).Heading())
	}
	switch {
	case q.Mode == review.Critique:
		return fmt.Sprintf("Have %s critique the draft; add a focus, or just send", names)
	case q.Mode == review.Advise:
		return fmt.Sprintf("Ask %s about %s", names, subject)
	case q.Mode == review.Verify:
		return fmt.Sprintf("Have %s check the fix of %s; add a focus, or just send", names, subject)
	case len(q.Findings) == 0:
		return fmt.Sprintf("Tell %s what to change in %s", names, subject)
	}
	return fmt.Sprintf("Have %s fix %s; add an instruction, or just send", names, subject)
}

// terms says what is sent, what may come of it, and what is left to spend.
func (a asker) terms(q assist.Question) string {
	r := a.source.Review()
	texts := []string{"the whole draft"}
	if len(r.Documents) > 1 {
		texts = r.Names()
	}
	for _, file := range a.caller.Context {
		texts = append(texts, filepath.Base(file.Name))
	}
	for _, directive := range r.Findings.Where((*review.Item).InForce) {
		for _, file := range directive.Directive.Attachments {
			texts = append(texts, filepath.Base(file.Name))
		}
	}
	sent := "Sends " + strings.Join(texts, ", ") + "."
	if q.Mode != review.Revise {
		sent += " The text will not change."
	} else if !q.Scope.Span.IsZero() {
		sent += " Edits may change " + a.view.Subject() + "."
	}
	rows := []string{sent, draw.Sentence(a.caller.Spending(r))}
	if a.caller.Config.Agent.BudgetUSD == nil {
		rows[1] += " No budget is set."
	}
	if len(q.Findings) == 1 {
		rows = append(rows, "Finding: "+text.Head(draw.Line(r.Findings.Get(q.Findings[0]).Text()), 140))
	}
	return strings.Join(rows, "\n")
}

// Failure says why a call gave nothing. To cancel one is no error.
func Failure(err error) intent.Intent {
	if errors.Is(err, context.Canceled) {
		return intent.Say("Cancelled. Nothing was changed.")
	}
	return intent.Refuse{Err: err}
}

// fixesEnded says what came of asking for fixes.
func (a asker) fixesEnded(call *assist.Call) intent.Intent {
	r, drafted := a.source.Review(), 0
	for _, id := range call.Answered {
		if item := r.Findings.Get(id); item != nil && item.Offer != nil && len(item.Offer.Quotes) > 0 {
			drafted++
		}
	}
	said := fmt.Sprintf("%s drafted a fix for %d of %s.", call.Agents[0].Name, drafted, text.Count(len(call.Findings), "finding"))
	edits := r.Findings.Where(func(i *review.Item) bool { return i.IsAgentEdit() && i.Waiting() })
	switch {
	case call.Err != nil && drafted+len(edits) == 0:
		return Failure(call.Err)
	case errors.Is(call.Err, context.Canceled):
		return intent.Say("Cancelled. " + said)
	case call.Err != nil:
		return intent.Refusef("%s Then %w", said, call.Err)
	case len(call.Findings) == 0 && len(edits) > 0:
		return intent.All{intent.Select(edits[0].ID), intent.Say(call.Agents[0].Name + " proposes " + text.Count(len(edits), "edit") + ".")}
	case len(call.Findings) == 0, drafted == 0 && len(call.Answered) == 0:
		return intent.All{intent.Show("Agent"), intent.Say(call.Agents[0].Name + " proposes no fix.")}
	case len(edits) > 0:
		said += " It also proposes " + text.Count(len(edits), "edit") + " for no finding."
	}
	return intent.Say(said)
}

// checkEnded goes to the first fix that is doubted.
func (a asker) checkEnded(call *assist.Call) intent.Intent {
	name := call.Agents[0].Name
	if len(call.Doubts) == 0 {
		return intent.Say(name + " doubts none of the fixes.")
	}
	return intent.All{intent.Select(call.Doubts[0].Finding), intent.Say(fmt.Sprintf("%s doubts %d of the %d fixes; their cards say why.", name, len(call.Doubts), len(call.Findings)))}
}
