package agent

import (
	"fmt"
	"sync"

	"redline/core/sys/config"
)

// Usage is what a call used. Nil means that the agent did not say, not zero.
type Usage struct {
	InputTokens  *int     `json:"input_tokens"`
	OutputTokens *int     `json:"output_tokens"`
	CostUSD      *float64 `json:"cost_usd"`
}

// String is the cost, in words if it is not known.
func (u Usage) String() string {
	if u.CostUSD == nil {
		return "cost unknown"
	}
	return fmt.Sprintf("$%.4f", *u.CostUSD)
}

// Call is one finished turn, also one that failed or was cancelled.
type Call struct {
	Reply
	Mode      Mode
	Findings  []string // the ids that were asked about
	Untrusted bool     // the request carried untrusted text
	Err       error
}

// Meter counts what calls cost, and refuses another once the budget is spent.
// It is safe for concurrent use. A nil Meter has no limit.
type Meter struct {
	limits  config.Limits
	observe func(Call)

	mu    sync.Mutex
	spent float64
}

// NewMeter starts with some dollars spent already. If observe is not nil, it
// gets each call as it ends, one at a time. It must not use the Meter.
func NewMeter(limits config.Limits, spent float64, observe func(Call)) *Meter {
	return &Meter{limits: limits, spent: spent, observe: observe}
}

// Check says why no call can start, or nil.
func (m *Meter) Check() error {
	if m == nil {
		return nil
	}
	return m.limits.CheckBudget(m.Spent())
}

// Spent is the dollars that agents have reported so far.
func (m *Meter) Spent() float64 {
	if m == nil {
		return 0
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.spent
}

func (m *Meter) count(call Call) {
	if m == nil {
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if call.Usage.CostUSD != nil {
		m.spent += *call.Usage.CostUSD
	}
	if m.observe != nil {
		m.observe(call)
	}
}
