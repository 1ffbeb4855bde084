package trace

import "redline/core/testgen/inspect"

// checker knows how far a test has got, and weighs each check that it reaches.
type checker struct {
	*File
	frame
	within   enclosure
	runs     int // calls that ran the code under test
	evidence evidence
}

// decidedByCode reports whether reaching this point depends on the code under test.
func (c *checker) decidedByCode() bool {
	return c.within.real || c.exits.real || c.within.trying && c.runs > c.within.tryStart
}

func (c *checker) check(n *Node, condition *value) {
	switch {
	case condition.truth == inspect.Never:
		c.fail(n)
	case condition.truth == inspect.Always && (!c.evidence.planned || !c.decidedByCode()):
		c.evidence.cannotFail(c.Source, n, n.Child(0), condition)
	case c.isReal(condition) || c.decidedByCode():
		c.count()
	default:
		c.evidence.note(inspect.OwnValues(c.Source, n.Span))
	}
}

// count records a real check, unless its failure goes nowhere.
func (c *checker) count() {
	if c.within.lost != nil {
		c.evidence.note(*c.within.lost)
	} else {
		c.evidence.checks++
	}
}

// fail handles a statement that always fails, which is a check if the code under test decides whether it is reached.
func (c *checker) fail(n *Node) {
	switch {
	case c.decidedByCode():
		c.count()
	case c.within.conditional || c.exits.conditional || c.within.trying:
		c.evidence.note(inspect.OwnValues(c.Source, n.Span))
	case c.evidence.fatal == nil:
		c.evidence.fatal = new(inspect.AlwaysFails(n.Span, message(n)))
	}
}

func (c *checker) isReal(v *value) bool {
	return v.real || v.cell != nil && (v.cell.root().real || v.cell.root().exposed && c.runs > 0)
}

func (c *checker) isEmpty(v *value) bool {
	return v.empty && !c.isReal(v) && (v.cell == nil || !v.cell.root().changed && !v.cell.root().exposed)
}

// trust stands for code that is not followed, and which may hold a check.
func (c *checker) trust() *value {
	c.evidence.checks++
	return &value{real: true}
}
