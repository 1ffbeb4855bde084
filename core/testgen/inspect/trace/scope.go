package trace

// Group is the definitions around some tests: those of a file, or of a suite within it.
type Group struct {
	Outer       *Group
	Definitions map[string]*Node // a nil value is not known
}

type variable struct {
	value    *value
	round    int  // how many loops and callbacks were open when it was set
	foreign  bool // it belongs to another file
	volatile bool // a callback sets it, so it can change at any time
	captured bool // a callback reads it, and so reaches whatever it is given later
}

type scope struct {
	parent *scope
	vars   map[string]*variable
	group  *Group // whose definitions are worked out when they are first read
}

func newScope(parent *scope) *scope { return &scope{parent: parent} }

func (s *scope) put(name string, v *variable) {
	if s.vars == nil {
		s.vars = map[string]*variable{}
	}
	s.vars[name] = v
}

func scopeOf(g *Group) *scope {
	if g == nil {
		return nil
	}
	return &scope{parent: scopeOf(g.Outer), group: g}
}

func (r *run) declare(name string, v *value) { r.scope.put(name, &variable{value: v, round: r.round}) }

// find is the variable of a name. One from another file is the code under test.
func (r *run) find(name string) *variable {
	for s := r.scope; s != nil; s = s.parent {
		if s.vars[name] != nil {
			return s.vars[name]
		}
		if s.group == nil {
			continue
		}
		definition, isDefined := s.group.Definitions[name]
		if isDefined {
			return r.define(s, name, definition)
		}
	}
	r.top.put(name, &variable{value: &value{real: true}, foreign: true})
	return r.top.vars[name]
}

// define works out a definition from outside the test. Other tests and their set-up have had it.
func (r *run) define(s *scope, name string, definition *Node) *variable {
	shared := &variable{value: &value{real: true}}
	s.put(name, shared)
	if definition == nil || r.assigned[name] && !definition.Is(Pure) {
		return shared
	}
	outer, runs := r.scope, r.runs
	r.scope = s
	shared.value = r.eval(definition)
	r.scope = outer
	if shared.value.cell != nil {
		shared.value.cell.root().exposed = true
	}
	shared.value.real = shared.value.real || r.runs > runs
	return shared
}

func (r *run) read(name string) *value {
	v := r.find(name)
	v.captured = v.captured || r.within.callback && v.round < r.round
	if v.volatile || v.round < r.round && r.assigned[name] { // it may be set before this runs again
		return r.derive(v.value, &value{real: r.runs > 0 || r.within.real})
	}
	return v.value
}

func (r *run) assign(target *Node, v *value) {
	if !target.Is(Name) {
		owner := r.eval(target)
		if r.isReal(owner) {
			r.runs++ // it may have a setter
		}
		r.change(r.derive(r.refresh(target, owner), v), r.isReal(v) || r.isReal(owner))
		return
	}
	if target.Text == "_" {
		return
	}
	old := r.find(target.Text)
	if old.foreign { // the code under test can use it, and set it again
		shared := r.derive(v)
		r.change(shared, true)
		if v.function == nil {
			v = shared
		}
	}
	if old.captured && v.cell != nil {
		v.cell.root().exposed = true
	}
	if r.within.conditional { // afterwards it holds either value
		v = r.derive(old.value, v, &value{real: r.within.real})
	}
	old.volatile = old.volatile || r.within.callback && old.round < r.round
	old.value = v
}

// address is a pointer, through which a variable can be given any other value.
func (r *run) address(place *Node) *value {
	v := r.eval(place)
	if place.Is(Name) && v.function != nil {
		r.find(place.Text).value = &value{real: true}
	}
	return r.refresh(place, v)
}

// refresh is for a value that is about to be changed in place. The variable
// that holds it gets a new one, which is no longer sure to equal its copies.
func (r *run) refresh(place *Node, v *value) *value {
	for place.Is(Member) || place.Is(Op) {
		place = place.Child(0)
	}
	if !place.Is(Name) || v.runner {
		return v
	}
	holder := r.find(place.Text)
	if holder.value.function == nil && !holder.value.runner {
		holder.value = r.derive(holder.value)
	}
	return r.derive(holder.value, v)
}
