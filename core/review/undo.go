package review

import (
	"errors"
	"slices"
)

// Undo takes back the last step. Like all else it adds to the record.
func Undo() Action {
	return personal(func(s *Step) error {
		done, _ := stacks(s.review.events)
		return turnBack(s, Undone, done, "there is nothing to undo; History has the earlier versions")
	})
}

// Redo makes the last undone step again.
func Redo() Action {
	return personal(func(s *Step) error {
		_, undone := stacks(s.review.events)
		return turnBack(s, Redone, undone, "there is nothing to redo")
	})
}

func turnBack(s *Step, kind Kind, steps []int, refusal string) error {
	if len(steps) == 0 {
		return errors.New(refusal)
	}
	s.emit(Event{Kind: kind, Target: steps[len(steps)-1]})
	before := s.review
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

// stacks lists the steps that can be undone and redone, the next one last.
// What reached beyond the review cannot be taken back, nor can anything before it.
func stacks(events []*Event) (done, undone []int) {
	for len(events) > 0 {
		first, n := events[0], 1
		for n < len(events) && events[n].Step == first.Step {
			n++
		}
		switch {
		case first.Shared:
			done, undone = nil, nil
		case first.Kind == Undone && len(done) > 0:
			done, undone = done[:len(done)-1], append(undone, first.Target)
		case first.Kind == Redone && len(undone) > 0:
			done, undone = append(done, first.Target), undone[:len(undone)-1]
		case first.arrives():
		case first.Actor.Role == BySystem, slices.ContainsFunc(events[:n], (*Event).seals):
			done, undone = nil, nil
		default:
			done, undone = append(done, first.Step), nil
		}
		events = events[n:]
	}
	return done, undone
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
