package scaffold

import (
	"slices"

	"redline/core/review"
	"redline/tui/ui/intent"
)

// cursor is a place among the things left to do in one file.
type cursor struct {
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
func (p *Panel) current() *review.Item {
	at := slices.IndexFunc(p.items, func(i *review.Item) bool { return i.ID == p.id })
	if now := p.file.Session.Review(); now != p.last {
		p.last, p.items = now, p.file.Pending()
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
		p.views[p.file].Focus(nil)
		return nil
	}
	p.index, p.id = index, p.items[index].ID
	p.views[p.file].Focus(p.items[index])
	return p.items[index]
}

// step moves to the next item, and from the last one on to the next file.
func (p *Panel) step(by int) intent.Intent {
	p.Document().Refocus()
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
