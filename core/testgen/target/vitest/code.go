package vitest

import (
	"cmp"
	"errors"
	"slices"

	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

type writer struct {
	target.Writer
	*script
}

var errCheck = errors.New("the check does not suit the type that the design declares")

func (s *script) Code(c cases.Case) (target.Code, error) { return target.Blocks(c, step, s.code) }

func (s *script) code(c cases.Case) (target.Code, error) {
	w := writer{script: s}
	w.Use(s.runnerModule(), "expect")
	for _, step := range c.Setup {
		if step.Name == "" {
			w.Line(w.value(step.Call) + ";")
		} else {
			w.Line("const " + step.Name + " = " + w.value(step.Call) + ";")
		}
	}
	switch {
	case c.Failure != nil:
		w.failure(c)
	case c.Exits && !s.api.Main(c.Call.Type).Kind.IsNumber():
		w.Refuse(errors.New("the function returns no exit code"))
	case c.Call.Form != cases.Nothing:
		w.Line("const result = " + w.value(c.Call) + ";")
	}
	for _, check := range c.Checks {
		w.check(check)
	}
	return w.Writer.Code, w.Err
}

func (w *writer) failure(c cases.Case) {
	name, awaited := c.Failure.Name, w.Awaits
	isKnown := name == "" || isBuiltinError(name) || w.api.Homes[name].Path != ""
	if isKnown && name != "" && !isBuiltinError(name) {
		w.use(name)
	}
	w.Awaits = false
	call := w.value(c.Call)
	if name == "Error" && c.Failure.Messages != nil {
		name = ""
	}
	var wanted []string
	if name != "" {
		wanted = append(wanted, name)
	}
	for _, message := range c.Failure.Messages {
		wanted = append(wanted, quote(message))
	}
	switch {
	case !isKnown || len(wanted) > 1 || c.Checks != nil:
		w.examine(call, c.Failure, isKnown)
	case w.Awaits:
		w.Line("await expect(async () => " + call + ").rejects.toThrow(" + cmp.Or(wanted...) + ");")
	default:
		w.Line("expect(() => " + call + ").toThrow(" + cmp.Or(wanted...) + ");")
	}
	w.Awaits = w.Awaits || awaited
}

// examine keeps what is thrown, so that one call serves several checks.
func (w *writer) examine(call string, failure *cases.Failure, isKnown bool) {
	w.Lines = append(w.Lines, "let caught"+w.ifTyped(": unknown")+";", "try {", step+call+";", "} catch (error) {", step+"caught = error;", "}")
	if isKnown {
		w.Line("expect(caught).toBeInstanceOf(" + cmp.Or(failure.Name, "Error") + ");")
	} else { // where it lives is unknown, and a wrong import would break the whole file
		w.Line("expect(Object(caught).constructor.name).toBe(" + quote(failure.Name) + ");")
	}
	for _, message := range failure.Messages {
		w.Line(`expect(caught).toHaveProperty("message", expect.stringContaining(` + quote(message) + "));")
	}
}

func (w *writer) ifTyped(code string) string {
	if w.typed {
		return code
	}
	return ""
}

func (w *writer) check(c cases.Check) {
	subject, matcher := w.matcher(c)
	not := ""
	if c.Not {
		not = ".not"
	}
	w.Line("expect(" + subject + ")" + not + "." + matcher + ";")
}

func (w *writer) matcher(c cases.Check) (subject, matcher string) {
	t := w.api.Main(c.Subject.Type)
	switch c.Op {
	case cases.Truthy:
		return w.value(c.Subject), "toBeTruthy()"
	case cases.IsA:
		return w.value(c.Subject), "toEqual(expect.any(" + w.constructorOf(c.Want.Type) + "))"
	case cases.Equal:
		return w.equality(c)
	case cases.Identical:
		return w.value(c.Subject), "toBe(" + w.value(c.Want) + ")"
	case cases.Near:
		return "Math.abs(" + w.object(c.Subject) + " - " + w.object(c.Want) + ")", "toBeLessThanOrEqual(" + c.Margin() + ")"
	case cases.StartsWith:
		return w.object(c.Subject) + ".startsWith(" + w.value(c.Want) + ")", "toBe(true)"
	case cases.EndsWith:
		return w.object(c.Subject) + ".endsWith(" + w.value(c.Want) + ")", "toBe(true)"
	case cases.Contains:
		switch {
		case t.Name == "Map" || t.Name == "Set":
			return w.object(c.Subject) + ".has(" + w.value(c.Want) + ")", "toBe(true)"
		case t.Kind == cases.Map:
			return w.value(c.Subject), "toHaveProperty([" + w.value(c.Want) + "])"
		case c.Want.Form == cases.Literal:
			return w.value(c.Subject), "toContain(" + w.value(c.Want) + ")"
		case t.Kind != cases.List:
			return w.object(c.Subject) + ".includes(" + w.value(c.Want) + ")", "toBe(true)"
		}
		return w.value(c.Subject), "toContainEqual(" + w.value(c.Want) + ")"
	}
	names := map[cases.Op]string{cases.Less: "toBeLessThan", cases.AtMost: "toBeLessThanOrEqual", cases.Greater: "toBeGreaterThan", cases.AtLeast: "toBeGreaterThanOrEqual"}
	if !t.Kind.IsNumber() && t.Kind != cases.Any {
		w.Refuse(errCheck)
	}
	return w.value(c.Subject), names[c.Op] + "(" + w.value(c.Want) + ")"
}

func (w *writer) equality(c cases.Check) (subject, matcher string) {
	switch {
	case c.Want.Text == "undefined" && c.Want.Is(cases.Null) || c.Subject.Type.Name == "void":
		return w.value(c.Subject), "toBeUndefined()"
	case c.Want.Is(cases.Null) && !c.Not && w.allows(c.Subject.Type, "null") && !w.allows(c.Subject.Type, "undefined"):
		return w.value(c.Subject), "toBeNull()"
	case c.Want.Is(cases.Null): // a row that says "none" may mean either
		return w.value(c.Subject) + " ?? null", "toBeNull()"
	case c.Want.Form == cases.Literal:
		return w.value(c.Subject), "toBe(" + w.value(c.Want) + ")"
	}
	return w.value(c.Subject), "toEqual(" + w.value(c.Want) + ")"
}

// allows reports whether a type has null or undefined among its alternatives.
func (w *writer) allows(t cases.Type, absent string) bool {
	return slices.ContainsFunc(w.api.Alternatives(t), func(alternative cases.Type) bool { return alternative.Name == absent })
}

func (w *writer) constructorOf(t cases.Type) string {
	class := w.classes[t.Name]
	switch {
	case class != nil && class.Members != nil:
		return w.Refuse(errCheck)
	case class != nil && class.New != nil:
		return w.use(t.Name)
	case class == nil && t.Name != "":
		return t.Name
	}
	basic := map[cases.Kind]string{cases.Bool: "Boolean", cases.Int: "Number", cases.Float: "Number", cases.String: "String", cases.List: "Array", cases.Tuple: "Array"}
	return cmp.Or(basic[t.Kind], "Object")
}
