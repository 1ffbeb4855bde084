package review

import (
	"errors"
	"strconv"
	"time"

	"redline/core/finding"
)

// Action is something that someone does to a review. It emits events, or refuses with a reason.
type Action func(*Step) error

// Step is an action under way.
type Step struct {
	review  *Review
	actor   Actor
	at      time.Time
	number  int
	effects Effects
}

// Effects is what the caller must do to finish a step, in this order. If any
// of it fails, the caller goes back to the review that it had before.
type Effects struct {
	Texts []Source // to keep for the events that name them
	// Reread asks for the findings to be read from the working texts again, and
	// given to Reconcile along with NewVerdict.
	Reread, NewVerdict bool
	Writes             []FileWrite
	Then               Action // the rest of the step, under the same number
}

// FileWrite is a file to replace, provided that it still holds Old.
type FileWrite struct{ File, Old, New string }

// NextStep is the number for a new step.
func (r *Review) NextStep() int {
	if len(r.events) == 0 {
		return 1
	}
	return r.events[len(r.events)-1].Step + 1
}

// Step makes an action, as all or part of the step of this number.
func (r *Review) Step(number int, actor Actor, at time.Time, action Action) (*Review, Effects, error) {
	s := &Step{review: r.clone(), actor: actor, at: at, number: number}
	if err := action(s); err != nil {
		return r, Effects{}, err
	}
	if s.review.NextStep() > r.NextStep() {
		s.review.before = new(*r)
		s.review.before.before = nil
	}
	s.review.Findings.sort(s.review.Names())
	return s.review, s.effects, nil
}

// Sequence makes one step of several actions. Each sees the effects of the one before.
func Sequence(actions ...Action) Action {
	return func(s *Step) error {
		for n, action := range actions {
			if err := action(s); err != nil {
				return err
			}
			rest := actions[n+1:]
			if waits := s.effects.Reread || s.effects.Then != nil; waits && len(rest) > 0 {
				if then := s.effects.Then; then != nil {
					rest = append([]Action{then}, rest...)
				}
				s.effects.Then = Sequence(rest...)
				break
			}
		}
		return nil
	}
}

// Planned is the action that is chosen by looking at the review as it is by then.
func Planned(choose func(*Review) (Action, error)) Action {
	return func(s *Step) error {
		action, err := choose(s.review)
		if err != nil {
			return err
		}
		return action(s)
	}
}

// whileOpen is an action that a decided review refuses.
func whileOpen(action Action) Action {
	return func(s *Step) error {
		if s.review.Decided != nil {
			return errors.New("this review is decided already")
		}
		return action(s)
	}
}

// personal is an action that no agent, policy or part of redline may make.
func personal(action Action) Action {
	return whileOpen(func(s *Step) error {
		if s.actor.Role != ByPerson {
			return errors.New("only a person can do that")
		}
		return action(s)
	})
}

func (s *Step) emit(e Event) { s.emitAs(s.actor, e) }

// note records something that follows from an action, and is nobody's choice.
func (s *Step) note(e Event) { s.emitAs(Actor{Role: BySystem}, e) }

func (s *Step) emitAs(actor Actor, e Event) {
	e.At, e.Actor = s.at.UTC().Round(time.Millisecond), actor
	s.add(e)
}

// relay records something under the name and time of an event in another copy of the review.
func (s *Step) relay(theirs *Event, e Event) {
	e.At, e.Actor, e.Shared = theirs.At, theirs.Actor, true
	s.add(e)
}

func (s *Step) add(e Event) {
	r := s.review
	e.Step = s.number
	if e.Review == "" {
		e.Review = r.ID
	}
	r.events = extended(r.events, &e)
	apply(r, &e)
}

// items lists the findings in order, as they are at this point of the step.
func (s *Step) items() []*Item {
	s.review.Findings.sort(s.review.Names())
	return s.review.Findings.All()
}

// keep has the caller keep a text, and gives its hash.
func (s *Step) keep(source Source) string {
	s.effects.Texts = append(s.effects.Texts, source)
	return source.Hash
}

// load gives a document the texts that its last event named.
func (s *Step) load(d *Document, texts ...Source) error {
	s.review.plans = new(plans)
	return d.fill(texts)
}

// document finds a file that an action names.
func (s *Step) document(name string) (*Document, error) {
	if d := s.review.Document(name); d != nil {
		return d, nil
	}
	return nil, errors.New(name + " is not in this review")
}

// newID is an id for the nth finding of the next event.
func (s *Step) newID(n int) string {
	return finding.ID(s.review.ID, strconv.Itoa(len(s.review.events)), strconv.Itoa(n))
}
