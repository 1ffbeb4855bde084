package scaffold_test

import (
	"go/format"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"redline/core/doc/markdown"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect/jstest/nodetest"
	"redline/core/testgen/scaffold"
)

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func planWith(src string, options scaffold.Options) *scaffold.Plan {
	return scaffold.New(new(design.Read(must(markdown.Parse(strings.ReplaceAll(src, "´", "`"))))), options)
}

func plan(src string) *scaffold.Plan { return planWith(src, scaffold.Options{}) }

func need(t testing.TB, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil && os.Getenv("CI") == "" {
		t.Skipf("install %s to run this test", program)
	}
}

// project writes files into a new repository.
func project(t *testing.T, files ...txtar.File) string {
	t.Helper()
	dir := t.TempDir()
	if err := txtar.Write(&txtar.Archive{Files: append(files, txtar.File{Name: ".git/HEAD"})}, dir); err != nil {
		t.Fatal(err)
	}
	return dir
}

func changed(code []txtar.File, changes ...string) (files []txtar.File) {
	for _, f := range code {
		files = append(files, txtar.File{Name: strings.TrimPrefix(f.Name, "right/"), Data: []byte(strings.NewReplacer(changes...).Replace(string(f.Data)))})
	}
	return files
}

// runner is how a language's tests are run, and what its log says of a test that passed or failed.
type runner struct {
	command        []string
	passed, failed string
}

func runnerOf(t *testing.T, p *scaffold.Plan) runner {
	t.Helper()
	switch {
	case p.Language() == "python":
		return runner{[]string{"pytest", "-v", "--tb=short"}, "::NAME PASSED", "::NAME FAILED"}
	case p.Language() == "go":
		return runner{[]string{"go", "test", "-v", "./..."}, "--- PASS: NAME ", "--- FAIL: NAME "}
	}
	nodetest.Need(t)
	if strings.Contains(p.Source(), "@jest/globals") {
		return runner{[]string{"jest", "--verbose", "--no-cache"}, "✓ NAME", "✕ NAME"}
	}
	return runner{[]string{"vitest", "run", "--reporter=tap-flat", "--no-cache"}, "ok NAME", "not ok NAME"}
}

// run says of each test that ran whether it passed.
func (r runner) run(t *testing.T, p *scaffold.Plan, files []txtar.File, source string) map[string]bool {
	t.Helper()
	cmd := exec.Command(r.command[0], r.command[1:]...)
	cmd.Dir = project(t, append(files, txtar.File{Name: p.TestFile(), Data: []byte(source)})...)
	cmd.Env = append(os.Environ(), "NO_COLOR=1", "PYTHONPATH=.", "GOFLAGS=", "GOWORK=off")
	output, _ := cmd.CombinedOutput() // failing tests are expected
	log := strings.NewReplacer(`\\`, `\`, `\#`, "#").Replace(tapPrefix.ReplaceAllString(string(output), "ok "))
	passed := map[string]bool{}
	for _, test := range p.Tests {
		says := func(form string) bool { return strings.Contains(log, strings.Replace(form, "NAME", test.Name, 1)) }
		if says(r.passed) || says(r.failed) {
			passed[test.Name] = !says(r.failed)
		}
	}
	t.Cleanup(func() {
		if t.Failed() {
			t.Log(log)
		}
	})
	return passed
}

var tapPrefix = regexp.MustCompile(`ok \d+ - \S+ > `)

// Each archive is a design, the code for it, and the changes that break that code.
// Its opening comment lists the scenarios that stay unwritten, by id or by place.
func TestTestsFailOnWrongCodeAndPassOnRightCode(t *testing.T) {
	for _, path := range must(filepath.Glob("testdata/*.txtar")) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			archive := must(txtar.ParseFile(path))
			_, list, _ := strings.Cut(string(archive.Comment), "unwritten:")
			unwritten, last := strings.Fields(list), len(archive.Files)-1
			code := archive.Files[1:last]
			p := planWith(string(archive.Files[0].Data), scaffold.Options{Draft: filepath.Join(project(t, changed(code)...), "design.md")})
			r := runnerOf(t, p)
			need(t, r.command[0])
			result := must(p.Generate(t.Context(), "", scaffold.Empty(p.TestFile())))
			source := result.File().Text
			if result.StubCount != len(unwritten) || len(result.Result().Errors) != len(unwritten) {
				t.Errorf("want only %v to be reported:\n%s\n%s", unwritten, result.Result().Text(), source)
			}
			if p.Language() == "go" && string(must(format.Source([]byte(source)))) != source {
				t.Errorf("gofmt would change\n%s", source)
			}
			breakages := strings.Split(strings.ReplaceAll(strings.TrimSpace(string(archive.Files[last].Data)), " => ", "\n"), "\n")
			right, wrong := r.run(t, p, changed(code), source), r.run(t, p, changed(code, breakages...), source)
			for i, test := range p.Tests {
				passesWrong, ran := wrong[test.Name]
				isUnwritten := slices.Contains(unwritten, test.Scenario.ID) || slices.Contains(unwritten, strconv.Itoa(i+1))
				if ran == test.Scenario.Manual || passesWrong || ran && right[test.Name] == isUnwritten {
					t.Errorf("%s: passes right code: %v, wrong code: %v; %s", test.Name, right[test.Name], passesWrong, test.Missing)
				}
			}
		})
	}
}
