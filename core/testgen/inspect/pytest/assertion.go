package pytest

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

func isExpectation(name string) bool {
	return text.OneOf(name, "raises warns deprecated_call RaisesGroup assertLogs assertNoLogs assert_no_warnings") ||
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
	isRunner := text.OneOf(top, "pytest _pytest self unittest")
	switch {
	case (isExpectation(name) || strings.HasPrefix(name, "assert")) && r.testsHelper(callee.ref):
		return r.trust(args)
	case isExpectation(name):
		return r.expectation(name, args)
	case isRunner && name == "fail":
		r.fail(args.at, top != "self")
	case isRunner && text.OneOf(name, "skip skipTest xfail") && !strings.Contains(callee.ref, ".mark.") && top != "unittest":
		r.skip(args.at)
	case isRunner && name == "subTest":
	case name == "importorskip":
		return realValue()
	case strings.HasPrefix(name, "assert") && (top == "self" && isStandardAssertion(name) || text.OneOf(top, "numpy pandas torch nose") && len(args.plain) > 0):
		r.check(args.at, r.assertion(name, args))
	case strings.HasPrefix(strings.TrimLeft(name, "_"), "assert"), callee.real && isHelperName(name) && (top == "" || top == "self" || mentions(strings.TrimSuffix(callee.ref, name), "test util helper")):
		return r.trust(args)
	default:
		return nil
	}
	return &value{}
}

// trust counts the call of a helper from another file as a real check.
func (l *libraries) trust(args arguments) *value {
	l.escape(args.all...)
	l.facts.runs++
	l.check(args.at, realValue())
	return realValue()
}

// comparisonOf is the operator of an assertion such as assertEqual or assert_array_equal.
func comparisonOf(name string) string {
	switch name = strings.ToLower(strings.TrimLeft(strings.TrimPrefix(name, "assert"), "_")); {
	case text.OneOf(name, "notequal not_equal notalmostequal"):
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
	return text.OneOf(strings.TrimPrefix(name, "assert"), "True False Equal Equals NotEqual Is IsNot IsNone IsNotNone In NotIn IsInstance NotIsInstance "+
		"AlmostEqual NotAlmostEqual Greater GreaterEqual Less LessEqual Regex NotRegex CountEqual ListEqual DictEqual SetEqual TupleEqual SequenceEqual MultiLineEqual")
}

// assertion is the condition that an assertion method of unittest or numpy asserts.
func (l *libraries) assertion(name string, args arguments) *value {
	nodes, op := args.at.All("args"), comparisonOf(name)
	switch {
	case args.spread || len(args.plain) == 0 || len(nodes) != len(args.plain):
	case text.OneOf(name, "assertTrue assert_ assert_true"):
		return args.plain[0]
	case text.OneOf(name, "assertFalse assert_false"):
		return &value{real: l.facts.isReal(args.plain[0]), truth: -l.facts.truth(args.plain[0])}
	case text.OneOf(name, "assertIsNone assertIsNotNone"):
		return l.compare(strings.TrimSuffix(strings.TrimPrefix(name, "assert"), "None"), []*python.Node{nodes[0], args.at}, args.plain[0], constant("None"))
	case name == "assertIsInstance":
		return l.library(l.imported("builtins.isinstance"), args)
	case op != "" && len(args.plain) > 1:
		v := l.compare(op, nodes, args.plain[0], args.plain[1])
		if v.truth == inspect.Never && mentions(name, "almost close approx") {
			v.truth = inspect.Unknown
		}
		return v
	}
	return l.operate(args.all...)
}

// expectation handles pytest.raises and its kin, as a context or as a call.
func (r *run) expectation(name string, args arguments) *value {
	at := 1
	if mentions(name, "regex") {
		at = 2
	} else if text.OneOf(name, "deprecated_call assert_no_warnings") {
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
