package gotest

import (
	"cmp"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/target"
)

// declarations is the Go that a design declares.
type declarations struct {
	api          cases.API
	homes        *target.Homes
	comments     target.Comments
	methods      map[string][]cases.Function // by the name of their type
	errorTypes   map[string]string           // "*" or "", as the Error method's receiver has it
	packageNames map[string]string           // by folder; "" for one that no comment placed
}

func readSignatures(d *design.Design) *declarations {
	r := &declarations{
		homes: target.NewHomes(d, folderOf), methods: map[string][]cases.Function{},
		errorTypes: map[string]string{}, packageNames: map[string]string{},
	}
	r.api.Aliases = map[string]cases.Type{}
	for _, f := range d.Files {
		if f.Slashed() == "main.go" || strings.HasSuffix(f.Slashed(), "/main.go") {
			r.packageNames[folderOf(f)] = "main"
		}
	}
	for _, snippet := range target.Snippets(d, design.Go) {
		r.homes.Enter(snippet)
		for _, s := range syntax().Statements(snippet.Text) {
			r.read(s.Of(snippet.Text))
		}
	}
	r.completeClasses()
	r.homes.Settle(&r.api)
	r.api.Only = "" // a call cannot be written without knowing what it returns
	r.api.Dialect = r.dialect()
	return r
}

// elision matches what stands in pseudocode for something left out.
var elision = text.Pattern(`(?m)^\s*(\.\.\.|…)\s*$|\s*(\.\.\.|…)\s*$`)

func (r *declarations) read(statement string) {
	if syntax().IsComment(statement) {
		r.homes.Follow(statement)
		r.comments.Add(statement)
		return
	}
	doc := r.comments.Take()
	word, rest, _ := strings.Cut(statement, " ")
	switch word {
	case "package":
		if name := syntax().Uncommented(rest); token.IsIdentifier(name) && target.IsIdentifier(name) {
			r.packageNames[r.homes.Current()] = name
		}
		return
	case "func":
		statement = withoutBody(statement)
	case "type", "const", "var":
	default:
		return
	}
	if strings.Contains(statement, "...") || strings.Contains(statement, "…") {
		statement = elision().ReplaceAllString(statement, "")
	}
	file, err := parser.ParseFile(token.NewFileSet(), "", "package p\n"+statement, parser.SkipObjectResolution)
	if err != nil {
		return // pseudocode declares nothing that a test could rely on
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			r.addFunction(decl, doc)
		case *ast.GenDecl:
			r.addGroup(decl)
		}
	}
}

// withoutBody drops a function's body, which in a design is seldom Go.
func withoutBody(function string) string {
	for at := 0; ; {
		n := syntax().Index(function[at:], "{")
		if n < 0 {
			return function
		}
		at += n
		if !target.EndsWith(function[:at], "interface", "struct") {
			return function[:at]
		}
		at += 2 + syntax().Index(function[at+1:], "}")
	}
}

func (r *declarations) addFunction(decl *ast.FuncDecl, doc string) {
	f := cases.Function{Name: decl.Name.Name, Doc: doc, Params: readFields(decl.Type.Params), Returns: cases.Of(cases.Null)}
	f.Signature = f.Name + strings.TrimPrefix(oneLine(decl.Type), "func")
	if len(f.Params) > 0 && f.Params[0].Type.Name == "context.Context" {
		f.TakesContext, f.Params = true, f.Params[1:]
	}
	var results []cases.Type
	for _, result := range readFields(decl.Type.Results) {
		results = append(results, result.Type)
	}
	if last := len(results) - 1; last >= 0 && results[last].Name == "error" {
		f.Fails, results = true, results[:last]
	}
	if len(results) == 1 {
		f.Returns = results[0]
	} else if len(results) > 1 {
		f.Returns = cases.Of(cases.Tuple, results...)
	}
	if decl.Type.TypeParams != nil || !isCallable(f.Name) {
		f.Refusal = f.Name + " is generic or has a name that a test cannot use; write its test in an editor"
	}
	receivers := readFields(decl.Recv)
	if len(receivers) == 0 {
		r.api.Functions = append(r.api.Functions, f)
		r.homes.Declare(f.Name)
		return
	}
	receiver := receivers[0].Type
	f.Class = receiver.Name
	r.methods[f.Class] = append(r.methods[f.Class], f)
	if f.Name == "Error" {
		r.errorTypes[f.Class] = star(receiver)
	}
}

// oneLine prints an expression. go/types can too, but adds a megabyte to the program.
func oneLine(expr ast.Expr) string {
	var printed strings.Builder
	_ = format.Node(&printed, token.NewFileSet(), expr) // it fails only for a node that is no Go
	code := strings.NewReplacer("{\n", "{ ", "\n}", " }", "\n", "; ").Replace(strings.ReplaceAll(printed.String(), "\t", ""))
	return strings.Join(strings.Fields(code), " ")
}

func (r *declarations) addGroup(decl *ast.GenDecl) {
	var carried cases.Type // a constant without a value repeats the one before
	for _, spec := range decl.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			r.addType(spec)
		case *ast.ValueSpec:
			if spec.Type != nil || spec.Values != nil {
				carried = typeOfValue(spec, decl.Tok == token.CONST)
			}
			for _, name := range spec.Names {
				if isCallable(name.Name) {
					r.api.Constants = append(r.api.Constants, cases.Constant{Name: name.Name, Type: carried})
					r.homes.Declare(name.Name)
				}
			}
		}
	}
}

// typeOfValue is a declared type, or the kind of a literal. What it cannot tell fits no parameter.
func typeOfValue(spec *ast.ValueSpec, isConstant bool) cases.Type {
	if spec.Type != nil {
		return readType(spec.Type, 0)
	}
	value := spec.Values[0]
	for {
		operation, isOperation := value.(*ast.BinaryExpr)
		if !isOperation {
			break
		}
		value = operation.X
		if strings.HasPrefix(oneLine(operation.Y), "time.") {
			return duration()
		}
	}
	switch value := value.(type) {
	case *ast.BasicLit:
		t := basicType(map[token.Token]string{token.INT: "int", token.FLOAT: "float64", token.STRING: "string", token.CHAR: "rune"}[value.Kind])
		if isConstant {
			t.Name = "" // it is untyped
		}
		return t
	case *ast.CompositeLit:
		return readType(value.Type, 0)
	case *ast.Ident:
		if value.Name == "iota" {
			return cases.Of(cases.Int)
		}
	}
	return cases.Type{Kind: cases.Named}
}

func (r *declarations) addType(spec *ast.TypeSpec) {
	name := spec.Name.Name
	if spec.TypeParams != nil || !isCallable(name) {
		return
	}
	r.homes.Declare(name)
	switch t := spec.Type.(type) {
	case *ast.StructType:
		fields := slices.DeleteFunc(readFields(t.Fields), func(p cases.Param) bool { return !target.IsIdentifier(p.Name) || p.Name == "_" })
		r.api.Classes = append(r.api.Classes, cases.Class{Name: name, Fields: fields, Record: true})
	case *ast.InterfaceType:
		class := cases.Class{Name: name, Abstract: true}
		r.api.Classes = append(r.api.Classes, class)
		for _, method := range t.Methods.List {
			if signature, isMethod := method.Type.(*ast.FuncType); isMethod {
				receiver := &ast.FieldList{List: []*ast.Field{{Type: spec.Name}}}
				r.addFunction(&ast.FuncDecl{Recv: receiver, Name: method.Names[0], Type: signature}, "")
			}
		}
	default:
		r.api.Aliases[name] = readType(t, 0)
	}
}

// completeClasses gives each type its methods, and the function that makes it.
func (r *declarations) completeClasses() {
	for i := range r.api.Classes {
		class := &r.api.Classes[i]
		_, class.Error = r.errorTypes[class.Name]
		class.Methods = r.methods[class.Name]
	}
	target.Inherit(r.api.Classes)
	classes := target.Classes(&r.api)
	for i, f := range r.api.Functions {
		class := classes[f.Returns.Name]
		if class != nil && (f.Name == "New" || strings.EqualFold(f.Name, "New"+class.Name)) {
			r.api.Functions[i].Constructor, r.api.Functions[i].Class = true, class.Name
			class.New, class.Abstract = cmp.Or(class.New, &r.api.Functions[i]), false
		}
	}
}

// readFields gives a parameter, a result or a field for each name. One without a name is called after its place.
func readFields(list *ast.FieldList) []cases.Param {
	if list == nil {
		return nil
	}
	var params []cases.Param
	for _, field := range list.List {
		p := cases.Param{Type: readType(field.Type, 0)}
		if rest, isRest := field.Type.(*ast.Ellipsis); isRest {
			p = cases.Param{Type: readType(rest.Elt, 0), Rest: true}
		}
		if field.Names == nil {
			p.Name = "argument " + strconv.Itoa(len(params)+1)
			params = append(params, p)
		}
		for _, name := range field.Names {
			p.Name = name.Name
			params = append(params, p)
		}
	}
	return params
}
