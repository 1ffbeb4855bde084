package review

import (
	"cmp"
	"math"
	"slices"

	"redline/core/finding"
	"redline/core/text"
	"redline/core/track"
)

// State is what a list of events folds to. It holds no text, only hashes and
// spans; the spans refer to Version.
type State struct {
	ID      string // of this round
	Round   int
	Inputs  Inputs
	Version string // the working text: all that has landed, but no merely accepted edit
	Saved   string // the text on disk

	Versions        []Version // of every round, oldest first
	RoundStart      int       // how many of the versions came before this round
	Authors         []track.Region
	Locks           []Lock
	Untrusted       []text.Span
	UntrustedInputs []string
	Clearances      []*Event // of this round
	Turns           []*Event // of this round
	Decided         *Event   // nil while the round is open

	items    []*Item
	byID     map[string]*Item
	children map[string][]*Item
	unsorted bool
}

// Version is an immutable text, and the event that made it.
type Version struct {
	Hash, Parent string
	Made         *Event
}

// Fold replays events, leaving out the steps that were undone.
func Fold(events []*Event) *State {
	return Replay(events, func(*State, *Event) {})
}

// Replay is Fold that shows each event with the state just before it.
func Replay(events []*Event, before func(*State, *Event)) *State {
	s := &State{byID: map[string]*Item{}}
	undone := undoneSteps(events)
	for _, e := range events {
		if !undone[e.Step] {
			before(s, e)
			s.apply(e)
		}
	}
	return s
}

// Item finds a finding by its id, or gives nil.
func (s *State) Item(id string) *Item { return s.byID[id] }

// Items lists the findings in the draft's order, with those on the whole draft
// last and an agent's edits after the finding that they answer.
func (s *State) Items() []*Item {
	if s.unsorted {
		s.sort()
	}
	return s.items
}

// Children lists the edits that an agent proposed for a finding.
func (s *State) Children(id string) []*Item {
	s.Items()
	return s.children[id]
}

func (s *State) sort() {
	start := func(i *Item) int {
		if i.Place.IsZero() {
			return math.MaxInt
		}
		return i.Place.Start
	}
	rest := slices.Clone(s.items) // a caller may still be walking the old list
	slices.SortStableFunc(rest, func(a, b *Item) int { return cmp.Compare(start(a), start(b)) })
	s.children = map[string][]*Item{}
	s.items, s.unsorted = make([]*Item, 0, len(rest)), false
	for _, item := range rest {
		if s.byID[item.Parent] != nil {
			s.children[item.Parent] = append(s.children[item.Parent], item)
		}
	}
	for _, item := range rest {
		if s.byID[item.Parent] == nil {
			s.items = append(append(s.items, item), s.children[item.ID]...)
		}
	}
}

func (s *State) apply(e *Event) {
	item := s.byID[e.Finding]
	if item == nil {
		item = &Item{} // only a forged journal names a finding that is not there
	}
	switch e.Kind {
	case Opened:
		s.open(e)
	case Reopened:
		s.ID, s.Decided = e.Review, nil
	case InputsChanged:
		s.Inputs = *e.Inputs
	case Found, Raised:
		s.add(e)
	case Disposed:
		item.dispose(e)
	case Replied:
		item.Replies = append(item.Replies, e.Note)
	case Widened:
		item.Held = ""
	case Landed, Edited, Outside:
		s.advance(e)
	case Written:
		s.Saved = e.Saved
	case Locked:
		s.Locks = append(s.Locks, e.Locks...)
	case Released:
		s.Locks = slices.DeleteFunc(s.Locks, func(l Lock) bool { return l.Overlaps(e.Span) })
	case Distrusted, Cleared:
		s.setTrust(e)
	case AgentTurn:
		s.Turns = append(s.Turns, e)
	case Decided:
		s.Decided = e
	}
}

// open starts a round. One that names no version follows a sending back, and
// keeps what that round left unresolved.
func (s *State) open(e *Event) {
	s.ID, s.Inputs, s.Decided, s.Turns, s.Clearances = e.Review, *e.Inputs, nil, nil, nil
	s.Round++
	s.Authors, s.RoundStart = nil, len(s.Versions)
	s.remove(func(i *Item) bool {
		return e.Version != "" || i.Resolved() && !i.Derived || i.IsChange() || i.IsAgentEdit()
	})
	for _, item := range s.items {
		item.Earlier, item.Revisit = item.Source != finding.FromDraft && (item.Landed || !item.IsOpenQuestion()), false
	}
	if e.Version != "" {
		s.Round, s.Locks, s.Untrusted = 1, nil, nil
		s.Versions = append(s.Versions, Version{Hash: e.Version, Parent: s.Version, Made: e})
		s.Version, s.Saved = e.Version, e.Version
	}
}

func (s *State) add(e *Event) {
	if len(e.Gone) > 0 {
		for _, id := range e.Gone {
			delete(s.byID, id)
		}
		s.remove(func(i *Item) bool { return s.byID[i.ID] == nil })
	}
	for _, f := range e.Findings {
		item := s.byID[f.ID]
		if item == nil {
			item = &Item{Directive: e.Directive, Held: e.Held[f.ID]}
			s.byID[f.ID], s.items = item, append(s.items, item)
		}
		f.Untrusted = f.Untrusted || item.Untrusted || s.taints(f)
		item.Finding, item.Derived = f, e.Kind == Found
	}
	s.unsorted = true
}

func (s *State) remove(unwanted func(*Item) bool) {
	var kept []*Item
	for _, item := range s.items {
		if unwanted(item) {
			delete(s.byID, item.ID)
		} else {
			kept = append(kept, item)
		}
	}
	s.items, s.unsorted = kept, true
}

// InputNames lists the draft and its verdicts, by the names that can be marked untrusted.
func (s *State) InputNames() []string {
	names := []string{s.Inputs.Draft}
	for _, verdict := range s.Inputs.Verdicts {
		names = append(names, verdict.Name)
	}
	return names
}

// IsUntrusted reports whether any of the text in a span is marked untrusted.
func (s *State) IsUntrusted(span text.Span) bool {
	return slices.Contains(s.UntrustedInputs, s.Inputs.Draft) || slices.ContainsFunc(s.Untrusted, span.Overlaps)
}

// taints reports whether a finding inherits the mark: from its input, or, if
// it was made in answer to untrusted text, from that.
func (s *State) taints(f finding.Finding) bool {
	if f.Source == finding.FromVerdict {
		return slices.Contains(s.UntrustedInputs, f.Origin)
	}
	parent := s.byID[f.Parent]
	return f.Source != finding.FromDraft && s.IsUntrusted(f.Place) || parent != nil && parent.Untrusted
}

func (s *State) setTrust(e *Event) {
	tainted := make([]bool, len(s.items))
	for n, item := range s.items {
		tainted[n] = s.taints(item.Finding)
	}
	switch {
	case e.Kind == Cleared:
		s.Clearances = append(s.Clearances, e)
		s.Untrusted = subtract(s.Untrusted, e.Span)
		s.UntrustedInputs = slices.DeleteFunc(s.UntrustedInputs, func(name string) bool { return name == e.Input })
	case e.Input != "":
		s.UntrustedInputs = append(s.UntrustedInputs, e.Input)
	default:
		s.Untrusted = append(s.Untrusted, e.Span)
	}
	for n, item := range s.items {
		if now := s.taints(item.Finding); now != tainted[n] || item.ID == e.Finding {
			item.Untrusted = now
		}
	}
}

// subtract cuts one span out of others.
func subtract(spans []text.Span, cut text.Span) []text.Span {
	var rest []text.Span
	for _, span := range spans {
		for _, part := range []text.Span{{Start: span.Start, End: min(span.End, cut.Start)}, {Start: max(span.Start, cut.End), End: span.End}} {
			if part.Len() > 0 {
				rest = append(rest, part)
			}
		}
	}
	return rest
}
