package pytest

import (
	"maps"
	"slices"

	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// flow is how the code that is being followed left off.
type flow int

const (
	running flow = iota
	jumped       // break or continue
	returned
	raised
	skipped
)

// guard is what stands between the start of a test and a statement.
type guard struct {
	conditional bool // the statement may not be reached
	real        bool // and the code under test decides
}

func (g guard) and(other guard) guard {
	return guard{g.conditional || other.conditional, g.real || other.real}
}

// enclosure is what the enclosing blocks do to a statement.
type enclosure struct {
	guard
	caught   bool // an exception may be caught
	trying   bool // in a try, which began after tryStart runs
	tryStart int
	swallows bool // a failed assert is caught and dropped
	managed  bool // in a context manager of the code under test
}

// run follows the syntax of one test, or of the top of a module. What the syntax means is left
// to the types below it, each of which embeds the next: libraries, objects, tracker and checker.
type run struct {
	libraries
	scope   *scope
	results []*value
	unbound map[string]bool // names that a callback uses before the test has set them
	calls   []*python.Node  // the functions being followed
	spent   int             // bytes of the helpers that were followed
}

// maybe follows code that may or may not run, and reports how it left off.
// Afterwards each variable that it set holds either its old or its new value.
func (r *run) maybe(isReal bool, body func()) flow {
	outer, mark := r.within, len(r.writes)
	r.within.guard = outer.and(guard{true, isReal})
	body()
	left := r.flow
	if left == jumped || left == returned {
		r.exits = r.exits.and(guard{true, r.decidedByCode()})
	}
	r.within, r.flow = outer, running
	merged := map[write]bool{}
	writes := slices.Clone(r.writes[mark:])
	r.writes = r.writes[:mark]
	for _, w := range writes {
		key, now := write{scope: w.scope, name: w.name}, w.scope.vars[w.name]
		if !merged[key] && w.old != now {
			merged[key] = true
			r.writes = append(r.writes, w)
			if w.old != nil {
				now = r.derive(w.old, now)
				now.real = now.real || isReal
				w.scope.vars[w.name] = now
			}
		}
	}
	return left
}

func (r *run) block(statements []*python.Node) { r.blockAfter(nil, statements) }

func (r *run) blockAfter(before *python.Node, statements []*python.Node) {
	for _, n := range statements {
		switch {
		case r.flow != running:
		case isGranted(r.Text, n, before):
			r.check(n, tautology())
		default:
			r.statement(n)
		}
		before = n
	}
}

func (r *run) branch(n *python.Node) {
	test := r.eval(n.Child("test"))
	switch r.facts.truth(test) {
	case inspect.Always:
		r.block(n.All("body"))
	case inspect.Never:
		r.block(n.All("orelse"))
	default:
		runs := r.facts.runs
		r.maybe(r.facts.isReal(test), func() { r.blockAfter(n, n.All("body")) })
		r.maybe(r.facts.isReal(test), func() { r.block(n.All("orelse")) })
		if test.boolean && r.endsTest(n) && r.facts.runs == runs && !reacts(n) {
			r.unasserted(n.Child("test")) // as in: if got != 3: print("wrong")
		}
	}
}

func (r *run) loop(n *python.Node) {
	var over *value
	var enters bool
	if n.Is("While") {
		over = r.eval(n.Child("test"))
		enters = r.facts.truth(over) != inspect.Never
	} else {
		over = r.eval(n.Child("iter"))
		enters = !r.facts.isEmpty(over)
	}
	if enters {
		r.forget(n)
		if n.Is("While") {
			over = r.eval(n.Child("test"))
		} else {
			r.assign(n.Child("target"), r.operate(over))
		}
		r.maybe(r.facts.isReal(over), func() { r.block(n.All("body")) })
	}
	r.block(n.All("orelse"))
}

// forget drops what is known of the variables that a loop may change, since its
// body is followed only once.
func (r *run) forget(loop *python.Node) {
	isReal := r.mentionsReal(loop)
	loop.Walk(func(n *python.Node) bool {
		if old := r.scope.vars[n.Text]; n.Is("Name") && old != nil && n.Child("ctx") != nil {
			r.set(r.scope, n.Text, r.derive(old, &value{real: isReal}))
		} else if owner := n.Child("value"); owner.Is("Name") && (n.Role == "func" || n.Child("ctx") != nil) {
			if old := r.scope.vars[owner.Text]; old != nil && old.mock == nil && old.self == nil {
				r.change(old, &value{real: isReal})
			}
		}
		return true
	})
}

// mentionsReal reports whether some code names anything that is or may lead to the code under test.
func (r *run) mentionsReal(code *python.Node) (found bool) {
	own := boundNames(code)
	code.Walk(func(n *python.Node) bool {
		if n.Is("Name") {
			v, _ := r.scope.find(n.Text)
			found = found || v == nil && !own[n.Text] && !isBuiltin(n.Text) || v != nil && (r.facts.isReal(v) || v.function != nil || v.self != nil)
		} else if opensScope(n) {
			maps.Copy(own, boundNames(n))
		}
		found = found || n.Is("alias")
		return !found
	})
	return found
}
