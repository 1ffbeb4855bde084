package review

import "errors"

// Undo takes back the last step. Like all else it adds to the record.
func Undo() Action {
	return personal(func(d *Desk) error {
		done, _ := stacks(d.events)
		return d.turnBack(Undone, done, "there is nothing to undo; History has the earlier versions")
	})
}

// Redo makes the last undone step again.
func Redo() Action {
	return personal(func(d *Desk) error {
		_, undone := stacks(d.events)
		return d.turnBack(Redone, undone, "there is nothing to redo")
	})
}

func (d *Desk) turnBack(kind Kind, steps []int, refusal string) error {
	if len(steps) == 0 {
		return errors.New(refusal)
	}
	d.emit(Event{Kind: kind, Target: steps[len(steps)-1]})
	return d.refold()
}

// LastFinding is the finding that the last step decided, undid or redid, if any.
func (d *Desk) LastFinding() string {
	last := d.events[len(d.events)-1]
	for _, e := range d.events {
		if (e.Step == last.Step || e.Step == last.Target) && e.Kind == Disposed {
			return e.Finding
		}
	}
	return ""
}

// stacks lists the steps that can be undone and redone, the next one last.
// What reached beyond the review cannot be taken back, nor can anything before
// it. An agent's turn stays in the record, and does not stand in the way.
func stacks(events []*Event) (done, undone []int) {
	sealed := 0
	for _, e := range events {
		switch {
		case e.Kind == Undone && len(done) > 0:
			done, undone = done[:len(done)-1], append(undone, e.Target)
		case e.Kind == Redone && len(undone) > 0:
			done, undone = append(done, e.Target), undone[:len(undone)-1]
		case e.Kind == AgentTurn || e.Step == sealed:
		case e.seals():
			done, undone, sealed = nil, nil, e.Step
		case len(done) == 0 || done[len(done)-1] != e.Step:
			if e.Actor.Role == BySystem { // the inputs read differently than they did
				done, undone, sealed = nil, nil, e.Step
			} else {
				done, undone = append(done, e.Step), nil
			}
		}
	}
	return done, undone
}

func (e *Event) seals() bool {
	switch e.Kind {
	case Opened, Reopened, InputsChanged, Outside, Written, Distrusted, Decided:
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
