package scaffold_test

import (
	"errors"
	"fmt"
	"go/ast"
	"go/format"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/text"
	"redline/core/testgen/inspect/jstest/nodetest"
	"redline/core/testgen/scaffold"
	"redline/core/testgen/validate"
)

// One function, half, in each language.
var halves = map[string]string{
	"python":     "```python\n# calc.py\ndef half(n: int, unit: str = '') -> float: ...\n```",
	"go":         "```go\n// calc/calc.go\nfunc half(n int, unit ...string) (float64, error)\n```",
	"typescript": "```ts\n// calc.ts\nexport async function half(n: number, unit?: string): Promise<number>\n```",
}

func halving(language string, rows ...string) *scaffold.Plan {
	return plan("## Requirements\n1. Halves\n2. Is quick\n## Signatures\n" + halves[language] +
		"\n## Tests\n| ID | Scenario | Input | Expected | Type |\n|-|-|-|-|-|\n| " + strings.Join(rows, " |\n| ") + " |\n")
}

func inEachLanguage(t *testing.T, test func(t *testing.T, language string)) {
	for _, language := range scaffold.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			need(t, "python3")
			if language == "typescript" {
				nodetest.Need(t)
			}
			test(t, language)
		})
	}
}

var compiling sync.Mutex

// standardLibrary asks the go command for each package, since a test built with -trimpath knows no GOROOT.
var standardLibrary = importer.ForCompiler(token.NewFileSet(), "gc", func(path string) (io.ReadCloser, error) {
	exported, err := exec.Command("go", "list", "-export", "-f", "{{.Export}}", path).Output()
	if err != nil {
		return nil, err
	}
	return os.Open(strings.TrimSpace(string(exported)))
})

// compile says why Go tests would not build beside some declarations, or gofmt would change them.
func compile(tests, declarations string) error {
	compiling.Lock()
	defer compiling.Unlock()
	set := token.NewFileSet()
	file, err := parser.ParseFile(set, "", tests, 0)
	if err != nil {
		return err
	}
	if tests = text.WithLineEnd(tests, "\n"); string(must(format.Source([]byte(tests)))) != tests {
		return errors.New("gofmt would change it")
	}
	code := must(parser.ParseFile(set, "", "package "+file.Name.Name+"\n"+declarations, 0))
	_, err = (&types.Config{Importer: standardLibrary}).Check("p", set, []*ast.File{file, code}, nil)
	return err
}

// edited validates a text after some edits, and for Go compiles it.
func edited(t *testing.T, p *scaffold.Plan, src string, edits ...text.Edit) scaffold.Result {
	t.Helper()
	src = must(text.Apply(src, edits))
	if p.Language() == "go" {
		if err := compile(src, "func half(n int, unit ...string) (float64, error)"); err != nil {
			t.Errorf("%v in\n%s", err, src)
		}
	}
	return must(p.Check(t.Context(), "", text.File{Name: p.TestFile(), Text: src}))
}

func rules(r scaffold.Result) (found []string) {
	for _, f := range r.File().Findings {
		found = append(found, f.Rule)
	}
	return found
}

func expectRules(t *testing.T, r scaffold.Result, want ...string) {
	t.Helper()
	if !slices.Equal(rules(r), want) {
		t.Errorf("got %v, want %v, in\n%s", rules(r), want, r.File().Text)
	}
}

func TestCompletingAndWaivingInEachLanguage(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, language string) {
		for _, eol := range []string{"\n", "\r\n"} {
			p := halving(language, "010 | Odd (REQ-1) | half(3) | Sensible", "020 | Speed (REQ-2) | Many calls | Quick", "030 | Looks | | | Manual")
			r := edited(t, p, text.WithLineEnd(p.Source(), eol))
			if r.WaivedCount != 1 || len(p.Untested(r.File())) != 2 || p.Start("010") != "half(3) " || p.Offers("010")[0].Name != "half" {
				t.Errorf("starts with %q in\n%s", p.Start("010"), r.File().Text)
			}
			r = edited(t, p, r.File().Text, must(p.Complete(r.File(), r.File().Tests[0], p.Start("010")+"== 1.5"))...)
			const reason = `95% "of" it's ${x}`
			r = edited(t, p, r.File().Text, must(p.Waive(r.File(), scaffold.Waiver{ID: "20", Reason: reason}))...)
			expectRules(t, r)
			src := r.File().Text
			if r.RealCount != 1 || r.File().Tests[1].Waived != reason || p.Untested(r.File())[0].ID != "REQ-2" || text.WithLineEnd(src, eol) != src {
				t.Errorf("got %+v", r)
			}
			// A waiver can be taken back by completing the test.
			r = edited(t, p, src, must(p.Complete(r.File(), r.File().Tests[1], "half(2) < half(4)"))...)
			if expectRules(t, r); r.RealCount != 2 || len(p.Untested(r.File())) != 0 {
				t.Errorf("got %+v", r)
			}
		}
	})
}

func TestWaiversThatCannotBeMadeSayWhy(t *testing.T) {
	p := halving("go", "T010 | Even | half(4) | 2", "020 | Odd | | ")
	file := edited(t, p, p.Source()).File()
	for want, waivers := range map[string][]scaffold.Waiver{
		"no scenario 9": {{ID: "9", Reason: "slow"}}, "give a reason": {{ID: "020", Reason: " "}},
		"has a real test": {{ID: "010", Reason: "slow"}}, "twice": {{ID: "020", Reason: "a"}, {ID: "20", Reason: "b"}},
	} {
		if _, err := p.Waive(file, waivers...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}

func TestAStaleTestIsOfferedItsUpdate(t *testing.T) {
	const odd, prose = "010 | Odd | half(3) | 1.5", "010 | Odd | Three | Sensible"
	inEachLanguage(t, func(t *testing.T, language string) {
		for name, c := range map[string]struct {
			before, after string
			guessed       bool
			left          []string
		}{
			"renumbered":       {odd, "015 | Odd | half(3) | 1.5", false, nil},
			"another result":   {odd, "010 | Even | half(4) | 2", true, nil},
			"now exact":        {prose, odd, false, nil},
			"still prose":      {prose, "010 | Odd | Five | Sensible", false, []string{validate.Unwritten}},
			"manual and moved": {"010 | Odd | | | Manual", "020 | Odd | | | Manual", false, nil},
		} {
			p := halving(language, c.after)
			stale := edited(t, p, halving(language, c.before).Source())
			fix := p.Repair(stale.File(), stale.File().Findings...)
			r := edited(t, p, stale.File().Text, fix.Edits[p.TestFile()]...)
			expectRules(t, r, c.left...)
			_, tests, _ := strings.Cut(p.Source(), p.Tests[0].Name)
			if rules(stale)[0] != validate.Stale || fix.Guessed != c.guessed || !strings.HasSuffix(r.File().Text, p.Tests[0].Name+tests) {
				t.Errorf("%s: guessed %v, and got\n%s\nwant\n%s", name, fix.Guessed, r.File().Text, p.Source())
			}
		}
	})
}

func TestAnUpdateKeepsChecksThatItCannotReplace(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, language string) {
		p := halving(language, "010 | Odd | Three | Rounded down")
		stale := edited(t, p, halving(language, "010 | Odd | half(3) | 1.5").Source())
		r := edited(t, p, stale.File().Text, p.Repair(stale.File(), stale.File().Findings...).Edits[p.TestFile()]...)
		if src := r.File().Text; r.Valid() || !strings.Contains(src, "1.5") || !strings.Contains(src, "Rounded down") {
			t.Errorf("got %v in\n%s", rules(r), src)
		}
	})
}

func TestAddingToAPersonsOwnFile(t *testing.T) {
	own := map[string][]string{
		"python": {"import os\n\n\nclass TestA:\n    def test_010_odd(self):  # noqa\n        x = 1  # half\n"},
		"go": {
			"package calc\n\nimport \"testing\" // ours\n\nfunc Test010Odd(_ *testing.T) { panic(\"half\") }\n",
			"package calc\n\nimport (\n\t\"os\"\n\t\"testing\"\n)\n\nfunc Test010Odd(t *testing.T) {\n\tgot, err := half(len(os.Args))\n\t_, _ = got, err\n}\n",
		},
		"typescript": {
			"// @vitest-environment node\nimport {\n  describe,\n  it,\n} from 'vitest';\n\ndescribe('half', () => {\n  it.todo('010: odd half');\n});\n",
			"it('010: odd half', function () {\n  const result = 1;\n}, 500)",
		},
	}
	inEachLanguage(t, func(t *testing.T, language string) {
		for _, src := range own[language] {
			p := halving(language, "010 | Odd half | Three | Sensible", "020 | Even | half(5) | 2.5")
			before := edited(t, p, src)
			waived := edited(t, p, src, must(p.Waive(before.File(), scaffold.Waiver{ID: "010", Reason: "it's slow"}, scaffold.Waiver{ID: "020", Reason: "too"}))...)
			if waived.WaivedCount != 2 {
				t.Errorf("got %v in\n%s", rules(waived), waived.File().Text)
			}
			r := edited(t, p, src, must(p.Complete(before.File(), before.File().Tests[0], "half(3) -> 1.5"))...)
			r = edited(t, p, must(p.Generate(t.Context(), "", r)).File().Text)
			if expectRules(t, r); r.RealCount != 2 {
				t.Errorf("got\n%s", r.File().Text)
			}
		}
	})
}

func TestATestThatOnlySharesItsNameDoesNotKeepAScenarioOut(t *testing.T) {
	p := halving("go", "010 | Even | half(4) | 2")
	before := edited(t, p, "package calc\n\nimport \"testing\"\n\nfunc Test010Even(t *testing.T) {\n\tif testing.Short() {\n\t\tt.Fatal()\n\t}\n}\n")
	r := must(p.Generate(t.Context(), "", before))
	if tests := edited(t, p, r.File().Text).File().Tests; len(tests) != 2 || tests[1].Name != "Test010EvenTake2" || !slices.Contains(p.Report(r).Imports, `import "testing"`) {
		t.Errorf("got\n%s", r.File().Text)
	}
}

func TestAnImportThatIsAGuessIsOnlyOffered(t *testing.T) {
	need(t, "python3")
	p := halving("python", "010 | Even | half(4) | 2")
	before := edited(t, p, "def test_010_even():\n    with patch('a'), pytest.raises(unheard_of):\n        half(4)\n")
	guessed := map[string]bool{}
	for _, f := range before.File().Findings {
		if fix := p.Repair(before.File(), f); fix.Edits != nil {
			guessed[f.Subject] = fix.Guessed
		}
	}
	got := must(p.Generate(t.Context(), "", before)).File().Text
	if fmt.Sprint(guessed) != "map[half:false patch:true pytest:false]" || !strings.HasPrefix(got, "import pytest\nfrom calc import half\n\n\ndef") {
		t.Errorf("got %v and\n%s", guessed, got)
	}
}

func TestADesignsTextStaysText(t *testing.T) {
	inEachLanguage(t, func(t *testing.T, language string) {
		var rows []string
		for i, s := range []string{`"""`, `\`, `"`, "\x1b[2J", "a\rimport os", "\u2028", "\ufeff", "\xff", `'''`, "#", "é", "*/", "${x}", "%d", "\U000e0001", "// redline: scenario 1 [00000000]"} {
			rows = append(rows, fmt.Sprintf("%d1 | %s | %[2]s x | %[2]s y", i, s+" "), fmt.Sprintf("%d2 | %s | half(1, %q) | 1", i, s+" ", s), fmt.Sprintf("%d3 | %s | | | Manual", i, s+" "))
		}
		p := halving(language, rows...)
		r := edited(t, p, p.Source())
		third := len(rows) / 3
		expectRules(t, r, slices.Repeat([]string{validate.Unwritten}, third)...)
		if source := r.File().Text; r.RealCount != third || r.WaivedCount != third || text.Visible(source) != source {
			t.Errorf("got\n%s", source)
		}
	})
}

func TestTheLanguageAndThePlaceOfTheTests(t *testing.T) {
	const (
		spec  = "1. **Given** a, **When** b, **Then** c\n"
		files = "## Files Changed\n| File | Change |\n|-|-|\n"
	)
	for _, c := range []struct {
		design, onDisk string
		options        scaffold.Options
		path, opening  string
	}{
		{"", "", scaffold.Options{}, "tests/test_my_spec.py", `"""`},
		{"", "-- go.mod --\nmodule example.com/go-shop/v2\n", scaffold.Options{}, "my_spec_test.go", "package shop\n"},
		{"", "-- go.mod --\n-- docs/package.json --\n", scaffold.Options{}, "tests/my-spec.test.ts", `import { test } from "vitest"`},
		{"", "-- package.json --\n{\"jest\": {}}", scaffold.Options{}, "tests/my-spec.test.ts", `import { test } from "@jest/globals"`},
		{"", "-- go.mod --\n", scaffold.Options{Language: "python"}, "tests/test_my_spec.py", `"""`},
		{"", "", scaffold.Options{TestFile: "my-pkg/a_test.go"}, "my-pkg/a_test.go", "package mypkg\n"},
		{files + "| cmd/tool/run.go | Add |", "-- setup.py --\n", scaffold.Options{}, "cmd/tool/run_test.go", "package main\n"},
		{files + "| a/b.go | Add |", "-- a/c.go --\npackage other\n", scaffold.Options{}, "a/b_test.go", "package other\n"},
		{files + "| a/b.go | Add |", "-- a/b_test.go --\npackage a_test\n", scaffold.Options{}, "a/b_test.go", "package a_test\n"},
		{files + "| a.py | Add |\n| b.tsx | Add |", "", scaffold.Options{TestFile: "b.test.tsx"}, "b.test.tsx", "import"},
		{files + "| a.rs | Add |", "", scaffold.Options{Language: "go"}, "my_spec_test.go", "package myspec\n"},
	} {
		dir := project(t, txtar.Parse([]byte(c.onDisk)).Files...)
		c.options.Draft = filepath.Join(dir, "docs", "My spec.md")
		if c.options.TestFile != "" {
			c.options.TestFile = filepath.Join(dir, c.options.TestFile)
		}
		p := planWith(spec+c.design, c.options)
		if p.TestFile() != filepath.FromSlash(c.path) || !strings.HasPrefix(p.Source(), c.opening) || p.Unfit() != nil {
			t.Errorf("%+v: got %s with\n%s", c, p.TestFile(), p.Source())
		}
	}
}

func TestOnlyATestFileOfTheLanguageIsWritten(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := errors.Join(os.WriteFile("app.py", nil, 0o600), os.Symlink("app.py", "test_link.py")); err != nil {
		t.Skip(err)
	}
	for _, c := range []struct {
		language, name, text string
		allowed              bool
	}{
		{"python", "test_a.py", "x = 1", true}, {"python", "checks.py", "", true}, {"python", "checks.py", "# redline: scenario 1 [00000000]", true},
		{"python", "app.py", "def test_link(): ...", false}, {"python", "test_link.py", "x = 1", false}, {"python", "notes.md", "", false},
		{"python", "a_test.go", "", false}, {"go", "a_test.go", "", true}, {"go", "a.go", "", false},
		{"typescript", "a.spec.tsx", "x", true}, {"typescript", "__tests__/a.js", "x", true}, {"typescript", "a.ts", "x", false},
	} {
		if err := halving(c.language).MayWrite(text.File{Name: c.name, Text: c.text}); (err == nil) != c.allowed {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

func TestWithoutAParserNewTypeScriptIsStillGiven(t *testing.T) {
	t.Setenv("PATH", "")
	t.Setenv("NODE_PATH", "")
	p := halving("typescript", "010 | Even (REQ-1) | half(4) | 2", "020 | Odd (REQ-2) | |", "030 | Looks | | | Manual")
	r := must(p.Generate(t.Context(), "", scaffold.Empty(p.TestFile())))
	if expectRules(t, r, validate.Unwritten); r.Unchecked == nil || r.RealCount != 1 || r.StubCount != 1 || r.WaivedCount != 1 {
		t.Errorf("got %+v", r)
	}
	if untested := p.Untested(r.File()); len(untested) != 1 || untested[0].ID != "REQ-2" {
		t.Errorf("untested: %+v", untested)
	}
}

func TestAnotherFileGetsItsOwnLanguageAndImports(t *testing.T) {
	t.Chdir(t.TempDir())
	p := halving("typescript", "010 | Even | half(4) | 2")
	if got := p.For("deep/er/a.test.js").Source(); !strings.Contains(got, `from "../../calc"`) || p.For("a_test.go").Language() != "go" {
		t.Errorf("got\n%s", got)
	}
}
