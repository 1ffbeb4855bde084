package tests

import (
	"errors"
	"fmt"
	"slices"
	"strconv"

	"redline/core/review"
	"redline/core/text"
	"redline/tui/dialog"
	"redline/tui/intent"
	"redline/tui/keys"
)

// ErrForDraft is the refusal of a key that means nothing in a test file.
var ErrForDraft = errors.New("that key is for a draft, not for its tests")

// cursor is a place among the things left to do in one file.
type cursor struct {
	index int
	id    string
	seen  map[string]bool // what there was at the last look
	last  *review.Event   // when that was
	items []*review.Item

	top   int
	atRow []int
}

// current is the item under the cursor, or nil. After a change the cursor goes
// to whatever has come up, and otherwise to what took its item's place.
func (p *Panel) current() *review.Item {
	b, events := p.benches[p.file], p.file.Session.Events()
	at := slices.Index(p.items, b.Current())
	if last := events[len(events)-1]; last != p.last {
		p.last, p.items = last, p.file.Pending()
		at = slices.IndexFunc(p.items, func(i *review.Item) bool { return !p.seen[i.ID] })
		if at < 0 {
			at = slices.IndexFunc(p.items, func(i *review.Item) bool { return i.ID == p.id })
		}
		p.seen = map[string]bool{}
		for _, item := range p.items {
			p.seen[item.ID] = true
		}
	}
	if at < 0 && p.index < len(p.items) {
		at = p.index
	}
	return p.moveTo(max(at, 0))
}

func (p *Panel) moveTo(index int) *review.Item {
	if index >= len(p.items) {
		return nil
	}
	p.index, p.id = index, p.items[index].ID
	p.benches[p.file].Select(p.id)
	return p.items[index]
}

// step moves to the next item, and from the last one on to the next file.
func (p *Panel) step(by int) intent.Intent {
	p.Bench().Refocus()
	if to := p.index + by; to >= 0 && to < len(p.items) {
		p.moveTo(to)
		return intent.Handled{}
	}
	files := p.suite.Files
	at := slices.Index(files, p.file)
	for range files {
		if at = (at + by + len(files)) % len(files); needsVisit(files[at]) {
			break
		}
	}
	visited := p.visit(files[at])
	if p.current(); by < 0 {
		p.moveTo(max(0, len(p.items)-1))
	} else {
		p.moveTo(0)
	}
	return visited
}

// Click moves the cursor to the item on a row.
func (p *Panel) Click(row int) intent.Intent {
	if row >= 0 && row < len(p.atRow) {
		p.moveTo(p.atRow[row])
	}
	return intent.Handled{}
}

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
	}, action)
	switch {
	case p.file == nil && own:
		return intent.Refusef("there are no tests here")
	case p.file == nil:
		return nil
	case foreign:
		return intent.Refuse{Err: ErrForDraft}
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
