package report

import (
	"fmt"
	"slices"

	"redline/core/doc/track"
	"redline/core/finding"
	"redline/core/review"
)

// Stats is the three rates, over any number of records.
type Stats struct {
	Drafts int `json:"drafts"`
	// Of the edits that agents proposed, those accepted as they came.
	AgentAcceptance Rate `json:"agent_assist_acceptance_rate"`
	// Of the rounds in which a person wrote, those in which that made one of our
	// checks fail, or drew an issue from the next verdict.
	HumanRegression Rate `json:"human_induced_regression_rate"`
	// Of the findings that were rejected, those later reinstated. Taking back
	// your own rejection in the same round is neither.
	FalseRejection Rate `json:"false_rejection_of_findings"`
}

// Rate is a share with what it was worked out from. With nothing to count it is null.
type Rate struct {
	Numerator   int      `json:"numerator"`
	Denominator int      `json:"denominator"`
	Rate        *float64 `json:"rate"`
}

// add counts cases, each of which is a hit or not.
func (r *Rate) add(cases map[string]bool) {
	for _, hit := range cases {
		r.Denominator++
		if hit {
			r.Numerator++
		}
	}
	if r.Denominator > 0 {
		r.Rate = new(float64(r.Numerator) / float64(r.Denominator))
	}
}

func (r Rate) String() string {
	if r.Rate == nil {
		return "0 of 0"
	}
	return fmt.Sprintf("%d of %d (%.0f%%)", r.Numerator, r.Denominator, 100**r.Rate)
}

func (s Stats) String() string {
	return fmt.Sprintf("Drafts reviewed                      %d\nAgent edits accepted unchanged       %s\n"+
		"Regressions after a person's edits   %s\nRejected findings later reinstated   %s\n", s.Drafts, s.AgentAcceptance, s.HumanRegression, s.FalseRejection)
}

// Add counts one draft's record.
func (s *Stats) Add(events []*review.Event) {
	t := tally{edits: map[string]bool{}, rounds: map[string]bool{}, rejected: map[string]bool{}}
	review.Replay(events, t.see)
	s.Drafts++
	s.AgentAcceptance.add(t.edits)
	s.HumanRegression.add(t.rounds)
	s.FalseRejection.add(t.rejected)
}

type tally struct {
	edits, rounds, rejected map[string]bool
	lastEdit                *review.Event // by a person
}

func (t *tally) see(r *review.Review, e *review.Event) {
	if e.Shared { // it counts where it was made
		return
	}
	for _, f := range e.Findings {
		if e.Kind == review.Raised && (&review.Item{Finding: f}).IsAgentEdit() {
			t.edits[f.ID] = false
		}
		if e.Kind == review.Found && t.regresses(r, e, f) {
			t.rounds[t.lastEdit.Review] = true
		}
	}
	if slices.ContainsFunc(e.Parts, func(p review.Part) bool { return p.Author == track.Person }) {
		t.lastEdit = e
		if _, counted := t.rounds[e.Review]; !counted {
			t.rounds[e.Review] = false
		}
	}
	switch item := r.Findings.Get(e.Finding); {
	case item == nil:
	case e.Kind == review.Offered && e.Offer != nil && len(e.Offer.Quotes) > 0:
		t.edits[item.ID] = false
	case e.Kind == review.Disposed:
		t.seeDecision(item, e)
	}
}

func (t *tally) seeDecision(item *review.Item, e *review.Event) {
	choice := review.Choice{Disposition: e.Disposition}
	if _, proposed := t.edits[item.ID]; proposed {
		t.edits[item.ID] = choice.Accepts() && e.Author != track.Person
	}
	if item.IsAgentEdit() || item.IsChange() || item.Source == finding.FromPerson || e.Actor.Role != review.ByPerson {
		return
	}
	switch {
	case choice.Declined():
		if _, counted := t.rejected[item.ID]; !counted {
			t.rejected[item.ID] = false
		}
	case !item.Declined():
	case item.Rejection.Review == e.Review && item.Rejection.Actor == e.Actor: // a change of mind, like an undo
		delete(t.rejected, item.ID)
	default:
		t.rejected[item.ID] = true
	}
}

// regresses reports whether a finding is new, and the doing of the person's last edit.
func (t *tally) regresses(r *review.Review, e *review.Event, f finding.Finding) bool {
	if t.lastEdit == nil || !f.IsError() || r.Findings.Get(f.ID) != nil && !slices.Contains(e.Gone, f.ID) {
		return false
	}
	if f.Source == finding.FromDraft {
		return f.Kind == finding.Check && e.Step == t.lastEdit.Step
	}
	doc := r.Document(f.Place.File)
	return doc != nil && slices.ContainsFunc(doc.Locks, func(l review.Lock) bool { return l.Auto && l.Overlaps(f.Place.Span) })
}
