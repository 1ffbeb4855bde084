package review

import (
	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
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

// The rules of the findings that a review raises by itself.
const (
	ownRules      = "redline/"
	ruleChange    = ownRules + "change"
	ruleLock      = ownRules + "lock"
	ruleAgentEdit = ownRules + "agent-edit"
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
	Dropped    bool // the inputs no longer yield it
	Superseded bool // its section was revised, and the verdict on that no longer raises it

	arrival     int         // breaks ties in the order, the same way in every replay
	decidedNow  bool        // in this round
	beforeFix   *Event      // the decision that an agent's fix took the place of
	landedAt    []text.Span // where its new text lies
	overwritten bool        // that text has been replaced since
	marked      bool        // it came untrusted, rather than inherits the mark
	cleared     bool        // and the person has lifted that
}

// Resolved reports whether nothing more is owed on the finding.
func (i *Item) Resolved() bool {
	return i.Disposition != Open && i.Disposition != Agreed && i.Disposition != ChangeRequested
}

// Waiting reports whether the finding wants the person's word in this round.
func (i *Item) Waiting() bool {
	return i.Disposition == Open || i.Earlier && !i.decidedNow && !i.Resolved() && i.Directive == nil
}

// Declined reports whether the person turned the finding down.
func (i *Item) Declined() bool { return i.Disposition == Rejected || i.Disposition == Contested }

// IsOpenQuestion reports whether the finding is one of the draft's own open
// questions, with or without a proposed answer.
func (i *Item) IsOpenQuestion() bool { return isDraftQuestion(&i.Finding) && !i.Dropped }

func isDraftQuestion(f *finding.Finding) bool {
	return f.Kind == finding.Resolution && !f.Place.IsZero() || f.Kind == finding.Question && f.Source == finding.FromDraft
}

// standsInDraft reports whether the text itself gives rise to a finding, as it
// does to a check, a mark or an open question. Being found shows that it is not fixed.
func standsInDraft(f *finding.Finding) bool {
	return f.Source == finding.FromDraft || isDraftQuestion(f)
}

// isMoot reports whether what the finding was about has left the text.
func (i *Item) isMoot() bool { return i.Dropped && standsInDraft(&i.Finding) }

// IsUnplaced reports whether the finding is an answer that fitted no one question.
func (i *Item) IsUnplaced() bool { return i.Kind == finding.Resolution && i.Place.IsZero() }

// IsHardCall reports whether the finding is a reviewer's question, which needs
// a person's written answer.
func (i *Item) IsHardCall() bool { return i.Kind == finding.Question && i.Source != finding.FromDraft }

// IsChange reports whether the finding is a change that is in the text already.
func (i *Item) IsChange() bool { return i.Rule == ruleChange && !i.Derived }

// IsBrokenLock reports whether the finding says that locked text was changed.
func (i *Item) IsBrokenLock() bool { return i.Rule == ruleLock && !i.Derived }

// IsAgentEdit reports whether the finding is an edit that an agent was asked for.
func (i *Item) IsAgentEdit() bool { return i.Rule == ruleAgentEdit && !i.Derived }

// IsDeterministic reports whether a tool, not a judgement, raised the finding.
func (i *Item) IsDeterministic() bool {
	return i.Authority == finding.ToolVerification || i.IsOwnCheck()
}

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
		f.Proposal, f.Fix = i.Wording, nil
		if i.IsOpenQuestion() {
			f.Kind = finding.Resolution
		}
	}
	return f
}

func (i *Item) proposer() track.Author {
	switch {
	case i.Source == finding.FromAgent:
		return track.Agent
	case i.Source == finding.FromPerson, i.IsBrokenLock():
		return track.Person
	}
	return track.Reviewer
}

// writer is the author of the text that accepting adds.
func (i *Item) writer() track.Author {
	if i.Wording != "" {
		return i.Author
	}
	return i.proposer()
}

// asWorded is a decision that keeps the person's wording, if there is any.
func (i *Item) asWorded(disposition Disposition) Event {
	if i.Wording == "" {
		return Event{Disposition: disposition}
	}
	return Event{Disposition: disposition, Wording: i.Wording, Edits: i.Fork, Author: i.Author}
}

func (i *Item) fixedByAgent() bool { return i.Disposition == Fixed && i.Author == track.Agent }

func (i *Item) dispose(e *Event) {
	i.Reinstated = (i.Reinstated || i.Declined()) && e.Disposition != Rejected && e.Disposition != Contested
	i.beforeFix, i.decidedNow, i.Superseded = i.Decided, true, false
	i.Disposition, i.Decided, i.Note = e.Disposition, e, e.Note
	i.Wording, i.Fork, i.Author = e.Wording, e.Edits, e.Author
}

func (i *Item) reopen() {
	i.Disposition, i.Decided, i.Note = Open, nil, ""
}

// shelveWording keeps the person's words as a reply, once they fit the text no more.
func (i *Item) shelveWording() {
	if i.Wording != "" && !i.Landed {
		i.Replies = append(i.Replies, "Your wording, which no longer fits: "+i.Wording)
	}
	i.Wording, i.Fork, i.Author = "", nil, ""
}

// succeed takes over what must outlive a finding that starts afresh.
func (i *Item) succeed(old *Item) {
	old.shelveWording()
	i.arrival, i.Replies = old.arrival, old.Replies
	i.Untrusted, i.marked, i.cleared = old.Untrusted, old.marked, old.cleared
}

// outlastsRound reports whether a finding goes on into the round after a sending back.
func (i *Item) outlastsRound() bool {
	switch {
	case i.Blocks():
		return true
	case i.IsChange(), i.IsAgentEdit(), i.isMoot():
		return false
	case i.Derived && !i.Dropped:
		return !i.Landed || !standsInDraft(&i.Finding) // the verdict may come again
	}
	dealtWith := i.Earlier && i.Revisit && !i.decidedNow && i.Directive == nil
	return !i.Resolved() && !dealtWith
}
