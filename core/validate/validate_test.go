package validate_test

import (
	"testing"

	"redline/core/python/pythontest"
	"redline/core/text"
	"redline/core/validate"
)

func check(t testing.TB, checker validate.Checker, files ...text.File) validate.Report {
	t.Helper()
	checker.Python = pythontest.Find(t)
	report, err := checker.Check(t.Context(), files)
	if err != nil {
		t.Fatal(err)
	}
	return report
}
