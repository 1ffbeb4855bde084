package assist

import (
	"fmt"
	"path/filepath"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/studio"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// ask opens the box that says who will get what. Nothing is sent before its Enter.
func (p *Panel) ask(mode review.Mode) intent.Intent {
	if err := p.session.MayAsk(mode); err != nil {
		return intent.Refuse{Err: err}
	}
	return p.opts.Choose(p.kit, p.session.Config, mode, func(agents []agent.Agent) intent.Intent { return p.confirm(mode, agents) })
}

func (p *Panel) confirm(mode review.Mode, agents []agent.Agent) intent.Intent {
	q := p.session.About(mode, p.bench.Current(), p.bench.Reader.Selection())
	q.Context = p.opts.Context
	prompt := dialog.Prompt{Title: p.title(q, namesOf(agents)), About: p.terms(q), Verb: "send", Submit: func(typed string) intent.Intent {
		q.Instruction = strings.TrimSpace(typed)
		if err := p.session.Ask(agents, q); err != nil {
			return intent.Refuse{Err: err}
		}
		p.at, p.stepped = len(p.session.Turns), false
		return intent.All{p.bench.Reader.Deselect(), intent.Show(p.Title()), Watch(p.session.Call, ended{})}
	}}
	if turns := p.session.Turns; len(turns) > 0 {
		if last := turns[len(turns)-1].Turn; last.Failure != "" && last.Mode == mode && last.Finding == q.Finding {
			prompt.Initial = last.Instruction // so that a failure costs no typing
		}
	}
	return prompt.Open(p.kit)
}

func namesOf(agents []agent.Agent) string {
	names := make([]string, len(agents))
	for n, a := range agents {
		names[n] = a.Name
	}
	return strings.Join(names, ", ")
}

func (p *Panel) title(q studio.Question, names string) string {
	subject := p.lines(q.Scope)
	if item := p.session.Item(q.Finding); item != nil {
		subject = "this " + strings.ToLower(item.Heading())
	}
	switch {
	case q.Mode == review.Critique:
		return fmt.Sprintf("Have %s critique the draft; add a focus, or just send", names)
	case q.Mode == review.Advise:
		return fmt.Sprintf("Ask %s about %s", names, subject)
	case q.Finding == "":
		return fmt.Sprintf("Tell %s what to change in %s", names, subject)
	}
	return fmt.Sprintf("Have %s fix %s; add an instruction, or just send", names, subject)
}

// terms says what is sent, what may come of it, and what is left to spend.
func (p *Panel) terms(q studio.Question) string {
	texts := []string{"the whole draft"}
	for _, file := range q.Context {
		texts = append(texts, filepath.Base(file.Name))
	}
	sent := "Sends " + strings.Join(texts, ", ")
	if q.Mode == review.Revise {
		sent += ". Edits may change " + p.lines(q.Scope) + "."
	} else {
		sent += ". The text will not change."
	}
	rows := []string{sent, draw.Sentence(p.spending())}
	if p.session.Policy.BudgetUSD == nil {
		rows[1] += " No budget is set."
	}
	if earlier := len(p.session.Superseded(q)); earlier > 0 {
		rows = append(rows, "New edits will reject "+text.Count(earlier, "undecided edit")+" from before.")
	}
	if item := p.session.Item(q.Finding); item != nil {
		rows = append(rows, "Finding: "+text.Head(draw.Line(item.Text()), 140))
	}
	return strings.Join(rows, "\n")
}
