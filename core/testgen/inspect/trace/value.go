package trace

import (
	"cmp"
	"strconv"
	"strings"

	"redline/core/testgen/inspect"
)

// value is what is known of a value without running anything. Two expressions
// that are sure to be equal give the same pointer.
type value struct {
	real    bool          // it depends on the code under test
	truth   inspect.Truth // where its form decides that
	literal string        // the Text of a Literal
	cell    *cell         // nil if it cannot change
	negates *value        // for !x, x

	empty   bool // a collection that had no items when it was made
	natural bool // a number that is never negative
	present bool // never null
	hollow  bool // its truth comes from its form, whatever it was made from
	runner  bool

	function *Node
	scope    *scope // of the function
}

// cell is shared by all values that may hold or be part of one another, so that
// handing one to the code under test makes them all real.
type cell struct {
	parent  *cell
	real    bool
	changed bool
	exposed bool // the code under test may reach it without being handed it
}

func (c *cell) root() *cell {
	for c.parent != nil {
		c.parent = cmp.Or(c.parent.parent, c.parent)
		c = c.parent
	}
	return c
}

func (c *cell) join(other *cell) {
	if other == nil || c.root() == other.root() {
		return
	}
	c, other = c.root(), other.root()
	other.parent = c
	c.real, c.changed, c.exposed = c.real || other.real, c.changed || other.changed, c.exposed || other.exposed
}

// tracker makes values from others, and keeps track of which are equal and which depend on the code under test.
type tracker struct {
	checker
	literals  map[string]*value
	known     map[operation]*value
	loseSight func(f *value, byCode bool) *value // follows a function that may now be called at any time
}

func (t *tracker) literal(word string) *value {
	if t.literals[word] == nil {
		isFalse := word == "false" || word == "null" || word == "0" || word == `"`
		t.literals[word] = &value{literal: word, truth: inspect.TruthOf(!isFalse), present: word != "null", empty: word == `"` || word == "0"}
	}
	return t.literals[word]
}

// derive is a value that holds, or is computed from, others.
func (t *tracker) derive(from ...*value) *value {
	v := &value{cell: &cell{}}
	for _, part := range from {
		if part.function != nil {
			part = t.loseSight(part, true)
		}
		if part.runner {
			t.evidence.checks++
		}
		v.real = v.real || t.isReal(part)
		v.cell.join(part.cell)
	}
	return v
}

// operate applies an operator. The same operation on the same values gives the
// same value, until something happens that could change them.
func (t *tracker) operate(operator string, operands ...*value) *value {
	if len(operands) == 0 || len(operands) > 2 {
		return t.derive(operands...)
	}
	a, b := operands[0], operands[len(operands)-1]
	switch operator {
	case "!":
		return &value{real: t.isReal(a), truth: -a.truth, hollow: a.hollow, negates: a, present: true}
	case "truthy":
		return t.operate("!", t.operate("!", a))
	case "!=":
		return t.operate("!", t.operate("==", a, b))
	case ">":
		return t.operate("<", b, a)
	case ">=":
		return t.operate("!", t.operate("<", a, b))
	case "<=":
		return t.operate("!", t.operate("<", b, a))
	}
	key := operation{operator, a, b}
	if t.known[key] == nil {
		v := t.compute(operator, a, b, operands)
		t.known[key] = v
	}
	return t.known[key]
}

type operation struct {
	operator string
	a, b     *value
}

func (t *tracker) compute(operator string, a, b *value, operands []*value) *value {
	switch operator {
	case "==", "<", "contains", "equals":
		v := &value{real: t.isReal(a) || t.isReal(b), present: true, truth: compare(operator, a, b)}
		v.hollow = v.truth != inspect.Unknown && (a.literal == "" || b.literal == "")
		return v
	case "len":
		return &value{real: t.isReal(a), natural: true, present: true, empty: t.isEmpty(a)}
	}
	v := t.derive(operands...)
	v.natural = operator == ".length"
	return v
}

// compare is the truth of a comparison, where its form decides that.
func compare(operator string, a, b *value) inspect.Truth {
	x, xErr := strconv.ParseFloat(a.literal, 64)
	y, yErr := strconv.ParseFloat(b.literal, 64)
	areNumbers := xErr == nil && yErr == nil
	switch {
	case operator == "contains":
		if b.literal == `"` || a == b {
			return inspect.Always
		}
	case operator == "<":
		if areNumbers {
			return inspect.TruthOf(x < y)
		}
		if a == b || a.natural && yErr == nil && y <= 0 {
			return inspect.Never
		}
		if b.natural && xErr == nil && x < 0 {
			return inspect.Always
		}
	case a == b:
		return inspect.Always
	case areNumbers:
		return inspect.TruthOf(x == y)
	case a.natural && yErr == nil && y < 0, a.literal == "null" && b.present, b.literal == "null" && a.present:
		return inspect.Never
	case isBoolean(b) && a.hollow:
		return a.truth * b.truth
	case isBoolean(a) && isBoolean(b), strings.HasPrefix(a.literal, `"`) && strings.HasPrefix(b.literal, `"`):
		return inspect.Never
	}
	return inspect.Unknown
}

func isBoolean(v *value) bool { return v.literal == "true" || v.literal == "false" }

// assume follows code that is reached only if a condition has a truth.
func assume(condition *value, is inspect.Truth, body func()) {
	if condition == nil || condition.truth != inspect.Unknown {
		body()
		return
	}
	condition.truth, condition.hollow = is, true
	assume(condition.negates, -is, body)
	condition.truth, condition.hollow = inspect.Unknown, false
}

// change records that a value was changed in place.
func (t *tracker) change(v *value, byCode bool) {
	root := v.cell.root()
	root.changed, root.real = true, root.real || byCode || t.within.real
	clear(t.known)
}

func (t *tracker) member(owner *value, name string) *value {
	if owner.runner {
		return &value{real: true}
	}
	return t.operate("."+name, owner)
}
