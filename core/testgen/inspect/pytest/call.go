package pytest

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// Past these limits code is trusted instead of followed, which keeps the
// time for each test bounded.
const (
	maxDepth   = 10
	maxPatches = 200
	maxSpent   = 48 << 10
)

// arguments is those of one call.
type arguments struct {
	at     *python.Node
	plain  []*value
	named  map[string]*value
	all    []*value
	spread bool // some came by * or **, so their places are not known
}

func positional(at *python.Node, values ...*value) arguments {
	return arguments{at: at, plain: values, all: values}
}

func (r *run) call(n *python.Node) *value {
	target := n.Child("func")
	var owner, callee *value
	if target.Is("Attribute") {
		owner = r.eval(target.Child("value"))
	} else {
		callee = r.eval(target)
	}
	args := positional(n, r.evalAll(n.All("args"))...)
	args.spread = slices.ContainsFunc(n.All("args"), func(arg *python.Node) bool { return arg.Is("Starred") })
	args.named = map[string]*value{}
	for _, keyword := range n.All("keywords") {
		args.named[keyword.Text] = r.eval(keyword)
		args.all, args.spread = append(args.all, args.named[keyword.Text]), args.spread || keyword.Text == ""
	}
	if r.flow != running {
		return realValue()
	}
	r.evidence.seen[n] = true
	if owner != nil {
		if v := r.method(owner, target.Text, args); v != nil {
			return v
		}
		callee = r.attribute(owner, target.Text)
	}
	return r.apply(callee, args)
}

// method calls a method that means something of its own, and is nil for any other.
func (r *run) method(owner *value, name string, args arguments) *value {
	switch {
	case owner.mock != nil:
		return r.mockMethod(owner, name, args)
	case r.patches.find(owner, name) != nil, owner.ref != "":
	case owner.self != nil:
		if !owner.self.has(name) {
			return r.apply(&value{real: true, ref: r.inherited(owner.self.class, name)}, args)
		}
	case text.OneOf(name, "startswith endswith") && len(args.plain) == 1 && args.plain[0].literal == "'":
		return tautology()
	case r.facts.isReal(owner):
		if strings.HasPrefix(name, "assert") || isExpectation(name) {
			return r.apply(&value{real: true, ref: "." + name}, args)
		}
		if text.OneOf(name, "count __len__") && len(args.all) < 2 {
			v := r.apply(r.attribute(owner, name), args)
			v.natural = len(args.all) == 1 || name == "__len__"
			return v
		}
	case text.OneOf(name, "items keys values copy") && r.facts.isEmpty(owner):
		return &value{cell: &cell{}, listed: true}
	default:
		r.change(owner, args.all...)
		return r.operate(append(args.all, owner)...)
	}
	return nil
}

func (r *run) apply(callee *value, args arguments) *value {
	switch {
	case callee.function != nil:
		return r.follow(callee.function, args)
	case callee.mock != nil:
		return r.callMock(callee, args)
	case callee.ref != "":
		if v := r.framework(callee, args); v != nil {
			return v
		}
		if v := r.library(callee, args); v != nil {
			return v
		}
	}
	v := r.operate(append(args.all, callee)...)
	if v.real {
		r.escape(v)
	}
	v.madeBy = callee.ref
	return v
}

// affords charges for following some code, and reports whether that is within the limit.
func (r *run) affords(code *python.Node) bool {
	r.spent += code.Span.Len()
	return r.spent <= maxSpent
}

// follow calls a function of the test file.
func (r *run) follow(f *function, args arguments) *value {
	if len(r.calls) >= maxDepth || f.def != r.test && !r.affords(f.def) || slices.Contains(r.calls, f.def) {
		r.escape(slices.DeleteFunc(slices.Clone(args.all), func(v *value) bool { return v.function != nil })...)
		r.facts.runs++
		if !slices.Contains(r.calls, f.def) {
			r.evidence.checks++
		}
		return realValue()
	}
	if args.at != nil && !f.def.Is("Lambda") && isEmptyBody(f.def) && (isHelperName(f.def.Text) || r.facts.anyReal(args.all)) {
		r.evidence.note(inspect.EmptyHelper(args.at.Span, f.def.Text), ifStub)
	}
	outer, exits, results := r.scope, r.exits, r.results
	r.calls, r.scope, r.results = append(r.calls, f.def), newScope(f.scope), nil
	r.bind(f, args)
	isLazy := isGenerator(f.def) && f.def.Child("decorator_list") == nil
	switch {
	case f.def.Is("Lambda"):
		r.give(r.eval(f.def.Child("body")))
	case isLazy: // whoever iterates decides how far it runs
		r.maybe(false, func() { r.block(f.def.All("body")) })
	default:
		r.block(f.def.All("body"))
	}
	v := r.result()
	if r.flow < raised || len(r.results) > 0 && r.exits.conditional { // it may have returned before that
		r.flow = running
	}
	r.calls, r.scope, r.exits, r.results = r.calls[:len(r.calls)-1], outer, exits, results
	if isLazy {
		return r.derive(v) // a generator of v, not v
	}
	return v
}

func isGenerator(def *python.Node) (yields bool) {
	def.Walk(func(n *python.Node) bool {
		yields = yields || n.Is("Yield") || n.Is("YieldFrom")
		return n == def || !opensScope(n)
	})
	return yields
}

func (r *run) result() *value {
	switch {
	case len(r.results) == 1 && !r.exits.conditional:
		return r.results[0]
	case len(r.results) == 0 && !r.exits.real:
		return &value{}
	}
	return r.derive(append(r.results, &value{real: r.exits.real})...)
}

func parameters(def *python.Node) []*python.Node {
	args := def.Child("args")
	return slices.Concat(args.All("posonlyargs"), args.All("args"), args.All("kwonlyargs"))
}

// defaultsOf is the default of each of a function's parameters, or nil.
func defaultsOf(def *python.Node) []*python.Node {
	args := def.Child("args")
	given := slices.Concat(args.All("defaults"), args.All("kw_defaults"))
	defaults := make([]*python.Node, len(parameters(def)))
	for i, n := range given {
		if !n.Is("NoneType") {
			defaults[len(defaults)-len(given)+i] = n
		}
	}
	return defaults
}

func (r *run) bind(f *function, args arguments) {
	plain, defaults := slices.Concat(f.bound, args.plain), defaultsOf(f.def)
	vars := map[string]*value{} // apart, since a default such as x=x means the outer x
	for i, parameter := range parameters(f.def) {
		v := args.named[parameter.Text]
		switch {
		case v != nil:
		case args.spread && i >= len(f.bound):
			v = r.derive(append(args.all, r.eval(defaults[i]))...)
		case i < len(plain) && parameter.Role != "kwonlyargs":
			v = plain[i]
		case defaults[i] != nil:
			v = r.eval(defaults[i])
		default:
			v = realValue()
		}
		vars[parameter.Text] = v
	}
	for _, rest := range slices.Concat(f.def.Child("args").All("vararg"), f.def.Child("args").All("kwarg")) {
		vars[rest.Text] = r.derive(args.all...)
	}
	r.scope.vars = vars
}

// callBack follows a function that other code may call at any time, with any arguments.
func (r *run) callBack(f *function) (v *value) {
	outer, runs := r.within, r.facts.runs
	r.within.caught = true
	r.maybe(true, func() { v = r.follow(f, arguments{all: []*value{realValue()}, spread: true}) })
	r.within = outer
	if v.function != nil || v.mock != nil {
		v = r.derive(v)
	}
	return &value{real: r.facts.runs > runs, cell: v.cell}
}

func isEmptyBody(def *python.Node) bool {
	return !slices.ContainsFunc(def.All("body"), func(n *python.Node) bool {
		isBare := n.Child("value") == nil || n.Child("value").Is("Constant")
		return !isBare || !text.OneOf(n.Kind, "Pass Expr Return")
	})
}

// decoratorName is the last part of a decorator's name, called or not.
func decoratorName(decorator *python.Node) string {
	if decorator.Is("Call") {
		decorator = decorator.Child("func")
	}
	return lastPart(decorator.Dotted())
}

func isDecorated(def *python.Node, names string) bool {
	return slices.ContainsFunc(def.All("decorator_list"), func(d *python.Node) bool { return text.OneOf(decoratorName(d), names) })
}

// callMock gives back what the test configured, which says nothing of the code under test.
func (r *run) callMock(callee *value, args arguments) *value {
	if r.facts.anyReal(args.all) {
		callee.cell.root().real = true
	}
	effect := cmp.Or(callee.mock.members["side_effect"], callee.mock.members["wraps"])
	switch {
	case effect == nil:
		return r.mockAttribute(callee, "return_value")
	case effect.function != nil, effect.real && !mentions(effect.ref, "error exception") && !effect.listed:
		return r.apply(effect, args)
	}
	return &value{}
}
