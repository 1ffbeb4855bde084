package validate

import (
	"redline/core/python"
	"redline/core/text"
	"strings"
)

type testCase struct {
	name string
	def  *python.Node
}

type module struct {
	text.File
	root     *python.Node
	tests    []testCase
	inherits bool
}

func readModule(source text.File, root *python.Node) *module {
	m := &module{File: source, root: root}
	for _, n := range root.Children {
		if isFunction(n) && strings.HasPrefix(n.Text, "test") {
			m.tests = append(m.tests, testCase{n.Text, n})
		}
	}
	return m
}

func isFunction(n *python.Node) bool { return n.Is("FunctionDef") || n.Is("AsyncFunctionDef") }

func (m *module) judge(test testCase, _ bool) []problem {
	for _, n := range test.def.All("body") {
		if n.Child("value").Child("func").Dotted() == "pytest.fail" {
			return []problem{{rule: Unwritten, place: n.Span, message: "It always fails. Write its check."}}
		}
	}
	return nil
}
