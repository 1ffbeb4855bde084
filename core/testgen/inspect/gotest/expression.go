package gotest

import (
	"go/ast"
	"go/token"
	"path"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/inspect/trace"
)

// These are not the code under test, unless the file is a test of one of them.
const (
	purePackages    = "bytes cmp context errors fmt maps math reflect slices sort strconv strings sync sync/atomic unicode unicode/utf8"
	ambientPackages = "runtime testing time"
	builtins        = "any append bool byte cap clear close comparable complex complex64 complex128 copy delete error float32 float64 " +
		"imag int int8 int16 int32 int64 iota make max min new print println real rune string uint uint8 uint16 uint32 uint64 uintptr"
)

// translator turns the syntax of one file into that of package trace.
type translator struct {
	imports map[string]string // the path for each name, without the package under test
	runners map[string]bool   // the names of the parameters so far that are a *testing.T or its kin
	depth   int
	bodies  map[*ast.FuncDecl]*node
}

func newTranslator(tree *ast.File) *translator {
	t := &translator{imports: map[string]string{}, runners: map[string]bool{}, bodies: map[*ast.FuncDecl]*node{}}
	for _, spec := range tree.Imports {
		imported := strings.Trim(spec.Path.Value, "\"`")
		name := path.Base(imported)
		if name+"_test" == tree.Name.Name && name != "testing" {
			continue
		}
		if spec.Name != nil {
			name = spec.Name.Name
		}
		t.imports[name] = imported
	}
	return t
}

func nameOf(e ast.Expr) string {
	if name, isName := e.(*ast.Ident); isName {
		return name.Name
	}
	return ""
}

func (t *translator) isRunner(typ ast.Expr) bool {
	if pointer, isPointer := typ.(*ast.StarExpr); isPointer {
		typ = pointer.X
	}
	selector, isSelector := typ.(*ast.SelectorExpr)
	return isSelector && t.imports[nameOf(selector.X)] == "testing" && text.OneOf(selector.Sel.Name, "T B F TB")
}

func (t *translator) expressions(list []ast.Expr) []*node {
	nodes := make([]*node, len(list))
	for i, e := range list {
		nodes[i] = t.expression(e)
	}
	return nodes
}

// maxDepth keeps the time linear, since go/ast finds where an expression starts by descending into it.
const maxDepth = 100

func (t *translator) expression(expression ast.Expr) *node {
	if t.depth == maxDepth {
		return &node{Kind: trace.Name} // a name that is not defined is taken for the code under test
	}
	t.depth++
	defer func() { t.depth-- }()
	switch e := expression.(type) {
	case nil:
		return nil
	case *ast.Ident:
		return name(e)
	case *ast.BasicLit:
		word := e.Value
		if e.Kind == token.STRING {
			unquoted, _ := strconv.Unquote(word) // the parser has accepted it
			word = `"` + unquoted
		}
		return trace.New(trace.Literal, word, span(e))
	case *ast.ParenExpr:
		return t.expression(e.X)
	case *ast.SelectorExpr:
		return t.selector(e)
	case *ast.CallExpr:
		return t.call(e)
	case *ast.FuncLit:
		return t.function(e, nil, e.Type, e.Body)
	case *ast.CompositeLit:
		return t.composite(e)
	case *ast.KeyValueExpr:
		if nameOf(e.Key) != "" { // most likely a field
			return t.expression(e.Value)
		}
		return op(e, ":", t.expression(e.Key), t.expression(e.Value))
	case *ast.BinaryExpr:
		return op(e, e.Op.String(), t.expression(e.X), t.expression(e.Y))
	case *ast.UnaryExpr:
		return t.unary(e)
	case *ast.StarExpr:
		return op(e, "*", t.expression(e.X))
	case *ast.IndexExpr:
		return op(e, "[]", t.expression(e.X), t.expression(e.Index))
	case *ast.IndexListExpr:
		return t.expression(e.X)
	case *ast.SliceExpr:
		return op(e, "[:]", t.expression(e.X), t.expression(e.Low), t.expression(e.High))
	case *ast.TypeAssertExpr:
		return op(e, "assert", t.expression(e.X), t.typeOf(e.Type))
	}
	return t.typeOf(expression)
}

func name(e *ast.Ident) *node {
	kind, word := trace.Name, e.Name
	switch word {
	case "nil":
		kind, word = trace.Literal, "null"
	case "true", "false":
		kind = trace.Literal
	case "recover":
		kind = trace.Ambient
	}
	return trace.New(kind, word, span(e))
}

func (t *translator) selector(e *ast.SelectorExpr) *node {
	owner := t.expression(e.X)
	switch imported := t.imports[nameOf(e.X)]; {
	case text.OneOf(imported, purePackages):
		owner.Kind = trace.Pure
	case text.OneOf(imported, ambientPackages):
		owner.Kind = trace.Ambient
	}
	return trace.New(trace.Member, e.Sel.Name, span(e), owner)
}

func (t *translator) unary(e *ast.UnaryExpr) *node {
	operand := t.expression(e.X)
	switch {
	case e.Op == token.SUB && operand.Is(trace.Literal):
		return trace.New(trace.Literal, "-"+operand.Text, span(e))
	case e.Op == token.ARROW: // unlike an operator, it gives another value each time
		return at(e, trace.Call, at(e, trace.Pure), operand)
	}
	return op(e, e.Op.String(), operand)
}

// typeOf stands for a type: it is real if the type mentions one of the code under test.
func (t *translator) typeOf(typ ast.Expr) *node {
	if typ == nil {
		return nil
	}
	mentioned := op(typ, "type")
	var visit func(n ast.Node) bool
	visit = func(n ast.Node) bool {
		switch e := n.(type) {
		case *ast.Field:
			ast.Inspect(e.Type, visit)
		case *ast.Ident, *ast.SelectorExpr:
			mentioned.Children = append(mentioned.Children, t.expression(e.(ast.Expr)))
		default:
			return true
		}
		return false
	}
	ast.Inspect(typ, visit)
	return mentioned
}

// zero is the value of a type that nothing has been put in.
func (t *translator) zero(whole ast.Node, typ ast.Expr) *node {
	array, isArray := typ.(*ast.ArrayType)
	_, isMap := typ.(*ast.MapType)
	if isMap || isArray && array.Len == nil {
		return at(whole, trace.List)
	}
	return at(whole, trace.Call, at(whole, trace.Pure), op(whole, "zero", t.typeOf(typ)))
}

func (t *translator) composite(e *ast.CompositeLit) *node {
	if len(e.Elts) == 0 {
		return t.zero(e, e.Type)
	}
	return at(e, trace.List, append(t.expressions(e.Elts), t.typeOf(e.Type))...)
}
