package review

import (
	"errors"
	"fmt"
	"slices"

	"redline/core/finding"
	"redline/core/text"
)

// Mode is what an agent is asked to do.
type Mode string

// The modes. Only Revise can lead to edits.
const (
	Revise   Mode = "revise"
	Advise   Mode = "advise"
	Critique Mode = "critique"
)

// Turn is one call to an agent, failed or not. Tokens and cost are nil where
// the agent did not report them.
type Turn struct {
	Agent        string   `json:"agent"`
	Mode         Mode     `json:"mode"`
	Finding      string   `json:"finding,omitempty"`
	Instruction  string   `json:"instruction,omitempty"`
	Message      string   `json:"message,omitempty"`
	Failure      string   `json:"failure,omitempty"`
	Refused      []string `json:"refused,omitempty"` // why edits could not be located
	Checks       []string `json:"checks,omitempty"`  // what our own checks said at the time
	Raw          string   `json:"raw,omitempty"`     // the hash of the agent's whole output
	FromMemory   bool     `json:"from_memory,omitempty"`
	Score        *float64 `json:"score,omitempty"` // of a critique
	InputTokens  *int     `json:"input_tokens,omitempty"`
	OutputTokens *int     `json:"output_tokens,omitempty"`
	CostUSD      *float64 `json:"cost_usd,omitempty"`

	Untrusted bool           `json:"untrusted,omitempty"` // the agent had read untrusted text
	Seat      int            `json:"seat,omitempty"`      // among the critics of one critique, from 0
	Vote      finding.Status `json:"vote,omitempty"`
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
func (s *State) Spending() Spending {
	spent := Spending{Turns: len(s.Turns)}
	for _, e := range s.Turns {
		turn := e.Turn
		if turn.Mode == Revise {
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

// MayAsk says why no further call to an agent is allowed, or nil.
func (d *Desk) MayAsk(mode Mode) error {
	spent := d.Spending()
	switch budget, most := d.Policy.BudgetUSD, d.Policy.MaxRevisions; {
	case budget != nil && spent.CostUSD >= *budget:
		return fmt.Errorf("the budget of $%.2f is spent; raise budget_usd in the config file", *budget)
	case mode == Revise && most > 0 && spent.Revisions >= most:
		return fmt.Errorf("the %d revisions that are allowed are used; raise max_revisions in the config file", most)
	}
	return nil
}

// RecordTurn keeps a call to an agent, with its raw output. It cannot be undone.
func RecordTurn(turn Turn, raw string) Action {
	return func(d *Desk) error {
		if raw != "" {
			turn.Raw = d.hold(raw)
		}
		d.emit(Event{Kind: AgentTurn, Turn: &turn})
		return nil
	}
}

// Proposal is an agent's edits to the preview as it was when the agent was asked.
type Proposal struct {
	Agent   string
	Finding string // the finding to fix, if any
	Message string
	Asked   string    // the text that the agent saw
	Scope   text.Span // in Asked
	Edits   []text.Edit
}

// Propose makes a finding of each of an agent's edits, carried forward to the
// working text. Those that stray from the scope or onto a lock are held back.
func Propose(p Proposal) Action {
	return func(d *Desk) error {
		through := text.Through(text.Diff(p.Asked, d.Doc.Text))
		if _, fits := through.Edits(p.Edits); !fits { // it may build on what is accepted
			if err := d.land(); err != nil {
				return err
			}
			through = text.Through(text.Diff(p.Asked, d.Doc.Text))
		}
		raised := Event{Held: map[string]Hold{}}
		var findings []finding.Finding
		for n, e := range p.Edits {
			f := finding.Finding{
				ID:     finding.ID(d.ID, fmt.Sprint(len(d.events), n)),
				Source: finding.FromAgent, Origin: p.Agent, Kind: finding.Suggestion, Severity: finding.Minor,
				Rule: ruleAgentEdit, Parent: p.Finding, Title: firstLine(p.Message), Place: through.Span(e.Span),
			}
			carried, fits := through.Edits([]text.Edit{e})
			if !fits {
				f.Body, raised.Held[f.ID] = e.New, Stale
			} else if f.Fix = d.narrow(carried[0]); f.Fix == nil {
				continue
			} else if !within(through.Span(p.Scope), f.Fix) {
				raised.Held[f.ID] = OutOfScope
			}
			if d.locked(f.Fix) {
				raised.Held[f.ID] = OnLock
			}
			findings = append(findings, f)
		}
		return d.raise(raised, findings...)
	}
}

func within(scope text.Span, edits []text.Edit) bool {
	return !slices.ContainsFunc(edits, func(e text.Edit) bool { return !scope.Contains(e.Span) })
}

func (d *Desk) locked(edits []text.Edit) bool {
	through := text.Through(edits)
	return slices.ContainsFunc(d.Locks, func(l Lock) bool { return through.Touches(l.Span) })
}

// Widen lets an edit that was held back be decided like any other.
func Widen(id string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		switch {
		case item.Held == "":
			return errors.New("that is not held back")
		case item.Held == Stale:
			return Stale.refusal()
		case d.locked(item.Fix):
			return OnLock.refusal()
		}
		d.emit(Event{Kind: Widened, Finding: id})
		return nil
	})
}

func (h Hold) refusal() error {
	switch h {
	case OutOfScope:
		return errors.New("this edit lies outside what the agent was asked to change; widen the scope first")
	case OnLock:
		return errors.New("this edit touches locked text; release the lock, then widen the scope")
	}
	return errors.New("the text has changed under this edit; ask again")
}
