// Package findings is the pane that lists the findings of a review, shows the
// current one as a card, and decides it.
package findings

import (
	"slices"

	"redline/core/finding"
	"redline/core/review"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
	"redline/tui/ui/keys"
)

// Pane owns the cursor on a desk's findings.
type Pane struct {
	kit  draw.Kit
	desk *review.Desk

	current string
	index   int // where the current finding was, for when it goes
	filter  filter
	top     int
	atRow   []string // the finding on each row, as last drawn
	card    cachedCard
}

type filter struct {
	key, label string
	keeps      func(*review.Item) bool
}

// New opens on the first undecided finding.
func New(kit draw.Kit, desk *review.Desk) *Pane {
	p := &Pane{kit: kit, desk: desk}
	if items := desk.Items(); len(items) > 0 {
		p.Select(items[max(0, slices.IndexFunc(items, (*review.Item).Waiting))].ID)
	}
	return p
}

// Current is the finding under the cursor, or nil if there are none.
func (p *Pane) Current() *review.Item {
	if items := p.desk.Items(); p.desk.Item(p.current) == nil && len(items) > 0 {
		p.Select(items[min(p.index, len(items)-1)].ID)
	}
	return p.desk.Item(p.current)
}

// Select moves the cursor to a finding, if there is one of that id.
func (p *Pane) Select(id string) {
	if item := p.desk.Item(id); item != nil {
		p.current, p.index = id, slices.Index(p.desk.Items(), item)
	}
}

// listed is the findings that pass the filter, and the current one.
func (p *Pane) listed() []*review.Item {
	if p.filter.keeps == nil {
		return p.desk.Items()
	}
	return slices.DeleteFunc(slices.Clone(p.desk.Items()), func(i *review.Item) bool { return i.ID != p.current && !p.filter.keeps(i) })
}

// step moves round the list to the nearest other finding that is wanted.
func (p *Pane) step(by int, wanted func(*review.Item) bool) bool {
	current := p.Current()
	items := p.listed()
	at := slices.Index(items, current)
	for range len(items) - 1 {
		if at = (at + by + len(items)) % len(items); wanted(items[at]) {
			p.Select(items[at].ID)
			return true
		}
	}
	return false
}

// Advance goes on after a decision.
func (p *Pane) Advance() intent.Intent {
	p.step(1, (*review.Item).Waiting)
	return intent.Handled{}
}

// Act answers a key.
func (p *Pane) Act(action keys.Action) intent.Intent {
	anything := func(*review.Item) bool { return true }
	switch action {
	case keys.Next:
		p.step(1, anything)
	case keys.Previous:
		p.step(-1, anything)
	case keys.Filter:
		return p.chooseFilter()
	case keys.AcceptAll:
		if item := p.Current(); item != nil && item.IsChange() && item.Waiting() {
			return intent.Do{Action: review.KeepAll(), Then: p.Advance}
		}
		return intent.Do{Action: review.AcceptAll(), Then: p.Advance}
	case keys.Undo:
		return p.turnBack(review.Undo(), "Undone.")
	case keys.Redo:
		return p.turnBack(review.Redo(), "Redone.")
	default:
		return p.actOnCurrent(action)
	}
	return intent.Handled{}
}

func (p *Pane) turnBack(action review.Action, said intent.Say) intent.Intent {
	return intent.Do{Action: action, Then: func() intent.Intent {
		p.Select(p.desk.LastFinding())
		return said
	}}
}

func (p *Pane) chooseFilter() intent.Intent {
	menu := dialog.Menu{Title: "Show"}
	for _, f := range []filter{
		{"a", "all", nil},
		{"u", "undecided", (*review.Item).Waiting},
		{"b", "blocking", func(i *review.Item) bool { return i.Severity == finding.Blocking }},
		{"h", "high and blocking", func(i *review.Item) bool { return i.Severity != finding.Minor }},
		{"m", "minor", func(i *review.Item) bool { return i.Severity == finding.Minor }},
	} {
		menu.Choices = append(menu.Choices, dialog.Choice{Key: f.key, Label: f.label, Pick: func() intent.Intent {
			p.filter = f
			if current := p.Current(); f.keeps != nil && current != nil && !f.keeps(current) && !p.step(1, f.keeps) {
				p.filter = filter{}
				return intent.Say("No finding is " + f.label + ".")
			}
			return intent.Handled{}
		}})
	}
	return menu.Open(p.kit)
}

// Click selects the finding on a row of the list.
func (p *Pane) Click(row int) intent.Intent {
	if row >= 0 && row < len(p.atRow) {
		p.Select(p.atRow[row])
	}
	return intent.Handled{}
}
