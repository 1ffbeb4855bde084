package review

import (
	"cmp"
	"math"
	"slices"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/finding"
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

	tainted  map[string]bool // fingerprints of untrusted lines that were removed or changed
	added    int             // how many findings there have been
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

// Fold replays events, leaving out the steps that were undone. An agent's turn
// was paid for, and so stays.
func Fold(events []*Event) *State {
	return Replay(events, func(*State, *Event) {})
}

// Replay is Fold that shows each event with the state just before it.
func Replay(events []*Event, before func(*State, *Event)) *State {
	s := &State{byID: map[string]*Item{}, tainted: map[string]bool{}}
	undone := undoneSteps(events)
	for _, e := range events {
		if !undone[e.Step] || e.Kind == AgentTurn {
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
	slices.SortFunc(rest, func(a, b *Item) int { return cmp.Or(cmp.Compare(start(a), start(b)), a.arrival-b.arrival) })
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
	switch e.Kind {
	case Opened:
		s.open(e)
	case Reopened:
		s.ID, s.Decided = e.Review, nil
	case InputsChanged:
		s.setInputs(*e.Inputs)
	case Found, Raised:
		s.add(e)
	case Disposed:
		s.named(e.Finding).dispose(e)
	case Replied:
		item := s.named(e.Finding)
		item.Replies = append(item.Replies, e.Note)
	case Widened:
		s.named(e.Finding).Held = ""
	case Landed, Edited, Outside:
		s.advance(e)
	case Written:
		s.Saved = e.Saved
	case Locked:
		s.Locks = append(s.Locks, e.Locks...)
		holdBack(s.items, e.Locks)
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

// named is the item that an event names, or one to no effect if there is none.
func (s *State) named(id string) *Item {
	if item := s.byID[id]; item != nil {
		return item
	}
	return &Item{}
}

// open starts a round. One that names no version follows a sending back, and
// keeps what that round left unresolved.
func (s *State) open(e *Event) {
	s.setInputs(*e.Inputs)
	s.ID, s.Decided, s.Turns, s.Clearances = e.Review, nil, nil, nil
	s.Round++
	s.Authors, s.RoundStart = nil, len(s.Versions)
	s.remove(func(i *Item) bool { return e.Version != "" || !i.outlastsRound() })
	for _, item := range s.items {
		item.Earlier = item.Source != finding.FromDraft && (item.Landed || !item.IsOpenQuestion())
		item.Revisit, item.decidedNow = false, false
	}
	if e.Version != "" {
		s.Round, s.Locks = 1, nil
		s.carryTrust(e, text.Through(e.Edits))
		s.Versions = append(s.Versions, Version{Hash: e.Version, Parent: s.Version, Made: e})
		s.Version, s.Saved = e.Version, e.Version
	}
}

func (s *State) add(e *Event) {
	gone := make(map[string]*Item, len(e.Gone))
	for _, id := range e.Gone {
		gone[id] = s.byID[id]
	}
	if len(gone) > 0 {
		s.remove(func(i *Item) bool { return gone[i.ID] != nil })
	}
	known := len(s.items)
	for _, f := range e.Findings {
		item := s.byID[f.ID]
		if item == nil {
			s.added++
			item = &Item{Directive: e.Directive, Held: e.Held[f.ID], arrival: s.added}
			if old := gone[f.ID]; old != nil {
				item.succeed(old)
			}
			s.byID[f.ID], s.items = item, append(s.items, item)
		}
		item.marked = item.marked || f.Untrusted
		f.Untrusted = item.Untrusted || item.bearsMark() || s.taints(f)
		item.Finding, item.Derived, item.Dropped, item.Superseded = f, e.Kind == Found, false, false
	}
	holdBack(s.items[known:], s.Locks)
	for _, id := range e.Dropped {
		s.named(id).Dropped = true
	}
	for _, id := range e.Superseded {
		s.named(id).Superseded = true
	}
	s.unsorted = true
}

func (s *State) remove(unwanted func(*Item) bool) {
	kept := make([]*Item, 0, len(s.items))
	for _, item := range s.items {
		if unwanted(item) {
			delete(s.byID, item.ID)
		} else {
			kept = append(kept, item)
		}
	}
	s.items, s.unsorted = kept, true
}
