package pytest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

const setUpMethods = "setUpClass setup_class setUp asyncSetUp setup_method setup"

// judge finds the problems of a test, and whether pytest always skips it.
func (m *module) judge(test testCase) (problems []inspect.Problem, isSkipped bool) {
	header := m.header(test.def)
	stub := func(rule, message string) ([]inspect.Problem, bool) {
		return []inspect.Problem{{Rule: rule, Place: header, Message: message}}, false
	}
	r := m.newRun()
	r.test, r.calls = test.def, []*python.Node{test.def}
	given := &fixtures{run: r, class: test.class, values: map[string]*value{}}
	isSkipped, hasCases := given.readMarks()
	uncollected := m.whyUncollected(test)
	switch {
	case test.isShadowed:
		return stub(inspect.Shadowed, "A later definition has the same name, so this test never runs. Rename one of them.")
	case uncollected != "":
		return stub(inspect.NeverRuns, uncollected)
	case isEmptyBody(test.def) && m.mayOverride(test):
		return []inspect.Problem{{Rule: inspect.Empty, Place: header, Tolerated: true, Message: "Its body is empty. Unless it is there to switch off an inherited test, call the code under test and check the result."}}, isSkipped
	case isEmptyBody(test.def):
		return []inspect.Problem{inspect.EmptyBody(header)}, isSkipped
	case isGenerator(test.def) && test.def.Child("decorator_list") == nil:
		return stub(inspect.NeverRuns, "pytest does not run a test that yields. Use pytest.mark.parametrize, or move the yield to a fixture.")
	case isSkipped:
		return []inspect.Problem{inspect.AlwaysSkipped(header)}, true
	case !hasCases:
		return []inspect.Problem{inspect.NoCases(header)}, false
	}
	f, args := given.prepare()
	r.evidence, r.flow, r.calls, r.spent = evidence{seen: r.evidence.seen}, running, nil, 0
	before := r.facts.runs
	r.follow(f, args)
	if given.isWrapped && r.evidence.checks == 0 && r.evidence.skipAt == nil {
		r.evidence.fatal = nil // the decorator may expect the exception, or check what is returned
		r.facts.runs++
	}
	return r.evidence.verdict(test.def, header, r.facts.runs-before), r.evidence.skipAt != nil && r.evidence.checks == 0 && r.evidence.fatal == nil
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

// readMarks applies parametrize and patch, and reports whether the marks let the test run.
func (f *fixtures) readMarks() (isSkipped, hasCases bool) {
	for _, mark := range f.marks() {
		if !f.affords(mark) {
			break
		}
		args := mark.All("args")
		switch name := decoratorName(mark); {
		case name == "skip" && (len(args) == 0 || f.eval(args[0]).literal != ""),
			text.OneOf(name, "skipif skipIf") && len(args) > 0 && f.alwaysSkips(args[0]),
			name == "skipUnless" && len(args) > 0 && f.facts.truth(f.eval(args[0])) == inspect.Never:
			return true, true
		case name == "parametrize" && len(args) > 1:
			if !f.parametrize(mark, f.eval(args[0]), f.eval(args[1])) {
				return false, false
			}
		case text.OneOf(name, "patch object") && mark.Is("Call"):
			if v := f.eval(mark); v.mock != nil && len(args) == 1+strings.Count(name, "object") {
				f.patched = append(f.patched, v)
			}
		default:
			f.isWrapped = f.isWrapped || mentions(name, "raises expect compar check")
		}
	}
	return false, true
}

// alwaysSkips reports whether the condition of a skipif is always true. A string is code that pytest evaluates.
func (f *fixtures) alwaysSkips(condition *python.Node) bool {
	v := f.eval(condition)
	return v.literal == "True" || condition.Child("op").Is("Not") && f.facts.truth(v) == inspect.Always
}

func (f *fixtures) parametrize(mark *python.Node, names, cases *value) bool {
	if f.facts.isEmpty(cases) {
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
				f.facts.runs++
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
	case text.OneOf(name, "monkeypatch mocker"):
		f.values[name] = f.imported(name)
	case text.OneOf(name, "tmp_path tmpdir capsys capfd caplog recwarn"):
		f.values[name] = &value{cell: &cell{exposed: true}}
	default:
		f.facts.runs++
	}
	return f.values[name]
}
