package verdictview

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/review"
	"redline/core/session/assist"
	"redline/core/session/reading"
	"redline/tui/panel/findings"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

func describe(item *review.Item) string {
	if item.Severity == finding.Blocking || item.Kind == finding.Resolution {
		return item.Heading()
	}
	return item.Heading() + ", " + string(item.Severity)
}

// buttons is what the keys can correct in the part under the cursor.
func (v *view) buttons() []dialog.Button {
	c, key := corrector{view: v, part: v.part()}, v.Kit.Keys.Key
	all := []dialog.Button{dialog.NewButton(key(keys.Accept), "make it a finding", c.promote)}
	if item := c.part.Item; item != nil {
		all = []dialog.Button{
			dialog.NewButton(key(keys.Reject), "only a remark", c.setAside),
			dialog.NewButton("s", "split", c.split),
			dialog.NewButton("J", "join", c.join),
			dialog.NewButton(key(keys.Severity), "severity", func() intent.Intent { return intent.All{findings.ChangeSeverity(item), v.stay()} }),
			dialog.NewButton(key(keys.Pin), "pin", func() intent.Intent { return intent.All{intent.Select(item.ID), intent.Press(keys.Pin)} }),
			dialog.NewButton("enter", "", func() intent.Intent { return intent.Select(item.ID) }),
		}
	}
	if c.part.Item == nil && slices.ContainsFunc(v.reading.Parts, func(p reading.Part) bool { return p.Unsure && p.Span != c.part.Span }) {
		all = append(all, dialog.NewButton(key(keys.Unsure), "next unsure", v.nextUnsure))
	}
	if count := len(v.Source.Verdicts.List); count > 1 {
		all = append(all, dialog.NewButton(key(keys.NextPanel), "next verdict", func() intent.Intent {
			v.turnTo((v.number + 1) % count)
			return nil
		}))
	}
	return append(all,
		dialog.NewButton(key(keys.Critique), "agent sorts", c.askAgent),
		dialog.NewButton(key(keys.Undo), "", func() intent.Intent { return c.do(review.Undo(), "Undone.") }),
	)
}

// corrector acts on one part of a verdict.
type corrector struct {
	view *view
	part reading.Part
}

func (c corrector) do(action review.Action, said intent.Say) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent {
		back := intent.All{c.view.stay(), said}
		if item := c.view.part().Item; item != nil {
			back = append(back, intent.Select(item.ID))
		}
		return back
	}}
}

func (c corrector) promote() intent.Intent {
	if c.part.Len() == 0 {
		return intent.Refusef("there is no remark here")
	}
	return c.do(c.view.reading.Promote(c.part), "It is a finding now.")
}

func (c corrector) setAside() intent.Intent {
	return c.do(review.Regroup([]string{c.part.Item.ID}, nil, review.AsRemark), "Set aside as a remark.")
}

func (c corrector) excerpt(span text.Span) string {
	return text.Head(strings.TrimSpace(span.Of(c.view.reading.Verdict.Text)), 160)
}

func (c corrector) split() intent.Intent {
	g := c.view.reading
	cuts := g.Cuts(c.part)
	at := func(cuts ...int) intent.Intent { return c.do(g.Split(c.part, cuts...), "Split.") }
	switch len(cuts) {
	case 0:
		return intent.Refusef("this finding is one sentence, so there is nowhere to split it")
	case 1:
		return at(cuts...)
	}
	menu := dialog.Menu{Title: "Start a new finding at", Back: c.view.stay()}
	for _, cut := range cuts {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: c.excerpt(text.Span{Start: cut, End: c.part.End}), Pick: func() intent.Intent { return at(cut) }})
	}
	menu.Choices = append(menu.Choices, dialog.Choice{Label: "Each of these", Pick: func() intent.Intent { return at(cuts...) }})
	return menu.Open(c.view.Kit)
}

// join offers the parts beside this one first, and then every other finding.
func (c corrector) join() intent.Intent {
	v, item := c.view, c.part.Item
	menu, offered := dialog.Menu{Title: "Join it with", Back: v.stay()}, map[*review.Item]bool{item: true}
	offer := func(label, detail string, action review.Action) {
		menu.Choices = append(menu.Choices, dialog.Choice{Label: label, Detail: detail, Pick: func() intent.Intent { return c.do(action, "Joined.") }})
	}
	offerFinding := func(other *review.Item) {
		if !offered[other] {
			offered[other] = true
			offer(text.Head(other.Text(), 160), v.review.Where(other.Place), review.Join(item.ID, other.ID))
		}
	}
	for _, at := range []int{v.at + 1, v.at - 1} {
		if at < 0 || at >= len(v.reading.Parts) {
			continue
		}
		if beside := v.reading.Parts[at]; beside.Item != nil {
			offerFinding(beside.Item)
		} else {
			offer(c.excerpt(beside.Span), "remark", v.reading.Extend(c.part, beside))
		}
	}
	for _, other := range v.review.Findings.Where(func(i *review.Item) bool { return i.Source == finding.FromVerdict && i.Open() }) {
		offerFinding(other)
	}
	return menu.Open(v.Kit)
}

func (c corrector) askAgent() intent.Intent {
	v := c.view
	return v.Caller.Choose(v.Kit, review.Sort, func(agents []agent.Agent) intent.Intent {
		return dialog.Prompt{
			Title: "Have " + agents[0].Name + " sort the verdict; add a hint, or just send", Verb: "send",
			About: "Sends the verdict and the draft. You see what would move before it does.",
			Submit: func(hint string) intent.Intent {
				return v.Caller.AskThen(agents, assist.Question{Mode: review.Sort, Instruction: hint, Units: v.reading.Units()}, c.showMoves)
			},
		}.Open(v.Kit)
	})
}

func (c corrector) showMoves(call *assist.Call) intent.Intent {
	v, name := c.view, call.Agents[0].Name
	if now := v.Source.Verdicts.List[v.number]; now.Text != v.reading.Verdict.Text {
		return intent.Refusef("the verdict has changed since %s was asked", name)
	}
	v.refresh()
	moves := v.reading.Moves(call.Groups)
	if len(moves) == 0 {
		return intent.Say(name + " reads the verdict as redline does.")
	}
	var actions []review.Action
	for _, move := range moves {
		if move.Action != nil {
			actions = append(actions, move.Action)
		}
	}
	return dialog.Viewer{
		Title: fmt.Sprintf("Make %s, as %s proposes?", text.Count(len(actions), "change"), name), MustRead: true,
		Content: dialog.Rows(func(width int) (rows []string) {
			for _, move := range moves {
				rows = append(rows, v.Kit.Bold.Render(draw.Line(move.What)))
				rows = append(append(rows, draw.Wrap(v.Kit.Text.Render, text.Head(move.Words, 400), width)...), "")
			}
			return rows
		}),
		Buttons: []dialog.Button{dialog.NewButton("enter", "make them", func() intent.Intent { return c.do(review.Sequence(actions...), "Sorted.") })},
	}.Open(v.Kit)
}
