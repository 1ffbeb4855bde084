// Package pytest writes tests in Python, for pytest.
package pytest

import (
	"cmp"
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

const step = "    "

func syntax() scan.Syntax {
	return scan.Syntax{Comment: "#", Restarts: []string{"def ", "async def ", "class "}}
}

// Language describes Python.
func Language() target.Language {
	return target.Language{
		Name: "python", Covers: []string{design.Python}, Markers: []string{"pyproject.toml", "setup.py", "setup.cfg", "requirements.txt", "pytest.ini"},
		IsTest: isTest, TestNames: "test_NAME.py or NAME_test.py", New: newTarget,
	}
}

func isTest(file string) bool {
	name := path.Base(file)
	return strings.HasPrefix(name, "test_") && strings.HasSuffix(name, ".py") || strings.HasSuffix(name, "_test.py")
}

// moduleOf is the dotted name that imports a file, or "" if it is not Python
// code under test. A part of it may hold a hyphen, as a script's name often does.
func moduleOf(f design.File) string {
	name, python := strings.CutSuffix(f.Slashed(), ".py")
	parts := strings.Split(strings.TrimSuffix(name, "/__init__"), "/")
	if !python || f.Change == design.Delete || isTest(f.Slashed()) || parts[0] == "tests" || parts[0] == "test" || path.Base(name) == "conftest" {
		return ""
	}
	// Imports start below a source root, and below any folder that no import can name.
	for i, part := range slices.Backward(parts) {
		if part == "src" || part == "" || !target.IsIdentifier("_"+strings.ReplaceAll(part, "-", "_")) {
			return strings.Join(parts[i+1:], ".")
		}
	}
	return strings.Join(parts, ".")
}

type python struct {
	api     *cases.API
	classes map[string]*cases.Class
	file    string
}

func newTarget(d *design.Design, project target.Project) target.Target {
	api := Signatures(d)
	subject := project.Subject
	if len(api.Modules) > 0 {
		subject = api.Modules[0][strings.LastIndexByte(api.Modules[0], '.')+1:]
	}
	file := cmp.Or(project.TestFile, target.ListedTest(d, isTest), "tests/test_"+target.FileWords(subject, "_")+".py")
	return &python{api, target.Classes(api), file}
}

func (*python) Runner() string      { return "Python (pytest)" }
func (p *python) API() *cases.API   { return p.api }
func (*python) Syntax() scan.Syntax { return syntax() }
func (p *python) TestFile() string  { return p.file }
func (*python) Gap() string         { return "\n\n" }

func (*python) Name(id string, parts []string, _ string) string {
	return strings.Join(slices.Concat([]string{"test"}, words.SplitNames(id), parts), "_")
}

func (*python) New(name, title string) target.Test {
	return target.Test{Head: "def " + name + "() -> None:", Lines: []string{docstring(title)}, Indent: step}
}

// quote writes a Python string. Go's escapes are Python's too, and leave
// nothing in the source that is invisible or ends a line.
func quote(s string) string { return strconv.Quote(strings.ToValidUTF8(s, "\ufffd")) }

func docstring(title string) string { return `""` + quote(title) + `""` }

func (*python) Read(src string, span text.Span) (target.Test, error) {
	span.End = text.LineAt(src, span.End).End // with the last line's comment
	colon := syntax().Index(span.Of(src), ":")
	if colon < 0 {
		return target.Test{}, target.ErrUnusual
	}
	// A comment on the def's line, such as a noqa, stays there.
	body := span.Start + colon + 1
	if rest := src[body:text.LineAt(src, body).End]; syntax().Uncommented(rest) == "" {
		body += len(rest)
	}
	t := target.Test{Span: span, Head: src[span.Start:body]}
	t.ReadBody(syntax(), src, text.Span{Start: body, End: span.End}, step)
	return t, nil
}

func (*python) Rename(t *target.Test, from, name, title string) {
	from = from[strings.LastIndexByte(from, ':')+1:] // without its class
	t.Head = strings.Replace(t.Head, "def "+from, "def "+name, 1)
	if len(t.Lines) > 0 && strings.HasPrefix(t.Lines[0], `"""`) && !strings.Contains(t.Lines[0], "\n") {
		t.Lines[0] = docstring(title)
	}
}

func (*python) Failing(message string) target.Code { return pytestCall("fail", message) }

func pytestCall(name, message string) target.Code {
	return target.Code{Lines: []string{"pytest." + name + "(" + quote(message) + ")"}, Imports: []target.Import{{From: "pytest"}}}
}

var placeholder = text.Pattern(`^(pass|\.\.\.|assert (True|False|0|1)(,(?s:.*))?|(pytest\.)?(fail|skip|xfail)\((?s:.*)|raise NotImplementedError(?s:.*))\s*(#.*)?$`)

func (*python) IsPlaceholder(statement string) bool {
	return placeholder().MatchString(statement) && syntax().Index(statement, ";") < 0
}

func (*python) Append(t *target.Test, code target.Code) error {
	t.Add(code)
	return nil
}

func (*python) Skip(t *target.Test, reason string) error {
	skip := pytestCall("skip", design.Waived+reason)
	t.Lines, t.Imports = slices.Insert(t.Lines, t.FirstStatement(syntax()), skip.Lines...), append(t.Imports, skip.Imports...)
	return nil
}

func (p *python) File(imports []target.Import, tests string) string {
	heading := []string{docstring("Tests of the design's scenarios.")}
	for _, group := range p.importGroups(imports) {
		heading = append(heading, strings.Join(group, "\n"))
	}
	return strings.Join(heading, "\n\n") + "\n\n\n" + tests
}
