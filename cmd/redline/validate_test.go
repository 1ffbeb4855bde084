//go:build unix

package main

import (
	"testing"

	"redline/core/testgen/python/pythontest"
)

func TestValidateClearsItsProgressAndCountsOnATerminal(t *testing.T) {
	d := newDesk(t).Write("test_a.py", "def test_a():\n    pass\n")
	d.Start("validate", "--python", pythontest.Find(t), "test_a.py").Sees("real tests: 0, stubs: 1").NoLongerSees("Checked").Exits(1)
}
