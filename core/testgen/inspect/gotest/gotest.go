// Package gotest is the inspector for Go. It parses a file with go/parser, and
// translates it for package trace to judge.
package gotest

import (
	"context"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"redline/core/doc/text"
	"redline/core/testgen/inspect"
	"redline/core/testgen/inspect/trace"
)

// batchSize is the bytes of source that are worth another goroutine.
const batchSize = 64 << 10

// maxSize is the largest source, which keeps the time and memory for its tree bounded.
const maxSize = 4 << 20

// Inspector reads Go tests.
func Inspector() inspect.Inspector {
	return inspect.InBatches(batchSize, inspect.UpTo(maxSize, func(ctx context.Context, files []text.File, each func(int, inspect.File)) error {
		for i := 0; i < len(files) && ctx.Err() == nil; i++ {
			each(i, describe(files[i].Text))
		}
		return ctx.Err()
	}))
}

func describe(src string) inspect.File {
	tree, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ParseComments|parser.SkipObjectResolution)
	if problems, failed := errors.AsType[scanner.ErrorList](err); failed {
		place := text.LineAt(src, min(problems[0].Pos.Offset, len(src)))
		return inspect.Broken(inspect.SyntaxError, place, "Go cannot parse this: "+problems[0].Msg+". Correct the syntax.")
	}
	t := newTranslator(tree)
	group, methods, code := t.definitions(tree)
	judge := trace.NewFile(src, code)
	judge.Methods = methods
	file := inspect.File{Helpers: map[string][]string{}}
	for name, definition := range group.Definitions {
		file.Helpers[name] = definition.Names()
	}
	for name, all := range methods {
		file.Helpers[name] = append(file.Helpers[name], trace.New(trace.Block, "", text.Span{}, all...).Names()...)
	}
	for _, declaration := range tree.Decls {
		f, isFunction := declaration.(*ast.FuncDecl)
		if !isFunction || !t.isTest(f) {
			continue
		}
		name := f.Name.Name
		test := inspect.Test{Name: name, Labels: []string{strings.TrimPrefix(name, "Test"), f.Doc.Text()}, Span: span(f), Extent: span(f), Uses: file.Helpers[name]}
		test.Problems, test.Skipped = judge.Judge(trace.Test{Span: test.Span, Group: group, Body: t.bodies[f]})
		file.Tests = append(file.Tests, test)
	}
	file.Support = len(code.Children) > 0 // helpers, examples and benchmarks have to be in test files too
	return file
}

// isTest follows the go command: TestXxx, where Xxx does not start with a lower-case letter.
func (t *translator) isTest(f *ast.FuncDecl) bool {
	rest, hasPrefix := strings.CutPrefix(f.Name.Name, "Test")
	first, _ := utf8.DecodeRuneInString(rest)
	return hasPrefix && !unicode.IsLower(first) && f.Recv == nil && f.Body != nil && f.Type.Params.NumFields() == 1 && t.isRunner(f.Type.Params.List[0].Type)
}

// definitions translates the top level of a file.
func (t *translator) definitions(tree *ast.File) (group *trace.Group, methods map[string][]*node, code *node) {
	group, methods, code = &trace.Group{Definitions: map[string]*node{}}, map[string][]*node{}, &node{Kind: trace.Block}
	for builtin := range strings.SplitSeq(builtins, " ") {
		group.Definitions[builtin] = &node{Kind: trace.Pure}
	}
	for _, declaration := range tree.Decls {
		switch d := declaration.(type) {
		case *ast.FuncDecl:
			if d.Body == nil {
				continue
			}
			f := t.function(d, d.Recv, d.Type, d.Body)
			t.bodies[d], code.Children = f, append(code.Children, f)
			if d.Recv == nil {
				group.Definitions[d.Name.Name] = f
			} else {
				methods[d.Name.Name] = append(methods[d.Name.Name], f)
			}
		case *ast.GenDecl:
			for _, declared := range t.declarations(d) {
				code.Children = append(code.Children, declared)
				for _, name := range declared.From(1) {
					group.Definitions[name.Text] = declared.Child(0)
				}
			}
		}
	}
	return group, methods, code
}

// span relies on the file being the only one of its set, so that its positions start at 1.
func span(n ast.Node) text.Span { return text.Span{Start: int(n.Pos()) - 1, End: int(n.End()) - 1} }
