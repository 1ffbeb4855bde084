package vitest

import (
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/scan"
	"redline/core/testgen/target"
)

// typeSyntax is for declarations, where < and > are brackets.
func typeSyntax() scan.Syntax { return scan.Syntax{Comment: "//", CStyle: true, Angles: true} }

func dialect() cases.Dialect {
	return cases.Dialect{
		Words: cases.Words{True: "true", False: "false", Null: "null"},
		Library: map[string]cases.Type{
			cases.Length: cases.Of(cases.Int), "Date": {Kind: cases.Named, Name: "Date"}, "URL": {Kind: cases.Named, Name: "URL"},
			"Set": {Kind: cases.Set, Name: "Set"}, "Map": {Kind: cases.Map, Name: "Map"},
		},
		Queries:   strings.Fields("startsWith endsWith includes toLowerCase toUpperCase trim has get toISOString"),
		Errors:    cases.Thrown,
		IsName:    target.IsIdentifier,
		IsUnbound: isUnbound,
		IsError:   func(name string) bool { return target.EndsWith(name, "Error", "Exception") },
	}
}

// isUnbound reports whether a name is free of the language's own words and of those that a generated test uses.
func isUnbound(name string) bool {
	const taken = "await break case catch class const continue debugger default delete do else enum export extends false finally for function " +
		"if implements import in instanceof interface let new null package private protected public return static super switch this throw true try " +
		"typeof var void while with yield arguments eval undefined require fetch Function Math Array Error test it expect result caught"
	return target.IsIdentifier(name) && !text.OneOf(name, taken)
}

func isBuiltinError(name string) bool {
	return text.OneOf(name, "Error TypeError RangeError SyntaxError ReferenceError URIError AggregateError")
}

// readType reads a type. An object's type that is written in place becomes a class of its own.
func (r *declarations) readType(written string, depth int) cases.Type {
	written = strings.TrimPrefix(strings.TrimSpace(written), "readonly ")
	if depth > target.MaxTypeDepth || len(written) > target.MaxTypeLen {
		return cases.Type{Kind: cases.Named}
	}
	each := func(parts []string) (types []cases.Type) {
		for _, part := range parts {
			types = append(types, r.readType(part, depth+1))
		}
		return types
	}
	inner := ""
	if len(written) > 1 {
		inner = written[1 : len(written)-1]
	}
	switch {
	case written == "":
		return cases.Type{}
	case typeSyntax().Index(written, "=&") >= 0: // a function, or several types at once
		return cases.Type{Kind: cases.Named}
	case typeSyntax().Index(written, "|") >= 0:
		return union(each(typeSyntax().Split(written, "|")))
	case strings.HasSuffix(written, "[]"):
		return cases.Of(cases.List, each([]string{strings.TrimSuffix(written, "[]")})...)
	case written[0] == '(':
		return r.readType(inner, depth+1)
	case written[0] == '[':
		return cases.Of(cases.Tuple, each(typeSyntax().Split(inner, ","))...)
	case written[0] == '{':
		class := r.readMembers("{"+strconv.Itoa(r.anonymous)+"}", inner, depth+1)
		r.anonymous++
		return r.addRecord(class)
	case strings.ContainsAny(written[:1], `"'-0123456789`) || written == "true" || written == "false":
		return cases.Type{Kind: cases.Choice, Options: []string{written}}
	case strings.Contains(written, " is "):
		return cases.Of(cases.Bool)
	}
	name, args, _ := strings.Cut(written, "<")
	return generic(name, each(typeSyntax().Split(strings.TrimSuffix(args, ">"), ",")))
}

// union joins the literals among some alternatives into one.
func union(alternatives []cases.Type) cases.Type {
	all, literals := cases.Of(cases.Union), cases.Of(cases.Choice)
	for _, t := range alternatives {
		if t.Kind == cases.Choice {
			literals.Options = append(literals.Options, t.Options...)
		} else {
			all.Args = append(all.Args, t)
		}
	}
	if literals.Options != nil {
		all.Args = append(all.Args, literals)
	}
	return all
}

func generic(name string, args []cases.Type) cases.Type {
	t := cases.Type{Kind: cases.Named, Name: name, Args: args}
	switch name {
	case "any", "unknown", "object", "T", "U", "K", "V":
		return cases.Type{}
	case "void", "undefined", "null", "never":
		t.Kind = cases.Null
	case "boolean":
		t.Kind = cases.Bool
	case "number":
		t.Kind = cases.Float
	case "bigint":
		t.Kind = cases.Int
	case "string":
		t.Kind = cases.String
	case "Array", "ReadonlyArray":
		t.Kind = cases.List
	case "Set", "ReadonlySet":
		t.Kind, t.Name, t.Open = cases.Set, "Set", true
	case "Map", "ReadonlyMap":
		t.Kind, t.Name = cases.Map, "Map"
	case "Record":
		t.Kind = cases.Map
	case "Iterable", "IterableIterator", "Generator":
		t.Kind, t.Open = cases.Stream, name == "Iterable"
	case "Readonly", "Partial", "Required":
		return t.Arg(0)
	}
	return t
}
