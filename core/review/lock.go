package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// SetLock keeps agents from changing the text, length or tone at a place.
func SetLock(place finding.Location, freeze Freeze) Action {
	return personal(func(s *Step) error {
		if err := within(s.review, place); err != nil {
			return err
		}
		span := place.Trim(named(s.review, place.File).Text)
		if span.Len() == 0 {
			return errors.New("select some text to lock")
		}
		s.emit(Event{Kind: Locked, File: place.File, Locks: []Lock{{Span: span, Freeze: freeze}}})
		return nil
	})
}

// ReleaseLocks removes the locks that reach into a place.
func ReleaseLocks(place finding.Location) Action {
	return personal(func(s *Step) error {
		if !slices.ContainsFunc(named(s.review, place.File).Locks, func(l Lock) bool { return l.Overlaps(place.Span) }) {
			return errors.New("nothing is locked there")
		}
		s.emit(Event{Kind: Released, File: place.File, Span: place.Span})
		return nil
	})
}

// ownWords gives a lock for each run of lines in which the person wrote.
func ownWords(r *Review, d *Document, parts []Part, edits []text.Edit) []Lock {
	own := map[text.Edit]bool{}
	for _, part := range parts {
		// Taking a change back is not writing.
		item := r.Findings.Get(part.Finding)
		if part.Author == track.Person && (item == nil || !item.Declined()) {
			for _, e := range part.Edits {
				own[e] = !strings.HasPrefix(strings.TrimSpace(e.New), "#") || part.Finding == "" // a suggestion's heading is ours
			}
		}
	}
	var locks []Lock
	for i, span := range landings(edits) {
		span = span.Trim(d.Text)
		if !own[edits[i]] || span.Len() == 0 {
			continue
		}
		first, last := d.Lines.Range(span)
		span = text.Span{Start: d.Lines.Span(first).Start, End: d.Lines.Span(last).End}
		if n := len(locks) - 1; n >= 0 && d.Lines.Number(locks[n].End)+1 >= first {
			locks[n].End = span.End
		} else {
			locks = append(locks, Lock{Span: span, Freeze: FreezeText, Auto: true})
		}
	}
	return slices.DeleteFunc(locks, func(l Lock) bool {
		return slices.ContainsFunc(d.Locks, func(held Lock) bool { return held.Freeze == FreezeText && held.Contains(l.Span) })
	})
}

// checkLocks follows the locked text that some edits only moved, and gives a
// finding for each lock that they broke. The locks and the edits refer to before.
func checkLocks(s *Step, d *Document, before string, locks []Lock, edits []text.Edit) []finding.Finding {
	through := text.Through(edits)
	var broken []finding.Finding
	var followed []Lock
	for _, lock := range locks {
		was, place := lock.Of(before), through.Span(lock.Span)
		switch {
		case !through.Touches(lock.Span):
		// Another copy of the same words, which was there all along, is no move.
		case strings.Count(d.Text, was) >= strings.Count(before, was):
			place = nearest(d.Text, was, place.Start)
		default:
			if f, breaks := lock.breach(was, place.Of(d.Text)); breaks {
				f.Place = d.At(place)
				if lock.Freeze == FreezeText {
					f.Fix.Edits = finding.Edits{d.Name: {{Span: place, New: replacedWith(lock.Span, edits).Of(before)}}}
				}
				broken = append(broken, f)
			}
		}
		lock.Span = place
		if place.Len() > 0 {
			followed = append(followed, lock)
		}
	}
	if !slices.Equal(followed, d.Locks) {
		s.note(Event{Kind: Released, File: d.Name, Span: text.Span{End: len(d.Text)}})
		s.note(Event{Kind: Locked, File: d.Name, Locks: followed})
	}
	return broken
}

// breach says how a change from was to now breaks the lock, if it does.
func (l Lock) breach(was, now string) (f finding.Finding, breaks bool) {
	f = finding.Finding{Source: finding.FromDraft, Kind: finding.Check, Severity: finding.High, Checker: finding.Checker{Rule: ruleLock}}
	switch l.Freeze {
	case FreezeTone:
		f.Kind, f.Severity = finding.Issue, finding.Minor
		f.Title, f.Body = "Text with a locked tone was changed", "No check can judge tone, so read it again."
	case FreezeLength:
		had, has := len(strings.Fields(was)), len(strings.Fields(now))
		f.Title, f.Body = "A locked length was not kept", fmt.Sprintf("It had %d words, and now has %d.", had, has)
		return f, max(had, has)-min(had, has) > had/10
	default:
		f.Title, f.Body = "Locked text was changed", "Accept to put it back."
		if l.Auto {
			f.Body = "It was locked because you wrote it. " + f.Body
		}
	}
	return f, true
}

// nearest finds words in src: the first copy from an offset on, else the last before it.
func nearest(src, words string, from int) text.Span {
	at := from + strings.Index(src[from:], words)
	if at < from {
		at = strings.LastIndex(src, words)
	}
	return text.Span{Start: at, End: at + len(words)}
}

// replacedWith widens a span to take in the whole of each edit that reaches into it.
func replacedWith(span text.Span, edits []text.Edit) text.Span {
	whole := span
	for _, e := range edits {
		if e.Overlaps(span) {
			whole = text.Span{Start: min(whole.Start, e.Start), End: max(whole.End, e.End)}
		}
	}
	return whole
}

// Freeze is what a lock keeps as it is.
type Freeze string

// What can be locked.
const (
	FreezeText   Freeze = "text"
	FreezeLength Freeze = "length"
	FreezeTone   Freeze = "tone"
)

// Lock keeps agents away from a span.
type Lock struct {
	text.Span
	Freeze Freeze `json:"freeze"`
	Auto   bool   `json:"auto,omitempty"` // set because the person wrote the text
}
