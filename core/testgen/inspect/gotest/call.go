package gotest

import (
	"go/ast"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect/trace"
)

// call translates a call, and knows those that bear on whether a test passes.
func (t *translator) call(e *ast.CallExpr) *node {
	args := t.expressions(e.Args)
	var known *node
	if selector, isSelector := e.Fun.(*ast.SelectorExpr); isSelector {
		owner, method := nameOf(selector.X), selector.Sel.Name
		if t.runners[owner] {
			known = runnerCall(e, method, args)
		} else if t.imports[owner] != "" {
			known = libraryCall(e, t.imports[owner], method, args)
		}
	}
	switch {
	case known != nil:
		return known
	case nameOf(e.Fun) == "panic":
		return at(e, trace.Throw, args...)
	case nameOf(e.Fun) == "len":
		return op(e, "len", args...)
	}
	return at(e, trace.Call, append([]*node{t.expression(e.Fun)}, args...)...)
}

// runnerCall is a method of testing.T, or nil for a name that it does not have.
func runnerCall(e *ast.CallExpr, method string, args []*node) *node {
	switch {
	case text.OneOf(method, "Error Errorf Fail FailNow Fatal Fatalf"):
		return at(e, trace.Fail, args...)
	case text.OneOf(method, "Skip Skipf SkipNow"):
		return at(e, trace.Skip, args...)
	case text.OneOf(method, "Log Logf Helper Parallel Name"):
		return op(e, "print", args...)
	case text.OneOf(method, "Attr Chdir Context Deadline Failed Output Setenv Skipped TempDir"):
		return at(e, trace.Call, append([]*node{at(e, trace.Ambient)}, args...)...)
	case method == "Run" && len(args) == 2:
		return at(e, trace.Block, args[0], at(e, trace.Subtest, args[1]))
	case method == "Cleanup" && len(args) == 1:
		return at(e, trace.Defer, at(e, trace.Call, args[0]))
	}
	return nil
}

// libraryCall is a function that compares, prints or asserts, or nil for any other.
func libraryCall(e *ast.CallExpr, imported, function string, args []*node) *node {
	switch {
	case strings.HasSuffix(imported, "testify/assert"), strings.HasSuffix(imported, "testify/require"):
		return testifyCall(e, function, args)
	case text.OneOf(imported, "reflect bytes slices maps github.com/google/go-cmp/cmp") && text.OneOf(function, "DeepEqual Equal") && len(args) == 2:
		return op(e, "equals", args...)
	case text.OneOf(imported, "strings errors") && text.OneOf(function, "Contains HasPrefix HasSuffix Is") && len(args) == 2:
		return op(e, "contains", args...)
	case text.OneOf(imported, "fmt log") && text.OneOf(function, "Errorf Print Printf Println"):
		return op(e, "print", args...)
	case imported == "log" && text.OneOf(function, "Fatal Fatalf Fatalln"):
		return at(e, trace.Fail, args...)
	}
	return nil
}

func testifyCall(e *ast.CallExpr, function string, args []*node) *node {
	if len(args) < 2 { // such as New, which takes the runner away with it
		return nil
	}
	var form string
	switch strings.TrimSuffix(function, "f") {
	case "Fail", "FailNow":
		return at(e, trace.Fail, args[1:]...)
	case "ObjectsAreEqual", "ObjectsAreEqualValues":
		return op(e, "==", args...)
	case "Equal", "EqualValues", "Exactly", "Same", "ElementsMatch", "JSONEq", "ErrorIs":
		form = "=="
	case "NotEqual":
		form = "!="
	case "True":
		form = "truthy"
	case "False":
		form = "not truthy"
	case "Nil", "NoError":
		form = "== null"
	case "NotNil", "Error":
		form = "!= null"
	case "GreaterOrEqual":
		form = ">="
	case "Greater":
		form = ">"
	case "Contains":
		form = "contains"
	}
	return at(e, trace.Check, trace.Condition(form, span(e), args[1:]))
}
