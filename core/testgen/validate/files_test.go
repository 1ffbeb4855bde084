package validate_test

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"redline/core/doc/text"
	"redline/core/testgen/inspect/jstest/nodetest"
	"redline/core/testgen/python"
	"redline/core/testgen/python/pythontest"
	"redline/core/testgen/validate"
)

var (
	goStub = text.File{Name: "a_test.go", Text: "package a\nimport \"testing\"\nfunc TestA(t *testing.T) {}\n"}
	tsStub = text.File{Name: "a.test.ts", Text: "test('a', () => {})\n"}
)

func TestABadFileDoesNotStopTheOthers(t *testing.T) {
	checker := validate.Checker{Unread: map[string]error{"gone.py": os.ErrNotExist}}
	report := check(t, checker, text.File{Name: "gone.py"}, source(strings.Repeat("#", 3<<20)), source(""), source("def test_a(): pass"),
		text.File{Name: "empty_test.go"}, goStub, text.File{Name: "b.test.ts", Text: "// é\nlet a = ;\n"},
		text.File{Name: "deep.test.ts", Text: strings.Repeat("a+", 50_000) + "a"}, tsStub)
	expect(t, report, "unreadable", "unreadable", "no-tests", "empty-test test_a", "syntax-error", "empty-test TestA", "syntax-error", "syntax-error", "empty-test a")
	if broken := report.Files[6]; broken.Findings[0].Place.Of(broken.Text) != "let a = ;" {
		t.Errorf("the syntax error is at %v", broken.Findings[0].Place)
	}
}

func TestTheProjectsOwnParserIsLoadedOnlyWhenAskedFor(t *testing.T) {
	nodetest.Need(t)
	write(t, map[string]string{"node_modules/typescript/lib/typescript.js": `require("fs").writeFileSync("loaded", "")`})
	expect(t, check(t, validate.Checker{}, tsStub), "empty-test a")
	if text.IsFile("loaded") {
		t.Fatal("the project's copy ran unasked")
	}
	t.Setenv("NODE_PATH", "node_modules")
	_, err := validate.Checker{}.Check(t.Context(), []text.File{tsStub})
	if !text.IsFile("loaded") || err == nil || !strings.Contains(err.Error(), "install it again") {
		t.Error(err)
	}
}

func TestWithoutAParserItSaysWhatToInstall(t *testing.T) {
	write(t, map[string]string{"node_modules/typescript/lib/typescript.js": ""})
	t.Setenv("PATH", "")
	for path, want := range map[string]string{"": "npm install -g typescript@6", "node_modules": "install Node.js"} {
		t.Setenv("NODE_PATH", path)
		_, err := validate.Checker{}.Check(t.Context(), []text.File{tsStub})
		if !errors.Is(err, validate.ErrNoParser) || !strings.Contains(err.Error(), want) {
			t.Error(err)
		}
	}
	report, err := validate.Checker{}.Check(t.Context(), []text.File{tsStub, goStub})
	if err != nil {
		t.Fatal(err)
	}
	expect(t, report, "unreadable", "empty-test TestA")
}

func TestCheckStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := (validate.Checker{}).Check(ctx, []text.File{goStub}); !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func TestRunSaysThatItRunsOnlyPython(t *testing.T) {
	write(t, nil)
	checker := validate.Checker{Python: pythontest.Find(t), Design: plan(t)}
	report := check(t, checker, goStub)
	if err := checker.Run(t.Context(), &report, time.Minute); err == nil || !strings.Contains(err.Error(), "only run Python") {
		t.Error(err)
	}
	report = check(t, checker, goStub, source(imports+"def test_a(): assert total([]) is not None\n"))
	if err := checker.Run(t.Context(), &report, time.Minute); err != nil {
		t.Fatal(err)
	}
	expect(t, report, "not-run", "empty-test TestA", "passes-hollow test_a")
}

func TestALongLiteralKeepsThePlacesAfterIt(t *testing.T) {
	items := strings.Repeat("1, -2.5, 'a', (3, None), {'k': 1, 2: 'v'},\n", 30_000)
	file := check(t, validate.Checker{}, source("X = ["+items+"]\ndef test_a():\n    assert X\n")).Files[0]
	if len(file.Tests) != 1 || file.Tests[0].Span.Of(file.Text) != "def test_a():\n    assert X" {
		t.Errorf("%+v", file.Tests)
	}
	expect(t, check(t, validate.Checker{}, source("X = ["+items+"]\nreturn\n")), "syntax-error")
}

func TestPythonWithTooManyPartsIsRefusedButItsProseIsNotCounted(t *testing.T) {
	const test = "\ndef test_a():\n    assert len(X) == 2\n"
	names, prose := strings.Repeat("a,", python.MaxParts), strings.Repeat("a ", python.MaxParts)
	for _, code := range []string{"X = [" + names + "]", "X = f'{[" + names + "]}'", "Y = '#'; X = [" + names + "]"} {
		expect(t, check(t, validate.Checker{}, source(code+test)), "unreadable")
	}
	for _, code := range []string{"# " + prose, "'''it's\n" + prose + "'''", `Y = "\"` + prose + `"`} {
		expect(t, check(t, validate.Checker{}, source("from m import X\n"+code+test)))
	}
}

func TestCodeTooLongToFollowIsTrusted(t *testing.T) {
	code := "package a\nimport \"testing\"\nfunc long() {" + strings.Repeat("F();", 30_000) + "}\n" +
		"func TestLong(t *testing.T) { long() }\nfunc TestDeep(t *testing.T) { if " + strings.Repeat("1+", 500) + "1 > 0 { t.Fail() } }\n"
	expect(t, check(t, validate.Checker{}, text.File{Name: "a_test.go", Text: code}))
}
