package review

import (
	"cmp"
	"maps"
	"slices"

	"redline/core/finding"
)

// Findings is a review's findings, in the order of the text.
type Findings struct {
	items    []*Item
	index    map[string]int // shared between reviews until one of them adds or removes
	ownIndex bool
	added    int // how many there have ever been
	unsorted bool
	inPlace  bool // no other review shares the items, as during a replay
}

// All lists the findings in the order of the text, with those on the whole review last.
func (f *Findings) All() []*Item { return f.items }

// Get finds a finding by its id, or gives nil.
func (f *Findings) Get(id string) *Item {
	if n, known := f.index[id]; known {
		return f.items[n]
	}
	return nil
}

// Where lists the findings of which something holds.
func (f *Findings) Where(holds func(*Item) bool) []*Item {
	var found []*Item
	for _, item := range f.items {
		if holds(item) {
			found = append(found, item)
		}
	}
	return found
}

// First is the first finding of which something holds, or nil.
func (f *Findings) First(holds func(*Item) bool) *Item {
	if n := slices.IndexFunc(f.items, holds); n >= 0 {
		return f.items[n]
	}
	return nil
}

// Progress counts the findings that are decided, and all that there are to decide.
func (f *Findings) Progress() (decided, all int) {
	for _, item := range f.items {
		if item.Disposition == SetAside {
			continue
		}
		all++
		if !item.Waiting() {
			decided++
		}
	}
	return decided, all
}

// clone shares the items, each of which is copied when it is first changed.
func (f *Findings) clone() Findings {
	return Findings{items: slices.Clone(f.items), index: f.index, added: f.added, unsorted: f.unsorted}
}

// change gives a copy of a finding to alter, which has taken its place. For an
// unknown id it gives one to no effect.
func (f *Findings) change(id string) *Item {
	n, known := f.index[id]
	if !known {
		return &Item{}
	}
	if !f.inPlace {
		f.items[n] = new(*f.items[n])
	}
	return f.items[n]
}

// changeAll is change for every finding.
func (f *Findings) changeAll() []*Item {
	if f.inPlace {
		return f.items
	}
	copies := make([]Item, len(f.items))
	for n, item := range f.items {
		copies[n] = *item
		f.items[n] = &copies[n]
	}
	return f.items
}

// reserve must come before add.
func (f *Findings) reserve(more int) {
	if more > 0 && (!f.ownIndex || len(f.index) == 0) {
		shared := f.index
		f.index, f.ownIndex = make(map[string]int, len(shared)+more), true
		maps.Copy(f.index, shared)
	}
	f.items = slices.Grow(f.items, more)
}

func (f *Findings) add(item *Item) {
	f.added++
	item.arrival = cmp.Or(item.arrival, f.added)
	f.index[item.ID] = len(f.items)
	f.items, f.unsorted = append(f.items, item), true
}

func (f *Findings) remove(unwanted func(*Item) bool) {
	if slices.ContainsFunc(f.items, unwanted) {
		f.items = without(f.items, unwanted)
		f.reindex()
	}
}

func (f *Findings) sort(files []string) {
	if !f.unsorted {
		return
	}
	byPlace := finding.Compare(files)
	order := func(a, b *Item) int { return cmp.Or(byPlace(a.Place, b.Place), a.arrival-b.arrival) }
	f.unsorted = false
	if !slices.IsSortedFunc(f.items, order) {
		f.items = slices.Clone(f.items) // a caller may still be walking the old list
		slices.SortFunc(f.items, order)
		f.reindex()
	}
}

func (f *Findings) reindex() {
	f.index, f.ownIndex = make(map[string]int, len(f.items)), true
	for n, item := range f.items {
		f.index[item.ID] = n
	}
}
