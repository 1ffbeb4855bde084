package validate_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect/jstest/nodetest"
	"redline/core/testgen/python/pythontest"
	"redline/core/testgen/validate"
)

func check(t testing.TB, checker validate.Checker, files ...text.File) validate.Report {
	t.Helper()
	for _, file := range files {
		switch filepath.Ext(file.Name) {
		case ".go":
		case ".ts", ".tsx":
			nodetest.Need(t)
		default:
			checker.Python = pythontest.Find(t)
		}
	}
	report, err := checker.Check(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func source(code string) text.File { return text.File{Name: "test_cart.py", Text: code} }

// plan is a design of shop/cart.py with scenarios of these ids.
func plan(t testing.TB, ids ...string) *design.Design {
	src := "## Files Changed\n\n| File | Change Type | Description |\n|-|-|-|\n| `shop/cart.py` | Add | Carts |\n\n" +
		"## Function Signatures\n\n```python\nclass CartError(ValueError): ...\nclass Cart:\n    def size(self) -> int: ...\n" +
		"def total(prices: list) -> int: ...\nasync def fetch() -> int: ...\n```\n\n" +
		"## Test Scenarios\n\n| ID | Scenario | Input | Expected Output |\n|-|-|-|-|\n"
	for _, id := range ids {
		src += "| " + id + " | Adds up | prices | a total |\n"
	}
	doc, err := markdown.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return new(design.Read(doc))
}

// summary is "rule test subject" for each finding.
func summary(report validate.Report) (lines []string) {
	for _, file := range report.Files {
		for _, f := range file.Findings {
			lines = append(lines, strings.Join(strings.Fields(f.Rule+" "+f.Test+" "+f.Subject), " "))
		}
	}
	return lines
}

func expect(t *testing.T, report validate.Report, want ...string) {
	t.Helper()
	if diff := cmp.Diff(want, summary(report)); diff != "" {
		t.Errorf("findings (-want +got):\n%s", diff)
	}
}

const imports = "from shop.cart import total\n"

func realTest(name string) string { return "def " + name + "():\n    assert total([1]) == 1\n" }

func TestSpecScenarios(t *testing.T) {
	for name, c := range map[string]struct {
		code  string
		ids   []string
		want  []string
		stubs int
	}{
		"T060 assert False":      {"def test_a():\n    assert False, 'stub'\n", nil, []string{"unwritten test_a"}, 1},
		"T070 not implemented":   {"def test_a():\n    assert False, 'TDD RED: not implemented'\n", nil, []string{"unwritten test_a"}, 1},
		"T080 missing import":    {realTest("test_a"), nil, []string{"missing-import test_a total"}, 0},
		"T090 no assertion":      {imports + "def test_a():\n    pass\n", nil, []string{"empty-test test_a"}, 1},
		"T100 all covered":       {imports + realTest("test_t010_a") + realTest("test_020"), []string{"T010", "T020"}, nil, 0},
		"T110 scenario missing":  {imports + realTest("test_t010_a"), []string{"T010", "T020"}, []string{"missing-scenario T020"}, 0},
		"T130 stubs are invalid": {imports + "def test_010():\n    total([])\n", []string{"010"}, []string{"no-check test_010"}, 1},
	} {
		t.Run(name, func(t *testing.T) {
			report := check(t, validate.Checker{Design: plan(t, c.ids...)}, source(c.code))
			expect(t, report, c.want...)
			if result := report.Result(); result.IsValid != (c.want == nil) || report.Valid() != result.IsValid || result.StubCount != c.stubs {
				t.Errorf("valid %v with %d stubs", result.IsValid, result.StubCount)
			}
		})
	}
}

func TestATestNamesItsScenario(t *testing.T) {
	checker := validate.Checker{Design: plan(t, "010", "100", "T7", "U7")}
	want := map[string]string{
		"test_010_sum": "010", "test_T010": "010", "test_sum_010": "010", "test_100": "100", "test_scenario_100": "100",
		"test_t7_sum": "T7", "test_u7": "U7", "test_returns_100": "", "test_r010": "", "test_req_010": "", "test_0100x": "",
	}
	code := imports + "def test_doc():\n    '''Sums (R010).\n    Scenario T100.'''\n    assert total([]) == 0\n"
	for name := range want {
		code += realTest(name)
	}
	want["test_doc"] = "100"
	for _, test := range check(t, checker, source(code)).Files[0].Tests {
		if test.Scenario() != want[test.Name] {
			t.Errorf("%s stands for %q, want %q", test.Name, test.Scenario(), want[test.Name])
		}
	}
}

func TestScenariosMayBeSpreadOverFiles(t *testing.T) {
	checker := validate.Checker{Design: plan(t, "010", "020", "030", "040")}
	one, two := source(imports+realTest("test_010")), source(imports+realTest("test_020")+realTest("test_030"))
	report := check(t, checker, one, two)
	expect(t, report, "missing-scenario 040")
	if len(report.Files[1].Findings) != 1 {
		t.Error("the missing test belongs with most of the others")
	}
	expect(t, check(t, checker, one, source("def test_020(:\n")), "syntax-error")
}

func TestMissingImports(t *testing.T) {
	for code, want := range map[string][]string{
		"@pytest.fixture\ndef f(): return os, os\n":                 {"missing-import pytest", "missing-import os"},
		"def f():\n    import os\ndef g(): return os\n":             {"missing-import os"},
		"def f(a: Cart): pass\n":                                    {"missing-import Cart"},
		"from __future__ import annotations\ndef f(a: Cart): ...\n": nil,
		"from shop import *\nx = Cart\n":                            nil,
		"try:\n    unicode\nexcept NameError:\n    pass\n":          nil,
		"def f():\n    global n\n    n = 1\ndef g(): return n\n":    nil,
		"import a.b as c, d.e\nx = [c, d, __file__, len]\n":         nil,
	} {
		expect(t, check(t, validate.Checker{Design: plan(t)}, source(code)), want...)
	}
}

func TestFilesThatHoldNoUsableTests(t *testing.T) {
	wide := text.File{Text: imports + realTest("test_a"), Encoding: "\xff\xfe"}
	expect(t, check(t, validate.Checker{}, source(""), source("def test_a():\n    await f()\n"), wide), "no-tests", "syntax-error", "syntax-error")
}

func TestFindingsKeepTheirIDsWhenTextMoves(t *testing.T) {
	code := "def test_a():\n    n = 'é'; assert n == 'é'\n"
	report := check(t, validate.Checker{}, source(code), source(strings.ReplaceAll("# ü\n\n"+code, "\n", "\r\n")))
	for _, file := range report.Files {
		if f := file.Findings[0]; f.ID != report.Files[0].Findings[0].ID || f.Place.Of(file.Text) != "assert n == 'é'" {
			t.Errorf("finding %s is at %q", f.ID, f.Place.Of(file.Text))
		}
	}
}

func TestHelpersThatFanOutAreTrustedInsteadOfFollowed(t *testing.T) {
	code := "def h0(n):\n    return n\n"
	for i := range 40 {
		code += fmt.Sprintf("def h%d(n):\n    return %s0\n", i+1, strings.Repeat(fmt.Sprintf("h%d(n) + ", i), 20))
	}
	expect(t, check(t, validate.Checker{}, source(code+"def test_a():\n    assert h40(1)\n")))
}

func TestTooManyFindingsAreRefused(t *testing.T) {
	files := []text.File{source(strings.Repeat("def test_a(): pass\n", finding.Max+1))}
	if _, err := (validate.Checker{Python: pythontest.Find(t)}).Check(t.Context(), files); !errors.Is(err, finding.ErrTooMany) {
		t.Error(err)
	}
}

func TestProgressCountsFiles(t *testing.T) {
	var calls []string
	progress := func(done, total int) { calls = append(calls, fmt.Sprint(done, "/", total)) }
	check(t, validate.Checker{Progress: progress}, source(""), source(""))
	if !slices.Equal(calls, []string{"1/2", "2/2"}) {
		t.Error(calls)
	}
}

func write(t *testing.T, files map[string]string) {
	t.Chdir(t.TempDir())
	for name, content := range files {
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

func TestFindCollectsAsTheRunnersDo(t *testing.T) {
	write(t, map[string]string{"test_a.py": "", "u/b_test.py": "", "u/util.py": "", ".tox/test_c.py": "", "env/pyvenv.cfg": "", "env/test_d.py": "", "docs/a.md": "",
		"w/a_test.go": "", "w/a.go": "", "w/_b_test.go": "", "w/testdata/c_test.go": "", "w/d.spec.jsx": "", "w/d.ts": "", "w/node_modules/e.test.js": ""})
	got, err := validate.Find([]string{".", "./test_a.py", "u/util.py"})
	if want := []string{"test_a.py", filepath.Join("u", "b_test.py"), filepath.Join("w", "a_test.go"), filepath.Join("w", "d.spec.jsx"), "u/util.py"}; err != nil || !slices.Equal(got, want) {
		t.Error(got, err)
	}
	if _, err := validate.Find([]string{"docs"}); err == nil || !strings.Contains(err.Error(), "holds no test_") {
		t.Error(err)
	}
}

func benchmark(b *testing.B, files, tests int) {
	code := "import pytest\n" + imports
	for i := range tests {
		code += fmt.Sprintf("def test_%d(tmp_path):\n    prices = [n * 2 for n in range(%d)]\n    got = total(prices, path=tmp_path / 'a')\n"+
			"    assert got == {'n': 1, 'rows': [(1, 2), (3, 4)]}\n    with pytest.raises(ValueError):\n        total(None)\n", i, i)
	}
	suite := slices.Repeat([]text.File{source(code)}, files)
	pythontest.Find(b)
	for b.Loop() {
		if report := check(b, validate.Checker{}, suite...); report.RealCount != files*tests {
			b.Fatal(summary(report))
		}
	}
}

func BenchmarkCheck50Tests(b *testing.B)   { benchmark(b, 1, 50) }
func BenchmarkCheck3500Tests(b *testing.B) { benchmark(b, 175, 20) }

func FuzzCheck(f *testing.F) {
	for _, file := range cases(f, "python") {
		f.Add(file.Text)
	}
	f.Add("import pytest\nfrom mock import patch\n@patch()\ndef test(*a, k=1):\n    pytest.raises(*a, **k); patch.object(1); range(); all(); open()\n")
	fuzz(f, "test_cart.py")
}

func FuzzCheckGo(f *testing.F) {
	for _, file := range append(cases(f, "go"), archived(f, "disguised")[0]) {
		f.Add(file.Text)
	}
	fuzz(f, "cart_test.go")
}

func FuzzCheckTypeScript(f *testing.F) {
	f.Add(archived(f, "disguised")[1].Text)
	f.Add("test(); test(a); it.each()(); it('\xff', (t) => { expect(); expect()(); expect.soft; t.is(); vi.mocked().mockReturnValue(); vi.spyOn().mockReturnValue(); for (;;); const [] = a })")
	fuzz(f, "cart.test.ts")
}

func fuzz(f *testing.F, name string) {
	f.Fuzz(func(t *testing.T, code string) {
		file := check(t, validate.Checker{}, text.File{Name: name, Text: code}).Files[0]
		for _, found := range file.Findings {
			if !(text.Span{End: len(code)}).Contains(found.Place.Span) || found.Place.Len() < 0 {
				t.Errorf("%s is at %v", found.Rule, found.Place)
			}
		}
	})
}

func BenchmarkCheck3500GoTests(b *testing.B) {
	suite := slices.Repeat(archived(b, "disguised")[:1], 88)
	for b.Loop() {
		check(b, validate.Checker{}, suite...)
	}
}
