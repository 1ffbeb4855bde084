// Package gotest writes tests in Go, on the standard library alone. What it writes is as gofmt
// would leave it, and it refuses a case that might not compile, which would stop the whole package.
package gotest

import (
	"cmp"
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"redline/core/doc/text"
	"redline/core/doc/words"
	"redline/core/testgen/cases"
	"redline/core/testgen/design"
	"redline/core/testgen/scan"
	"redline/core/testgen/target"
)

func syntax() scan.Syntax {
	return scan.Syntax{Comment: "//", CStyle: true, Restarts: []string{"func ", "type "}}
}

// Language describes Go.
func Language() target.Language {
	return target.Language{
		Name: "go", Covers: []string{design.Go}, Markers: []string{"go.mod", "go.work"},
		IsTest: isTest, TestNames: "NAME_test.go", OnlyTestNames: true, New: newTarget,
	}
}

func isTest(file string) bool { return strings.HasSuffix(file, "_test.go") }

// folderOf is the home of a file's declarations, or "" if it is not Go code under test.
func folderOf(f design.File) string {
	if f.Language() != design.Go || isTest(f.Path) || f.Change == design.Delete {
		return ""
	}
	return path.Dir(f.Slashed())
}

type golang struct {
	*declarations
	packages
	classes map[string]*cases.Class
	file    string
}

func newTarget(d *design.Design, project target.Project) target.Target {
	g := &golang{declarations: readSignatures(d)}
	g.classes = target.Classes(&g.api)
	g.file = cmp.Or(project.TestFile, target.ListedTest(d, isTest), g.defaultFile(d, project.Subject))
	g.packages = findPackages(project.Root, g.file, g.declarations)
	g.placeRest(path.Dir(g.file))
	return g
}

// defaultFile is beside the file that holds the first function.
func (g *golang) defaultFile(d *design.Design, subject string) string {
	home := ""
	if len(g.api.Functions) > 0 {
		home = g.api.Homes[g.api.Functions[0].Name].Path
	}
	for _, f := range d.Files {
		if folder := folderOf(f); folder != "" && (home == "" || folder == home) {
			return strings.TrimSuffix(f.Slashed(), ".go") + "_test.go"
		}
	}
	return path.Join(home, target.FileWords(subject, "_")+"_test.go")
}

// placeRest puts what the design places nowhere in the test's own package, if it names no other,
// and marks the functions that the test file cannot reach.
func (g *golang) placeRest(folder string) {
	for name, home := range g.api.Homes {
		if len(g.api.Modules) == 0 {
			g.api.Homes[name] = cases.Home{Path: cmp.Or(home.Path, folder)}
		}
	}
	for i, f := range g.api.Functions {
		if home := g.api.Homes[f.Name].Path; home != "" && f.Refusal == "" {
			if _, err := g.reach(home, f.Name); err != nil {
				g.api.Functions[i].Refusal = err.Error()
			}
		}
	}
	for _, class := range g.api.Classes {
		for i, m := range class.Methods {
			_, err := g.reach(g.api.Homes[class.Name].Path, m.Name)
			if err != nil {
				class.Methods[i].Refusal = err.Error()
			}
		}
	}
	g.api.Qualifiers[g.name] = true
}

func (*golang) Runner() string      { return "Go (the testing package)" }
func (g *golang) API() *cases.API   { return &g.api }
func (*golang) Syntax() scan.Syntax { return syntax() }
func (g *golang) TestFile() string  { return g.file }
func (*golang) Gap() string         { return "\n" }

func (*golang) Name(id string, parts []string, _ string) string {
	parts = append([]string{strings.Join(words.SplitNames(id), "_")}, parts...)
	for i, part := range parts {
		first := text.Head(part, 1)
		parts[i] = strings.ToUpper(first) + part[len(first):]
	}
	return "Test" + strings.Join(parts, "")
}

func (*golang) New(name, title string) target.Test {
	return target.Test{
		Head: "func " + name + "(t *testing.T) {", Lines: []string{target.Comment(syntax(), title)}, Tail: "}", Indent: "\t",
		Imports: []target.Import{{From: "testing"}},
	}
}

func (*golang) Read(src string, span text.Span) (target.Test, error) {
	open := syntax().Index(span.Of(src), "{")
	if open < 0 || !strings.HasPrefix(span.Of(src), "func") || src[span.End-1] != '}' {
		return target.Test{}, target.ErrUnusual
	}
	t := target.Test{Span: span, Head: span.Of(src)[:open+1], Tail: "}"}
	t.ReadBody(syntax(), src, text.Span{Start: span.Start + open + 1, End: span.End - 1}, "\t")
	return t, nil
}

var titleComment = text.Pattern(`^// [\w#.-]+( \d+)?: `)

func (*golang) Rename(t *target.Test, from, name, title string) {
	t.Head = strings.Replace(t.Head, from, name, 1)
	if len(t.Lines) > 0 && titleComment().MatchString(t.Lines[0]) && !strings.HasPrefix(t.Lines[0], "// redline:") {
		t.Lines[0] = target.Comment(syntax(), title)
	}
}

func (*golang) Failing(message string) target.Code {
	return target.Code{Lines: []string{say("Fatal", message)}}
}

// say calls a method of t with a message. go test refuses a % that might be a misplaced format.
func say(method, message string) string {
	if strings.Contains(message, "%") {
		return "t." + method + `f("%s", ` + strconv.Quote(message) + ")"
	}
	return "t." + method + "(" + strconv.Quote(message) + ")"
}

var placeholder = text.Pattern(`^(t\.(Fatalf?|Errorf?|Skipf?|SkipNow|Fail|FailNow)|panic)\(`)

func (*golang) IsPlaceholder(statement string) bool {
	return target.IsCallTo(syntax(), statement, placeholder().FindString(statement))
}

// nameT makes sure that the test's parameter is called t.
func nameT(t *target.Test) error {
	t.Head = strings.NewReplacer("(_ *testing.T)", "(t *testing.T)", "(*testing.T)", "(t *testing.T)").Replace(t.Head)
	if !strings.Contains(t.Head, "(t *testing.T)") {
		return errors.New("the test's parameter is not t *testing.T; change the test in an editor")
	}
	return nil
}

func (*golang) Append(t *target.Test, code target.Code) error {
	t.AddInBlock(syntax(), code, "\t")
	return nameT(t)
}

func (*golang) Skip(t *target.Test, reason string) error {
	t.Lines = slices.Insert(t.Lines, t.FirstStatement(syntax()), say("Skip", design.Waived+reason))
	return nameT(t)
}
