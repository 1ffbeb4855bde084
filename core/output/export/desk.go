package export

import (
	"cmp"
	"slices"
	"time"

	"redline/core/doc/text"
	"redline/core/doc/track"
	"redline/core/review"
)

// Of is a review as it stands. file is the draft as it is on disk.
func Of(desk *review.Desk, file text.File) (Review, error) {
	r := Review{Files: []File{{Draft: file, Sheet: desk.Sheet("")}}}
	// What our own checks offer is no one's proposal until the person takes it up.
	r.Files[0].Sheet.Changes = slices.DeleteFunc(r.Files[0].Sheet.Changes, func(c track.Change) bool {
		item := desk.Item(c.Finding)
		return c.State == track.Pending && item != nil && item.IsOwnCheck()
	})
	if len(desk.Inputs.Verdicts) > 0 {
		r.Status = desk.Inputs.Status
	}
	for _, item := range desk.Items() {
		r.Findings = append(r.Findings, findingOf(item))
	}
	if e := desk.Decided; e != nil {
		r.Decision = map[review.Outcome]Decision{review.Approve: Approved, review.SendBack: SentBack, review.Reject: Rejected}[e.Decision.Outcome]
		r.Decider, r.Reason = string(e.Actor.Role), e.Decision.Reason
		if e.Actor.Role == review.ByPerson {
			r.Decider = cmp.Or(e.Actor.Name, "a person")
		}
		r.Decider += " on " + e.At.Local().Format(time.DateOnly)
	}
	var err error
	r.Files[0].Original, err = desk.Text(openedOn(desk.Events()))
	return r, err
}

// openedOn is the version that the last round began with.
func openedOn(events []*review.Event) string {
	end := len(events)
	for end > 0 && events[end-1].Kind != review.Opened {
		end--
	}
	return review.Fold(events[:end]).Version
}

func findingOf(item *review.Item) Finding {
	f := Finding{Finding: item.Finding, State: item.State(), Notes: slices.Clone(item.Replies)}
	if item.Note != "" {
		f.Notes = append(f.Notes, item.Note)
	}
	switch item.Disposition {
	case review.Agreed:
		f.Outcome = "agreed"
	case review.Contested:
		f.Outcome = "overridden"
	case review.ChangeRequested:
		f.Outcome = "change requested"
	case review.Fixed:
		f.Outcome = "fixed"
	case review.Answered:
		f.Outcome = "answered"
	case review.Accepted:
		if item.Wording != "" || item.Fork != nil {
			f.Outcome = "reworded"
		}
	}
	return f
}
