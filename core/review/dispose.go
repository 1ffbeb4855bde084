package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/track"
	"redline/core/finding"
)

// Needs is the refusal of an action that lacks only some written words. The
// screen answers it by asking for them.
type Needs struct{ What string }

func (n Needs) Error() string { return "this needs " + n.What }

func blank(s string) bool { return strings.TrimSpace(s) == "" }

func need(words, what string) error {
	if blank(words) {
		return Needs{what}
	}
	return nil
}

var errNoFinding = errors.New("no finding is selected")

// onItem is a person's action on a finding whose decision can still be changed.
func onItem(id string, act func(*Step, *Item) error) Action {
	return personal(func(s *Step) error {
		item := s.review.Findings.Get(id)
		switch {
		case item == nil:
			return errNoFinding
		case item.Landing != NotLanded:
			return errors.New("that is in the text already; edit it, or restore an earlier version from History")
		case item.isMoot() && !item.Open():
			return errors.New("that has left the text, so there is nothing to decide")
		}
		return act(s, item)
	})
}

// Accept takes a finding's change, or the fix that an agent offers for it. If
// there is none, it means "I agree", and the finding stays open. A question takes the answer.
func Accept(id, answer string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		r := s.review
		if hold := r.Hold(item); hold != "" {
			return hold
		}
		changes := len(r.Plan(item)) > 0
		switch {
		case item.IsUnplaced():
			return errors.New("this answer fits no one question; pick its question first")
		case item.IsHardCall(), item.IsOpenQuestion() && !changes:
			return Reword(id, finding.Location{}, answer)(s)
		case !changes && !item.IsChange():
			return dispose(s, item, Event{Disposition: Agreed})
		}
		return dispose(s, item, acceptance(r, item))
	})
}

// acceptance is the decision that takes a finding's change. An agent's edits are
// written into it, so that no later offer can alter what was accepted.
func acceptance(r *Review, item *Item) Event {
	switch {
	case item.Accepts():
		return item.asWorded(item.Disposition)
	case item.Taken != nil:
		return item.asWorded(Accepted)
	case item.HasOffer() && item.Offer.Partial:
		return Event{Disposition: PartlyAccepted, Fix: r.Plan(item), Author: track.Agent}
	case item.HasOffer(), item.quotes != nil && item.Fix.Edits == nil:
		return Event{Disposition: Accepted, Fix: r.Plan(item), Author: item.Writer()}
	}
	return item.asWorded(Accepted)
}

// Each makes one step of an action on several findings, with the same words for all.
func Each(items []*Item, action func(id, words string) Action, words string) Action {
	return func(s *Step) error {
		for _, item := range items {
			if err := action(item.ID, words)(s); err != nil {
				return err
			}
		}
		return nil
	}
}

// AcceptAll accepts every waiting change that can be accepted as it stands. It
// leaves out what is guessed, held back or doubted, and the second of two that clash.
func AcceptAll() Action { return acceptWaiting(func(*Item) bool { return true }) }

// KeepAll keeps every undecided change that is in the text already, and accepts nothing new.
func KeepAll() Action { return acceptWaiting((*Item).IsChange) }

func acceptWaiting(wanted func(*Item) bool) Action {
	return personal(func(s *Step) error {
		if acceptEach(s, wanted) == 0 {
			return errors.New("no change is waiting to be accepted")
		}
		return nil
	})
}

func acceptEach(s *Step, wanted func(*Item) bool) (count int) {
	r := s.review
	taken := decidedClaims(r)
	for _, item := range s.items() {
		if !wanted(item) || !readyInBulk(r, item) {
			continue
		}
		edits := r.Plan(item)
		if (len(edits) > 0 || item.IsChange()) && taken.take(item, edits) {
			record(s, item, acceptance(r, item))
			count++
		}
	}
	return count
}

func readyInBulk(r *Review, item *Item) bool {
	switch {
	// Putting locked text back would undo a change that is being kept.
	case item.IsHardCall(), item.IsBrokenLock(), r.Hold(item) != "":
		return false
	case item.HasOffer():
		return item.Offer.Doubt == ""
	}
	return item.Disposition == Undecided && !item.Fix.Guessed && item.Basis != Unread
}

// Decline turns down the fix that an agent offers, which leaves its finding
// open. If there is none, it rejects the finding.
func Decline(id, reason string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		tookOffer := item.Accepts() && item.Author == track.Agent
		if !item.HasOffer() && !tookOffer || item.IsAgentEdit() {
			return RejectFinding(id, reason)(s)
		}
		if tookOffer {
			record(s, item, Event{})
		}
		s.emit(Event{Kind: Offered, Finding: id})
		return nil
	})
}

// RejectFinding rejects a finding itself. To override a deterministic check
// takes a reason, and leaves it contested.
func RejectFinding(id, reason string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		switch {
		case item.IsDeterministic():
			return override(s, item, reason, "a reason to override the check")
		case item.IsHardCall() && blank(reason):
			return Needs{"a reason to leave the reviewer's question unanswered"}
		}
		return dispose(s, item, Event{Disposition: Rejected, Note: reason})
	})
}

// SameRule lists the open checks of a check's rule, which can be overridden together.
func (f *Findings) SameRule(check *Item) []*Item {
	return f.Where(func(i *Item) bool {
		return check.IsDeterministic() && check.Rule != "" && i.Rule == check.Rule && i.IsDeterministic() && i.Open() && !i.Accepts()
	})
}

func override(s *Step, item *Item, reason, lacking string) error {
	tiers := s.review.Policy.OverrideTiers
	if len(tiers) > 0 && !slices.Contains(tiers, s.actor.Tier) {
		return fmt.Errorf("only the tier %s may take this risk; yours is set by tier in the config file", strings.Join(tiers, " or "))
	}
	if err := need(reason, lacking); err != nil {
		return err
	}
	return dispose(s, item, Event{Disposition: Contested, Note: reason})
}

// RequestChange turns a finding down as it stands, and asks for something else.
func RequestChange(id, note string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		if err := need(note, "a note that says what to change"); err != nil {
			return err
		}
		return dispose(s, item, Event{Disposition: ChangeRequested, Note: note})
	})
}

// MarkFixed closes a finding on the person's word that the text now deals with it.
func MarkFixed(id, note string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		found := item.Basis == Read
		switch {
		case item.Accepts():
			return dispose(s, item, item.asWorded(Accepted))
		case item.IsOpenQuestion(), item.IsHardCall() && !item.ProbablyFixed():
			return errors.New("a question is settled by answering it")
		case found && item.IsOwnCheck():
			return errors.New("the check still finds this; fix the text, or reject it with a reason")
		case found && item.Source == finding.FromDraft:
			return errors.New("this mark is still in the text; accept it or reject it")
		case item.Authority == finding.ToolVerification && item.Drift == Unchanged:
			return errors.New("the text that this check looked at has not changed; fix it, or reject it with a reason")
		}
		return dispose(s, item, Event{Disposition: Fixed, Note: note})
	})
}

// Reinstate makes a decided finding undecided again.
func Reinstate(id string) Action {
	return onItem(id, func(s *Step, item *Item) error {
		if item.Disposition == Undecided {
			return errors.New("that finding is not decided")
		}
		return dispose(s, item, Event{})
	})
}

// dispose records a decision, unless its edits clash with others that are decided.
func dispose(s *Step, item *Item, e Event) error {
	r, after := s.review, *item
	choose(&after, &e)
	if rival, place := decidedRival(r, item, due(r, &after)); rival != nil {
		return fmt.Errorf("this clashes with a decided change at %s; take that one back first", r.Where(place))
	}
	record(s, item, e)
	return nil
}

func record(s *Step, item *Item, e Event) {
	e.Kind, e.Finding = Disposed, item.ID
	s.emit(e)
	reopenUnfixed(s, item.answers)
}
