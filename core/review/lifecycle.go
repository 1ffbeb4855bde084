package review

import (
	"redline/core/doc/track"
	"redline/core/finding"
)

// Disposition is what a person has made of a finding.
type Disposition string

// The dispositions that leave a finding open. It then goes on from round to round.
const (
	Undecided       Disposition = ""
	Agreed          Disposition = "agree"
	ChangeRequested Disposition = "reject_with_modification"
	PartlyAccepted  Disposition = "accept_partial" // a fix that its agent called partial
)

// The dispositions that close a finding.
const (
	Accepted  Disposition = "accept"
	Rejected  Disposition = "reject"
	Contested Disposition = "contested" // a check that was overridden, with a reason
	Fixed     Disposition = "human_resolved"
	Answered  Disposition = "answered"
	SetAside  Disposition = "set_aside" // not a finding of its own: a remark, or split or joined
)

// Choice is a disposition with what goes with it.
type Choice struct {
	Disposition Disposition
	Decided     *Event // what set the disposition; for a contested finding, the receipt
	Note        string // a reason, the change asked for, or the answer to a reviewer's question
	// Wording and Taken stand in for the finding's own proposal and edits, which stay as they came.
	Wording string
	Taken   finding.Edits
	Author  track.Author // of those
}

// Basis is how a finding is in the review.
type Basis uint8

// The bases.
const (
	RaisedHere Basis = iota // by a person, an agent or the review itself
	Read                    // the verdicts or our checks yield it
	Unread                  // they did once, and no longer do
)

// Age is which round a finding belongs to.
type Age uint8

// The ages.
const (
	ThisRound Age = iota
	Carried       // from an earlier round, and not yet looked at in this one
	Revisited     // from an earlier round, and decided again in this one
)

// Drift is how far the text has moved under a finding since a person last held to it.
type Drift uint8

// The drifts, from the least.
const (
	Unchanged Drift = iota
	SectionChanged
	LinesChanged
)

// Landing is whether a finding's edits are in the working text.
type Landing uint8

// The landings.
const (
	NotLanded Landing = iota
	InText
	Overwritten // they were, and that text has been changed since
)

// mark is a finding's own untrusted mark, as against one that it inherits.
type mark uint8

const (
	unmarked mark = iota
	marked
	markCleared
)

// Open reports whether something is still owed on the finding.
func (c Choice) Open() bool {
	switch c.Disposition {
	case Undecided, Agreed, ChangeRequested, PartlyAccepted:
		return true
	}
	return false
}

// Declined reports whether the person turned the finding down.
func (c Choice) Declined() bool { return c.Disposition == Rejected || c.Disposition == Contested }

// Accepts reports whether the choice takes a change.
func (c Choice) Accepts() bool { return c.Disposition == Accepted || c.Disposition == PartlyAccepted }

// State is the disposition as the page draws it.
func (c Choice) State() track.State {
	switch {
	case c.Declined(), c.Disposition == SetAside:
		return track.Rejected
	case c.Open():
		return track.Pending
	}
	return track.Accepted
}
