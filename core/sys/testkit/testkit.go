// Package testkit is the few steps that the tests of most packages take.
package testkit

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Must ends the test on an error.
func Must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Write makes a file and its folders, and gives its path.
func Write(t testing.TB, path, content string) string {
	t.Helper()
	Must(t, os.MkdirAll(filepath.Dir(path), 0o755))
	Must(t, os.WriteFile(path, []byte(content), 0o644))
	return path
}

// Script makes a shell script that stands in for a program, and gives its path.
func Script(t testing.TB, path, script string) string {
	t.Helper()
	Must(t, os.Chmod(Write(t, path, "#!/bin/sh\n"+script), 0o755))
	return path
}

// Holds fails the test for each part that a text lacks.
func Holds(t testing.TB, whole string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(whole, part) {
			t.Errorf("%q is not in:\n%s", part, whole)
		}
	}
}
