package review

import (
	"fmt"
	"math"

	"redline/core/finding"
)

// Weighs reports whether a finding counts towards the score. Comments and an
// agent's edits do not, nor what only informs, nor the draft's unanswered
// questions, which approval asks about by themselves.
func (i *Item) Weighs() bool {
	switch {
	case i.IsAgentEdit(), i.IsChange(), i.IsComment(), i.Disposition == SetAside:
		return false
	case i.Kind == finding.Comment:
		return i.Source == finding.FromVerdict
	case i.Source == finding.FromDraft:
		return i.Kind != finding.Question && (i.Kind != finding.Check || i.IsError())
	}
	return true
}

// Score is the weighted share of the findings that are resolved; 1 if there are none.
func (r *Review) Score() float64 {
	var resolved, total float64
	for _, item := range r.Findings.All() {
		if !item.Weighs() {
			continue
		}
		weight := r.Policy.Weights[item.Severity]
		total += weight
		if !item.Open() {
			resolved += weight
		}
	}
	if total == 0 {
		return 1
	}
	return resolved / total
}

// Percent is a score in whole percent, never rounded up to a threshold that it has not reached.
func Percent(score float64) int { return int(math.Floor(100 * (score + rounding))) }

const rounding = 1e-9

// Obstacle is the refusal to approve, with the first finding that stands in the way.
type Obstacle struct{ Finding, Why string }

func (o Obstacle) Error() string { return o.Why }

// Approvable says why the draft cannot be approved yet, or nil.
func (r *Review) Approvable() error {
	if item := r.Findings.First((*Item).Blocks); item != nil {
		return Obstacle{Finding: item.ID, Why: whyItBlocks(item)}
	}
	score := r.Score()
	if score+rounding >= r.Policy.Threshold {
		return nil
	}
	obstacle := Obstacle{Why: "decide more findings, starting with this one"}
	if item := r.Findings.First(func(i *Item) bool { return i.Weighs() && i.Open() }); item != nil {
		obstacle.Finding = item.ID
		if item.Disposition == Agreed {
			obstacle.Why = "agreeing leaves this open; fix it, reject it, or send the draft back"
		}
	}
	obstacle.Why += fmt.Sprintf(" (%d%% resolved, %d%% needed)", Percent(score), Percent(r.Policy.Threshold))
	return obstacle
}

func whyItBlocks(item *Item) string {
	switch {
	case item.ProbablyFixed():
		return "a blocking finding is open, though probably fixed; look at its change and confirm that"
	case item.Disposition == ChangeRequested:
		return "you asked for a change; send the draft back, or withdraw the request"
	case item.IsHardCall():
		return "the reviewer's question needs your written answer"
	}
	return "a blocking finding is open; fix it, mark it fixed, or reject it"
}

// OpenQuestions lists the draft's questions that would still be open after writing.
func (f *Findings) OpenQuestions() []*Item {
	return f.Where(func(i *Item) bool { return i.IsOpenQuestion() && !i.Accepts() && i.Disposition != Fixed })
}
