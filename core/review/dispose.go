package review

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
	"redline/core/text"
	"redline/core/track"
)

// Needs is the refusal of an action that lacks only some written words. The
// screen answers it by asking for them.
type Needs struct{ What string }

func (n Needs) Error() string { return "this needs " + n.What }

func blank(s string) bool { return strings.TrimSpace(s) == "" }

// onItem is an action on a finding whose decision can still be changed.
func onItem(id string, act func(*Desk, *Item) error) Action {
	return func(d *Desk) error {
		item := d.Item(id)
		switch {
		case item == nil:
			return errors.New("no finding is selected")
		case item.Landed:
			return errors.New("that is in the text already; undo it, or edit the text")
		}
		return act(d, item)
	}
}

// Accept takes a finding's change, or the edits that an agent proposed for it.
// If there is none, it means "I agree", and the finding stays unresolved. A
// question takes the answer.
func Accept(id, answer string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if offered := d.Offered(item); len(offered) > 0 {
			return d.each(offered, func(id string) Action { return Accept(id, "") })
		}
		switch {
		case item.Held != "":
			return item.Held.refusal()
		case item.IsUnplaced():
			return errors.New("this answer fits no one question; pick its question first")
		case item.Kind == finding.Question && len(d.Plan(item)) == 0:
			return Reword(id, answer)(d)
		case len(d.Plan(item)) == 0 && !item.IsChange():
			return d.dispose(item, Event{Disposition: Agreed})
		}
		return d.dispose(item, Event{Disposition: Accepted, Wording: item.Wording, Edits: item.Fork, Author: item.Author})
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

func (d *Desk) each(items []*Item, action func(id string) Action) error {
	for _, item := range items {
		if err := action(item.ID)(d); err != nil {
			return err
		}
	}
	return nil
}

// AcceptAll accepts every undecided change that can be accepted as it stands.
func AcceptAll() Action {
	return func(d *Desk) error {
		taken, count := d.decidedClaims(nil), 0
		for _, item := range d.Items() {
			edits := d.Plan(item)
			if item.Disposition == Open && item.Held == "" && (len(edits) > 0 || item.IsChange()) && taken.rival(edits...) == nil {
				taken.add(item.ID, edits...)
				d.record(item, Event{Disposition: Accepted, Wording: item.Wording, Edits: item.Fork, Author: item.Author})
				count++
			}
		}
		if count == 0 {
			return errors.New("no change is waiting to be accepted")
		}
		return nil
	}
}

// Decline rejects a finding, or the edits that an agent proposed for it. To
// override a deterministic check takes a reason, and leaves it contested.
func Decline(id, reason string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if offered := d.Offered(item); len(offered) > 0 {
			return d.each(offered, func(id string) Action { return Decline(id, "") })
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
	if blank(reason) {
		return Needs{lacking}
	}
	return d.dispose(item, Event{Disposition: Contested, Note: reason})
}

// Wording is the text that Reword starts from. It refuses if there is none.
func (d *Desk) Wording(item *Item) (string, error) {
	switch {
	case item.IsHardCall():
		return item.Note, nil
	case item.Wording != "":
		return item.Wording, nil
	case item.Fix != nil:
		lines := d.linesOf(item.Fix)
		after, err := text.Apply(d.Doc.Text[:lines.End], item.Fix)
		return text.WithLineEnd(after[min(lines.Start, len(after)):], "\n"), err
	case item.Proposal != "" && !item.IsUnplaced() || item.IsOpenQuestion():
		return item.Proposal, nil
	}
	return "", errors.New("this finding proposes no text to reword; edit the draft, or ask for a change")
}

// linesOf covers the whole lines that some edits touch.
func (d *Desk) linesOf(edits []text.Edit) text.Span {
	first, last := edits[0].Start, edits[len(edits)-1].End
	return text.Span{Start: text.LineAt(d.Doc.Text, first).Start, End: max(last, text.LineAt(d.Doc.Text, last).End)}
}

// Reword accepts a finding in the person's own words, or answers a question.
func Reword(id, wording string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		before, err := d.Wording(item)
		switch {
		case err != nil:
			return err
		case item.Held != "":
			return item.Held.refusal()
		case blank(wording) && item.Kind == finding.Question:
			return Needs{"your answer"}
		case blank(wording):
			return Needs{"some text; to leave the change out, reject it"}
		case item.IsHardCall():
			return d.dispose(item, Event{Disposition: Answered, Note: wording})
		case wording == before && len(d.Plan(item)) > 0:
			return Accept(id, "")(d)
		}
		fork := Event{Disposition: Accepted, Wording: wording, Author: track.Person}
		if item.Fix != nil {
			lines := d.linesOf(item.Fix)
			fork.Edits = d.narrow(text.Edit{Span: lines, New: text.WithLineEnd(wording, text.LineEnd(d.Doc.Text))})
			if fork.Edits == nil {
				return errors.New("that is the text as it stands; to keep it, reject the change")
			}
		}
		return d.dispose(item, fork)
	})
}

// narrow cuts an edit down to the words that it changes.
func (d *Desk) narrow(e text.Edit) []text.Edit {
	edits := text.Diff(e.Of(d.Doc.Text), e.New)
	for i := range edits {
		edits[i].Start += e.Start
		edits[i].End += e.Start
	}
	return edits
}

// Place gives an answer that fitted no one question to the question picked.
func Place(answerID, questionID string) Action {
	return onItem(answerID, func(d *Desk, answer *Item) error {
		return onItem(questionID, func(d *Desk, question *Item) error {
			if !answer.IsUnplaced() || !question.IsOpenQuestion() {
				return errors.New("only an answer without a question can be given to an open question")
			}
			if answer.Untrusted {
				d.emit(Event{Kind: Distrusted, Span: question.Place})
			}
			d.record(answer, Event{Disposition: Fixed})
			return d.dispose(question, Event{Disposition: Accepted, Wording: answer.Proposal, Author: answer.proposer()})
		})(d)
	})
}

// RequestChange turns a finding down as it stands, and asks for something else.
func RequestChange(id, note string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		if blank(note) {
			return Needs{"a note that says what to change"}
		}
		return d.dispose(item, Event{Disposition: ChangeRequested, Note: note})
	})
}

// MarkFixed resolves a finding on the person's word that the text now deals with it.
func MarkFixed(id string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		switch {
		case item.IsOpenQuestion() || item.IsHardCall():
			return errors.New("a question is settled by answering it")
		case item.Derived && item.Source == finding.FromDraft && !item.isOwnCheck():
			return errors.New("this mark is still in the text; accept it or reject it")
		case item.Derived && item.isOwnCheck():
			return errors.New("the check still finds this; fix the text, or reject it with a reason")
		case item.IsDeterministic() && item.Derived && !item.Revisit:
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
	if rival := d.decidedClaims(item).rival(d.due(&after)...); rival != nil {
		return fmt.Errorf("this clashes with a decided change at line %d; take that one back first", d.Doc.Lines.Number(rival.Start))
	}
	d.record(item, e)
	return nil
}

// record notes a decision. A finding is fixed for as long as one of an agent's
// edits for it is accepted.
func (d *Desk) record(item *Item, e Event) {
	e.Kind, e.Finding = Disposed, item.ID
	wasAccepted := item.Disposition == Accepted
	d.emit(e)
	parent := d.Item(item.Parent)
	if parent == nil || parent.Landed {
		return
	}
	answered := slices.ContainsFunc(d.Children(parent.ID), func(i *Item) bool { return i.Disposition == Accepted })
	switch {
	case answered && !parent.Resolved() && !parent.IsHardCall():
		d.emit(Event{Kind: Disposed, Finding: parent.ID, Disposition: Fixed, Author: track.Agent})
	case wasAccepted && !answered && parent.Disposition == Fixed && parent.Author == track.Agent:
		d.emit(Event{Kind: Disposed, Finding: parent.ID, Disposition: Open})
	}
}
