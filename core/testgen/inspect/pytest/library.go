package pytest

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/inspect"
)

// inertModules give results that depend only on their arguments, so they are
// not the code under test, unless the test file's path says that they are.
const inertModules = "mock math cmath json re string itertools functools operator collections copy " +
	"decimal fractions datetime textwrap typing dataclasses enum uuid statistics contextlib types warnings " +
	"hashlib base64 heapq bisect struct io tempfile numpy"

// imported is what a dotted name stands for.
func (m *module) imported(ref string) *value {
	top := firstPart(ref)
	isInert := text.OneOf(top, "builtins pytest unittest monkeypatch mocker") || text.OneOf(top, inertModules) && !m.pathNames(top)
	if text.OneOf(ref, "os.environ os.getenv") {
		return &value{cell: &cell{exposed: true}}
	}
	isInert = isInert || text.OneOf(ref, "os os.path os.sep os.path.join os.path.basename os.path.dirname os.path.splitext os.path.normpath")
	readsState := text.OneOf(lastPart(ref), "now utcnow today filters") || strings.HasPrefix(ref, "numpy.random")
	return &value{ref: ref, real: !isInert || readsState}
}

// pathNames reports whether the test file's path has every word of a module's name.
func (m *module) pathNames(dotted string) bool {
	return !slices.ContainsFunc(words.Split(dotted), func(word string) bool { return !slices.Contains(m.pathWords, word) })
}

// testsHelper reports whether an imported assertion helper is itself under test,
// as kit.utils.raises is in kit/tests/test_utils.py.
func (m *module) testsHelper(ref string) bool {
	home := strings.Trim(strings.TrimSuffix(ref, lastPart(ref)), ".")
	return strings.Contains(home, ".") && m.pathNames(home)
}

// libraries knows what the functions of Python's own library, of mock and of unittest give.
type libraries struct{ objects }

// library handles the calls into Python's own library and into mock that say
// more than that the result comes from the arguments. It is nil for any other.
func (l *libraries) library(callee *value, args arguments) *value {
	name, top := lastPart(callee.ref), firstPart(callee.ref)
	isMocking := text.OneOf(top, "unittest mock mocker monkeypatch")
	switch {
	case isMocking && (strings.HasSuffix(name, "Mock") || text.OneOf(name, "create_autospec mock_open stub")):
		return l.newMock(args)
	case isMocking && text.OneOf(name, "patch object setattr"):
		return l.patchCall(args)
	case top == "monkeypatch" && name == "context":
		return l.imported(top)
	case isMocking && text.OneOf(name, "undo stopall"):
		clear(l.patches)
		return &value{}
	case isMocking && name != "call" || name == "catch_warnings" || top == "tempfile" || strings.HasPrefix(name, "redirect_std"):
		v := l.derive(args.all...)
		v.cell.expose(l.facts.runs)
		return v
	case name == "approx" && len(args.plain) > 0:
		return args.plain[0]
	case text.OneOf(callee.ref, "re.match re.search") && len(args.plain) > 0 && text.OneOf(args.plain[0].literal, "' '.* '^ '^.*"):
		return &value{truth: inspect.Always, hollow: true, present: true}
	case callee.ref == "asyncio.run" && len(args.plain) == 1:
		return args.plain[0]
	case top == "builtins":
		return l.builtin(name, args)
	}
	return nil
}

func (l *libraries) builtin(name string, args arguments) *value {
	if name == "print" && slices.ContainsFunc(args.plain, func(v *value) bool { return v.boolean }) {
		l.unasserted(args.at)
	}
	if text.OneOf(name, "setattr delattr print next") && l.facts.anyReal(args.all) || name == "open" && (len(args.plain) == 0 || args.plain[0].cell == nil || !args.plain[0].cell.root().exposed) {
		l.escape(args.all...)
		l.facts.runs++
		return realValue()
	}
	v, first := l.operate(args.all...), cmp.Or(append(slices.Clone(args.plain), &value{})...)
	v.madeBy = "builtins." + name
	v.natural = text.OneOf(name, "len abs id") || name == "max" && slices.ContainsFunc(args.plain, func(v *value) bool { return v.literal == zero })
	v.present = text.OneOf(name, "len abs str repr bool int float list tuple set dict sorted type id isinstance")
	switch {
	case name == "bool":
		v.truth, v.hollow, v.boolean = l.facts.truth(first), first.hollow, true
	case name == "any" && first.each != nil && l.facts.truth(first.each) == inspect.Never:
		v.truth, v.hollow = inspect.Never, true
	case name == "type" && len(args.all) == 1:
		v.truth, v.hollow, v.typeOf = inspect.Always, true, first
	case l.facts.alwaysHolds(name, first, args.plain[min(1, len(args.plain)):]):
		v.truth, v.hollow = inspect.Always, true
	case text.OneOf(name, "list tuple set dict") && len(args.all) == 0,
		text.OneOf(name, "list tuple sorted reversed enumerate zip") && l.facts.isEmpty(first), name == "range" && isEmptyRange(args.plain):
		return &value{cell: &cell{}, listed: true, present: true}
	}
	return v
}

func isEmptyRange(bounds []*value) bool {
	if len(bounds) == 1 {
		bounds = []*value{constant(zero), bounds[0]}
	}
	return len(bounds) == 2 && isNumber(bounds[0]) && isNumber(bounds[1]) && number(bounds[0]) >= number(bounds[1])
}
