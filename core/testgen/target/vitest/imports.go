package vitest

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/target"
)

func (s *script) runnerModule() string {
	if s.jest {
		return "@jest/globals"
	}
	return "vitest"
}

// importFrom brings a name from one of the project's files.
func (s *script) importFrom(home, name string) target.Import {
	if text.OneOf(path.Ext(home), ".ts .tsx") || s.typed && text.OneOf(path.Ext(home), ".js .jsx") {
		home = withoutExtension(home)
	}
	// Both are made absolute, since either may lie outside the root.
	from, _ := filepath.Abs(filepath.Join(s.root, path.Dir(s.file)))
	to, _ := filepath.Abs(filepath.Join(s.root, home))
	relative, _ := filepath.Rel(from, to)
	if relative = filepath.ToSlash(relative); !strings.HasPrefix(relative, "../") {
		relative = "./" + relative
	}
	if s.defaults[name] {
		name = "default as " + name
	}
	return target.Import{From: relative, Name: name}
}

// ImportOf finds none, since it is the compiler that reports a missing import.
func (*script) ImportOf(string) (imports []target.Import, guessed bool) { return nil, false }

func (s *script) Statement(i target.Import) string {
	if s.requires {
		return "const { " + strings.ReplaceAll(i.Name, " as ", ": ") + " } = require(" + quote(i.From) + ");"
	}
	return "import { " + i.Name + " } from " + quote(i.From) + ";"
}

// statements has one for each module, the runner's first.
func (s *script) statements(imports []target.Import) string {
	var merged []target.Import
	for _, i := range target.Sorted(imports) {
		if last := len(merged) - 1; last >= 0 && merged[last].From == i.From {
			merged[last].Name += ", " + i.Name
		} else {
			merged = append(merged, i)
		}
	}
	var lines []string
	for _, i := range merged {
		if i.From == s.runnerModule() {
			lines = slices.Insert(lines, 0, s.Statement(i))
		} else {
			lines = append(lines, s.Statement(i))
		}
	}
	return strings.Join(lines, "\n")
}

func (s *script) File(imports []target.Import, tests string) string {
	return s.statements(imports) + "\n\n" + tests
}

var (
	importing = text.Pattern(`^(?:import\b((?s:.*?))(?:\bfrom\s*)?["']|(?:const|let|var)\b((?s:.*?))=\s*(?:require|await import)\()`)
	boundName = text.Pattern(`([\w$]+)\s*(?:[,}]|$)`)
)

// AddImports inserts the names that src lacks after its opening imports and comments.
func (s *script) AddImports(src, _ string, imports []target.Import) []text.Edit {
	end, opening, bound := 0, true, map[string]bool{}
	for _, statement := range syntax().Statements(src) {
		source := statement.Of(src)
		m := importing().FindStringSubmatch(source)
		isPreamble := len(bound) == 0 && (syntax().IsComment(source) || strings.HasPrefix(source, "#!") || strings.Contains(source, "use strict"))
		opening = opening && (m != nil || source == "" || isPreamble || syntax().IsComment(source))
		if opening && (m != nil || isPreamble) {
			end = statement.End
		}
		if m != nil {
			for _, name := range boundName().FindAllStringSubmatch(syntax().Uncommented(m[1]+m[2]), -1) {
				bound[name[1]] = true
			}
		}
	}
	// A file that has tests but imports no runner has its functions as globals.
	hasGlobals := !bound["test"] && !bound["it"] && !bound["expect"] && (strings.Contains(src, "test(") || strings.Contains(src, "it("))
	imports = slices.DeleteFunc(slices.Clone(imports), func(i target.Import) bool {
		return bound[strings.TrimPrefix(i.Name, "default as ")] || hasGlobals && i.From == s.runnerModule()
	})
	if len(imports) == 0 {
		return nil
	}
	added := "\n" + s.statements(imports)
	if end == 0 {
		added = added[1:] + "\n\n"
	}
	return []text.Edit{text.Insert(end, text.WithLineEnd(added, text.LineEnd(src)))}
}
