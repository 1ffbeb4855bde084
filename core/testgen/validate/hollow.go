package validate

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"redline/core/sys/process"
	"redline/core/testgen/design"
	"redline/core/testgen/inspect"
	"redline/core/testgen/python"
	"redline/core/testgen/target/pytest"
)

//go:embed hollow.py
var hollowPlugin []byte

// outcome is a line that hollow.py writes: about a test, or a file that did not load.
type outcome struct {
	Path, Test, Error string
	Passed            bool
}

// Run executes the tests of a report, which Check made, against hollow
// stand-ins for the design's modules, and adds an error for each test that
// passes even so. It is the only function here that runs a test.
func (c Checker) Run(ctx context.Context, report *Report, limit time.Duration) error {
	if limit <= 0 {
		return errors.New("--run needs a time limit; give --timeout a duration such as 30s")
	}
	isPython := func(file File) bool { return languageOf(file.Name).name == design.Python }
	if len(report.Files) > 0 && !slices.ContainsFunc(report.Files, isPython) {
		return errors.New("--run can only run Python tests; leave it out to check Go and TypeScript tests without running them")
	}
	if c.Design == nil || len(pytest.Signatures(c.Design).Modules) == 0 {
		return errors.New("--run needs a design that lists Python modules, to build their stand-ins from; name one with --lld")
	}
	scratch, err := os.MkdirTemp("", "redline-run-")
	if err != nil {
		return fmt.Errorf("cannot make a scratch folder for --run: %w", err)
	}
	defer os.RemoveAll(scratch)
	if resolved, err := filepath.EvalSymlinks(scratch); err == nil {
		scratch = resolved // as pytest will spell it
	}
	paths, err := stage(scratch, c.Design, report.Files)
	if err != nil {
		return fmt.Errorf("cannot fill the scratch folder for --run: %w", err)
	}
	outcomes, err := c.pytest(ctx, scratch, slices.DeleteFunc(slices.Clone(paths), func(path string) bool { return path == "" }), limit)
	if err != nil {
		return err
	}
	for i := range report.Files {
		if !isPython(report.Files[i]) {
			report.Files[i].add(inspect.Problem{Rule: NotRun, Warning: true, Message: "These tests were read but not run, since --run can only run Python tests."})
		}
		if err := report.Files[i].weigh(outcomes[paths[i]]); err != nil {
			return err
		}
	}
	report.finish()
	return nil
}

// stage fills the scratch folder, and returns where each file is to be run: in
// its place, beside its conftest.py, unless the text is not what is on disk.
// A file in another language has no path.
func stage(scratch string, d *design.Design, files []File) ([]string, error) {
	modules, err := json.Marshal(standIns(d))
	err = errors.Join(err, os.WriteFile(filepath.Join(scratch, "modules.json"), modules, 0o600),
		os.WriteFile(filepath.Join(scratch, "redline_hollow.py"), hollowPlugin, 0o600))
	paths := make([]string, len(files))
	for i, file := range files {
		if languageOf(file.Name).name != design.Python {
			continue
		}
		paths[i], _ = filepath.Abs(file.Name) // on failure the copy below is used
		if saved, _ := os.ReadFile(paths[i]); string(saved) != string(file.Encoding.Encode(file.Text)) || filepath.Ext(paths[i]) != ".py" {
			paths[i] = filepath.Join(scratch, "test_unsaved_"+strconv.Itoa(i)+".py")
			err = errors.Join(err, os.WriteFile(paths[i], []byte(file.Text), 0o600))
		}
	}
	return paths, err
}

// standIns is the design's signatures as data, so that none of its text becomes code.
func standIns(d *design.Design) map[string]any {
	api, modules := pytest.Signatures(d), map[string]any{}
	for _, module := range api.Modules {
		isHere := func(name string) bool {
			home := api.Homes[name]
			return home.Path == module || home.Path == "" || home.Guessed
		}
		functions, classes := map[string]bool{}, map[string]any{}
		for _, f := range api.Functions {
			if isHere(f.Name) {
				functions[f.Name] = f.Async
			}
		}
		for _, class := range api.Classes {
			methods := map[string]bool{}
			for _, method := range class.Methods {
				methods[method.Name] = method.Async
			}
			if isHere(class.Name) {
				classes[class.Name] = map[string]any{"bases": class.Ancestors, "methods": methods}
			}
		}
		modules[module] = map[string]any{"functions": functions, "classes": classes}
	}
	return modules
}

// pytest runs the files, and returns the outcomes in each.
func (c Checker) pytest(ctx context.Context, scratch string, paths []string, limit time.Duration) (map[string][]outcome, error) {
	program := python.Program(c.Python)
	here, _ := os.Getwd() // as for python -m pytest, it lets tests import the project's other modules
	result, err := process.Run(ctx, process.Command{
		Args: append([]string{program, "-B", "-m", "pytest", "-q", "--tb=short", "-p", "redline_hollow", "-p", "no:cacheprovider", "-o", "addopts=",
			"--continue-on-collection-errors", "--basetemp", filepath.Join(scratch, "tmp")}, paths...),
		Dir:     scratch,
		Env:     []string{"PYTEST_ADDOPTS=", "PYTHONPATH=" + strings.Join([]string{scratch, here, os.Getenv("PYTHONPATH")}, string(os.PathListSeparator))},
		Timeout: limit,
	})
	lines, _ := os.ReadFile(filepath.Join(scratch, "outcomes.jsonl")) // there is none if no test ran
	const someFailed, noTests = 1, 5
	switch {
	case ctx.Err() != nil:
		return nil, fmt.Errorf("stopped before the tests had run: %w", ctx.Err())
	case errors.Is(err, process.ErrTimeout):
		return nil, fmt.Errorf("the tests ran past the limit of %s; raise --timeout, or name fewer files", limit)
	case err != nil && result.ExitCode != noTests && (result.ExitCode != someFailed || len(lines) == 0):
		return nil, fmt.Errorf("%s could not run pytest: %w%s; name a Python that has pytest and the tests' imports with --python", program, err, python.LastWords(result.Stdout+result.Stderr))
	}
	outcomes := map[string][]outcome{}
	for line := range strings.Lines(string(lines)) {
		var o outcome
		if json.Unmarshal([]byte(line), &o) == nil {
			outcomes[o.Path] = append(outcomes[o.Path], o)
		}
	}
	return outcomes, nil
}

// weigh reports the tests that passed in every case. A stub has its error already.
func (f *File) weigh(outcomes []outcome) error {
	passed, failed := map[string]bool{}, map[string]bool{}
	for _, o := range outcomes {
		if o.Error != "" && (Report{Files: []File{*f}}).Valid() {
			return fmt.Errorf("pytest could not load %s%s; run redline from the top of the project, with its Python as --python", f.Name, python.LastWords(o.Error))
		}
		passed[o.Test], failed[o.Test] = passed[o.Test] || o.Passed, failed[o.Test] || !o.Passed
	}
	for i, test := range f.Tests {
		if test.Real && passed[test.Name] && !failed[test.Name] {
			f.Tests[i].Real = false
			f.add(inspect.Problem{Test: test.Name, Rule: PassesHollow, Place: inspect.FirstLine(f.Text, test.Span), Message: "It passes when the code under test does nothing, so it proves nothing. Check for the exact result."})
		}
	}
	return nil
}
