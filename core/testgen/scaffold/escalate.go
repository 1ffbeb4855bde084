package scaffold

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/testgen/design"
	"redline/core/testgen/validate"
)

// Escalation hands a file's errors to an agent.
type Escalation struct {
	Python string
	// Ask takes one turn. It is where a caller checks a budget and records a cost.
	Ask         func(context.Context, agent.Request) (agent.Reply, error)
	Context     []text.File // the design, and whatever else the person sends
	Instruction string      // the person's own words, if any
	// Keep is a file whose tests must stay as they are, unless they are our own
	// placeholders. Real tests always stay.
	Keep *Result
}

// Escalate asks the agent until the file is valid, MaxAttempts times at most.
// An answer is taken only if the tests that it changes are valid and the others
// stay, so the result, even beside an error, is never worse than best.
func (p *Plan) Escalate(ctx context.Context, best Result, e Escalation) (Result, error) {
	var thread []agent.Turn
	previous, runner := best.File().Text, p.For(best.File().Name).target.Runner()
	for turn := 0; turn < MaxAttempts && !best.Valid(); turn++ {
		file := best.File().File
		reply, err := e.Ask(ctx, agent.Request{
			Mode: agent.Tests, Files: []text.File{file}, Language: runner, Findings: best.errors(),
			Context: e.Context, Instruction: e.Instruction, Thread: thread,
		})
		best.Attempts++
		if err != nil {
			return best, err
		}
		if file.Text, err = text.Apply(file.Text, reply.Edits[file.Name]); err != nil {
			return best, err
		}
		if file.Text == previous && len(reply.Refused) == 0 {
			best.Dropped = append(best.Dropped, "it had no new edits")
			break
		}
		previous = file.Text
		answer, err := p.Check(ctx, e.Python, file)
		if err != nil {
			return best, err
		}
		verdict := best.weigh(answer, reply, e.Keep)
		thread = append(thread, agent.Turn{Role: "agent", Text: reply.Message, Untrusted: true}, agent.Turn{Role: "checks", Text: verdict, Untrusted: true})
	}
	return best, nil
}

// weigh takes an answer or notes why not, and gives what the agent is told.
func (r *Result) weigh(answer Result, reply agent.Reply, keep *Result) (verdict string) {
	objection := r.objection(answer, keep)
	if answer.File().Text == r.File().Text {
		objection = errors.New("none of them matched the file")
	}
	if objection == nil {
		r.Report, verdict = answer.Report, "Your edits were taken, and the errors now listed remain."
	} else {
		r.Dropped, verdict = append(r.Dropped, objection.Error()), "Your edits were dropped: "+objection.Error()
	}
	for _, refused := range reply.Refused {
		verdict += fmt.Sprintf("\nThe edit of %q was refused: %s", refused.Find, refused.Reason)
	}
	return verdict
}

// objection says why an answer cannot take the place of the best file so far.
func (r Result) objection(answer Result, keep *Result) error {
	if problem := answer.syntaxError(); problem != nil {
		return errors.New(problem.Text())
	}
	old, now := r.sources(), answer.sources()
	for _, test := range answer.File().Tests {
		if test.Waived != "" && old[test.Name] != now[test.Name] {
			return fmt.Errorf("they waive %s, which only a person may do", test.Name)
		}
	}
	var kept map[string]string
	if keep != nil {
		kept = keep.sources()
	}
	faulty := map[string]bool{}
	for _, f := range r.errors() {
		faulty[f.Test] = true
	}
	for _, test := range r.File().Tests {
		fixed := !faulty[test.Name] || kept[test.Name] != "" && !strings.Contains(kept[test.Name], `"`+design.Unwritten)
		if now[test.Name] == "" || fixed && now[test.Name] != old[test.Name] {
			return fmt.Errorf("they change or remove %s, which must stay", test.Name)
		}
	}
	// A stub in the place of a placeholder hides what is missing.
	var complaints []string
	for _, f := range answer.errors() {
		if old[f.Test] != now[f.Test] || !faulty[f.Test] {
			complaints = append(complaints, cmp.Or(f.Test, "the file")+": "+f.Text())
		}
	}
	if len(complaints) > 0 && r.syntaxError() == nil {
		return errors.New(strings.Join(complaints, "\n"))
	}
	return nil
}

// NextStep says what a person can do about the first error that is left, or is "" if there is none.
func (r Result) NextStep() string {
	left := r.errors()
	if len(left) == 0 {
		return ""
	}
	first := left[0]
	switch {
	case first.Rule == validate.MissingScenario:
		return "accept the test that is offered for scenario " + first.Subject
	case first.Rule == validate.Stale:
		return "look at the update that is offered for " + first.Test
	case first.Test == "" || BeyondTheBody(first.Rule):
		return fmt.Sprintf("edit line %d of %s", text.IndexLines(r.File().Text).Number(first.Place.Start), r.File().Name)
	}
	return "complete " + first.Test + " with one line, edit it, or waive its scenario"
}
