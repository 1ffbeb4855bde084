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

// onItem is an action on a finding whose decision can still be changed.
func onItem(id string, act func(*Desk, *Item) error) Action {
	return personal(func(d *Desk) error {
		item := d.Item(id)
		switch {
		case item == nil:
			return errors.New("no finding is selected")
		case item.Landed:
			return errors.New("that is in the text already; edit it, or restore an earlier version from History")
		case item.isMoot() && item.Resolved():
			return errors.New("that has left the text, so there is nothing to decide")
		}
		return act(d, item)
	})
}

// Accept takes a finding's change, or the edits that an agent proposed for it.
// If there is none, it means "I agree", and the finding stays unresolved. A
// question takes the answer.
func Accept(id, answer string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if offered := d.Offered(item); len(offered) > 0 {
			return Each(offered, Accept)(d)
		}
		switch {
		case item.Held != "":
			return item.Held.refusal()
		case item.IsUnplaced():
			return errors.New("this answer fits no one question; pick its question first")
		case item.IsHardCall(), item.IsOpenQuestion() && len(d.Plan(item)) == 0:
			return Reword(id, answer)(d)
		case len(d.Plan(item)) == 0 && !item.IsChange():
			return d.dispose(item, Event{Disposition: Agreed})
		}
		return d.dispose(item, item.asWorded(Accepted))
	})
}

// Offered lists an agent's edits for a finding that can be accepted now.
func (d *Desk) Offered(item *Item) []*Item {
	var offered []*Item
	for _, child := range d.Children(item.ID) {
		if child.Disposition == Open && child.Held == "" {
			offered = append(offered, child)
		}
	}
	return offered
}

// Each makes one step of an action on several findings, none of which needs any words.
func Each(items []*Item, action func(id, words string) Action) Action {
	return func(d *Desk) error {
		for _, item := range items {
			if err := action(item.ID, "")(d); err != nil {
				return err
			}
		}
		return nil
	}
}

// AcceptAll accepts every undecided change that can be accepted as it stands.
func AcceptAll() Action { return acceptAll(func(*Item) bool { return true }) }

// KeepAll keeps every undecided change that is in the text already, and accepts nothing new.
func KeepAll() Action { return acceptAll((*Item).IsChange) }

func acceptAll(wanted func(*Item) bool) Action {
	return personal(func(d *Desk) error {
		taken := d.decidedClaims(nil)
		for _, item := range d.Items() {
			edits := d.Plan(item)
			// Putting locked text back would undo a change that this keeps.
			ready := item.Disposition == Open && item.Held == "" && !item.IsHardCall() && !item.IsBrokenLock()
			if ready && wanted(item) && (len(edits) > 0 || item.IsChange()) && taken.take(edits...) {
				d.record(item, item.asWorded(Accepted))
			}
		}
		if len(d.events) == d.before {
			return errors.New("no change is waiting to be accepted")
		}
		return nil
	})
}

// Decline rejects a finding, or the edits that an agent proposed for it. To
// override a deterministic check takes a reason, and leaves it contested.
func Decline(id, reason string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if offered := d.Offered(item); len(offered) > 0 {
			return Each(offered, Decline)(d)
		}
		switch {
		case item.IsDeterministic():
			return d.override(item, reason, "a reason to override the check")
		case item.IsHardCall() && blank(reason):
			return Needs{"a reason to leave the reviewer's question unanswered"}
		}
		return d.dispose(item, Event{Disposition: Rejected, Note: reason})
	})
}

func (d *Desk) override(item *Item, reason, lacking string) error {
	if tiers := d.Policy.Approval.OverrideTiers; len(tiers) > 0 && !slices.Contains(tiers, d.actor.Tier) {
		return fmt.Errorf("only the tier %s may take this risk; yours is set by tier in the config file", strings.Join(tiers, " or "))
	}
	if err := need(reason, lacking); err != nil {
		return err
	}
	return d.dispose(item, Event{Disposition: Contested, Note: reason})
}

// RequestChange turns a finding down as it stands, and asks for something else.
func RequestChange(id, note string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if err := need(note, "a note that says what to change"); err != nil {
			return err
		}
		return d.dispose(item, Event{Disposition: ChangeRequested, Note: note})
	})
}

// MarkFixed resolves a finding on the person's word that the text now deals with it.
func MarkFixed(id string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		switch found := item.Derived && !item.Dropped; {
		case item.IsOpenQuestion() || item.IsHardCall():
			return errors.New("a question is settled by answering it")
		case found && item.IsOwnCheck():
			return errors.New("the check still finds this; fix the text, or reject it with a reason")
		case found && item.Source == finding.FromDraft:
			return errors.New("this mark is still in the text; accept it or reject it")
		case item.Derived && item.Authority == finding.ToolVerification && !item.Revisit:
			return errors.New("the text that this check looked at has not changed; fix it, or reject it with a reason")
		}
		return d.dispose(item, Event{Disposition: Fixed})
	})
}

// Reinstate makes a decided finding undecided again.
func Reinstate(id string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if item.Disposition == Open {
			return errors.New("that finding is not decided")
		}
		return d.dispose(item, Event{Disposition: Open})
	})
}

// dispose records a decision, unless its edits clash with others that are decided.
func (d *Desk) dispose(item *Item, e Event) error {
	after := *item
	after.dispose(&e)
	if edits := d.due(&after); len(edits) > 0 {
		if rival := d.decidedClaims(item).rival(edits...); rival != nil {
			return fmt.Errorf("this clashes with a decided change at line %d; take that one back first", d.Doc.Lines.Number(rival.Start))
		}
	}
	d.record(item, e)
	return nil
}

// record notes a decision. Accepting an agent's edit fixes the finding that it
// answers, unless that is a question for the person.
func (d *Desk) record(item *Item, e Event) {
	e.Kind, e.Finding = Disposed, item.ID
	d.emit(e)
	switch parent := d.Item(item.Parent); {
	case parent == nil:
	case e.Disposition != Accepted:
		d.checkFix(parent)
	case !parent.Resolved() && !parent.IsHardCall():
		d.emit(Event{Kind: Disposed, Finding: parent.ID, Disposition: Fixed, Author: track.Agent})
	}
}

// checkFix puts a finding that an agent fixed back as it was, if no edit stands for that any more.
func (d *Desk) checkFix(item *Item) {
	stillFound := item.Derived && !item.Dropped && standsInDraft(&item.Finding)
	stands := func(edit *Item) bool {
		return edit.Disposition == Accepted && !edit.overwritten && (!edit.Landed || !stillFound)
	}
	if !item.fixedByAgent() || !item.decidedNow || slices.ContainsFunc(d.Children(item.ID), stands) {
		return
	}
	back := Event{Kind: Disposed, Finding: item.ID}
	if was := item.beforeFix; was != nil {
		back.Disposition, back.Note = was.Disposition, was.Note
	}
	d.note(back)
}
