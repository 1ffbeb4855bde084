// Package config reads the settings: the user's own file, then the repository's
// .redline.toml over it. A repository's file comes with other people's code, so
// it is decoded into a type that has no place for a command or a person.
package config

import (
	"fmt"
	"time"

	"redline/core/finding"
)

// Config is every setting. Callers lay their flags on top.
type Config struct {
	Shared
	Keys     map[string][]string `toml:"keys"`     // from an action's name; the screen checks both
	Python   string              `toml:"python"`   // "" means look on PATH
	Chromium string              `toml:"chromium"` // "" means look on PATH
	Launcher string              `toml:"launcher"` // for process.Split; opens a terminal for an agent's review
	Name     string              `toml:"name"`     // the person, as declared
	Tier     string              `toml:"tier"`     // their access tier, as declared
	Agent    Agent               `toml:"agent"`
	Agents   map[string]Entry    `toml:"agents"`
	// UserFile is where the user's own file is or would be, for messages.
	UserFile string `toml:"-"`
}

// repositoryFile is all that a repository can say. Keys are left out, since one
// that is rebound could start an editor or an agent that the person did not ask for.
type repositoryFile struct {
	Shared
	Agent Limits `toml:"agent"`
}

// Shared is the settings that either file may hold.
type Shared struct {
	Theme          string   `toml:"theme"`                     // auto, one of glamour's styles, or the user's own style file
	Suggestions    string   `toml:"suggestions"`               // section or inline
	Routes         []string `toml:"routes"`                    // where a draft may be sent back to, beside the revisor
	CannotRevise   []string `toml:"routes_that_cannot_revise"` // those of them that take no change request
	OnRejectAction string   `toml:"on_reject_action"`          // for the pipeline; the result echoes it
	Approval       Approval `toml:"approval"`
	Gate           Gate     `toml:"gate"`
}

// Approval is what it takes to approve.
type Approval struct {
	Threshold     float64  `toml:"threshold"`
	Weights       Weights  `toml:"weights"`
	OverrideTiers []string `toml:"override_tiers"` // who may override a check; empty means anyone
}

// Weights is how much a finding counts towards the threshold.
type Weights struct {
	Blocking float64 `toml:"blocking"`
	High     float64 `toml:"high"`
	Minor    float64 `toml:"minor"`
}

// Of is the weight of a severity.
func (w Weights) Of(severity finding.Severity) float64 {
	switch severity {
	case finding.Blocking:
		return w.Blocking
	case finding.High:
		return w.High
	default:
		return w.Minor
	}
}

// Gate is the policy for deciding without a screen.
type Gate struct {
	SendBackConfidence *float64 `toml:"send_back_confidence"` // nil means never send back
	Skippable          bool     `toml:"skippable"`
}

// Agent is who gets the text when the person asks.
type Agent struct {
	Limits
	Default string   `toml:"default"`
	Critics []string `toml:"critics"`
	Roles   []string `toml:"roles"` // of the critics, in their order
}

// MaxCritics is how many agents may critique a draft at once.
const MaxCritics = 3

// Limits bound what agents may use. A repository can only lower them.
type Limits struct {
	Timeout      Duration `toml:"timeout"`       // of one call
	BudgetUSD    *float64 `toml:"budget_usd"`    // of one review; nil means no limit
	MaxRevisions int      `toml:"max_revisions"` // of one review
}

// CheckBudget refuses another call, if some dollars spent have used the budget up.
func (l Limits) CheckBudget(spent float64) error {
	if l.BudgetUSD == nil || spent < *l.BudgetUSD {
		return nil
	}
	return fmt.Errorf("the budget of $%.2f is spent; raise budget_usd in the config file", *l.BudgetUSD)
}

// Entry is an agent of the user's own.
type Entry struct {
	Command string `toml:"command"` // for process.Split
}

// Default is the settings when no file says otherwise.
func Default() Config {
	return Config{
		Shared: Shared{
			Theme:       "auto",
			Suggestions: "section",
			Approval:    Approval{Threshold: 0.8, Weights: Weights{Blocking: 5, High: 3, Minor: 1}},
			Gate:        Gate{Skippable: true},
		},
		Agent: Agent{Limits: Limits{Timeout: Duration{5 * time.Minute}, MaxRevisions: 20}},
	}
}

const aDuration = `a time such as "90s" or "5m"`

// Duration is written as "90s" or "5m", or as a number of seconds.
type Duration struct{ time.Duration }

// UnmarshalText leaves zero for what it cannot read, which check then refuses.
func (d *Duration) UnmarshalText(written []byte) (err error) {
	if d.Duration, err = time.ParseDuration(string(written)); err != nil {
		d.Duration, _ = time.ParseDuration(string(written) + "s")
	}
	return nil
}
