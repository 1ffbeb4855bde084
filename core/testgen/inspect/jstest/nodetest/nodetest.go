// Package nodetest is for this project's own tests that need Node.js.
package nodetest

import (
	"errors"
	"os"
	"os/exec"
	"testing"

	"redline/core/testgen/inspect/jstest"
)

// Need skips a test, or in CI fails it, if TypeScript cannot be parsed here.
func Need(t testing.TB) {
	t.Helper()
	_, noNode := exec.LookPath("node")
	_, noParser := jstest.FindParser()
	if err := errors.Join(noNode, noParser); err != nil {
		stop := t.Skip
		if os.Getenv("CI") != "" {
			stop = t.Fatal
		}
		stop(err)
	}
}
