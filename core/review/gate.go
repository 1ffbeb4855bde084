package review

import (
	"fmt"
	"math"
	"slices"

	"redline/core/finding"
	"redline/core/sys/config"
)

// Policy is the declared settings that the rules go by.
type Policy struct {
	config.Shared
	config.Limits
}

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
		obstacle := Obstacle{Why: "decide more findings, starting with this one"}
		if n := slices.IndexFunc(d.items, func(i *Item) bool { return i.weighs() && !i.Resolved() }); n >= 0 {
			if obstacle.Finding = d.items[n].ID; d.items[n].Disposition == Agreed {
				obstacle.Why = "agreeing leaves this open; fix it, reject it, or send the draft back"
			}
		}
		obstacle.Why += fmt.Sprintf(" (%.0f%% resolved, %.0f%% needed)", math.Floor(100*score), 100*d.Policy.Approval.Threshold)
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

// Progress counts the findings that are decided, and all of them.
func (s *State) Progress() (decided, all int) {
	for _, item := range s.Items() {
		if !item.Waiting() {
			decided++
		}
	}
	return decided, len(s.Items())
}
