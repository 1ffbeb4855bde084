package review

import (
	"slices"

	"redline/core/text"
	"redline/core/track"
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
	s.Version = e.Version
	if e.Saved != "" {
		s.Saved = e.Saved
	}
	for _, part := range e.Parts {
		if item := s.byID[part.Finding]; item != nil {
			item.Landed = true
		}
	}
	for _, id := range e.Revisit {
		if item := s.byID[id]; item != nil {
			item.Revisit = true
		}
	}
	for _, item := range s.items {
		item.carry(through)
	}
	s.remove(func(i *Item) bool { return i.IsChange() && i.Revert == nil && !i.Landed })

	for i := range s.Locks {
		s.Locks[i].Span = through.Span(s.Locks[i].Span)
	}
	s.Locks = slices.DeleteFunc(s.Locks, func(l Lock) bool { return l.Len() == 0 })
	for i := range s.Untrusted {
		s.Untrusted[i] = through.Span(s.Untrusted[i])
	}
	s.credit(e.Parts, edits, through)
}

func (i *Item) carry(through text.Carrier) {
	if !i.Place.IsZero() {
		i.Place = through.Span(i.Place)
	}
	fix, fixFits := through.Edits(i.Fix)
	fork, forkFits := through.Edits(i.Fork)
	revert, _ := through.Edits(i.Revert)
	i.Fix, i.Fork, i.Revert = fix, fork, revert
	if i.Landed {
		i.Fix, i.Fork, i.Revert = nil, nil, nil
		return
	}
	if (!fixFits || !forkFits) && i.Disposition == Accepted {
		i.reopen()
	}
	if !fixFits && !i.Derived {
		i.Held = Stale
	}
}

// credit notes who wrote the new text, and passes on a proposal's untrusted mark.
func (s *State) credit(parts []Part, edits []text.Edit, through text.Carrier) {
	var authors []track.Region
	for _, region := range s.Authors {
		for _, span := range through.Survivors(region.Span) {
			authors = append(authors, track.Region{Span: span, Author: region.Author})
		}
	}
	owner := map[text.Edit]*Part{}
	for i := range parts {
		for _, e := range parts[i].Edits {
			owner[e] = &parts[i]
		}
	}
	for i, span := range landings(edits) {
		part := owner[edits[i]]
		authors = append(authors, track.Region{Span: span, Author: part.Author})
		if item := s.byID[part.Finding]; item != nil && item.Untrusted && span.Len() > 0 {
			s.Untrusted = append(s.Untrusted, span)
		}
	}
	slices.SortStableFunc(authors, func(a, b track.Region) int { return a.Compare(b.Span) })
	s.Authors = authors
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
