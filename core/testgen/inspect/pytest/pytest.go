// Package pytest is the inspector for Python. It follows each test through its
// syntax tree, without running it, and asks whether any check that is reached
// can fail because of the code under test.
//
// Start at judge.go, which sets a test up as pytest would. statement.go,
// expression.go and call.go follow it, with the values of value.go.
// tautology.go and compare.go know what holds by its form, check.go weighs
// each check that is met, and evidence.go turns those into a verdict.
package pytest

import (
	"context"
	"fmt"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
)

// batchSize is the bytes of source that are worth starting another Python for.
const batchSize = 256 << 10

// maxSize is the largest source, since CPython's parser needs hundreds of bytes for each byte.
const maxSize = 2 << 20

// Inspector reads tests with the parser of a Python, which is python3 if program is "".
func Inspector(program string) inspect.Inspector {
	return inspect.InBatches(batchSize, inspect.UpTo(maxSize, func(ctx context.Context, files []text.File, each func(int, inspect.File)) error {
		return python.Parse(ctx, program, files, func(i int, tree python.Tree) { each(i, describe(files[i], tree)) })
	}))
}

func describe(source text.File, tree python.Tree) inspect.File {
	if tree.TooLarge {
		return inspect.Broken(inspect.Unreadable, text.Span{}, fmt.Sprintf("This file is over the limit of %d names, values and operators for Python. Split it.", python.MaxParts))
	}
	if tree.Root == nil {
		return inspect.Broken(inspect.SyntaxError, tree.Place, "Python cannot parse this: "+strings.TrimSuffix(tree.Problem, ".")+". Correct the syntax.")
	}
	m := readModule(source, tree.Root)
	file := inspect.File{Support: m.inherits, Helpers: m.helpers()}
	for _, test := range m.tests {
		if !m.isHelper(test) {
			file.Tests = append(file.Tests, m.describe(test))
		}
	}
	m.missingImports(func(p inspect.Problem) { file.Problems = append(file.Problems, p) })
	return file
}

func (m *module) describe(test testCase) inspect.Test {
	def := test.def
	described := inspect.Test{
		Name: test.name, Labels: []string{strings.TrimPrefix(def.Text, "test"), def.Docstring()},
		Span: def.Span, Extent: def.Span, Uses: namesIn(def),
	}
	if first := def.Child("decorator_list"); first != nil {
		described.Extent.Start = first.Span.Start
	}
	if test.class != m.top {
		described.Uses = append(described.Uses, strings.Fields(setUpMethods)...)
	}
	described.Problems, described.Skipped = m.judge(test)
	return described
}

// helpers is the names that each function, variable and renamed import leads to.
func (m *module) helpers() map[string][]string {
	uses := map[string][]string{}
	m.root.Walk(func(n *python.Node) bool {
		name := binds(n)
		switch {
		case n.Is("Assign"):
			name = n.Child("targets").Text
		case !isFunction(n) && !n.Is("alias"):
			return true
		}
		uses[name] = append(uses[name], namesIn(n)...)
		return false
	})
	return uses
}

func namesIn(code *python.Node) (names []string) {
	code.Walk(func(n *python.Node) bool {
		if n.Is("Name") || n.Is("Attribute") || n.Is("arg") || n.Is("alias") {
			names = append(names, n.Text)
		}
		return true
	})
	return names
}
