package pytest

import (
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// module is a test file, with what is known before any test is followed.
type module struct {
	text.File
	root      *python.Node
	pathWords []string
	top       *class // the module's own definitions
	classes   map[string]*class
	tests     []testCase
	inherits  bool // a class may get its tests from another file

	globals     *scope
	called      map[string]bool // imported names that are called somewhere, and so are functions
	invoked     map[string]bool // the last part of each name that is called
	volatile    map[string]bool // variables, and attributes as ".name", that a callback may set
	definitions map[string]int  // how many classes define each name
}

// class is the definitions of a class or module, as pytest collects them.
type class struct {
	def        *python.Node
	outer      *class
	bases      []*class
	members    map[string]*python.Node
	switches   map[string]bool // the value of __test__: its own under "", and each member's under its name
	autouse    []*python.Node
	marks      []*python.Node // from pytestmark
	decorators []*python.Node
	foreign    []string // the bases that this file does not define, as written
	inherits   bool     // from any class, in this file or not
	isBase     bool     // its tests may run in a subclass
}

type testCase struct {
	name       string
	def        *python.Node
	class      *class
	isShadowed bool
}

func readModule(source text.File, root *python.Node) *module {
	path, _ := filepath.Abs(source.Name) // without it, a few more modules are inert
	m := &module{
		File: source, root: root, pathWords: words.Split(path), classes: map[string]*class{}, globals: newScope(nil),
		called: map[string]bool{}, invoked: map[string]bool{}, volatile: map[string]bool{}, definitions: map[string]int{},
	}
	m.top = m.collect(root, nil, "")
	m.newRun().block(root.All("body"))
	m.survey(root, nil)
	return m
}

func (m *module) newRun() *run {
	r := &run{scope: m.globals, unbound: map[string]bool{}}
	r.checker = checker{module: m, evidence: evidence{seen: map[*python.Node]bool{}}, facts: facts{called: m.called}}
	r.patches, r.loseSight = patches{}, r.callBack
	return r
}

// collect finds the tests of a module or class.
func (m *module) collect(def *python.Node, outer *class, prefix string) *class {
	c := &class{def: def, outer: outer, members: map[string]*python.Node{}, switches: map[string]bool{}, isBase: outer != nil && !isTestClass(def)}
	c.decorators, c.inherits = def.All("decorator_list"), def.Child("bases") != nil // once, since each look passes over the whole body
	for _, name := range def.All("bases") {
		m.inherits = true
		if base := m.classes[name.Dotted()]; base != nil {
			c.bases, base.isBase = append(c.bases, base), true
		} else if len(c.foreign) < maxLineage {
			c.foreign = append(c.foreign, name.Dotted())
		}
	}
	body := def.All("body")
	defined := map[string][2]int{} // the tests that each name at this level holds
	def.Walk(func(n *python.Node) bool {
		if n.Is("Assign") && n.Child("targets").Text == "pytestmark" && isDirectlyIn(body, n) {
			c.marks = append(n.Child("value").All("elts"), n.Child("value"))
		}
		if n.Is("Assign") && isDirectlyIn(body, n) {
			c.readSwitch(n)
		}
		if !isFunction(n) && !n.Is("ClassDef") || n == def {
			return true
		}
		first := len(m.tests)
		switch name := prefix + n.Text; {
		case n.Is("ClassDef"):
			m.classes[n.Text] = m.collect(n, c, name+"::")
		case isDecorated(n, "fixture yield_fixture"):
			if keyword(n, "autouse") != nil {
				c.autouse = append(c.autouse, n)
			}
		case strings.HasPrefix(n.Text, "test") && !isDecorated(n, "property setter"):
			m.tests = append(m.tests, testCase{name: name, def: n, class: c})
		}
		if isDirectlyIn(body, n) { // of two branches of an if, neither shadows the other
			for i := defined[n.Text][0]; i < defined[n.Text][1]; i++ {
				m.tests[i].isShadowed = !m.tests[i].class.isBase || m.tests[i].class == c
			}
			defined[n.Text] = [2]int{first, len(m.tests)}
		}
		c.members[n.Text] = n
		m.definitions[n.Text]++
		return false
	})
	return c
}

func isDirectlyIn(body []*python.Node, n *python.Node) bool {
	_, found := slices.BinarySearchFunc(body, n, func(a, b *python.Node) int { return a.Span.Start - b.Span.Start })
	return found
}

// keyword is the value of a keyword argument of a function's decorators, or nil.
func keyword(def *python.Node, name string) *python.Node {
	for _, decorator := range def.All("decorator_list") {
		for _, argument := range decorator.All("keywords") {
			if argument.Text == name {
				return argument.Child("value")
			}
		}
	}
	return nil
}

// survey notes what the whole file says about its names. in is the function that holds n.
func (m *module) survey(n, in *python.Node) {
	switch {
	case isFunction(n):
		in = n
	case n.Is("Global") || n.Is("Nonlocal"):
		for _, name := range n.Children {
			m.volatile[name.Text] = true
		}
	case n.Is("Attribute") && n.Child("ctx") != nil && in != nil && !strings.HasPrefix(in.Text, "test") && !text.OneOf(in.Text, setUpMethods):
		m.volatile["."+n.Text] = true
	case n.Is("Call"):
		m.called[m.refOf(n.Child("func").Dotted())] = true
		m.invoked[n.Child("func").Text] = true
	}
	for _, child := range n.Children {
		m.survey(child, in)
	}
}

const maxLineage = 50

// lineage is a class and its bases in this file, nearest first.
func (c *class) lineage() []*class {
	line := []*class{c}
	for i := 0; i < len(line) && len(line) < maxLineage; i++ {
		line = append(line, line[i].bases...)
	}
	return line
}

// find is the definition of a method, or nil.
func (c *class) find(name string) *python.Node {
	for _, owner := range c.lineage() {
		if def := owner.members[name]; def != nil {
			return def
		}
	}
	return nil
}

// importedBases is the refs of the classes from other files that c descends from.
func (m *module) importedBases(c *class) (refs []string) {
	for _, owner := range c.lineage() {
		for _, base := range owner.foreign {
			refs = append(refs, m.refOf(base))
		}
	}
	return refs
}

// refOf spells out a dotted name whose first part the file imports, and is "" for any other.
func (m *module) refOf(dotted string) string {
	if v := m.globals.vars[firstPart(dotted)]; v != nil && v.ref != "" {
		return v.ref + strings.TrimPrefix(dotted, firstPart(dotted))
	}
	return ""
}

// mayOverride reports whether a test may replace one that its class inherits.
// By custom, a base named like TestCase holds no tests.
func (m *module) mayOverride(test testCase) bool {
	return slices.ContainsFunc(test.class.lineage()[1:], func(base *class) bool { return base.members[test.def.Text] != nil }) ||
		slices.ContainsFunc(m.importedBases(test.class), func(ref string) bool { return ref != "" && ref != "abc.ABC" && !strings.HasSuffix(ref, "TestCase") })
}

func isFunction(n *python.Node) bool { return n.Is("FunctionDef") || n.Is("AsyncFunctionDef") }

func isTestClass(def *python.Node) bool {
	return strings.HasPrefix(def.Text, "Test") || isUnittest(def)
}

func isUnittest(def *python.Node) bool {
	return slices.ContainsFunc(def.All("bases"), func(base *python.Node) bool { return strings.HasSuffix(base.Dotted(), "TestCase") })
}

// isPlaceholder reports whether a method is only there to be overridden.
func isPlaceholder(def *python.Node) bool {
	body := def.All("body")
	return isEmptyBody(def) || len(body) <= 2 && body[len(body)-1].Is("Raise")
}

// header is the first line of a definition.
func (m *module) header(def *python.Node) text.Span { return inspect.FirstLine(m.Text, def.Span) }
