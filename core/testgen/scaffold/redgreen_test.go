package scaffold_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/markdown"
	"redline/core/testgen/design"
	"redline/core/testgen/scaffold"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func plan(src string) *scaffold.Plan {
	return scaffold.New(new(design.Read(must(markdown.Parse(src)))))
}

func need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skipf("install %s to run this test", program)
	}
}

// pytest runs the tests against the code, and says of each whether it passed.
func pytest(t *testing.T, tests string, code []txtar.File, change *strings.Replacer) map[string]bool {
	t.Helper()
	dir := t.TempDir()
	archive := &txtar.Archive{Files: []txtar.File{{Name: "test_it.py", Data: []byte(tests)}}}
	for _, f := range code {
		archive.Files = append(archive.Files, txtar.File{Name: strings.TrimPrefix(f.Name, "right/"), Data: []byte(change.Replace(string(f.Data)))})
	}
	if err := txtar.Write(archive, dir); err != nil {
		t.Fatal(err)
	}
	cmd := exec.Command("pytest", "-v", "--tb=short", "test_it.py")
	cmd.Dir = dir
	log, _ := cmd.CombinedOutput() // failing tests are expected
	t.Log(string(log))
	passed := map[string]bool{}
	for _, m := range regexp.MustCompile(`(?m)^test_it.py::(\w+) (PASSED|FAILED)`).FindAllStringSubmatch(string(log), -1) {
		passed[m[1]] = m[2] == "PASSED"
	}
	return passed
}

// Each archive is a design, the code for it, and the changes that break that code.
func TestTestsFailOnWrongCodeAndPassOnRightCode(t *testing.T) {
	need(t, "pytest")
	for _, path := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive := must(txtar.ParseFile(path))
			_, list, _ := strings.Cut(string(archive.Comment), "unwritten:")
			unwritten, last := strings.Fields(list), len(archive.Files)-1
			p := plan(string(archive.Files[0].Data))
			result := must(p.Generate(t.Context(), "", scaffold.Empty("test_it.py")))
			source := result.File().Text
			if result.StubCount != len(unwritten) || len(result.Result().Errors) != len(unwritten) {
				t.Errorf("want only %v to be reported:\n%s\n%s", unwritten, result.Result().Text(), source)
			}
			breakages := strings.Split(strings.ReplaceAll(strings.TrimSpace(string(archive.Files[last].Data)), " => ", "\n"), "\n")
			right := pytest(t, source, archive.Files[1:last], strings.NewReplacer())
			wrong := pytest(t, source, archive.Files[1:last], strings.NewReplacer(breakages...))
			for _, test := range p.Tests {
				passesWrong, ran := wrong[test.Name]
				if !ran || passesWrong || right[test.Name] == slices.Contains(unwritten, test.Scenario.ID) {
					t.Errorf("%s: passes right code: %v, wrong code: %v; %s", test.Name, right[test.Name], passesWrong, test.Missing)
				}
			}
		})
	}
}
