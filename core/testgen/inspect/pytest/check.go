package pytest

import (
	"slices"
	"strings"

	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// checker knows how far a test has got, and weighs each check that it reaches.
type checker struct {
	*module
	test     *python.Node // nil at the top of a module
	evidence evidence
	facts    facts
	flow     flow
	threw    bool // flow is raised because of a raise statement
	within   enclosure
	exits    guard // of the early exits that this call has passed
}

// check weighs an assertion of a condition.
func (c *checker) check(at *python.Node, condition *value) {
	c.evidence.seen[at] = true
	if condition.mock != nil {
		condition = tautology()
	}
	switch truth := c.facts.truth(condition); {
	case c.flow != running:
	case truth == inspect.Never:
		c.fail(at, false)
	case truth == inspect.Always && (condition.hollow || condition.ref != "" || condition.function != nil || !usesVariables(at)):
		w := ifStub
		if at.Child("test").Is("Tuple") || at.Child("test").Is("GeneratorExp") || at.Child("test").Is("BoolOp") {
			w = evenIfReal
		}
		c.evidence.note(inspect.CannotFail(c.Text, at.Span), w)
	case truth == inspect.Unknown && (c.facts.isReal(condition) || c.decidedByCode()):
		c.count(at, false)
	default:
		c.checksItself(at)
	}
}

// usesVariables reports whether a check looks at more than literals.
func usesVariables(check *python.Node) bool {
	return slices.ContainsFunc(append(check.All("test"), check.All("args")...), func(operand *python.Node) bool {
		return contains(operand, func(n *python.Node) bool { return n.Is("Name") && !isBuiltin(n.Text) })
	})
}

func (c *checker) checksItself(at *python.Node) {
	c.evidence.note(inspect.OwnValues(c.Text, at.Span), ifStub)
}

// count records a real check, unless its failure is swallowed. That of
// pytest.fail and pytest.raises gets past an except Exception.
func (c *checker) count(at *python.Node, getsPast bool) {
	if c.within.swallows && !getsPast {
		c.facts.runs++ // so that a handler that records the failure depends on the code
		c.evidence.note(inspect.Swallowed(at.Span), ifStub)
	} else {
		c.evidence.checks++
	}
}

// fail handles a statement that always fails, which is a check if the code under test decides whether it is reached.
func (c *checker) fail(at *python.Node, getsPast bool) {
	c.flow, c.threw = raised, at.Is("Raise")
	switch {
	case c.decidedByCode():
		c.count(at, getsPast)
	case c.within.conditional || c.exits.conditional:
		c.checksItself(at)
	case !c.within.caught && c.evidence.fatal == nil:
		c.evidence.fatal = new(inspect.AlwaysFails(at.Span, reason(at)))
	}
}

// reason is the first string in a failure.
func reason(failure *python.Node) (first string) {
	if failure.Is("Assert") {
		failure = failure.Child("msg")
	}
	failure.Walk(func(n *python.Node) bool {
		if message, isString := strings.CutPrefix(n.Text, "'"); isString && n.Is("Constant") && first == "" {
			first = message
		}
		return true
	})
	return first
}

func (c *checker) skip(at *python.Node) {
	if c.flow = skipped; !c.within.conditional && !c.exits.conditional {
		c.evidence.skipAt = at
	}
}

// expect follows code that should raise or warn, and reports whether that is up to the code under test.
func (c *checker) expect(at *python.Node, body func()) bool {
	c.evidence.seen[at] = true
	outer, runs, checks := c.within, c.facts.runs, c.evidence.checks
	c.within.caught, c.within.managed, c.within.trying, c.threw = true, false, false, false
	body()
	isReal := c.evidence.checks > checks || c.facts.runs > runs && (c.flow != raised || !c.threw && !coversAssertions(at))
	if c.within = outer; c.flow == raised {
		c.flow = running
	}
	if isReal {
		c.count(at, true)
	} else {
		c.checksItself(at)
	}
	return isReal
}

// decidedByCode reports whether reaching this point depends on the code under test.
func (c *checker) decidedByCode() bool {
	return c.within.real || c.exits.real || c.within.trying && c.facts.runs > c.within.tryStart
}

func (c *checker) endsTest(n *python.Node) bool {
	return c.test != nil && n.Span.End == c.test.Span.End
}

// discard looks at a statement whose value is thrown away, for a check that was meant.
func (c *checker) discard(n *python.Node, v *value) {
	expr, message := n.Child("value"), ""
	switch {
	case c.within.caught:
	case expr.Is("Compare"), expr.Is("Tuple") && expr.Child("elts").Is("Compare"), expr.Child("func").Dotted() == "isinstance":
		message = "The result of this comparison is thrown away. Put assert before it."
	case expr.Is("Attribute") && strings.HasPrefix(expr.Text, "assert"):
		message = expr.Text + " is never called. Add the parentheses."
	case expr.Is("Call") && v.expects && isExpectation(lastPart(expr.Child("func").Dotted())):
		message = "This expects an exception of nothing. Use it in a with statement, around the call."
	case v.mock != nil && isMisspeltAssertion(lastPart(expr.Child("func").Dotted())):
		message = "A mock has no such check, and accepts any call. Use one of its assert_ methods."
	}
	if message == "" && v.boolean {
		c.unasserted(n)
	} else if message != "" {
		c.evidence.note(inspect.Problem{Rule: inspect.CheckLost, Place: n.Span, Message: message}, evenIfReal)
	}
}

// unasserted notes a comparison that may only be meant not to crash.
func (c *checker) unasserted(at *python.Node) {
	if !c.within.caught {
		c.evidence.note(inspect.Unasserted(at.Span), ifStub)
	}
}
