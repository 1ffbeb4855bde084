package pytest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// readSwitch notes an assignment to __test__, with which pytest's collection is switched on or off.
func (c *class) readSwitch(assignment *python.Node) {
	owner, isSwitch := strings.CutSuffix("."+assignment.Child("targets").Dotted(), ".__test__")
	if isSwitch {
		v := assignment.Child("value")
		c.switches[strings.TrimPrefix(owner, ".")] = !v.Is("Constant") || constant(v.Text).truth == inspect.Always
	}
}

// isOff reports whether the __test__ of a class or module is false. A class inherits it.
func (c *class) isOff() bool {
	for _, owner := range c.lineage() {
		if owner.outer != nil && owner.outer.hasSwitch(owner.def.Text) {
			return !owner.outer.switches[owner.def.Text]
		}
		if owner.hasSwitch("") {
			return !owner.switches[""]
		}
	}
	return false
}

func (c *class) hasSwitch(name string) bool {
	_, found := c.switches[name]
	return found
}

// hasConstructor reports whether pytest refuses a class for it. A base from another file may be a TestCase, which can have one.
func (c *class) hasConstructor() bool {
	mayBeUnittest := slices.ContainsFunc(c.lineage(), func(owner *class) bool {
		return slices.ContainsFunc(owner.foreign, func(base string) bool { return !text.OneOf(base, "object ABC abc.ABC") })
	})
	isDataclass := slices.ContainsFunc(c.decorators, func(d *python.Node) bool { return decoratorName(d) == "dataclass" })
	return !mayBeUnittest && (isDataclass || c.find("__init__") != nil || c.find("__new__") != nil)
}

func (t testCase) isOff() bool { return t.class.hasSwitch(t.def.Text) && !t.class.switches[t.def.Text] }

// isHelper reports whether a function that is named like a test is switched off because other tests call it.
func (m *module) isHelper(test testCase) bool { return test.isOff() && m.invoked[test.def.Text] }

// whyUncollected says why pytest does not collect a test, or is "".
func (m *module) whyUncollected(test testCase) string {
	const switchedOff = "pytest does not collect what has __test__ = False. Remove that line."
	if test.isOff() {
		return switchedOff
	}
	for c := test.class; c != nil && !c.isBase; c = c.outer {
		if c.isOff() {
			return switchedOff
		}
		if c != m.top && c.hasConstructor() {
			return "pytest does not collect a class that has __init__ or __new__. Use setup_method instead."
		}
	}
	return ""
}
