package validate

import (
	"slices"
	"strings"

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
	problem
	weight weight
}

// evidence is what following a test has shown.
type evidence struct {
	checks   int      // that can fail because of the code under test
	flaws    []flaw   // checks that cannot
	fatal    *problem // the test always fails here
	skipAt   *python.Node
	shielded int                   // runs whose exceptions are dropped
	seen     map[*python.Node]bool // the calls and asserts that were reached
}

func (r *run) note(p problem, w weight) { r.flaws = append(r.flaws, flaw{p, w}) }

// check weighs an assertion of a condition.
func (r *run) check(at *python.Node, condition *value) {
	r.seen[at] = true
	if condition.mock != nil {
		condition = tautology()
	}
	switch truth := r.truth(condition); {
	case r.flow != running:
	case truth == never:
		r.fail(at, false)
	case truth == always && (condition.hollow || condition.ref != "" || condition.function != nil || !usesVariables(at)):
		w := ifStub
		if at.Child("test").Is("Tuple") || at.Child("test").Is("GeneratorExp") || at.Child("test").Is("BoolOp") {
			w = evenIfReal
		}
		r.note(problem{rule: AlwaysTrue, place: at.Span, message: "`" + excerpt(at.Span.Of(r.Text)) + "` holds whatever the code does. Compare a result with the value that you expect."}, w)
	case truth == unknown && (r.isReal(condition) || r.decidedByCode()):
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
	r.note(problem{rule: ChecksItself, place: at.Span, message: "`" + excerpt(at.Span.Of(r.Text)) +
		"` checks only what the test itself set up. Call the code under test and check what it does."}, ifStub)
}

// count records a real check, unless its failure is swallowed. That of
// pytest.fail and pytest.raises gets past an except Exception.
func (r *run) count(at *python.Node, getsPast bool) {
	if r.within.swallows && !getsPast {
		r.runs++ // so that a handler that records the failure depends on the code
		r.note(problem{rule: CheckLost, place: at.Span, message: "If this check fails, the failure is caught and dropped. Move it out of the try or suppress."}, ifStub)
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
		r.fatal = &problem{rule: Unwritten, place: at.Span, message: "It always fails" + reason(at) + ". Replace that with a call and a check of its result."}
	}
}

// reason quotes the message of a failure, ready to add to a sentence.
func reason(failure *python.Node) (quoted string) {
	if failure.Is("Assert") {
		failure = failure.Child("msg")
	}
	failure.Walk(func(n *python.Node) bool {
		if message, isString := strings.CutPrefix(n.Text, "'"); isString && n.Is("Constant") && quoted == "" {
			quoted = ` with "` + excerpt(message) + `"`
		}
		return true
	})
	return quoted
}

func (r *run) raise(n *python.Node) {
	name := decoratorName(n.Child("exc"))
	runs := r.runs
	r.eval(n.Child("exc"))
	r.runs = runs // making the exception is not what the test is about
	switch {
	case oneOf(name, "SkipTest Skipped"):
		r.skip(n)
	case r.within.managed && !oneOf(name, "NotImplementedError AssertionError"):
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
func (r *run) verdict(def *python.Node, ownRuns int, isScenario bool) []problem {
	if r.checks > 0 && r.fatal == nil {
		var warnings []problem
		for _, f := range r.flaws {
			if f.warning = true; f.weight == evenIfReal && def.Span.Contains(f.place) && !slices.Contains(warnings, f.problem) {
				warnings = append(warnings, f.problem)
			}
		}
		return warnings
	}
	p := r.mainProblem(def, ownRuns, isScenario)
	if !def.Span.Contains(p.place) { // it is in a helper that other tests may use well
		p.place = r.header(def)
	}
	return []problem{p}
}

func (r *run) mainProblem(def *python.Node, ownRuns int, isScenario bool) problem {
	if r.fatal != nil {
		return *r.fatal
	}
	if r.skipAt != nil {
		return problem{rule: NeverRuns, place: r.skipAt.Span, message: "It is always skipped before it checks anything. Remove the skip, or put it under a condition."}
	}
	if i := slices.IndexFunc(r.flaws, func(f flaw) bool { return f.weight >= ifStub }); i >= 0 {
		return r.flaws[i].problem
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
		return problem{rule: NeverRuns, place: missed.Span, message: "This check is never reached. Move it to where it runs, or call the function that holds it."}
	case len(r.flaws) > 0 && r.shielded >= ownRuns:
		return r.flaws[0].problem
	case ownRuns == 0:
		return problem{rule: NoCheck, place: r.header(def), message: "It neither calls the code under test nor checks anything. Add a call and an assert."}
	}
	return problem{rule: NoCheck, place: r.header(def), warning: !isScenario, message: "It runs code but checks nothing, so it fails only on a crash. Assert something about the result."}
}
