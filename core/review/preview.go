package review

import (
	"cmp"
	"slices"

	"redline/core/finding"
	"redline/core/store"
	"redline/core/text"
	"redline/core/track"
)

type planKey struct {
	id, proposal string
	place        text.Span
}

// Plan gives the edits that accepting a finding would make to the working text.
func (d *Desk) Plan(item *Item) []text.Edit {
	if item.Landed {
		return nil
	}
	return d.plan(item.proposed())
}

func (d *Desk) plan(f finding.Finding) []text.Edit {
	if f.Fix != nil || f.Proposal == "" {
		return f.Fix
	}
	key := planKey{id: f.ID, proposal: f.Proposal, place: f.Place}
	edits, ok := d.plans[key]
	if !ok {
		edits = d.planner.Plan(f)
		d.plans[key] = edits
	}
	return edits
}

// due gives the edits that the decision on a finding asks for.
func (d *Desk) due(item *Item) []text.Edit {
	switch {
	case item.Disposition == Accepted:
		return d.Plan(item)
	case item.Declined():
		return item.Revert
	}
	return nil
}

// decidedParts lists what is decided and has not landed.
func (d *Desk) decidedParts() []Part {
	var parts []Part
	for _, item := range d.Items() {
		if edits := d.due(item); len(edits) > 0 {
			part := Part{Finding: item.ID, Author: cmp.Or(item.Author, item.proposer()), Edits: edits}
			if item.Declined() {
				part.Author = track.Person
			}
			parts = append(parts, part)
		}
	}
	return parts
}

// Preview is the text as it would be written now.
func (d *Desk) Preview() (string, error) {
	edits, err := mergeParts(d.decidedParts())
	if err != nil {
		return "", err
	}
	return text.Apply(d.Doc.Text, edits)
}

// InPreview carries a span of the working text to the preview.
func (d *Desk) InPreview(span text.Span) text.Span {
	edits, _ := mergeParts(d.decidedParts()) // no decision is taken that clashes
	return text.Through(edits).Span(span)
}

// UntrustedSpans covers all of the working text that is untrusted.
func (d *Desk) UntrustedSpans() []text.Span {
	if d.IsUntrusted(text.Span{}) {
		return []text.Span{{End: len(d.Doc.Text)}}
	}
	return d.Untrusted
}

// Unwritten reports whether writing would change the file.
func (d *Desk) Unwritten() bool { return d.Version != d.Saved || len(d.decidedParts()) > 0 }

// Sheet is the working text with all that is drawn over it. Of changes that
// want the same text only one can show: a decided one, else that of the finding
// in focus, else what is in the text already, else the first.
func (d *Desk) Sheet(focus string) track.Sheet {
	sheet := track.Sheet{Text: d.Doc.Text, Authors: d.Authors, Untrusted: d.UntrustedSpans()}
	for _, lock := range d.Locks {
		sheet.Locked = append(sheet.Locked, lock.Span)
	}
	const decided, focused, made, pending, rejected = 0, 1, 2, 3, 4
	var ranks [rejected + 1][]track.Change
	ranks[made] = d.unsavedChanges()
	for _, item := range d.Items() {
		if !item.Place.IsZero() {
			sheet.Pins = append(sheet.Pins, track.Pin{Span: item.Place, Finding: item.ID, State: item.State(), Urgent: item.Severity == finding.Blocking})
		}
		rank := pending
		switch {
		case len(d.due(item)) > 0:
			rank = decided
		case focus != "" && (item.ID == focus || item.Parent == focus):
			rank = focused
		case item.Disposition != Open:
			rank = rejected
		}
		ranks[rank] = append(ranks[rank], d.changes(item)...)
	}
	sheet.Changes = d.layer(ranks[:])
	return sheet
}

func (d *Desk) changes(item *Item) []track.Change {
	change := track.Change{Finding: item.ID, State: track.Rejected, Author: cmp.Or(item.Author, item.proposer())}
	if item.Disposition == Open || item.Disposition == Accepted {
		change.State = item.State()
	}
	var changes []track.Change
	edits := d.Plan(item)
	for _, e := range edits {
		change.Span, change.Before, change.After = e.Span, e.Of(d.Doc.Text), e.New
		if len(edits) == 1 && len(item.Revert) == 1 && item.Revert[0].Span == e.Span {
			change.Before = item.Revert[0].New // a CriticMarkup mark holds neither side
		}
		changes = append(changes, change)
	}
	if len(edits) == 0 {
		change.Author = track.Outside
		if !item.Declined() {
			change.State = item.State()
		}
		for _, e := range item.Revert {
			change.Span, change.Before, change.After = e.Span, e.New, e.Of(d.Doc.Text)
			changes = append(changes, change)
		}
	}
	return changes
}

// layer lays ranks of changes over the text, leaving out what an earlier rank covers.
func (d *Desk) layer(ranks [][]track.Change) []track.Change {
	order := make(map[string]int, len(d.items))
	for n, item := range d.Items() {
		order[item.ID] = n
	}
	taken := newClaims()
	var shown []track.Change
	for _, rank := range ranks {
		for _, change := range rank {
			e := text.Edit{Span: change.Span, New: change.After}
			if !taken.has(e) && taken.rival(e) == nil {
				taken.add(change.Finding, e)
				shown = append(shown, change)
			}
		}
	}
	// A heading that several suggestions share comes before all of them,
	// whichever one it is shown for.
	first := map[text.Edit]int{}
	for _, item := range slices.Backward(d.Items()) {
		for _, e := range d.Plan(item) {
			first[e] = order[item.ID]
		}
	}
	position := func(c track.Change) int {
		if n, ok := first[text.Edit{Span: c.Span, New: c.After}]; ok {
			return 2*n + boolToInt(n == order[c.Finding])
		}
		return -1
	}
	slices.SortStableFunc(shown, func(a, b track.Change) int {
		if c := a.Compare(b.Span); c != 0 {
			return c
		}
		return cmp.Compare(position(a), position(b))
	})
	return shown
}

func boolToInt(b bool) int {
	if b {
		return 1
	}
	return 0
}

// madeChanges caches the difference between the file and the working text.
type madeChanges struct {
	saved, version string
	changes        []track.Change
}

func (d *Desk) unsavedChanges() []track.Change {
	if d.Saved == d.Version || d.Saved == store.Hash("") { // all of a new file would be marked
		return nil
	}
	if d.made.saved != d.Saved || d.made.version != d.Version {
		saved, err := d.Text(d.Saved)
		if err != nil {
			return nil // writing needs the same version, and reports that it is damaged
		}
		d.made = madeChanges{saved: d.Saved, version: d.Version}
		for _, e := range text.Invert(saved, text.DiffLines(saved, d.Doc.Text)) {
			d.made.changes = append(d.made.changes, track.Change{Span: e.Span, Before: e.New, After: e.Of(d.Doc.Text), State: track.Accepted})
		}
	}
	return d.made.changes
}
