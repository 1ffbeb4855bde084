package review

import (
	"errors"
	"iter"
	"slices"
)

// Undo takes back the last step. Like all else it adds to the record.
func Undo() Action {
	return personal(func(s *Step) error {
		return turnBack(s, Undone, stacksOf(s.review.events).done, "there is nothing to undo; History has the earlier versions")
	})
}

// Redo makes the last undone step again.
func Redo() Action {
	return personal(func(s *Step) error {
		return turnBack(s, Redone, stacksOf(s.review.events).undone, "there is nothing to redo")
	})
}

func turnBack(s *Step, kind Kind, targets []int, refusal string) error {
	if len(targets) == 0 {
		return errors.New(refusal)
	}
	target, last := targets[len(targets)-1], s.review.events[len(s.review.events)-1]
	s.emit(Event{Kind: kind, Target: target})
	before := s.review
	if reversesLast := last.Step == target || last.Target == target; reversesLast && before.before != nil {
		s.review = before.before.clone()
		s.review.events = before.events
		return nil
	}
	s.review = Fold(before.events, before.Policy)
	for _, d := range s.review.Documents {
		old := named(before, d.Name)
		if err := d.fill([]Source{old.working, old.saved}); err != nil {
			return err
		}
	}
	if len(s.review.Missing()) == 0 && slices.EqualFunc(before.Documents, s.review.Documents, sameText) {
		s.review.plans = before.plans
	}
	return nil
}

func sameText(a, b *Document) bool { return a.Name == b.Name && a.Version == b.Version }

// LastFinding is the finding that the last step raised, decided, undid or redid, if any.
func LastFinding(r *Review) string {
	last := r.events[len(r.events)-1]
	var id string
	for _, e := range r.events {
		switch {
		case e.Step != last.Step && e.Step != last.Target:
		case e.Kind == Raised && r.Findings.Get(e.Findings[0].ID) != nil:
			return e.Findings[0].ID
		case id == "" && r.Findings.Get(e.Finding) != nil:
			id = e.Finding
		}
	}
	return id
}

// stacks is the steps that can be undone and redone, the next one last.
type stacks struct{ done, undone []int }

// stacksOf follows some events. Nothing up to the last that came from another copy can be taken back.
func stacksOf(events []*Event) (s stacks) {
	for step := range steps(events) {
		if step[0].Shared {
			s = stacks{}
		} else {
			s.follow(step)
		}
	}
	return s
}

// follow takes in one step. What reached beyond the review cannot be taken back, nor can anything before it.
func (s *stacks) follow(step []*Event) {
	switch first := step[0]; {
	case first.Kind == Undone && len(s.done) > 0:
		s.done, s.undone = s.done[:len(s.done)-1], append(s.undone, first.Target)
	case first.Kind == Redone && len(s.undone) > 0:
		s.done, s.undone = append(s.done, first.Target), s.undone[:len(s.undone)-1]
	case first.arrives():
	case first.Actor.Role == BySystem, slices.ContainsFunc(step, (*Event).seals):
		*s = stacks{}
	default:
		s.done, s.undone = append(s.done, first.Step), nil
	}
}

// steps yields the events of each step together.
func steps(events []*Event) iter.Seq[[]*Event] {
	return func(yield func([]*Event) bool) {
		for len(events) > 0 {
			n := 1
			for n < len(events) && events[n].Step == events[0].Step {
				n++
			}
			if !yield(events[:n]) {
				return
			}
			events = events[n:]
		}
	}
}

// arrives reports whether an event comes from an agent while the person works.
// It was paid for, so it stays, and it does not stand in the way of an undo.
func (e *Event) arrives() bool {
	return e.Kind == AgentTurn || e.Actor.Role == ByAgent && (e.Kind == Offered || e.Kind == Doubted)
}

func (e *Event) seals() bool {
	switch e.Kind {
	case Opened, Reopened, InputsChanged, FileAdded, FileRenamed, FileRemoved, Outside, Written, Distrusted, Decided:
		return true
	}
	return false
}

func undoneSteps(events []*Event) map[int]bool {
	undone := map[int]bool{}
	for _, e := range events {
		if e.Kind == Undone || e.Kind == Redone {
			undone[e.Target] = e.Kind == Undone
		}
	}
	return undone
}
