package design

import (
	"cmp"
	"path"
	"strings"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
)

// Function is a signature. Types and defaults are the design's own text, which
// is often pseudocode: check them before they go into Python source.
type Function struct {
	Name       string
	Module     string // "" if the design does not say which of several holds it
	Async      bool
	Params     []Param // of a method, without self or cls
	Returns    string
	Decorators []string // names, without the @ or arguments
	Signature  string   // on one line: "parse(text: str) -> int"
}

// Param is a parameter of a function, or a field of a type.
type Param struct {
	Name           string // "*args" and "**kwargs" keep their stars
	Type           string
	Default        string
	KeywordOnly    bool
	PositionalOnly bool
}

// Type is a class.
type Type struct {
	Name       string
	Module     string
	Bases      []string
	Decorators []string
	Fields     []Param // for an enumeration, its members
	Methods    []Function
}

// Constant is a name that is assigned at the top of a module, such as a limit or an alias.
type Constant struct {
	Name   string
	Module string
	Value  string
}

var (
	pythonPath = text.Pattern(`[\w./\\-]+\.py\b`)
	defLine    = text.Pattern(`^(async\s+)?def\s+([A-Za-z_]\w*)\s*(?:\[[^\]]*\])?\(`)
	classLine  = text.Pattern(`^class\s+([A-Za-z_]\w*)\s*(?:\[[^\]]*\])?(?:\((.*?)\))?\s*(?::|$)`)
	fieldLine  = text.Pattern(`^[A-Za-z_]\w*\s*(:\s*\S|=[^=])`)
)

// declarer gathers the declarations of one design.
type declarer struct {
	*Design
	byPath map[string]string // a module for each way to name its file; "" if two share it
	module string            // as the latest comment, heading or caption named it
}

func (d *Design) readDeclarations(blocks []block) {
	r := declarer{Design: d, byPath: map[string]string{}}
	for _, f := range d.Files {
		for _, name := range []string{f.slashed(), path.Base(f.slashed())} {
			if other, seen := r.byPath[name]; seen && other != f.Module() {
				r.byPath[name] = ""
			} else {
				r.byPath[name] = f.Module()
			}
		}
	}
	for _, b := range blocks {
		switch {
		case b.Kind == markdown.Heading:
			r.module = ""
			r.follow(b.doc.Content(b.Block))
		case b.Kind == markdown.Paragraph && len(b.Lines) == 1:
			r.follow(b.doc.Content(b.Block))
		case b.declares() && cmp.Or(LanguageOf(b.Info), Python) == Python:
			r.follow(b.Info)
			r.read(statements(b.doc.Content(b.Block)))
		}
	}
	d.place()
}

// follow notes the file that a comment or caption names, if it is little more than that name.
func (r *declarer) follow(caption string) {
	if len(caption) > maxName || !strings.Contains(caption, ".py") {
		return
	}
	paths := pythonPath().FindAllStringIndex(caption, 2)
	if len(paths) != 1 || len(Words(caption[:paths[0][0]])) > 5 {
		return
	}
	file := File{Path: caption[paths[0][0]:paths[0][1]]}
	module, listed := r.byPath[file.slashed()]
	if !listed {
		module = r.byPath[path.Base(file.slashed())]
	}
	if !listed && module == "" && (strings.Contains(file.slashed(), "/") || len(r.Files) == 0) {
		module = file.Module()
	}
	r.module = module
}

func (r *declarer) read(statements []statement) {
	var decorators []string
	class, classIndent, bodyIndent := -1, 0, -1 // lines deeper than bodyIndent are in a function
	for _, s := range statements {
		if bodyIndent >= 0 && s.indent > bodyIndent {
			continue
		}
		if strings.HasPrefix(s.text, "#") {
			if s.indent == 0 {
				r.follow(s.text)
			}
			continue
		}
		if bodyIndent = -1; s.indent <= classIndent {
			class = -1
		}
		if name, decorator := strings.CutPrefix(s.text, "@"); decorator {
			name, _, _ = strings.Cut(name, "(")
			decorators = append(decorators, name[strings.LastIndexByte(name, '.')+1:])
			continue
		}
		if def := defLine().FindStringSubmatch(s.text); def != nil {
			f, bound := function(def, s.text)
			f.Module, f.Decorators, bodyIndent = r.module, decorators, s.indent
			if class >= 0 {
				r.Types[class].Methods = append(r.Types[class].Methods, f)
			} else if !bound {
				r.Functions = append(r.Functions, f)
			}
		} else if m := classLine().FindStringSubmatch(s.text); m != nil && class < 0 {
			class, classIndent = len(r.Types), s.indent
			r.Types = append(r.Types, Type{Name: m[1], Module: r.module, Bases: Split(m[2], ','), Decorators: decorators})
		} else if m != nil {
			bodyIndent = s.indent
		} else if fieldLine().MatchString(s.text) {
			if p := param(s.text); class >= 0 {
				r.Types[class].Fields = append(r.Types[class].Fields, p)
			} else if p.Default != "" {
				r.Constants = append(r.Constants, Constant{p.Name, r.module, p.Default})
			}
		}
		decorators = nil
	}
}

// function reads a def line, and says whether it takes self or cls.
func function(def []string, line string) (f Function, bound bool) {
	f = Function{Name: def[2], Async: def[1] != ""}
	rest := line[len(def[0]):]
	end := indexOutside(rest, ')')
	if end < 0 {
		end = len(rest)
	}
	var shown []string
	keywordOnly := false
	for i, part := range Split(rest[:end], ',') {
		p := param(part)
		switch {
		case i == 0 && (p.Name == "self" || p.Name == "cls"):
			bound = true
			continue
		case p.Name == "/":
			for j := len(f.Params) - 1; j >= 0 && !f.Params[j].PositionalOnly; j-- {
				f.Params[j].PositionalOnly = true
			}
		case p.Name != "*":
			p.KeywordOnly = keywordOnly
			f.Params = append(f.Params, p)
		}
		keywordOnly = keywordOnly || strings.HasPrefix(p.Name, "*")
		shown = append(shown, part)
	}
	f.Signature = f.Name + "(" + strings.Join(shown, ", ") + ")"
	if returns, found := strings.CutPrefix(strings.TrimLeft(rest[end:], ") "), "->"); found {
		returns, _ = cutOutside(returns, ':')
		f.Returns = strings.Trim(returns, `"'`)
		f.Signature += " -> " + returns
	}
	return f, bound
}

func param(s string) Param {
	var p Param
	s, p.Default = cutOutside(s, '=')
	p.Name, p.Type = cutOutside(s, ':')
	return p
}

// place finds a module for what no comment placed: the only one, or the only
// one whose row in the table of files mentions the name.
func (d *Design) place() {
	mentions := map[string]string{}
	for _, f := range d.Files {
		module := f.Module()
		if module == "" || strings.HasSuffix(f.Path, "__init__.py") {
			continue
		}
		for _, name := range codeName().FindAllString(f.Description, -1) {
			name = strings.Trim(name, "`(")
			if other, seen := mentions[name]; seen && other != module {
				mentions[name] = ""
			} else {
				mentions[name] = module
			}
		}
	}
	var only string
	if len(d.Modules) == 1 {
		only = d.Modules[0]
	}
	for i, f := range d.Functions {
		d.Functions[i].Module = cmp.Or(f.Module, only, mentions[f.Name])
	}
	for i, t := range d.Types {
		d.Types[i].Module = cmp.Or(t.Module, only, mentions[t.Name])
		for j := range t.Methods {
			t.Methods[j].Module = d.Types[i].Module
		}
	}
	for i, c := range d.Constants {
		d.Constants[i].Module = cmp.Or(c.Module, only, mentions[c.Name])
	}
}

// codeName matches a name that cannot be taken for a plain word.
var codeName = text.Pattern("`\\w+`|\\w+\\(|\\w*_\\w+|[A-Z][a-z]+[A-Z]\\w*")
