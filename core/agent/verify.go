package agent

import (
	"cmp"
	"context"
	"slices"
	"strings"
)

// Doubt is why a fix may not resolve its finding.
type Doubt struct{ Finding, Reason string }

type wireCheck struct {
	Finding  any    `json:"finding"`
	Resolves bool   `json:"resolves"`
	Reason   string `json:"reason"`
}

// VerifyFixes has the agent check the Fix.Edits of each of the request's findings
// against that finding, and gives its doubts in their order. A fix that it passes
// over is a doubt too. Beside an error, the doubts are those of the calls that answered.
func (a Agent) VerifyFixes(ctx context.Context, m *Meter, r Request) ([]Doubt, error) {
	if len(r.Findings) == 0 {
		return nil, nil
	}
	r.Mode = Verify
	batches := r.batches()
	doubts, errs := make([][]Doubt, len(batches)), make([]error, len(batches))
	sideBySide(len(batches), func(i int) {
		w, err := a.askFor(ctx, m, batches[i], "checks", func(w wireReply) bool { return w.Checks != nil })
		errs[i] = err
		if err == nil {
			doubts[i] = doubtsOf(batches[i].findingIDs(), w.Checks)
		}
	})
	return slices.Concat(doubts...), joinDistinct(errs)
}

func doubtsOf(ids []string, checks []wireCheck) (doubts []Doubt) {
	passed, doubted := map[string]bool{}, map[string]string{}
	for _, check := range checks {
		if check.Resolves {
			passed[idOf(check.Finding)] = true
		} else {
			doubted[idOf(check.Finding)] = cmp.Or(strings.TrimSpace(check.Reason), "The agent gave no reason.")
		}
	}
	for _, id := range ids {
		if doubted[id] != "" || !passed[id] {
			doubts = append(doubts, Doubt{id, cmp.Or(doubted[id], "The agent did not check this fix.")})
		}
	}
	return doubts
}

// askFor takes a turn whose answer must be one JSON object that fits.
func (a Agent) askFor(ctx context.Context, m *Meter, r Request, wanted string, fits func(wireReply) bool) (wireReply, error) {
	var object string
	_, err := a.call(ctx, m, r, nil, func(_ *Reply, answer string, _ bool) error {
		object = repliesIn(answer, r.Files).last(fits)
		if object == "" {
			return a.nonsense(wanted, answer)
		}
		return nil
	})
	return decode[wireReply](object), err
}
