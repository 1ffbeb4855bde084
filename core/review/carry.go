package review

import (
	"cmp"
	"maps"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// carrier moves all that refers to one file through the edits of a new version.
type carrier struct {
	*Event
	through text.Carrier
}

// advance moves a file to a new version, and carries every span there.
func advance(r *Review, e *Event) {
	d := named(r, e.File)
	edits, _ := mergeParts(e.Parts) // they were merged once before the event was made
	c := carrier{Event: e, through: text.Through(edits)}
	r.Versions = append(r.Versions, Version{File: e.File, Hash: e.Version, Parent: d.Version, Made: e})
	d.Version, d.Saved = e.Version, cmp.Or(e.Saved, d.Saved)
	noteDrift(r, e)
	for _, part := range e.Parts {
		markLanded(r.Findings.change(part.Finding))
	}
	for _, item := range r.Findings.changeAll() {
		c.item(item)
	}
	r.Findings.unsorted = true // places that were apart may have met
	r.Findings.remove(func(i *Item) bool {
		return i.IsChange() && i.Fix.Revert == nil && i.Landing == NotLanded && i.Disposition != ChangeRequested
	})
	d.Locks = slices.Clone(d.Locks)
	for n := range d.Locks {
		d.Locks[n].Span = c.through.Span(d.Locks[n].Span)
	}
	d.Locks = slices.DeleteFunc(d.Locks, func(l Lock) bool { return l.Len() == 0 })
	carryTrust(d, e, c.through)
	d.Authors = c.authors(d.Authors)
	if e.LineEnd == "" {
		credit(r, d, e.Parts, edits)
	}
}

// markLanded notes that a finding's edits are in the text. After a partial fix
// the finding is as if only agreed with, and ready for another.
func markLanded(item *Item) {
	item.Fix.Edits, item.Fix.Revert, item.Taken = nil, nil, nil
	if item.Open() {
		item.Choice = Choice{Disposition: Agreed, Decided: item.Decided}
		item.Offer, item.quotes = nil, nil
		return
	}
	item.Landing = InText
	if item.Offer != nil {
		item.Offer = new(*item.Offer)
		item.Offer.Edits = nil
	}
}

func (c carrier) item(i *Item) {
	i.Place, i.Also = c.place(i.Place), c.places(i.Also)
	if c.minds(i) && slices.ContainsFunc(i.landedAt, c.disturbs) {
		i.Landing = Overwritten
	}
	i.landedAt = c.places(i.landedAt)
	if i.Offer != nil && i.Offer.Edits[c.File] != nil {
		i.Offer = new(*i.Offer)
		i.Offer.Edits, _ = c.edits(i.Offer.Edits)
	}
	c.fix(i)
	c.revert(i)
}

func (c carrier) place(l finding.Location) finding.Location {
	if l.File == c.File {
		return l.Through(c.through)
	}
	return l
}

func (c carrier) places(list []finding.Location) []finding.Location {
	list = slices.Clone(list)
	for n, l := range list {
		list[n] = c.place(l)
	}
	return list
}

// edits restates a fix for the new version. One that wants the same bytes is lost whole.
func (c carrier) edits(fix finding.Edits) (carried finding.Edits, fits bool) {
	own := fix[c.File]
	if own == nil {
		return fix, true
	}
	if c.LineEnd == "" {
		own, fits = c.through.Edits(own)
		if !fits {
			return nil, false
		}
	} else {
		own = slices.Clone(own)
		for n, e := range own {
			own[n] = text.Edit{Span: c.through.Span(e.Span), New: text.WithLineEnd(e.New, c.LineEnd)}
		}
	}
	carried = maps.Clone(fix)
	carried[c.File] = own
	return carried, true
}

// minds reports whether a finding that has landed is put in doubt when a new
// version changes its text. The person may edit what they accepted, and so may
// the next round, but a blocker is resolved only while its fix is there.
func (c carrier) minds(i *Item) bool {
	wholesale := c.Kind == Outside || c.restores()
	return i.Landing == InText && c.LineEnd == "" && (i.Severity == finding.Blocking || wholesale && i.Age == ThisRound)
}

// disturbs is Touches that also sees text put back where some was deleted.
func (c carrier) disturbs(l finding.Location) bool {
	if l.Len() == 0 {
		l.Span = text.Span{Start: l.Start - 1, End: l.End + 1}
	}
	return l.File == c.File && c.through.Touches(l.Span)
}

// fix takes an acceptance back if the text under it has changed.
func (c carrier) fix(i *Item) {
	own, ownFits := c.edits(i.Fix.Edits)
	taken, takenFits := c.edits(i.Taken)
	holds := takenFits && (ownFits || i.Taken != nil)
	i.Fix.Edits, i.Taken = own, taken
	if holds {
		return
	}
	shelveWording(i, c.Event)
	if i.Accepts() {
		i.Choice = Choice{}
	}
}

// revert brings a rejected change back to be decided if it has been changed
// further. Any other change gives way to the newer one.
func (c carrier) revert(i *Item) {
	revert, fits := c.edits(i.Fix.Revert)
	if !fits && i.Declined() {
		i.Choice = Choice{}
		old := i.Fix.Revert[c.File][0]
		reachesPast := c.through.Touches(text.At(old.Start)) || c.through.Touches(text.At(old.End))
		if !reachesPast { // or else the newer edit would be reverted in part
			revert = finding.Edits{c.File: {{Span: c.through.Span(old.Span), New: old.New}}}
		}
	}
	i.Fix.Revert = revert
}

func (c carrier) authors(regions []track.Region) []track.Region {
	var carried []track.Region
	for _, region := range regions {
		spans := []text.Span{c.through.Span(region.Span)}
		if c.LineEnd == "" {
			spans = c.through.Survivors(region.Span)
		}
		for _, span := range spans {
			carried = append(carried, track.Region{Span: span, Author: region.Author})
		}
	}
	return carried
}

// credit notes who wrote the new text, and passes on a proposal's untrusted mark.
func credit(r *Review, d *Document, parts []Part, edits []text.Edit) {
	owners := map[text.Edit][]*Part{}
	for i := range parts {
		for _, e := range parts[i].Edits {
			owners[e] = append(owners[e], &parts[i])
		}
	}
	for i, span := range landings(edits) {
		sharing := owners[edits[i]]
		d.Authors = append(d.Authors, track.Region{Span: span, Author: sharing[0].Author})
		for _, part := range sharing {
			item := r.Findings.change(part.Finding)
			item.landedAt = with(item.landedAt, d.At(span))
			if item.Untrusted {
				d.Untrusted = with(d.Untrusted, span)
			}
		}
	}
	slices.SortStableFunc(d.Authors, func(a, b track.Region) int { return a.Compare(b.Span) })
	d.Untrusted = union(d.Untrusted)
}

// landings gives the span that each edit's new text comes to lie at.
func landings(edits []text.Edit) []text.Span {
	spans := make([]text.Span, len(edits))
	shift := 0
	for i, e := range edits {
		spans[i] = text.Span{Start: e.Start + shift, End: e.Start + shift + len(e.New)}
		shift += len(e.New) - e.Len()
	}
	return spans
}

// moveItem follows a file to its new name. With none, the finding loses what it had in that file.
func moveItem(i *Item, from, to string) {
	place := func(l finding.Location) finding.Location {
		switch {
		case l.File != from:
			return l
		case to == "":
			return finding.Location{}
		}
		return finding.Location{File: to, Span: l.Span}
	}
	places := func(list []finding.Location) (moved []finding.Location) {
		for _, l := range list {
			l = place(l)
			if l.File != "" {
				moved = append(moved, l)
			}
		}
		return moved
	}
	if to == "" && i.Taken[from] != nil && i.Landing == NotLanded {
		i.Choice = Choice{}
	}
	i.Place, i.Also, i.landedAt = place(i.Place), places(i.Also), places(i.landedAt)
	i.Fix.Edits, i.Fix.Revert, i.Taken = moveEdits(i.Fix.Edits, from, to), moveEdits(i.Fix.Revert, from, to), moveEdits(i.Taken, from, to)
	i.quotes = moveQuotes(i.quotes, from, to)
	if i.Offer != nil {
		o := new(*i.Offer)
		o.Edits, o.Quotes = moveEdits(o.Edits, from, to), moveQuotes(o.Quotes, from, to)
		i.Offer = o
	}
}

func moveEdits(fix finding.Edits, from, to string) finding.Edits {
	switch {
	case fix[from] == nil:
		return fix
	case to == "":
		return nil
	}
	moved := maps.Clone(fix)
	moved[to] = fix[from]
	delete(moved, from)
	return moved
}

func moveQuotes(quotes []Quote, from, to string) []Quote {
	quotes = slices.Clone(quotes)
	for n := range quotes {
		if quotes[n].File == from && to != "" {
			quotes[n].File = to
		}
	}
	return quotes
}
