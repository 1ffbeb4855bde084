package review

import (
	"cmp"
	"iter"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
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
	rank    uint8
	reverts bool // the edits take back changes that are in the text
}

// Sheet is a file's working text with all that is drawn over it. Of two changes
// that want the same text, that of the finding in focus shows.
func (r *Review) Sheet(d *Document, focus string) track.Sheet {
	items := r.Findings.All()
	sheet := track.Sheet{Text: d.Text, Authors: d.Authors, Untrusted: r.UntrustedSpans(d), Pins: make([]track.Pin, 0, len(items))}
	for _, lock := range d.Locks {
		sheet.Locked = append(sheet.Locked, lock.Span)
	}
	layers := make([]layer, 1, 1+len(items))
	layers[0] = layer{order: -1, rank: rankMade, edits: backToSaved(r, d), reverts: true}
	for n, item := range items {
		if item.Disposition == SetAside {
			continue
		}
		if item.Place.File == d.Name && !item.Place.Span.IsZero() {
			sheet.Pins = append(sheet.Pins, track.Pin{Span: item.Place.Span, Finding: item.ID, State: item.State(), Urgent: item.Severity == finding.Blocking})
		}
		l := layer{item: item, order: n, edits: r.Plan(item)[d.Name]}
		if len(l.edits) == 0 {
			l.edits, l.reverts = item.Fix.Revert[d.Name], true
		}
		if len(l.edits) > 0 {
			l.rank = l.rankWith(focus)
			layers = append(layers, l)
		}
	}
	sheet.Changes = stack(d, layers)
	return sheet
}

func (l *layer) rankWith(focus string) uint8 {
	switch item := l.item; {
	case item.Accepts() && !l.reverts, item.Declined() && len(item.Fix.Revert) > 0:
		return rankDecided
	case item.ID == focus:
		return rankFocused
	case item.Disposition == Undecided, item.HasOffer():
		return rankPending
	}
	return rankSetAside
}

// stack lays changes over a text, leaving out what an earlier layer covers.
// Insertions at one offset stand in their findings' order, as they will land,
// but never before a heading that they share with a later finding.
func stack(d *Document, layers []layer) []track.Change {
	type shown struct {
		layer       *layer
		edit        *text.Edit
		slot, order int
	}
	all := make([]shown, 0, len(layers))
	taken, slots := claims{}, make(map[text.Edit]int, len(layers))
	for l := range byRank(layers) {
		slot := l.order
		for i, e := range l.edits {
			if shared, ok := slots[e]; ok {
				slot = max(slot, shared)
			} else if taken.rivalIn(d.Name, e) == nil {
				taken.add(d.Name, claim{Edit: e})
				slots[e] = slot
				all = append(all, shown{layer: l, edit: &l.edits[i], slot: slot, order: l.order})
				if i < len(l.edits)-1 {
					all[len(all)-1].order = -1
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b shown) int {
		if a.edit.Span != b.edit.Span {
			return a.edit.Compare(b.edit.Span)
		}
		return cmp.Or(a.slot-b.slot, a.order-b.order)
	})
	changes := make([]track.Change, len(all))
	for i, s := range all {
		changes[i] = s.layer.draw(d, *s.edit)
	}
	return changes
}

// byRank yields the layers from the lowest rank up.
func byRank(layers []layer) iter.Seq[*layer] {
	return func(yield func(*layer) bool) {
		for rank := range uint8(ranks) {
			for n := range layers {
				if layers[n].rank == rank && !yield(&layers[n]) {
					return
				}
			}
		}
	}
}

func (l *layer) draw(d *Document, e text.Edit) track.Change {
	item, src := l.item, d.Text
	switch {
	case item == nil:
		return track.Change{Span: e.Span, Before: e.New, After: e.Of(src), State: track.Accepted}
	case l.reverts:
		return track.Change{Span: e.Span, Before: e.New, After: e.Of(src), State: item.State(), Finding: item.ID, Author: track.Outside}
	}
	change := track.Change{Span: e.Span, Before: e.Of(src), After: e.New, State: track.Rejected, Finding: item.ID, Author: item.Writer()}
	revert := item.Fix.Revert[d.Name]
	isMark := len(revert) == 1 && revert[0].Span == e.Span
	if isMark {
		change.Before = revert[0].New // a CriticMarkup mark holds neither side
	}
	switch {
	case item.Accepts():
		change.State = track.Accepted
	case item.Disposition == Undecided, item.HasOffer(), isMark && !item.Declined():
		change.State = track.Pending
	}
	return change
}

// backToSaved gives the edits that lead from the working text back to the file.
func backToSaved(r *Review, d *Document) []text.Edit {
	saved := d.SavedText()
	if d.Saved == d.Version || saved == "" { // all of a new file would be marked
		return nil
	}
	return remembered(&r.plans.unsaved, [2]string{d.Saved, d.Version}, func() []text.Edit {
		return text.Invert(saved, text.DiffLines(saved, d.Text))
	})
}
