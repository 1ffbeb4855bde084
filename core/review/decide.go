package review

import (
	"cmp"
	"fmt"
	"slices"

	"redline/core/finding"
)

// Outcome is how a round ends.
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
	OnReject       string  `json:"on_reject_action,omitempty"`
	Score          float64 `json:"score"`
	Threshold      float64 `json:"threshold"`
	// Confidence is what policy went by; nil means the verdict's own.
	Confidence *float64 `json:"confidence,omitempty"`
	// ConfidenceDelta is how much the resolved findings should raise it; nil if none has a confidence.
	ConfidenceDelta *float64 `json:"projected_confidence_delta,omitempty"`
	Caller          Caller   `json:"caller,omitzero"`
}

// Caller is the ids of the pipeline that asked for the review, passed through.
type Caller struct {
	TaskID string `json:"task_id"`
	RunID  string `json:"run_id"`
	GateID string `json:"gate_id"`
}

// Decide ends the round. Approving writes and finalizes the files, sending back
// writes what is accepted, and rejecting writes nothing.
func Decide(decision Decision) Action {
	conclude := func(s *Step) error {
		r, d := s.review, decision
		d.Score, d.Threshold, d.OnReject, d.ConfidenceDelta = r.Score(), r.Policy.Threshold, r.Policy.OnReject, confidenceDelta(r)
		s.emit(Event{Kind: Decided, Decision: &d})
		return nil
	}
	switch decision.Outcome {
	case Approve:
		return personal(Sequence(approve(decision.Reason), conclude))
	case SendBack:
		return whileOpen(Sequence(sendBack(decision), conclude))
	case Reject:
		return personal(Sequence(func(*Step) error { return need(decision.Reason, "a reason for rejecting the draft") }, conclude))
	}
	return func(*Step) error {
		return fmt.Errorf("%q is no decision; approve, send back or reject", decision.Outcome)
	}
}

func approve(reason string) Action {
	// A fix counts only once the checks have seen the text that it gives.
	checkAgain := func(s *Step) error {
		if err := s.review.Approvable(); err != nil {
			return fmt.Errorf("with the accepted changes made, %w", err)
		}
		for _, question := range s.review.Findings.OpenQuestions() {
			if err := override(s, question, reason, "a reason to approve with questions still open"); err != nil {
				return err
			}
		}
		return write(StampOf(s.actor, s.at))(s)
	}
	return Sequence(func(s *Step) error { return s.review.Approvable() }, land, checkAgain)
}

func sendBack(decision Decision) Action {
	return func(s *Step) error {
		r := s.review
		if err := r.Policy.CheckRoute(decision.Route); err != nil {
			return err
		}
		request := r.Findings.First(func(i *Item) bool { return i.Disposition == ChangeRequested })
		if request != nil && slices.Contains(r.Policy.CannotRevise, decision.Route) {
			return Obstacle{Finding: request.ID, Why: fmt.Sprintf("the route %s cannot revise, so it takes no change request; choose another route, or withdraw the request", decision.Route)}
		}
		if s.actor.Role == ByPerson {
			return write(nil)(s)
		}
		if why := whyNotSendBack(r, cmp.Or(decision.Confidence, r.Inputs.Confidence)); why != "" {
			return NeedsPerson(why)
		}
		return nil // and nothing is written, since no one has seen a diff
	}
}

// IsApproved reports whether the round has ended in an approval that was made here.
func (r *Review) IsApproved() bool { return r.Decided != nil && r.Decided.Decision.Outcome == Approve }

// confidenceDelta is the weighted share of the findings that were changed for or
// fixed, each counted by the confidence that its reviewer gave.
func confidenceDelta(r *Review) *float64 {
	var gained, total float64
	supplied := false
	for _, item := range r.Findings.Where((*Item).Weighs) {
		weight := r.Policy.Weights[item.Severity]
		total += weight
		supplied = supplied || item.Confidence != nil
		if item.Confidence != nil && !item.Open() && !item.Declined() {
			gained += weight * *item.Confidence
		}
	}
	if !supplied || total == 0 {
		return nil
	}
	return new(gained / total)
}

// ApprovesAsStated reports whether the verdicts themselves say that they approve.
func (in Inputs) ApprovesAsStated() bool { return in.Status == finding.Approved && in.Stated }
