package review

import (
	"fmt"
	"slices"
	"strings"

	"redline/core/finding"
)

// Policy is the declared settings that the rules go by.
type Policy struct {
	Threshold     float64 // the weighted share of findings to resolve before approving
	Weights       map[finding.Severity]float64
	OverrideTiers []string // who may override a check; empty means anyone

	Routes             []string // where a draft may be sent back to, beside the revisor
	CannotRevise       []string // those of them that take no change request
	OnReject           string   // what the pipeline is to do after a rejection
	Skippable          bool     // policy may act without a person
	SendBackConfidence *float64
	MaxRevisions       int

	Piped             bool // there is no file to write: the text is printed with the decision
	InlineSuggestions bool
	LockOwnText       bool // lock what the person writes against agents
	RaiseChanges      bool // make a finding of each change from outside, to keep or revert
}

// Revisor is the route that sending back takes unless another is named.
const Revisor = "revisor"

// CheckRoute refuses a route that the settings do not name; "" is the revisor.
func (p Policy) CheckRoute(route string) error {
	routes := append([]string{Revisor}, p.Routes...)
	if route != "" && !slices.Contains(routes, route) {
		return fmt.Errorf("there is no route %q; choose from %s, or add it to routes in the config file", route, strings.Join(routes, ", "))
	}
	return nil
}
