package trace

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
)

// Past these limits code is trusted instead of followed, which keeps the time for each test bounded.
// A file has a limit too, since all its tests may call one long helper.
const (
	maxDepth     = 12
	maxSteps     = 20_000
	maxFileSteps = 1_000_000
)

func (r *run) evalAll(nodes []*Node) []*value {
	if len(nodes) > 2 && r.steps+len(nodes) > r.limit {
		return []*value{r.trust()}
	}
	values := make([]*value, len(nodes))
	for i, n := range nodes {
		values[i] = r.eval(n)
	}
	return values
}

func (r *run) eval(n *Node) *value {
	if n == nil || r.flow != running {
		return &value{}
	}
	r.steps++
	if r.steps > r.limit {
		return r.trust()
	}
	if len(r.patches) > 0 && r.patches[n.Dotted()] != nil {
		return r.patches[n.Dotted()]
	}
	switch n.Kind {
	case Literal:
		return r.literal(n.Text)
	case Name:
		return r.read(n.Text)
	case Pure:
		return &value{}
	case Ambient:
		return &value{cell: &cell{exposed: true}}
	case Member:
		return r.member(r.eval(n.Child(0)), n.Text)
	case Call:
		return r.call(n)
	case Op:
		return r.operation(n)
	case List:
		v := r.derive(r.evalAll(n.Children)...)
		v.empty, v.truth, v.hollow = len(n.Children) == 0, inspect.Always, true
		v.present = !v.empty // an empty one may be Go's nil
		return v
	case Func:
		return &value{function: n, scope: r.scope, truth: inspect.Always, present: true, hollow: true}
	}
	r.statement(n)
	return &value{cell: &cell{exposed: true}}
}

func (r *run) operation(n *Node) *value {
	switch n.Text {
	case "&&", "||":
		return r.logic(n)
	case "await":
		v := r.eval(n.Child(0))
		clear(r.known)
		return v
	case "&":
		if len(n.Children) == 1 {
			return r.address(n.Child(0))
		}
	}
	operands := r.evalAll(n.Children)
	for i, operand := range operands {
		if operand.function != nil && n.Text == "matches" {
			operands[i] = r.callBack(operand, false)
		}
	}
	v := r.operate(n.Text, operands...)
	if v.real && v.truth == inspect.Unknown && text.OneOf(n.Text, "== != < > <= >= contains equals") {
		r.evidence.compared, r.evidence.comparedAfter = n, r.runs
	}
	return v
}

// logic is && and ||, which the first operand decides if its truth is that of decisive.
func (r *run) logic(n *Node) *value {
	decisive := inspect.TruthOf(n.Text == "||")
	a, b := r.eval(n.Child(0)), &value{}
	if a.truth == decisive {
		return a
	}
	if a.truth != inspect.Unknown {
		return r.eval(n.Child(1))
	}
	var second inspect.Truth
	r.maybe(r.isReal(a), func() {
		assume(a, -decisive, func() {
			b = r.eval(n.Child(1))
			second = b.truth
		})
	})
	v := r.derive(a, b)
	if second == decisive {
		v.truth, v.hollow = decisive, true
	}
	return v
}

func (r *run) call(n *Node) *value {
	target := n.Child(0)
	var callee, owner *value
	if target.Is(Member) && r.patches[target.Dotted()] == nil {
		owner = r.eval(target.Child(0))
	} else {
		callee = r.eval(target)
	}
	args := r.evalAll(n.From(1))
	switch {
	case r.flow != running:
		return &value{}
	case owner == nil && callee.function != nil:
		if callee.function.Child(0).isEmpty() && slices.ContainsFunc(args, r.isReal) {
			r.evidence.note(inspect.EmptyHelper(n.Span, inspect.Excerpt(target.Span.Of(r.Source))))
		}
		return r.follow(callee, args)
	case owner == nil && callee.runner: // as done(), which has to be called
		if r.within.real || slices.ContainsFunc(args, r.isReal) {
			r.evidence.checks++
		}
		return &value{}
	case owner == nil:
		return r.apply(callee, args)
	case r.isEmpty(owner) && text.OneOf(target.Text, "forEach map every some filter"):
		return owner
	}
	for _, method := range r.Methods[target.Text] { // the owner's type is not known, so any of them may be the one
		r.maybe(r.isReal(owner), func() {
			result := r.follow(&value{function: method, scope: r.top}, append([]*value{owner}, args...))
			args = append(args, r.derive(result))
		})
	}
	return r.apply(r.refresh(target.Child(0), owner), args)
}

// apply calls a function that is not in the file. It may change its arguments, and call those that are functions.
func (r *run) apply(callee *value, args []*value) *value {
	isReal := r.isReal(callee) || callee.runner || slices.ContainsFunc(args, r.isReal)
	if isReal {
		r.runs++
	}
	clear(r.known)
	parts := []*value{callee}
	for _, arg := range args {
		if arg.function != nil {
			arg = r.callBack(arg, isReal || callee.cell != nil && callee.cell.root().exposed && r.runs > 0)
		}
		parts = append(parts, arg)
	}
	v := r.derive(parts...)
	r.change(v, v.real)
	return v
}

// follow calls a function of the file. A parameter without an argument is real.
func (r *run) follow(f *value, args []*value) *value {
	if len(r.calls) >= maxDepth {
		return r.trust()
	}
	if slices.Contains(r.calls, f.function) {
		return r.derive(append(slices.Clip(args), &value{real: true})...)
	}
	outer, caller, within := r.scope, r.frame, r.within
	r.calls, r.scope, r.frame = append(r.calls, f.function), newScope(f.scope), frame{exits: caller.exits}
	parameters := f.function.From(1)
	for i, parameter := range parameters {
		v := &value{real: true}
		switch {
		case parameter.Is(Runner):
			v = &value{runner: true}
		case i == len(parameters)-1 && len(args) > len(parameters):
			v = r.derive(args[i:]...)
		case i < len(args):
			v = args[i]
		}
		r.declare(parameter.Text, v)
	}
	r.eval(f.function.Child(0))
	r.runDeferred()
	result := r.result()
	if r.flow < thrown || len(r.results) > 0 { // it may have returned before that
		r.flow = running
	}
	r.calls, r.scope, r.frame, r.within = r.calls[:len(r.calls)-1], outer, caller, within
	return result
}

func (r *run) runDeferred() {
	left := r.flow
	for _, deferred := range slices.Backward(r.deferred) {
		r.flow = running
		deferred()
	}
	r.flow = left
}

func (r *run) result() *value {
	if len(r.results) == 1 && !r.exits.conditional {
		return r.results[0]
	}
	return r.derive(append(r.results, &value{real: r.exits.real})...)
}

// callBack follows a function that other code may call at any time, and gives what the call depends on.
func (r *run) callBack(f *value, byCode bool) *value {
	result := &value{}
	runs, outer := r.runs, r.within
	r.within.callback = true
	args := make([]*value, len(f.function.From(1)))
	for i := range args {
		args[i] = &value{real: byCode, cell: &cell{}}
	}
	r.repeat(byCode, func() { result = r.follow(f, args) })
	r.within = outer
	if result.function != nil && !slices.Contains(r.calls, result.function) {
		r.calls = append(r.calls, result.function.Child(0)) // this only counts towards the depth
		result = r.callBack(result, byCode)
		r.calls = r.calls[:len(r.calls)-1]
	}
	return &value{real: r.runs > runs || r.isReal(result) && !byCode, cell: result.cell}
}
