package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"redline/core/testgen/python/pythontest"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"redline": main})
}

// TestScripts runs the stories in testdata/script against the binary.
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join("..", "..", "testdata", "script"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("XDG_STATE_HOME", filepath.Join(env.WorkDir, ".state"))
			env.Setenv("XDG_CONFIG_HOME", filepath.Join(env.WorkDir, ".config"))
			env.Setenv("CI", os.Getenv("CI"))
			env.Setenv("GORACE", "atexit_sleep_ms=0") // or each run waits a second as it exits
			env.Values[scriptT{}] = env.T()
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"needs-pytest": needsPytest, "exits": exits},
	})
}

// exits is the script command "exits CODE PROGRAM ARGS...".
func exits(ts *testscript.TestScript, _ bool, args []string) {
	code := 0
	var exit *exec.ExitError
	if err := ts.Exec(args[1], args[2:]...); errors.As(err, &exit) {
		code = exit.ExitCode()
	} else {
		ts.Check(err)
	}
	if strconv.Itoa(code) != args[0] {
		ts.Fatalf("exit code %d, want %s", code, args[0])
	}
}

// needsPytest is the script command "needs-pytest". It puts a Python that has
// pytest on PATH, right after redline's own folder.
func needsPytest(ts *testscript.TestScript, _ bool, _ []string) {
	own, _, _ := strings.Cut(ts.Getenv("PATH"), string(os.PathListSeparator))
	python := pythontest.Find(ts.Value(scriptT{}).(testing.TB))
	ts.Setenv("PATH", strings.Join([]string{own, filepath.Dir(python), ts.Getenv("PATH")}, string(os.PathListSeparator)))
}

// scriptT is the key under which a script keeps its own test.
type scriptT struct{}
