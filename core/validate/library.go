package validate

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/python"
)

// inertModules give results that depend only on their arguments, so they are
// not the code under test, unless the test file's path says that they are.
const inertModules = "mock math cmath json re string itertools functools operator collections copy " +
	"decimal fractions datetime textwrap typing dataclasses enum uuid statistics contextlib types warnings " +
	"hashlib base64 heapq bisect struct io tempfile numpy"

// imported is what a dotted name stands for.
func (m *module) imported(ref string) *value {
	top := firstPart(ref)
	isInert := oneOf(top, "builtins pytest unittest monkeypatch mocker") || oneOf(top, inertModules) && !slices.Contains(m.pathWords, top)
	readsState := oneOf(lastPart(ref), "now utcnow today filters")
	return &value{ref: ref, real: !isInert || readsState}
}

func isExpectation(name string) bool {
	return oneOf(name, "raises warns deprecated_call RaisesGroup assertLogs assertNoLogs assert_no_warnings") ||
		strings.HasPrefix(name, "assert") && mentions(name, "raises warns")
}

func isHelperName(name string) bool {
	return mentions(name, "assert check verify expect compare ensure validate")
}

// looksLikeCheck reports whether a node is written as a check, whatever it does.
func looksLikeCheck(n *python.Node) bool {
	if !n.Is("Call") {
		return n.Is("Assert")
	}
	name := n.Child("func").Text
	return strings.HasPrefix(name, "assert") || name == "fail" || isExpectation(name)
}

// framework handles the calls by which a test checks, fails or skips. It is nil for any other.
func (r *run) framework(callee *value, args arguments) *value {
	name, top := lastPart(callee.ref), firstPart(callee.ref)
	isRunner := oneOf(top, "pytest _pytest self unittest")
	switch {
	case isExpectation(name):
		return r.expectation(name, args)
	case isRunner && name == "fail":
		r.fail(args.at, top != "self")
	case isRunner && oneOf(name, "skip skipTest xfail") && !strings.Contains(callee.ref, ".mark.") && top != "unittest":
		r.skip(args.at)
	case isRunner && name == "subTest":
	case name == "importorskip":
		return realValue()
	case strings.HasPrefix(name, "assert") && (top == "self" && isStandardAssertion(name) || oneOf(top, "numpy pandas torch nose") && len(args.plain) > 0):
		r.check(args.at, r.assertion(name, args))
	case strings.HasPrefix(strings.TrimLeft(name, "_"), "assert"), callee.real && isHelperName(name) && (top == "" || top == "self" || mentions(strings.TrimSuffix(callee.ref, name), "test util helper")):
		r.escape(args.all...) // a helper that is defined elsewhere
		r.runs++
		r.check(args.at, realValue())
		return realValue()
	default:
		return nil
	}
	return &value{}
}

// comparisonOf is the operator of an assertion such as assertEqual or assert_array_equal.
func comparisonOf(name string) string {
	switch name = strings.ToLower(strings.TrimLeft(strings.TrimPrefix(name, "assert"), "_")); {
	case oneOf(name, "notequal not_equal notalmostequal"):
		return "NotEq"
	case name == "greaterequal":
		return "GtE"
	case name == "lessequal":
		return "LtE"
	case mentions(name, "equal close"):
		return "Eq"
	}
	return map[string]string{"is": "Is", "isnot": "IsNot", "in": "In", "notin": "NotIn", "greater": "Gt", "less": "Lt"}[name]
}

func isStandardAssertion(name string) bool {
	return oneOf(strings.TrimPrefix(name, "assert"), "True False Equal Equals NotEqual Is IsNot IsNone IsNotNone In NotIn IsInstance NotIsInstance "+
		"AlmostEqual NotAlmostEqual Greater GreaterEqual Less LessEqual Regex NotRegex CountEqual ListEqual DictEqual SetEqual TupleEqual SequenceEqual MultiLineEqual")
}

// assertion is the condition that an assertion method of unittest or numpy asserts.
func (r *run) assertion(name string, args arguments) *value {
	nodes, op := args.at.All("args"), comparisonOf(name)
	switch {
	case args.spread || len(args.plain) == 0 || len(nodes) != len(args.plain):
	case oneOf(name, "assertTrue assert_ assert_true"):
		return args.plain[0]
	case oneOf(name, "assertFalse assert_false"):
		return &value{real: r.isReal(args.plain[0]), truth: -r.truth(args.plain[0])}
	case oneOf(name, "assertIsNone assertIsNotNone"):
		return r.compare(strings.TrimSuffix(strings.TrimPrefix(name, "assert"), "None"), []*python.Node{nodes[0], args.at}, args.plain[0], constant("None"))
	case name == "assertIsInstance":
		return r.library(r.imported("builtins.isinstance"), args)
	case op != "" && len(args.plain) > 1:
		v := r.compare(op, nodes, args.plain[0], args.plain[1])
		if v.truth == never && mentions(name, "almost close approx") {
			v.truth = unknown
		}
		return v
	}
	return r.operate(args.all...)
}

// expectation handles pytest.raises and its kin, as a context or as a call.
func (r *run) expectation(name string, args arguments) *value {
	at := 1
	if mentions(name, "regex") {
		at = 2
	} else if oneOf(name, "deprecated_call assert_no_warnings") {
		at = 0
	}
	if len(args.plain) <= at || mentions(name, "logs") || args.at.Role == "context_expr" {
		return &value{expects: true}
	}
	return &value{real: r.expect(args.at, func() {
		rest := positional(args.at, args.all[at+1:]...)
		rest.spread = args.spread || len(args.named) > 0
		r.apply(args.plain[at], rest)
	})}
}

// library handles the calls into Python's own library and into mock that say
// more than that the result comes from the arguments. It is nil for any other.
func (r *run) library(callee *value, args arguments) *value {
	name, top := lastPart(callee.ref), firstPart(callee.ref)
	isMocking := oneOf(top, "unittest mock mocker monkeypatch")
	switch {
	case isMocking && (strings.HasSuffix(name, "Mock") || oneOf(name, "create_autospec mock_open stub")):
		return r.newMock(args)
	case isMocking && oneOf(name, "patch object setattr"):
		return r.patchCall(args)
	case top == "monkeypatch" && name == "context":
		return r.imported(top)
	case isMocking && oneOf(name, "undo stopall"):
		clear(r.patches)
		return &value{}
	case isMocking && name != "call" || name == "catch_warnings" || top == "tempfile" || strings.HasPrefix(name, "redirect_std"):
		v := r.derive(args.all...)
		v.cell.expose(r.runs)
		return v
	case name == "approx" && len(args.plain) > 0:
		return args.plain[0]
	case callee.ref == "asyncio.run" && len(args.plain) == 1:
		return args.plain[0]
	case top == "builtins":
		return r.builtin(name, args)
	}
	return nil
}

func (r *run) builtin(name string, args arguments) *value {
	if oneOf(name, "setattr delattr print next") && r.anyReal(args.all) || name == "open" && (len(args.plain) == 0 || args.plain[0].cell == nil || !args.plain[0].cell.root().exposed) {
		r.escape(args.all...)
		r.runs++
		return realValue()
	}
	v, first := r.operate(args.all...), cmp.Or(append(slices.Clone(args.plain), &value{})...)
	v.natural = oneOf(name, "len abs")
	v.present = oneOf(name, "len abs str repr bool int float list tuple set dict sorted type id isinstance")
	switch {
	case name == "bool":
		v.truth, v.hollow = r.truth(first), first.hollow
	case name == "all" && r.isEmpty(first), name == "isinstance" && len(args.plain) > 1 && args.plain[1].ref == "builtins.object",
		name == "callable" && first.ref != "" && r.called[first.ref], name == "type" && len(args.all) == 1:
		v.truth, v.hollow = always, true
	case oneOf(name, "list tuple set dict") && len(args.all) == 0,
		oneOf(name, "list tuple sorted reversed enumerate zip") && r.isEmpty(first), name == "range" && isEmptyRange(args.plain):
		return &value{cell: &cell{}, listed: true, present: true}
	}
	return v
}

func isEmptyRange(bounds []*value) bool {
	if len(bounds) == 1 {
		bounds = []*value{constant("0x0"), bounds[0]}
	}
	return len(bounds) == 2 && isNumber(bounds[0]) && isNumber(bounds[1]) && number(bounds[0]) >= number(bounds[1])
}
