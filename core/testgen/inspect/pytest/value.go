package pytest

import (
	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// value is what is known of a Python value without running anything. Whatever
// is not understood is real, so that doubt never blocks a test. Two names for
// one object hold the same pointer.
type value struct {
	real    bool          // it depends on the code under test
	truth   inspect.Truth // whether it is true, where its form decides that
	literal string        // the Text of a constant
	ref     string        // the dotted name of something imported or built in
	typeOf  *value        // for type(x), x
	each    *value        // for a comprehension, any one of its items
	madeBy  string        // the ref that was called to get it
	cell    *cell         // nil if it cannot change

	items   []*value // of a list, tuple, set or dict that is written out
	listed  bool     // items is all that it held when it was made
	natural bool     // a number that is never negative
	boolean bool     // the result of a comparison
	present bool     // never None
	hollow  bool     // true by its form, whatever it was made from
	expects bool     // a context such as pytest.raises(E)

	function *function
	mock     *mock
	self     *instance
}

// cell is shared by all values that may hold or be part of one another, so that
// handing one to the code under test makes them all real.
type cell struct {
	parent  *cell
	real    bool
	changed bool
	// An exposed value is within reach of the code under test without being
	// handed to it, as a patch or captured output is. It is real once there
	// have been more than since runs.
	exposed bool
	since   int
}

func (c *cell) root() *cell {
	for c.parent != nil {
		if c.parent.parent != nil {
			c.parent = c.parent.parent
		}
		c = c.parent
	}
	return c
}

func (c *cell) join(other *cell) {
	if c == nil || other == nil || c.root() == other.root() {
		return
	}
	c, other = c.root(), other.root()
	other.parent = c
	c.real, c.changed = c.real || other.real, c.changed || other.changed
	if other.exposed {
		c.expose(other.since)
	}
}

func (c *cell) expose(since int) {
	if c == nil {
		return
	}
	if c = c.root(); !c.exposed || since < c.since {
		c.exposed, c.since = true, since
	}
}

func realValue() *value { return &value{real: true} }

// The literals of 0 and 1; see python.Node.
const zero, one = "0x0", "0x1"

func constant(literal string) *value {
	return &value{literal: literal, present: literal != "None", truth: inspect.TruthOf(!text.OneOf(literal, "None False 0x0 0.0 0j ' b''"))}
}

// tracker makes values from others, and keeps track of which depend on the code under test.
type tracker struct {
	checker
	loseSight func(*function) *value // follows a function that may now be called at any time
}

// derive is a value that holds, or is computed from, others.
func (t *tracker) derive(from ...*value) *value {
	v := &value{cell: &cell{}}
	for _, part := range from {
		if part.function != nil {
			part = t.loseSight(part.function)
		}
		v.real, v.expects = v.real || t.facts.isReal(part), v.expects || part.expects
		if !t.facts.reached(part.cell) {
			v.cell.join(part.cell)
		}
	}
	return v
}

// operate is derive for an operation, which runs code if an operand is real.
func (t *tracker) operate(on ...*value) *value {
	v := t.derive(on...)
	if v.real {
		t.facts.runs++
	}
	return v
}

// escape hands values to the code under test, which may change or call them.
func (t *tracker) escape(values ...*value) {
	t.derive(values...).cell.root().real = true
}

// change records that a value was changed in place, with the help of others.
func (t *tracker) change(v *value, with ...*value) {
	added := t.derive(with...)
	if t.facts.isReal(v) {
		t.escape(added)
	}
	if v.cell != nil {
		v.cell.join(added.cell)
		root := v.cell.root()
		root.changed, root.real = true, root.real || added.real || t.decidedByCode()
	}
}

// scope holds the variables of a module or a call, or the attributes of an object.
type scope struct {
	vars   map[string]*value
	parent *scope
}

func newScope(parent *scope) *scope { return &scope{vars: map[string]*value{}, parent: parent} }

func (s *scope) find(name string) (*value, *scope) {
	for ; s != nil; s = s.parent {
		if v := s.vars[name]; v != nil {
			return v, s
		}
	}
	return nil, nil
}

// function is a def or a lambda of the test file.
type function struct {
	def   *python.Node
	scope *scope
	bound []*value // self, for a method
}
