package validate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"redline/core/python"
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
	case "Await", "keyword":
		return r.eval(n.Child("value"))
	case "Lambda":
		return &value{function: &function{def: n, scope: r.scope}}
	case "NamedExpr":
		v := r.eval(n.Child("value"))
		r.assign(n.Child("target"), v)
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
		v.truth, v.hollow = -r.truth(parts[0]), parts[0].hollow
	case op.Is("USub") && isNumber(parts[0]):
		return &value{literal: "-" + parts[0].literal, truth: parts[0].truth, present: true}
	case n.Is("JoinedStr") && slices.ContainsFunc(parts, func(p *value) bool { return p.literal != "" }):
		v.truth, v.hollow = always, true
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
	case v == nil && oneOf(name, "eval exec __import__ globals locals super"), v == nil && strings.HasPrefix(name, "__"):
		return realValue()
	case v == nil && isBuiltin(name):
		return r.imported("builtins." + name)
	case v == nil:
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
		v.truth = always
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
		if r.isEmpty(over) {
			return &value{cell: &cell{}, listed: true}
		}
		r.assign(clause.Child("target"), r.operate(over))
		parts = append(append(parts, over), r.evalAll(clause.All("ifs"))...)
	}
	r.maybe(r.anyReal(parts), func() {
		parts = append(parts, r.evalAll(slices.Concat(n.All("elt"), n.All("key"), n.All("value")))...)
	})
	v := r.derive(parts...)
	if n.Is("GeneratorExp") {
		v.truth, v.hollow = always, true
	}
	return v
}

func (r *run) choice(n *python.Node) *value {
	test := r.eval(n.Child("test"))
	switch r.truth(test) {
	case always:
		return r.eval(n.Child("body"))
	case never:
		return r.eval(n.Child("orelse"))
	}
	var yes, no *value
	r.maybe(r.isReal(test), func() { yes, no = r.eval(n.Child("body")), r.eval(n.Child("orelse")) })
	v := r.derive(test, yes, no)
	if r.truth(yes) == r.truth(no) {
		v.truth, v.hollow = r.truth(yes), true
	}
	return v
}

// logic evaluates an and or an or.
func (r *run) logic(n *python.Node) *value {
	decisive, operands := truthOf(n.Child("op").Is("Or")), n.All("values")
	parts := []*value{r.eval(operands[0])}
	for _, operand := range operands[1:] {
		r.maybe(r.isReal(parts[len(parts)-1]), func() { parts = append(parts, r.eval(operand)) })
	}
	v := r.derive(parts...)
	open := slices.DeleteFunc(parts, func(p *value) bool { return r.truth(p) == -decisive })
	switch {
	case len(open) == 0:
		v.truth, v.hollow = -decisive, v.real
	case slices.ContainsFunc(open, func(p *value) bool { return r.truth(p) == decisive }) || r.hasOpposites(operands):
		v.truth, v.hollow = decisive, true
	default:
		v.real = r.anyReal(open)
		if !v.real {
			v.cell = &cell{}
		}
	}
	return v
}

// hasOpposites reports whether one operand denies another, as in x == 1 or x != 1.
func (r *run) hasOpposites(operands []*python.Node) bool {
	opposite := map[string]string{"NotEq": "Eq", "IsNot": "Is", "NotIn": "In", "GtE": "Lt", "LtE": "Gt"}
	claims := map[string]bool{}
	for _, n := range operands {
		claim, holds := n.Span.Of(r.Text), true
		if n.Child("op").Is("Not") {
			n, holds = n.Child("operand"), false
			claim = n.Span.Of(r.Text)
		}
		if ops := n.All("ops"); len(ops) == 1 {
			positive, denies := opposite[ops[0].Kind]
			claim = n.Child("left").Span.Of(r.Text) + cmp.Or(positive, ops[0].Kind) + n.Child("comparators").Span.Of(r.Text)
			holds = holds != denies
		}
		if earlier, seen := claims[claim]; seen && earlier != holds {
			return true
		}
		claims[claim] = holds
	}
	return false
}

func (r *run) comparison(n *python.Node) *value {
	nodes := append(n.All("left"), n.All("comparators")...)
	operands := r.evalAll(nodes)
	if len(operands) > 2 {
		return r.operate(operands...)
	}
	return r.compare(n.Child("ops").Kind, nodes, operands[0], operands[1])
}

// compare applies an operator, and finds the cases whose form decides the result.
func (r *run) compare(op string, nodes []*python.Node, a, b *value) *value {
	v := r.operate(a, b)
	v.present = true
	equal, differs := oneOf(op, "Eq Is"), oneOf(op, "NotEq IsNot")
	byForm := func(holds bool) { v.truth, v.hollow = truthOf(holds), true }
	switch {
	case isNumber(a) && isNumber(b):
		order := cmp.Compare(number(a), number(b))
		v.truth = truthOf(oneOf(op, [...]string{"Lt LtE NotEq IsNot", "Eq Is LtE GtE", "Gt GtE NotEq IsNot"}[order+1]))
	case a.literal != "" && b.literal != "" && (equal || differs):
		v.truth = truthOf(a.literal == b.literal == equal)
	case oneOf(op, "Eq Is LtE GtE") && r.isSame(op, nodes, a, b):
		byForm(true)
	case op == "Eq" && (lastPart(a.ref) == "ANY" || lastPart(b.ref) == "ANY"):
		byForm(true)
	case differs && b.literal == "None" && (a.present || a.ref != "" && r.called[a.ref]):
		byForm(true)
	case a.natural && isNumber(b) && (op == "GtE" && number(b) <= 0 || oneOf(op, "Gt NotEq") && number(b) < 0):
		byForm(true)
	case b.natural && isNumber(a) && (op == "LtE" && number(a) <= 0 || oneOf(op, "Lt NotEq") && number(a) < 0):
		byForm(true)
	case op == "In" && (a.literal == "'" && b.present && !b.listed || nodes[1].Child("elts") != nil && slices.Contains(b.items, a)):
		byForm(true)
	case op == "NotIn" && r.isEmpty(b) && !r.within.conditional:
		byForm(true)
	}
	return v
}

// isSame reports whether both sides of a comparison are one value. Two equal
// calls are not, if the test is about getting the same answer twice.
func (r *run) isSame(op string, nodes []*python.Node, a, b *value) bool {
	if a == b {
		return true
	}
	if nodes[0].Span.Of(r.Text) != nodes[1].Span.Of(r.Text) || op == "Is" {
		return false
	}
	constructs := contains(nodes[0], func(n *python.Node) bool {
		name := lastPart(n.Child("func").Dotted())
		return name != "" && name[:1] != strings.ToLower(name[:1])
	})
	return !constructs && r.test != nil && !mentions(r.test.Text, "determin stable same idempot repeat reproduc eq consistent cache hash twice seed")
}

func isNumber(v *value) bool {
	digits := strings.TrimPrefix(v.literal, "-")
	return digits != "" && digits[0] >= '0' && digits[0] <= '9' && !strings.HasSuffix(digits, "j")
}

func number(v *value) float64 {
	literal := v.literal
	if strings.Contains(literal, "x") {
		literal += "p0"
	}
	n, _ := strconv.ParseFloat(literal, 64) // out of range is infinite, which still compares
	return n
}
