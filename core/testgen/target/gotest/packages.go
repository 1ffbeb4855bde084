package gotest

import (
	"bytes"
	"cmp"
	"fmt"
	"go/ast"
	"go/format"
	"go/parser"
	"go/token"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/testgen/target"
)

// packages is where the test file stands among the project's packages.
type packages struct {
	root, folder string
	name         string            // of the package in the folder
	external     bool              // the file is in NAME_test, and imports what it tests
	module       string            // the module's path, or "" without a go.mod
	moduleFolder string            // from the root
	names        map[string]string // of the package in each of the design's folders
}

// findPackages keeps a file that exists in its package. A new one is in the package
// that it tests, unless it has to import others, which may import that one.
func findPackages(root, file string, d *declarations) packages {
	p := packages{root: root, folder: path.Dir(file), names: map[string]string{}}
	p.findModule()
	for _, folder := range append([]string{p.folder}, d.api.Modules...) {
		declared := d.packageNames[folder]
		if len(d.api.Modules) <= 1 {
			declared = cmp.Or(declared, d.packageNames[""])
		}
		p.names[folder] = cmp.Or(p.onDisk(folder), declared, p.conventional(folder, file))
	}
	p.name = p.names[p.folder]
	if clause := packageClause(filepath.Join(root, file)); clause != "" {
		p.name, p.external = strings.CutSuffix(clause, "_test")
		return p
	}
	spread := slices.ContainsFunc(d.api.Modules, func(folder string) bool { return folder != p.folder && p.names[folder] != "main" })
	p.external = spread && p.module != "" && p.name != "main"
	return p
}

var moduleLine = text.Pattern(`(?m)^module\s+"?([\w./~-]+)`)

func (p *packages) findModule() {
	for folder := p.folder; filepath.IsLocal(folder); folder = path.Dir(folder) {
		if file, err := readRegular(filepath.Join(p.root, folder, "go.mod")); err == nil {
			if m := moduleLine().FindStringSubmatch(file.Text); m != nil {
				p.module, p.moduleFolder = m[1], folder
			}
			return
		}
		if folder == "." {
			return
		}
	}
}

func readRegular(name string) (text.File, error) {
	if !text.IsFile(name) {
		return text.File{}, os.ErrNotExist
	}
	return text.ReadFile(name)
}

func packageClause(name string) string {
	file, err := readRegular(name)
	if err != nil {
		return ""
	}
	tree, err := parser.ParseFile(token.NewFileSet(), "", file.Text, parser.PackageClauseOnly)
	if err != nil || strings.Contains(file.Text[:tree.Package-1], "go:build ignore") {
		return ""
	}
	return tree.Name.Name
}

func (p *packages) onDisk(folder string) string {
	if !filepath.IsLocal(folder) {
		return ""
	}
	entries, _ := os.ReadDir(filepath.Join(p.root, folder)) // a folder that is still to be made has none
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), ".go") {
			if name := packageClause(filepath.Join(p.root, folder, entry.Name())); name != "" {
				return strings.TrimSuffix(name, "_test")
			}
		}
	}
	return ""
}

var majorVersion = text.Pattern(`/v\d+$`)

// conventional is the name that a package would have by convention: its folder's, its module's or its file's.
func (p *packages) conventional(folder, file string) string {
	name := path.Base(folder)
	switch {
	case path.Base(path.Dir(folder)) == "cmd":
		return "main"
	case folder == p.moduleFolder:
		name = path.Base(majorVersion().ReplaceAllString(p.module, ""))
	case folder == ".":
		name = strings.TrimSuffix(path.Base(file), "_test.go")
	}
	if name = target.FileWords(strings.TrimPrefix(name, "go-"), ""); !target.IsIdentifier(name) || token.IsKeyword(name) {
		return "design"
	}
	return name
}

// reach says which package the test file imports for a name in a folder. For its own it gives the zero Import.
func (p *packages) reach(folder, name string) (target.Import, error) {
	within, isInside := strings.CutPrefix(folder+"/", strings.TrimPrefix(p.moduleFolder+"/", "./"))
	switch {
	case folder == p.folder && !p.external:
		return target.Import{}, nil
	case folder == "":
		return target.Import{}, fmt.Errorf("the design does not say which package holds %s; put a comment with the path above it", name)
	case !p.external || p.module == "" || !isInside || !token.IsExported(name) || p.names[folder] == "main" || !isCallable(p.names[folder]):
		return target.Import{}, fmt.Errorf("this file cannot reach %s; name a test file in %s with --output", name, folder)
	}
	return target.Import{From: path.Join(p.module, within)}, nil
}

// qualified is a declared name as the test file says it.
func (w *writer) qualified(name string) string {
	folder := w.api.Homes[name].Path
	imported, err := w.reach(folder, name)
	switch {
	case name == "" || strings.Contains(name, "."):
		return w.Refuse(errType)
	case err != nil:
		return w.Refuse(err)
	case imported.From == "":
		return name
	}
	w.Use(imported.From, "")
	return w.names[folder] + "." + name
}

// ImportOf finds none, since it is the compiler that reports a missing import.
func (*golang) ImportOf(string) (imports []target.Import, guessed bool) { return nil, false }

func (*golang) Statement(i target.Import) string { return "import " + strconv.Quote(i.From) }

// importLines is sorted, with the standard library in a group of its own.
func (g *golang) importLines(imports []target.Import) (standard, own string) {
	for _, i := range target.Sorted(imports) {
		if line := "\t" + strconv.Quote(i.From) + "\n"; g.module != "" && strings.HasPrefix(i.From+"/", g.module+"/") {
			own += line
		} else {
			standard += line
		}
	}
	if own != "" {
		own = "\n" + own
	}
	return standard, own
}

func (g *golang) File(imports []target.Import, tests string) string {
	name := g.name
	if g.external {
		name += "_test"
	}
	standard, own := g.importLines(imports)
	return "package " + name + "\n\nimport (\n" + standard + own + ")\n\n" + tests
}

// AddImports also drops those that the change leaves unused, which would not compile.
func (g *golang) AddImports(src, after string, imports []target.Import) []text.Edit {
	tree, err := parser.ParseFile(token.NewFileSet(), "", src, parser.ImportsOnly)
	if err != nil {
		return nil
	}
	end := tree.Name.End()
	if len(tree.Decls) > 0 {
		end = tree.Decls[len(tree.Decls)-1].End()
	}
	header := src[:text.LineAt(src, int(end)-1).End]
	var edits []text.Edit
	usedBefore, usedAfter := qualifiers(src), qualifiers(after)
	for _, spec := range tree.Imports {
		from, _ := strconv.Unquote(spec.Path.Value) // the parser has checked it
		if spec.Name == nil {
			imports = slices.DeleteFunc(slices.Clone(imports), func(i target.Import) bool { return i.From == from })
		}
		if spec.Name == nil && usedAfter != nil && usedBefore[path.Base(from)] && !usedAfter[path.Base(from)] {
			line := text.LineAt(src, int(spec.Pos())-1)
			edits = append(edits, text.Edit{Span: text.Span{Start: line.Start - len(text.LineEnd(src)), End: line.End}})
		}
	}
	changed, err := text.Apply(header, edits)
	if err != nil || len(imports) == 0 && edits == nil {
		return nil
	}
	if len(imports) > 0 {
		changed = g.withImports(changed, imports)
	}
	if tidy, err := format.Source([]byte(changed)); err == nil {
		changed = string(bytes.TrimSpace(tidy))
	}
	return text.DiffLines(header, text.WithLineEnd(changed, text.LineEnd(src)))
}

var loneImport = text.Pattern(`(?m)^import ([^(\r\n]+)`)

// withImports adds to a header's first group of imports, which it makes if there is none.
func (g *golang) withImports(header string, imports []target.Import) string {
	standard, own := g.importLines(imports)
	header = text.WithLineEnd(header, "\n")
	if before, rest, found := strings.Cut(header, "import (\n"); found && strings.Contains(rest, "\n)") {
		return before + "import (\n" + standard + strings.Replace(rest, "\n)", "\n"+own+")", 1)
	}
	if at := loneImport().FindStringSubmatchIndex(header); at != nil {
		return header[:at[0]] + "import (\n" + standard + header[at[2]:at[3]] + "\n" + own + ")" + header[at[1]:]
	}
	return header + "\n\nimport (\n" + standard + own + ")"
}

// qualifiers is the names that stand before a dot in a file, or nil if it does not parse.
func qualifiers(src string) map[string]bool {
	tree, err := parser.ParseFile(token.NewFileSet(), "", src, parser.SkipObjectResolution)
	if err != nil {
		return nil
	}
	names := map[string]bool{}
	for node := range ast.Preorder(tree) {
		if selector, isSelector := node.(*ast.SelectorExpr); isSelector {
			if name, isName := selector.X.(*ast.Ident); isName {
				names[name.Name] = true
			}
		}
	}
	return names
}
