package scaffold

import (
	"slices"

	"redline/core/review"
	"redline/core/session/suite"
	"redline/tui/docview"
	"redline/tui/ui/intent"
)

// cursor is a place among the things left to do in one file.
type cursor struct {
	file *suite.File
	view *docview.View

	index int
	id    string
	seen  map[string]bool // what there was at the last look
	last  *review.Review  // when that was
	items []*review.Item

	top   int
	atRow []int
}

// current is the item under the cursor, or nil. After a change the cursor goes
// to whatever has come up, and otherwise to what took its item's place.
func (c *cursor) current() *review.Item {
	at := slices.IndexFunc(c.items, func(i *review.Item) bool { return i.ID == c.id })
	if now := c.file.Session.Review(); now != c.last {
		c.last, c.items = now, c.file.Pending()
		at = slices.IndexFunc(c.items, func(i *review.Item) bool { return !c.seen[i.ID] })
		if at < 0 {
			at = slices.IndexFunc(c.items, func(i *review.Item) bool { return i.ID == c.id })
		}
		c.seen = map[string]bool{}
		for _, item := range c.items {
			c.seen[item.ID] = true
		}
	}
	if at < 0 && c.index < len(c.items) {
		at = c.index
	}
	return c.moveTo(max(at, 0))
}

func (c *cursor) moveTo(index int) *review.Item {
	if index >= len(c.items) {
		c.view.Focus(nil)
		return nil
	}
	c.index, c.id = index, c.items[index].ID
	c.view.Focus(c.items[index])
	return c.items[index]
}

// step moves to the next item, and from the last one on to the next file.
func (p *Panel) step(by int) intent.Intent {
	p.Document().Refocus()
	if to := p.cursor.index + by; to >= 0 && to < len(p.cursor.items) {
		p.cursor.moveTo(to)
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
	if p.cursor.current(); by < 0 {
		p.cursor.moveTo(max(0, len(p.cursor.items)-1))
	} else {
		p.cursor.moveTo(0)
	}
	return visited
}

// Click moves the cursor to the item on a row.
func (p *Panel) Click(row int) intent.Intent {
	if row >= 0 && row < len(p.cursor.atRow) {
		p.cursor.moveTo(p.cursor.atRow[row])
	}
	return intent.Handled{}
}
