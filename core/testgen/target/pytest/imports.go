package pytest

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/target"
)

// importsOf brings a name of the design, or a well-known one, into a test file. It is nil for any other.
func (p *python) importsOf(name string) []target.Import {
	home, standard := p.api.Homes[name].Path, standardHome(name)
	switch {
	case home != "":
		return importsFrom(home, name)
	case standard == name && name != "datetime":
		return []target.Import{{From: name}}
	case standard != "":
		return importsFrom(standard, name)
	}
	return nil
}

func importsFrom(module, name string) []target.Import {
	if !isImportable(module) {
		return []target.Import{{From: "importlib"}, {From: module, Name: name}}
	}
	return []target.Import{{From: module, Name: name}}
}

func isImportable(module string) bool {
	return !slices.ContainsFunc(strings.Split(module, "."), func(part string) bool { return !isName(part) })
}

// ImportOf is sure only of what the design places, and of a module by its own name.
func (p *python) ImportOf(name string) (imports []target.Import, guessed bool) {
	imports = p.importsOf(name)
	if home := p.api.Homes[name]; home.Path != "" {
		return imports, home.Guessed
	}
	return imports, imports != nil && imports[0].Name != ""
}

func (*python) Statement(i target.Import) string {
	switch {
	case i.Name == "":
		return "import " + i.From
	case !isImportable(i.From):
		return i.Name + " = importlib.import_module(" + quote(i.From) + ")." + i.Name
	}
	return "from " + i.From + " import " + i.Name
}

// standardHome is the module of a well-known name, or the name itself for a module.
func standardHome(name string) string {
	switch name {
	case "pytest", "asyncio", "sys", "importlib", "os", "re", "json", "math", "time", "subprocess", "tempfile", "logging", "io":
		return name
	case "Path":
		return "pathlib"
	case "Decimal", "InvalidOperation":
		return "decimal"
	case "Fraction":
		return "fractions"
	case "UUID":
		return "uuid"
	case "date", "datetime", "timedelta", "timezone":
		return "datetime"
	case "JSONDecodeError":
		return "json"
	case "FrozenInstanceError":
		return "dataclasses"
	case "CalledProcessError", "TimeoutExpired":
		return "subprocess"
	case "Mock", "MagicMock", "AsyncMock", "patch":
		return "unittest.mock"
	}
	return ""
}

// importGroups lays imports out as isort does: the standard library,
// pytest, the project, and last what no import statement can name.
func (p *python) importGroups(imports []target.Import) [][]string {
	const standard, runner, project, unnamed = 0, 1, 2, 3
	groups := make([][]string, 4)
	for _, i := range target.Sorted(imports) {
		group := project
		switch {
		case !isImportable(i.From):
			group = unnamed
		case i.From == "pytest":
			group = runner
		case i.Name == "" || standardHome(i.Name) == i.From:
			group = standard
		}
		lines := groups[group]
		last := len(lines) - 1
		if last >= 0 && i.Name != "" && strings.HasPrefix(lines[last], "from "+i.From+" import ") && len(lines[last])+len(i.Name) < 78 {
			lines[last] += ", " + i.Name
		} else {
			groups[group] = append(lines, p.Statement(i))
		}
	}
	slices.SortStableFunc(groups[standard], func(a, b string) int { return cmp.Compare(b[0], a[0]) }) // "import" before "from"
	return slices.DeleteFunc(groups, func(group []string) bool { return group == nil })
}

// AddImports inserts the statements that src lacks after its opening imports.
func (p *python) AddImports(src, _ string, imports []target.Import) []text.Edit {
	end, bound := openingImports(src)
	imports = slices.DeleteFunc(slices.Clone(imports), func(i target.Import) bool { return bound[cmp.Or(i.Name, i.From)] })
	if len(imports) == 0 {
		return nil
	}
	added := strings.Join(slices.Concat(p.importGroups(imports)...), "\n")
	switch {
	case src == "":
		added += "\n"
	case end == 0:
		added += "\n\n\n"
	case len(bound) == 0:
		added = "\n\n" + added
	default:
		added = "\n" + added
	}
	return []text.Edit{text.Insert(end, text.WithLineEnd(added, text.LineEnd(src)))}
}

// openingImports finds the end of a file's first comments, docstring and imports, and the names that it imports anywhere.
func openingImports(src string) (end int, bound map[string]bool) {
	bound = map[string]bool{}
	opening, unbroken := true, true
	for _, s := range syntax().Statements(src) {
		statement := s.Of(src)
		isComment, isDocstring := syntax().IsComment(statement), strings.IndexAny(strings.TrimLeft(statement, "rRuU"), `"'`) == 0
		unbroken = unbroken && isComment
		switch {
		case s.Margin == "" && importLine().MatchString(statement):
			for _, name := range boundNames(statement) {
				bound[name] = true
			}
			if opening {
				end = s.End
			}
		case len(bound) == 0 && opening && (isDocstring || unbroken):
			end = s.End
		case statement != "" && !isComment && !strings.HasPrefix(statement, "sys.path"):
			opening = false
		}
	}
	return end, bound
}

var (
	importLine = text.Pattern(`^(import |from \S+ import |\w+ = importlib\.)`)
	boundName  = text.Pattern(`(\w+)[\w.]*\s*(?:[,)]|$)`)
)

func boundNames(statement string) (names []string) {
	statement, _, _ = strings.Cut(syntax().Uncommented(statement), " = ")
	for _, m := range boundName().FindAllStringSubmatch(statement, -1) {
		names = append(names, m[1])
	}
	return names
}
