package gotest

import (
	"errors"
	"go/ast"
	"go/token"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

func duration() cases.Type { return cases.Type{Kind: cases.Named, Name: "time.Duration"} }

func (r *declarations) dialect() cases.Dialect {
	known := map[string]cases.Type{}
	for unit := range strings.FieldsSeq("Nanosecond Microsecond Millisecond Second Minute Hour") {
		known["time."+unit] = duration()
	}
	for name := range strings.FieldsSeq("context.Background context.TODO t.Context") {
		known[name] = cases.Type{Kind: cases.Named, Name: "context.Context"}
	}
	return cases.Dialect{
		Words:     cases.Words{True: "true", False: "false", Null: "nil"},
		Library:   map[string]cases.Type{cases.Length: cases.Of(cases.Int)},
		Known:     known,
		Wrappers:  map[string][]cases.Kind{"io.Reader": {cases.String}},
		Errors:    cases.Returned,
		ByteText:  true,
		IsName:    func(name string) bool { return target.IsIdentifier(name) && !token.IsKeyword(name) },
		IsUnbound: func(name string) bool { return isCallable(name) && !r.api.Qualifiers[name] },
		IsError: func(name string) bool {
			rest, isErr := strings.CutPrefix(name, "Err")
			return isErr && token.IsExported(rest) || text.OneOf(name, "EOF Canceled DeadlineExceeded")
		},
	}
}

// isCallable reports whether a name is free of the language's own words and of those that a generated test uses.
func isCallable(name string) bool {
	const taken = "_ t err got want ok init main nil true false len string any context errors math reflect slices strings testing time"
	return target.IsIdentifier(name) && !token.IsKeyword(name) && !text.OneOf(strings.TrimRight(name, "0123456789"), taken)
}

// intBits is the size of an integer type, negative if it has no sign, or 0 for any other type.
func intBits(name string) int {
	switch name {
	case "int", "int64":
		return 64
	case "int32", "rune":
		return 32
	case "int16":
		return 16
	case "int8":
		return 8
	case "byte":
		return -8
	}
	if signed, isUnsigned := strings.CutPrefix(name, "u"); isUnsigned && strings.HasPrefix(signed, "int") {
		return -intBits(signed)
	}
	return 0
}

func basicType(name string) cases.Type {
	t := cases.Type{Kind: cases.Named, Name: name, Nullable: name == "error"}
	switch {
	case name == "any":
		t.Kind = cases.Any
	case name == "bool":
		t.Kind = cases.Bool
	case name == "string":
		t.Kind = cases.String
	case name == "float32" || name == "float64":
		t.Kind = cases.Float
	case intBits(name) != 0:
		t.Kind, t.Character = cases.Int, name == "rune" || name == "byte"
	}
	return t
}

// readType gives a Named type without a name for what no literal can be written for.
func readType(expr ast.Expr, depth int) cases.Type {
	if depth > target.MaxTypeDepth {
		return cases.Type{Kind: cases.Named}
	}
	switch expr := expr.(type) {
	case *ast.Ident:
		return basicType(expr.Name)
	case *ast.SelectorExpr:
		if pkg, isName := expr.X.(*ast.Ident); isName {
			return cases.Type{Kind: cases.Named, Name: pkg.Name + "." + expr.Sel.Name}
		}
	case *ast.StarExpr:
		t := readType(expr.X, depth+1)
		if !t.Pointer {
			t.Pointer, t.Nullable = true, true
			return t
		}
	case *ast.ArrayType:
		if expr.Len != nil {
			break
		}
		item := readType(expr.Elt, depth+1)
		if item.Name == "byte" && !item.Pointer {
			return cases.Type{Kind: cases.Bytes, Open: true, Nullable: true}
		}
		return cases.Type{Kind: cases.List, Args: []cases.Type{item}, Open: true, Nullable: true}
	case *ast.MapType:
		return cases.Type{Kind: cases.Map, Args: []cases.Type{readType(expr.Key, depth+1), readType(expr.Value, depth+1)}, Nullable: true}
	case *ast.InterfaceType:
		if len(expr.Methods.List) == 0 {
			return basicType("any")
		}
	case *ast.FuncType, *ast.ChanType:
		return cases.Type{Kind: cases.Named, Nullable: true}
	}
	return cases.Type{Kind: cases.Named}
}

func star(t cases.Type) string {
	if t.Pointer {
		return "*"
	}
	return ""
}

var errType = errors.New("a value's type cannot be worked out well enough for the test to compile")

// spell writes a type, for a literal of it.
func (w *writer) spell(t cases.Type) string {
	switch {
	case t.Alias != "":
		return star(t) + w.qualified(t.Alias)
	case t.Kind == cases.List:
		return star(t) + "[]" + w.spell(t.Arg(0))
	case t.Kind == cases.Bytes:
		return star(t) + "[]byte"
	case t.Kind == cases.Map:
		return star(t) + "map[" + w.spell(t.Arg(0)) + "]" + w.spell(t.Arg(1))
	case t.Name == "time.Duration":
		w.Use("time", "")
	case t.Kind == cases.Named:
		return star(t) + w.qualified(t.Name)
	case t.Name == "":
		return w.Refuse(errType)
	}
	return star(t) + t.Name
}

// sameType reports whether a value of one type can stand for the other.
func (w *writer) sameType(a, b cases.Type) bool {
	a, b = w.api.Main(a), w.api.Main(b)
	if a.Kind != b.Kind || a.Name != b.Name || a.Alias != b.Alias || a.Pointer != b.Pointer || len(a.Args) != len(b.Args) {
		return false
	}
	for i := range a.Args {
		if a.Alias == "" && !w.sameType(a.Args[i], b.Args[i]) {
			return false
		}
	}
	return a.Kind != cases.Named || a.Name != ""
}
