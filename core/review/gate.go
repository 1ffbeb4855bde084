package review

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"redline/core/config"
	"redline/core/finding"
)

// Policy is the declared settings that the rules go by.
type Policy struct {
	config.Shared
	config.Limits
}

// Revisor is the route that sending back takes unless another is named.
const Revisor = "revisor"

// weighs reports whether a finding counts towards the score. The person's own
// notes and an agent's edits do not, nor what only informs, nor the draft's
// unanswered questions, which approval asks about by themselves.
func (i *Item) weighs() bool {
	switch {
	case i.Earlier, i.Parent != "", i.Source == finding.FromPerson && i.Kind == finding.Comment:
		return false
	case i.Source == finding.FromDraft:
		return i.Kind != finding.Question && !i.IsChange() && (i.Kind != finding.Check || i.IsError())
	}
	return true
}

// Score is the weighted share of the findings that are resolved; 1 if there are none.
func (d *Desk) Score() float64 {
	var resolved, total float64
	for _, item := range d.items {
		if item.weighs() {
			total += d.Policy.Approval.Weights.Of(item.Severity)
			if item.Resolved() {
				resolved += d.Policy.Approval.Weights.Of(item.Severity)
			}
		}
	}
	if total == 0 {
		return 1
	}
	return resolved / total
}

// Blocks reports whether a finding forbids approval whatever the score. One
// from an earlier round does so only while its section is untouched.
func (i *Item) Blocks() bool {
	return !i.Resolved() && (!i.Earlier || !i.Revisit) &&
		(i.Severity == finding.Blocking || i.IsHardCall() || i.Disposition == ChangeRequested)
}

// Obstacle is the refusal to approve, with the first finding that stands in the way.
type Obstacle struct{ Finding, Why string }

func (o Obstacle) Error() string { return o.Why }

// Approvable says why the draft cannot be approved yet, or nil.
func (d *Desk) Approvable() error {
	if n := slices.IndexFunc(d.Items(), (*Item).Blocks); n >= 0 {
		item := d.items[n]
		why := "a blocking finding is open; fix it, mark it fixed, or reject it"
		if item.Disposition == ChangeRequested {
			why = "you asked for a change; send the draft back, or withdraw the request"
		} else if item.IsHardCall() {
			why = "the reviewer's question needs your written answer"
		}
		return Obstacle{Finding: item.ID, Why: why}
	}
	const rounding = 1e-9
	if score := d.Score(); score+rounding < d.Policy.Approval.Threshold {
		obstacle := Obstacle{Why: fmt.Sprintf("%.0f%% of the findings are resolved, and approval needs %.0f%%", math.Floor(100*score), 100*d.Policy.Approval.Threshold)}
		if n := slices.IndexFunc(d.items, func(i *Item) bool { return i.weighs() && !i.Resolved() }); n >= 0 {
			obstacle.Finding = d.items[n].ID
		}
		return obstacle
	}
	return nil
}

// OpenQuestions lists the draft's questions that would still be open after writing.
func (d *Desk) OpenQuestions() []*Item {
	var open []*Item
	for _, item := range d.Items() {
		if item.IsOpenQuestion() && item.Disposition != Accepted && item.Disposition != Fixed {
			open = append(open, item)
		}
	}
	return open
}

// Decide ends the round. Approving writes and finalizes the draft, sending back
// writes what is accepted, and rejecting writes nothing.
func Decide(decision Decision) Action {
	return func(d *Desk) error {
		var err error
		switch decision.Outcome {
		case Approve:
			err = d.approve(decision.Reason)
		case SendBack:
			err = d.sendBack(decision.Route)
		default:
			if blank(decision.Reason) {
				err = Needs{"a reason for rejecting the draft"}
			}
		}
		if err != nil {
			return err
		}
		decision.Score, decision.Threshold = d.Score(), d.Policy.Approval.Threshold
		d.emit(Event{Kind: Decided, Decision: &decision})
		return nil
	}
}

func (d *Desk) approve(reason string) error {
	if d.actor.Role != ByPerson {
		return errors.New("only a person can approve")
	}
	if err := d.Approvable(); err != nil {
		return err
	}
	// A fix counts only once the checks have seen the text that it gives.
	if err := d.land(); err != nil {
		return err
	}
	if err := d.Approvable(); err != nil {
		return fmt.Errorf("with the accepted changes made, %w", err)
	}
	for _, question := range d.OpenQuestions() {
		if err := d.override(question, reason, "a reason to approve with questions still open"); err != nil {
			return err
		}
	}
	return d.write(true)
}

// CheckRoute refuses a route that the settings do not name; "" is the revisor.
func (p Policy) CheckRoute(route string) error {
	routes := append([]string{Revisor}, p.Routes...)
	if route != "" && !slices.Contains(routes, route) {
		return fmt.Errorf("there is no route %q; choose from %s, or add it to routes in the config file", route, strings.Join(routes, ", "))
	}
	return nil
}

func (d *Desk) sendBack(route string) error {
	if err := d.Policy.CheckRoute(route); err != nil {
		return err
	}
	if d.actor.Role != ByPerson {
		return d.Routable() // and nothing is written that no person has seen as a diff
	}
	return d.write(false)
}

// Routable says why policy may not send the draft back without a person, or nil.
func (d *Desk) Routable() error {
	confidence, needed := d.Inputs.Confidence, d.Policy.Gate.SendBackConfidence
	switch {
	case !d.Policy.Gate.Skippable:
		return errors.New("this gate is not skippable")
	case needed == nil:
		return errors.New("no send_back_confidence is set for the gate")
	case d.Inputs.Status != finding.Revise && d.Inputs.Status != finding.Rejected:
		return fmt.Errorf("the verdict's status is %s, which asks for no revision", d.Inputs.Status)
	case confidence == nil:
		return errors.New("the verdict gives no confidence")
	case *confidence < *needed:
		return fmt.Errorf("the confidence, %g, is below %g", *confidence, *needed)
	case slices.ContainsFunc(d.items, func(i *Item) bool { return i.IsHardCall() && i.Blocks() }):
		return errors.New("the reviewer has a question for a person")
	case d.Unwritten():
		return errors.New("a person has accepted changes that are not written yet")
	}
	return nil
}
