// Package pythontest finds the Python that this project's own tests run.
package pythontest

import (
	"os"
	"os/exec"
	"sync"
	"testing"
)

// Program is the path of a Python that has pytest, or "".
var Program = sync.OnceValue(func() string {
	for _, name := range []string{"/usr/bin/python3", "python3", "python"} {
		if path, err := exec.LookPath(name); err == nil && exec.Command(path, "-c", "import pytest").Run() == nil {
			return path
		}
	}
	return ""
})

// Find is Program. Without one the test is skipped, or fails in CI.
func Find(t testing.TB) string {
	t.Helper()
	if Program() == "" {
		stop := t.Skip
		if os.Getenv("CI") != "" {
			stop = t.Fatal
		}
		stop("this test needs Python with pytest; install both")
	}
	return Program()
}
