package review

import (
	"cmp"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// edits lists all the edits that made a new version.
func (e *Event) edits() []text.Edit {
	edits, _ := mergeParts(e.Parts) // they were merged once before the event was made
	return edits
}

func mergeParts(parts []Part) ([]text.Edit, error) {
	fixes := make([][]text.Edit, len(parts))
	for i, part := range parts {
		fixes[i] = part.Edits
	}
	return text.Merge(fixes...)
}

// advance moves to a new version, and carries every span there.
func (s *State) advance(e *Event) {
	edits := e.edits()
	through := text.Through(edits)
	s.Versions = append(s.Versions, Version{Hash: e.Version, Parent: s.Version, Made: e})
	s.Version, s.Saved = e.Version, cmp.Or(e.Saved, s.Saved)
	for _, id := range e.Revisit {
		s.named(id).Revisit = true
	}
	for _, part := range e.Parts {
		item := s.named(part.Finding)
		item.Landed, item.Fix, item.Fork, item.Revert = true, nil, nil, nil
	}
	for _, item := range s.items {
		item.carry(e, through)
	}
	s.remove(func(i *Item) bool {
		return i.IsChange() && i.Revert == nil && !i.Landed && i.Disposition != ChangeRequested
	})
	for i := range s.Locks {
		s.Locks[i].Span = through.Span(s.Locks[i].Span)
	}
	s.Locks = slices.DeleteFunc(s.Locks, func(l Lock) bool { return l.Len() == 0 })
	s.carryTrust(e, through)
	if e.LineEnd == "" {
		s.credit(e.Parts, edits, through)
		return
	}
	for i := range s.Authors {
		s.Authors[i].Span = through.Span(s.Authors[i].Span)
	}
}

func (i *Item) carry(e *Event, through text.Carrier) {
	if !i.Place.IsZero() {
		i.Place = through.Span(i.Place)
	}
	for n, span := range i.landedAt {
		i.overwritten = i.overwritten || i.minds(e) && disturbs(through, span)
		i.landedAt[n] = through.Span(span)
	}
	if e.LineEnd != "" {
		i.Fix, i.Fork, i.Revert = withLineEnd(i.Fix, through, e.LineEnd), withLineEnd(i.Fork, through, e.LineEnd), withLineEnd(i.Revert, through, e.LineEnd)
		return
	}
	i.carryFix(through)
	i.carryRevert(through)
}

// minds reports whether a finding that has landed is put in doubt when a new
// version changes its text. The person may edit what they accepted, and so may
// the next round, but a blocker is resolved only while its fix is there.
func (i *Item) minds(e *Event) bool {
	wholesale := e.Kind == Outside || e.restores()
	return e.LineEnd == "" && (i.Severity == finding.Blocking || wholesale && !i.Earlier)
}

func (e *Event) restores() bool { return e.Kind == Edited && e.Note != "" }

// disturbs is Touches that also sees text put back where some was deleted.
func disturbs(through text.Carrier, span text.Span) bool {
	if span.Len() == 0 {
		span = text.Span{Start: span.Start - 1, End: span.End + 1}
	}
	return through.Touches(span)
}

// carryFix takes an acceptance back if the text under it has changed.
func (i *Item) carryFix(through text.Carrier) {
	fix, fixFits := through.Edits(i.Fix)
	fork, forkFits := through.Edits(i.Fork)
	i.Fix, i.Fork = fix, fork
	if fixFits && forkFits {
		return
	}
	i.shelveWording()
	if i.Disposition == Accepted {
		i.reopen()
	}
	if !fixFits && !i.Derived {
		i.Held = Stale
	}
}

// carryRevert brings a rejected change back to be decided if it has been
// changed further. Any other change gives way to the newer one.
func (i *Item) carryRevert(through text.Carrier) {
	revert, fits := through.Edits(i.Revert)
	if !fits && i.Declined() {
		i.reopen()
		// Edits that reach past it would be reverted in part.
		if old := i.Revert[0]; !through.Touches(text.At(old.Start)) && !through.Touches(text.At(old.End)) {
			revert = []text.Edit{{Span: through.Span(old.Span), New: old.New}}
		}
	}
	i.Revert = revert
}

// withLineEnd restates edits for a text in which only the line ends have changed.
func withLineEnd(edits []text.Edit, through text.Carrier, eol string) []text.Edit {
	var restated []text.Edit
	for _, e := range edits {
		restated = append(restated, text.Edit{Span: through.Span(e.Span), New: text.WithLineEnd(e.New, eol)})
	}
	return restated
}

// credit notes who wrote the new text, and passes on a proposal's untrusted mark.
func (s *State) credit(parts []Part, edits []text.Edit, through text.Carrier) {
	var authors []track.Region
	for _, region := range s.Authors {
		for _, span := range through.Survivors(region.Span) {
			authors = append(authors, track.Region{Span: span, Author: region.Author})
		}
	}
	owners := map[text.Edit][]*Part{}
	for i := range parts {
		for _, e := range parts[i].Edits {
			owners[e] = append(owners[e], &parts[i])
		}
	}
	for i, span := range landings(edits) {
		sharing := owners[edits[i]]
		authors = append(authors, track.Region{Span: span, Author: sharing[0].Author})
		for _, part := range sharing {
			item := s.named(part.Finding)
			item.landedAt = append(item.landedAt, span)
			if item.Untrusted {
				s.Untrusted = append(s.Untrusted, span)
			}
		}
	}
	slices.SortStableFunc(authors, func(a, b track.Region) int { return a.Compare(b.Span) })
	s.Authors, s.Untrusted = authors, union(s.Untrusted)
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
