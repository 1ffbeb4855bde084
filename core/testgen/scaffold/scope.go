package scaffold

import (
	"slices"
	"strings"

	"redline/core/testgen/design"
)

// callable is a function, a method or a constructor that a test can call.
type callable struct {
	design.Function
	code        string // what stands before the arguments
	constructor bool
	stateful    bool     // a method of a fresh object, which knows nothing of a row's history
	recalls     bool     // and its result may depend on what earlier calls put in
	stems       []string // of its name
}

// scope is every name that a design offers to its tests.
type scope struct {
	callables []*callable
	functions map[string]*callable // and constructors
	methods   map[string]*callable // by "name" and "Class.name"; nil if several share it
	types     map[string]*design.Type
	constants map[string]string
	homes     map[string]string // the module of each name; "" if unknown, or if several claim it
	modules   map[string]bool   // the parts of their dotted names
	only      string            // the module, in a design with just one and no signatures
}

// maxScan is the most files or functions among which one is searched for by
// its fit, and the most members of a class. It keeps the time for a row constant.
const maxScan = 200

func newScope(d *design.Design) *scope {
	s := &scope{
		functions: map[string]*callable{}, methods: map[string]*callable{}, types: map[string]*design.Type{},
		constants: map[string]string{}, homes: map[string]string{}, modules: map[string]bool{},
	}
	for _, module := range d.Modules {
		for part := range strings.SplitSeq(module, ".") {
			s.modules[part] = true
		}
	}
	if len(d.Modules) == 1 && len(d.Functions) == 0 {
		s.only = d.Modules[0]
	}
	for _, c := range d.Constants {
		s.constants[c.Name] = c.Value
		s.declare(c.Name, c.Module)
	}
	functions, types := placed(d)
	for _, t := range types {
		s.types[t.Name] = &t
		s.declare(t.Name, t.Module)
	}
	for _, f := range functions {
		s.functions[f.Name] = &callable{Function: f, code: f.Name}
		s.declare(f.Name, f.Module)
	}
	for _, f := range functions {
		s.offer(s.functions[f.Name], s.homes[f.Name])
	}
	for _, t := range types {
		s.offerClass(s.types[t.Name])
	}
	return s
}

func (s *scope) declare(name, module string) {
	if other, seen := s.homes[name]; seen && other != module || !isName(name) {
		module = ""
	}
	s.homes[name] = module
}

// offer makes c a candidate for rows. A name that is declared twice is offered once.
func (s *scope) offer(c *callable, module string) {
	if c.stems == nil {
		if c.Module, c.stems = module, stems(c.Name); len(c.stems) == 0 {
			c.stems = append(c.stems, c.Name) // "get" says little, but is all there is
		}
		s.callables = append(s.callables, c)
	}
}

func (s *scope) offerClass(t *design.Type) {
	if s.functions[t.Name] != nil {
		return
	}
	constructor := s.constructor(t)
	s.functions[t.Name] = constructor
	s.offer(constructor, s.homes[t.Name])
	hasMemory := remembers(t)
	for _, m := range t.Methods {
		if strings.HasPrefix(m.Name, "__") || !isName(m.Name) || slices.Contains(m.Decorators, "property") {
			continue
		}
		c := &callable{Function: m, code: t.Name + "." + m.Name, stateful: !isStatic(m)}
		if c.stateful {
			c.code, c.recalls = t.Name+"()."+m.Name, hasMemory && !adds().MatchString(m.Name)
		}
		if _, shared := s.methods[m.Name]; shared {
			s.methods[m.Name] = nil
		} else {
			s.methods[m.Name] = c
		}
		s.methods[t.Name+"."+m.Name] = c
		s.offer(c, s.homes[t.Name])
		if c.stateful && (slices.ContainsFunc(constructor.Params, required) || s.inherits(t, "Protocol") || s.inherits(t, "ABC")) {
			c.code = ""
		}
	}
}

func isStatic(m design.Function) bool {
	return slices.Contains(m.Decorators, "staticmethod") || slices.Contains(m.Decorators, "classmethod")
}

func (s *scope) constructor(t *design.Type) *callable {
	c := &callable{Function: design.Function{Name: t.Name, Returns: t.Name}, code: t.Name, constructor: true}
	if init := s.method(t, "__init__"); init != nil {
		c.Params = init.Params
	} else if s.isEnum(t) {
		c.Params = []design.Param{{Name: "value"}}
	} else {
		for _, class := range slices.Backward(s.lineage(t)) {
			c.Params = append(c.Params, class.Fields...)
		}
	}
	return c
}

// undeclared reports whether a call to an unknown name can only mean the design's one module.
func (s *scope) undeclared(name string) bool {
	return s.only != "" && isName(name) && !slices.Contains([]string{"print", "open", "eval", "exec", "input", "range", "type"}, name) &&
		!strings.HasPrefix(name, "__")
}

// lineage is a class and the first of its declared bases, and so on up.
func (s *scope) lineage(t *design.Type) []*design.Type {
	var classes []*design.Type
	for t != nil && len(classes) < 5 && !slices.Contains(classes, t) {
		classes = append(classes, t)
		if t = nil; len(classes[len(classes)-1].Bases) > 0 {
			t = s.types[classes[len(classes)-1].Bases[0]]
		}
	}
	return classes
}

// inherits reports whether the name of a base ends in suffix, as "enum.IntEnum" ends in "Enum".
func (s *scope) inherits(t *design.Type, suffix string) bool {
	return slices.ContainsFunc(s.lineage(t), func(class *design.Type) bool {
		return slices.ContainsFunc(class.Bases, func(base string) bool { return strings.HasSuffix(base, suffix) })
	})
}

func (s *scope) isEnum(t *design.Type) bool { return s.inherits(t, "Enum") || s.inherits(t, "Flag") }

func (s *scope) method(t *design.Type, name string) *design.Function {
	for _, class := range s.lineage(t) {
		if at := slices.IndexFunc(class.Methods, func(m design.Function) bool { return m.Name == name }); at >= 0 && isName(name) {
			return &class.Methods[at]
		}
	}
	return nil
}

// fieldType is the annotation of a field or property, or nil if the class has none of that name.
func (s *scope) fieldType(t *design.Type, name string) *string {
	var fields []design.Param
	for _, class := range s.lineage(t) {
		fields = append(fields, class.Fields...)
	}
	if init := s.method(t, "__init__"); init != nil {
		fields = append(fields, init.Params...)
	}
	if m := s.method(t, name); m != nil && slices.ContainsFunc(m.Decorators, func(d string) bool { return strings.HasSuffix(d, "property") }) {
		return &m.Returns
	}
	if at := slices.IndexFunc(fields, func(f design.Param) bool { return f.Name == name }); at >= 0 && isName(name) {
		return &fields[at].Type
	}
	return nil
}

// stems are those of the words in s that can tell one function from another. It is never nil.
func stems(s string) []string {
	found := []string{}
	for _, w := range design.Words(s) {
		if !slices.Contains([]string{"a", "an", "the", "is", "has", "get", "to", "of", "for", "from", "in", "on", "by", "if", "with", "and", "test"}, w) {
			found = append(found, design.Stem(w))
		}
	}
	return found
}
