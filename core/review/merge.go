package review

import (
	"cmp"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
)

// Two copies of a review meet in one of two ways. If one only goes further than
// the other, its events are taken as they are, and Contrast follows. If both
// have moved on, Merge takes over what the other copy has come to.

// deed is what an event is known by in every copy of a review.
type deed struct {
	kind  Kind
	at    int64
	actor Actor
	what  string
}

type deedOn struct {
	deed
	finding string
}

func deedOf(e *Event) deed {
	return deed{e.Kind, e.At.UnixMilli(), e.Actor, string(e.Disposition) + asRecorded(e.Note+e.Wording)}
}

// InCommon counts the events with which two copies of a review both begin.
func InCommon(ours, theirs []*Event) int {
	n := 0
	for n < min(len(ours), len(theirs)) && theirs[n] != nil && ours[n].Step == theirs[n].Step && deedOf(ours[n]) == deedOf(theirs[n]) {
		n++
	}
	return n
}

// Merge takes in the findings, notes, fixes and decisions of another copy of the
// review, each under its author's name. The digest tells it from other copies.
func Merge(theirs *Review, name, digest string) Action {
	return whileOpen(func(s *Step) error {
		s.note(Event{Kind: Merged, Input: name, Note: digest})
		m := newMerger(s, theirs)
		m.decided = decidedClaims(s.review)
		for _, item := range theirs.Findings.All() {
			if id := m.counterpart(item); id != "" {
				m.takeNotes(id, item)
				m.takeOffer(id, item)
				m.takeDecision(id, item)
			}
		}
		m.keepMarks()
		return raise(s, Event{}, m.unwrittenEdits(name)...)
	})
}

// HasMerged reports whether the copy with this digest has been taken in.
func (r *Review) HasMerged(digest string) bool {
	return slices.ContainsFunc(r.events, func(e *Event) bool { return e.Kind == Merged && e.Note == digest })
}

type merger struct {
	*Step
	theirs  *Review
	through map[string]text.Carrier // from their working texts to ours
	known   map[deedOn]bool         // what we had heard of
	byGist  map[gist][]string
	seen    map[string]bool // the ids of all findings that we have ever had
	decided claims          // the edits of our decisions, and of theirs that are taken so far
}

func newMerger(s *Step, theirs *Review) *merger {
	m := &merger{Step: s, theirs: theirs, through: between(theirs, s.review), known: map[deedOn]bool{}, byGist: map[gist][]string{}, seen: map[string]bool{}}
	for _, e := range s.review.events {
		m.known[deedOn{deedOf(e), e.Finding}] = true
		for _, f := range e.Findings {
			m.seen[f.ID+f.Text()] = true
		}
	}
	for _, item := range s.items() {
		m.byGist[gistOf(&item.Finding)] = append(m.byGist[gistOf(&item.Finding)], item.ID)
	}
	return m
}

func between(from, to *Review) map[string]text.Carrier {
	through := map[string]text.Carrier{}
	for _, d := range from.Documents {
		if ours := to.Document(d.Name); ours != nil {
			through[d.Name] = text.Through(text.Diff(d.Text, ours.Text))
		}
	}
	return through
}

// counterpart gives our id for one of their findings, which it raises if it is new and still matters.
func (m *merger) counterpart(item *Item) string {
	alike := m.byGist[gistOf(&item.Finding)]
	switch {
	case slices.Contains(alike, item.ID):
		return item.ID
	case len(alike) > 0 && item.Basis != RaisedHere:
		m.byGist[gistOf(&item.Finding)] = alike[1:]
		return alike[0]
	case m.seen[item.ID+item.Text()], standsInDraft(&item.Finding), item.Landing != NotLanded, !item.Open() && !item.Accepts():
		return ""
	}
	f := m.restate(item)
	raised := Event{Kind: Raised, Findings: []finding.Finding{f}, Directive: item.Directive}
	m.relay(cmp.Or(item.Decided, &Event{At: m.at.UTC(), Actor: Actor{Role: BySystem}}), raised)
	return f.ID
}

// restate is one of their findings as it stands in our texts, under an id that is free.
func (m *merger) restate(item *Item) finding.Finding {
	f := item.Finding
	f.Place, f.Also, f.Fix.Edits, f.Fix.Revert = m.carry(f.Place), nil, m.locate(f.Fix.Edits), nil
	if m.review.Findings.Get(f.ID) != nil {
		f.ID = m.newID(0)
	}
	return f
}

func (m *merger) carry(place finding.Location) finding.Location {
	through, shared := m.through[place.File]
	if !shared {
		return finding.Location{}
	}
	return place.Through(through)
}

// locate restates their edits for our texts, or gives nil if those have changed under them.
func (m *merger) locate(fix finding.Edits) (ours finding.Edits) {
	for file, edits := range fix {
		through, shared := m.through[file]
		carried, fits := through.Edits(edits)
		if !shared || !fits {
			return nil
		}
		if ours == nil {
			ours = finding.Edits{}
		}
		ours[file] = carried
	}
	return ours
}

func (m *merger) takeNotes(id string, item *Item) {
	for _, note := range item.Thread {
		relayNote(m.Step, id, note)
	}
	if ours := m.review.Findings.Get(id); item.givenSeverity != "" && isStricter(item.Severity, ours.Severity) {
		m.note(regraded(ours, item.Severity))
	}
}

// relayNote adds someone's note to a finding, unless it has that already.
func relayNote(s *Step, id string, note *Event) {
	if !slices.ContainsFunc(s.review.Findings.Get(id).Thread, func(e *Event) bool { return e.Note == note.Note && e.Actor == note.Actor }) {
		s.relay(note, Event{Kind: Replied, Finding: id, Input: note.Input, Note: note.Note})
	}
}

func (m *merger) takeOffer(id string, item *Item) {
	ours := m.review.Findings.Get(id)
	if item.Offer != nil && ours.Offer == nil && ours.TurnedDown == nil && ours.Open() {
		o := item.Offer
		m.note(Event{Kind: Offered, Finding: id, Offer: &Offer{Agent: o.Agent, Note: o.Note, Partial: o.Partial, Quotes: o.Quotes}})
	}
}

func (m *merger) takeDecision(id string, item *Item) {
	ours, by := m.review.Findings.Get(id), item.Decided
	if !item.isPersonsWord() || m.known[deedOn{deedOf(by), id}] {
		return
	}
	switch {
	case disagree(m.review, ours, m.theirs, item):
		if ours.Landing == NotLanded {
			m.relay(by, Event{Kind: Disposed, Finding: id, Disposition: item.Disposition, Note: by.Note, Wording: by.Wording})
		}
		dispute(m.Step, id, ours, item)
		m.decided.release(ours, due(m.review, ours))
	case ours.Disposition != Undecided && ours.Disposition != Agreed:
	default:
		if e, fits := m.decision(ours, item); fits {
			e.Kind, e.Finding = Disposed, id
			m.relay(by, e)
			now := m.review.Findings.Get(id)
			m.decided.take(now, due(m.review, now))
		} else {
			relayNote(m.Step, id, &Event{At: by.At, Actor: by.Actor, Note: stance(item) + " That change does not fit this text."})
		}
	}
}

// decision restates theirs for our finding. A finding that they changed the text
// for is closed only if that change can be made here, or seems to be here already.
func (m *merger) decision(ours, item *Item) (e Event, fits bool) {
	e = Event{Disposition: item.Disposition, Note: item.Note, Wording: item.Wording, Author: item.Author, Fix: m.locate(item.Taken)}
	if item.Landing != NotLanded && item.Author == track.Agent && ours.Offer != nil {
		e.Fix = locate(m.review, ours.Offer.Quotes)
	}
	after := *ours
	choose(&after, &e)
	edits := due(m.review, &after)
	rival, _ := m.decided.rival(edits)
	switch {
	case item.Accepts() && item.Landing != NotLanded && ours.Drift == LinesChanged, item.Disposition == Fixed && ours.Drift != Unchanged:
		return Event{Disposition: Fixed}, true
	case item.Disposition == Fixed:
		return e, m.sameTexts()
	case item.Accepts() && !item.IsChange():
		ownEdits := item.Taken != nil || item.Author != "" && item.Fix.Proposal == "" && !item.IsOpenQuestion()
		return e, len(edits) > 0 && rival == nil && (e.Fix != nil || !ownEdits)
	}
	return e, rival == nil
}

func (m *merger) sameTexts() bool {
	return !slices.ContainsFunc(m.theirs.Documents, func(d *Document) bool { return named(m.review, d.Name).Version != d.Version })
}

// unwrittenEdits makes a finding of each edit that they have made and not written, and we lack.
func (m *merger) unwrittenEdits(name string) (findings []finding.Finding) {
	decided := decidedClaims(m.review)
	for _, d := range m.theirs.Documents {
		through := text.Through(text.Diff(d.SavedText(), named(m.review, d.Name).Text))
		for _, e := range text.Diff(d.SavedText(), d.Text) {
			edits, fits := through.Edits([]text.Edit{e})
			fix := finding.Edits{d.Name: edits}
			if rival, _ := decided.rival(fix); !fits || rival != nil || m.review.Document(d.Name) == nil {
				continue
			}
			findings = append(findings, finding.Finding{
				Source: finding.FromPerson, Kind: finding.Suggestion, Severity: finding.Minor, Title: "An edit that is in " + name + " and not in the file",
				Place: d.At(edits[0].Span), Fix: finding.Fix{Edits: fix},
			})
		}
	}
	return findings
}
