package pytest

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

func (r *run) eval(n *python.Node) *value {
	if n == nil {
		return constant("None")
	}
	switch n.Kind {
	case "Constant":
		return constant(n.Text)
	case "Name":
		return r.lookUp(n.Text)
	case "Attribute":
		return r.attribute(r.eval(n.Child("value")), n.Text)
	case "Call":
		return r.call(n)
	case "Await":
		v := r.eval(n.Child("value"))
		r.operate(v)
		return v
	case "keyword":
		return r.eval(n.Child("value"))
	case "Lambda":
		return &value{function: &function{def: n, scope: r.scope}}
	case "NamedExpr":
		v := r.eval(n.Child("value"))
		_, home := r.scope.find(n.Child("target").Text) // in a comprehension, it sets the variable outside
		if home == nil || home == r.globals {
			home = r.scope
		}
		r.set(home, n.Child("target").Text, v)
		return v
	case "Yield", "YieldFrom":
		r.give(r.eval(n.Child("value")))
		return realValue()
	case "Compare":
		return r.comparison(n)
	case "BoolOp":
		return r.logic(n)
	case "IfExp":
		return r.choice(n)
	case "ListComp", "SetComp", "DictComp", "GeneratorExp":
		return r.comprehension(n)
	case "List", "Tuple", "Set", "Dict":
		return r.collection(n)
	}
	parts := r.evalAll(slices.DeleteFunc(slices.Clone(n.Children), func(c *python.Node) bool { return c.Span.IsZero() }))
	v := r.operate(parts...)
	switch op := n.Child("op"); {
	case op.Is("Not"):
		v.truth, v.hollow = -r.facts.truth(parts[0]), parts[0].hollow
	case op.Is("USub") && isNumber(parts[0]):
		return &value{literal: "-" + parts[0].literal, truth: parts[0].truth, present: true}
	case n.Is("BinOp"):
		return cmp.Or(simplified(op.Kind, parts[0], parts[1]), v)
	case n.Is("JoinedStr") && slices.ContainsFunc(parts, func(p *value) bool { return p.literal != "" }):
		v.truth, v.hollow = inspect.Always, true
	}
	return v
}

func (r *run) evalAll(nodes []*python.Node) []*value {
	values := make([]*value, len(nodes))
	for i, n := range nodes {
		values[i] = r.eval(n)
	}
	return values
}

func (r *run) lookUp(name string) *value {
	v, home := r.scope.find(name)
	switch {
	case r.volatile[name] && (v == nil || v.function == nil):
		return realValue()
	case v == nil && text.OneOf(name, "eval exec __import__ globals locals super"), v == nil && strings.HasPrefix(name, "__"):
		return realValue()
	case v == nil && isBuiltin(name):
		return r.imported("builtins." + name)
	case v == nil:
		r.unbound[name] = true
		return r.imported(name) // its missing import is reported apart
	case home == r.globals && len(r.calls) > 0:
		v.cell.expose(0)
	}
	return v
}

func (r *run) collection(n *python.Node) *value {
	items := r.evalAll(slices.Concat(n.All("elts"), n.All("values")))
	v := r.derive(items...)
	v.items, v.present = items, true
	v.listed = !slices.ContainsFunc(n.Children, func(c *python.Node) bool { return c.Is("Starred") || c.Is("NoneType") })
	v.hollow = v.listed && len(items) > 0
	if n.Is("Dict") {
		v.real = r.derive(v, r.derive(r.evalAll(n.All("keys"))...)).real
	} else if n.Is("Tuple") && v.hollow {
		v.truth = inspect.Always
	}
	return v
}

func (r *run) comprehension(n *python.Node) *value {
	outer := r.scope
	r.scope = newScope(outer)
	defer func() { r.scope = outer }()
	var parts []*value
	for _, clause := range n.All("generators") {
		over := r.eval(clause.Child("iter"))
		if r.facts.isEmpty(over) {
			return &value{cell: &cell{}, listed: true}
		}
		r.assign(clause.Child("target"), r.operate(over))
		parts = append(append(parts, over), r.evalAll(clause.All("ifs"))...)
	}
	r.maybe(r.facts.anyReal(parts), func() {
		parts = append(parts, r.evalAll(slices.Concat(n.All("elt"), n.All("key"), n.All("value")))...)
	})
	v := r.derive(parts...)
	if n.Child("elt") != nil {
		v.each = parts[len(parts)-1]
	}
	if n.Is("GeneratorExp") {
		v.truth, v.hollow = inspect.Always, true
	}
	return v
}

func (r *run) choice(n *python.Node) *value {
	test := r.eval(n.Child("test"))
	switch r.facts.truth(test) {
	case inspect.Always:
		return r.eval(n.Child("body"))
	case inspect.Never:
		return r.eval(n.Child("orelse"))
	}
	var yes, no *value
	r.maybe(r.facts.isReal(test), func() { yes, no = r.eval(n.Child("body")), r.eval(n.Child("orelse")) })
	v := r.derive(test, yes, no)
	if r.facts.truth(yes) == r.facts.truth(no) {
		v.truth, v.hollow = r.facts.truth(yes), true
	}
	return v
}

// logic evaluates an and or an or.
func (r *run) logic(n *python.Node) *value {
	decisive, operands := inspect.TruthOf(n.Child("op").Is("Or")), n.All("values")
	parts := []*value{r.eval(operands[0])}
	for _, operand := range operands[1:] {
		r.maybe(r.facts.isReal(parts[len(parts)-1]), func() { parts = append(parts, r.eval(operand)) })
	}
	v := r.derive(parts...)
	open := slices.DeleteFunc(parts, func(p *value) bool { return r.facts.truth(p) == -decisive })
	switch {
	case len(open) == 0:
		v.truth, v.hollow = -decisive, v.real
	case slices.ContainsFunc(open, func(p *value) bool { return r.facts.truth(p) == decisive }) || hasOpposites(r.Text, operands):
		v.truth, v.hollow = decisive, true
	default:
		v.real = r.facts.anyReal(open)
		if !v.real {
			v.cell = &cell{}
		}
	}
	return v
}

func (r *run) comparison(n *python.Node) *value {
	nodes := append(n.All("left"), n.All("comparators")...)
	operands := r.evalAll(nodes)
	if len(operands) > 2 {
		return r.operate(operands...)
	}
	return r.compare(n.Child("ops").Kind, nodes, operands[0], operands[1])
}
