package pytest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// check weighs an assertion of a condition.
func (r *run) check(at *python.Node, condition *value) {
	r.evidence.seen[at] = true
	if condition.mock != nil {
		condition = tautology()
	}
	switch truth := r.facts.truth(condition); {
	case r.flow != running:
	case truth == inspect.Never:
		r.fail(at, false)
	case truth == inspect.Always && (condition.hollow || condition.ref != "" || condition.function != nil || !usesVariables(at)):
		w := ifStub
		if at.Child("test").Is("Tuple") || at.Child("test").Is("GeneratorExp") || at.Child("test").Is("BoolOp") {
			w = evenIfReal
		}
		r.evidence.note(inspect.CannotFail(r.Text, at.Span), w)
	case truth == inspect.Unknown && (r.facts.isReal(condition) || r.decidedByCode()):
		r.count(at, false)
	default:
		r.checksItself(at)
	}
}

// usesVariables reports whether a check looks at more than literals.
func usesVariables(check *python.Node) bool {
	return slices.ContainsFunc(append(check.All("test"), check.All("args")...), func(operand *python.Node) bool {
		return contains(operand, func(n *python.Node) bool { return n.Is("Name") && !isBuiltin(n.Text) })
	})
}

func (r *run) checksItself(at *python.Node) {
	r.evidence.note(inspect.OwnValues(r.Text, at.Span), ifStub)
}

// count records a real check, unless its failure is swallowed. That of
// pytest.fail and pytest.raises gets past an except Exception.
func (r *run) count(at *python.Node, getsPast bool) {
	if r.within.swallows && !getsPast {
		r.facts.runs++ // so that a handler that records the failure depends on the code
		r.evidence.note(inspect.Swallowed(at.Span), ifStub)
	} else {
		r.evidence.checks++
	}
}

// fail handles a statement that always fails, which is a check if the code under test decides whether it is reached.
func (r *run) fail(at *python.Node, getsPast bool) {
	r.flow, r.threw = raised, at.Is("Raise")
	switch {
	case r.decidedByCode():
		r.count(at, getsPast)
	case r.within.conditional || r.exits.conditional:
		r.checksItself(at)
	case !r.within.caught && r.evidence.fatal == nil:
		r.evidence.fatal = new(inspect.AlwaysFails(at.Span, reason(at)))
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

func (r *run) raise(n *python.Node) {
	name := decoratorName(n.Child("exc"))
	runs := r.facts.runs
	r.eval(n.Child("exc"))
	r.facts.runs = runs // making the exception is not what the test is about
	switch {
	case text.OneOf(name, "SkipTest Skipped"):
		r.skip(n)
	case r.within.managed && !text.OneOf(name, "NotImplementedError AssertionError"):
		r.count(n, false) // the context manager has to deal with it
		r.flow = raised
	default:
		r.fail(n, false)
	}
}

func (r *run) skip(at *python.Node) {
	if r.flow = skipped; !r.within.conditional && !r.exits.conditional {
		r.evidence.skipAt = at
	}
}

// expect follows code that should raise or warn, and reports whether that is up to the code under test.
func (r *run) expect(at *python.Node, body func()) bool {
	r.evidence.seen[at] = true
	outer, runs, checks := r.within, r.facts.runs, r.evidence.checks
	r.within.caught, r.within.managed, r.within.trying, r.threw = true, false, false, false
	body()
	isReal := r.evidence.checks > checks || r.facts.runs > runs && (r.flow != raised || !r.threw && !coversAssertions(at))
	if r.within = outer; r.flow == raised {
		r.flow = running
	}
	if isReal {
		r.count(at, true)
	} else {
		r.checksItself(at)
	}
	return isReal
}
