package suite

import (
	"redline/core/testgen/validate"
)

// Tally counts tests. Unwritten takes in the scenarios that have none, and
// Errors is all the errors of other kinds.
type Tally struct{ Real, Unwritten, Errors int }

// Valid reports whether nothing is left to do.
func (t Tally) Valid() bool { return t.Unwritten+t.Errors == 0 }

// Tally counts the tests of all the files as they stand.
func (s *Suite) Tally() (t Tally) {
	for _, f := range s.Files {
		t.add(f.Checked())
	}
	return t
}

// Tally counts the file's tests.
func (f *File) Tally() (t Tally) {
	t.add(f.Checked())
	return t
}

func (t *Tally) add(file validate.File) {
	for _, test := range file.Tests {
		if test.Real {
			t.Real++
		}
	}
	for _, f := range file.Findings {
		switch {
		case !f.IsError():
		case f.Rule == validate.Unwritten, f.Rule == validate.Empty, f.Rule == validate.MissingScenario:
			t.Unwritten++
		default:
			t.Errors++
		}
	}
}
