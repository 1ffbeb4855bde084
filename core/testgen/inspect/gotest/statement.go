package gotest

import (
	"go/ast"
	"go/token"
	"slices"

	"redline/core/testgen/inspect/trace"
)

type node = trace.Node

func at(n ast.Node, kind trace.Kind, children ...*node) *node {
	return trace.New(kind, "", span(n), children...)
}

func op(n ast.Node, operator string, operands ...*node) *node {
	return trace.New(trace.Op, operator, span(n), operands...)
}

func (t *translator) function(whole ast.Node, receiver *ast.FieldList, signature *ast.FuncType, body *ast.BlockStmt) *node {
	f := at(whole, trace.Func, nil)
	for _, list := range []*ast.FieldList{receiver, signature.Params} {
		if list == nil {
			continue
		}
		for _, field := range list.List {
			if field.Names == nil {
				f.Children = append(f.Children, at(field, trace.Name))
			}
			for _, name := range field.Names {
				kind := trace.Name
				if t.isRunner(field.Type) {
					kind, t.runners[name.Name] = trace.Runner, true
				}
				f.Children = append(f.Children, trace.New(kind, name.Name, span(name)))
			}
		}
	}
	f.Children[0] = t.block(body, body.List)
	f.Children[0].Children = append(t.namedResults(signature.Results), f.Children[0].Children...)
	if slices.ContainsFunc(body.List, dropsPanics) {
		f.Children[0] = withoutPanics(f.Children[0])
	}
	return f
}

// namedResults declares them, and returns them after whatever else is deferred.
func (t *translator) namedResults(results *ast.FieldList) (statements []*node) {
	if results == nil {
		return nil
	}
	for _, field := range results.List {
		for _, result := range field.Names {
			statements = append(statements, at(field, trace.Declare, t.zero(field, field.Type), name(result)),
				at(field, trace.Defer, at(field, trace.Return, name(result))))
		}
	}
	return statements
}

// dropsPanics reports whether a statement defers a function that only calls recover.
func dropsPanics(statement ast.Stmt) bool {
	deferred, isDefer := statement.(*ast.DeferStmt)
	if !isDefer {
		return false
	}
	f, isLiteral := deferred.Call.Fun.(*ast.FuncLit)
	if !isLiteral || len(f.Body.List) != 1 {
		return false
	}
	var result ast.Expr
	switch only := f.Body.List[0].(type) {
	case *ast.ExprStmt:
		result = only.X
	case *ast.AssignStmt:
		if nameOf(only.Lhs[0]) == "_" {
			result = only.Rhs[0]
		}
	}
	call, isCall := result.(*ast.CallExpr)
	return isCall && nameOf(call.Fun) == "recover"
}

func withoutPanics(body *node) *node {
	body.Walk(func(n *node) bool {
		if n.Is(trace.Throw) {
			*n = *trace.New(trace.Lost, "This panic is recovered and dropped. Call t.Fatal instead.", n.Span, new(*n))
			return false
		}
		return !n.Is(trace.Func)
	})
	return body
}

func (t *translator) block(whole ast.Node, statements []ast.Stmt) *node {
	block := at(whole, trace.Block)
	for _, statement := range statements {
		block.Children = append(block.Children, t.statement(statement)...)
	}
	return block
}

// after is a statement in one scope with the one that opens it, which may be nil.
func (t *translator) after(opening ast.Stmt, main *node) []*node {
	return []*node{trace.New(trace.Block, "", main.Span, append(t.statement(opening), main)...)}
}

func (t *translator) statement(statement ast.Stmt) []*node {
	switch s := statement.(type) {
	case *ast.ExprStmt:
		return []*node{t.expression(s.X)}
	case *ast.BlockStmt:
		return []*node{t.block(s, s.List)}
	case *ast.LabeledStmt:
		return t.statement(s.Stmt)
	case *ast.DeclStmt:
		return t.declarations(s.Decl.(*ast.GenDecl))
	case *ast.AssignStmt:
		return t.assignment(s)
	case *ast.IncDecStmt:
		return []*node{at(s, trace.Assign, op(s, s.Tok.String(), t.expression(s.X)), t.expression(s.X))}
	case *ast.SendStmt:
		return []*node{at(s, trace.Assign, t.expression(s.Value), op(s, "<-", t.expression(s.Chan)))}
	case *ast.GoStmt:
		return []*node{at(s, trace.Call, at(s, trace.Ambient), at(s, trace.Func, t.expression(s.Call)))}
	case *ast.DeferStmt:
		deferred := at(s, trace.Defer, t.expression(s.Call))
		if nameOf(s.Call.Fun) != "" || deferred.Find(func(n *node) bool { return n.Is(trace.Ambient) && n.Text == "recover" }) != nil {
			deferred.Text = trace.Catches
		}
		return []*node{deferred}
	case *ast.ReturnStmt:
		return []*node{at(s, trace.Return, t.expressions(s.Results)...)}
	case *ast.BranchStmt:
		if s.Tok != token.FALLTHROUGH {
			return []*node{at(s, trace.Jump)}
		}
	case *ast.IfStmt:
		return t.after(s.Init, at(s, trace.If, append([]*node{t.expression(s.Cond), t.block(s.Body, s.Body.List)}, t.statement(s.Else)...)...))
	case *ast.ForStmt:
		body := at(s, trace.Block, append([]*node{t.block(s.Body, s.Body.List)}, t.statement(s.Post)...)...)
		return t.after(s.Init, at(s, trace.While, t.expression(s.Cond), body))
	case *ast.RangeStmt:
		variables := slices.DeleteFunc([]ast.Expr{s.Key, s.Value}, func(e ast.Expr) bool { return e == nil })
		return []*node{at(s, trace.Loop, append([]*node{t.expression(s.X), t.block(s.Body, s.Body.List)}, t.expressions(variables)...)...)}
	case *ast.SwitchStmt:
		return t.after(s.Init, t.choice(s))
	case *ast.TypeSwitchStmt:
		return t.after(s.Init, t.after(s.Assign, t.cases(s.Body))[0])
	case *ast.SelectStmt:
		return []*node{t.cases(s.Body)}
	}
	return nil
}

func (t *translator) assignment(s *ast.AssignStmt) []*node {
	values, targets := t.expressions(s.Rhs), t.expressions(s.Lhs)
	switch s.Tok {
	case token.DEFINE:
		return pair(s, trace.Declare, values, targets)
	case token.ASSIGN:
		return pair(s, trace.Assign, values, targets)
	}
	return []*node{at(s, trace.Assign, op(s, s.Tok.String(), targets[0], values[0]), t.expression(s.Lhs[0]))}
}

// pair gives each target its own value, or all of them the only one.
func pair(whole ast.Node, kind trace.Kind, values, targets []*node) (statements []*node) {
	if len(values) != len(targets) {
		return []*node{at(whole, kind, append([]*node{op(whole, "results", values...)}, targets...)...)}
	}
	for i := range values {
		statements = append(statements, at(whole, kind, values[i], targets[i]))
	}
	return statements
}

func (t *translator) declarations(d *ast.GenDecl) (declared []*node) {
	for _, spec := range d.Specs {
		switch s := spec.(type) {
		case *ast.TypeSpec:
			declared = append(declared, at(s, trace.Declare, t.typeOf(s.Type), t.expression(s.Name)))
		case *ast.ValueSpec:
			var names, values []*node
			for i, name := range s.Names {
				names = append(names, t.expression(name))
				switch {
				case s.Values == nil:
					values = append(values, t.zero(s, s.Type))
				case i < len(s.Values) && s.Type != nil:
					values = append(values, op(s, "convert", t.typeOf(s.Type), t.expression(s.Values[i])))
				case i < len(s.Values):
					values = append(values, t.expression(s.Values[i]))
				}
			}
			declared = append(declared, pair(s, trace.Declare, values, names)...)
		}
	}
	return declared
}

// choice is a switch as a chain of ifs, inside a branch that a break can leave.
func (t *translator) choice(s *ast.SwitchStmt) *node {
	const tag = "switch" // a keyword, so no variable has the name
	var chain *node
	var branches []*node
	for _, statement := range s.Body.List {
		clause := statement.(*ast.CaseClause)
		body := t.block(clause, clause.Body)
		if clause.List == nil {
			chain = body
			continue
		}
		var condition *node
		for _, option := range t.expressions(clause.List) {
			if s.Tag != nil {
				option = trace.New(trace.Op, "==", option.Span, trace.New(trace.Name, tag, option.Span), option)
			}
			if condition != nil {
				option = op(clause, "||", condition, option)
			}
			condition = option
		}
		branches = append(branches, at(clause, trace.If, condition, body))
	}
	for _, branch := range slices.Backward(branches) {
		branch.Children = append(branch.Children, chain)
		chain = branch
	}
	return at(s, trace.Block, at(s, trace.Declare, t.expression(s.Tag), trace.New(trace.Name, tag, span(s))), at(s, trace.If, nil, chain))
}

// cases is the clauses of a select or a type switch.
func (t *translator) cases(body *ast.BlockStmt) *node {
	cases := at(body, trace.Cases)
	for _, statement := range body.List {
		switch clause := statement.(type) {
		case *ast.CaseClause:
			cases.Children = append(cases.Children, t.block(clause, clause.Body))
		case *ast.CommClause:
			cases.Children = append(cases.Children, t.after(clause.Comm, t.block(clause, clause.Body))...)
		}
	}
	return cases
}
