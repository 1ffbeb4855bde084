package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"sync"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/verdict"
)

// Opinion is one agent's critique.
type Opinion struct {
	Reply // whose Message is the rationale
	Role  string
	Score *float64 // from 0 to 10, if it gave one
	// Verdict is named after the agent. Beside Err it is as much as the agent had
	// said, if anything, and never approves.
	Verdict verdict.Verdict
	Err     error
}

// Panel is the opinions of one critique, in the order of its agents.
type Panel []Opinion

// AskPanel has the agents critique a draft at the same time. If onOpinion is not
// nil, it gets each opinion as it comes, with its index, one call at a time.
func AskPanel(ctx context.Context, m *Meter, agents []Agent, r Request, onOpinion func(int, Opinion)) Panel {
	r.Mode = Critique
	panel := make(Panel, len(agents))
	var reporting sync.Mutex
	sideBySide(len(agents), func(i int) {
		panel[i] = agents[i].opinion(ctx, m, r)
		if onOpinion != nil {
			reporting.Lock()
			defer reporting.Unlock()
			onOpinion(i, panel[i])
		}
	})
	return panel
}

func (a Agent) opinion(ctx context.Context, m *Meter, r Request) Opinion {
	r.role = a.Role
	o := Opinion{Role: a.Role}
	reply, err := a.call(ctx, m, r, nil, func(reply *Reply, answer string, failed bool) error {
		object, cutOff := findCritique(r, answer, failed)
		w := decode[wireReply](object)
		reply.Message, reply.FromMemory, o.Score = strings.TrimSpace(w.Rationale), w.FromMemory, scoreOf(w.Score)
		var err error
		o.Verdict, err = a.readCritique(r, object, answer)
		if cutOff {
			return a.cutOff()
		}
		return err
	})
	o.Reply, o.Err = reply, err
	if err != nil && o.Verdict.Status == finding.Approved {
		o.Verdict.Status, o.Verdict.Stated = finding.Unknown, false
		if len(o.Verdict.Points)+len(o.Verdict.Answers) == 0 {
			o.Verdict = verdict.Verdict{}
		}
	}
	return o
}

// findCritique gives the JSON of a critique, closed if it was cut off. An approval
// that was not seen through is taken out of it, since the JSON is read again later.
func findCritique(r Request, answer string, failed bool) (object string, cutOff bool) {
	members := salvage(answer)
	cutOff = members["verdict"] != nil || members["findings"] != nil
	if !cutOff {
		object = repliesIn(answer, r.Files).last(func(w wireReply) bool { return w.Verdict != "" })
		if object == "" || !failed {
			return object, false
		}
		members = decode[map[string]any](object)
	}
	if members["findings"] == nil {
		members["findings"] = []any{}
	}
	closed, _ := json.MarshalIndent(members, "", " ") // it has just been decoded
	if v, _ := verdict.Read("", string(closed)); v.Status == finding.Approved {
		members["verdict"] = finding.Unknown
		closed, _ = json.MarshalIndent(members, "", " ")
	}
	return string(closed), cutOff
}

// readCritique also reads a review in another form than the one that was asked for.
func (a Agent) readCritique(r Request, object, answer string) (verdict.Verdict, error) {
	v, err := verdict.Read(a.Name, cmp.Or(object, answer))
	if err != nil {
		return verdict.Verdict{}, err
	}
	raises := slices.ContainsFunc(v.Points, func(p verdict.Point) bool { return p.Kind != finding.Comment })
	saysNothing := v.Status == finding.Unknown && !raises && len(v.Answers) == 0
	// A draft may hold a verdict on itself, which repeating does not make the critic's.
	repeats := object == "" && slices.ContainsFunc(r.Files, func(file text.File) bool { return likeness(file.Text, answer) > 0.9 })
	echoes := object == "" && strings.Contains(answer, `"quoted_data": `)
	if saysNothing || repeats || echoes {
		return verdict.Verdict{}, a.nonsense("verdict", answer)
	}
	for i := range v.Points {
		// A model is no deterministic check, nor any other critic, whatever it claims.
		v.Points[i].Authority, v.Points[i].Origins = "", []finding.Origin{{Name: a.Name}}
	}
	return v, nil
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

// Consensus is the status that most of those who answered gave, or else the
// strictest. It is no approval if any critic failed.
func (p Panel) Consensus() finding.Status {
	answered := len(p.Answered())
	for status, votes := range p.Tally() {
		if 2*votes > answered && (status != finding.Approved || answered == len(p)) {
			return status
		}
	}
	return p.Status()
}

// Status is the strictest vote, which is what counts in a review: a majority
// cannot approve away another critic's blocker. A critic that failed keeps the
// panel from approving, and an objection that it had made still counts.
func (p Panel) Status() finding.Status {
	var votes []finding.Status
	for _, o := range p {
		votes = append(votes, o.Verdict.Status)
		if o.Err != nil {
			votes = append(votes, finding.Unknown)
		}
	}
	return finding.Strictest(votes...)
}
