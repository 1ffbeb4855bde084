package vitest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

// use imports a name of the design.
func (w *writer) use(name string) string {
	home := cmp.Or(w.api.Homes[name].Path, w.api.Only)
	if class := w.classes[name]; home == "" || class != nil && class.Record {
		return w.Refuse(fmt.Errorf("the design gives no file that exports %s as a value", name))
	}
	w.Imports = append(w.Imports, w.importFrom(home, name))
	return name
}

// value casts what a row gives the wrong type on purpose, or with fields left out, so that the file still compiles.
func (w *writer) value(v cases.Value) string {
	if w.typed && (v.Mistyped || w.isPartial(v)) {
		return w.bracketed(v) + " as never"
	}
	return w.expression(v)
}

func (w *writer) isPartial(v cases.Value) bool {
	return v.Form == cases.Record && slices.ContainsFunc(w.classes[v.Type.Name].Fields, func(field cases.Param) bool {
		return field.Required() && !slices.ContainsFunc(v.Keys, func(key cases.Value) bool { return key.Text == field.Name })
	})
}

// bracketed is a value that an operator or a dot can follow.
func (w *writer) bracketed(v cases.Value) string {
	code := w.expression(v)
	if v.Form == cases.Product || strings.HasPrefix(code, "await ") || strings.HasPrefix(code, "-") {
		return "(" + code + ")"
	}
	return code
}

// object is bracketed, for a value that a check takes to be there.
func (w *writer) object(v cases.Value) string {
	if w.allows(v.Type, "null") || w.allows(v.Type, "undefined") {
		return w.bracketed(v) + w.ifTyped("!")
	}
	return w.bracketed(v)
}

func (w *writer) expression(v cases.Value) string {
	switch v.Form {
	case cases.Nothing:
		return "undefined"
	case cases.Literal:
		return w.literal(v)
	case cases.Collection, cases.Record:
		return w.collection(v)
	case cases.EnumMember:
		return w.use(v.Type.Name) + "." + v.Text
	case cases.Variable:
		if v.Text == cases.Caught && w.typed {
			return "(caught as " + w.use(v.Type.Name) + ")"
		}
		return v.Text
	case cases.Field:
		return w.object(*v.Of) + "." + v.Text
	case cases.Index:
		return w.index(v)
	case cases.Call:
		return w.call(v)
	case cases.Library:
		return w.library(v)
	case cases.Product:
		return w.product(v)
	}
	return w.use(v.Text)
}

func (w *writer) literal(v cases.Value) string {
	const maxExact = 1 << 53
	switch {
	case v.Is(cases.String):
		return quote(v.Text)
	case v.Is(cases.Null) && v.As.Name == "undefined":
		return "undefined"
	case v.Is(cases.Int) && v.As.Name == "bigint":
		return v.Text + "n"
	case v.Is(cases.Bytes) || v.Is(cases.Int) && math.Abs(v.Float()) > maxExact:
		return w.Refuse(fmt.Errorf("JavaScript has no exact literal for %s", v))
	}
	return v.String()
}

func (w *writer) collection(v cases.Value) string {
	parts := target.Each(v.Items, w.value)
	for i, key := range v.Keys {
		switch {
		case v.As.Name == "Map":
			parts[i] = "[" + w.value(key) + ", " + parts[i] + "]"
		case key.Is(cases.String) && target.IsIdentifier(key.Text) && key.Text != "__proto__":
			parts[i] = key.Text + ": " + parts[i]
		case key.Is(cases.String) && key.Text != "__proto__":
			parts[i] = quote(key.Text) + ": " + parts[i]
		default:
			parts[i] = "[" + w.value(key) + "]: " + parts[i]
		}
	}
	items := strings.Join(parts, ", ")
	switch {
	case v.As.Name == "Map":
		return "new Map([" + items + "])"
	case v.As.Name == "Set" || v.Is(cases.Set):
		return "new Set([" + items + "])"
	case v.Is(cases.List) || v.Is(cases.Tuple):
		return "[" + items + "]"
	case items == "":
		return "{}"
	}
	return "{ " + items + " }"
}

func (w *writer) index(v cases.Value) string {
	key := v.Items[0]
	switch {
	case w.api.Main(v.Of.Type).Name == "Map":
		return w.object(*v.Of) + ".get(" + w.value(key) + ")"
	case key.Is(cases.Int) && key.Float() < 0:
		return w.object(*v.Of) + ".at(" + key.Text + ")"
	}
	return w.object(*v.Of) + "[" + w.value(key) + "]"
}

func (w *writer) call(v cases.Value) string {
	if slices.ContainsFunc(v.Items, func(arg cases.Value) bool { return v.Callee.Params[arg.Position].RestNamed }) {
		return w.Refuse(fmt.Errorf("the design gives %s no signature to put named arguments in order by", v.Text))
	}
	var name string
	switch {
	case v.Of != nil:
		name = w.object(*v.Of) + "." + v.Text
	case v.Callee.Constructor:
		name = "new " + w.use(v.Text)
	default:
		name = w.use(v.Text)
	}
	code := name + "(" + strings.Join(target.Each(target.InOrder(v), w.value), ", ") + ")"
	// Without a signature it may be asynchronous, and waiting for a plain value does no harm.
	if v.Callee.Async || v.Callee.Signature == "" {
		w.Awaits, code = true, "await "+code
	}
	if w.api.Main(v.Callee.Returns).Kind == cases.Stream {
		code = "Array.from(" + code + ")"
	}
	return code
}

func (w *writer) library(v cases.Value) string {
	args := "(" + strings.Join(target.Each(v.Items, w.value), ", ") + ")"
	switch {
	case v.Of != nil && !v.Of.Is(cases.Int):
		return w.object(*v.Of) + "." + v.Text + args
	case v.Of == nil && v.Text != cases.Length:
		return "new " + v.Text + args
	case v.Of != nil || len(v.Items) != 1:
		return w.Refuse(errCheck)
	}
	switch t := w.api.Main(v.Items[0].Type); {
	case t.Name == "Map" || t.Name == "Set":
		return w.object(v.Items[0]) + ".size"
	case t.Kind == cases.Map:
		return "Object.keys(" + w.object(v.Items[0]) + ").length"
	case !t.Kind.IsSized():
		return w.Refuse(errCheck)
	}
	return w.object(v.Items[0]) + ".length"
}

func (w *writer) product(v cases.Value) string {
	switch by := w.value(v.Items[0]); {
	case v.Of.Is(cases.String):
		return w.value(*v.Of) + ".repeat(" + by + ")"
	case v.Of.Is(cases.Int) && v.Of.As.Name != "bigint":
		return w.value(*v.Of) + " * " + by
	case v.Of.Is(cases.List):
		return "Array(" + by + ").fill(" + w.value(*v.Of) + ").flat()"
	}
	return w.Refuse(errCheck)
}
