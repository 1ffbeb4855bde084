package pytest

import (
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/scan"
	"redline/core/testgen/target"
)

var (
	defLine   = text.Pattern(`^(async\s+)?def\s+([A-Za-z_]\w*)\s*(?:\[[^\]]*\])?\(`)
	classLine = text.Pattern(`^class\s+([A-Za-z_]\w*)\s*(?:\[[^\]]*\])?(?:\((.*?)\))?\s*(?::|$)`)
	fieldLine = text.Pattern(`^[A-Za-z_]\w*\s*(:\s*\S|=[^=])`)
)

// reader gathers the declarations of one design.
type reader struct {
	cases.API
	homes      *target.Homes
	decorators []string
	class      *cases.Class // whose body is being read
	properties map[string][]cases.Param
}

// Signatures reads the Python that a design declares.
func Signatures(d *design.Design) *cases.API {
	r := reader{homes: target.NewHomes(d, moduleOf), properties: map[string][]cases.Param{}}
	r.Dialect, r.Aliases = dialect(), map[string]cases.Type{}
	for _, snippet := range target.Snippets(d, design.Python) {
		r.homes.Enter(snippet)
		r.read(snippet.Text)
	}
	target.Inherit(r.Classes)
	for i := range r.Classes {
		r.complete(&r.Classes[i])
	}
	r.homes.Settle(&r.API)
	return &r.API
}

func (r *reader) read(code string) {
	r.class = nil
	classIndent, bodyIndent := 0, -1 // lines deeper than bodyIndent are in a function
	statements := syntax().Statements(code)
	for i, s := range statements {
		indent := len(s.Margin)
		if s.Len() == 0 || bodyIndent >= 0 && indent > bodyIndent {
			continue
		}
		if syntax().IsComment(s.Of(code)) {
			if indent == 0 {
				r.homes.Follow(s.Of(code))
			}
			continue
		}
		bodyIndent = -1
		if indent <= classIndent {
			r.class = nil
		}
		line := syntax().OneLine(s.Of(code))
		if decorator, isDecorator := strings.CutPrefix(line, "@"); isDecorator {
			r.decorators = append(r.decorators, lastName(decorator))
			continue
		}
		def, class := defLine().FindStringSubmatch(line), classLine().FindStringSubmatch(line)
		switch {
		case def != nil:
			r.addFunction(def, line, openingString(code, statements[i+1:]))
			bodyIndent = indent
		case class != nil && r.class == nil && isName(class[1]):
			r.addClass(class[1], class[2])
			classIndent = indent
		case class != nil:
			bodyIndent = indent
		case fieldLine().MatchString(line):
			r.addValue(line)
		}
		r.decorators = nil
	}
}

// openingString is the docstring of a function's body, or "".
func openingString(code string, body []scan.Statement) string {
	if len(body) == 0 || strings.IndexAny(body[0].Of(code), `"'`) != 0 {
		return ""
	}
	return text.Head(body[0].Of(code), target.MaxDocLen)
}

// lastName is IntEnum for enum.IntEnum, and dataclass for dataclass(frozen=True).
func lastName(s string) string {
	if at := strings.IndexAny(s, "(["); at >= 0 {
		s = s[:at]
	}
	return s[strings.LastIndexByte(s, '.')+1:]
}

func (r *reader) addClass(name, bases string) {
	class := cases.Class{Name: name, Comparable: slices.Contains(r.decorators, "dataclass")}
	for _, base := range syntax().Split(bases, ",") {
		class.Ancestors = append(class.Ancestors, lastName(base))
	}
	r.Classes = append(r.Classes, class)
	r.class = &r.Classes[len(r.Classes)-1]
	r.homes.Declare(name)
}

func (r *reader) addValue(line string) {
	p, value := readParam(line)
	switch {
	case !isName(p.Name):
	case r.class != nil && target.Descends(r.class, "Enum", "Flag"):
		r.class.Members = append(r.class.Members, cases.Member{Name: p.Name, Value: value})
	case r.class != nil:
		p.Initial = value
		r.class.Fields = append(r.class.Fields, p)
	case value != "" || p.Name == strings.ToUpper(p.Name):
		r.Constants = append(r.Constants, cases.Constant{Name: p.Name, Type: p.Type})
		r.homes.Declare(p.Name)
		if value != "" {
			r.Aliases[p.Name] = readType(value, 0)
		}
	}
}

func (r *reader) addFunction(def []string, line, doc string) {
	f, bound := readFunction(def, line)
	f.Doc = doc
	isProperty := slices.ContainsFunc(r.decorators, func(d string) bool { return strings.HasSuffix(d, "property") })
	switch {
	case !isName(f.Name) || slices.Contains(r.decorators, "setter"):
	case r.class != nil && isProperty:
		r.properties[r.class.Name] = append(r.properties[r.class.Name], cases.Param{Name: f.Name, Type: f.Returns})
	case r.class != nil:
		f.Static = slices.Contains(r.decorators, "staticmethod") || slices.Contains(r.decorators, "classmethod")
		r.class.Methods = append(r.class.Methods, f)
	case !bound:
		if strings.HasPrefix(f.Name, "test") || f.Name == cases.Result || f.Name == cases.Caught {
			f.Refusal = "pytest would take an imported " + f.Name + " for a test or its variable; call it through its module"
		}
		r.Functions = append(r.Functions, f)
		r.homes.Declare(f.Name)
	}
}

// readFunction reads a def line, and says whether it takes self or cls.
func readFunction(def []string, line string) (f cases.Function, bound bool) {
	f = cases.Function{Name: def[2], Async: def[1] != ""}
	params, rest := syntax().Cut(line[len(def[0]):], ")")
	var shown []string
	keywordOnly := false
	for i, part := range syntax().Split(params, ",") {
		p, _ := readParam(part)
		switch {
		case i == 0 && (p.Name == "self" || p.Name == "cls"):
			bound = true
			continue
		case part == "/":
			for j := len(f.Params) - 1; j >= 0 && !f.Params[j].PositionalOnly; j-- {
				f.Params[j].PositionalOnly = true
			}
		case part != "*":
			p.KeywordOnly = keywordOnly
			f.Params = append(f.Params, p)
		}
		keywordOnly = keywordOnly || strings.HasPrefix(part, "*")
		shown = append(shown, part)
	}
	f.Signature = f.Name + "(" + strings.Join(shown, ", ") + ")"
	if returns, found := strings.CutPrefix(rest, "->"); found {
		returns, _ = syntax().Cut(returns, ":")
		f.Returns, f.Signature = readType(returns, 0), f.Signature+" -> "+returns
	}
	if strings.HasPrefix(f.Returns.Name, "Async") {
		f.Refusal = f.Name + " is an asynchronous generator, which takes more than a line to check"
	}
	return f, bound
}

func readParam(s string) (p cases.Param, value string) {
	s, value = syntax().Cut(s, "=")
	name, annotation := syntax().Cut(s, ":")
	p = cases.Param{Name: strings.TrimLeft(name, "*"), Type: readType(annotation, 0), Optional: value != ""}
	p.Rest, p.RestNamed = len(name)-len(p.Name) == 1, len(name)-len(p.Name) == 2
	return p, value
}

// complete works out what a class is from its ancestors, and how it is made.
func (r *reader) complete(class *cases.Class) {
	class.Record, class.Error = target.Descends(class, "TypedDict"), target.Descends(class, "Error", "Exception")
	class.Abstract = target.Descends(class, "Protocol", "ABC")
	class.Comparable = class.Comparable || target.Descends(class, "NamedTuple", "TypedDict", "BaseModel", "Enum", "Flag")
	class.New = &cases.Function{Name: class.Name, Class: class.Name, Constructor: true, Params: class.Fields, Returns: cases.Type{Kind: cases.Named, Name: class.Name}}
	if class.Members != nil {
		class.New.Params = []cases.Param{{Name: "value"}}
	}
	for _, m := range class.Methods {
		class.Comparable = class.Comparable || m.Name == "__eq__"
		if m.Name == "__init__" {
			class.New.Params, class.Fields = m.Params, slices.Concat(class.Fields, m.Params)
		}
	}
	var needed []string
	for _, p := range class.New.Params {
		if p.Required() {
			needed = append(needed, p.Name)
		}
	}
	class.New.Signature = class.Name + "(" + strings.Join(needed, ", ") + ")"
	class.Fields = slices.Concat(r.properties[class.Name], class.Fields)
	class.Methods = slices.DeleteFunc(slices.Clone(class.Methods), func(m cases.Function) bool { return strings.HasPrefix(m.Name, "__") })
}
