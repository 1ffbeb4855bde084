package resolve

import (
	"slices"
	"strings"

	"redline/core/testgen/cases"
	"redline/core/testgen/design"
)

// callable is a function, a method or a constructor that a test can call.
type callable struct {
	*cases.Function
	object   *cases.Value // what a method is called on, unless a row must say
	stateful bool         // a method of a fresh object, which knows nothing of a row's history
	recalls  bool         // and its result may depend on what earlier calls put in
	unplaced bool         // the design does not say where it is
	stems    []string     // of its name
}

// scope is what a design declares, indexed by name. It does not change once made.
type scope struct {
	api       *cases.API
	callables []*callable
	of        map[*cases.Function]*callable
	functions map[string]*callable // and constructors
	methods   map[string]*callable // by "name" and "Class.name"; nil if several share it
	classes   map[string]*cases.Class
	constants map[string]cases.Type
}

func newScope(api *cases.API) *scope {
	s := &scope{
		api: api, of: map[*cases.Function]*callable{}, functions: map[string]*callable{}, methods: map[string]*callable{},
		classes: map[string]*cases.Class{}, constants: map[string]cases.Type{},
	}
	for _, c := range api.Constants {
		s.constants[c.Name] = c.Type
	}
	// Of two declarations of one name, the later counts.
	latest := map[string]*cases.Function{}
	for i, f := range api.Functions {
		latest[f.Name] = &api.Functions[i]
	}
	for i, class := range api.Classes {
		s.classes[class.Name] = &api.Classes[i]
	}
	for _, f := range api.Functions {
		if s.functions[f.Name] == nil {
			s.functions[f.Name] = s.offer(latest[f.Name], f.Name)
		}
	}
	for i, class := range api.Classes {
		if s.classes[class.Name] == &api.Classes[i] && s.functions[class.Name] == nil {
			s.offerClass(&api.Classes[i])
		}
	}
	return s
}

// offer makes f a candidate for rows. It is found wherever the name holder is.
func (s *scope) offer(f *cases.Function, holder string) *callable {
	c := &callable{Function: f, unplaced: !s.placed(holder), stems: design.Stems(f.Name)}
	if len(c.stems) == 0 {
		c.stems = []string{design.Stem(strings.ToLower(f.Name))} // "get" says little, but is all there is
	}
	s.callables, s.of[f] = append(s.callables, c), c
	return c
}

func (s *scope) placed(name string) bool { return s.api.Homes[name].Path != "" }

func (s *scope) offerClass(class *cases.Class) {
	var fresh *cases.Value
	if maker := class.New; maker != nil {
		if s.functions[maker.Name] == nil {
			s.functions[maker.Name] = s.offer(maker, class.Name)
		}
		if !class.Abstract && maker.Refusal == "" && !slices.ContainsFunc(maker.Params, cases.Param.Required) {
			fresh = &cases.Value{Form: cases.Call, Text: maker.Name, Callee: maker, Type: maker.Returns}
		}
	}
	hasMemory := remembers(class)
	for i, m := range class.Methods {
		c := s.offer(&class.Methods[i], class.Name)
		if m.Static {
			c.object = new(className(class.Name))
		} else {
			c.object, c.stateful, c.recalls = fresh, true, hasMemory && !adds(m.Name)
		}
		if _, shared := s.methods[m.Name]; shared {
			s.methods[m.Name] = nil
		} else {
			s.methods[m.Name] = c
		}
		s.methods[class.Name+"."+m.Name] = c
	}
}

func className(name string) cases.Value {
	return cases.Value{Form: cases.TypeName, Text: name, Type: cases.Type{Kind: cases.Named, Name: name}}
}

// callee is the function that a value calls at its top, or an empty one.
func (s *scope) callee(v cases.Value) *callable {
	c := s.of[v.Callee]
	switch {
	case v.Callee == nil:
		return &callable{Function: &cases.Function{}}
	case c == nil || v.Of != nil && v.Of != c.object: // on an object that the row makes itself
		return &callable{Function: v.Callee}
	}
	return c
}

func (s *scope) classOf(t cases.Type) *cases.Class {
	if main := s.api.Main(t); main.Kind == cases.Named {
		return s.classes[main.Name]
	}
	return nil
}

// typeNamed is the type that a name or a word of prose means. Its Name is the word only if a test can say it as it is.
func (s *scope) typeNamed(word string) (cases.Type, bool) {
	if s.classes[word] != nil {
		return className(word).Type, s.placed(word)
	}
	if t, inLibrary := s.api.Library[word]; inLibrary && t.Name == word {
		return t, true
	}
	kind := kindNamed(word)
	return cases.Of(kind), kind != cases.Any
}

func kindNamed(word string) cases.Kind {
	switch strings.ToLower(word) {
	case "str", "string":
		return cases.String
	case "dict", "dictionary", "map":
		return cases.Map
	case "int", "integer":
		return cases.Int
	case "bool", "boolean":
		return cases.Bool
	case "float":
		return cases.Float
	case "bytes":
		return cases.Bytes
	case "list", "array", "slice":
		return cases.List
	case "tuple":
		return cases.Tuple
	case "set":
		return cases.Set
	}
	return cases.Any
}

func (s *scope) assignable(from, to cases.Type) bool {
	if from.Kind == cases.Named && to.Kind == cases.Named {
		class := s.classes[from.Name]
		return from.Name == to.Name || class != nil && slices.Contains(class.Ancestors, to.Name)
	}
	return from.Kind == cases.Any || from.Kind == to.Kind || from.Kind == cases.Int && to.Kind == cases.Float
}
