package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
)

// Outcome is how a review ends.
type Outcome string

// The outcomes.
const (
	Approve  Outcome = "approve"
	SendBack Outcome = "send_for_revision"
	Reject   Outcome = "reject"
)

// Decision ends a round of review.
type Decision struct {
	Outcome        Outcome `json:"outcome"`
	Reason         string  `json:"reason,omitempty"`
	Route          string  `json:"route,omitempty"` // "" is the revisor
	RegenerateOnly bool    `json:"regenerate_only,omitempty"`
	Score          float64 `json:"score"`
	Threshold      float64 `json:"threshold"`
	// Confidence is what policy went by; nil means the verdict's own.
	Confidence *float64 `json:"confidence,omitempty"`
	Caller     Caller   `json:"caller,omitzero"`
}

// Caller is the ids of the pipeline that asked for the review, passed through.
type Caller struct {
	TaskID string `json:"task_id"`
	RunID  string `json:"run_id"`
	GateID string `json:"gate_id"`
}

// Revisor is the route that sending back takes unless another is named.
const Revisor = "revisor"

// Decide ends the round. Approving writes and finalizes the draft, sending back
// writes what is accepted, and rejecting writes nothing.
func Decide(decision Decision) Action {
	return func(d *Desk) error {
		var err error
		switch decision.Outcome {
		case Approve:
			err = personal(func(d *Desk) error { return d.approve(decision.Reason) })(d)
		case SendBack:
			err = d.sendBack(decision)
		case Reject:
			err = personal(func(*Desk) error { return need(decision.Reason, "a reason for rejecting the draft") })(d)
		default:
			err = fmt.Errorf("%q is no decision; approve, send back or reject", decision.Outcome)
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

func (d *Desk) sendBack(decision Decision) error {
	if err := d.Policy.CheckRoute(decision.Route); err != nil {
		return err
	}
	if d.actor.Role != ByPerson {
		if why := d.needsPerson(cmp.Or(decision.Confidence, d.Inputs.Confidence)); why != "" {
			return NeedsPerson(why)
		}
		return nil // and nothing is written, since no one has seen a diff
	}
	return d.write(false)
}

// NeedsPerson is the refusal to send a draft back unattended, and says why.
type NeedsPerson string

func (n NeedsPerson) Error() string { return "a person must decide: " + string(n) }

func (d *Desk) needsPerson(confidence *float64) string {
	switch needed := d.Policy.Gate.SendBackConfidence; {
	case !d.Policy.Gate.Skippable:
		return "this gate is not skippable"
	case needed == nil:
		return "the config file sets no send_back_confidence under [gate]"
	case d.Inputs.Status != finding.Revise && d.Inputs.Status != finding.Rejected:
		return fmt.Sprintf("the verdict's status is %s, which asks for no revision", d.Inputs.Status)
	case confidence == nil:
		return "neither the verdict nor --confidence gives a confidence"
	case !(*confidence >= *needed):
		return fmt.Sprintf("the confidence, %g, is below %g", *confidence, *needed)
	case slices.ContainsFunc(d.items, func(i *Item) bool { return i.IsHardCall() && i.Blocks() }):
		return "the reviewer has a question that needs a written answer"
	case d.Unwritten():
		return "accepted changes are waiting to be written"
	}
	return ""
}
