package review

import (
	"reflect"
	"slices"

	"redline/core/doc/track"
	"redline/core/finding"
)

// Reading is what the verdicts and our own checks say of the working texts.
type Reading struct {
	Findings []finding.Finding
	Replies  []Reply
}

// Reply is a verdict's answer to a point of the last feedback.
type Reply struct{ Finding, Verdict, Text string }

// Reconcile records how a new reading differs from the findings in the review.
// It never closes or removes an open finding that someone raised: one that is no
// longer read stays, marked so. Only what the text itself gave rise to leaves with that text.
func Reconcile(reading Reading, newVerdict bool) Action {
	return func(s *Step) error {
		// Our own checks are capped, and must never make a draft too large to review.
		if len(reading.Findings) > finding.Max && len(without(reading.Findings, finding.Finding.IsOwnCheck)) > finding.Max {
			return finding.ErrTooMany
		}
		c := reconciler{Review: s.review, newVerdict: newVerdict, found: Event{Kind: Found}}
		read := identify(s, reading.Findings)
		s.review.plans.expect(len(read))
		if len(s.items()) == 0 {
			c.found.Findings = read[:0] // nearly all will be new, so the list is filtered in place
		}
		present := make(map[*Item]bool, len(s.items()))
		for _, f := range read {
			item := c.Findings.Get(f.ID)
			present[item] = c.meet(item, f)
		}
		for _, item := range s.items() {
			if !present[item] && item.Basis != RaisedHere {
				c.miss(item)
			}
		}
		if e := c.found; len(e.Findings)+len(e.Gone)+len(e.Dropped) > 0 {
			e.Quotes = quotesByID(s.review, e.Findings)
			s.note(e)
		}
		for _, f := range c.drafted {
			s.note(Event{Kind: Offered, Finding: f.ID, Offer: newOffer(s.review, f.Fix)})
		}
		addReplies(s, reading.Replies)
		recheckDecisions(s)
		return raise(s, Event{}, c.orphans...)
	}
}

// reconciler collects what one reading changes.
type reconciler struct {
	*Review
	newVerdict bool
	found      Event
	drafted    []finding.Finding // with the fixes that an agent added to the verdict
	orphans    []finding.Finding // answers whose questions are gone
}

// meet takes in a finding that was read, and reports whether it still asks for
// anything. item is nil if it is new to the review.
func (c *reconciler) meet(item *Item, f finding.Finding) bool {
	if f.Fix.By != "" && f.Source != finding.FromDraft {
		if item == nil || c.newVerdict && item.Open() && !item.Accepts() {
			c.drafted = append(c.drafted, f)
		}
		f.Fix = finding.Fix{}
		if f.Kind == finding.Suggestion {
			f.Fix.Proposal = f.Text()
		}
	}
	switch {
	case item != nil && item.Basis == RaisedHere:
	case inText(c.Review, f) && (item == nil || item.Landing == NotLanded && item.Wording == ""):
		c.drafted = without(c.drafted, func(d finding.Finding) bool { return d.ID == f.ID })
		if item != nil && item.Basis == Read && item.Open() {
			c.found.Changed = withEntry(c.found.Changed, item.ID, "")
		}
		return false
	case item == nil:
		c.found.Findings = append(c.found.Findings, f)
	case c.outdates(item, f):
		c.found.Gone, c.found.Findings = append(c.found.Gone, f.ID), append(c.found.Findings, f)
	case item.Landing != NotLanded:
	default:
		f = c.restate(item, f)
		if differs(item, f) {
			c.found.Findings = append(c.found.Findings, f)
		}
	}
	return true
}

func withEntry(m map[string]string, key, value string) map[string]string {
	if m == nil {
		m = map[string]string{}
	}
	m[key] = value
	return m
}

// restate is a finding as it was read, with what must not change under the person.
func (c *reconciler) restate(item *Item, f finding.Finding) finding.Finding {
	if keepsAnswer(item, f) {
		kept := item.Finding
		kept.Place, kept.Untrusted = f.Place, false
		return kept
	}
	if f.Severity == item.givenSeverity {
		f.Severity = item.Severity
	}
	// A place is carried through edits, which is surer than looking for it again.
	// An answer that has landed may use the words that a finding cites, and must not draw it there.
	looksAgain := item.Place.Len() == 0 && (item.Drift != Unchanged || c.newVerdict || f.Place.File != item.Place.File && len(c.Documents) > 1)
	bound := standsInDraft(&f) || standsInDraft(&item.Finding) || f.Fix.Edits != nil && item.Fix.Edits == nil
	if !bound && (!looksAgain || f.Place.Span.IsZero()) {
		f.Place, f.Also = item.Place, item.Also
	}
	return f
}

// miss deals with an item that was read before, and not this time.
func (c *reconciler) miss(item *Item) {
	switch {
	case c.lapses(item):
		c.found.Gone = append(c.found.Gone, item.ID)
		if item.IsOpenQuestion() && item.Wording != "" && item.Landing == NotLanded {
			c.orphans = append(c.orphans, unplacedAnswer(item))
		}
	case item.Basis == Read:
		c.found.Dropped = append(c.found.Dropped, item.ID)
	}
}

// lapses reports whether a finding that is no longer read leaves the review.
func (c *reconciler) lapses(item *Item) bool {
	switch {
	case item.Disposition == ChangeRequested, item.Disposition == Contested && item.Age != Carried:
		return false
	case item.Landing != NotLanded:
		return item.Age == Carried
	case item.Source == finding.FromDraft:
		return item.Taken == nil
	case item.IsOpenQuestion() && item.Wording != "":
		return true // the wording lives on as an answer without a question
	}
	return !item.Open() && !item.Accepts() && item.Age == Carried
}

// outdates reports whether the decision on an item no longer speaks for the
// finding as it now reads. The finding then starts afresh, undecided.
func (c *reconciler) outdates(item *Item, f finding.Finding) bool {
	raisedAgain := c.newVerdict && item.Age == Carried
	switch {
	case item.Landing != NotLanded && standsInDraft(&f):
		return true
	case item.Landing != NotLanded:
		byOthers := item.Author == track.Agent || item.Author == track.Person && item.Fix.Proposal == ""
		return raisedAgain && byOthers || (raisedAgain || item.Landing == Overwritten) && c.stillProposes(item, f)
	case item.Open() && item.Wording == "", item.Disposition == ChangeRequested:
		return false
	case item.Declined(), item.Disposition == SetAside:
		escalated := f.Severity == finding.Blocking && item.Severity != finding.Blocking && item.givenSeverity != finding.Blocking
		return escalated || isDraftQuestion(&f) && f.Fix.Proposal != "" && !proposes(item, f)
	case !item.Accepts() && !item.Open():
		return raisedAgain || item.Disposition == Fixed && standsInDraft(&f)
	case item.IsOpenQuestion() && gistOf(&f) != gistOf(&item.Finding):
		return true // the answer was accepted for another question
	case item.Taken != nil:
		return c.newVerdict && item.Fix.Edits != nil && !proposes(item, f)
	}
	return item.Accepts() && item.Wording == "" && item.Basis == Read && !keepsAnswer(item, f) && !proposes(item, f)
}

// stillProposes reports whether a finding that has landed has an edit to make again.
func (c *reconciler) stillProposes(item *Item, f finding.Finding) bool {
	if item.Author == track.Agent {
		return false
	}
	if item.Wording != "" && f.Fix.Proposal != "" {
		f.Fix.Proposal = item.Wording
	}
	return len(planFor(c.Review, &f)) > 0
}

// recheckDecisions takes back the decisions that the new text has made
// untenable: those whose edits have come to clash or have no place any more, and
// fixes whose old text is back.
func recheckDecisions(s *Step) {
	r, taken := s.review, claims{}
	for _, item := range s.items() {
		edits := due(r, item)
		hasNoPlace := item.Accepts() && item.Landing == NotLanded && len(edits) == 0 && !item.IsChange() && !inText(r, item.Finding) && item.Wording == ""
		if hasNoPlace || !taken.take(item, edits) || isUndone(r, item) {
			e := item.asWorded(Undecided)
			e.Kind, e.Finding = Disposed, item.ID
			s.note(e)
		}
		reopenUnfixed(s, item.answers)
	}
}

// isUndone reports whether the text that a landed fix replaced is there again.
func isUndone(r *Review, item *Item) bool {
	if item.Landing != Overwritten {
		return false
	}
	return locate(r, item.quotes) != nil || item.Offer != nil && locate(r, item.Offer.Quotes) != nil
}

// addReplies puts a verdict's answers to the last feedback under their findings, once each.
func addReplies(s *Step, replies []Reply) {
	for _, reply := range replies {
		item, words := s.review.Findings.Get(reply.Finding), asRecorded(reply.Text)
		if item != nil && !slices.ContainsFunc(item.Thread, func(e *Event) bool { return e.Note == words }) {
			s.note(Event{Kind: Replied, Finding: item.ID, Input: reply.Verdict, Note: words})
		}
	}
}

// inText reports whether a suggestion stands in the text already.
func inText(r *Review, f finding.Finding) bool {
	return f.Kind == finding.Suggestion && f.Fix.Proposal != "" && !f.Fix.Guessed && len(planFor(r, &f)) == 0
}

// proposes reports whether a finding asks for the very change that the item does.
func proposes(item *Item, f finding.Finding) bool {
	return asRecorded(f.Fix.Proposal) == asRecorded(item.Fix.Proposal) && reflect.DeepEqual(f.Fix.Edits, item.Fix.Edits)
}

// keepsAnswer reports whether an answer outlasts the verdict that gave it.
func keepsAnswer(item *Item, f finding.Finding) bool {
	return !item.Declined() && item.IsOpenQuestion() && item.Fix.Proposal != "" && f.Fix.Proposal == ""
}

func differs(item *Item, f finding.Finding) bool {
	newMark := f.Untrusted && item.mark == unmarked
	f.Untrusted = item.Untrusted
	return newMark || item.Basis == Unread || !reflect.DeepEqual(f, item.Finding)
}

// unplacedAnswer keeps the wording of an answer, to be given to another question.
func unplacedAnswer(item *Item) finding.Finding {
	f := finding.Finding{
		Source: finding.FromVerdict, Kind: finding.Resolution, Severity: finding.Minor,
		Title: item.Title, Body: item.Wording, Fix: finding.Fix{Proposal: item.Wording}, Untrusted: item.Untrusted,
	}
	if item.Author == track.Person {
		f.Source = finding.FromPerson
	}
	return f
}
