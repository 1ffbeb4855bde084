package review

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/finding"
)

// The rules here say what policy may do with no person looking.

// NeedsPerson is the refusal to act unattended, and says why.
type NeedsPerson string

func (n NeedsPerson) Error() string { return "a person must decide: " + string(n) }

const (
	notSkippable = "this gate is not skippable"
	stillWaiting = "accepted changes are waiting to be written"
)

func whyNotSendBack(r *Review, confidence *float64) string {
	needed := r.Policy.SendBackConfidence
	switch {
	case !r.Policy.Skippable:
		return notSkippable
	case needed == nil:
		return "the config file sets no send_back_confidence under [gate]"
	case r.Inputs.Status != finding.Revise && r.Inputs.Status != finding.Rejected:
		return fmt.Sprintf("the verdict's status is %s, which asks for no revision", r.Inputs.Status)
	case !r.Inputs.Stated:
		return "the verdict does not state its decision; that was only inferred"
	case confidence == nil:
		return "neither the verdict nor --confidence gives a confidence"
	case !(*confidence >= *needed):
		return fmt.Sprintf("the confidence, %g, is below %g", *confidence, *needed)
	case r.Findings.First(func(i *Item) bool { return i.IsHardCall() && i.Blocks() }) != nil:
		return "the reviewer has a question that needs a written answer"
	case r.Unwritten():
		return stillWaiting
	}
	return ""
}

// MayWriteUnattended says why policy may not write the files of this review, or nil.
func MayWriteUnattended(r *Review) error {
	attended, last := attendance(r)
	blocker := r.Findings.First((*Item).Blocks)
	switch {
	case !r.Policy.Skippable:
		return NeedsPerson(notSkippable)
	case last == Reject:
		return NeedsPerson("a person rejected this draft")
	case attended && blocker != nil:
		return NeedsPerson(fmt.Sprintf("a person left this draft with an open blocker (%s)", headline(blocker.Text())))
	case attended && r.Unwritten():
		return NeedsPerson(stillWaiting)
	}
	return nil
}

// attendance reports whether a person has acted since the review last started
// afresh, and how they last decided. Another copy of the review can hold policy
// back, whoever it says has acted, but can never let it go ahead.
func attendance(r *Review) (attended bool, last Outcome) {
	for _, e := range slices.Backward(r.events) {
		attended = attended || e.Actor.Role == ByPerson || e.Shared
		if e.Kind == Decided && e.Actor.Role == ByPerson && (!e.Shared || e.Decision.Outcome == Reject) {
			return true, e.Decision.Outcome
		}
		if e.Kind == Opened && e.Version != "" && !e.Shared {
			break
		}
	}
	return attended, ""
}

// AcceptVerdict accepts the changes of a verdict that states its approval, and
// nothing else: no mark or check of the draft's own, and no guess.
func AcceptVerdict() Action {
	return whileOpen(func(s *Step) error {
		if !s.review.Inputs.ApprovesAsStated() {
			return errors.New("the verdict does not state an approval")
		}
		acceptEach(s, (*Item).IsFromVerdict)
		return nil
	})
}

// IsFromVerdict reports whether one of the present verdicts raises the finding.
func (i *Item) IsFromVerdict() bool { return i.Source == finding.FromVerdict && i.Basis == Read }

// WriteUnattended writes what AcceptVerdict took, with an approval's stamp if one is given.
// Ask MayWriteUnattended before accepting.
func WriteUnattended(stamp *Stamp) Action { return whileOpen(write(stamp)) }
