package classify

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/verdict/segment"
	"redline/core/verdict/wording"
)

// progress says whether a unit calls itself settled or still open, in its title, a field or its last words.
func progress(u *segment.Unit) wording.Meaning {
	w := u.Words
	if u.Shape != segment.Heading && len(w) >= 24 {
		w = w.Head(len(u.HeadWords) + 6)
	}
	said := w.Affirmed()
	if said&(wording.Resolved|wording.Tick) != 0 && !callsSettled(u.Words, len(w)) {
		said &^= wording.Resolved | wording.Tick
	}
	for _, cell := range u.Cells {
		if len(cell.Value) < 40 || cell.Means&wording.State != 0 {
			said |= wording.Scan(text.Clip(cell.Value, 40)).Affirmed()
		}
	}
	for _, child := range u.Children[:min(len(u.Children), 12)] {
		if child.HeadWords.Only(wording.State | wording.Resolved) {
			said |= child.Words.Head(6).Affirmed()
		}
	}
	if strings.HasPrefix(u.Text, "~~") {
		said |= wording.Resolved
	}
	if said&(wording.Open|wording.Cross) != 0 {
		return wording.Open
	}
	return said & (wording.Resolved | wording.Tick)
}

// callsSettled reports whether a tick or a word such as "fixed" stands as a state does, at an end of its
// clause or in a short one. In "a fixed delay" or "it is applied twice to each order" it is part of the fault.
func callsSettled(w wording.Words, most int) bool {
	const settled, short = wording.Resolved | wording.Tick, 4
	for clause := range w.Head(most + short).Parts(wording.Clause) {
		opens := clause.Opening()&wording.Tick != 0 || clause.Opening()&settled != 0 && clause.Head(2).Only(settled|wording.Good)
		ends := clause[len(clause)-1:].Has(settled) || len(clause) <= short && clause.Has(settled)
		if opens || ends && !clause.Has(wording.Fault) {
			return true
		}
	}
	return false
}

// isClosed reports whether a field for a finding's state, the end of its heading, or a stroke through it says that it is resolved.
func isClosed(u *segment.Unit) bool {
	stated := slices.ContainsFunc(u.Children, func(child *segment.Unit) bool {
		return child.HeadWords.Only(wording.State) && child.RestWords().Opening()&wording.Resolved != 0
	})
	last := u.Words[max(0, len(u.Words)-1):]
	stated = stated || strings.HasPrefix(u.Text, "~~") || u.Shape == segment.Heading && last.Has(wording.Resolved) && last[0].Pause != wording.NoPause
	return stated && progress(u)&wording.Resolved != 0
}

// isSettled reports whether a unit sets itself apart from findings beside it, as one that passes or is done.
func isSettled(u *segment.Unit) bool {
	return u.SaysNone || u.Box == segment.Ticked || u.RestWords().Opening()&(wording.Good|wording.Tick) != 0 || IsResolved(u)
}

// IsResolved reports whether a unit calls itself done.
func IsResolved(u *segment.Unit) bool { return progress(u)&(wording.Resolved|wording.Tick) != 0 }
