// Package resolve turns a scenario into a typed case, or says what the scenario
// lacks. It never invents a check, and refuses a reading that might fail on right code.
//
// A Resolver finds the call wherever it stands in a scenario, and refuses what needs more
// set-up than the scenario gives. It leaves the rest to these, each of which uses only later ones:
//
//   - chooser finds a function for bare values.
//   - outcomeReader reads whether the call returns, fails or exits.
//   - checkReader reads what is said of a value.
//   - parser reads literals, calls and comparisons.
//   - binder fits values to declared types.
//   - scope looks up the design's names.
package resolve

import (
	"fmt"
	"sync"

	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

// Resolver reads scenarios against one API. It does not change once made.
type Resolver struct {
	scope    *scope
	binder   *binder
	outcomes *outcomeReader
	chooser  *chooser
	examples func() map[string][]string // by the name of a parameter
}

// New indexes an API. The scenarios are where it finds the values for a row that says "any".
func New(api *cases.API, scenarios []design.Scenario) *Resolver {
	s := newScope(api)
	b := &binder{scope: s}
	outcomes := &outcomeReader{scope: s, binder: b, checks: &checkReader{scope: s, binder: b}}
	return &Resolver{
		scope: s, binder: b, outcomes: outcomes, chooser: &chooser{scope: s, binder: b, outcomes: outcomes},
		examples: sync.OnceValue(func() map[string][]string { return b.findExamples(scenarios) }),
	}
}

// Resolve finds the one call and outcome that a scenario can mean, or says what it lacks.
// Beside an error, the case still has its call if the scenario gives that much.
func (r *Resolver) Resolve(scenario design.Scenario) (cases.Case, error) {
	if max(len(scenario.Input), len(scenario.Expected), len(scenario.Criteria)) > maxCell {
		return cases.Case{}, fmt.Errorf("the scenario has a part longer than %d bytes", maxCell)
	}
	if scenario.Steps != nil {
		return r.readProse(scenario)
	}
	whole := newRow(scenario)
	if c, found := r.readImport(whole); found {
		return c, nil
	}
	c, err := r.readRow(whole)
	if err == nil {
		return c, nil
	}
	for _, read := range []func(*row) (cases.Case, bool){r.readSeveral, r.readSentence, r.readChain, r.readTwice} {
		if other, found := read(whole); found {
			return other, r.leavesOut(whole, other)
		}
	}
	return c, err
}

// readRow reads a row that has one call, wherever it stands.
func (r *Resolver) readRow(row *row) (cases.Case, error) {
	c, err := r.readInput(row)
	if err != nil {
		if located, found, failed := r.locate(row); found && (failed == nil || c.Call.Form == cases.Nothing) {
			c, err = located, failed
		}
	}
	if err != nil {
		return c, err
	}
	return c, r.leavesOut(row, c)
}

// readInput reads a row whose input holds its steps, its call or its arguments.
func (r *Resolver) readInput(row *row) (cases.Case, error) {
	if c, rest, found := r.readSteps(row.input); found && rest == "" {
		return r.outcomes.expect(row, c)
	}
	return r.chooser.choose(row)
}
