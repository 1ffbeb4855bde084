package gotest

import (
	"errors"
	"strconv"
	"strings"

	"redline/core/testgen/cases"
)

var errCheck = errors.New("the check does not suit the type that the design declares")

// condition is a check as Go, both ways round.
type condition struct{ before, holds, fails string }

func comparison(left, op, right string) condition {
	opposite := map[string]string{"==": "!=", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}[op]
	return condition{holds: left + " " + op + " " + right, fails: left + " " + opposite + " " + right}
}

func predicate(code string) condition { return condition{holds: code, fails: "!" + code} }

func (w *writer) check(c cases.Check) {
	t := w.api.Main(c.Subject.Type)
	switch {
	case t.Kind == cases.Tuple:
		w.checkEach(c)
		return
	case c.Op == cases.IsA && !t.Pointer:
		return // the compiler checks it
	case c.Op == cases.IsA:
		c.Op, c.Not, c.Want = cases.Equal, true, cases.Value{Form: cases.Literal, Type: cases.Of(cases.Null)}
	case c.Op == cases.Equal && c.Want.Form == cases.Collection && len(c.Want.Items) == 0:
		c.Subject, c.Want = cases.Len(c.Subject), cases.Number(0) // nil is empty too
		t = c.Subject.Type
	}
	got := w.operand(c.Subject)
	want := ""
	if c.Op != cases.Truthy {
		want = w.value(c.Want)
	}
	cond := w.condition(c, t, got, want)
	wrong, says := cond.fails, describe(c.Op)
	if c.Not {
		wrong, says = cond.holds, "not "+says
	}
	message := strings.ReplaceAll(got, "%", "%%") + " = " + verb(t) + ", want " + says
	args := []string{got}
	switch {
	case strings.HasPrefix(cond.before, "want"):
		message, args = message+verb(t), append(args, "want")
	case c.Want.Is(cases.String) || c.Want.Is(cases.Bytes):
		message, args = message+"%q", append(args, want)
	default:
		message += strings.ReplaceAll(want, "%", "%%")
	}
	w.unless(cond.before+wrong, "Errorf", message, args...)
}

func describe(op cases.Op) string {
	switch op {
	case cases.Equal, cases.Near:
		return ""
	case cases.Truthy:
		return "true"
	case cases.Contains, cases.StartsWith, cases.EndsWith:
		return "one that " + string(op) + " "
	}
	return string(op) + " "
}

func verb(t cases.Type) string {
	if (t.Kind == cases.String || t.Kind == cases.Bytes) && !t.Pointer {
		return "%q"
	}
	return "%v"
}

// checkEach compares a function's several results one by one.
func (w *writer) checkEach(c cases.Check) {
	if c.Op != cases.Equal || c.Not || !c.Want.Is(cases.Tuple) || c.Want.Mistyped {
		w.Refuse(errCheck)
		return
	}
	if c.Subject.Form != cases.Variable {
		w.variables[cases.Result] = w.keep(c.Subject, "")
	}
	whole := cases.Value{Form: cases.Variable, Text: cases.Result, Type: c.Subject.Type}
	for i, want := range c.Want.Items {
		part := cases.Value{Form: cases.Index, Of: &whole, Items: []cases.Value{cases.Number(i)}, Type: whole.Type.Arg(i)}
		op := cases.Equal
		if want.Is(cases.Float) {
			op = cases.Near
		}
		w.check(cases.Check{Subject: part, Op: op, Want: want})
	}
}

func (w *writer) condition(c cases.Check, t cases.Type, got, want string) condition {
	isOrdered := t.Kind.IsNumber() || t.Kind == cases.String || t.Name == "time.Duration"
	switch {
	case c.Op == cases.Equal && c.Want.Is(cases.Null) && (t.Nullable || t.Name == "any"):
		return comparison(got, "==", "nil")
	case c.Op == cases.Identical && t.Pointer:
		return comparison(got, "==", want)
	case t.Pointer && t.Kind != cases.Named, c.Op == cases.Equal && c.Want.Is(cases.Null):
	case c.Op == cases.Equal:
		return w.equality(c, t, got, want)
	case c.Op == cases.Near && t.Kind == cases.Float:
		w.Use("math", "")
		w.arithmetic = true
		near := "math.Abs(float64(" + got + ") - (" + want + ")) <= " + c.Margin()
		if t.Name == "float64" && t.Alias == "" && want[0] != '-' {
			near = "math.Abs(" + got + " - " + want + ") <= " + c.Margin()
		}
		return condition{holds: near, fails: "!(" + near + ")"} // so that NaN fails
	case c.Op == cases.Truthy && t.Kind == cases.Bool:
		return predicate(got)
	case c.Op == cases.Contains || c.Op == cases.StartsWith || c.Op == cases.EndsWith:
		return w.containment(c, t, got, want)
	case isOrdered && (c.Op[0] == '<' || c.Op[0] == '>'):
		return comparison(got, string(c.Op), want)
	}
	return predicate(w.Refuse(errCheck))
}

func (w *writer) equality(c cases.Check, t cases.Type, got, want string) condition {
	switch {
	case c.Want.Is(cases.Bool) && t.Kind == cases.Bool && c.Want.Text == "true":
		return predicate(got)
	case c.Want.Is(cases.Bool) && t.Kind == cases.Bool:
		return condition{holds: "!" + got, fails: got}
	case t.Kind.IsScalar() || t.Name == "time.Duration" && !t.Pointer:
		return comparison(got, "==", want)
	case t.Name == "any" && (c.Want.Is(cases.String) || c.Want.Is(cases.Bool)): // a number there could be of any type
		return comparison(got, "==", want)
	case t.Kind == cases.Bytes:
		return comparison("string("+got+")", "==", asString(c.Want, want))
	case t.Kind == cases.Any || t.Kind == cases.Named && w.classes[t.Name] == nil || !isExact(c.Want):
		return predicate(w.Refuse(errCheck))
	}
	w.Use("reflect", "")
	if c.Want.Form == cases.Record || c.Want.As.Alias != "" {
		want = "(" + want + ")" // or its brace would open the block
	}
	cond := predicate("reflect.DeepEqual(" + got + ", want)")
	cond.before = "want := " + want + "; "
	return cond
}

func asString(v cases.Value, code string) string {
	if v.Form == cases.Literal {
		return strconv.Quote(v.Text)
	}
	return "string(" + code + ")"
}

// isExact reports whether right code can give only this value: not nil for an empty slice, or int64 for an int.
func isExact(want cases.Value) bool {
	for part := range want.Walk() {
		isEmpty := part.Form == cases.Collection && len(part.Items) == 0
		if isEmpty || part.As.Name == "any" && !part.Is(cases.String) && !part.Is(cases.Bool) && !part.Is(cases.Null) {
			return false
		}
	}
	return true
}

func (w *writer) containment(c cases.Check, t cases.Type, got, want string) condition {
	switch {
	case t.Kind == cases.String || t.Kind == cases.Bytes:
		w.Use("strings", "")
		if t.Kind == cases.Bytes || t.Alias != "" {
			got, want = "string("+got+")", asString(c.Want, want)
		}
		name := map[cases.Op]string{cases.Contains: "Contains", cases.StartsWith: "HasPrefix", cases.EndsWith: "HasSuffix"}[c.Op]
		return predicate("strings." + name + "(" + got + ", " + want + ")")
	case !w.api.Main(t.Arg(0)).Kind.IsScalar():
	case t.Kind == cases.List:
		w.Use("slices", "")
		return predicate("slices.Contains(" + got + ", " + want + ")")
	case t.Kind == cases.Map:
		return condition{before: "_, ok := " + got + "[" + want + "]; ", holds: "ok", fails: "!ok"}
	}
	return predicate(w.Refuse(errCheck))
}
