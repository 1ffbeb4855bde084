package review

import (
	"fmt"

	"redline/core/doc/text"
	"redline/core/finding"
)

// Mode is what an agent is asked to do.
type Mode string

// The modes. Only Revise can lead to edits of the draft.
const (
	Revise   Mode = "revise"
	Advise   Mode = "advise"
	Critique Mode = "critique"
	Tests    Mode = "tests"
	Verify   Mode = "verify" // check fixes against their findings
	Sort     Mode = "sort"   // sort a verdict into findings and remarks
)

// Turn is one call to an agent, failed or not. Tokens and cost are nil where
// the agent did not report them.
type Turn struct {
	Agent        string   `json:"agent"`
	Mode         Mode     `json:"mode"`
	Findings     []string `json:"findings,omitempty"` // those that it was asked about
	Instruction  string   `json:"instruction,omitempty"`
	Message      string   `json:"message,omitempty"`
	Failure      string   `json:"failure,omitempty"`
	Refused      []string `json:"refused,omitempty"` // why edits could not be located
	Checks       []string `json:"checks,omitempty"`  // what our own checks said at the time
	Raw          string   `json:"raw,omitempty"`     // the hash of the agent's whole output
	Context      []Input  `json:"context,omitempty"` // the files that went with the draft
	FromMemory   bool     `json:"from_memory,omitempty"`
	Score        *float64 `json:"score,omitempty"` // of a critique
	InputTokens  *int     `json:"input_tokens,omitempty"`
	OutputTokens *int     `json:"output_tokens,omitempty"`
	CostUSD      *float64 `json:"cost_usd,omitempty"`

	Untrusted bool           `json:"untrusted,omitempty"` // the agent had read untrusted text
	Seat      int            `json:"seat,omitempty"`      // among the calls of one request, from 0
	Vote      finding.Status `json:"vote,omitempty"`
	Found     int            `json:"found,omitempty"`   // how many findings and answers a critique has
	Verdict   string         `json:"verdict,omitempty"` // a critique as it came, to take findings from
}

// Spending is what the agents have used in this round.
type Spending struct {
	Turns, Revisions          int
	InputTokens, OutputTokens int
	CostUSD                   float64
	Unpriced                  int // turns whose cost is unknown, and so not in CostUSD
}

// Spending adds up the turns.
func (r *Review) Spending() Spending {
	spent := Spending{Turns: len(r.Turns)}
	for _, e := range r.Turns {
		turn := e.Turn
		if turn.Mode == Revise && turn.Seat == 0 {
			spent.Revisions++
		}
		if turn.CostUSD == nil {
			spent.Unpriced++
		}
		spent.CostUSD += orZero(turn.CostUSD)
		spent.InputTokens += orZero(turn.InputTokens)
		spent.OutputTokens += orZero(turn.OutputTokens)
	}
	return spent
}

func orZero[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// MayRevise says why no further revision may be asked of an agent, or nil.
func MayRevise(r *Review) error {
	if most := r.Policy.MaxRevisions; most > 0 && r.Spending().Revisions >= most {
		return fmt.Errorf("the %d revisions that are allowed are used; raise max_revisions in the config file", most)
	}
	return nil
}

// RecordTurn keeps a call to an agent, with its raw output and the texts of its
// context files. It needs no open round, and cannot be undone.
func RecordTurn(turn Turn, raw string, context ...text.File) Action {
	return func(s *Step) error {
		turn := turn
		if raw != "" {
			turn.Raw = s.keep(NewSource(raw))
		}
		for _, file := range context {
			turn.Context = with(turn.Context, Input{Name: file.Name, Hash: s.keep(NewSource(file.Text))})
		}
		s.emit(Event{Kind: AgentTurn, Turn: &turn})
		return nil
	}
}
