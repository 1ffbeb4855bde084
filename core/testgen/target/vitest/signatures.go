package vitest

import (
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/scan"
	"redline/core/testgen/target"
)

// declarations is the TypeScript that a design declares.
type declarations struct {
	api       cases.API
	homes     *target.Homes
	comments  target.Comments
	defaults  map[string]bool // the names that are their module's default export
	anonymous int
}

var (
	modifiers   = text.Pattern(`^(?:(?:export|default|declare|abstract|public|private|protected|static|override|readonly|async|get)\s+)*`)
	declaration = text.Pattern(`^(?:(const enum|function|class|interface|type|enum|const|let)\b\s*\*?\s*)?([A-Za-z_]\w*)(\??)\s*`)
	arrowStart  = text.Pattern(`^[=:]\s*(async\s*)?(?:function\s*)?`)
	baseName    = text.Pattern(`\bextends\s+(\w+)`)
)

func readSignatures(d *design.Design) *declarations {
	r := &declarations{homes: target.NewHomes(d, moduleOf), defaults: map[string]bool{}}
	r.api.Dialect, r.api.Aliases = dialect(), map[string]cases.Type{}
	for _, snippet := range target.Snippets(d, design.TypeScript, design.JavaScript) {
		r.homes.Enter(snippet)
		exports := strings.Contains(snippet.Text, "export function") || strings.Contains(snippet.Text, "export async")
		for _, statement := range statements(snippet.Text) {
			if syntax().IsComment(statement) {
				r.homes.Follow(statement)
				r.comments.Add(statement)
			} else {
				r.read(syntax().Uncommented(statement), exports)
			}
		}
	}
	target.Inherit(r.api.Classes)
	for i := range r.api.Classes {
		complete(&r.api.Classes[i])
	}
	r.homes.Settle(&r.api)
	return r
}

// statements joins the logical lines that carry on a declaration, as the alternatives of a long type do.
func statements(code string) []string {
	var spans []text.Span
	for _, s := range syntax().Statements(code) {
		last := len(spans) - 1
		switch {
		case s.Len() == 0:
		case last >= 0 && !syntax().IsComment(spans[last].Of(code)) && (strings.ContainsAny(code[s.Start:s.Start+1], "|&{") || target.EndsWith(spans[last].Of(code), "=", "|")):
			spans[last].End = s.End
		default:
			spans = append(spans, s.Span)
		}
	}
	found := make([]string, len(spans))
	for i, span := range spans {
		found[i] = span.Of(code)
	}
	return found
}

// member is the start of a declaration, taken apart.
type member struct {
	modifiers     []string
	keyword, name string
	optional      bool
	rest          string // after the name and its type parameters
}

func (m member) is(modifier string) bool { return slices.Contains(m.modifiers, modifier) }

func readMember(statement string) (m member, found bool) {
	opening := modifiers().FindString(statement)
	parts := declaration().FindStringSubmatch(statement[len(opening):])
	if parts == nil {
		return m, false
	}
	return member{strings.Fields(opening), parts[1], parts[2], parts[3] != "", withoutTypeParameters(statement[len(opening)+len(parts[0]):])}, true
}

func withoutTypeParameters(s string) string {
	if strings.HasPrefix(s, "<") {
		_, s = typeSyntax().Cut(s[1:], ">")
	}
	return s
}

// read adds a top-level declaration. Where a snippet exports some functions, the others are private.
func (r *declarations) read(statement string, exports bool) {
	doc := r.comments.Take()
	m, found := readMember(statement)
	if !found || !isUnbound(m.name) {
		return
	}
	head, body, _ := strings.Cut(m.rest, "{")
	body = body[:max(0, strings.LastIndexByte(body, '}'))]
	f, isFunction := r.readFunction(m, 0)
	switch {
	case m.keyword == "class" || m.keyword == "interface":
		r.addClass(m, head, body)
	case strings.HasSuffix(m.keyword, "enum"):
		r.addEnum(m.name, body)
	case m.keyword == "type":
		written, _ := typeSyntax().Cut(strings.TrimPrefix(m.rest, "="), ";")
		t := r.readType(written, 0)
		r.api.Aliases[m.name] = t
	case isFunction && (m.keyword != "" || strings.Contains(f.Signature, ": ")): // without either it is a call
		if exports && !m.is("export") {
			f.Refusal = m.name + " is not exported"
		}
		f.Doc = doc
		r.api.Functions = append(r.api.Functions, f)
	case m.keyword != "":
		written, _ := typeSyntax().Cut(m.rest, "=;")
		r.api.Constants = append(r.api.Constants, cases.Constant{Name: m.name, Type: r.readType(strings.TrimPrefix(written, ":"), 0)})
	default:
		return
	}
	r.homes.Declare(m.name)
	r.defaults[m.name] = m.is("default")
}

// readFunction reads a function, a method, or a constant or field that holds an arrow function.
func (r *declarations) readFunction(m member, depth int) (f cases.Function, found bool) {
	arrow := arrowStart().FindStringSubmatch(m.rest)
	f = cases.Function{Name: m.name, Async: m.is("async") || arrow != nil && arrow[1] != "", Static: m.is("static")}
	rest := m.rest
	if arrow != nil {
		rest = withoutTypeParameters(rest[len(arrow[0]):])
	}
	if !strings.HasPrefix(rest, "(") {
		return f, false
	}
	params, rest := syntax().Cut(rest[1:], ")")
	returns := ""
	switch {
	case strings.HasPrefix(rest, ":"):
		returns = returnType(rest[1:])
	case strings.HasPrefix(rest, "=>") && arrow != nil && arrow[0][0] == ':':
		returns = returnType(rest[2:])
	case arrow != nil && !strings.HasPrefix(rest, "=>") && !strings.Contains(arrow[0], "function"):
		return f, false // a value or a type in brackets
	}
	parts := typeSyntax().Split(params, ",")
	for i, part := range parts {
		if !strings.HasPrefix(part, "this:") {
			f.Params = append(f.Params, r.readParam(part, i, depth))
		}
	}
	f.Signature = syntax().OneLine(strings.TrimSuffix(f.Name+"("+strings.Join(parts, ", ")+"): "+returns, ": "))
	f.Returns = r.readType(returns, depth)
	if f.Returns.Name == "Promise" {
		f.Async, f.Returns = true, f.Returns.Arg(0)
	}
	if strings.HasPrefix(f.Returns.Name, "Async") {
		f.Refusal = f.Name + " is an asynchronous generator, which takes more than a line to check"
	}
	return f, true
}

// returnType ends at the function's body, which is a brace that does not open a type.
func returnType(s string) string {
	for at := 0; ; {
		n := typeSyntax().Index(s[at:], "{;=")
		if n < 0 {
			return strings.TrimSpace(strings.TrimSuffix(s, "..."))
		}
		before := strings.TrimSpace(s[:at+n])
		if s[at+n] != '{' || before != "" && !target.EndsWith(before, "|", "&") {
			return before
		}
		at += n + 2 + syntax().Index(s[at+n+1:], "}")
	}
}

func (r *declarations) readParam(written string, place, depth int) cases.Param {
	written, isRest := strings.CutPrefix(written[len(modifiers().FindString(written)):], "...")
	name, annotation := typeSyntax().Cut(written, ":=")
	p := cases.Param{Name: scan.Identifier(name), Optional: strings.HasSuffix(name, "?"), Rest: isRest}
	if p.Name == "" { // it is taken apart in place
		p.Name = "argument " + strconv.Itoa(place+1)
	}
	if at := typeSyntax().Index(written, "="); at >= 0 && !strings.HasPrefix(written[at:], "=>") {
		_, annotation = typeSyntax().Cut(written[:at], ":")
		p.Optional = true
	}
	p.Type = r.readType(annotation, depth)
	switch {
	case isRest:
		p.Type = p.Type.Arg(0)
	case p.Optional && p.Type.Kind != cases.Any:
		p.Type = cases.Of(cases.Union, p.Type, cases.Type{Kind: cases.Null, Name: "undefined"})
	}
	return p
}

// readMembers reads the public fields and methods in the body of a class, an interface or an object's type.
func (r *declarations) readMembers(name, body string, depth int) cases.Class {
	class := cases.Class{Name: name}
	for _, statement := range statements(body) {
		for _, written := range typeSyntax().Split(statement, ";,") {
			m, found := readMember(written)
			if word := scan.Identifier(written); found && m.keyword != "" || !found && word != "" { // a field called type
				m, found = member{name: word, rest: written[len(word):]}, true
			}
			if found {
				r.addMember(&class, m, written, depth)
			}
		}
	}
	return class
}

func (r *declarations) addMember(class *cases.Class, m member, written string, depth int) {
	f, isMethod := r.readFunction(m, depth)
	isHidden := m.is("private") || m.is("protected")
	switch {
	case isMethod && m.name == "constructor":
		if isHidden {
			f.Refusal = "the constructor of " + class.Name + " is private"
		}
		class.Methods = append(class.Methods, f)
		for _, p := range f.Params {
			if strings.Contains(written, "public "+p.Name) || strings.Contains(written, "readonly "+p.Name) && !strings.Contains(written, "private readonly "+p.Name) {
				class.Fields = append(class.Fields, p)
			}
		}
	case isHidden:
	case isMethod && m.is("get"):
		class.Fields = append(class.Fields, cases.Param{Name: m.name, Type: f.Returns})
	case isMethod:
		class.Methods = append(class.Methods, f)
	case !m.is("static") && (m.rest == "" || strings.ContainsAny(m.rest[:1], ":=?")):
		field := r.readParam(written, 0, depth)
		_, field.Initial = typeSyntax().Cut(written, "=")
		class.Fields = append(class.Fields, field)
	}
}

func (r *declarations) addRecord(class cases.Class) cases.Type {
	class.Record, class.Abstract = len(class.Methods) == 0, true
	r.api.Classes = append(r.api.Classes, class)
	return cases.Type{Kind: cases.Named, Name: class.Name}
}

func (r *declarations) addClass(m member, head, body string) {
	class := r.readMembers(m.name, body, 0)
	if base := baseName().FindStringSubmatch(head); base != nil {
		class.Ancestors = []string{base[1]}
	}
	if m.keyword == "interface" {
		r.addRecord(class)
		return
	}
	class.Abstract = m.is("abstract")
	r.api.Classes = append(r.api.Classes, class)
}

func (r *declarations) addEnum(name, body string) {
	class := cases.Class{Name: name, Abstract: true}
	for _, written := range syntax().Split(body, ",") {
		if member, value := syntax().Cut(written, "="); target.IsIdentifier(member) {
			class.Members = append(class.Members, cases.Member{Name: member, Value: value})
		}
	}
	r.api.Classes = append(r.api.Classes, class)
}

// complete takes a class's constructor out of its methods, once it has inherited them.
func complete(class *cases.Class) {
	class.Error = target.Descends(class, "Error")
	maker := cases.Function{Signature: "constructor()"}
	if at := slices.IndexFunc(class.Methods, func(m cases.Function) bool { return m.Name == "constructor" }); at >= 0 {
		maker = class.Methods[at]
		class.Methods = slices.Delete(slices.Clone(class.Methods), at, at+1)
	}
	if !class.Abstract {
		maker.Name, maker.Class, maker.Constructor = class.Name, class.Name, true
		maker.Signature, maker.Returns = class.Name+strings.TrimPrefix(maker.Signature, "constructor"), cases.Type{Kind: cases.Named, Name: class.Name}
		class.New = &maker
	}
}
