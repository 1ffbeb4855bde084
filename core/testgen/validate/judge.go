package validate

import (
	"slices"
	"strings"

	"redline/core/testgen/python"
)

const setUpMethods = "setUpClass setup_class setUp asyncSetUp setup_method setup"

// judge finds the problems of a test. Any but a warning makes it a stub.
func (m *module) judge(test testCase, isScenario bool) []problem {
	stub := func(rule, message string) []problem {
		return []problem{{rule: rule, place: m.header(test.def), message: message}}
	}
	switch class := test.class; {
	case test.isShadowed:
		return stub(Shadowed, "A later definition has the same name, so this test never runs. Rename one of them.")
	case isEmptyBody(test.def) && !isScenario && m.mayOverride(test):
		return []problem{{rule: Empty, place: m.header(test.def), warning: true, message: "Its body is empty. Unless it is there to switch off an inherited test, call the code under test and check the result."}}
	case isEmptyBody(test.def):
		return stub(Empty, "Its body is empty. Call the code under test and check the result.")
	case isGenerator(test.def) && test.def.Child("decorator_list") == nil:
		return stub(NeverRuns, "pytest does not run a test that yields. Use pytest.mark.parametrize, or move the yield to a fixture.")
	case class != m.top && !class.isBase && !class.inherits && class.members["__init__"] != nil:
		return stub(NeverRuns, "pytest does not collect a class that has __init__. Use setup_method instead.")
	}
	r := m.newRun()
	r.test, r.calls = test.def, []*python.Node{test.def}
	given := &fixtures{run: r, class: test.class, values: map[string]*value{}}
	if why := given.readMarks(); why != "" {
		return stub(NeverRuns, why)
	}
	f, args := given.prepare()
	r.evidence, r.flow, r.calls, r.spent = evidence{seen: r.seen}, running, nil, 0
	before := r.runs
	r.follow(f, args)
	if given.isWrapped && r.checks == 0 && r.skipAt == nil {
		r.fatal = nil // the decorator may expect the exception, or check what is returned
		r.runs++
	}
	return r.verdict(test.def, r.runs-before, isScenario)
}

// fixtures works out what pytest passes to one test.
type fixtures struct {
	*run
	class     *class
	self      []*value // empty for a plain function
	values    map[string]*value
	patched   []*value
	isWrapped bool // by a decorator that we do not know
}

// marks is the decorators of a test and of its classes, innermost first, and any pytestmark.
func (f *fixtures) marks() []*python.Node {
	marks := slices.Clone(f.test.All("decorator_list"))
	slices.Reverse(marks)
	for c := f.class; c != nil; c = c.outer {
		marks = append(append(marks, c.decorators...), c.marks...)
	}
	return marks
}

// readMarks applies parametrize and patch, and says why the test never runs, if so.
func (f *fixtures) readMarks() string {
	for _, mark := range f.marks() {
		if !f.affords(mark) {
			break
		}
		args := mark.All("args")
		switch name := decoratorName(mark); {
		case name == "skip" && (len(args) == 0 || f.eval(args[0]).literal != ""),
			oneOf(name, "skipif skipIf") && len(args) > 0 && f.eval(args[0]).literal == "True",
			name == "skipUnless" && len(args) > 0 && f.truth(f.eval(args[0])) == never:
			return "It is always skipped. Remove the skip mark, or give it a condition."
		case name == "parametrize" && len(args) > 1:
			if !f.parametrize(mark, f.eval(args[0]), f.eval(args[1])) {
				return "It is parametrized over nothing, so it never runs. Give it cases."
			}
		case oneOf(name, "patch object") && mark.Is("Call"):
			if v := f.eval(mark); v.mock != nil && len(args) == 1+strings.Count(name, "object") {
				f.patched = append(f.patched, v)
			}
		default:
			f.isWrapped = f.isWrapped || mentions(name, "raises expect compar check")
		}
	}
	return ""
}

func (f *fixtures) parametrize(mark *python.Node, names, cases *value) bool {
	if f.isEmpty(cases) {
		return false
	}
	isIndirect := slices.ContainsFunc(mark.All("keywords"), func(k *python.Node) bool { return k.Text == "indirect" })
	for _, list := range append([]*value{names}, names.items...) {
		for _, name := range strings.FieldsFunc(list.literal, func(r rune) bool { return strings.ContainsRune("', ", r) }) {
			f.values[name] = f.derive(cases, &value{real: isIndirect})
		}
	}
	return true
}

// prepare runs what pytest runs before a test, and returns the call of the test.
func (f *fixtures) prepare() (*function, arguments) {
	if class := f.class; class != f.top {
		f.self = []*value{{cell: &cell{}, self: &instance{class: class, attributes: newScope(nil)}}}
		for name := range strings.SplitSeq(setUpMethods, " ") {
			if def := class.find(name); isFunction(def) {
				f.follow(&function{def: def, scope: f.globals, bound: f.self}, arguments{})
				f.flow = running
			}
		}
	}
	for c := f.class; c != nil; c = c.outer {
		for _, def := range c.autouse {
			if f.spent > maxSpent {
				f.runs++
				break
			}
			f.value(def.Text)
		}
	}
	return f.callOf(f.test, f.patched)
}

// callOf is a test or fixture with the arguments that pytest gives it.
func (f *fixtures) callOf(def *python.Node, patched []*value) (*function, arguments) {
	callee := &function{def: def, scope: f.globals}
	if f.top.members[def.Text] != def && !isDecorated(def, "staticmethod") {
		callee.bound = f.self
	}
	args := arguments{plain: patched, named: map[string]*value{}}
	defaults := defaultsOf(def)
	for i, parameter := range parameters(def) {
		if i >= len(callee.bound)+len(patched) && defaults[i] == nil {
			args.named[parameter.Text] = f.value(parameter.Text)
		}
	}
	return callee, args
}

// value is a parameter or fixture by name. One from another file is real.
func (f *fixtures) value(name string) *value {
	if f.values[name] != nil {
		return f.values[name]
	}
	f.values[name] = realValue() // for a fixture that overrides one of its own name
	def := f.class.find(name)
	if def == nil {
		def = f.top.members[name]
	}
	switch {
	case isDecorated(def, "fixture yield_fixture") && !f.class.isBase:
		f.values[name] = f.follow(f.callOf(def, nil))
		f.flow = running
		if keyword(def, "scope") != nil { // other tests have had it
			f.values[name].cell.expose(0)
		}
	case oneOf(name, "monkeypatch mocker"):
		f.values[name] = f.imported(name)
	case oneOf(name, "tmp_path tmpdir capsys capfd caplog recwarn"):
		f.values[name] = &value{cell: &cell{exposed: true}}
	default:
		f.runs++
	}
	return f.values[name]
}
