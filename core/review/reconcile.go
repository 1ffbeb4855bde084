package review

import (
	"reflect"
	"slices"

	"redline/core/doc/track"
	"redline/core/finding"
)

// reconcile reads the findings again, and records how they differ from those
// in the review. One that is both gone and found starts afresh, undecided.
func (d *Desk) reconcile(newVerdict bool) error {
	findings, err := d.Find(d.Doc)
	if err != nil {
		return err
	}
	// Our own checks are capped, and must never make a draft too large to review.
	if len(findings) > finding.Max && len(slices.DeleteFunc(slices.Clone(findings), finding.Finding.IsOwnCheck)) > finding.Max {
		return finding.ErrTooMany
	}
	r := rereading{desk: d, newVerdict: newVerdict, found: Event{Kind: Found}}
	present := make(map[*Item]bool, len(findings))
	for _, f := range d.identify(findings) {
		item := d.Item(f.ID)
		present[item] = true
		r.meet(item, f)
	}
	for _, item := range d.Items() {
		if !present[item] {
			r.miss(item)
		}
	}
	if e := r.found; len(e.Findings)+len(e.Gone)+len(e.Dropped)+len(e.Superseded) > 0 {
		d.note(e)
	}
	d.recheckDecisions()
	return d.raise(Event{}, r.orphans...)
}

// rereading collects what one reading of the findings changes.
type rereading struct {
	desk       *Desk
	newVerdict bool
	found      Event
	orphans    []finding.Finding // answers whose questions are gone
}

// meet takes in a finding that was read; item is nil if it is new to the review.
func (r *rereading) meet(item *Item, f finding.Finding) {
	switch {
	case item == nil:
		r.add(f)
	case !item.Derived:
	case r.outdates(item, f):
		r.found.Gone = append(r.found.Gone, f.ID)
		r.add(f)
	case item.Landed:
	case r.desk.inText(f) && item.Wording == "" && item.Disposition != ChangeRequested:
		r.found.Gone = append(r.found.Gone, f.ID)
	default:
		if f = r.restate(item, f); item.differsFrom(f) {
			r.found.Findings = append(r.found.Findings, f)
		}
	}
}

// restate is a finding as it was read, with what must not change under the person.
func (r *rereading) restate(item *Item, f finding.Finding) finding.Finding {
	if item.keepsAnswer(f) {
		kept := item.Finding
		kept.Place, kept.Untrusted = f.Place, false
		return kept
	}
	// An answer that has landed may use the words that a suggestion cites, and must not draw it there.
	if f.Kind == finding.Suggestion && f.Proposal != "" && item.Proposal != "" && !item.Revisit && !r.newVerdict {
		f.Place = item.Place
	}
	return f
}

func (r *rereading) add(f finding.Finding) {
	if !r.desk.inText(f) {
		r.found.Findings = append(r.found.Findings, f)
	}
}

// miss deals with an item that was not read this time.
func (r *rereading) miss(item *Item) {
	if item.Derived && r.desk.lapses(item) {
		r.found.Gone = append(r.found.Gone, item.ID)
		if item.IsOpenQuestion() && item.Wording != "" && !item.Landed {
			r.orphans = append(r.orphans, item.unplacedAnswer())
		}
		return
	}
	if item.Derived && !item.Landed && !item.Dropped {
		r.found.Dropped = append(r.found.Dropped, item.ID)
	}
	if item.Derived && item.IsOwnCheck() && !item.Landed && !item.Declined() && item.Disposition != Fixed {
		r.desk.note(Event{Kind: Disposed, Finding: item.ID, Disposition: Fixed})
	}
	// It takes both a revision and a reviewer's look at it to lift a blocker
	// unasked, and only the person can lift their own request.
	revised := item.Earlier && item.Revisit && !item.decidedNow
	reviewed := r.newVerdict && len(r.desk.Inputs.Verdicts) > 0
	if revised && reviewed && item.Blocks() && item.Disposition != ChangeRequested {
		r.found.Superseded = append(r.found.Superseded, item.ID)
	}
}

// outdates reports whether the decision on an item no longer speaks for the
// finding as it now reads.
func (r *rereading) outdates(item *Item, f finding.Finding) bool {
	raisedAgain := r.newVerdict && item.Earlier && !item.decidedNow
	switch {
	case item.Landed:
		return standsInDraft(&f) || (raisedAgain || item.overwritten) && r.desk.stillProposes(item, f)
	case item.Disposition == ChangeRequested:
		return false
	case item.Disposition == Fixed && standsInDraft(&f):
		return !item.fixedByAgent() || !item.decidedNow // checkFix sees to the others
	case item.Declined():
		escalated := f.Severity == finding.Blocking && item.Severity != finding.Blocking
		return escalated || isDraftQuestion(&f) && f.Proposal != "" && !item.proposes(f)
	case raisedAgain:
		return true
	case item.Fork != nil:
		return !slices.Equal(f.Fix, item.Fix)
	}
	return item.Disposition == Accepted && item.Wording == "" && !item.keepsAnswer(f) && !item.proposes(f)
}

// lapses reports whether a finding that the inputs no longer yield leaves the
// review. What was fixed stays to show it, and giving another verdict drops
// neither a decision nor a blocker.
func (d *Desk) lapses(item *Item) bool {
	switch {
	case d.Code:
		return true
	case item.Dropped, item.Disposition == ChangeRequested, item.IsOwnCheck():
		return false
	case item.Landed, item.Disposition == Fixed:
		return item.Earlier && !item.decidedNow
	case standsInDraft(&item.Finding), d.inText(item.proposed()):
		return true
	case item.Earlier:
		return item.Resolved() && !item.decidedNow
	}
	return item.Disposition == Open && !item.Blocks()
}

// recheckDecisions takes back the decisions that the new text has made
// untenable: those whose edits have come to clash, and fixes that are gone.
func (d *Desk) recheckDecisions() {
	taken := newClaims()
	for _, item := range d.Items() {
		if !taken.take(d.due(item)...) {
			e := item.asWorded(Open)
			e.Kind, e.Finding = Disposed, item.ID
			d.note(e)
		}
	}
	for _, item := range d.Items() {
		d.checkFix(item)
	}
}

// inText reports whether a suggestion stands in the text already.
func (d *Desk) inText(f finding.Finding) bool {
	return f.Kind == finding.Suggestion && f.Proposal != "" && len(d.plan(f)) == 0
}

// stillProposes reports whether a finding that has landed has an edit to make again.
func (d *Desk) stillProposes(item *Item, f finding.Finding) bool {
	if item.Wording != "" && f.Proposal != "" {
		f.Proposal = item.Wording
	}
	return len(d.plan(f)) > 0
}

// proposes reports whether a finding asks for the very change that the item does.
func (i *Item) proposes(f finding.Finding) bool {
	return asRecorded(f.Proposal) == asRecorded(i.Proposal) && slices.Equal(f.Fix, i.Fix)
}

// keepsAnswer reports whether an accepted answer outlasts the verdict that gave it.
func (i *Item) keepsAnswer(f finding.Finding) bool {
	return i.Disposition == Accepted && i.IsOpenQuestion() && i.Proposal != "" && f.Proposal == ""
}

func (i *Item) differsFrom(f finding.Finding) bool {
	newMark := f.Untrusted && !i.marked
	f.Untrusted = i.Untrusted
	return newMark || i.Dropped || !reflect.DeepEqual(f, i.Finding)
}

// unplacedAnswer keeps the wording of an answer, to be given to another question.
func (i *Item) unplacedAnswer() finding.Finding {
	f := finding.Finding{
		Source: finding.FromVerdict, Kind: finding.Resolution, Severity: finding.Minor,
		Title: i.Title, Body: i.Wording, Proposal: i.Wording, Untrusted: i.Untrusted,
	}
	if i.Author == track.Person {
		f.Source = finding.FromPerson
	}
	return f
}
