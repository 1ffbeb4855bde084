package scaffold

import (
	"cmp"
	"slices"
	"strings"

	"redline/core/doc/text"
)

// usedName takes in the "." of an attribute and the "=" of a keyword, so that neither is imported.
var usedName = text.Pattern(`\.?\w+=?`)

// importsOf is the sorted statements for the names in lines that we wrote.
func (s *scope) importsOf(lines []string) []string {
	var statements []string
	for _, line := range lines {
		if strings.HasPrefix(line, "#") {
			continue
		}
		for _, name := range usedName().FindAllString(masked(line), -1) {
			statements = append(statements, s.importsFor(name)...)
		}
	}
	slices.Sort(statements)
	return slices.Compact(statements)
}

func (s *scope) importsFor(name string) []string {
	switch statement := s.importFor(name); {
	case statement == "" || name == "result":
		return nil
	case strings.Contains(statement, " = "):
		return []string{"import importlib", statement}
	default:
		return []string{statement}
	}
}

// importFor is the statement that brings a name into a test file, or "".
func (s *scope) importFor(name string) string {
	module := cmp.Or(s.homes[name], standardHome(name))
	switch {
	case module == "":
		return ""
	case module == name && s.homes[name] == "" && name != "datetime":
		return "import " + name
	case slices.ContainsFunc(strings.Split(module, "."), func(part string) bool { return !isName(part) }):
		return name + " = importlib.import_module(" + quote(module) + ")." + name
	}
	return "from " + module + " import " + name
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

// importGroups lays sorted statements out as isort does: the standard library,
// pytest, the project, and last what no import statement can name.
func importGroups(statements []string) [][]string {
	groups := make([][]string, 4)
	for _, statement := range statements {
		words := strings.Fields(statement)
		group := 2
		switch {
		case words[1] == "=":
			group = 3
		case words[1] == "pytest":
			group = 1
		case words[0] == "import" || standardHome(words[3]) == words[1]:
			group = 0
		}
		last := len(groups[group]) - 1
		if prefix, name, from := strings.Cut(statement, " import "); from && last >= 0 &&
			strings.HasPrefix(groups[group][last], prefix+" import ") && len(groups[group][last])+len(name) < 78 {
			groups[group][last] += ", " + name
		} else {
			groups[group] = append(groups[group], statement)
		}
	}
	slices.SortStableFunc(groups[0], func(a, b string) int { return cmp.Compare(b[0], a[0]) }) // "import" before "from"
	return slices.DeleteFunc(groups, func(group []string) bool { return group == nil })
}

var importLine = text.Pattern(`^(import |from \S+ import |\w+ = importlib\.)`)

// addImports is the edit that gives src the statements it lacks, after its opening imports.
func addImports(src string, statements []string) []text.Edit {
	end, opening := 0, true
	bound := map[string]bool{}
	for at := 0; at < len(src); {
		statement := src[at : at+statementLen(src[at:])]
		_, docstring := stringAt(strings.TrimLeft(statement, "rRuU"))
		switch {
		case importLine().MatchString(statement):
			for _, name := range boundNames(statement) {
				bound[name] = true
			}
			if opening {
				end = at + len(statement)
			}
		case len(bound) == 0 && opening && (docstring > 0 || end == at && statement[0] == '#'):
			end = at + len(statement)
		case strings.TrimSpace(statement) != "" && statement[0] != '#' && !strings.HasPrefix(statement, "sys.path"):
			opening = false
		}
		at += len(statement)
	}
	statements = slices.DeleteFunc(slices.Clone(statements), func(s string) bool { return bound[boundNames(s)[0]] })
	if len(statements) == 0 {
		return nil
	}
	added := strings.Join(slices.Concat(importGroups(statements)...), "\n") + "\n"
	if end > 0 && src[end-1] != '\n' {
		added = "\n" + strings.TrimSuffix(added, "\n")
	}
	if len(bound) == 0 && end > 0 {
		added = "\n" + added
	} else if end == 0 && src != "" {
		added += "\n\n"
	}
	return []text.Edit{text.Insert(end, text.WithLineEnd(added, text.LineEnd(src)))}
}

var (
	comment   = text.Pattern(`#.*`)
	boundName = text.Pattern(`(\w+)[\w.]*\s*(?:[,)]|$)`)
)

func boundNames(statement string) (names []string) {
	statement, _, _ = strings.Cut(comment().ReplaceAllString(statement, ""), " = ")
	for _, m := range boundName().FindAllStringSubmatch(statement, -1) {
		names = append(names, m[1])
	}
	return names
}

// statementLen is the length of the logical line that opens src, with its line end.
func statementLen(src string) int {
	depth := 0
	for at := 0; at < len(src); at++ {
		switch src[at] {
		case '\n':
			if depth <= 0 {
				return at + 1
			}
		case '(', '[', '{':
			depth++
		case ')', ']', '}':
			depth--
		case '\\':
			at += 1 + strings.Count(src[at:min(at+2, len(src))], "\r")
		case '#':
			at += len(text.LineAt(src[at:], 0).Of(src[at:])) - 1
		case '"', '\'':
			_, length := stringAt(src[at:])
			if length == 0 {
				return len(src)
			}
			at += length - 1
		}
	}
	return len(src)
}
