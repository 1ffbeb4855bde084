package review

import (
	"cmp"
	"reflect"
	"slices"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Contrast follows events that were taken over from another copy. It brings back
// each finding on which they have overruled someone, or which they have removed
// with no person's word, and keeps what was marked untrusted before them.
func Contrast(before *Review) Action {
	return whileOpen(func(s *Step) error {
		m, lastWords := newMerger(s, before), personsWords(s.review.events, InCommon(before.events, s.review.events))
		var lost []*Item
		for _, ours := range before.Findings.All() {
			now := s.review.Findings.Get(ours.ID)
			switch {
			case isLost(ours, now, lastWords[ours.ID]):
				lost = append(lost, ours)
			case now != nil && now.Landing == NotLanded && disagree(before, ours, s.review, now):
				dispute(s, now.ID, ours, now)
			}
		}
		for _, item := range lost {
			m.restore(item)
		}
		m.keepMarks()
		return nil
	})
}

// personsWords gives the last decision or amendment that a person made on each finding, from the nth event on.
func personsWords(events []*Event, from int) map[string]*Event {
	words, undone := map[string]*Event{}, undoneSteps(events)
	for _, e := range events[from:] {
		if e.Actor.Role == ByPerson && (e.Kind == Disposed || e.Kind == Amended) && !undone[e.Step] {
			words[e.Finding] = e
		}
	}
	return words
}

// isLost reports whether a finding that we had open is gone or altered, and no person has answered for that.
// What the text itself gives rise to comes and goes with the text.
func isLost(ours, now *Item, lastWord *Event) bool {
	switch {
	case !ours.Open(), standsInDraft(&ours.Finding), ours.IsChange(), ours.IsAgentEdit():
		return false
	case now != nil:
		return lastWord == nil && now.Basis != Read && (isStricter(ours.Severity, now.Severity) || gistOf(&ours.Finding) != gistOf(&now.Finding))
	case lastWord == nil:
		return true
	}
	theirs := Choice{Disposition: lastWord.Disposition}
	return theirs.Open() || ours.isPersonsWord() && theirs.drops()
}

// restore raises a lost finding again, unless a verdict has done so.
func (m *merger) restore(item *Item) {
	for _, id := range m.byGist[gistOf(&item.Finding)] {
		if alike := m.review.Findings.Get(id); alike.Basis == Read && !isStricter(item.Severity, alike.Severity) {
			m.takeNotes(id, item)
			return
		}
	}
	f := m.restate(item)
	m.note(Event{Kind: Raised, Findings: []finding.Finding{f}, Directive: item.Directive})
	m.takeNotes(f.ID, item)
	if words := cmp.Or(item.Note, item.Wording); words != "" {
		relayNote(m.Step, f.ID, &Event{At: item.Decided.At, Actor: item.Decided.Actor, Note: words})
	}
}

// drops reports whether the choice closes a finding with nothing done about it.
func (c Choice) drops() bool { return c.Declined() || c.Disposition == SetAside }

func (i *Item) isPersonsWord() bool {
	return i.Disposition != Undecided && i.Decided != nil && i.Decided.Actor.Role == ByPerson
}

// disagree reports whether two people have decided a finding in ways that cannot both hold.
func disagree(ourReview *Review, ours *Item, theirReview *Review, theirs *Item) bool {
	if !ours.isPersonsWord() || !theirs.isPersonsWord() || deedOf(ours.Decided) == deedOf(theirs.Decided) {
		return false
	}
	switch {
	case ours.Decided.Actor == theirs.Decided.Actor && theirs.Decided.Shared && ours.Decided.Shared:
		return false // one colleague has changed their mind
	case ours.drops() != theirs.drops():
		return true
	case ours.Disposition == ChangeRequested:
		return theirs.Accepts() && theirs.Author == ""
	case !ours.Accepts() || !theirs.Accepts():
		return ours.Disposition == Answered && theirs.Disposition == Answered && ours.Note != theirs.Note || ours.Accepts() && theirs.Disposition == ChangeRequested
	}
	bothPending := ours.Taken != nil && theirs.Taken != nil
	return ours.Wording != theirs.Wording || bothPending && !reflect.DeepEqual(newTexts(ourReview, ours), newTexts(theirReview, theirs))
}

func newTexts(r *Review, item *Item) (texts []string) {
	for _, q := range quotesOf(r, item.Taken) {
		texts = append(texts, q.New)
	}
	return texts
}

// dispute leaves a finding undecided, with what each side said under it.
func dispute(s *Step, id string, sides ...*Item) {
	for _, side := range sides {
		relayNote(s, id, &Event{At: side.Decided.At, Actor: side.Decided.Actor, Note: stance(side)})
	}
	if s.review.Findings.Get(id).Landing == NotLanded {
		s.note(Event{Kind: Disposed, Finding: id, Note: disputed})
	}
}

// disputed is the note of a finding that is undecided because two people decided it differently.
const disputed = "decided differently in two copies"

func stance(item *Item) string {
	said := "Decided: " + cmp.Or(item.Standing(), "upheld") + "."
	if words := cmp.Or(item.Note, item.Wording); words != "" {
		said += " " + words
	}
	return said
}

// keepMarks marks as untrusted all that is so in the other copy of the review.
func (m *merger) keepMarks() {
	for _, name := range m.theirs.UntrustedInputs {
		if slices.Contains(m.review.InputNames(), name) && !slices.Contains(m.review.UntrustedInputs, name) {
			m.note(Event{Kind: Distrusted, Input: name})
		}
	}
	for _, d := range m.theirs.Documents {
		ours := m.review.Document(d.Name)
		if ours == nil || len(d.Untrusted) == 0 {
			continue
		}
		for _, span := range d.Untrusted {
			span = m.through[d.Name].Span(span)
			if span.Len() > 0 && !slices.ContainsFunc(ours.Untrusted, func(marked text.Span) bool { return marked.Contains(span) }) {
				m.note(Event{Kind: Distrusted, File: d.Name, Span: span})
			}
		}
	}
}
