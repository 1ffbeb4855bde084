package review

import (
	"errors"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Hold is why an agent's fix cannot be accepted as it stands. As an error, it says what to do.
type Hold string

// The holds.
const (
	Stale      Hold = "stale"
	OnLock     Hold = "locked"
	OutOfScope Hold = "out_of_scope"
	Unseen     Hold = "unseen" // it also changes text that the finding does not cite
)

func (h Hold) Error() string {
	switch h {
	case OutOfScope:
		return "this fix reaches outside the text that you selected; widen the scope first"
	case OnLock:
		return "this fix touches locked text; release the lock first"
	case Unseen:
		return "this fix also changes text that the finding does not cite; look at that first"
	}
	return "the text has changed under this fix; ask again, or reject it"
}

// Hold says why a finding's change cannot be accepted now, or "".
func (r *Review) Hold(item *Item) Hold {
	if item.Accepts() || item.Writer() != track.Agent {
		return ""
	}
	fix := r.Plan(item)
	switch {
	case touchesLock(r, fix):
		return OnLock
	case !item.HasOffer():
		return ""
	case len(fix) == 0:
		return Stale
	case item.Offer.Allowed:
		return ""
	case item.Offer.OutOfScope:
		return OutOfScope
	case len(r.Elsewhere(item)) > 0:
		return Unseen
	}
	return ""
}

func touchesLock(r *Review, fix finding.Edits) bool {
	for file, edits := range fix {
		through := text.Through(edits)
		if slices.ContainsFunc(named(r, file).Locks, func(l Lock) bool { return through.Touches(l.Span) }) {
			return true
		}
	}
	return false
}

// Elsewhere lists the edits of an agent's fix that lie outside every section
// that its finding cites. A finding that cites no place is about all of the text.
func (r *Review) Elsewhere(item *Item) []finding.Location {
	cited := item.Places()
	if item.Offer == nil || item.Writer() != track.Agent || len(cited) == 0 {
		return nil
	}
	return slices.DeleteFunc(r.Spans(r.Plan(item)), func(edit finding.Location) bool {
		return slices.ContainsFunc(cited, func(l finding.Location) bool {
			return l.File == edit.File && named(r, l.File).SectionOf(l.Span).Contains(edit.Span)
		})
	})
}

// Allow lets a fix be decided like any other, once the person has seen what it
// changes elsewhere, or wants it in spite of their selection.
func Allow(id string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		switch hold := s.review.Hold(item); hold {
		case "":
			return errors.New("that is not held back")
		case Stale, OnLock:
			return hold
		}
		s.emit(Event{Kind: Allowed, Finding: id})
		return nil
	})
}
