package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"redline/core/python/pythontest"
)

// needsPytest is the script command "needs-pytest". It puts a Python that has
// pytest on PATH, right after redline's own folder.
func needsPytest(ts *testscript.TestScript, _ bool, _ []string) {
	own, _, _ := strings.Cut(ts.Getenv("PATH"), string(os.PathListSeparator))
	python := pythontest.Find(ts.Value(scriptT{}).(testing.TB))
	ts.Setenv("PATH", strings.Join([]string{own, filepath.Dir(python), ts.Getenv("PATH")}, string(os.PathListSeparator)))
}

// scriptT is the key under which a script keeps its own test.
type scriptT struct{}

func TestValidateClearsItsProgressAndCountsOnATerminal(t *testing.T) {
	d := newDesk(t).Write("test_a.py", "def test_a():\n    pass\n")
	d.Start("validate", "--python", pythontest.Find(t), "test_a.py").Sees("real tests: 0, stubs: 1").NoLongerSees("Checked").Exits(1)
}
