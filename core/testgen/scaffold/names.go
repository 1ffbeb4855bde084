package scaffold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"redline/core/testgen/design"
)

// named reads what starts with a name: a constant, a call, or a bare word.
func (p *parser) named(name string) (value, error) {
	switch name {
	case "True", "true":
		return value{code: "True", kind: "bool", literal: true}, nil
	case "False", "false":
		return value{code: "False", kind: "bool", literal: true}, nil
	case "None", "null":
		return value{code: "None", kind: "None", literal: true}, nil
	}
	if strings.HasPrefix(p.rest, "(") {
		return p.callOf(name)
	}
	if v, found := p.variable(name); found {
		p.tested = true
		return v, nil
	}
	if c := p.methodOn(name); c != nil {
		return p.call(c)
	}
	if strings.HasPrefix(p.rest, ".") && p.modules[name] && p.functions[name] == nil && p.eat(".") {
		return p.named(p.name()) // "sizes.parse_size(...)"
	}
	if _, declared := p.constants[name]; declared && p.homes[name] != "" {
		return value{code: name}, nil
	}
	if p.types[name] != nil && p.homes[name] != "" || builtinType(name) || name == "Path" {
		return value{code: name, kind: "type", text: name}, nil
	}
	return value{code: name, kind: word, text: name}, nil
}

// variable is an earlier step's value, the result, or one of the result's fields. A row may
// call the result after its function or type, as in `args.top` for parse_args.
func (p *parser) variable(name string) (value, bool) {
	if v, found := p.locals[name]; found || p.result == nil {
		return v, found
	}
	if name == "result" {
		return *p.result, true
	}
	if field, found := p.field(*p.result, name); found && p.classOf(p.result.kind) != nil {
		return field, true
	}
	c := p.result.callee
	return *p.result, c != nil && strings.HasPrefix(p.rest, ".") && slices.Contains(design.Words(c.Name+" "+c.Returns), name)
}

// methodOn reads the rest of "cache.get(", where the object is named after its class and so is a new one.
func (p *parser) methodOn(object string) *callable {
	name, _, isCall := strings.Cut(p.rest, "(")
	c := p.methods[strings.TrimPrefix(name, ".")]
	if !isCall || !strings.HasPrefix(name, ".") || c == nil || !c.stateful || p.modules[object] && p.functions[name[1:]] != nil {
		return nil
	}
	if class, _, _ := strings.Cut(c.code, "("); object != strings.ToLower(object) || !strings.HasSuffix(strings.ToLower(class), object) {
		return nil
	}
	p.rest = p.rest[len(name):]
	return c
}

func (p *parser) callOf(name string) (value, error) {
	if c := p.functions[name]; c != nil {
		return p.call(c)
	}
	returns, harmless := harmlessCall(name)
	if harmless {
		return p.plainCall(name, returns)
	}
	if p.undeclared(name) {
		p.homes[name] = p.only
		return p.call(&callable{code: name, Function: design.Function{Name: name, Module: p.only, Params: anyArguments()}})
	}
	return value{}, fmt.Errorf("the design has no signature for %s", name)
}

func anyArguments() []design.Param { return []design.Param{{Name: "*args"}, {Name: "**kwargs"}} }

// call reads the arguments of a call that its author wrote out, and so may
// pass a wrong type on purpose.
func (p *parser) call(c *callable) (value, error) {
	p.eat("(")
	args, err := p.arguments(")")
	if err != nil {
		return value{}, err
	}
	p.tested = true
	v, _, err := p.bind(c, args)
	return v, err
}

func (p *parser) plainCall(code, returns string) (value, error) {
	p.eat("(")
	args, err := p.arguments(")")
	if err != nil {
		return value{}, err
	}
	v, _, err := p.bind(&callable{code: code, Function: design.Function{Name: code, Module: "builtins", Params: anyArguments()}}, args)
	return value{code: v.code, kind: returns}, err
}

// harmlessCall gives the result's type for the calls outside the design that a test may make.
func harmlessCall(name string) (returns string, harmless bool) {
	switch name {
	case "len":
		return "int", true
	case "sorted":
		return "list", true
	case "isinstance", "all", "any":
		return "bool", true
	case "abs", "round", "sum", "min", "max":
		return "", true
	case "Path", "Decimal", "Fraction", "UUID", "date", "datetime", "timedelta":
		return name, true
	}
	return name, builtinType(name)
}

func builtinType(name string) bool {
	return slices.Contains([]string{"str", "int", "float", "bool", "bytes", "list", "tuple", "set", "frozenset", "dict"}, name)
}

// member reads what follows a dot. Only methods that the design declares, or
// that merely look at a string or a dict, can be called.
func (p *parser) member(v value, name string) (value, error) {
	class := p.classOf(v.kind)
	if v.kind == "type" {
		class = p.types[v.text]
	}
	if !strings.HasPrefix(p.rest, "(") {
		if v.kind == "type" && class != nil && p.fieldType(class, name) != nil {
			return value{code: v.code + "." + name, kind: class.Name}, nil
		}
		if field, found := p.field(v, name); found {
			return field, nil
		}
	} else if method := p.method(class, name); method != nil && (v.kind != "type" || isStatic(*method)) {
		return p.call(&callable{Function: *method, code: v.code + "." + name})
	} else if v.kind != word && slices.Contains([]string{"startswith", "endswith", "lower", "upper", "strip", "count", "get", "keys", "values", "items"}, name) {
		return p.plainCall(v.code+"."+name, "")
	}
	return value{}, fmt.Errorf("the design gives %s no %s", cmp.Or(v.text, v.kind, v.code), name)
}

// field is a key of a dict or a TypedDict, and an attribute otherwise.
func (s *scope) field(of value, name string) (value, bool) {
	if of.literal || of.kind == word || of.kind == "type" || !isName(name) || strings.HasPrefix(name, "__") {
		return value{}, false
	}
	key, attribute := of.code+"["+quote(name)+"]", of.code+"."+name
	t := s.mainType(of.kind)
	class := s.types[t.name]
	switch {
	case class != nil:
		annotation := s.fieldType(class, name)
		if annotation == nil {
			return value{}, false
		}
		if s.inherits(class, "TypedDict") {
			attribute = key
		}
		return value{code: attribute, kind: *annotation}, true
	case t.name == "dict":
		return value{code: key, kind: t.arg(1)}, true
	case builtinType(t.name) || t.name == "None" || t.name == "Iterator" || t.name == "Literal" || maybeDict(t.name):
		return value{}, false
	}
	return value{code: attribute}, true
}

// maybeDict reports whether a type that the design does not declare is named
// as TypedDicts are, so that neither a key nor an attribute is a safe guess.
func maybeDict(name string) bool {
	return strings.HasSuffix(name, "State") || strings.HasSuffix(name, "Dict")
}

// isName reports whether s can name something in Python.
func isName(s string) bool {
	const reserved = " False None True and as assert async await break class continue def del elif else except finally for " +
		"from global if import in is lambda nonlocal not or pass raise return try while with yield __debug__ "
	return s != "" && identifier().FindString(s) == s && !strings.Contains(reserved, " "+s+" ")
}
