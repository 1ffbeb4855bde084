package trace

import (
	"strings"

	"redline/core/testgen/inspect"
)

// flow is how the code that is being followed left off.
type flow int

const (
	running flow = iota
	jumped
	returned
	thrown
	skipped
)

// guard is what stands between the start of a test and a statement.
type guard struct {
	conditional bool // the statement may not be reached
	real        bool // and the code under test decides
}

// enclosure is what the enclosing blocks do to a statement.
type enclosure struct {
	guard
	callback bool
	trying   bool // what is thrown is caught, in a block that began after tryStart runs
	tryStart int
	lost     *inspect.Problem // why a failure here does not fail the test
}

// frame belongs to one call.
type frame struct {
	exits    guard // of the early exits that it has passed
	results  []*value
	deferred []func()
}

func (r *run) statement(n *Node) {
	switch n.Kind {
	case Block:
		r.block(n.Children)
	case Declare, Assign:
		r.bind(n.Kind, r.eval(n.Child(0)), n.From(1))
	case If:
		r.branch(n)
	case Loop, While:
		r.loop(n)
	case Cases:
		for _, branch := range n.Children {
			r.maybe(r.runs > 0, func() { r.eval(branch) })
		}
	case Try:
		r.try(n)
	case Subtest:
		r.subtest(r.eval(n.Child(0)))
	case Defer:
		r.postpone(n.Child(0))
		if n.Text == Catches && !r.within.trying {
			r.within.trying, r.within.tryStart = true, r.runs
		}
	case Patch:
		r.patches[n.Child(0).Dotted()] = r.derive(append(r.evalAll(n.From(1)), &value{cell: &cell{exposed: true}})...)
		delete(r.patches, "")
	case Return:
		r.results = append(r.results, r.evalAll(n.Children)...)
		r.flow = max(r.flow, returned)
	case Jump:
		r.flow, r.evidence.compared = jumped, nil
	default:
		r.outcome(n)
	}
}

func (r *run) block(statements []*Node) {
	r.scope = newScope(r.scope)
	for _, n := range statements[:min(len(statements), r.limit-r.steps)] {
		if n.Is(Declare) && n.Child(0).Is(Func) { // JavaScript can call a function above its definition
			r.eval(n)
		}
	}
	r.evalAll(statements)
	r.scope = r.scope.parent
}

func (r *run) bind(kind Kind, v *value, targets []*Node) {
	for _, target := range targets {
		part := v
		if len(targets) > 1 {
			part = r.derive(v)
		}
		if kind == Declare {
			r.declare(target.Text, part)
		} else {
			r.assign(target, part)
		}
	}
}

// maybe follows code that may or may not run.
func (r *run) maybe(byCode bool, body func()) {
	if r.flow != running {
		return
	}
	outer := r.within
	r.within.guard = guard{true, outer.real || byCode}
	body()
	if r.flow == jumped || r.flow == returned || r.flow == skipped {
		r.exits = guard{true, r.exits.real || r.within.real}
	}
	r.within, r.flow = outer, running
}

// repeat follows, once, code that may run any number of times.
func (r *run) repeat(byCode bool, body func()) {
	r.round++
	clear(r.known)
	r.maybe(byCode, body)
	r.round--
}

func (r *run) branch(n *Node) {
	condition := r.eval(n.Child(0))
	taken, other := n.Child(1), n.Child(2)
	if condition.hollow && condition.truth == inspect.Always && r.isReal(condition) && taken.Find(isFailure) != nil {
		condition = &value{real: true} // nobody writes a failure this way, so it is a value such as NaN
	}
	if condition.truth == inspect.Unknown {
		byCode := r.isReal(condition)
		r.maybe(byCode, func() { assume(condition, inspect.Always, func() { r.eval(taken) }) })
		r.maybe(byCode, func() { assume(condition, inspect.Never, func() { r.eval(other) }) })
		return
	}
	if condition.truth == inspect.Never {
		taken, other = other, taken
	}
	if r.flow == running && other.Find(isFailure) != nil {
		r.evidence.cannotFail(r.Source, n.Child(0), n.Child(0), condition)
	}
	r.eval(taken)
}

func isFailure(n *Node) bool { return n.Is(Fail) || n.Is(Throw) }

func (r *run) loop(n *Node) {
	over := r.eval(n.Child(0))
	if n.Is(Loop) && r.isEmpty(over) || n.Is(While) && over.truth == inspect.Never {
		return
	}
	r.scope = newScope(r.scope)
	r.repeat(r.isReal(over), func() {
		if n.Is(While) {
			r.within.real = r.within.real || r.isReal(r.eval(n.Child(0)))
		}
		r.evidence.compared = nil // a loop's condition is not meant as a check
		r.bind(Declare, r.derive(over), n.From(2))
		r.eval(n.Child(1))
	})
	r.scope = r.scope.parent
}

func (r *run) try(n *Node) {
	handler := n.Child(1)
	outer, runs := r.within, r.runs
	r.within.trying, r.within.tryStart = true, runs
	if handler.Find(reacts) == nil {
		r.within.lost = new(inspect.Swallowed(n.Span))
	}
	r.eval(n.Child(0))
	left := r.flow
	r.within, r.flow = outer, running
	r.maybe(r.runs > runs, func() { r.eval(handler) })
	if left != thrown && r.runs == runs {
		r.flow = left
	} else if left != thrown && left != running {
		r.exits = guard{true, true} // what follows is reached only if the code under test throws
	}
}

// reacts reports whether a node of a handler may pass the failure on.
func reacts(n *Node) bool { return n.CanFail() || n.Is(Call) || n.Is(Assign) }

// subtest follows a function whose skip ends only itself.
func (r *run) subtest(f *value) {
	if f.function == nil {
		r.trust()
		return
	}
	r.follow(f, nil)
	r.flow = running
}

func (r *run) postpone(code *Node) {
	scope, within := r.scope, r.within
	r.deferred = append(r.deferred, func() {
		outerScope, outer := r.scope, r.within
		r.scope, r.within = scope, within
		r.eval(code)
		r.scope, r.within = outerScope, outer
	})
}

// message is the first string in a failure.
func message(failure *Node) string {
	first := failure.Find(func(n *Node) bool { return n.Is(Literal) && strings.HasPrefix(n.Text, `"`) })
	if first == nil {
		return ""
	}
	return first.Text[1:]
}
