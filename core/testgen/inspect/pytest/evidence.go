package pytest

import (
	"slices"
	"strings"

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

func (r *run) note(p inspect.Problem, w weight) { r.flaws = append(r.flaws, flaw{p, w}) }

// check weighs an assertion of a condition.
func (r *run) check(at *python.Node, condition *value) {
	r.seen[at] = true
	if condition.mock != nil {
		condition = tautology()
	}
	switch truth := r.truth(condition); {
	case r.flow != running:
	case truth == inspect.Never:
		r.fail(at, false)
	case truth == inspect.Always && (condition.hollow || condition.ref != "" || condition.function != nil || !usesVariables(at)):
		w := ifStub
		if at.Child("test").Is("Tuple") || at.Child("test").Is("GeneratorExp") || at.Child("test").Is("BoolOp") {
			w = evenIfReal
		}
		r.note(inspect.CannotFail(r.Text, at.Span), w)
	case truth == inspect.Unknown && (r.isReal(condition) || r.decidedByCode()):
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
	r.note(inspect.OwnValues(r.Text, at.Span), ifStub)
}

// count records a real check, unless its failure is swallowed. That of
// pytest.fail and pytest.raises gets past an except Exception.
func (r *run) count(at *python.Node, getsPast bool) {
	if r.within.swallows && !getsPast {
		r.runs++ // so that a handler that records the failure depends on the code
		r.note(inspect.Swallowed(at.Span), ifStub)
	} else {
		r.checks++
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
	case !r.within.caught && r.fatal == nil:
		r.fatal = new(inspect.AlwaysFails(at.Span, reason(at)))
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
	runs := r.runs
	r.eval(n.Child("exc"))
	r.runs = runs // making the exception is not what the test is about
	switch {
	case inspect.OneOf(name, "SkipTest Skipped"):
		r.skip(n)
	case r.within.managed && !inspect.OneOf(name, "NotImplementedError AssertionError"):
		r.count(n, false) // the context manager has to deal with it
		r.flow = raised
	default:
		r.fail(n, false)
	}
}

func (r *run) skip(at *python.Node) {
	if r.flow = skipped; !r.within.conditional && !r.exits.conditional {
		r.skipAt = at
	}
}

// expect follows code that should raise or warn, and reports whether that is up to the code under test.
func (r *run) expect(at *python.Node, body func()) bool {
	r.seen[at] = true
	outer, runs, checks := r.within, r.runs, r.checks
	r.within.caught, r.within.managed, r.within.trying, r.threw = true, false, false, false
	body()
	isReal := r.checks > checks || r.runs > runs && (r.flow != raised || !r.threw && !coversAssertions(at))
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

// verdict is the problems of a test that was followed to its end. ownRuns is
// how often its own body ran the code under test.
func (r *run) verdict(def *python.Node, ownRuns int) []inspect.Problem {
	if r.checks > 0 && r.fatal == nil {
		var warnings []inspect.Problem
		for _, f := range r.flaws {
			if f.Warning = true; f.weight == evenIfReal && def.Span.Contains(f.Place) && !slices.Contains(warnings, f.Problem) {
				warnings = append(warnings, f.Problem)
			}
		}
		return warnings
	}
	p := r.mainProblem(def, ownRuns)
	if !def.Span.Contains(p.Place) { // it is in a helper that other tests may use well
		p.Place = r.header(def)
	}
	return []inspect.Problem{p}
}

func (r *run) mainProblem(def *python.Node, ownRuns int) inspect.Problem {
	if r.fatal != nil {
		return *r.fatal
	}
	if r.skipAt != nil {
		return inspect.AlwaysSkipped(r.skipAt.Span)
	}
	if i := slices.IndexFunc(r.flaws, func(f flaw) bool { return f.weight >= ifStub }); i >= 0 {
		return r.flaws[i].Problem
	}
	var missed *python.Node
	def.Walk(func(n *python.Node) bool {
		if missed == nil && looksLikeCheck(n) && !r.seen[n] && n.Role != "decorator_list" {
			missed = n
		}
		return !n.Is("ClassDef") // its methods are not followed
	})
	switch {
	case missed != nil:
		return inspect.Unreached(missed.Span)
	case len(r.flaws) > 0 && r.shielded >= ownRuns:
		return r.flaws[0].Problem
	}
	return inspect.Unchecked(r.header(def), ownRuns > 0)
}
