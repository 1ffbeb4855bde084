package review

import (
	"cmp"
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

// weighs reports whether a finding counts towards the score. Notes and an
// agent's edits do not, nor what only informs, nor the draft's unanswered
// questions, which approval asks about by themselves. One from an earlier
// round does if nothing has moved: it is raised still, on the same text.
func (i *Item) weighs() bool {
	switch {
	case i.Earlier && (i.Revisit || i.Dropped), i.IsAgentEdit(), i.IsChange():
		return false
	case i.Kind == finding.Comment:
		return i.Source == finding.FromVerdict
	case i.Source == finding.FromDraft:
		return i.Kind != finding.Question && (i.Kind != finding.Check || i.IsError())
	}
	return true
}

// Score is the weighted share of the findings that are resolved; 1 if there are none.
func (d *Desk) Score() float64 {
	var resolved, total float64
	for _, item := range d.Items() {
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

// Blocks reports whether a finding forbids approval whatever the score.
func (i *Item) Blocks() bool {
	return !i.Resolved() && !i.Superseded &&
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
		obstacle := Obstacle{Why: fmt.Sprintf("decide or fix more findings, starting with this one (%.0f%% resolved, %.0f%% needed)", math.Floor(100*score), 100*d.Policy.Approval.Threshold)}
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
