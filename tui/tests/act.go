package tests

import (
	"fmt"
	"slices"
	"strconv"

	"redline/core/doc/text"
	"redline/core/review"
	"redline/tui/ui/dialog"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Act answers a key. Reading and editing are left to the bench.
func (p *Panel) Act(action keys.Action) intent.Intent {
	act, own := map[keys.Action]func() intent.Intent{
		keys.Next:      func() intent.Intent { return p.step(1) },
		keys.Previous:  func() intent.Intent { return p.step(-1) },
		keys.AcceptAll: func() intent.Intent { return intent.Do{Action: p.file.AcceptAll()} },
		keys.Fix:       p.handOver,
		keys.Accept:    p.onCurrent(p.accept),
		keys.Reword:    p.onCurrent(p.complete),
		keys.Expand:    p.onCurrent(p.enter),
		keys.Reject:    p.onCurrent(p.reject),
		keys.MarkFixed: p.onCurrent(p.insist),
		keys.Copy:      p.onCurrent(p.copy),
	}[action]
	foreign := slices.Contains([]keys.Action{
		keys.RequestChange, keys.Reinstate, keys.Filter, keys.Source, keys.Comment, keys.Directive,
		keys.Lock, keys.Trust, keys.Advise, keys.Critique, keys.WhatIf, keys.Widen,
		keys.Verdict, keys.Export, keys.Approve, keys.SendBack, keys.RejectDraft,
	}, action)
	switch {
	case p.file == nil && own:
		return intent.Refusef("there are no tests here")
	case p.file == nil:
		return nil
	case foreign:
		return intent.Refusef("that key is for a draft, not for its tests")
	case action == keys.Outline:
		return p.outline()
	case own:
		return act()
	}
	return nil
}

func (p *Panel) onCurrent(act func(*review.Item) intent.Intent) func() intent.Intent {
	return func() intent.Intent {
		if item := p.current(); item != nil {
			return act(item)
		}
		return intent.Refusef("nothing is wrong with this file")
	}
}

func isProposal(item *review.Item) bool { return !item.Derived }

func (p *Panel) accept(item *review.Item) intent.Intent {
	if len(item.Fix) == 0 && !isProposal(item) {
		return p.complete(item)
	}
	return intent.Do{Action: p.file.Accept(item)}
}

func (p *Panel) reject(item *review.Item) intent.Intent {
	if !isProposal(item) {
		return p.insist(item)
	}
	return intent.Do{Action: review.Decline(item.ID, "")}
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
	line := p.file.Session.Doc.Lines.Number(item.Place.Start)
	return intent.Copy(fmt.Sprintf("%s:%d: %s", p.file.Name, line, p.message(item)))
}

// outline lists the tests of every file, to jump to.
func (p *Panel) outline() intent.Intent {
	menu := dialog.Menu{Title: "Tests"}
	for _, f := range p.suite.Files {
		jump := func(line int) func() intent.Intent {
			return func() intent.Intent {
				visited := p.visit(f)
				p.Bench().GoToLine(line)
				return visited
			}
		}
		if f == p.file {
			menu.Cursor = len(menu.Choices)
		}
		menu.Choices = append(menu.Choices, dialog.Choice{Label: f.Name, Pick: jump(1)})
		checked := f.Checked()
		lines := text.IndexLines(checked.Text)
		for _, test := range checked.Tests {
			line, mark := lines.Number(test.Span.Start), "! "
			if test.Real {
				mark = "✓ "
			}
			menu.Choices = append(menu.Choices, dialog.Choice{Indent: 1, Label: mark + test.Name, Detail: strconv.Itoa(line), Pick: jump(line)})
		}
	}
	return menu.Open(p.kit)
}
