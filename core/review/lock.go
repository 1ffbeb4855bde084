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

// SetLock keeps agents from changing a span's text, length or tone.
func SetLock(span text.Span, freeze Freeze) Action {
	return personal(func(d *Desk) error {
		if err := inside(d.Doc.Text, span); err != nil {
			return err
		}
		if span = span.Trim(d.Doc.Text); span.Len() == 0 {
			return errors.New("select some text to lock")
		}
		d.emit(Event{Kind: Locked, Locks: []Lock{{Span: span, Freeze: freeze}}})
		return nil
	})
}

// ReleaseLocks removes the locks that reach into a span.
func ReleaseLocks(span text.Span) Action {
	return personal(func(d *Desk) error {
		if !slices.ContainsFunc(d.Locks, func(l Lock) bool { return l.Overlaps(span) }) {
			return errors.New("nothing is locked there")
		}
		d.emit(Event{Kind: Released, Span: span})
		return nil
	})
}

// holdBack holds the agents' edits that touch a lock, whichever came first.
func holdBack(items []*Item, locks []Lock) {
	for _, item := range items {
		if item.Source == finding.FromAgent && item.Disposition != Accepted && touchesLock(item.Fix, locks) {
			item.Held = OnLock
		}
	}
}

func touchesLock(edits []text.Edit, locks []Lock) bool {
	through := text.Through(edits)
	return len(edits) > 0 && slices.ContainsFunc(locks, func(l Lock) bool { return through.Touches(l.Span) })
}

// ownWords gives a lock for each run of lines in which the person wrote.
func (d *Desk) ownWords(parts []Part, edits []text.Edit) []Lock {
	own := map[text.Edit]bool{}
	for _, part := range parts {
		// Taking a change back is not writing.
		if item := d.Item(part.Finding); part.Author == track.Person && (item == nil || !item.Declined()) {
			for _, e := range part.Edits {
				own[e] = !strings.HasPrefix(strings.TrimSpace(e.New), "#") || part.Finding == "" // a suggestion's heading is ours
			}
		}
	}
	var locks []Lock
	for i, span := range landings(edits) {
		if span = span.Trim(d.Doc.Text); !own[edits[i]] || span.Len() == 0 {
			continue
		}
		first, last := d.Doc.Lines.Range(span)
		span = text.Span{Start: d.Doc.Lines.Span(first).Start, End: d.Doc.Lines.Span(last).End}
		if n := len(locks) - 1; n >= 0 && d.Doc.Lines.Number(locks[n].End)+1 >= first {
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
func (d *Desk) checkLocks(before string, locks []Lock, edits []text.Edit) []finding.Finding {
	through := text.Through(edits)
	var broken []finding.Finding
	var followed []Lock
	for _, lock := range locks {
		was, place := lock.Of(before), through.Span(lock.Span)
		switch {
		case !through.Touches(lock.Span):
		// Another copy of the same words, which was there all along, is no move.
		case strings.Count(d.Doc.Text, was) >= strings.Count(before, was):
			place = nearest(d.Doc.Text, was, place.Start)
		default:
			if f, breaks := lock.breach(was, place.Of(d.Doc.Text)); breaks {
				if f.Place = place; lock.Freeze == FreezeText {
					f.Fix = []text.Edit{{Span: place, New: replacedWith(lock.Span, edits).Of(before)}}
				}
				broken = append(broken, f)
			}
		}
		if lock.Span = place; place.Len() > 0 {
			followed = append(followed, lock)
		}
	}
	if !slices.Equal(followed, d.Locks) {
		d.note(Event{Kind: Released, Span: text.Span{End: len(d.Doc.Text)}})
		d.note(Event{Kind: Locked, Locks: followed})
	}
	return broken
}

// breach says how a change from was to now breaks the lock, if it does.
func (l Lock) breach(was, now string) (f finding.Finding, breaks bool) {
	f = finding.Finding{Source: finding.FromDraft, Kind: finding.Check, Severity: finding.High, Rule: ruleLock}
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
