package review

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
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
	Choice
	Basis   Basis
	Age     Age
	Landing Landing
	Drift   Drift
	Was     string // its own lines before they changed

	Offer       *Offer     // an agent's fix, which stands in for the finding's own
	TurnedDown  *Offer     // the last such fix that the person did not want
	Thread      []*Event   // the notes on it, oldest first
	Directive   *Directive // if it is an instruction for what comes after the review
	Corrections []string   // what the person changed in how it was read, in words
	Rejection   *Event     // the last time that it was turned down, even if that was taken back

	arrival       int // breaks ties in the order, the same way in every replay
	mark          mark
	answers       string             // the finding that it is an agent's edit for, in a record of format 1
	givenSeverity finding.Severity   // the reviewer's, once the person has changed it
	quotes        []Quote            // of its own fix
	landedAt      []finding.Location // where its new text lies
}

// Waiting reports whether the finding wants the person's word in this round.
func (i *Item) Waiting() bool {
	if !i.Open() || i.Directive != nil {
		return i.Disposition == Undecided
	}
	return i.Disposition == Undecided || i.Age == Carried || i.HasOffer()
}

// Blocks reports whether the finding forbids approval whatever the score.
func (i *Item) Blocks() bool {
	return i.Open() && (i.Severity == finding.Blocking || i.IsHardCall() || i.Disposition == ChangeRequested)
}

// Owed reports whether the finding goes out with the feedback as something still to do.
func (i *Item) Owed() bool {
	return i.Open() && !i.IsChange() && !i.IsAgentEdit() && i.Directive == nil || i.Disposition == ChangeRequested
}

// ProbablyFixed reports whether the finding's own lines have changed, and no
// verdict raises it any more. It stays open until a person confirms that.
func (i *Item) ProbablyFixed() bool {
	stillRaised := i.Basis == Read || i.Basis == RaisedHere && slices.ContainsFunc(i.Origins, func(o finding.Origin) bool { return !o.Extent.IsZero() })
	fromBefore := i.Age != ThisRound || i.Basis == Unread
	return i.Owed() && i.Drift == LinesChanged && fromBefore && !stillRaised && !i.Accepts()
}

// HasOffer reports whether an agent's fix is waiting to be accepted or turned down.
func (i *Item) HasOffer() bool {
	return i.Offer != nil && len(i.Offer.Quotes) > 0 && i.Open() && !i.Accepts()
}

// Fixable reports whether an agent can be asked for a change that resolves the finding.
func (i *Item) Fixable() bool {
	return i.Owed() && !i.Accepts() && i.Kind != finding.Resolution && (i.Kind != finding.Question || i.Source == finding.FromPerson)
}

// IsOpenQuestion reports whether the finding is one of the draft's own open
// questions, with or without a proposed answer.
func (i *Item) IsOpenQuestion() bool { return isDraftQuestion(&i.Finding) && i.Basis != Unread }

func isDraftQuestion(f *finding.Finding) bool {
	return f.Kind == finding.Resolution && !f.Place.Span.IsZero() || f.Kind == finding.Question && f.Source == finding.FromDraft
}

// standsInDraft reports whether the text itself gives rise to a finding, as it
// does to a check, a mark or an open question. Being found shows that it is not fixed.
func standsInDraft(f *finding.Finding) bool {
	return f.Source == finding.FromDraft || isDraftQuestion(f)
}

// isMoot reports whether what the finding was about has left the text.
func (i *Item) isMoot() bool { return i.Basis == Unread && standsInDraft(&i.Finding) }

// IsUnplaced reports whether the finding is an answer that fitted no one question.
func (i *Item) IsUnplaced() bool { return i.Kind == finding.Resolution && i.Place.Span.IsZero() }

// IsHardCall reports whether the finding is a reviewer's question, which needs
// a person's written answer.
func (i *Item) IsHardCall() bool {
	return i.Kind == finding.Question && i.Source != finding.FromDraft && i.Source != finding.FromPerson
}

// IsChange reports whether the finding is a change that is in the text already.
func (i *Item) IsChange() bool { return i.Rule == ruleChange && i.Basis == RaisedHere }

// IsBrokenLock reports whether the finding says that locked text was changed.
func (i *Item) IsBrokenLock() bool { return i.Rule == ruleLock && i.Basis == RaisedHere }

// IsAgentEdit reports whether the finding is only an agent's edit, which answers no other finding.
func (i *Item) IsAgentEdit() bool { return i.Rule == ruleAgentEdit && i.Basis == RaisedHere }

// IsDeterministic reports whether a tool, not a judgement, raised the finding.
func (i *Item) IsDeterministic() bool {
	return i.Authority == finding.ToolVerification || i.IsOwnCheck()
}

// Reinstated reports whether the finding was turned down once, and is not any more.
func (i *Item) Reinstated() bool { return i.Rejection != nil && !i.Declined() }

// Writer is the author of the text that accepting adds.
func (i *Item) Writer() track.Author {
	switch {
	case i.Author != "":
		return i.Author
	case i.HasOffer(), i.Source == finding.FromAgent:
		return track.Agent
	case i.Source == finding.FromPerson, i.IsBrokenLock():
		return track.Person
	}
	return track.Reviewer
}

// Places lists every place that the finding cites, its own first.
func (i *Item) Places() []finding.Location {
	return slices.DeleteFunc(append([]finding.Location{i.Place}, i.Also...), func(l finding.Location) bool { return l.Span == text.Span{} })
}

// asWorded is a decision that keeps the person's wording, if there is any.
func (i *Item) asWorded(disposition Disposition) Event {
	if i.Author == track.Agent && disposition == Undecided {
		return Event{}
	}
	return Event{Disposition: disposition, Wording: i.Wording, Fix: i.Taken, Author: i.Author}
}
