package pytest

import (
	"cmp"
	"strings"

	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

func (r *run) statement(n *python.Node) {
	switch n.Kind {
	case "Expr":
		r.discard(n, r.eval(n.Child("value")))
	case "Assert":
		r.check(n, r.eval(n.Child("test")))
	case "Raise":
		r.raise(n)
	case "Return":
		r.give(r.eval(n.Child("value")))
		if len(r.calls) == 1 && r.calls[0] == r.test && n.Child("value").Is("Compare") {
			r.evidence.note(inspect.Problem{Rule: inspect.CheckLost, Place: n.Span, Message: "pytest ignores what a test returns. Write assert instead of return."}, evenIfReal)
		}
		r.flow = max(r.flow, returned)
	case "Break", "Continue":
		r.flow = jumped
	case "Assign", "AnnAssign":
		if n.Child("value") != nil {
			v := r.eval(n.Child("value"))
			if v.boolean && r.endsTest(n) {
				r.unasserted(n)
			}
			r.assign(n.Child("target"), v)
			for _, target := range n.All("targets") {
				r.assign(target, v)
			}
		}
	case "AugAssign":
		old, operand := r.eval(n.Child("target")), r.eval(n.Child("value"))
		r.change(old, operand)
		r.assign(n.Child("target"), r.operate(old, operand))
	case "Delete":
		for _, target := range n.Children {
			r.assign(target, r.operate(r.eval(target)))
		}
	case "If":
		r.branch(n)
	case "For", "AsyncFor", "While":
		r.loop(n)
	case "Try", "TryStar":
		r.try(n)
	case "With", "AsyncWith":
		r.with(n, n.All("items"))
	case "Match":
		r.match(n)
	case "Import", "ImportFrom":
		r.imports(n)
	case "FunctionDef", "AsyncFunctionDef":
		r.set(r.scope, n.Text, r.define(n))
	case "ClassDef":
		r.set(r.scope, n.Text, r.defineClass(n))
	}
}

// give records what a function returns or yields.
func (r *run) give(v *value) {
	if r.decidedByCode() && !r.facts.isReal(v) {
		v = r.derive(v, realValue())
	}
	r.results = append(r.results, v)
}

func (r *run) assign(target *python.Node, v *value) {
	switch {
	case target == nil:
	case target.Is("Name"):
		if r.unbound[target.Text] {
			v.cell.expose(r.facts.runs)
		}
		r.set(r.scope, target.Text, v)
	case target.Is("Attribute"):
		r.setAttribute(r.eval(target.Child("value")), target.Text, v)
	case target.Is("Subscript"):
		owner, key := r.eval(target.Child("value")), r.eval(target.Child("slice"))
		r.change(owner, key, v)
		r.operate(owner)
	case target.Is("Starred"):
		r.assign(target.Child("value"), r.derive(v))
	default:
		parts := target.All("elts")
		size, known := r.facts.size(v)
		for i, part := range parts {
			if known && size == len(parts) {
				r.assign(part, v.items[i])
			} else {
				r.assign(part, r.operate(v))
			}
		}
	}
}

func (r *run) match(n *python.Node) {
	subject := r.operate(r.eval(n.Child("subject")))
	for _, arm := range n.All("cases") {
		for name := range boundNames(arm.Child("pattern")) {
			r.set(r.scope, name, r.derive(subject))
		}
		if name := binds(arm.Child("pattern")); name != "" {
			r.set(r.scope, name, subject)
		}
		decides := r.derive(subject, r.eval(arm.Child("guard")))
		r.maybe(decides.real, func() { r.block(arm.All("body")) })
	}
}

func (r *run) imports(n *python.Node) {
	for _, alias := range n.All("names") {
		ref := alias.Text
		switch {
		case n.Child("level") != nil:
			ref = "." + n.Text + "." + ref
		case n.Is("ImportFrom"):
			ref = n.Text + "." + ref
		case alias.Child("asname") == nil:
			ref = firstPart(ref)
		}
		r.set(r.scope, binds(alias), cmp.Or(r.patches[patchKey{name: ref}], r.imported(ref)))
		r.operate(r.scope.vars[binds(alias)])
	}
}

// define makes a function, and applies its decorators.
func (r *run) define(def *python.Node) *value {
	v := &value{function: &function{def: def, scope: r.scope}}
	if len(r.calls) == 0 && strings.HasPrefix(def.Text, "test") {
		return v // its decorators are read when it is judged
	}
	for _, decorator := range def.All("decorator_list") {
		if wrapper := r.eval(decorator); r.facts.isReal(wrapper) || wrapper.function != nil {
			r.escape(v, wrapper)
			r.facts.runs++
			return realValue()
		}
	}
	return v
}

// defineClass makes a class of the test file. Its methods are not followed: it
// is real if it mentions anything real, and otherwise a stand-in that shares
// the variables it uses.
func (r *run) defineClass(class *python.Node) *value {
	v := &value{cell: &cell{}, real: r.mentionsReal(class)}
	if len(r.calls) == 0 && isTestClass(class) {
		return v
	}
	class.Walk(func(n *python.Node) bool {
		if used, _ := r.scope.find(n.Text); n.Is("Name") && used != nil {
			used.cell.expose(r.facts.runs)
		} else if n.Is("Name") {
			r.unbound[n.Text] = true
		}
		return true
	})
	v.real = v.real || reacts(class)
	return r.operate(v)
}
