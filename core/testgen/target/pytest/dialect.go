package pytest

import (
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/target"
)

func dialect() cases.Dialect {
	library := map[string]cases.Type{
		cases.Length: cases.Of(cases.Int), cases.Import: {}, "sorted": cases.Of(cases.List),
		"isinstance": cases.Of(cases.Bool), "all": cases.Of(cases.Bool), "any": cases.Of(cases.Bool),
		"abs": {}, "round": {}, "sum": {}, "min": {}, "max": {},
	}
	for name := range strings.FieldsSeq("Path Decimal Fraction UUID date datetime timedelta str int float bool bytes list tuple set frozenset dict") {
		library[name] = cases.Type{Kind: kindOf(name), Name: name}
	}
	return cases.Dialect{
		Words:    cases.Words{True: "True", False: "False", Null: "None"},
		Library:  library,
		Queries:  strings.Fields("startswith endswith lower upper strip count get keys values items"),
		Wrappers: map[string][]cases.Kind{"Path": {cases.String}, "Decimal": {cases.Int, cases.Float}},
		Errors:   cases.ThrownByName,
		IsName:   isName,
		IsError: func(name string) bool {
			return name != "Error" && name != "Exception" && (isBuiltinError(name) || target.EndsWith(name, "Error", "Exception"))
		},
		IsUnbound: func(name string) bool {
			_, inLibrary := library[name]
			return isName(name) && !inLibrary && standardHome(name) == "" && !strings.HasPrefix(name, "__") && !strings.HasPrefix(name, "test") &&
				!text.OneOf(name, "print open eval exec input range type hasattr result caught")
		},
	}
}

// isName reports whether s can name something in Python.
func isName(s string) bool {
	const reserved = "False None True and as assert async await break class continue def del elif else except finally for " +
		"from global if import in is lambda nonlocal not or pass raise return try while with yield __debug__"
	return target.IsIdentifier(s) && !text.OneOf(s, reserved)
}

func isBuiltinError(name string) bool {
	const stems = "Arithmetic Assertion Attribute BrokenPipe Connection ConnectionRefused ConnectionReset EOF FileExists FileNotFound " +
		"Import Index IO IsADirectory Key Lookup Memory ModuleNotFound Name NotADirectory NotImplemented OS Overflow Permission " +
		"Recursion Runtime Syntax Timeout Type Unicode UnicodeDecode UnicodeEncode Value ZeroDivision"
	stem, isError := strings.CutSuffix(name, "Error")
	return isError && text.OneOf(stem, stems) || text.OneOf(name, "SystemExit StopIteration KeyboardInterrupt")
}

// kindOf is the kind of the type with this name.
func kindOf(name string) cases.Kind {
	switch name {
	case "", "Any", "object", "T":
		return cases.Any
	case "None", "NoReturn":
		return cases.Null
	case "bool":
		return cases.Bool
	case "int":
		return cases.Int
	case "float":
		return cases.Float
	case "str":
		return cases.String
	case "bytes":
		return cases.Bytes
	case "list", "List", "Sequence", "Collection":
		return cases.List
	case "tuple", "Tuple":
		return cases.Tuple
	case "set", "Set", "frozenset":
		return cases.Set
	case "dict", "Dict", "Mapping", "MutableMapping":
		return cases.Map
	case "Iterator", "Iterable", "Generator":
		return cases.Stream
	case "Union", "Optional":
		return cases.Union
	}
	return cases.Named
}

// readType reads an annotation.
func readType(annotation string, depth int) cases.Type {
	if depth > target.MaxTypeDepth || len(annotation) > target.MaxTypeLen {
		return cases.Type{Kind: cases.Named}
	}
	annotation = strings.Trim(annotation, `"' `)
	t, args := cases.Of(cases.Union), syntax().Split(annotation, "|")
	if len(args) < 2 {
		name, inside, _ := strings.Cut(annotation, "[")
		name, args = name[strings.LastIndexByte(name, '.')+1:], syntax().Split(strings.TrimSuffix(inside, "]"), ",")
		t = cases.Type{Kind: kindOf(name), Open: text.OneOf(name, "Sequence Collection Iterable")}
		switch {
		case name == "Literal":
			return cases.Type{Kind: cases.Choice, Options: args}
		case text.OneOf(name, "Annotated Required NotRequired Final ClassVar"):
			return readType(strings.Join(args[:min(1, len(args))], ""), depth+1)
		case name == "Optional":
			args = append(args, "None")
		case t.Kind == cases.Named:
			t.Name = name
		case t.Kind == cases.Tuple && len(args) == 2 && args[1] == "...":
			t.Repeated, args = true, args[:1]
		}
	}
	for _, arg := range args {
		t.Args = append(t.Args, readType(arg, depth+1))
	}
	return t
}
