package findings

import (
	"slices"

	"redline/core/finding"
	"redline/core/review"
	"redline/tui/docview"
	"redline/tui/ui/dialog"
	"redline/tui/ui/draw"
	"redline/tui/ui/intent"
)

// Cursor is the current finding of a review, among those that pass a filter.
type Cursor struct {
	source  docview.Source
	current string
	index   int // where the current finding was, for when it goes
	filter  filter
}

type filter struct {
	key, label string
	keeps      func(*review.Item) bool
}

// NewCursor starts on the first undecided finding.
func NewCursor(source docview.Source) *Cursor {
	c := &Cursor{source: source}
	if first := source.Review().Findings.First((*review.Item).Waiting); first != nil {
		c.Select(first.ID)
	}
	return c
}

// Current is the finding under the cursor, or nil if there are none.
func (c *Cursor) Current() *review.Item {
	findings := &c.source.Review().Findings
	if item := findings.Get(c.current); item != nil && isListed(item) {
		return item
	}
	all := findings.All()
	c.current = ""
	for step := range all {
		if item := all[(min(c.index, len(all)-1)+step)%len(all)]; isListed(item) {
			c.Select(item.ID)
			return item
		}
	}
	return nil
}

func isListed(item *review.Item) bool { return item.Disposition != review.SetAside }

// Select moves the cursor to a finding, if there is one of that id.
func (c *Cursor) Select(id string) {
	findings := &c.source.Review().Findings
	if item := findings.Get(id); item != nil {
		c.current, c.index = id, slices.Index(findings.All(), item)
	}
}

// listed is the findings that pass the filter, and the current one.
func (c *Cursor) listed() []*review.Item {
	return c.source.Review().Findings.Where(func(i *review.Item) bool {
		return isListed(i) && (c.filter.keeps == nil || i.ID == c.current || c.filter.keeps(i))
	})
}

// step moves round the list to the nearest other finding that is wanted.
func (c *Cursor) step(by int, wanted func(*review.Item) bool) bool {
	current := c.Current()
	items := c.listed()
	at := slices.Index(items, current)
	for range len(items) - 1 {
		at = (at + by + len(items)) % len(items)
		if wanted(items[at]) {
			c.Select(items[at].ID)
			return true
		}
	}
	return false
}

// Advance goes on after a decision.
func (c *Cursor) Advance() intent.Intent {
	c.step(1, (*review.Item).Waiting)
	return intent.Handled{}
}

// sure is the confidence from which the filter calls a reviewer confident.
const sure = 0.7

func (c *Cursor) chooseFilter(kit draw.Kit) intent.Intent {
	filters := []filter{
		{"a", "all", nil},
		{"u", "undecided", (*review.Item).Waiting},
		{"o", "still open", func(i *review.Item) bool { return i.Open() }},
		{"b", "blocking", func(i *review.Item) bool { return i.Severity == finding.Blocking }},
		{"h", "high and blocking", func(i *review.Item) bool { return i.Severity != finding.Minor }},
		{"m", "minor", func(i *review.Item) bool { return i.Severity == finding.Minor }},
	}
	if c.source.Review().Findings.First(func(i *review.Item) bool { return i.Confidence != nil }) != nil {
		filters = append(filters,
			filter{"c", "confident, 70% or more", func(i *review.Item) bool { return i.Confidence != nil && *i.Confidence >= sure }},
			filter{"d", "doubtful, under 70%", func(i *review.Item) bool { return i.Confidence != nil && *i.Confidence < sure }},
		)
	}
	menu := dialog.Menu{Title: "Show"}
	for _, f := range filters {
		menu.Choices = append(menu.Choices, dialog.Choice{Key: f.key, Label: f.label, Pick: func() intent.Intent { return c.setFilter(f) }})
	}
	return menu.Open(kit)
}

func (c *Cursor) setFilter(f filter) intent.Intent {
	c.filter = f
	current := c.Current()
	if f.keeps != nil && current != nil && !f.keeps(current) && !c.step(1, f.keeps) {
		c.filter = filter{}
		return intent.Say("No finding is " + f.label + ".")
	}
	return intent.Handled{}
}
