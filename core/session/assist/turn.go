package assist

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"redline/core/agent"
	"redline/core/doc/text"
	"redline/core/review"
	"redline/core/session"
	"redline/core/session/input"
)

// Cancelled is the failure that is recorded for a call that the person ended.
const Cancelled = "cancelled"

// TurnOf is a call to an agent as the record keeps it.
func TurnOf(call agent.Call) review.Turn {
	turn := review.Turn{
		Agent: call.Agent, Mode: review.Mode(call.Mode), Findings: call.Findings, Untrusted: call.Untrusted,
		InputTokens: call.Usage.InputTokens, OutputTokens: call.Usage.OutputTokens, CostUSD: call.Usage.CostUSD,
	}
	if call.Mode == agent.Fix {
		turn.Mode = review.Revise
	}
	switch {
	case errors.Is(call.Err, context.Canceled):
		turn.Failure = Cancelled
	case call.Err != nil:
		turn.Failure = call.Err.Error()
	default:
		turn.Message, turn.FromMemory = clip(call.Message), call.FromMemory
	}
	for _, refusal := range call.Refused {
		turn.Refused = append(turn.Refused, describeRefusal(refusal))
	}
	return turn
}

// TurnOfCritic is TurnOf with a critic's verdict, or as much of it as came.
func TurnOfCritic(o agent.Opinion) review.Turn {
	turn := TurnOf(agent.Call{Reply: o.Reply, Mode: agent.Critique, Err: o.Err})
	turn.Score, turn.Vote, turn.Verdict = o.Score, o.Verdict.Status, o.Verdict.Text
	turn.Found = len(o.Verdict.Points) + len(o.Verdict.Answers)
	return turn
}

func describeRefusal(refusal agent.Refusal) string {
	return fmt.Sprintf("%s: %.200q", refusal.Reason, refusal.Find)
}

// clip keeps a long-winded answer from swelling the record and every later request.
func clip(message string) string {
	const most = 32 << 10
	if len(message) <= most {
		return message
	}
	return strings.ToValidUTF8(message[:most], "") + "\n\n… The rest is in the raw output."
}

// Record keeps the calls that a command has made about a draft in its record, with their cost.
func Record(draft text.File, opts session.Options, calls []agent.Call, context []text.File) error {
	if len(calls) == 0 {
		return nil
	}
	s, err := session.OpenRecord(input.Input{Files: []text.File{draft}}, opts)
	if err != nil {
		return err
	}
	for seat, call := range calls {
		turn := TurnOf(call)
		if turn.Mode != review.Tests {
			turn.Seat = seat
		}
		if err == nil {
			err = s.DoAs(agentNamed(call.Agent), review.RecordTurn(turn, call.Raw, context...))
		}
	}
	return errors.Join(err, s.Close())
}
