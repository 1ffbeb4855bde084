package mcp

import (
	"cmp"
	"context"
	"time"

	"redline/core/output/report"
)

// The usual wait is under the shortest limit that an agent is known to put on a
// call, 60 seconds, and the longest is under Codex's 300.
const usualSeconds, mostSeconds = 50, 280

type waitInput struct {
	ID      string  `json:"review_id"`
	Seconds float64 `json:"seconds,omitempty" jsonschema:"How long to wait: 50 by default, and 280 at most."`
}

type waitOutput struct {
	Status   string    `json:"status" jsonschema:"open, approved, sent_back, rejected or undecided."`
	Next     string    `json:"next" jsonschema:"What to do now."`
	Feedback string    `json:"feedback,omitempty" jsonschema:"The person's decision and notes, as Markdown."`
	Text     string    `json:"text,omitempty" jsonschema:"For a review of text: that text as the person left it."`
	Findings []outcome `json:"findings,omitempty" jsonschema:"What became of each finding, the person's own too."`
}

type outcome struct {
	ID          string `json:"id"`
	Disposition string `json:"disposition"`
	Text        string `json:"text"`
	Note        string `json:"note,omitempty"`
}

func (s *server) wait(ctx context.Context, in waitInput) (waitOutput, error) {
	r, err := s.find(in.ID)
	if err != nil {
		return waitOutput{}, err
	}
	seconds := min(max(cmp.Or(in.Seconds, usualSeconds), 0), mostSeconds)
	select {
	case <-r.closed:
	case <-time.After(time.Duration(seconds * float64(time.Second))):
	case <-ctx.Done():
	}
	return r.standing(), nil
}

func (r *review) standing() waitOutput {
	if r.isOpen() {
		return waitOutput{Status: "open", Next: "The person has not decided yet. Call wait_for_decision again."}
	}
	if r.err != nil {
		return waitOutput{Status: "undecided", Next: "This is not an approval: " + r.err.Error() + ". Ask the person what they want."}
	}
	out := waitOutput{Feedback: r.decision.Feedback, Text: r.text}
	switch r.decision.Kind {
	case report.Approved:
		out.Status, out.Next = "approved", "Go on with the text as the person left it, and follow any notes in the feedback."
	case report.SentBack:
		out.Status, out.Next = "sent_back", "Revise the text as the person left it, then call open_review again, with replies to the findings."
	default:
		out.Status, out.Next = "rejected", "Do not carry it out. Ask the person what they want instead."
	}
	for _, f := range r.decision.Review.Findings {
		out.Findings = append(out.Findings, outcome{ID: f.FindingID, Disposition: f.Disposition, Text: f.Text, Note: f.Note})
	}
	return out
}
