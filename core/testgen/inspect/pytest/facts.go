package pytest

import (
	"slices"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
)

// facts answers what is known of a value at the point that a test has reached.
type facts struct {
	runs   int             // operations that ran the code under test
	called map[string]bool // imported names that the module calls, and so are functions
}

func (f *facts) reached(c *cell) bool {
	if c == nil {
		return false
	}
	c = c.root()
	return c.real || c.exposed && f.runs > c.since
}

func (f *facts) isReal(v *value) bool { return v.real || f.reached(v.cell) }

func (f *facts) anyReal(values []*value) bool { return slices.ContainsFunc(values, f.isReal) }

// size is the number of items, if it is known.
func (f *facts) size(v *value) (int, bool) {
	if v.literal == "'" {
		return 0, true
	}
	return len(v.items), v.listed && !v.cell.root().changed && !f.reached(v.cell)
}

func (f *facts) isEmpty(v *value) bool {
	size, known := f.size(v)
	return known && size == 0
}

func (f *facts) truth(v *value) inspect.Truth {
	if size, known := f.size(v); known {
		return inspect.TruthOf(size > 0)
	}
	if v.function != nil || v.ref != "" && f.called[v.ref] {
		return inspect.Always
	}
	return v.truth
}

// alwaysHolds reports whether a built-in predicate is true of its subject whatever the code does.
func (f *facts) alwaysHolds(predicate string, subject *value, rest []*value) bool {
	switch predicate {
	case "all":
		return f.isEmpty(subject) || subject.each != nil && f.truth(subject.each) == inspect.Always
	case "any":
		return holds(subject, "True")
	case "callable":
		return subject.ref != "" && f.called[subject.ref]
	case "hasattr":
		return len(rest) == 1 && text.OneOf(rest[0].literal, "'__class__ '__doc__ '__eq__ '__init__ '__repr__ '__str__")
	case "isinstance":
		return len(rest) == 1 && (text.OneOf(rest[0].ref, "builtins.object "+builtinTypeOf(subject)) || rest[0].typeOf == subject)
	}
	return false
}
