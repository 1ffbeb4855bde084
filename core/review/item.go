package review

import (
	"redline/core/finding"
	"redline/core/text"
	"redline/core/track"
)

// Disposition is what the person has made of a finding.
type Disposition string

// The dispositions. Agreed and ChangeRequested are decided, but leave the
// finding unresolved.
const (
	Open            Disposition = ""
	Accepted        Disposition = "accept"
	Agreed          Disposition = "agree"
	Rejected        Disposition = "reject"
	Contested       Disposition = "contested"
	ChangeRequested Disposition = "reject_with_modification"
	Fixed           Disposition = "human_resolved"
	Answered        Disposition = "answered"
)

// Hold is why an agent's edit cannot be accepted as it stands.
type Hold string

// The holds.
const (
	OutOfScope Hold = "out_of_scope"
	OnLock     Hold = "locked"
	Stale      Hold = "stale"
)

// Item is a finding together with what has become of it.
type Item struct {
	finding.Finding
	Disposition Disposition
	Decided     *Event // what set the disposition; for a contested finding, the receipt
	Note        string // a reason, the change asked for, or the answer to a hard call

	// Wording and Fork are the person's own version of the proposal, which
	// itself stays as it came.
	Wording string
	Fork    []text.Edit
	Author  track.Author // of the text that accepting adds

	Directive *Directive
	Replies   []string
	Held      Hold

	Landed     bool // its edits are in the text
	Revisit    bool // a section that it rests on has changed
	Earlier    bool // left unresolved by an earlier round
	Reinstated bool // rejected once, and not any more
	Derived    bool // read from the inputs, and so read again when the text changes
}

// Resolved reports whether nothing more is owed on the finding.
func (i *Item) Resolved() bool {
	return i.Disposition != Open && i.Disposition != Agreed && i.Disposition != ChangeRequested
}

// Declined reports whether the person turned the finding down.
func (i *Item) Declined() bool { return i.Disposition == Rejected || i.Disposition == Contested }

// IsOpenQuestion reports whether the finding is one of the draft's own open
// questions, with or without a proposed answer.
func (i *Item) IsOpenQuestion() bool {
	return i.Kind == finding.Resolution && !i.Place.IsZero() || i.Kind == finding.Question && i.Source == finding.FromDraft
}

// IsUnplaced reports whether the finding is an answer that fitted no one question.
func (i *Item) IsUnplaced() bool { return i.Kind == finding.Resolution && i.Place.IsZero() }

// IsHardCall reports whether the finding is a reviewer's question, which needs
// a person's written answer.
func (i *Item) IsHardCall() bool { return i.Kind == finding.Question && i.Source != finding.FromDraft }

// IsChange reports whether the finding is a change that is in the text already.
func (i *Item) IsChange() bool { return i.Rule == ruleChange && !i.Derived }

// IsAgentEdit reports whether the finding is an edit that an agent was asked for.
func (i *Item) IsAgentEdit() bool { return i.Rule == ruleAgentEdit && !i.Derived }

// IsDeterministic reports whether a tool, not a judgement, raised the finding.
func (i *Item) IsDeterministic() bool {
	return i.Authority == finding.ToolVerification || i.isOwnCheck()
}

func (i *Item) isOwnCheck() bool { return i.Kind == finding.Check && i.Source == finding.FromDraft }

// State is the disposition as the page draws it.
func (i *Item) State() track.State {
	switch {
	case i.Declined():
		return track.Rejected
	case i.Resolved():
		return track.Accepted
	}
	return track.Pending
}

// proposed is the finding with the person's wording in place of its own.
func (i *Item) proposed() finding.Finding {
	f := i.Finding
	switch {
	case i.Fork != nil:
		f.Fix = i.Fork
	case i.Wording != "":
		f.Proposal = i.Wording
		if i.IsOpenQuestion() {
			f.Kind = finding.Resolution
		}
	}
	return f
}

func (i *Item) proposer() track.Author {
	switch i.Source {
	case finding.FromAgent:
		return track.Agent
	case finding.FromPerson:
		return track.Person
	}
	return track.Reviewer
}

func (i *Item) dispose(e *Event) {
	i.Reinstated = (i.Reinstated || i.Declined()) && e.Disposition != Rejected && e.Disposition != Contested
	i.Disposition, i.Decided, i.Note = e.Disposition, e, e.Note
	i.Wording, i.Fork, i.Author = e.Wording, e.Edits, e.Author
}

func (i *Item) reopen() {
	i.Disposition, i.Decided, i.Note = Open, nil, ""
}
