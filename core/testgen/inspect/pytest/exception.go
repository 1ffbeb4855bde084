package pytest

import (
	"maps"
	"slices"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

func (r *run) try(n *python.Node) {
	handlers, before, outer := n.All("handlers"), r.facts.runs, r.within
	r.within.swallows = outer.swallows || slices.ContainsFunc(n.All("finalbody"), func(last *python.Node) bool { return last.Is("Return") })
	if len(handlers) == 0 {
		r.block(n.All("body"))
		r.within = outer
	} else {
		r.within.caught, r.within.trying, r.within.tryStart = true, true, before
		r.within.swallows = r.within.swallows || slices.ContainsFunc(handlers, swallowsAssertions)
		left := r.maybeFails(n.All("body"))
		r.within = outer
		isReal := r.facts.runs > before
		for _, handler := range handlers {
			r.maybe(isReal, func() {
				r.set(r.scope, handler.Text, &value{real: isReal})
				r.block(handler.All("body"))
			})
		}
		if isReal && !slices.ContainsFunc(handlers, reacts) {
			r.evidence.shielded += r.facts.runs - before
			r.evidence.note(inspect.Problem{Rule: inspect.CheckLost, Place: handlers[0].Span, Message: "The except drops the failure, so the test cannot fail. Remove it, or use pytest.raises."}, ifNothingElseRan)
		}
		if left == running {
			r.maybe(isReal, func() { r.block(n.All("orelse")) })
		}
	}
	left := r.flow
	r.flow = running
	r.block(n.All("finalbody"))
	r.flow = max(r.flow, left)
}

// maybeFails follows the body of a try, which the code under test may cut short.
func (r *run) maybeFails(body []*python.Node) flow {
	before, mark := r.facts.runs, len(r.writes)
	left := r.maybe(false, func() { r.block(body) })
	for _, w := range slices.Clone(r.writes[mark:]) {
		if now := w.scope.vars[w.name]; r.facts.runs > before && now.function == nil && now.ref == "" && now.mock == nil {
			w.scope.vars[w.name] = r.derive(now, realValue())
		}
	}
	return left
}

func swallowsAssertions(handler *python.Node) bool {
	return (handler.Child("type") == nil || coversAssertions(handler.Child("type"))) && !reacts(handler)
}

func coversAssertions(exceptions *python.Node) bool {
	return contains(exceptions, func(n *python.Node) bool {
		return n.Is("Name") && text.OneOf(n.Text, "AssertionError Exception BaseException")
	})
}

// reacts reports whether a handler can fail the test.
func reacts(handler *python.Node) bool {
	return contains(handler, func(n *python.Node) bool { return n.Is("Raise") || looksLikeCheck(n) })
}

func contains(code *python.Node, matches func(*python.Node) bool) (found bool) {
	code.Walk(func(n *python.Node) bool {
		found = found || matches(n)
		return !found
	})
	return found
}

// with follows a with statement from one of its items on.
func (r *run) with(n *python.Node, items []*python.Node) {
	if len(items) == 0 {
		r.block(n.All("body"))
		return
	}
	outer, patches := r.within, maps.Clone(r.patches)
	expr := items[0].Child("context_expr")
	manager := r.eval(expr)
	entered := manager
	if manager.expects {
		entered = &value{cell: &cell{}}
	}
	r.assign(items[0].Child("optional_vars"), entered)
	rest := func() { r.with(n, items[1:]) }
	switch {
	case manager.expects:
		entered.cell.root().real = r.expect(expr, rest)
	case lastPart(expr.Child("func").Dotted()) == "suppress":
		r.within.caught, r.within.swallows = true, outer.swallows || coversAssertions(expr)
		r.maybe(false, rest)
	case r.facts.isReal(manager):
		r.facts.runs++
		r.within.managed = true
		rest()
		if r.flow == raised && r.evidence.fatal == nil {
			r.flow = running
		}
	default:
		rest()
	}
	r.within, r.patches = outer, patches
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
