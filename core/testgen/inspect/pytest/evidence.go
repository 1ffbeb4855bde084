package pytest

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// weight is when a flaw is worth reporting.
type weight int

const (
	ifNothingElseRan weight = iota // the test has no check, and ran code nowhere else
	ifStub                         // the test has no real check
	evenIfReal                     // it is a mistake anyway, and then a warning
)

type flaw struct {
	inspect.Problem
	weight weight
}

// evidence is what following a test has shown.
type evidence struct {
	checks   int              // that can fail because of the code under test
	flaws    []flaw           // checks that cannot
	fatal    *inspect.Problem // the test always fails here
	skipAt   *python.Node
	shielded int                   // runs whose exceptions are dropped
	seen     map[*python.Node]bool // the calls and asserts that were reached
}

func (e *evidence) note(p inspect.Problem, w weight) { e.flaws = append(e.flaws, flaw{p, w}) }

// verdict is the problems of a test that was followed to its end. ownRuns is
// how often its own body ran the code under test.
func (e *evidence) verdict(def *python.Node, header text.Span, ownRuns int) []inspect.Problem {
	if e.checks > 0 && e.fatal == nil {
		var warnings []inspect.Problem
		for _, f := range e.flaws {
			if f.Warning = true; f.weight == evenIfReal && def.Span.Contains(f.Place) && !slices.Contains(warnings, f.Problem) {
				warnings = append(warnings, f.Problem)
			}
		}
		return warnings
	}
	p := e.mainProblem(def, header, ownRuns)
	if !def.Span.Contains(p.Place) { // it is in a helper that other tests may use well
		p.Place = header
	}
	return []inspect.Problem{p}
}

func (e *evidence) mainProblem(def *python.Node, header text.Span, ownRuns int) inspect.Problem {
	if e.fatal != nil {
		return *e.fatal
	}
	if e.skipAt != nil {
		return inspect.AlwaysSkipped(e.skipAt.Span)
	}
	if i := slices.IndexFunc(e.flaws, func(f flaw) bool { return f.weight >= ifStub }); i >= 0 {
		return e.flaws[i].Problem
	}
	var missed *python.Node
	def.Walk(func(n *python.Node) bool {
		if missed == nil && looksLikeCheck(n) && !e.seen[n] && n.Role != "decorator_list" {
			missed = n
		}
		return !n.Is("ClassDef") // its methods are not followed
	})
	switch {
	case missed != nil:
		return inspect.Unreached(missed.Span)
	case len(e.flaws) > 0 && e.shielded >= ownRuns:
		return e.flaws[0].Problem
	}
	return inspect.Unchecked(header, ownRuns > 0)
}
