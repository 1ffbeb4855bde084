package lint

import (
	"path"
	"slices"
	"strings"

	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/design"
)

// wrongPaths checks the table of changed files against the repository.
func wrongPaths(s subject) []finding.Finding {
	if s.Repo == "" {
		return nil
	}
	repo := &repository{root: s.Repo}
	planned := plannedPaths(s.Files)
	var found []finding.Finding
	for _, file := range s.Files {
		name := slashed(file.Path)
		needed := name
		if file.Change == design.Add {
			needed = path.Dir(strings.TrimSuffix(name, "/__init__.py"))
		}
		if file.Change == "" || !isConcrete(name) || planned[needed] || repo.has(needed) {
			continue
		}
		what, rule, remedy := "`"+name+"` does not exist", "missing-path", "correct the path, or change the row to Add."
		switch top, _, nested := strings.Cut(name, "/"); {
		case nested && slices.Contains([]string{"src", "lib", "app"}, top) && !planned[top] && !repo.has(top):
			what, rule, remedy = "`"+name+"` starts with `"+top+"/`, which this repository lacks", "placeholder-prefix", "use the real folder."
		case file.Change == design.Add:
			what, rule, remedy = "There is no folder `"+needed+"/` for `"+name+"`", "missing-parent", "correct the path, or list the folder as Add (Directory)."
		case file.Change == design.Delete:
			remedy = "correct the path, or drop the row."
		}
		f := fault(rule, file.Span, what, remedy)
		if near, alone := repo.nearest(needed, file.Directory || file.Change == design.Add); near != "" {
			near = path.Join(near, name[len(needed):])
			f.Body = "did you mean `" + near + "`?"
			if alone && file.Span.Of(s.Text) == file.Path {
				if strings.HasSuffix(file.Path, "/") {
					near += "/"
				}
				f.Fix = finding.Fix{Guessed: true, Edits: finding.EditsIn(s.Name, text.Edit{Span: file.Span, New: near})}
			}
		} else if rule == "missing-parent" {
			planned[needed] = true // one new row mends every file in that folder
		}
		if found = append(found, f); len(found) > finding.Max {
			break
		}
	}
	return found
}

// plannedPaths is what the design itself adds. An __init__.py adds its package.
func plannedPaths(files []design.File) map[string]bool {
	planned := map[string]bool{}
	for _, file := range files {
		if file.Change == design.Add {
			name := slashed(file.Path)
			planned[name], planned[strings.TrimSuffix(name, "/__init__.py")] = true, true
		}
	}
	return planned
}

func slashed(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// isConcrete reports whether a clean name is one path inside the repository,
// not a pattern, a blank to fill in or a place elsewhere.
func isConcrete(name string) bool {
	return len(name) <= maxPath && !strings.ContainsAny(name, "*?{}<>$%~:#… ") && !path.IsAbs(name) && !strings.Contains(name, "..")
}
