package gotest

import (
	"fmt"
	"go/token"
	"math"
	"strconv"
	"strings"

	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

// value writes an expression for the type that it was read as.
func (w *writer) value(v cases.Value) string {
	if v.Mistyped {
		return w.Refuse(fmt.Errorf("%s is not of the declared type, so the test would not compile", v))
	}
	if v.IsWritten() || v.Form == cases.Product && v.Items[0].Form == cases.Literal {
		return w.expression(v)
	}
	own := w.api.Main(v.Type)
	isUntyped := v.Form == cases.Declared && own.Kind.IsScalar() && own.Name == "" && !v.As.Pointer
	pointerTo := own
	pointerTo.Pointer = true
	switch {
	case v.As.Kind == cases.Any || isUntyped || w.sameType(own, v.As):
		return w.operand(v)
	case v.Form == cases.Library && (v.Text != cases.Length || v.As.Name == "int" || v.As.Name == ""):
		return w.operand(v)
	case v.Form == cases.Variable && w.sameType(pointerTo, v.As):
		return "&" + w.operand(v)
	}
	return w.Refuse(errType)
}

// operand is an expression that has one value and can be repeated, since any call in it is made beforehand.
func (w *writer) operand(v cases.Value) string {
	if v.Form != cases.Call && v.Form != cases.Record {
		return w.expression(v)
	}
	names := w.keep(v, "")
	if len(names) != 1 {
		return w.Refuse(fmt.Errorf("%s does not give one value", v.Text))
	}
	w.used[names[0]] = true
	return names[0]
}

func (w *writer) expression(v cases.Value) string {
	switch v.Form {
	case cases.Literal:
		return w.literal(v)
	case cases.Collection, cases.Record:
		return w.composite(v)
	case cases.Declared:
		if pkg, _, isKnown := strings.Cut(v.Text, "."); isKnown && pkg == "time" {
			w.Use(pkg, "")
			return v.Text
		}
		return w.qualified(v.Text)
	case cases.Variable:
		return w.variable(v.Text, 0, 1)
	case cases.Field:
		return w.operand(*v.Of) + "." + w.field(w.api.Main(v.Of.Type).Name, v.Text)
	case cases.Index:
		return w.index(v)
	case cases.Call:
		return w.call(v)
	case cases.Library:
		return w.library(v)
	case cases.Product:
		return w.product(v)
	}
	return w.Refuse(errType)
}

func (w *writer) variable(name string, index, of int) string {
	names := w.variables[name]
	if len(names) != of || index < 0 || index >= of {
		return w.Refuse(errType)
	}
	w.used[names[index]] = true
	return names[index]
}

func (w *writer) field(class, name string) string {
	if w.classes[class] == nil || w.external && !token.IsExported(name) {
		return w.Refuse(fmt.Errorf("this file cannot be sure of a field %s", name))
	}
	return name
}

func (w *writer) index(v cases.Value) string {
	key := v.Items[0]
	n, err := strconv.Atoi(key.Text)
	isPlace := key.Is(cases.Int) && err == nil && n >= 0
	switch t := w.api.Main(v.Of.Type); {
	case t.Kind == cases.Tuple && isPlace && v.Of.Form == cases.Variable:
		return w.variable(v.Of.Text, n, len(t.Args))
	case !t.Pointer && (t.Kind == cases.List && isPlace || t.Kind == cases.Map):
		return w.operand(*v.Of) + "[" + w.value(key) + "]"
	}
	return w.Refuse(errType)
}

func (w *writer) literal(v cases.Value) string {
	switch {
	case v.Is(cases.Null):
		return "nil"
	case v.As.Pointer:
		return w.Refuse(fmt.Errorf("%s would need a variable to point to", v))
	case v.As.Character && v.Is(cases.String) && (v.As.Name == "rune" || len(v.Text) == 1):
		return strconv.QuoteRune([]rune(v.Text)[0])
	case v.Is(cases.Bytes) || v.As.Kind == cases.Bytes:
		return "[]byte(" + strconv.Quote(v.Text) + ")"
	case !inRange(v):
		return w.Refuse(fmt.Errorf("%s does not fit the declared type, so the test would not compile", v))
	}
	return v.String()
}

func inRange(v cases.Value) bool {
	bits := intBits(v.As.Name)
	var err error
	switch {
	case v.As.Name == "float32":
		return math.Abs(v.Float()) <= math.MaxFloat32
	case bits < 0:
		_, err = strconv.ParseUint(v.Text, 0, -bits)
	case bits > 0 || v.Is(cases.Int):
		_, err = strconv.ParseInt(v.Text, 0, bits)
	}
	return err == nil
}

func (w *writer) composite(v cases.Value) string {
	parts := target.Each(v.Items, w.value)
	for i, key := range v.Keys {
		if v.Form == cases.Record {
			parts[i] = w.field(v.Type.Name, key.Text) + ": " + parts[i]
		} else {
			parts[i] = w.value(key) + ": " + parts[i]
		}
	}
	t := v.As
	if t.Kind == cases.Any && v.Form == cases.Record {
		t = v.Type
	}
	if v.Form != cases.Record && !t.Kind.IsCollection() {
		return w.Refuse(errType)
	}
	return strings.Replace(star(t), "*", "&", 1) + strings.TrimPrefix(w.spell(t), "*") + "{" + strings.Join(parts, ", ") + "}"
}

func (w *writer) call(v cases.Value) string {
	name := ""
	if v.Of != nil {
		name = w.operand(*v.Of) + "." + v.Text
	} else {
		name = w.qualified(v.Text)
	}
	args := target.Each(target.InOrder(v), w.value)
	if v.Callee.TakesContext {
		w.Use("context", "")
		args = append([]string{"context.Background()"}, args...)
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

func (w *writer) library(v cases.Value) string {
	if len(v.Items) != 1 {
		return w.Refuse(errType)
	}
	of := v.Items[0]
	if v.Text != cases.Length {
		w.Use("strings", "")
		return "strings.NewReader(" + strconv.Quote(of.Text) + ")"
	}
	if t := w.api.Main(of.Type); !t.Kind.IsSized() || t.Kind == cases.Tuple || t.Pointer {
		return w.Refuse(errCheck)
	}
	return "len(" + w.operand(of) + ")"
}

func (w *writer) product(v cases.Value) string {
	by := v.Items[0]
	switch {
	case v.Of.Is(cases.String) && v.As.Kind == cases.String && v.As.Alias == "":
		w.Use("strings", "")
		return "strings.Repeat(" + w.literal(*v.Of) + ", " + by.Text + ")"
	case !v.Of.Is(cases.Int) || !by.Type.Kind.IsNumber() && by.Type.Name != "time.Duration":
	case by.Form == cases.Declared && math.Abs(v.Of.Float()) < 1e6, inRange(cases.Value{Text: fmt.Sprintf("%.0f", v.Of.Float()*by.Float()), As: v.As}) && by.Form == cases.Literal:
		w.arithmetic = true
		return w.literal(*v.Of) + " * " + w.expression(by)
	}
	return w.Refuse(errType)
}
