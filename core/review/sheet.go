package review

import (
	"cmp"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/session/store"
)

// The ranks of changes. Of two that want the same text, the lower rank shows.
const (
	rankDecided = iota
	rankFocused
	rankMade // in the working text, but not yet in the file
	rankPending
	rankSetAside
	ranks
)

// layer is edits that belong together, with what is needed to draw them.
type layer struct {
	item    *Item // nil for what has landed
	order   int   // of the finding in the list
	edits   []text.Edit
	reverts bool // the edits take back changes that are in the text
}

// Sheet is the working text with all that is drawn over it.
func (d *Desk) Sheet(focus string) track.Sheet {
	sheet := track.Sheet{Text: d.Doc.Text, Authors: d.Authors, Untrusted: d.UntrustedSpans(), Pins: make([]track.Pin, 0, len(d.items))}
	for _, lock := range d.Locks {
		sheet.Locked = append(sheet.Locked, lock.Span)
	}
	var layers [ranks][]layer
	layers[rankMade] = []layer{{order: -1, edits: d.backToSaved(), reverts: true}}
	for n, item := range d.Items() {
		if d.Code && item.Disposition != Open { // no round ever ends, to clear these away
			continue
		}
		if !item.Place.IsZero() {
			sheet.Pins = append(sheet.Pins, track.Pin{Span: item.Place, Finding: item.ID, State: item.State(), Urgent: item.Severity == finding.Blocking})
		}
		l := layer{item: item, order: n, edits: d.Plan(item)}
		if len(l.edits) == 0 {
			l.edits, l.reverts = item.Revert, true
		}
		rank := d.rank(item, focus)
		layers[rank] = append(layers[rank], l)
	}
	sheet.Changes = stack(d.Doc.Text, slices.Concat(layers[:]...))
	return sheet
}

func (d *Desk) rank(item *Item, focus string) int {
	switch {
	case len(d.due(item)) > 0:
		return rankDecided
	case item.ID == focus && len(d.Offered(item)) == 0, // else accepting it takes the agent's edits
		focus != "" && item.Parent == focus && item.Disposition == Open:
		return rankFocused
	case item.Disposition == Open:
		return rankPending
	}
	return rankSetAside
}

// stack lays changes over a text, leaving out what an earlier layer covers.
// Insertions at one offset stand in their findings' order, as they will land,
// but never before a heading that they share with a later finding.
func stack(src string, layers []layer) []track.Change {
	type shown struct {
		layer       *layer
		edit        *text.Edit
		slot, order int
	}
	all := make([]shown, 0, len(layers))
	taken, slots := newClaims(), make(map[text.Edit]int, len(layers))
	for n := range layers {
		l := &layers[n]
		slot := l.order
		for i, e := range l.edits {
			if shared, ok := slots[e]; ok {
				slot = max(slot, shared)
			} else if taken.take(e) {
				slots[e] = slot
				all = append(all, shown{layer: l, edit: &l.edits[i], slot: slot, order: l.order})
				if i < len(l.edits)-1 {
					all[len(all)-1].order = -1
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b shown) int { return cmp.Or(a.edit.Compare(b.edit.Span), a.slot-b.slot, a.order-b.order) })
	changes := make([]track.Change, len(all))
	for i, s := range all {
		changes[i] = s.layer.draw(src, *s.edit)
	}
	return changes
}

func (l *layer) draw(src string, e text.Edit) track.Change {
	item := l.item
	switch {
	case item == nil:
		return track.Change{Span: e.Span, Before: e.New, After: e.Of(src), State: track.Accepted}
	case l.reverts:
		return track.Change{Span: e.Span, Before: e.New, After: e.Of(src), State: item.State(), Finding: item.ID, Author: track.Outside}
	}
	change := track.Change{Span: e.Span, Before: e.Of(src), After: e.New, State: track.Rejected, Finding: item.ID, Author: item.writer()}
	isMark := len(item.Revert) == 1 && item.Revert[0].Span == e.Span
	if isMark {
		change.Before = item.Revert[0].New // a CriticMarkup mark holds neither side
	}
	switch {
	case item.Disposition == Accepted:
		change.State = track.Accepted
	case item.Disposition == Open, isMark && !item.Declined():
		change.State = track.Pending
	}
	return change
}

// unsaved caches the edits that lead from the working text back to the file.
type unsaved struct {
	saved, version string
	edits          []text.Edit
}

func (d *Desk) backToSaved() []text.Edit {
	if d.Saved == d.Version || d.Saved == store.Hash("") { // all of a new file would be marked
		return nil
	}
	if d.unsaved.saved != d.Saved || d.unsaved.version != d.Version {
		saved, err := d.Text(d.Saved)
		if err != nil {
			return nil // writing needs the same version, and reports that it is damaged
		}
		d.unsaved = unsaved{saved: d.Saved, version: d.Version, edits: text.Invert(saved, text.DiffLines(saved, d.Doc.Text))}
	}
	return d.unsaved.edits
}
