package agent

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"redline/core/finding"
	"redline/core/sys/crash"
	"redline/core/verdict"
)

// Opinion is one agent's critique. If Err is set, only its Agent, Usage and Raw count.
type Opinion struct {
	Reply                   // whose Message is the rationale
	Score   *float64        // from 0 to 10, if it gave one
	Verdict verdict.Verdict // named after the agent
	Err     error
}

// Panel is the opinions of one critique, in the order of its agents.
type Panel []Opinion

// AskPanel has the agents critique a draft at the same time. If onOpinion is not
// nil, it gets each opinion as it comes, with its index, one call at a time.
func AskPanel(ctx context.Context, agents []Agent, r Request, onOpinion func(int, Opinion)) Panel {
	r.Mode = Critique
	panel := make(Panel, len(agents))
	var running sync.WaitGroup
	var reporting sync.Mutex
	var relay crash.Relay
	for i, a := range agents {
		running.Go(func() {
			defer relay.Catch()
			if panel[i] = a.opinion(ctx, r); onOpinion != nil {
				reporting.Lock()
				defer reporting.Unlock()
				onOpinion(i, panel[i])
			}
		})
	}
	running.Wait()
	relay.Raise()
	return panel
}

func (a Agent) opinion(ctx context.Context, r Request) Opinion {
	reply, answer, err := a.call(ctx, r, nil)
	o := Opinion{Reply: reply, Err: err}
	if err != nil {
		return o
	}
	// A model that ignores the form asked for may still write a review in another.
	object := findReply(answer, r.Draft, func(w wireReply) bool { return w.Verdict != "" })
	w := decode[wireReply](object)
	o.Message, o.FromMemory, o.Score = strings.TrimSpace(w.Rationale), w.FromMemory, scoreOf(w.Score)
	o.Verdict, o.Err = verdict.Read(a.Name, cmp.Or(object, answer))
	raises := slices.ContainsFunc(o.Verdict.Points, func(p verdict.Point) bool { return p.Kind != finding.Comment })
	saysNothing := o.Verdict.Status == finding.Unknown && !raises && len(o.Verdict.Answers) == 0
	// A draft may hold a verdict on itself, which repeating does not make the critic's.
	repeats := object == "" && likeness(r.Draft, answer) > 0.9
	if o.Err == nil && (saysNothing || repeats) {
		o.Verdict, o.Err = verdict.Verdict{}, a.nonsense("verdict", answer)
	}
	for i := range o.Verdict.Points {
		// A model is no deterministic check, nor any other critic, whatever it claims.
		o.Verdict.Points[i].Authority, o.Verdict.Points[i].Origins = "", []finding.Origin{{Name: a.Name}}
	}
	return o
}

// scoreOf reads 7, "7" or "7/10". On any other scale a score means nothing.
func scoreOf(value any) *float64 {
	score, err := strconv.ParseFloat(strings.TrimSuffix(fmt.Sprint(value), "/10"), 64)
	if err == nil && score >= 0 && score <= 10 {
		return &score
	}
	return nil
}

// Answered is the opinions of the agents that did not fail.
func (p Panel) Answered() Panel {
	return slices.DeleteFunc(slices.Clone(p), func(o Opinion) bool { return o.Err != nil })
}

// Tally counts the votes for each status. An agent that failed has none.
func (p Panel) Tally() map[finding.Status]int {
	tally := map[finding.Status]int{}
	for _, o := range p.Answered() {
		tally[o.Verdict.Status]++
	}
	return tally
}

// Consensus is the status that most of those who answered gave, or else the strictest.
func (p Panel) Consensus() finding.Status {
	for status, votes := range p.Tally() {
		if 2*votes > len(p.Answered()) {
			return status
		}
	}
	return p.Status()
}

// Status is the strictest vote, which is what counts in a review: a majority
// cannot approve away another critic's blocker.
func (p Panel) Status() finding.Status {
	var votes []finding.Status
	for status := range p.Tally() {
		votes = append(votes, status)
	}
	return finding.Strictest(votes...)
}
