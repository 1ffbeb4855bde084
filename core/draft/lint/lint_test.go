package lint

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"redline/core/doc/markdown"
	"redline/core/doc/text"
	"redline/core/finding"
)

func check(t testing.TB, src string, options Options) []finding.Finding {
	t.Helper()
	doc, err := markdown.Parse(src)
	if err != nil {
		t.Fatal(err)
	}
	return Check(doc, options)
}

// reports checks a draft, with either line end, for findings given as "line level rule".
func reports(t *testing.T, src string, options Options, want ...string) {
	t.Helper()
	for _, src := range []string{src, text.WithLineEnd(src, "\r\n")} {
		var got []string
		for _, f := range check(t, src, options) {
			level := map[bool]string{true: "error", false: "warning"}[f.IsError()]
			got = append(got, fmt.Sprintf("%d %s %s", text.IndexLines(src).Number(f.Place.Start), level, f.Rule))
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q, in\n%s", got, want, src)
		}
	}
}

func fixed(t testing.TB, src string, f finding.Finding) string {
	t.Helper()
	out, err := text.Apply(src, f.Fix.Edits[""])
	if err != nil {
		t.Fatal(err)
	}
	return out
}

func newRepo(t testing.TB, files ...string) Options {
	root := t.TempDir()
	for _, name := range files {
		name = filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return Options{Repo: root}
}

func sample(t testing.TB) string {
	src, err := os.ReadFile("../../../testdata/demo/draft.md")
	if err != nil {
		t.Fatal(err)
	}
	return string(src)
}

// changes is a table of changed files, whose first row is on line 4.
func changes(rows ...string) string {
	return "## 2.1 Files Changed\n| File | Change Type |\n|---|---|\n| " + strings.Join(rows, " |\n| ") + " |\n"
}

// scenarios is a table of test scenarios, whose first row is on its line 4.
func scenarios(rows ...string) string {
	return "## 10.1 Test Scenarios\n| ID | Scenario | Input |\n|---|---|---|\n| " + strings.Join(rows, " | x |\n| ") + " | x |\n"
}

func TestTheSampleHasOnlyItsOpenQuestions(t *testing.T) {
	options := newRepo(t, "hooks/sender.py", "tests/conftest.py")
	reports(t, sample(t), options, "10 error open-question", "11 error open-question", "12 error open-question")
	options.SkipQuestions = true
	reports(t, sample(t), options)
}

func TestADraftOffTheTemplateGetsOnlyTheGeneralChecks(t *testing.T) {
	src := "## Files changed\n| File |\n|---|\n| `a.py` |\n## Definition of Done\n- `b.py` written\n## Open Questions\n- [ ] Why?\n"
	reports(t, src, newRepo(t), "8 error open-question")
}

func TestIDsSurviveAMove(t *testing.T) {
	src, options := sample(t)+"```\n", newRepo(t)
	before, after := check(t, src, options), check(t, "A new first line.\n\n"+src, options)
	if len(before) < 5 || !slices.EqualFunc(before, after, func(a, b finding.Finding) bool { return a.ID == b.ID && a.Place != b.Place }) {
		t.Errorf("%v became %v", before, after)
	}
}

func TestUncoveredRequirements(t *testing.T) {
	const requirements = "## 3. Requirements\n1. Adds\n2. Subtracts\n3. Divides\n"
	reports(t, requirements+scenarios("010 | Adds (REQ-1)", "020 | Divides (REQ-3)"), Options{}, "3 warning uncovered-requirement")
	reports(t, requirements+scenarios("010 | Adds (REQ-1, REQ-2)", "020 | Divides (REQ-3)"), Options{})
	t.Run("a series that no scenario cites is checked some other way", func(t *testing.T) {
		reports(t, "## 3. Requirements\n- FR-1: Adds\n- NFR-1: Is well documented\n"+scenarios("010 | Adds (FR-1)"), Options{})
	})
	t.Run("a plan that seldom cites says nothing about coverage", func(t *testing.T) {
		reports(t, requirements+scenarios("010 | Adds (REQ-1)", "020 | Subtracts", "030 | Divides"), Options{})
	})
}

func TestDuplicateScenarios(t *testing.T) {
	reports(t, scenarios("010 | Adds", "020 | Subtracts", "T010 | Divides"), Options{}, "6 error duplicate-scenario")
	const plan = "## 10.0 Test Plan\n| Test ID | Test Description |\n|---|---|\n| T010 | Adds |\n"
	const manual = "## 10.3 Manual Tests\n| ID | Scenario | Why Not Automated |\n|---|---|---|\n| 010 | Adds | It is slow |\n"
	reports(t, plan+scenarios("010 | Adds")+manual, Options{})
}

func TestUnlistedFiles(t *testing.T) {
	head := changes("`shop/cart.py` | Add", "`shop/nodes/*.go` | Modify", "`a.ini` or `b.toml` | Modify") + "## 12. Definition of Done\n"
	for _, line := range []string{
		"- [ ] `shop/price.py` written, and `shop/price.py` tested", "- [ ] Helpers are in conftest.py.", "- **web/app.js** built",
		"- `other/cart.py` written", "### 12.1 Traceability\n| File |\n|---|\n| `price.py::total` |",
	} {
		reports(t, head+line, Options{}, fmt.Sprint(8+strings.Count(line, "\n"), " warning unlisted-file"))
	}
	for _, line := range []string{
		"- `shop/cart.py`, `cart.py`, `./shop/cart.py` and `shop\\cart.py` written", "- `shop/nodes/pay.go` and `ship.go` moved", "- `b.toml` updated",
		"- `docs/report.md` written", "- `test_old.py` still passes", "- `conftest.py` updated if needed", "- Runs on Node.js, calling `os.c()`",
		"- `reports/{id}.py` and all .py files", "```\nrun.py\n```", "## Notes\n- `price.py`",
	} {
		reports(t, head+line, Options{})
	}
}

func TestUnclosedFences(t *testing.T) {
	for src, want := range map[string]string{
		"```py\n# comment\nx\n\n## Next\ntext\n": "```py\n# comment\nx\n```\n\n## Next\ntext\n",
		"~~~~\r\nx\r\n```\r\n":                   "~~~~\r\nx\r\n```\r\n~~~~\r\n",
		"```":                                    "```\n```",
	} {
		found := check(t, src, Options{})
		if len(found) != 1 || !found[0].IsError() || fixed(t, src, found[0]) != want {
			t.Errorf("%q: got %+v", src, found)
		}
		reports(t, want, Options{})
	}
	t.Run("the first fence to go wrong is the one named", func(t *testing.T) {
		reports(t, "```py\nx\n\n## Next\n```sh\ny\n```\n", Options{}, "1 warning unclosed-fence")
		reports(t, "```md\n```sh\ny\n```\n```\ntext\n", Options{}, "1 error unclosed-fence")
	})
	reports(t, "````md\n```sh\ny\n```\n````\n> ```\n> ends with its quote\n\ntext\n", Options{})
}

func FuzzCheck(f *testing.F) {
	f.Add(sample(f))
	f.Add(changes("`src/a.py` | Modify", "hook/b.py | Add") + "## Definition of Done\n- c.py\n\n \t```\n")
	options := newRepo(f, "a.py", "hooks/sender.py")
	f.Fuzz(func(t *testing.T, src string) {
		doc, err := markdown.Parse(src)
		if err != nil {
			return
		}
		for _, found := range Check(doc, options) {
			if found.Place.Len() <= 0 || found.Place.End > len(src) || found.Fix.Edits != nil && fixed(t, src, found) == src {
				t.Errorf("%+v has no place, or a fix that does nothing", found)
			}
		}
	})
}

func BenchmarkCheck(b *testing.B) {
	options := newRepo(b, "hooks/sender.py", "tests/conftest.py")
	const prose = "A receiver that is slow to answer holds a worker, so each attempt has its own time limit.\n\n"
	one := sample(b) + "\n" + strings.Repeat(prose, (20<<10-len(sample(b)))/len(prose))
	for _, copies := range []int{1, 10, 100} {
		doc, err := markdown.Parse(strings.Repeat(one, copies))
		if err != nil {
			b.Fatal(err)
		}
		b.Run(fmt.Sprintf("%dKB", 20*copies), func(b *testing.B) {
			for b.Loop() {
				Check(doc, options)
			}
		})
	}
}

func TestEachRuleIsCappedWithOneSummary(t *testing.T) {
	questions := func(n int) string { return "## Open Questions\n" + strings.Repeat("- [ ] Why?\n", n) }
	if found := check(t, questions(maxPerRule), Options{}); len(found) != maxPerRule || found[maxPerRule-1].Body != "Why?" {
		t.Errorf("at the cap there are %d findings", len(found))
	}
	found := check(t, questions(finding.Max+1)+"\n```go\nopen\n", Options{})
	if len(found) != maxPerRule+2 {
		t.Fatalf("past the cap there are %d findings", len(found))
	}
	if rest := found[maxPerRule]; rest.Rule != "open-question" || !rest.IsError() || !strings.Contains(rest.Text(), "only the first 100") {
		t.Errorf("the summary is %+v", rest)
	}
	if last := found[maxPerRule+1]; last.Rule != "unclosed-fence" {
		t.Errorf("another rule's finding gave way to %+v", last)
	}
}
