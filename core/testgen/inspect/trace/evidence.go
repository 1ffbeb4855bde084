package trace

import (
	"redline/core/doc/text"
	"redline/core/testgen/inspect"
)

// evidence is what following a test has shown.
type evidence struct {
	checks        int // that can fail because of the code under test
	planned       bool
	flaws         []inspect.Problem // checks that cannot
	fatal         *inspect.Problem  // the test always fails here
	skip          *Node
	reached       map[*Node]bool
	compared      *Node // the last comparison of a real value, made after comparedAfter runs
	comparedAfter int
}

func (e *evidence) note(p inspect.Problem) { e.flaws = append(e.flaws, p) }

// cannotFail notes a condition whose truth is known.
func (e *evidence) cannotFail(source string, at, condition *Node, v *value) {
	if v.hollow || len(condition.Names()) == 0 {
		e.note(inspect.CannotFail(source, at.Span))
	} else {
		e.note(inspect.OwnValues(source, at.Span))
	}
}

// mainProblem takes how often the code under test ran in all, and how often in the test's own body.
func (e *evidence) mainProblem(body *Node, header text.Span, runs, ownRuns int) inspect.Problem {
	missed := body.Find(func(n *Node) bool { return n.CanFail() && !e.reached[n] })
	switch {
	case e.fatal != nil:
		return *e.fatal
	case e.skip != nil:
		return inspect.AlwaysSkipped(e.skip.Span)
	case len(e.flaws) > 0:
		return e.flaws[0]
	case missed != nil:
		return inspect.Unreached(missed.Span)
	case e.compared != nil && e.comparedAfter == runs: // the test did nothing with the answer
		return inspect.Unasserted(e.compared.Span)
	}
	return inspect.Unchecked(header, ownRuns > 0)
}
