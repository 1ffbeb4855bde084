// Package resolve turns a scenario into a typed case, or says what the scenario
// lacks. It never invents a check, and refuses a reading that might fail on right code.
//
// A scenario goes through Resolve, in row.go. locate.go and prose.go find the call
// wherever it stands, choose.go and guess.go find a function for bare values, parser.go
// and bind.go make the call, outcome.go and checks.go read what is expected, and gaps.go
// refuses what needs more set-up than the scenario gives.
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

// Resolver reads scenarios against one API. It does not change once made.
type Resolver struct {
	api       *cases.API
	callables []*callable
	of        map[*cases.Function]*callable
	functions map[string]*callable // and constructors
	methods   map[string]*callable // by "name" and "Class.name"; nil if several share it
	classes   map[string]*cases.Class
	constants map[string]cases.Type
}

// New indexes an API.
func New(api *cases.API) *Resolver {
	r := &Resolver{
		api: api, of: map[*cases.Function]*callable{}, functions: map[string]*callable{}, methods: map[string]*callable{},
		classes: map[string]*cases.Class{}, constants: map[string]cases.Type{},
	}
	for _, c := range api.Constants {
		r.constants[c.Name] = c.Type
	}
	// Of two declarations of one name, the later counts.
	latest := map[string]*cases.Function{}
	for i, f := range api.Functions {
		latest[f.Name] = &api.Functions[i]
	}
	for i, class := range api.Classes {
		r.classes[class.Name] = &api.Classes[i]
	}
	for _, f := range api.Functions {
		if r.functions[f.Name] == nil {
			r.functions[f.Name] = r.offer(latest[f.Name], f.Name)
		}
	}
	for i, class := range api.Classes {
		if r.classes[class.Name] == &api.Classes[i] && r.functions[class.Name] == nil {
			r.offerClass(&api.Classes[i])
		}
	}
	return r
}

// offer makes f a candidate for rows. It is found wherever the name holder is.
func (r *Resolver) offer(f *cases.Function, holder string) *callable {
	c := &callable{Function: f, unplaced: !r.placed(holder), stems: design.Stems(f.Name)}
	if len(c.stems) == 0 {
		c.stems = []string{design.Stem(strings.ToLower(f.Name))} // "get" says little, but is all there is
	}
	r.callables, r.of[f] = append(r.callables, c), c
	return c
}

func (r *Resolver) placed(name string) bool { return r.api.Homes[name].Path != "" }

func (r *Resolver) offerClass(class *cases.Class) {
	var fresh *cases.Value
	if maker := class.New; maker != nil {
		if r.functions[maker.Name] == nil {
			r.functions[maker.Name] = r.offer(maker, class.Name)
		}
		if !class.Abstract && maker.Refusal == "" && !slices.ContainsFunc(maker.Params, cases.Param.Required) {
			fresh = &cases.Value{Form: cases.Call, Text: maker.Name, Callee: maker, Type: maker.Returns}
		}
	}
	hasMemory := remembers(class)
	for i, m := range class.Methods {
		c := r.offer(&class.Methods[i], class.Name)
		if m.Static {
			c.object = new(className(class.Name))
		} else {
			c.object, c.stateful, c.recalls = fresh, true, hasMemory && !adds(m.Name)
		}
		if _, shared := r.methods[m.Name]; shared {
			r.methods[m.Name] = nil
		} else {
			r.methods[m.Name] = c
		}
		r.methods[class.Name+"."+m.Name] = c
	}
}

func className(name string) cases.Value {
	return cases.Value{Form: cases.TypeName, Text: name, Type: cases.Type{Kind: cases.Named, Name: name}}
}

// callee is the function that a value calls at its top, or an empty one.
func (r *Resolver) callee(v cases.Value) *callable {
	c := r.of[v.Callee]
	switch {
	case v.Callee == nil:
		return &callable{Function: &cases.Function{}}
	case c == nil || v.Of != nil && v.Of != c.object: // on an object that the row makes itself
		return &callable{Function: v.Callee}
	}
	return c
}

func (r *Resolver) classOf(t cases.Type) *cases.Class {
	if main := r.api.Main(t); main.Kind == cases.Named {
		return r.classes[main.Name]
	}
	return nil
}

// fieldOf finds a field by its name, or else by a name that differs only in case and underscores.
func fieldOf(class *cases.Class, name string) (cases.Param, bool) {
	at := slices.IndexFunc(class.Fields, func(f cases.Param) bool { return f.Name == name })
	if at < 0 {
		at = slices.IndexFunc(class.Fields, func(f cases.Param) bool { return alike(f.Name, name) })
	}
	if at < 0 {
		return cases.Param{}, false
	}
	return class.Fields[at], true
}

func alike(a, b string) bool {
	return strings.EqualFold(strings.ReplaceAll(a, "_", ""), strings.ReplaceAll(b, "_", "")) && strings.HasPrefix(a, "_") == strings.HasPrefix(b, "_")
}
