package pytest

import (
	"cmp"
	"math"
	"strings"

	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

type writer struct {
	target.Writer
	*python
}

// Code never refuses: Python can say whatever a case can.
func (p *python) Code(c cases.Case) (target.Code, error) {
	w := writer{python: p}
	w.write(c)
	for _, more := range c.More {
		w.write(more)
	}
	return w.Writer.Code, nil
}

func (w *writer) write(c cases.Case) {
	for _, s := range c.Setup {
		if s.Name == "" {
			w.Line(w.value(s.Call))
		} else {
			w.Line(s.Name + " = " + w.value(s.Call))
		}
	}
	switch {
	case c.Exits:
		w.exit(c)
		return
	case c.Failure != nil:
		w.failure(c)
	case c.Call.Form != cases.Nothing:
		w.Line(cases.Result + " = " + w.value(c.Call))
	}
	for _, check := range c.Checks {
		w.Line("assert " + w.check(check))
	}
}

func (w *writer) raises(exception, call string, isExamined bool) {
	w.Use("pytest", "")
	with := "with pytest.raises(" + exception + ")"
	if isExamined {
		with += " as " + cases.Caught
	}
	w.Line(with + ":")
	w.Line(step + call)
}

// exit allows a program to return its code or to exit with it.
func (w *writer) exit(c cases.Case) {
	w.Use("sys", "")
	w.raises("SystemExit", "sys.exit("+w.value(c.Call)+")", true)
	switch check := c.Checks[0]; {
	case check.Not:
		w.Line("assert caught.value.code not in (0, None)")
	case check.Want.Text == "0" && w.api.Main(c.Call.Type).Kind != cases.Int:
		w.Line("assert caught.value.code in (0, None)")
	default:
		w.Line("assert caught.value.code == " + check.Want.Text)
	}
}

func (w *writer) failure(c cases.Case) {
	name := c.Failure.Name
	if isBuiltinError(name) && w.classes[name] == nil || w.importsOf(name) != nil {
		w.raises(w.use(name), w.value(c.Call), c.Failure.Messages != nil || c.Checks != nil)
	} else { // where it lives is unknown, and a wrong import would break the whole file
		w.raises("Exception", w.value(c.Call), true)
		w.Line("assert caught.typename == " + quote(name))
	}
	for _, message := range c.Failure.Messages {
		w.Line("assert " + quote(message) + " in str(caught.value)")
	}
}

func (w *writer) use(name string) string {
	w.Imports = append(w.Imports, w.importsOf(name)...)
	return name
}

func (w *writer) check(c cases.Check) string {
	subject := w.value(c.Subject)
	either := func(plain, denied string) string {
		if c.Not {
			return denied
		}
		return plain
	}
	not := either("", "not ")
	switch c.Op {
	case cases.Equal:
		if c.Want.Is(cases.Bool) || c.Want.Is(cases.Null) {
			return subject + " is " + not + w.value(c.Want)
		}
		return subject + either(" == ", " != ") + w.value(c.Want)
	case cases.Identical:
		return subject + " is " + w.value(c.Want)
	case cases.Near:
		return subject + either(" == ", " != ") + w.approx(c)
	case cases.Truthy:
		return not + subject
	case cases.Contains:
		return w.value(c.Want) + " " + not + "in " + subject
	case cases.StartsWith, cases.EndsWith:
		return not + subject + "." + strings.ReplaceAll(string(c.Op), " ", "") + "(" + w.value(c.Want) + ")"
	case cases.IsA:
		return "isinstance(" + subject + ", " + w.typeName(c.Want.Type) + ")"
	case cases.Exports:
		return "hasattr(" + subject + ", " + w.value(c.Want) + ")"
	}
	return not + subject + " " + string(c.Op) + " " + w.value(c.Want)
}

// approx spells out the margin unless pytest's own is the same. For a tiny number its own would admit zero.
func (w *writer) approx(c cases.Check) string {
	w.Use("pytest", "")
	if want := math.Abs(c.Want.Float()); c.Tolerance == 0 && (want == 0 || want >= cases.Rounding) {
		return "pytest.approx(" + c.Want.Text + ")"
	}
	return "pytest.approx(" + c.Want.Text + ", abs=" + c.Margin() + ")"
}

func (w *writer) typeName(t cases.Type) string {
	if class := w.classes[t.Name]; class != nil && class.Record {
		return "dict" // isinstance refuses a TypedDict
	}
	basic := map[cases.Kind]string{
		cases.Bool: "bool", cases.Int: "int", cases.Float: "float", cases.String: "str", cases.Bytes: "bytes",
		cases.List: "list", cases.Tuple: "tuple", cases.Set: "set", cases.Map: "dict",
	}
	return w.use(cmp.Or(t.Name, basic[t.Kind]))
}

func (w *writer) value(v cases.Value) string {
	switch v.Form {
	case cases.Literal:
		if v.Is(cases.Null) {
			return "None"
		}
		return v.Show(w.api.Words)
	case cases.Collection, cases.Record:
		return w.collection(v)
	case cases.EnumMember:
		return w.use(v.Type.Name) + "." + v.Text
	case cases.Variable:
		if v.Text == cases.Caught {
			return "caught.value"
		}
		return v.Text
	case cases.Field:
		if class := w.classes[w.api.Main(v.Of.Type).Name]; class != nil && class.Record {
			return w.object(v) + "[" + quote(v.Text) + "]"
		}
		return w.object(v) + "." + v.Text
	case cases.Index:
		return w.object(v) + "[" + w.items(v) + "]"
	case cases.Call, cases.Library:
		return w.call(v)
	case cases.Product:
		return w.value(*v.Of) + " * " + w.items(v)
	}
	return w.use(v.Text)
}

// object is what v is a part of, in brackets where a dot could not follow it.
func (w *writer) object(v cases.Value) string {
	if v.Of.Form == cases.Product || v.Of.Is(cases.Int) || v.Of.Is(cases.Float) {
		return "(" + w.value(*v.Of) + ")"
	}
	return w.value(*v.Of)
}

func (w *writer) items(v cases.Value) string {
	parts := target.Each(v.Items, w.value)
	for i, item := range v.Items {
		if v.Keys != nil {
			parts[i] = w.value(v.Keys[i]) + ": " + parts[i]
		} else if item.Keyword != "" {
			parts[i] = item.Keyword + "=" + parts[i]
		}
	}
	return strings.Join(parts, ", ")
}

func (w *writer) collection(v cases.Value) string {
	items := w.items(v)
	switch {
	case v.Is(cases.List):
		return "[" + items + "]"
	case v.Is(cases.Tuple) && len(v.Items) == 1:
		return "(" + items + ",)"
	case v.Is(cases.Tuple):
		return "(" + items + ")"
	case v.Is(cases.Set) && items == "":
		return "set()"
	}
	return "{" + items + "}"
}

func (w *writer) call(v cases.Value) string {
	var name string
	args := w.items(v)
	switch {
	case v.Of != nil:
		name = w.object(v) + "." + v.Text
	case v.Text == cases.Import:
		w.Use("importlib", "")
		name = "importlib.import_module"
	case v.Form == cases.Call && w.importsOf(v.Text) == nil:
		w.Imports, name = append(w.Imports, importsFrom(w.api.Only, v.Text)...), v.Text
	default:
		name = w.use(v.Text)
	}
	if name == "Decimal" && len(v.Items) == 1 && v.Items[0].Keyword == "" && (v.Items[0].Is(cases.Int) || v.Items[0].Is(cases.Float)) {
		args = quote(args) // 1.1 is not exact as a float
	}
	code := name + "(" + args + ")"
	if v.Form == cases.Call && v.Callee.Async {
		w.Use("asyncio", "")
		code = "asyncio.run(" + code + ")"
	}
	if v.Form == cases.Call && w.api.Main(v.Callee.Returns).Kind == cases.Stream {
		code = "list(" + code + ")"
	}
	return code
}
