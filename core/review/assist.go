package review

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"redline/core/finding"
	"redline/core/text"
)

// Mode is what an agent is asked to do.
type Mode string

// The modes. Only Revise can lead to edits of the draft.
const (
	Revise   Mode = "revise"
	Advise   Mode = "advise"
	Critique Mode = "critique"
	Tests    Mode = "tests"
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

// BudgetSpent is the refusal of a call past the budget.
func BudgetSpent(budget float64) error {
	return fmt.Errorf("the budget of $%.2f is spent; raise budget_usd in the config file", budget)
}

// MayAsk says why no further call to an agent is allowed, or nil.
func (d *Desk) MayAsk(mode Mode) error {
	spent := d.Spending()
	switch most := d.Policy.MaxRevisions; {
	case !d.Policy.Affords(spent.CostUSD):
		return BudgetSpent(*d.Policy.BudgetUSD)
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
	Scope   text.Span // in Asked; the zero span is all of it
	Edits   []text.Edit
}

// Propose makes a finding of each of an agent's edits, carried forward to the
// working text. Those that stray from the scope or onto a lock are held back.
func Propose(p Proposal) Action {
	return func(d *Desk) error {
		for _, e := range p.Edits {
			if inside(p.Asked, e.Span) != nil {
				return errors.New("an edit lies outside the text that the agent was given; ask again")
			}
		}
		if answered := d.Item(p.Finding); answered != nil && answered.IsAgentEdit() {
			p.Finding = answered.Parent // a second try answers the same finding as the first
		}
		through, err := d.catchUp(p)
		if err != nil {
			return err
		}
		scope := through.Span(cmp.Or(p.Scope, text.Span{End: len(p.Asked)}))
		raised := Event{Held: map[string]Hold{}}
		var findings []finding.Finding
		for n, e := range p.Edits {
			f := finding.Finding{
				ID: d.newID(n), Source: finding.FromAgent, Origin: p.Agent, Kind: finding.Suggestion, Severity: finding.Minor,
				Rule: ruleAgentEdit, Parent: p.Finding, Title: headline(p.Message), Place: through.Span(e.Span),
			}
			if through.Touches(e.Span) {
				f.Body, raised.Held[f.ID] = e.New, Stale
			} else if f.Fix = d.narrow(text.Edit{Span: f.Place, New: e.New}); f.Fix == nil {
				continue
			} else if slices.ContainsFunc(f.Fix, func(e text.Edit) bool { return !scope.Contains(e.Span) }) {
				raised.Held[f.ID] = OutOfScope
			}
			findings = append(findings, f)
		}
		return d.raise(raised, findings...)
	}
}

// catchUp leads from the text that the agent saw to the working text. If an edit
// builds on what is accepted, that has to land first.
func (d *Desk) catchUp(p Proposal) (text.Carrier, error) {
	through := text.Through(text.Diff(p.Asked, d.Doc.Text))
	if _, fits := through.Edits(p.Edits); fits {
		return through, nil
	}
	preview, err := d.Preview()
	toPreview := text.Through(text.Diff(p.Asked, preview))
	buildsOn := func(e text.Edit) bool { return through.Touches(e.Span) && !toPreview.Touches(e.Span) }
	if err != nil || !slices.ContainsFunc(p.Edits, buildsOn) {
		return through, err
	}
	return toPreview, d.land()
}

// Widen lets an edit that was held back be decided like any other.
func Widen(id string) Action {
	return onItem(id, func(d *Desk, item *Item) error {
		switch {
		case item.Held == "":
			return errors.New("that is not held back")
		case item.Held == Stale:
			return Stale.refusal()
		case touchesLock(item.Fix, d.Locks):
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
