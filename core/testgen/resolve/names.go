package resolve

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/scan"
)

// named reads what starts with a name: a constant, a call, or a bare word.
func (p *parser) named(name string) (cases.Value, error) {
	switch name {
	case "True", "true", "False", "false":
		return cases.Value{Form: cases.Literal, Type: cases.Of(cases.Bool), Text: strings.ToLower(name)}, nil
	case "None", "null", "nil":
		return null(), nil
	case "undefined":
		return cases.Value{Form: cases.Literal, Type: cases.Of(cases.Null), Text: name}, nil
	}
	class := p.scope.classes[name]
	switch {
	case strings.HasPrefix(p.rest, "("):
		return p.callOf(name)
	case class != nil && class.Record && p.scope.placed(name) && p.eat("{"):
		return p.record(class)
	case p.scope.api.Aliases[name].Kind.IsCollection() && strings.HasPrefix(p.rest, "{"): // Tags{"a"}
		p.eat("{")
		return p.collection(p.scope.api.Aliases[name].Kind, "}")
	}
	if v, found := p.variable(name); found {
		p.tested = true
		return v, nil
	}
	if strings.HasPrefix(p.rest, ".") {
		if v, found, err := p.qualified(name); found {
			return v, err
		}
	}
	if t, declared := p.scope.constants[name]; declared && p.scope.placed(name) {
		return cases.Value{Form: cases.Declared, Text: name, Type: t}, nil
	}
	if t, isType := p.scope.typeNamed(name); isType && t.Name == name {
		return cases.Value{Form: cases.TypeName, Text: name, Type: t}, nil
	}
	return cases.Value{Form: cases.Word, Text: name}, nil
}

func null() cases.Value { return cases.Value{Form: cases.Literal, Type: cases.Of(cases.Null)} }

// qualified reads what follows "name.", where the name is no value.
func (p *parser) qualified(name string) (v cases.Value, found bool, err error) {
	second := scan.Identifier(p.rest[1:])
	dotted := name + "." + second
	if t, known := p.scope.api.Known[dotted]; known {
		p.rest = strings.TrimPrefix(p.rest[1+len(second):], "()")
		return cases.Value{Form: cases.Declared, Text: dotted, Type: t}, true, nil
	}
	if c := p.methodOn(name, second); c != nil {
		p.rest = p.rest[1+len(second):]
		v, err = p.call(c)
		return v, true, err
	}
	if p.scope.api.Qualifiers[name] && p.scope.functions[name] == nil && second != "" { // "sizes.parse_size(...)"
		p.eat(".")
		v, err = p.named(p.name())
		return v, true, err
	}
	return v, false, nil
}

func (p *parser) record(class *cases.Class) (cases.Value, error) {
	v, err := p.collection(cases.Map, "}")
	if err != nil {
		return v, err
	}
	if v.Is(cases.Set) && len(v.Items) == len(class.Fields) { // the fields in their order
		v.Type = cases.Of(cases.Map)
		for _, field := range class.Fields {
			v.Keys = append(v.Keys, cases.Text(field.Name))
		}
	}
	v, fits := p.binder.coerce(v, className(class.Name).Type)
	if !fits {
		return v, fmt.Errorf("these are not the fields of %s", class.Name)
	}
	v.As = cases.Type{} // nothing has asked for it yet
	return v, nil
}

// variable is an earlier step's value, the result, or one of the result's fields. A row may
// call the result after its function or type, as in `args.top` for parse_args.
func (p *parser) variable(name string) (cases.Value, bool) {
	if v, found := p.locals[name]; found || p.result == nil {
		return v, found
	}
	if name == cases.Result || name == "got" {
		return p.result.Value, true
	}
	if field, found := p.binder.field(p.result.Value, name); found && p.scope.classOf(p.result.Type) != nil {
		return field, true
	}
	return p.result.Value, strings.HasPrefix(p.rest, ".") && slices.Contains(words.SplitNames(p.result.names()), name)
}

// methodOn is the method in "cache.get(", where the object is named after its class and so is a new one.
func (p *parser) methodOn(object, name string) *callable {
	c := p.scope.methods[name]
	if c == nil || !c.stateful || c.object == nil || !strings.HasPrefix(p.rest[1+len(name):], "(") {
		return nil
	}
	if p.scope.api.Qualifiers[object] && p.scope.functions[name] != nil || !strings.HasSuffix(strings.ToLower(c.Class), object) {
		return nil
	}
	return c
}

func (p *parser) callOf(name string) (cases.Value, error) {
	if c := p.scope.functions[name]; c != nil {
		return p.call(c)
	}
	if returns, harmless := p.scope.api.Library[name]; harmless && name != cases.Import {
		return p.libraryCall(nil, name, returns)
	}
	// A method that stands alone is called on a new object, unless earlier calls could matter to it.
	if c := p.scope.methods[name]; c != nil && c.object != nil && !c.recalls && p.locals == nil {
		return p.call(c)
	}
	// In a design with one module and no signatures, an unknown name can only be in that module.
	if p.scope.api.Only != "" && p.scope.api.IsUnbound(name) {
		return p.call(takingAnything(name))
	}
	return cases.Value{}, fmt.Errorf("the design has no signature for %s", name)
}

// call reads the arguments of a call that its author wrote out, and so may pass a wrong type on purpose.
func (p *parser) call(c *callable) (cases.Value, error) {
	p.eat("(")
	args, err := p.arguments(")")
	if err != nil {
		return cases.Value{}, err
	}
	p.tested = true
	v, _, err := p.binder.bind(c, args)
	return v, err
}

func (p *parser) libraryCall(object *cases.Value, name string, returns cases.Type) (cases.Value, error) {
	p.eat("(")
	args, err := p.arguments(")")
	if err != nil {
		return cases.Value{}, err
	}
	v, _, err := p.binder.bind(takingAnything(name), args)
	return cases.Value{Form: cases.Library, Type: returns, Text: name, Of: object, Items: v.Items}, err
}

// member reads what follows a dot. Only methods that the design declares, or
// that merely look at a built-in value, can be called.
func (p *parser) member(v cases.Value, name string) (cases.Value, error) {
	class, isCall := p.scope.classOf(v.Type), strings.HasPrefix(p.rest, "(")
	var method *callable
	if class != nil {
		method = p.scope.methods[class.Name+"."+name]
	}
	switch {
	case isCall && method != nil && method.Static:
		return p.call(method)
	case isCall && method != nil && v.Form != cases.TypeName:
		return p.call(&callable{Function: method.Function, object: &v})
	case isCall && v.Form != cases.Word && slices.Contains(p.scope.api.Queries, name):
		return p.libraryCall(&v, name, cases.Type{})
	case isCall:
	case v.Form == cases.TypeName && class != nil:
		if slices.ContainsFunc(class.Members, func(m cases.Member) bool { return m.Name == name }) {
			return cases.Value{Form: cases.EnumMember, Type: v.Type, Text: name}, nil
		}
	default:
		if field, found := p.binder.field(v, name); found {
			return field, nil
		}
	}
	return cases.Value{}, fmt.Errorf("the design gives %s no %s", cmp.Or(v.Type.Name, text.Shorten(v.String(), 40)), name)
}

func takingAnything(name string) *callable {
	return &callable{Function: &cases.Function{Name: name, Params: []cases.Param{{Rest: true}, {RestNamed: true}}}}
}
